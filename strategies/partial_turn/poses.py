"""Poses, and how cards carry a unit from one to another. A pose is a cell and a facing as one number.

A flood starts from some poses and gives every pose the best product of odds over the cards that lead there. It
heeds terrain only, since units move aside. Moves can be undone, so a flood from a goal finds the ways to it.
"""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, layout
from ballast.sim.games.partial_turn.board import is_enterable, is_open
from ballast.sim.games.partial_turn.cards import MAX_VALUE
from ballast.sim.games.partial_turn.grid import FACINGS, GRID_CELLS, NOWHERE, STEPS, STRIDE

POSES = GRID_CELLS * FACINGS
ABSENT = NOWHERE * FACINGS  # the pose of a unit that is not on the board
UNLIMITED = -1

ODDS = layout(
    cards=np.int32,  # how many may be played, or UNLIMITED
    longest=np.int32,  # the most cells of one move
    move=(np.float32, (MAX_VALUE + 1,)),  # by the cells moved
    turn=(np.float32, (FACINGS,)),  # by the quarter turns clockwise
    again=np.float32,  # a further factor for a second move, or a second turn, in a row
)

_QUEUE = 2048
_SEEDED, _MOVED, _TURNED = range(3)
_ARRIVAL = layout(chance=np.float32, pose=np.int16, cards=np.int8, by=np.int8)
FLOOD = layout(count=np.int64, room=np.int64, arrivals=(_ARRIVAL, (_QUEUE,)))


@inlined
def pose_of(cell: int, facing: int) -> int:
    return cell * FACINGS + facing


@inlined
def cell_of(pose: int) -> int:
    return pose // FACINGS


@inlined
def facing_of(pose: int) -> int:
    return pose % FACINGS


@inlined
def turned(pose: int, quarters: int) -> int:
    return pose_of(cell_of(pose), (pose + quarters) % FACINGS)


@inlined
def moved(pose: int, cells: int) -> int:
    """The pose after going forward, or back if `cells` is negative."""
    return int(pose + cells * STEPS[facing_of(pose)] * FACINGS)


@inlined
def cells_in_use(rules: Record) -> int:
    """No cell of the map or its border has a number this high."""
    return int(rules.rows + 2) * STRIDE


@kernel
def begin_flood(flood: Record, chances: Array, rules: Record) -> None:
    flood.count = 0
    flood.room = _QUEUE
    for pose in range(cells_in_use(rules) * FACINGS):
        chances[pose] = 0.0


@inlined
def arrive(flood: Record, chances: Array, pose: int, chance: float, cards: int, by: int) -> None:
    if np.float32(chance) > chances[pose]:
        chances[pose] = chance
        if flood.count < flood.room:
            arrival = flood.arrivals[flood.count % _QUEUE]
            arrival.chance, arrival.pose, arrival.cards, arrival.by = chance, pose, cards, by
            flood.count += 1


@kernel
def seed(flood: Record, chances: Array, pose: int, chance: float) -> None:
    arrive(flood, chances, pose, chance, 0, _SEEDED)


@kernel
def seed_shots_at(flood: Record, chances: Array, rules: Record, target: int, chance: float) -> None:
    """Seed every pose from which a shot reaches the target cell."""
    for facing in range(FACINGS):
        cell = target
        for _ in range(rules.shot_range):
            cell -= STEPS[facing]
            if is_enterable(rules, cell):
                seed(flood, chances, pose_of(cell, facing), chance)
            if not is_open(rules, cell):
                break


@kernel
def spread(flood: Record, chances: Array, rules: Record, odds: Record) -> None:
    """Flood from the seeds. With a limit on cards, `arrivals[:count]` then lists the poses reached."""
    done = 0
    while done < flood.count:
        arrival = flood.arrivals[done % _QUEUE]
        pose, chance, cards, by = arrival.pose, arrival.chance, arrival.cards, arrival.by
        done += 1
        if cards == odds.cards:
            return
        if odds.cards == UNLIMITED:
            flood.room += 1  # the queue is a ring, and nobody will read this arrival again
        else:
            cards += 1
        before = chance * odds.again if by == _MOVED else chance
        for way in (1, -1):
            for cells in range(1, odds.longest + 1):
                there = moved(pose, way * cells)
                if not is_enterable(rules, cell_of(there)):
                    break
                arrive(flood, chances, there, before * odds.move[cells], cards, _MOVED)
        before = chance * odds.again if by == _TURNED else chance
        for quarters in range(1, FACINGS):
            arrive(flood, chances, turned(pose, quarters), before * odds.turn[quarters], cards, _TURNED)
