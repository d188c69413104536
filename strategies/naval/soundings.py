"""Distances by sea. Among islands, a piece that is near in rows and columns may be a long way round."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record
from ballast.sim.games.naval.grid import CELLS, DIRECTIONS, STEPS, steps_between
from ballast.sim.games.naval.state import EMPTY, FORT, ISLAND, MINE, has

FAR = 10_000  # the steps to a cell that no ship can sail to


@kernel
def sound(steps: Array, queue: Array, rules: Record, start: int) -> None:
    """Fill in the steps from one cell to every other, round the islands but through any pieces."""
    for cell in range(CELLS):
        steps[cell] = FAR
    steps[start], queue[0] = 0, start
    _spread(steps, queue, rules, 1)


@kernel
def sound_ways_out(steps: Array, queue: Array, private: Record, rules: Record, side: int) -> None:
    """During set-up: the steps from the enemy's home rows, round the side's own fort and mines as well."""
    for cell in range(CELLS):
        steps[cell] = FAR
    count = 0
    for index in range(rules.home_cells):
        own, other = rules.home[side, index], rules.home[1 - side, index]
        if private.placed[own] == FORT or private.placed[own] == MINE:
            steps[own] = 0  # taken for reached, but never sailed on from
        if rules.empty_sea.owner[other] == EMPTY:
            steps[other], queue[count] = 0, other
            count += 1
    _spread(steps, queue, rules, count)


@kernel
def _spread(steps: Array, queue: Array, rules: Record, count: int) -> None:
    """Sail on from the first `count` cells of the queue, into those that are still FAR."""
    done = 0
    while done < count:
        cell, done = queue[done], done + 1
        for direction in range(DIRECTIONS):
            beside = cell + STEPS[direction]
            if has(rules.empty_sea.exits[cell], direction) and steps[beside] == FAR:
                steps[beside], queue[count] = steps[cell] + 1, beside
                count += 1


@inlined
def steps_to_fort(mind: Record, rules: Record, cell: int) -> int:
    """To its own fort."""
    return int(mind.from_fort[cell]) if rules.has_islands else steps_between(cell, mind.fort)


@kernel
def can_line_up(rules: Record, source: int, speed: int, cell: int) -> bool:
    """Whether a ship is within a move of a place from which no island would stop its torpedo short of this cell."""
    for direction in range(DIRECTIONS):
        post = cell
        for _ in range(rules.torpedo_range):
            post += int(STEPS[direction])
            if rules.empty_sea.owner[post] != EMPTY:
                break
            if steps_between(source, post) <= speed:
                return True
    return False


@kernel
def is_narrows(rules: Record, cell: int) -> bool:
    """Whether a piece here parts the water round it, so that ships could not simply sail by."""
    sea, stretches = rules.empty_sea, 0
    for direction in range(DIRECTIONS):
        onward = (direction + 1) % DIRECTIONS
        runs_on = has(sea.exits[cell], onward) and has(sea.exits[cell + STEPS[direction]], onward)
        stretches += has(sea.exits[cell], direction) and not runs_on
    return stretches > 1


@kernel
def is_coast(rules: Record, cell: int) -> bool:
    """Whether an island touches the cell, if only at a corner."""
    found = False
    for direction in range(DIRECTIONS):
        beside = cell + STEPS[direction]
        corner = beside + STEPS[(direction + 1) % DIRECTIONS]
        found |= rules.empty_sea.owner[beside] == ISLAND or rules.empty_sea.owner[corner] == ISLAND
    return found
