"""Missions: which ship sails against which enemy piece, with what weapon and what escort.

A side moves one piece a turn, so it keeps one mission at a time: the one whose gain most outweighs the turns that
it takes. A mission that fails leaves its ship and its target stale for a while.
"""

import numpy as np

from ballast.sim.jit import inlined, kernel
from ballast.sim.naval.grid import COLUMN, ROW, steps_between
from ballast.sim.naval.moves import NEARBY, WITHIN
from ballast.sim.naval.state import WEAPONS, Verb, enrol, has
from ballast.sim.records import Record
from ballast.sim.streams import uniform
from ballast.strategies.naval.gains import (
    clearance,
    fort_prize,
    gain_of_flight,
    gain_of_missile,
    gain_of_torpedo,
    lesson,
)
from ballast.strategies.naval.mind import NO_PIECE
from ballast.strategies.naval.odds import kinds_below
from ballast.strategies.naval.routes import NO_ROUTE, find_route, reach_of
from ballast.strategies.naval.squadrons import mates_of

NO_MISSION = 0

_TRIES = 3
_SPARE_TURNS = 6  # allowed beyond what the route needs
_FADING = 0.9  # what is left of staleness after each new plan
_STALENESS = 0.5
_ESCORT_STEPS = 4  # an escort comes from no further off
_NEWS_TURNS = 6  # news other than a loss changes the plan no more often


@kernel
def follow_mission(mind: Record, public: Record, private: Record, rules: Record, stream: Record) -> None:
    """Keep the mission or choose another, and find the route of the ship that should move for it."""
    mission, turns = mind.mission, public.status.turns
    if mission.verb != NO_MISSION and turns > mission.deadline:
        give_up(mind)
    if public.last_loss > mind.planned_at or _is_intruder_ignored(mind, turns):
        mission.verb = NO_MISSION
    for _ in range(_TRIES):
        is_new = mission.verb == NO_MISSION
        if is_new:
            _plan(mind, public, private, rules, stream)
            if mission.verb == NO_MISSION:
                break
        steps = _find_runner(mind, public, rules)
        if steps != NO_ROUTE:
            if is_new:
                steps += mission.escort_count * (_ESCORT_STEPS + _steps_to_target(mind, public))
                mission.deadline = turns + 2 * (steps + _SPARE_TURNS)
            return
        give_up(mind)
    mind.runner = NO_PIECE


@inlined
def _is_intruder_ignored(mind: Record, turns: int) -> bool:
    near = mind.intruder_steps <= mind.weights.watch and mind.weights.defence > 0
    return bool(near and mind.mission.target != mind.intruder and turns >= mind.planned_at + _NEWS_TURNS)


@inlined
def _steps_to_target(mind: Record, public: Record) -> int:
    own, enemy = public.fleets[mind.side], public.fleets[1 - mind.side]
    return steps_between(own.cell[mind.mission.ship], enemy.cell[mind.mission.target])


@inlined
def give_up(mind: Record) -> None:
    mind.ships[mind.mission.ship].stale += _STALENESS
    mind.foes[mind.mission.target].stale += _STALENESS
    mind.mission.verb = NO_MISSION


@kernel
def _find_runner(mind: Record, public: Record, rules: Record) -> int:
    """Escorts close up on the first ship before it sails on."""
    mission, own = mind.mission, public.fleets[mind.side]
    leader = own.cell[mission.ship]
    for index in range(mission.escort_count):
        mind.runner = mission.escorts[index]
        cell = own.cell[mind.runner]
        if steps_between(cell, leader) > 1 and 0 < find_route(mind, public, rules, cell, Verb.JOIN, leader) <= 6:
            return int(mind.route.steps + _steps_to_target(mind, public))
    mind.runner = mission.ship
    return find_route(mind, public, rules, leader, mission.verb, public.fleets[1 - mind.side].cell[mission.target])


@kernel
def _plan(mind: Record, public: Record, private: Record, rules: Record, stream: Record) -> None:
    mind.planned_at, mind.mission.score = public.status.turns, -np.inf
    _list_targets(mind, public, rules, stream)
    for index in range(private.ships.count):
        mind.ships[private.ships.pieces[index]].stale *= _FADING
    if mind.targets.count == 0:
        return
    if not has(mind.forbidden, Verb.ASK):
        _plan_asks(mind, public, private, rules)
    for weapon in range(WEAPONS):
        if not has(mind.forbidden, Verb.FIRE + weapon):
            _plan_shots(mind, public, private, rules, weapon)


@kernel
def _list_targets(mind: Record, public: Record, rules: Record, stream: Record) -> None:
    enemy, weights = public.fleets[1 - mind.side], mind.weights
    mind.targets.count = 0
    for index in range(mind.afloat.count):
        piece = mind.afloat.pieces[index]
        cell, foe, slot = enemy.cell[piece], mind.foes[piece], mind.targets.count
        foe.stale *= _FADING
        if public.sea.exits[cell] != 0 and steps_between(cell, mind.fort) <= weights.leash:
            mind.target_rows[slot], mind.target_columns[slot] = ROW[cell], COLUMN[cell]
            mind.paces[slot] = weights.haste * (weights.chase if cell != foe.origin else 1.0)
            mind.biases[slot] = weights.whim * uniform(stream) - foe.stale
            mind.clearances[slot] = clearance(mind, public, rules, piece)
            enrol(mind.targets, piece)


