"""Setting up: the fort at the back behind mines, keepers near it, and the rest in squadrons, never twice the same."""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record
from ballast.sim.games.naval.grid import COLUMN, DIRECTIONS, ROW, STEPS, is_around, steps_between
from ballast.sim.games.naval.state import FORT, MINE, NO_KIND, Weapon, has
from ballast.sim.protocol import subject_of, target_of
from ballast.sim.streams import uniform
from ballast.strategies.naval.habits import place_as_drawn
from ballast.strategies.naval.soundings import FAR, is_coast, is_narrows, sound_ways_out

_FIRMLY = 10.0  # outweighs every chance preference
_NORTH_SOUTH, _EAST_WEST = 0b0101, 0b1010
_BAIT = 1.5  # for starting ships that explode in front, where they will be asked
_KEEPER_RANK = 0.6  # a keeper beats this share of ships, or has torpedoes


@kernel
def choose_place(mind: Record, public: Record, private: Record, rules: Record, actions: Array, stream: Record) -> int:
    side, kind = public.status.player, subject_of(actions[0])
    if mind.habits[side].count > 0:
        return place_as_drawn(mind.habits[side], private, rules.fleet_size[side], actions, stream)
    if kind != FORT and mind.fort == 0:
        for index in range(rules.home_cells):
            if private.placed[rules.home[side, index]] == FORT:
                mind.fort = rules.home[side, index]
    near_fort = _belongs_near_fort(mind, public, private, rules, kind, stream)
    if rules.has_islands:
        sound_ways_out(mind.from_ship, mind.queue, private, rules, side)
    back_row, front = ROW[rules.home[side, 0]], max(1, rules.home_cells // rules.width - 1)
    forwardness, best, best_score = _forwardness(mind, rules, kind), 0, -np.inf
    for index in range(len(actions)):
        cell = target_of(actions[index])
        score, depth = uniform(stream), abs(ROW[cell] - back_row)
        if kind == FORT:
            score += _FIRMLY * (near_fort * _is_corner(rules, cell) - 2 * depth)
        elif near_fort:
            score -= _distance_from_post(mind, rules, side, kind, cell)
        else:
            score += forwardness * depth / front - _FIRMLY * is_around(cell, mind.fort) * has(
                rules.movers[side, 1], MINE
            )
        if rules.has_islands:
            score += _worth_of_ground(mind, rules, side, kind, cell)
        if rules.mates[kind] and score + mind.weights.huddle > best_score:
            score += mind.weights.huddle * _has_mate(private, rules, kind, cell)
        if score > best_score:
            best, best_score = index, score
    return best


@inlined
def _is_corner(rules: Record, cell: int) -> bool:
    """Of the board or of an island's shore: it has sea on no two opposite sides."""
    exits = rules.empty_sea.exits[cell]
    return bool(exits & _NORTH_SOUTH != _NORTH_SOUTH and exits & _EAST_WEST != _EAST_WEST)


@kernel
def _worth_of_ground(mind: Record, rules: Record, side: int, kind: int, cell: int) -> float:
    """Ships need a way out, which the fort and the mines leave free. A fort takes any cell where it cannot be asked."""
    if kind > MINE:
        return float(-_FIRMLY * (rules.width + rules.height) * (mind.from_ship[cell] == FAR))
    if kind == MINE:
        return -_FIRMLY * (steps_between(cell, mind.fort) > 1 and is_coast(rules, cell))
    is_sheltered = rules.empty_sea.exits[cell] & rules.ask_directions[side] == 0
    return float(_FIRMLY * (2 * rules.height * is_sheltered - 3 * is_narrows(rules, cell)))


@inlined
def _belongs_near_fort(mind: Record, public: Record, private: Record, rules: Record, kind: int, stream: Record) -> bool:
    """For the fort itself: whether it goes in a corner."""
    side, weights = public.status.player, mind.weights
    if kind == FORT:
        return bool(uniform(stream) < weights.corner)
    if kind == MINE:
        is_towable = has(rules.movers[side, 1], MINE)
        return bool(is_towable or _has_open_gate(mind, private, rules, side) or uniform(stream) < weights.ring)

    if has(rules.tugs, kind):
        return bool(private.in_hand[kind] == rules.count[side, kind])
    if not _is_keeper(mind, rules, kind):
        return False
    candidates = 0
    for other in range(kind, rules.kind_count):
        candidates += private.in_hand[other] * _is_keeper(mind, rules, other)
    chosen = uniform(stream) * candidates < weights.keepers - mind.keepers_placed
    mind.keepers_placed += chosen
    return bool(chosen)


@inlined
def _is_keeper(mind: Record, rules: Record, kind: int) -> bool:
    return bool(mind.prices.rank[kind] >= _KEEPER_RANK or rules.stock[kind, Weapon.TORPEDO] > 0)


@inlined
def _is_home(rules: Record, side: int, cell: int) -> bool:
    depth = ROW[cell] if side == 0 else rules.height - 1 - ROW[cell]
    return bool(0 <= depth * rules.width < rules.home_cells and 0 <= COLUMN[cell] < rules.width)


@inlined
def _has_open_gate(mind: Record, private: Record, rules: Record, side: int) -> bool:
    found = False
    for direction in range(DIRECTIONS):
        gate = mind.fort + STEPS[direction]
        is_gate = has(rules.ask_directions[side], direction) and _is_home(rules, side, gate)
        found |= is_gate and private.placed[gate] == NO_KIND
    return found


@inlined
def _distance_from_post(mind: Record, rules: Record, side: int, kind: int, cell: int) -> float:
    steps = steps_between(cell, mind.fort)
    if has(rules.movers[side, 1], MINE) and steps == 2 and is_around(cell, mind.fort):  # the tug's berth
        return 0.0 if has(rules.tugs, kind) else _FIRMLY
    if kind == MINE and rules.ask_directions[side] != 0b1111:  # only the cell in front of the fort is a gate
        return float(steps + 1.5 * (COLUMN[cell] != COLUMN[mind.fort]))
    return float(steps)


@inlined
def _forwardness(mind: Record, rules: Record, kind: int) -> float:
    if kind == MINE:
        return 0.3
    if has(mind.prices.exploders, kind):
        return _BAIT
    if rules.stock[kind, Weapon.TORPEDO] > 0 or has(rules.aloft, kind):
        return float(mind.weights.screen)
    return float(0.3 + mind.weights.van * (2 * mind.prices.rank[kind] - 1))


@kernel
def _has_mate(private: Record, rules: Record, kind: int, cell: int) -> bool:
    found = False
    for direction in range(DIRECTIONS):
        beside = cell + STEPS[direction]
        found |= private.placed[beside] > MINE and has(rules.mates[kind], private.placed[beside])
    return found
