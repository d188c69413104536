"""How cells are numbered. Every board lies in one grid with a margin, so that looking off its edge is harmless."""

from functools import cache

import numpy as np

from ballast.sim.compile.jit import inlined
from ballast.sim.games.naval.kinds import MAX_SPEED
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.protocol import MAX_BOARD
from ballast.sim.scene import cell_name

MARGIN = MAX_SPEED
STRIDE = MARGIN + MAX_BOARD  # one row's left margin is the right margin of the row before
A1 = MARGIN * STRIDE + MARGIN
CELLS = A1 + (MAX_BOARD + MARGIN) * STRIDE
NOWHERE = 0  # a cell of the margin

ROW = (np.arange(CELLS) // STRIDE - MARGIN).astype(np.int8)
COLUMN = (np.arange(CELLS) % STRIDE - MARGIN).astype(np.int8)

# The four directions: north, east, south, west. A set of directions has a bit for each, in this order.
DIRECTIONS = 4
STEPS = np.array([STRIDE, 1, -STRIDE, -1])


@inlined
def opposite(direction: int) -> int:
    return (direction + 2) % DIRECTIONS


@inlined
def forward(side: int) -> int:
    """The direction of the enemy's back row."""
    return 2 * side


@inlined
def steps_between(cell: int, other: int) -> int:
    """Rows plus columns."""
    return int(abs(ROW[cell] - ROW[other]) + abs(COLUMN[cell] - COLUMN[other]))


@inlined
def is_around(cell: int, other: int) -> bool:
    """Whether two different cells touch, if only at a corner."""
    return bool(abs(ROW[cell] - ROW[other]) <= 1 and abs(COLUMN[cell] - COLUMN[other]) <= 1)


@cache
def name_of(cell: int) -> str:
    return cell_name(int(COLUMN[cell]), int(ROW[cell]))


def home_cells(rules: NavalRules, side: int) -> list[int]:
    """A side's home cells as it sees them from its own seat: back row first, and each row from left to right."""
    board = rules.board
    cells = [row * STRIDE + column for row in range(board.home_rows) for column in range(board.width)]
    far_corner = (board.height - 1) * STRIDE + board.width - 1
    return [A1 + (cell if side == 0 else far_corner - cell) for cell in cells]
