"""Narrow places: a few cells, one of which every drive from a base to a firing lane must pass."""

from collections import defaultdict
from itertools import takewhile

import numpy as np

from ballast.sim.games.partial_turn.grid import GRID_CELLS, STEPS, STRIDE
from ballast.sim.games.partial_turn.survey.driving import Driving

MOST_CELLS = 4
_CELL = 100  # what it costs to close a cell, less one for each closed neighbour, so that a ford goes before its bank
_NEVER = _CELL * (MOST_CELLS + 1)
_SOURCE, _SINK = 2 * GRID_CELLS, 2 * GRID_CELLS + 1

Room = defaultdict[int, dict[int, int]]  # how much more can flow along each edge, by its two ends


def crossings(driving: Driving, base: tuple[int, ...], lane: set[int]) -> list[int]:
    """The fewest cells that part the two, if they are few for a map of this size.

    It is the least cut of a network in which each cell is an edge, from its own number to that plus GRID_CELLS.
    """
    room: Room = defaultdict(dict)
    room[_SOURCE] = dict.fromkeys(base, _NEVER)
    steps, free, rows = STEPS.tolist(), set(np.flatnonzero(driving.free).tolist()), driving.terrain.rows
    for cell in free:
        beside = [cell + step for step in steps if cell + step in free]
        room[cell][cell + GRID_CELLS] = _NEVER if cell in base else _CELL - len(steps) + len(beside)
        room[cell + GRID_CELLS] = dict.fromkeys(beside, _NEVER)
    for cell in lane:
        room[cell][_SINK] = _NEVER
    near = _before_least_cut(room, _CELL * min(MOST_CELLS, len(rows) // 2, len(rows[0]) // 2))
    cut = sorted(cell for cell in near if cell < GRID_CELLS and cell + GRID_CELLS not in near)
    return cut if any(_borders_on_terrain(rows, cell) for cell in cut) else []


def _before_least_cut(room: Room, most: int) -> set[int]:
    """The nodes on the source's side, or none if the cut costs more than `most`.

    This is Edmonds and Karp's method. SciPy has it, but takes longer to import than a study's maps take to survey.
    """
    while _SINK in (came_from := _reached(room)):
        edges = [(came_from[_SINK], _SINK)]
        while (node := edges[-1][0]) != _SOURCE:
            edges.append((came_from[node], node))
        flow = min(room[start][end] for start, end in edges)
        if (most := most - flow) < 0:
            return set()
        for start, end in edges:
            room[start][end] -= flow
            room[end][start] = room[end].get(start, 0) + flow
    return set(came_from)


def _reached(room: Room) -> dict[int, int]:
    """Each node that more can flow to, with the one before it on a shortest way. The search ends at the sink."""
    came_from, queue = {_SOURCE: _SOURCE}, [_SOURCE]
    for start in takewhile(lambda node: node != _SINK, queue):
        for end, left in room[start].items():
            if left and end not in came_from:
                came_from[end] = start
                queue.append(end)
    return came_from


def _borders_on_terrain(rows: tuple[str, ...], cell: int) -> bool:
    """A few cells also close off any corner of an open field, which is no crossing."""
    row, column = divmod(cell, STRIDE)
    around = (line[max(column - 2, 0) : column + 1] for line in rows[::-1][max(row - 2, 0) : row + 1])
    return any("#" in signs or "~" in signs for signs in around)