@kernel
def _plan_asks(mind: Record, public: Record, private: Record, rules: Record) -> None:
    own = public.fleets[mind.side]
    for rank in range(mind.prices.ship_kinds):
        kind, appraised = mind.prices.by_power[rank], -1.0
        for index in range(private.ships.count):
            piece = private.ships.pieces[index]
            if mind.ships[piece].kind != kind or public.sea.exits[own.cell[piece]] == 0:
                continue
            if mind.ships[piece].worth != appraised:  # ships of one kind and worth gain the same
                appraised = mind.ships[piece].worth
                _appraise_asks(mind, rules, piece, rules.power[kind])
            _offer(mind, public, rules, piece, Verb.ASK, 0)
    if mind.weights.escorts > 0:
        _plan_squadrons(mind, public, private, rules)


@kernel
def _plan_squadrons(mind: Record, public: Record, private: Record, rules: Record) -> None:
    own, mission = public.fleets[mind.side], mind.mission
    for index in range(private.ships.count):
        piece = private.ships.pieces[index]
        mates = mates_of(mind, rules, piece)
        if mates == 0 or public.sea.exits[own.cell[piece]] == 0:
            continue
        power, most = int(rules.power[mind.ships[piece].kind]), min(mind.weights.escorts, rules.max_group - 1)
        mind.group.count = 0
        for near in range(WITHIN[2]):
            cell = own.cell[piece] + NEARBY[near] * (1 - 2 * mind.side)
            if public.sea.owner[cell] == mind.side and mind.group.count < most:
                mate = public.sea.piece[cell]
                if has(mates, mind.ships[mate].kind):
                    enrol(mind.group, mate)
                    power += rules.power[mind.ships[mate].kind]
        if mind.group.count > 0:
            _appraise_asks(mind, rules, piece, power)
            if _offer(mind, public, rules, piece, Verb.ASK, mind.group.count):
                for escort in range(mind.group.count):
                    mission.escorts[escort] = mind.group.pieces[escort]


@kernel
def _appraise_asks(mind: Record, rules: Record, piece: int, power: int) -> None:
    """What asking each target would gain, leaving aside the target's own mates."""
    ship, weights = mind.ships[piece], mind.weights
    beaten = kinds_below(mind, power + rules.tie_sinks_defender)
    withstood = kinds_below(mind, power + 1 - rules.tie_sinks_attacker)
    mine = weights.mine - ship.worth * (not has(rules.sweepers, ship.kind))
    for slot in range(mind.targets.count):
        target = mind.targets.pieces[slot]
        foe, extra = mind.foes[target], mind.clearances[slot]
        profile = mind.profiles[foe.profile]
        wins = profile.odds_below[beaten]
        fight = weights.spoils * (profile.worth_below[beaten] + wins * foe.arms) + wins * extra
        fight -= (1.0 - profile.odds_below[withstood]) * ship.worth
        gain = foe.ship * fight + foe.mine * (mine + extra) + fort_prize(mind, target) + lesson(mind, target)
        mind.appeals[slot] = gain + mind.biases[slot]


@kernel
def _plan_shots(mind: Record, public: Record, private: Record, rules: Record, weapon: int) -> None:
    verb, appraised = Verb.FIRE + weapon, False
    for index in range(private.armed.count):
        piece = private.armed.pieces[index]
        if mind.ships[piece].shots[weapon] == 0 or public.sea.exits[public.fleets[mind.side].cell[piece]] == 0:
            continue
        for slot in range(0 if appraised else mind.targets.count):
            target = mind.targets.pieces[slot]
            if verb == Verb.FIRE:
                gain = gain_of_torpedo(mind, public, rules, target)
            elif verb == Verb.LAUNCH:
                gain = gain_of_missile(mind, public, rules, public.fleets[1 - mind.side].cell[target])
            else:
                gain = gain_of_flight(mind, public, rules, target)
            mind.appeals[slot] = gain + mind.biases[slot] + mind.weights.gunnery if gain > 0 else -np.inf
        appraised = True
        _offer(mind, public, rules, piece, verb, 0)


@kernel
def _offer(mind: Record, public: Record, rules: Record, piece: int, verb: int, escorts: int) -> bool:
    """Make this ship's best target the mission, if that beats the best so far."""
    ship, mission, weights = mind.ships[piece], mind.mission, mind.weights
    cell, reach = public.fleets[mind.side].cell[piece], reach_of(rules, verb)
    slowness = (1 + escorts) / rules.speed[ship.kind]
    cost = ship.stale + weights.exposure * ship.worth * (verb == Verb.ASK) - weights.cohesion * escorts
    best, best_slot = mission.score + cost, -1
    for slot in range(mind.targets.count):
        rows, columns = abs(mind.target_rows[slot] - ROW[cell]), abs(mind.target_columns[slot] - COLUMN[cell])
        steps = max(rows + columns - reach, min(rows, columns))
        score = mind.appeals[slot] - mind.paces[slot] * slowness * steps
        if score > best:
            best, best_slot = score, np.int64(slot)
    if best_slot < 0:
        return False
    mission.score, mission.verb, mission.ship = best - cost, verb, piece
    mission.target, mission.escort_count = mind.targets.pieces[best_slot], escorts
    return True
