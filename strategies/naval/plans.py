"""Choosing a mission: every ship that can move is offered against every enemy piece that can be reached."""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.grid import COLUMN, ROW, is_around, steps_between
from ballast.sim.games.naval.moves import NEARBY, WITHIN
from ballast.sim.games.naval.state import WEAPONS, Verb, enrol_if, has
from ballast.sim.streams import uniform
from ballast.strategies.naval.gains import (
    clearance,
    fort_prize,
    gain_of_flight,
    gain_of_missile,
    gain_of_torpedo,
    lesson,
)
from ballast.strategies.naval.hulls import with_blasts
from ballast.strategies.naval.odds import is_open, kinds_below
from ballast.strategies.naval.routes import reach_of
from ballast.strategies.naval.soundings import FAR, sound
from ballast.strategies.naval.squadrons import mates_of
from ballast.strategies.naval.stakes import plan_claim, worth_of_staying

_BATCH = 32  # targets scored at once, which is quicker than finishing one by one; it divides MAX_PIECES
_FADING = 0.9  # what is left of staleness after each new plan
_MEMBERS = np.array([columns.bit_count() for columns in range(32)])


@kernel
def plan_mission(mind: Record, public: Record, private: Record, rules: Record, stream: Record) -> None:
    mind.planned_at, mind.mission.score = public.status.turns, -np.inf
    _list_targets(mind, public, rules, stream)
    for index in range(private.ships.count):
        mind.ships[private.ships.pieces[index]].stale *= _FADING
    for weapon in range(WEAPONS):
        if not has(mind.forbidden, Verb.FIRE + weapon):
            _plan_shots(mind, public, private, rules, weapon)
    _list_askers(mind, public, private, rules)
    for rank in range(0 if has(mind.forbidden, Verb.ASK) else mind.prices.ship_kinds):
        _plan_asks(mind, public, rules, mind.prices.by_power[rank])
    mind.stakes.stale *= _FADING
    if mind.stakes.entering > 0:
        plan_claim(mind, public, private, rules)


@kernel
def _list_targets(mind: Record, public: Record, rules: Record, stream: Record) -> None:
    enemy, weights, targets = public.fleets[1 - mind.side], mind.weights, mind.targets
    targets.count = 0
    for index in range(mind.afloat.count):
        piece = mind.afloat.pieces[index]
        cell, foe, slot = enemy.cell[piece], mind.foes[piece], targets.count
        foe.stale *= _FADING
        if public.sea.exits[cell] == 0 or steps_between(cell, mind.fort) > weights.leash + mind.stakes.slack:
            continue
        targets.count += 1
        targets.piece[slot], targets.profile[slot] = piece, foe.profile
        targets.row[slot], targets.column[slot] = ROW[cell], COLUMN[cell]
        targets.ship[slot], targets.mine[slot] = foe.ship, foe.mine
        targets.pace[slot] = (
            weights.haste * (weights.chase if cell != foe.origin else 1.0) * (1.0 + mind.stakes.pressure)
        )
        targets.bias[slot] = weights.whim * uniform(stream) - foe.stale
        targets.crowd[slot] = weights.crowding * _crowd_around(enemy, rules, cell)
        targets.clearance[slot] = extra = clearance(mind, public, rules, piece)
        targets.for_sinking[slot] = foe.ship * (weights.spoils * foe.arms + extra)
        gain = foe.mine * (weights.mine + extra) + fort_prize(mind, piece) + lesson(mind, piece)
        targets.for_asking[slot] = gain + targets.bias[slot] if is_open(public, rules, mind.side, cell) else -np.inf
    for slot in range(targets.count, _in_whole_batches(targets.count)):
        targets.appeal[slot] = -np.inf


@inlined
def _in_whole_batches(count: int) -> int:
    return (count + _BATCH - 1) // _BATCH * _BATCH


@inlined
def _crowd_around(fleet: Record, rules: Record, cell: int) -> int:
    """How many other pieces of the fleet stand within two rows and columns."""
    crowd = -1
    for row in range(max(0, ROW[cell] - 2), min(rules.height, ROW[cell] + 3)):
        crowd += _MEMBERS[(fleet.rows[row] << 2 >> COLUMN[cell]) & 0b11111]
    return crowd


