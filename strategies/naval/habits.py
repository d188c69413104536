"""Habits of setting up: keeping to one's own, and seeing through the enemy's.

A habit is a few layouts, of which a die picks one for each game. A bot that knows the enemy's is not told how the die
fell. Like a person, it rules layouts out by where the pieces stand and by what they have shown themselves to be.
"""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, layout
from ballast.sim.games.naval.kinds import MAX_PIECES
from ballast.sim.games.naval.state import FIRST_SHIP, FORT, MINE, NO_KIND, has, only
from ballast.sim.protocol import subject_of, target_of
from ballast.sim.streams import below
from ballast.strategies.drafting import FACES

# The share of its odds that it takes from a habit. A bot that is sure of the fort gives ship after ship to reach it,
# and then does worse than one that knows nothing.
_TRUST = 0.85

# One side's pieces, in the order in which the game numbers them. With no faces of the die, it is not in use.
DRAWN = layout(faces=np.int8, cells=(np.uint16, (MAX_PIECES,)), kinds=(np.int8, (MAX_PIECES,)))
HABIT = layout(count=np.int8, layouts=(DRAWN, (FACES,)))


@kernel
def place_as_drawn(habit: Record, private: Record, pieces: int, actions: Array, stream: Record) -> int:
    """The first free cell drawn for this kind. If a blunder has taken them all, one that no later kind needs."""
    drawn, kind, fallback = habit.layouts[_rolled(habit, stream)], subject_of(actions[0]), 0
    for piece in range(pieces):
        if drawn.kinds[piece] == kind and private.placed[drawn.cells[piece]] == NO_KIND:
            for index in range(len(actions)):
                if target_of(actions[index]) == drawn.cells[piece]:
                    return index
    for index in range(len(actions)):
        fallback = index if _kind_on(drawn, pieces, target_of(actions[index])) < kind else fallback
    return fallback


@inlined
def _rolled(habit: Record, stream: Record) -> int:
    """The layout that the die picks. It is given every face, so the die is rolled once, and for one layout never."""
    for index in range(habit.count):
        if habit.layouts[index].faces == FACES:
            return index
    face, index = below(stream, FACES), 0
    while face >= habit.layouts[index].faces:
        face, index = face - habit.layouts[index].faces, index + 1
    habit.layouts[index].faces = FACES
    return index


@inlined
def _kind_on(drawn: Record, pieces: int, cell: int) -> int:
    kind = NO_KIND
    for piece in range(pieces):
        kind = drawn.kinds[piece] if drawn.cells[piece] == cell else kind
    return kind


@kernel
def recall_habit(mind: Record, enemy: Record, rules: Record) -> None:
    """Take the odds of the fort and the mines from the layouts that still fit. If none does, the usual odds stand."""
    habit, faces = mind.known[1 - mind.side], 0
    for index in range(habit.count):
        drawn = habit.layouts[index]
        if drawn.faces > 0 and not _fits(drawn, enemy, rules, rules.fleet_size[1 - mind.side]):
            drawn.faces = 0
        faces += drawn.faces
    for place in range(mind.afloat.count if faces > 0 else 0):
        piece, forts, mines = mind.afloat.pieces[place], 0, 0
        for index in range(habit.count):
            drawn = habit.layouts[index]
            forts += drawn.faces * (drawn.kinds[piece] == FORT)
            mines += drawn.faces * (drawn.kinds[piece] == MINE)
        foe = mind.foes[piece]
        foe.fort += _TRUST * (forts / faces - foe.fort)
        foe.mine += _TRUST * (mines / faces - foe.mine)
        foe.ship += _TRUST * ((faces - forts - mines) / faces - foe.ship)


@inlined
def _fits(drawn: Record, enemy: Record, rules: Record, pieces: int) -> bool:
    """Which ship is which is not remembered. A piece that could still be the fort has never moved."""
    fits = True
    for piece in range(pieces):
        kind, could_be = drawn.kinds[piece], enemy.kinds[piece]
        fits &= could_be & (rules.ships if kind >= FIRST_SHIP else only(kind)) != 0
        fits &= enemy.cell[piece] == drawn.cells[piece] or not has(could_be, FORT)
    return fits
