"""Poses, and how cards carry a unit from one to another. A pose is a cell and a facing as one number."""

from ballast.sim.compile.jit import inlined
from ballast.sim.compile.records import Record
from ballast.sim.games.partial_turn.grid import FACINGS, GRID_CELLS, NOWHERE, STEPS, STRIDE

POSES = GRID_CELLS * FACINGS
ABSENT = NOWHERE * FACINGS  # the pose of a unit that is not on the board
HALF_TURN = FACINGS // 2
_FACING_BITS = 2  # a shift and a mask compile to less than a division, which must allow for a negative number


@inlined
def pose_of(cell: int, facing: int) -> int:
    return cell * FACINGS + facing


@inlined
def cell_of(pose: int) -> int:
    return pose >> _FACING_BITS


@inlined
def facing_of(pose: int) -> int:
    return pose & FACINGS - 1


@inlined
def turned(pose: int, quarters: int) -> int:
    return pose_of(cell_of(pose), facing_of(pose + quarters))


@inlined
def stride_of(pose: int) -> int:
    """What going one cell forward adds to a pose."""
    return int(STEPS[facing_of(pose)] * FACINGS)


@inlined
def moved(pose: int, cells: int) -> int:
    """The pose after going forward, or back if `cells` is negative."""
    return pose + cells * stride_of(pose)


@inlined
def cells_in_use(rules: Record) -> int:
    """No cell of the map or its border has a number this high."""
    return int(rules.rows + 2) * STRIDE
