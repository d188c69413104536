"""Floods, which start from some poses and give every pose the best product of odds over the cards that lead there.

A flood heeds terrain only, since units move aside. Moves can be undone, so a flood from a goal finds the ways to it.
"""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, layout
from ballast.sim.games.partial_turn.board import is_enterable, is_open
from ballast.sim.games.partial_turn.cards import MAX_VALUE
from ballast.sim.games.partial_turn.grid import FACINGS, STEPS
from ballast.strategies.partial_turn.poses import HALF_TURN, pose_of, stride_of, turned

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


@kernel
def begin_flood(flood: Record, chances: Array, terrain: Record) -> None:
    flood.count = 0
    flood.room = _QUEUE
    for index in range(terrain.cell_count):
        cell = terrain.cells[index]
        for facing in range(FACINGS):
            chances[pose_of(cell, facing)] = 0.0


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


@inlined
def longest_from(terrain: Record, odds: Record, pose: int, way: int) -> int:
    """The cells of the longest move forward, or back if `way` is negative."""
    return int(min(odds.longest, terrain.ways[pose if way > 0 else turned(pose, HALF_TURN)].run))


@inlined
def chance_before(arrival: Record, odds: Record, by: int) -> float:
    """What a further move or turn from here multiplies its odds by."""
    chance: float = arrival.chance * max(odds.again, np.float32(arrival.by != by))  # `again` is at most 1
    return chance


@kernel
def spread(flood: Record, chances: Array, terrain: Record, odds: Record, most_cards: int) -> int:
    """Flood from the seeds, and return how many arrivals it went on from.

    With a limit on cards, `arrivals[:count]` then lists the poses reached, by the cards that they took.
    """
    done = 0
    while done < flood.count and flood.arrivals[done % _QUEUE].cards != most_cards:
        arrival = flood.arrivals[done % _QUEUE]
        pose, cards = arrival.pose, arrival.cards + (most_cards != UNLIMITED)
        moving, turning = chance_before(arrival, odds, _MOVED), chance_before(arrival, odds, _TURNED)
        done += 1
        flood.room += most_cards == UNLIMITED  # the queue is a ring, and nobody will read this arrival again
        for way in (1, -1):
            stride, there, cells = way * stride_of(pose), pose, 0
            farthest = pose + longest_from(terrain, odds, pose, way) * stride
            while there != farthest:
                there, cells = there + stride, cells + 1
                arrive(flood, chances, there, moving * odds.move[cells], cards, _MOVED)
        for quarters in range(1, FACINGS):
            arrive(flood, chances, turned(pose, quarters), turning * odds.turn[quarters], cards, _TURNED)
    return done


@kernel
def spread_unlisted(flood: Record, chances: Array, terrain: Record, odds: Record) -> None:
    """Flood with a limit on cards, for the chances alone. Most poses take the last card, and those need no queue."""
    if odds.cards == 0:
        return
    for index in range(spread(flood, chances, terrain, odds, odds.cards - 1), flood.count):
        arrival = flood.arrivals[index]
        pose, stride = arrival.pose, stride_of(arrival.pose)
        moving, turning = chance_before(arrival, odds, _MOVED), chance_before(arrival, odds, _TURNED)
        cells = -longest_from(terrain, odds, pose, -1)
        there, beyond = pose + cells * stride, pose + (longest_from(terrain, odds, pose, 1) + 1) * stride
        while there != beyond:
            chances[there] = max(chances[there], moving * odds.move[abs(cells)])
            there, cells = there + stride, cells + 1
        for quarters in range(1, FACINGS):
            there = turned(pose, quarters)
            chances[there] = max(chances[there], turning * odds.turn[quarters])
