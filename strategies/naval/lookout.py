"""Keeping watch on the enemy: which of its ships is nearest to the fort, and which cells its pieces bear on."""

from enum import IntEnum

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.bits import either
from ballast.sim.games.naval.grid import A1, DIRECTIONS, NOWHERE, STEPS, STRIDE
from ballast.sim.games.naval.lanes import LANES, lanes, low_halves, shifted_down, shifted_up, store, where
from ballast.sim.games.naval.state import Verb, has
from ballast.strategies.naval.areas import ALL_COLUMNS, Area, beside, in_line_with, in_rows, within_strike
from ballast.strategies.naval.mind import NO_PIECE
from ballast.strategies.naval.soundings import steps_to_fort

_CROWD_SPAN = 5  # the rows and columns of the square round a piece in which it adds to the crowd


class Mark(IntEnum):
    """What may be true of a cell. Each is a bit of `mind.marks`."""

    ANY = 1
    CONTACT = 2  # an enemy is beside it
    THREATENED = 4  # an enemy is near enough that a ship there needs looking after
    IN_LINE = 8  # a torpedo from there would reach an enemy, if nothing were in the way and it had one to fire
    GATE = 16  # it is beside the fort


@inlined
def is_marked(mind: Record, cell: int, marks: int) -> bool:
    """Whether a cell of the board has any of these marks."""
    return bool(mind.marks[cell] & marks)


@inlined
def follow_enemy(mind: Record, public: Record, rules: Record, has_news: bool) -> None:
    """Bring up to date all that hangs on where its pieces stand, by looking at those that are not where they were."""
    enemy, is_in_doubt = public.fleets[1 - mind.side], has_news
    for start in range(0, rules.fleet_size[1 - mind.side], LANES):
        moved = lanes(enemy.cell, start) != lanes(mind.seen_at, start)
        while moved:
            piece, moved = start + trailing_zeros(moved), moved & moved - 1
            _follow_piece(mind, public, rules, piece)
            is_in_doubt |= (piece == mind.intruder) & (mind.foes[piece].steps > mind.intruder_steps)
            mind.intruder, mind.intruder_steps = _nearer(mind, piece, mind.intruder, mind.intruder_steps)
        store(mind.seen_at, start, lanes(enemy.cell, start))
    if is_in_doubt:
        intruder, steps = NO_PIECE, rules.width + rules.height
        for index in range(mind.afloat.count):
            piece = mind.afloat.pieces[index]
            mind.gunfire[enemy.cell[piece]] = mind.foes[piece].torpedo
            intruder, steps = _nearer(mind, piece, intruder, steps)
        mind.intruder, mind.intruder_steps = intruder, steps


@inlined
def _follow_piece(mind: Record, public: Record, rules: Record, piece: int) -> None:
    foe, was_at, cell = mind.foes[piece], mind.seen_at[piece], public.fleets[1 - mind.side].cell[piece]
    foe.steps = steps_to_fort(mind, rules, cell)
    if public.sea.owner[was_at] != 1 - mind.side:  # or else another has taken its place
        mind.gunfire[was_at] = 0.0
    mind.gunfire[cell] = foe.torpedo
    _add_to_crowds(mind, was_at, -1)
    _add_to_crowds(mind, cell, 1)


@inlined
def _add_to_crowds(mind: Record, cell: int, pieces: int) -> None:
    """A row of the square at a time. The other lanes add nothing, and the grid's margin has room for them."""
    change = where((1 << _CROWD_SPAN) - 1, np.uint8(pieces), 0)
    for row in range(_CROWD_SPAN if cell != NOWHERE else 0):
        start = cell + (row - _CROWD_SPAN // 2) * STRIDE - _CROWD_SPAN // 2
        store(mind.crowds, start, lanes(mind.crowds, start) + change)


@inlined
def _nearer(mind: Record, piece: int, other: int, steps: int) -> tuple[int, int]:
    """This piece and its steps, if it may be a ship and is nearer than the other, or as near and lower in number."""
    foe = mind.foes[piece]
    is_nearer = (foe.steps < steps + (piece < other)) & (foe.ship > 0)
    return either(is_nearer, piece, other), either(is_nearer, foe.steps, steps)


@kernel
def mark_cells(mind: Record, public: Record, rules: Record) -> None:
    enemy = public.fleets[1 - mind.side]
    rows, columns = low_halves(enemy.rows, 0), low_halves(enemy.columns, 0)
    store(mind.near_row, 0, rows | shifted_up(rows) | shifted_down(rows))
    store(mind.near_column, 0, columns | shifted_up(columns) | shifted_down(columns))
    contact = beside(rows)
    threatened = contact | beside(contact)
    for index in range(mind.raiders.count):
        piece = mind.raiders.pieces[index]
        foe = mind.foes[piece]
        reach = rules.torpedo_range if foe.torpedo > 0 else 1
        threatened = threatened | within_strike(enemy.cell[piece], mind.profiles[foe.profile].speed, reach)
    reach = rules.torpedo_range if mind.torpedoes > 0 and not has(mind.forbidden, Verb.FIRE) else 0
    store(mind.contact, 0, contact)
    store(mind.threatened, 0, threatened)
    store(mind.in_line, 0, in_line_with(rows, 1, reach, in_rows(-1, ALL_COLUMNS)))
    for row in range(rules.height):
        marks = _marked(mind.contact[row], Mark.CONTACT) | _marked(mind.threatened[row], Mark.THREATENED)
        store(mind.marks, A1 + row * STRIDE, marks | _marked(mind.in_line[row], Mark.IN_LINE) | Mark.ANY.value)
    for direction in range(DIRECTIONS):
        mind.marks[mind.fort + STEPS[direction]] |= Mark.GATE


@inlined
def _marked(columns: int, mark: int) -> Area:
    return where(columns, np.uint8(mark), 0)
