"""Cells, facings and terrain as kernels see them.

Every map lies in the corner of one fixed grid with a border of walls, so no step or shot has to test for the edge.
"""

from enum import IntEnum

import numpy as np

from ballast.sim.protocol import MAX_BOARD
from ballast.sim.scene import cell_name

STRIDE = MAX_BOARD + 2
GRID_CELLS = STRIDE * STRIDE
NOWHERE = 0  # a corner of the border: where a unit is when it is not on the board

FACING_NAMES = ("n", "e", "s", "w")  # clockwise, so a right turn adds one
COMPASS = ("north", "east", "south", "west")  # the same in full
FACINGS = len(FACING_NAMES)
STEPS = np.array([STRIDE, 1, -STRIDE, -1])  # by facing


class Ground(IntEnum):
    WALL = 0
    FIELD = 1
    FOREST = 2
    WATER = 3
    FLAG = 4


def cell_at(column: int, row: int) -> int:
    """The cell in this column and row of the map, where a1 is column 0, row 0."""
    return (row + 1) * STRIDE + column + 1


def name_of(cell: int) -> str:
    row, column = divmod(int(cell), STRIDE)
    return cell_name(column - 1, row - 1)
