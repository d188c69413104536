"""Areas: sets of cells, with a lane for each row of the board and a bit in it for each column."""

from typing import Any, TypeAlias

import numpy as np

from ballast.sim.compile.jit import inlined
from ballast.sim.compile.records import Array, Record
from ballast.sim.games.naval.grid import COLUMN, ROW
from ballast.sim.games.naval.lanes import LANES, lanes, low_halves, shifted_down, shifted_up, where
from ballast.sim.protocol import MAX_BOARD

Area: TypeAlias = Any
AREA = (np.int32, (LANES,))  # as it is stored
ALL_COLUMNS = -1

_ROWS = np.arange(LANES, dtype=np.int32)
assert MAX_BOARD == LANES


@inlined
def in_rows(rows: int, columns: int) -> Area:
    """The cells that lie in one of these rows and in one of these columns, both given as sets."""
    return where(rows, np.int32(columns), 0)


@inlined
def only_cell(cell: int) -> Area:
    return in_rows(1 << ROW[cell], 1 << COLUMN[cell])


@inlined
def open_water(public: Record, rules: Record) -> Area:
    """The empty cells."""
    board = in_rows((1 << rules.height) - 1, (1 << rules.width) - 1)
    fleets = low_halves(public.fleets[0].rows, 0) | low_halves(public.fleets[1].rows, 0)
    return board - (fleets | low_halves(rules.islands, 0))  # these all lie on the board


@inlined
def beside(area: Area) -> Area:
    """The cells one step from any of these. Some may be off the board."""
    return area << 1 | area >> 1 | shifted_up(area) | shifted_down(area)


@inlined
def in_line_with(area: Area, nearest: int, furthest: int, clear: Area) -> Area:
    """The cells from `nearest` to `furthest` steps along a row or column from these, by way of clear cells alone."""
    north = east = south = west = area
    found = in_rows(0, 0)
    for distance in range(1, furthest + 1):
        north, east, south, west = (
            shifted_up(north) & clear,
            east << 1 & clear,
            shifted_down(south) & clear,
            west >> 1 & clear,
        )
        if distance >= nearest:
            found = found | north | east | south | west
    return found


@inlined
def within_strike(cell: int, speed: int, reach: int) -> Area:
    """The cells that are at most `speed` steps from this one, and then at most `reach` more in a straight line."""
    rows, last = abs(lanes(_ROWS, 0) - ROW[cell]), MAX_BOARD - 1
    span = rows * -1 + (speed + reach)  # in each row, the columns to either side; below 0 if the row is too far
    span = where(rows > speed, min(span, speed), span)
    whole_rows, span = in_rows(span > -1, ALL_COLUMNS), max(span, 0)
    cut_west, cut_east = max(span * -1 + COLUMN[cell], 0), max(span * -1 + (last - COLUMN[cell]), 0)
    return whole_rows << cut_west & whole_rows >> cut_east


@inlined
def is_empty(area: Area) -> bool:
    rows = area != 0
    return not rows


@inlined
def holds(stored: Array, cell: int) -> bool:
    """Whether a stored area holds a cell of the board."""
    return bool(stored[ROW[cell]] >> COLUMN[cell] & 1)
