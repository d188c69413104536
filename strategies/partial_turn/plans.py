"""A plan for the rest of a turn, and the script of actions that carries it out.

A plan has a slot for each card, in order; slot 0 is the card already in play. A leg is what one unit does with some
of one slot's points, and the pose in which that leaves it.
"""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, layout
from ballast.sim.games.partial_turn.cards import MAX_VALUE, POINTS_OF, QUARTERS_OF
from ballast.sim.games.partial_turn.grid import NOWHERE
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.sim.games.partial_turn.state import Verb
from ballast.sim.protocol import make_action
from ballast.strategies.partial_turn.hands import MAX_PLAYS, holds
from ballast.strategies.partial_turn.poses import ABSENT, cell_of, facing_of, moved, pose_of, turned
from ballast.strategies.partial_turn.shields import BARE, SHIELDED

MAX_SLOTS = MAX_PLAYS + 1
NOT_ON_OFFER = -1

LEG = layout(pose=np.int16, slot=np.int8, card=np.int8, unit=np.int8, verb=np.int8, points=np.int8)
PLAN = layout(
    score=np.float64,  # `gain`, and the worth of the hand that is left
    gain=np.float64,  # on the board
    used=np.int16,  # the set of the hand's cards that it plays
    routed=np.int8,  # a bit for each unit that has legs
    shielded=np.int8,  # a bit for each unit that it leaves with a shield
    shoots=np.bool_,
    slot_count=np.int8,
    leg_count=np.int8,
    poses=(np.int16, (MAX_UNITS,)),  # where it leaves the units
    cards=(np.int8, (MAX_SLOTS,)),
    points_left=(np.int8, (MAX_SLOTS,)),
    legs=(LEG, (MAX_SLOTS * MAX_UNITS,)),
)

# What the player can change in its turn. A script's action applies only at the moment that it was written for.
MOMENT = layout(
    turns=np.int32, played=np.int32, hand_size=np.int16, card=np.int8, points=np.int8, poses=(np.int16, (MAX_UNITS,))
)
_MAX_LINES = MAX_SLOTS * (MAX_VALUE + 1) + 1
SCRIPT = layout(count=np.int64, now=MOMENT, keys=(np.int64, (_MAX_LINES,)), actions=(np.int32, (_MAX_LINES,)))


@inlined
def pose_of_unit(public: Record, unit: int) -> int:
    """The pose of one of the player's units, numbered from 0."""
    record = public.units[public.status.player * MAX_UNITS + unit]
    return ABSENT if record.cell == NOWHERE else pose_of(record.cell, record.facing)


@kernel
def begin_plan(plan: Record, public: Record, hand: Record) -> None:
    """The plan that moves nothing."""
    plan.score, plan.gain = hand.worth_after[0], 0.0
    plan.used = plan.routed = plan.shielded = plan.leg_count = 0
    plan.shoots = False
    plan.slot_count = 1
    plan.cards[0], plan.points_left[0] = public.turn.card, public.turn.points
    for unit in range(MAX_UNITS):
        plan.poses[unit] = pose_of_unit(public, unit)
        plan.shielded |= public.units[public.status.player * MAX_UNITS + unit].has_shield << unit


@kernel
def add_leg(plan: Record, slot: int, card: int, unit: int, verb: int, points: int, pose: int) -> None:
    if slot == plan.slot_count:
        plan.cards[slot], plan.points_left[slot] = card, POINTS_OF[card]
        plan.slot_count += 1
    leg = plan.legs[plan.leg_count]
    leg.pose, leg.slot, leg.card, leg.unit, leg.verb, leg.points = pose, slot, card, unit, verb, points
    plan.leg_count += 1
    plan.points_left[slot] -= points
    plan.poses[unit] = pose
    plan.routed |= 1 << unit
    plan.shielded |= (verb == Verb.SHIELD) << unit
    plan.shoots = verb == Verb.FIRE


@inlined
def cover_in(plan: Record, unit: int) -> int:
    return SHIELDED if holds(plan.shielded, unit) else BARE


@kernel
def read_moment(now: Record, public: Record) -> None:
    now.turns, now.played = public.status.turns, public.turn.played
    now.card, now.points = public.turn.card, public.turn.points
    now.hand_size = public.sides[public.status.player].hand_size
    for unit in range(MAX_UNITS):
        now.poses[unit] = pose_of_unit(public, unit)


@inlined
def key_of(now: Record) -> int:
    """A hash. Should two moments ever share one, the worst that follows is a legal action out of place."""
    key = np.int64(now.turns)
    for part in (np.int64(now.played), np.int64(now.hand_size), np.int64(now.card), np.int64(now.points)):
        key = key * 1_000_003 + part
    for unit in range(MAX_UNITS):
        key = key * 1_000_003 + now.poses[unit]
    return int(key)


@kernel
def scripted_choice(script: Record, public: Record, actions: Array) -> int:
    """The index of the action that the script has for this moment, or NOT_ON_OFFER."""
    read_moment(script.now, public)
    key = key_of(script.now)
    for line in range(script.count):
        if script.keys[line] == key:
            for index in range(len(actions)):
                if actions[index] == script.actions[line]:
                    return index
    return NOT_ON_OFFER


@kernel
def write_script(script: Record, plan: Record, hand: Record, public: Record) -> None:
    """A plan that shoots stops there, to be made anew with the bonus cards. Any other discards and ends the turn."""
    script.count = 0
    read_moment(script.now, public)
    for slot in range(plan.slot_count):
        if slot > 0:
            write_play(script, plan.cards[slot])
        for index in range(plan.leg_count):
            if plan.legs[index].slot == slot:
                write_leg(script, plan.legs[index])
    if plan.shoots:
        return
    for place in range(hand.count):
        if holds(hand.with_discards[plan.used] - plan.used, place):
            write_play(script, hand.cards[place])
    write_line(script, make_action(Verb.END, 0, 0))


@kernel
def write_line(script: Record, action: int) -> None:
    script.keys[script.count] = key_of(script.now)
    script.actions[script.count] = action
    script.count += 1


@kernel
def write_play(script: Record, card: int) -> None:
    write_line(script, make_action(Verb.PLAY, card, 0))
    now = script.now
    now.played += 1
    now.hand_size -= 1
    now.card, now.points = card, POINTS_OF[card]


@kernel
def write_leg(script: Record, leg: Record) -> None:
    now = script.now
    for _ in range(leg.points):
        pose = now.poses[leg.unit]
        if leg.verb == Verb.REINFORCE:
            write_line(script, make_action(leg.verb, cell_of(leg.pose), facing_of(leg.pose)))
            now.poses[leg.unit] = leg.pose
        else:
            write_line(script, make_action(leg.verb, cell_of(pose), 0))
            now.poses[leg.unit] = after_one_point(pose, leg.verb, leg.card)
        now.points -= 1


@inlined
def is_last(verb: int) -> bool:
    """A shot or a shield leaves a unit where it is, and ends its route."""
    return verb in (Verb.FIRE, Verb.SHIELD)


@inlined
def after_one_point(pose: int, verb: int, card: int) -> int:
    if verb == Verb.TURN:
        return turned(pose, QUARTERS_OF[card])
    return pose if is_last(verb) else moved(pose, 1 if verb == Verb.FORWARD else -1)
