"""Offering one ship for a mission: the appeal of each target, less the turns that it would take to reach."""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.grid import COLUMN, ROW, steps_between
from ballast.sim.games.naval.lanes import LANES, lanes, store, where
from ballast.sim.games.naval.state import Verb, has
from ballast.strategies.naval.appraisals import best_in
from ballast.strategies.naval.routes import reach_of
from ballast.strategies.naval.soundings import FAR, sound
from ballast.strategies.naval.stakes import worth_of_staying


@inlined
def offer(mind: Record, public: Record, rules: Record, piece: int, verb: int) -> None:
    """Make this ship's best target the mission, with `mind.group` as escorts, if that beats the best so far."""
    ship, mission, weights, targets = mind.ships[piece], mind.mission, mind.weights, mind.targets
    escorts, cell = np.int64(mind.group.count), public.fleets[mind.side].cell[piece]
    exposure = weights.exposure if has(mind.prices.armoured, ship.kind) else targets.exposure
    cost = ship.stale + exposure * ship.worth * (verb == Verb.ASK) - weights.cohesion * escorts
    cost += worth_of_staying(mind, rules, cell)
    bar, least = np.float32(mission.score + cost), np.float32(cost - weights.daring)
    if targets.best <= max(bar, least):
        return
    row, column, reach = np.float32(ROW[cell]), np.float32(COLUMN[cell]), np.float32(reach_of(rules, verb))
    slowness, better = np.float32((1 + escorts) / rules.speed[ship.kind]), 0
    for start in range(0, targets.count, LANES):
        rows, columns = abs(lanes(targets.row, start) - row), abs(lanes(targets.column, start) - column)
        appeal, steps = lanes(targets.appeal, start), max(rows + columns - reach, min(rows, columns))
        score = where(appeal > least, appeal - lanes(targets.pace, start) * slowness * steps, -np.inf)
        store(targets.score, start, score)
        better |= score > bar
    if better:
        _take_best_target(mind, public, rules, piece, verb, cost, slowness)


@kernel
def _take_best_target(
    mind: Record, public: Record, rules: Record, piece: int, verb: int, cost: float, slowness: np.float32
) -> None:
    mission, targets = mind.mission, mind.targets
    if rules.has_islands and (verb == Verb.ASK or verb == Verb.FIRE):
        _allow_for_detours(mind, public, rules, public.fleets[mind.side].cell[piece], slowness)
    best, slot = best_in(targets.score, targets.count), 0
    if best <= np.float32(mission.score + cost):
        return
    equals = lanes(targets.score, slot) == best
    while not equals:
        slot += LANES
        equals = lanes(targets.score, slot) == best
    slot += trailing_zeros(equals)
    mission.score, mission.gain = best - cost, max(0.0, targets.appeal[slot] - cost)
    mission.verb, mission.ship, mission.target = verb, piece, targets.piece[slot]
    mission.escort_count = mind.group.count
    for escort in range(mind.group.count):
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
