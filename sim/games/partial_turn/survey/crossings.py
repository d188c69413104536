"""Narrow places: a few cells, one of which every drive from a base to a firing lane must pass."""

import numpy as np

from ballast.sim.games.partial_turn.grid import GRID_CELLS, STEPS, STRIDE
from ballast.sim.games.partial_turn.survey.driving import Driving

MOST_CELLS = 4
_CELL = 100  # what it costs to close a cell, less one for each closed neighbour, so that a ford goes before its bank
_NEVER = _CELL * (MOST_CELLS + 1)
_SOURCE, _SINK = 2 * GRID_CELLS, 2 * GRID_CELLS + 1


def crossings(driving: Driving, base: tuple[int, ...], lane: set[int]) -> list[int]:
    """The fewest cells that part the two, if they are few for a map of this size.

    It is the least cut of a network in which each cell is an edge, from its own number to that plus GRID_CELLS.
    """
    from scipy.sparse import csr_array  # slow to import, and not needed to play
    from scipy.sparse.csgraph import breadth_first_order, maximum_flow

    edges = [(_SOURCE, cell, _NEVER) for cell in base] + [(cell, _SINK, _NEVER) for cell in lane]
    for cell in np.flatnonzero(driving.free).tolist():
        beside = [each for each in (cell + STEPS).tolist() if driving.free[each]]
        edges.append((cell, cell + GRID_CELLS, _NEVER if cell in base else _CELL - len(STEPS) + len(beside)))
        edges += [(cell + GRID_CELLS, each, _NEVER) for each in beside]
    starts, ends, costs = np.array(edges, np.int32).T
    network = csr_array((costs, (starts, ends)), shape=(_SINK + 1, _SINK + 1))
    flow, rows = maximum_flow(network, _SOURCE, _SINK), driving.terrain.rows
    if flow.flow_value > _CELL * min(MOST_CELLS, len(rows) // 2, len(rows[0]) // 2):
        return []
    near = set(breadth_first_order(network - flow.flow > 0, _SOURCE, return_predecessors=False).tolist())
    cut = sorted(cell for cell in near if cell < GRID_CELLS and cell + GRID_CELLS not in near)
    return cut if any(_borders_on_terrain(rows, cell) for cell in cut) else []


def _borders_on_terrain(rows: tuple[str, ...], cell: int) -> bool:
    """A few cells also close off any corner of an open field, which is no crossing."""
    row, column = divmod(cell, STRIDE)
    around = (line[max(column - 2, 0) : column + 1] for line in rows[::-1][max(row - 2, 0) : row + 1])
    return any("#" in signs or "~" in signs for signs in around)