@inlined
def _list_askers(mind: Record, public: Record, private: Record, rules: Record) -> None:
    for kind in range(rules.kind_count):
        mind.askers[kind].count = 0
    for index in range(private.ships.count):
        piece = private.ships.pieces[index]
        can_move = public.sea.exits[public.fleets[mind.side].cell[piece]] != 0
        is_free = not _is_on_tow_duty(mind, public, private, rules, piece)
        enrol_if(mind.askers[private.kind[piece]], piece, can_move & is_free)


@kernel
def _plan_asks(mind: Record, public: Record, rules: Record, kind: int) -> None:
    """Offer each ship of this kind alone, and then with the mates that are near it."""
    for escorted in range(1 + (mind.weights.escorts > 0 and rules.mates[kind] != 0)):
        appraised = (-1, -1.0)
        for index in range(mind.askers[kind].count):
            piece = mind.askers[kind].pieces[index]
            mind.group.count = 0
            power = rules.power[kind] + (_call_escorts(mind, public, rules, piece) if escorted else 0)
            if mind.group.count < escorted:
                continue
            if appraised != (power, float(mind.ships[piece].worth)):
                appraised = (power, float(mind.ships[piece].worth))
                _appraise_asks(mind, rules, piece, power)
            _offer(mind, public, rules, piece, Verb.ASK)


@inlined
def _is_on_tow_duty(mind: Record, public: Record, private: Record, rules: Record, piece: int) -> bool:
    """A tug that stands by the fort stays there to mend its ring of mines, until patience runs out."""
    if not has(rules.tugs, private.kind[piece]) or private.mines.count == 0 or mind.urge > 1:
        return False
    return is_around(public.fleets[mind.side].cell[piece], mind.fort)


@inlined
def _call_escorts(mind: Record, public: Record, rules: Record, piece: int) -> int:
    """Put the ship's nearest mates in `mind.group`, and return their power."""
    power, most, mates = 0, min(mind.weights.escorts, rules.max_group - 1), mates_of(mind, rules, piece)
    for near in range(WITHIN[2]):
        cell = public.fleets[mind.side].cell[piece] + NEARBY[near] * (1 - 2 * mind.side)
        mate = public.sea.piece[cell]
        is_mate = (public.sea.owner[cell] == mind.side) & has(mates, mind.ships[mate].kind)
        enrol_if(mind.group, mate, is_mate and worth_of_staying(mind, rules, cell) == 0)
    mind.group.count = min(mind.group.count, most)
    for escort in range(mind.group.count):
        power += rules.power[mind.ships[mind.group.pieces[escort]].kind]
    return power


@kernel
def _appraise_asks(mind: Record, rules: Record, piece: int, power: int) -> None:
    """What asking each target would gain, leaving aside the target's own mates."""
    ship, targets, spoils = mind.ships[piece], mind.targets, np.float32(mind.weights.spoils)
    beaten = kinds_below(mind, power + rules.tie_sinks_defender)
    withstood = kinds_below(mind, power + 1 - rules.tie_sinks_attacker)
    frailty = ship.worth - ship.worth * mind.profiles[0].odds_below[withstood]
    mined = np.float32(0 if has(rules.sweepers, ship.kind) else ship.worth)
    best = np.float32(-np.inf)
    for slot in range(targets.count):
        profile = mind.profiles[targets.profile[slot]]
        fight = spoils * profile.worth_below[beaten] + ship.worth * profile.odds_below[withstood] - ship.worth
        gain = targets.for_asking[slot] + targets.for_sinking[slot] * profile.odds_below[beaten]
        gain += targets.ship[slot] * fight - targets.mine[slot] * mined - targets.crowd[slot] * frailty
        targets.appeal[slot], best = gain, max(best, gain)
    targets.best = best
    if mind.prices.exploders:
        _allow_for_blasts(mind, ship.worth, beaten, withstood)


@kernel
def _allow_for_blasts(mind: Record, stake: float, beaten: int, withstood: int) -> None:
    targets = mind.targets
    targets.best = -np.inf
    for slot in range(targets.count):
        wins, booty, blown_up = with_blasts(mind, mind.profiles[targets.profile[slot]], beaten, withstood)
        trade = mind.weights.spoils * booty - stake * blown_up
        targets.appeal[slot] += targets.for_sinking[slot] * wins + targets.ship[slot] * trade
        targets.best = max(targets.best, targets.appeal[slot])


