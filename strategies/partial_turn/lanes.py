"""How far a unit can drive and shoot from each pose, found without a walk over the board.

A lane is a row or a column, taken in one of its two directions. What stands in it is a number with a bit for each cell,
in that direction, so the zeros below the lowest bit count the empty cells before the first thing.
"""

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, layout
from ballast.sim.games.partial_turn.grid import FACINGS, GRID_CELLS, STEPS, STRIDE, Ground
from ballast.sim.protocol import MAX_BOARD
from ballast.strategies.partial_turn.poses import POSES, pose_of

LANES = FACINGS * MAX_BOARD

# What lies before a pose: its lane, and the next cell's bit there. By terrain alone, a unit can drive `run` cells and a
# shot reaches `sight`.
_WAY = layout(lane=np.int8, ahead=np.int8, run=np.int8, sight=np.int8)
TERRAIN = layout(
    cell_count=np.int64,
    cells=(np.int16, (GRID_CELLS,)),  # those that a unit can enter
    barriers=(np.int64, (LANES,)),  # the lanes, with a bit for each cell that it cannot
    ways=(_WAY, (POSES,)),
)


def chart_terrain(terrain: Record, packed: Record) -> None:
    ground = np.asarray(packed["ground"])
    is_enterable, is_open = (np.isin(ground, (Ground.FIELD, other)) for other in (Ground.FOREST, Ground.WATER))
    cells, entered = np.flatnonzero(ground != Ground.WALL), np.flatnonzero(is_enterable)
    terrain["cell_count"], terrain["cells"][: len(entered)] = len(entered), entered
    terrain["barriers"] = -1
    rows, columns = np.divmod(cells, STRIDE)
    for facing, step in enumerate(STEPS):
        ways = terrain["ways"][facing::FACINGS]
        along, across = (columns, rows) if abs(step) == 1 else (rows, columns)
        ways["lane"][cells] = facing * MAX_BOARD + across - 1
        ways["ahead"][cells] = 1 + (along if step > 0 else STRIDE - along)
        np.bitwise_xor.at(terrain["barriers"], ways["lane"][entered], 1 << ways["ahead"][entered].astype(np.int64) - 1)
        ahead = np.clip(cells[:, None] + step * np.arange(1, STRIDE), 0, GRID_CELLS - 1)
        ways["run"][cells] = is_enterable[ahead].argmin(axis=1)
        ways["sight"][cells] = np.minimum(is_open[ahead].argmin(axis=1) + 1, packed["shot_range"])


@kernel
def flip_cell(lanes: Array, terrain: Record, cell: int) -> None:
    """Put something into the four lanes through a cell, or take it out again."""
    for facing in range(FACINGS):
        way = terrain.ways[pose_of(cell, facing)]
        lanes[way.lane] ^= 1 << way.ahead - 1


@inlined
def gap_ahead(lanes: Array, way: Record) -> int:
    """The empty cells before the first thing in the lane: more than any map has, if there is nothing."""
    return int(trailing_zeros(lanes[way.lane] >> way.ahead))
