"""What the naval heuristic lends to `search`: its best few actions, itself for rollouts, and a count of material."""

import math

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, as_record
from ballast.sim.engine.compiled_loop import copy_bytes
from ballast.sim.games.naval.house import has_house_rules, pieces_in_strait, with_countdown
from ballast.sim.games.naval.pieces import shots_left
from ballast.sim.games.naval.state import FIRST_SHIP, MINE, Phase, Verb, Weapon, has
from ballast.sim.protocol import subject_of, target_of, verb_of
from ballast.strategies.naval.heuristic import choose
from ballast.strategies.naval.lookout import Mark, is_marked
from ballast.strategies.naval.mind import MAX_OPTIONS, MIND, RENEWED
from ballast.strategies.naval.odds import MOST_SHOTS_PRICED
from ballast.strategies.naval.styles import HEURISTIC
from ballast.strategies.roster import Guide

_DOUBT = 1.0  # an action that the heuristic thinks so much worse than its own is not tried

# What each thing adds to the log odds of winning. All but the missile are fitted to games between unequal fleets.
_HULL, _MIGHT, _MINE, _TORPEDO, _MISSILE = 0.07, 0.6, 0.08, 0.37, 0.6
_BLAST = 0.25  # a ship that explodes counts for at least this share of `_MIGHT`, as an average ship does
_IN_STRAIT = 0.2  # likewise for a piece in the strait; a guess


@kernel
def shortlist(
    public: Record, private: Record, rules: Record, actions: Array, seat: Record, memory: Array, picks: Array
) -> int:
    """The heuristic's best few actions, where the fleets are close enough for a short rollout to tell them apart."""
    mind = as_record(memory, MIND)
    mind.options_wanted = min(len(picks), MAX_OPTIONS)
    picks[0] = choose(public, private, rules, actions, seat, memory)
    if public.phase == Phase.SET_UP or public.phase >= Phase.DEFENDER_GROUPS:
        return 1
    count, is_close = 1, _is_in_the_fray(mind, actions[picks[0]])
    for rank in range(1, mind.option_count):
        pick = mind.options[rank]
        if mind.option_worths[rank] > mind.option_worths[0] - _DOUBT and not _is_listed(picks, count, pick):
            picks[count] = pick
            count += 1
            is_close |= verb_of(actions[pick]) != Verb.MOVE
    return count if is_close else 1


@inlined
def _is_in_the_fray(mind: Record, action: int) -> bool:
    if verb_of(action) != Verb.MOVE:
        return True
    return is_marked(mind, subject_of(action), Mark.THREATENED) or is_marked(mind, target_of(action), Mark.THREATENED)


@inlined
def _is_listed(picks: Array, count: int, pick: int) -> bool:
    found = False
    for index in range(count):
        found |= picks[index] == pick
    return found


@kernel
def adopt(advisor: Array, pick: int, actions: Array, memory: Array) -> int:
    """The searching side's player in a rollout goes on from the advisor's odds and mission."""
    mind = as_record(memory, MIND)
    if mind.decisions == 0 and as_record(advisor, MIND).decisions > 0:
        copy_bytes(memory, advisor[:RENEWED])
        mind.options_wanted = 1
    return pick


@kernel
def evaluate(state: Record, rules: Record, side: int) -> float:
    """A curve like the logistic, which needs no exponential and so gives the same bits on every machine."""
    lead = _material(state, rules, side) - _material(state, rules, 1 - side)
    chance = 0.5 + 0.5 * lead / math.sqrt(lead * lead + 16.0)
    return with_countdown(state.public, rules, side, chance) if has_house_rules(rules) else chance


@kernel
def _material(state: Record, rules: Record, side: int) -> float:
    fleet, private = state.public.fleets[side], state.private[side]
    material = _MINE * fleet.afloat[MINE] + _IN_STRAIT * pieces_in_strait(fleet, rules)
    for kind in range(FIRST_SHIP, rules.kind_count):
        if fleet.afloat[kind] > 0:
            rank = _rank(rules, kind)
            might = max(_MIGHT * rank * rank * rank, _MIGHT * _BLAST * has(rules.exploders, kind))
            material += fleet.afloat[kind] * (_HULL + might)
    torpedo = _TORPEDO * _unarmoured(state.public.fleets[1 - side], rules) if rules.armoured else _TORPEDO
    for index in range(private.armed.count):
        piece = private.armed.pieces[index]
        material += torpedo * min(shots_left(fleet, private, rules, piece, Weapon.TORPEDO), MOST_SHOTS_PRICED)
        material += _MISSILE * min(shots_left(fleet, private, rules, piece, Weapon.MISSILE), MOST_SHOTS_PRICED)
    return float(material)


@kernel
def _unarmoured(fleet: Record, rules: Record) -> float:
    """The share of a fleet's strength that a torpedo can sink."""
    strength = 0
    for kind in range(FIRST_SHIP, rules.kind_count):
        strength += fleet.afloat[kind] * rules.strength[kind] * (not has(rules.armoured, kind))
    return float(strength / max(1, fleet.strength))


@inlined
def _rank(rules: Record, kind: int) -> float:
    """The share of all ships that this kind beats, ties counting half."""
    halves = ships = 0
    for other in range(FIRST_SHIP, rules.kind_count):
        count = rules.count[0, other] + rules.count[1, other]
        halves += count * (int(rules.power[other] < rules.power[kind]) + int(rules.power[other] <= rules.power[kind]))
        ships += count
    return 0.5 * halves / ships


GUIDE = Guide(
    advisor=HEURISTIC,
    shortlist=shortlist,
    adopt=adopt,
    rollout=HEURISTIC,
    evaluate=evaluate,
    horizon=6,
    width=4,
    budget=1200,
    caution=1.5,
)