@kernel
def _plan_shots(mind: Record, public: Record, private: Record, rules: Record, weapon: int) -> None:
    appraised = False
    mind.group.count = 0
    for index in range(private.armed.count):
        piece = private.armed.pieces[index]
        if mind.ships[piece].shots[weapon] > 0 and public.sea.exits[public.fleets[mind.side].cell[piece]] != 0:
            if not appraised:
                _appraise_shots(mind, public, rules, Verb.FIRE + weapon)
            appraised = True
            _offer(mind, public, rules, piece, Verb.FIRE + weapon)


@inlined
def _appraise_shots(mind: Record, public: Record, rules: Record, verb: int) -> None:
    targets = mind.targets
    targets.best = -np.inf
    for slot in range(targets.count):
        target = targets.piece[slot]
        if verb == Verb.FIRE:
            gain = gain_of_torpedo(mind, rules, target, targets.clearance[slot])
        elif verb == Verb.LAUNCH:
            gain = gain_of_missile(mind, public, rules, public.fleets[1 - mind.side].cell[target])
        else:
            gain = gain_of_flight(mind, public, rules, target)
        targets.appeal[slot] = gain + targets.bias[slot] + mind.weights.gunnery if gain > 0 else -np.inf
        targets.best = max(targets.best, targets.appeal[slot])


@kernel
def _offer(mind: Record, public: Record, rules: Record, piece: int, verb: int) -> None:
    """Make this ship's best target the mission, with `mind.group` as escorts, if that beats the best so far."""
    ship, mission, weights, targets = mind.ships[piece], mind.mission, mind.weights, mind.targets
    escorts, cell = np.int64(mind.group.count), public.fleets[mind.side].cell[piece]
    exposure = weights.exposure + weights.decoys * mind.torpedo_ships / public.fleets[1 - mind.side].ships
    if has(mind.prices.armoured, ship.kind):
        exposure = weights.exposure
    cost = ship.stale + exposure * ship.worth * (verb == Verb.ASK) - weights.cohesion * escorts
    cost += worth_of_staying(mind, rules, cell)
    best, best_slot, least = np.float32(mission.score + cost), -1, np.float32(cost - weights.daring)
    if targets.best <= max(best, least):
        return
    row, column, reach = np.float32(ROW[cell]), np.float32(COLUMN[cell]), np.float32(reach_of(rules, verb))
    slowness = np.float32((1 + escorts) / rules.speed[ship.kind])
    is_beaten = False
    for slot in range(_in_whole_batches(targets.count)):  # with no branch, so that a batch is worked out at once
        rows, columns = abs(targets.row[slot] - row), abs(targets.column[slot] - column)
        score = targets.appeal[slot] - targets.pace[slot] * slowness * max(rows + columns - reach, min(rows, columns))
        targets.score[slot] = score if targets.appeal[slot] > least else best
        is_beaten |= targets.score[slot] > best
    if is_beaten and rules.has_islands and (verb == Verb.ASK or verb == Verb.FIRE):
        _allow_for_detours(mind, public, rules, cell, slowness)
    for slot in range(targets.count if is_beaten else 0):
        if targets.score[slot] > best:
            best, best_slot = targets.score[slot], slot
    if best_slot >= 0:
        mission.score, mission.gain = best - cost, max(0.0, targets.appeal[best_slot] - cost)
        mission.verb, mission.ship, mission.target = verb, piece, targets.piece[best_slot]
        mission.escort_count = escorts
        for escort in range(escorts):
            mission.escorts[escort] = mind.group.pieces[escort]


@kernel
def _allow_for_detours(mind: Record, public: Record, rules: Record, cell: int, slowness: np.float32) -> None:
    """Take from each target's score the turns that a ship on this cell loses by going round islands."""
    targets = mind.targets
    sound(mind.from_ship, mind.queue, rules, cell)
    for slot in range(targets.count):
        goal = public.fleets[1 - mind.side].cell[targets.piece[slot]]
        detour = mind.from_ship[goal] - steps_between(cell, goal)
        targets.score[slot] -= np.inf if mind.from_ship[goal] == FAR else targets.pace[slot] * slowness * detour
