"""Moving ships and towing mines.

Listing moves is most of the cost of a turn, so it is done from tables and without branches. The cells within three
steps of a ship are numbered nearest first, and a set of them is an integer whose bits are looked up four at a time.
"""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record
from ballast.sim.games.naval.bits import size_of
from ballast.sim.games.naval.grid import CELLS, COLUMN, DIRECTIONS, ROW, STEPS, STRIDE, is_around, steps_between
from ballast.sim.games.naval.kinds import MAX_SPEED
from ballast.sim.games.naval.lanes import four_lanes, store
from ballast.sim.games.naval.pieces import lift, narrow, put
from ballast.sim.games.naval.state import MINE, Verb, has
from ballast.sim.protocol import Heat, make_action, note_heat

_BATCH = 4
_SUBSETS = range(1 << _BATCH)


def _ring(steps: int) -> list[int]:
    span = range(-steps, steps + 1)
    return [rows * STRIDE + columns for rows in span for columns in span if abs(rows) + abs(columns) == steps]


def _members(subset: int, items: list[int]) -> list[int]:
    return [item for bit, item in enumerate(items) if subset >> bit & 1]


def _onward(offset: int, exits: int) -> int:
    return sum(1 << _NEARBY.index(offset + step) for step in _members(exits, STEPS.tolist()) if offset + step != 0)


_NEARBY: list[int] = [*STEPS.tolist(), *_ring(2), *_ring(3)]
NEARBY = np.array(_NEARBY)  # as offsets from the ship's cell
WITHIN = np.array([2 * steps * (steps + 1) for steps in range(MAX_SPEED + 1)])  # how many lie within so many steps

# For a nearby cell and its exits, the set of nearby cells one step on.
_ONWARD = np.array([[_onward(offset, exits) for exits in _SUBSETS] for offset in _NEARBY[: WITHIN[-2]]], np.int32)
# For a batch of four nearby cells and a subset of it, the members' offsets, padded to four.
_OFFSETS = np.array(
    [
        [[*_members(subset, _NEARBY[first : first + _BATCH]), 0, 0, 0, 0][:_BATCH] for subset in _SUBSETS]
        for first in range(0, len(_NEARBY), _BATCH)
    ],
    np.int32,
)
# For each cell, the move that ends where it begins: an offset added to it gives the move to there.
_STAY = np.array([make_action.py_func(Verb.MOVE, cell, cell) for cell in range(CELLS)], np.int32)  # type: ignore[attr-defined]


@inlined
def list_moves(public: Record, private: Record, rules: Record, side: int, actions: Array) -> int:
    fleet, sea = public.fleets[side], public.sea
    count = 0
    for index in range(private.ships.count):
        cell = fleet.cell[private.ships.pieces[index]]
        count = _add_batch(actions, count, cell, 0, sea.exits[cell])
    for index in range(private.fast.count):
        piece = private.fast.pieces[index]
        if rules.speed[private.kind[piece]] == 2:  # a constant speed lets the compiler unroll the loops
            count = _add_long_moves(sea, fleet.cell[piece], 2, actions, count)
        else:
            count = _add_long_moves(sea, fleet.cell[piece], MAX_SPEED, actions, count)
    if private.tugs.count > 0:
        count = _add_tows(public, private, side, actions, count)
    return count


@inlined
def _add_batch(actions: Array, count: int, cell: int, batch: int, subset: int) -> int:
    """Write four actions, of which only the subset's are counted: the next batch writes over the rest."""
    store(actions, count, four_lanes(_OFFSETS[batch, subset], 0) + _STAY[cell])
    return int(count + size_of(subset))


@inlined
def _add_long_moves(sea: Record, cell: int, speed: int, actions: Array, count: int) -> int:
    reached = np.int64(sea.exits[cell])
    for near in range(WITHIN[speed - 1]):
        reached |= _ONWARD[near, sea.exits[cell + NEARBY[near]]] * ((reached >> near) & 1)
    for batch in range(1, WITHIN[speed] // _BATCH):
        count = _add_batch(actions, count, cell, batch, int(reached >> batch * _BATCH) & ((1 << _BATCH) - 1))
    return count


@kernel
def _add_tows(public: Record, private: Record, side: int, actions: Array, count: int) -> int:
    for index in range(private.mines.count):
        cell = public.fleets[side].cell[private.mines.pieces[index]]
        count = _add_batch(actions, count, cell, 0, _tow_directions(public, private, side, cell))
    return count


@kernel
def _tow_directions(public: Record, private: Record, side: int, cell: int) -> int:
    directions = 0
    for index in range(private.tugs.count):
        tug = public.fleets[side].cell[private.tugs.pieces[index]]
        if is_around(tug, cell):
            for direction in range(DIRECTIONS):
                if has(public.sea.exits[cell], direction) and is_around(tug, cell + STEPS[direction]):
                    directions |= 1 << direction
    return directions


@inlined
def has_move(public: Record, private: Record, side: int) -> bool:
    fleet = public.fleets[side]
    for index in range(private.ships.count):
        if public.sea.exits[fleet.cell[private.ships.pieces[index]]] != 0:
            return True
    directions = 0
    for index in range(private.mines.count):
        directions |= _tow_directions(public, private, side, fleet.cell[private.mines.pieces[index]])
    return directions != 0


@inlined
def move(state: Record, rules: Record, side: int, cell: int, target: int, tally: Record) -> None:
    public = state.public
    piece = public.sea.piece[cell]
    lift(public, side, cell)
    put(public, side, piece, target)
    narrow(public.fleets[side], piece, rules.movers[side, steps_between(cell, target)])
    tally.counts.tows += state.private[side].kind[piece] == MINE
    note_heat(tally, Heat.PRESENCE, side, COLUMN[target], ROW[target])
