"""The enemy pieces that a mission could go against, and the appeal of each to one ship or weapon."""

from typing import Any

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record
from ballast.sim.games.naval.bits import either
from ballast.sim.games.naval.grid import COLUMN, ROW, steps_between
from ballast.sim.games.naval.lanes import LANES, greatest, lanes, store, where
from ballast.sim.games.naval.state import Verb, has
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

FADING = 0.9  # what is left of staleness after each new plan


@kernel
def list_targets(mind: Record, public: Record, rules: Record, stream: Record) -> None:
    """Fill in what holds of each target whichever ship is sent."""
    enemy, weights, targets = public.fleets[1 - mind.side], mind.weights, mind.targets
    count = _find_targets(mind, public, rules)
    for slot in range(count):
        piece = targets.piece[slot]
        cell, foe = enemy.cell[piece], mind.foes[piece]
        targets.profile[slot], targets.row[slot], targets.column[slot] = foe.profile, ROW[cell], COLUMN[cell]
        targets.ship[slot], targets.mine[slot] = foe.ship, foe.mine
        targets.pace[slot] = (
            weights.haste * either(cell != foe.origin, weights.chase, 1.0) * (1.0 + mind.stakes.pressure)
        )
        targets.bias[slot] = weights.whim * uniform(stream) - foe.stale
        targets.crowd[slot] = weights.crowding * (mind.crowds[cell] - 1)
        targets.clearance[slot] = extra = clearance(mind, public, rules, piece)
        targets.for_sinking[slot] = foe.ship * (weights.spoils * foe.arms + extra)
        gain = foe.mine * (weights.mine + extra) + fort_prize(mind, piece) + lesson(mind, piece)
        targets.for_asking[slot] = either(is_open(public, rules, mind.side, cell), gain + targets.bias[slot], -np.inf)
    store(targets.appeal, count, _all_lanes(-np.inf))  # so that the rest of the last batch is never chosen
    store(targets.for_asking, count, _all_lanes(-np.inf))
    targets.count, targets.exposure = count, weights.exposure + weights.decoys * mind.torpedo_ships / enemy.ships


@inlined
def _find_targets(mind: Record, public: Record, rules: Record) -> int:
    """Number the enemy pieces that have an empty cell beside them and are within its leash, and count them."""
    count, leash = 0, mind.weights.leash + mind.stakes.slack
    for index in range(mind.afloat.count):
        piece = mind.afloat.pieces[index]
        cell = public.fleets[1 - mind.side].cell[piece]
        mind.foes[piece].stale *= FADING
        mind.targets.piece[count] = piece
        is_in_reach = leash >= rules.width + rules.height or steps_between(cell, mind.fort) <= leash
        count += (public.sea.exits[cell] != 0) & is_in_reach
    return count


@kernel
def appraise_asks(mind: Record, rules: Record, piece: int, power: int) -> None:
    """What asking each target would gain, leaving aside the target's own mates."""
    ship, targets, spoils = mind.ships[piece], mind.targets, np.float32(mind.weights.spoils)
    beaten = kinds_below(mind, power + rules.tie_sinks_defender)
    withstood = kinds_below(mind, power + 1 - rules.tie_sinks_attacker)
    frailty = ship.worth - ship.worth * mind.profiles[0].odds_below[withstood]
    mined = np.float32(0 if has(rules.sweepers, ship.kind) else ship.worth)
    best = _all_lanes(-np.inf)
    for start in range(0, targets.count, LANES):
        wins = fight = _all_lanes(0.0)
        for slot in range(mind.profile_count):
            profile, holders = mind.profiles[slot], lanes(targets.profile, start) == slot
            trade = spoils * profile.worth_below[beaten] + ship.worth * profile.odds_below[withstood] - ship.worth
            wins, fight = where(holders, profile.odds_below[beaten], wins), where(holders, trade, fight)
        gain = lanes(targets.for_asking, start) + lanes(targets.for_sinking, start) * wins
        risk = lanes(targets.ship, start) * fight - lanes(targets.mine, start) * mined
        appeal = gain + (risk - lanes(targets.crowd, start) * frailty)
        store(targets.appeal, start, appeal)
        best = max(best, appeal)
    targets.best = greatest(best)
    if mind.prices.exploders:
        _allow_for_blasts(mind, ship.worth, beaten, withstood)


@kernel
def _allow_for_blasts(mind: Record, stake: float, beaten: int, withstood: int) -> None:
    targets = mind.targets
    for slot in range(targets.count):
        wins, booty, blown_up = with_blasts(mind, mind.profiles[targets.profile[slot]], beaten, withstood)
        trade = mind.weights.spoils * booty - stake * blown_up
        targets.appeal[slot] += targets.for_sinking[slot] * wins + targets.ship[slot] * trade
    targets.best = best_in(targets.appeal, targets.count)


@inlined
def appraise_shots(mind: Record, public: Record, rules: Record, verb: int) -> None:
    targets = mind.targets
    for slot in range(targets.count):
        target = targets.piece[slot]
        if verb == Verb.FIRE:
            gain = gain_of_torpedo(mind, rules, target, targets.clearance[slot])
        elif verb == Verb.LAUNCH:
            gain = gain_of_missile(mind, public, rules, public.fleets[1 - mind.side].cell[target])
        else:
            gain = gain_of_flight(mind, public, rules, target)
        targets.appeal[slot] = either(gain > 0, gain + targets.bias[slot] + mind.weights.gunnery, -np.inf)
    targets.best = best_in(targets.appeal, targets.count)


@inlined
def best_in(column: Array, count: int) -> Any:
    """The greatest of a column whose last batch is filled up with minus infinity."""
    best = lanes(column, 0)
    for start in range(LANES, count, LANES):
        best = max(best, lanes(column, start))
    return greatest(best)


@inlined
def _all_lanes(value: float) -> Any:
    return where(-1, np.float32(value), 0)
