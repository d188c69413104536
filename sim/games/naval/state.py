"""The records that hold a naval game: what both sides know, what each alone knows, and what is counted.

A piece is a number within its side, given in cell order once set-up is over. A set of kinds has a bit for each kind.
"""

from enum import IntEnum

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record, layout
from ballast.sim.games.naval.grid import CELLS
from ballast.sim.games.naval.kinds import MAX_KINDS, MAX_PIECES
from ballast.sim.protocol import MAX_BOARD, STATUS, state_layout

FORT, MINE, FIRST_SHIP = 0, 1, 2  # kinds, by their place in `pieces`
EMPTY, EDGE, ISLAND = 2, 3, 4  # the owner of a cell that neither side holds


class Verb(IntEnum):
    PLACE = 0
    MOVE = 1
    ASK = 2
    FIRE = 3
    LAUNCH = 4
    SCOUT = 5
    JOIN = 6
    DONE = 7
    END = 8


class Phase(IntEnum):
    SET_UP = 0
    TURN = 1
    AFTER_MOVE = 2
    DEFENDER_GROUPS = 3
    ATTACKER_GROUPS = 4


class Weapon(IntEnum):
    TORPEDO = 0
    MISSILE = 1
    FLIGHT = 2


class Cause(IntEnum):
    FIGHT = 0
    TORPEDO = 1
    MINE = 2
    MISSILE = 3
    EXPLOSION = 4


class Reason(IntEnum):
    FORT = 0
    FLEET = 1
    TURN_LIMIT = 2
    STALLED = 3
    BLOCKED = 4
    STRAIT = 5
    VERDICT = 6


WEAPONS = len(Weapon)

# A list of one side's pieces.
ROLL = layout(count=np.uint8, pieces=(np.uint8, (MAX_PIECES,)))

# For each cell: its owner, that side's piece on it, and the set of directions in which the next cell is empty.
SEA = layout(owner=(np.uint8, (CELLS,)), piece=(np.uint8, (CELLS,)), exits=(np.uint8, (CELLS,)))

# What both sides know of one side.
FLEET = layout(
    strength=np.int64,  # what its ships count for in `standing`
    ships=np.int32,
    news=np.int32,  # rises whenever more is known of its kinds, so that a bot can tell when to think again
    held=np.int32,  # the turns in a row for which it has held the strait
    fort_fallen=np.bool_,
    group=ROLL,  # its ships in the present fight
    afloat=(np.int16, (MAX_KINDS,)),
    cell=(np.uint16, (MAX_PIECES,)),  # NOWHERE once removed
    kinds=(np.int32, (MAX_PIECES,)),  # what each piece could be, to the enemy's mind
    spent=(np.int8, (MAX_PIECES, WEAPONS)),  # shots seen; what is left follows from the kind, which is secret
    rows=(np.int64, (MAX_BOARD,)),  # a bit for each column in which it has a piece
    columns=(np.int64, (MAX_BOARD,)),  # the same by columns
)

PUBLIC = layout(
    status=STATUS,
    last_loss=np.int32,  # the latest turn that removed a piece
    paused=np.int32,  # the turns since then after which a side held the strait
    contacts=np.int32,  # pairs of enemy pieces that stand beside each other
    phase=np.int8,
    mover=np.int8,  # whose turn it is, even while the other side answers in a fight
    last_striker=np.int8,  # the side whose turn `last_loss` was
    fleets=(FLEET, (2,)),
    sea=SEA,
)

PRIVATE = layout(
    in_hand=(np.int16, (MAX_KINDS,)),  # pieces still to be placed
    placed=(np.int8, (CELLS,)),  # during set-up, the kind on each home cell, or NO_KIND, or LAND
    kind=(np.int8, (MAX_PIECES,)),
    # The pieces afloat that matter to each sort of action, in order of number. `muster` draws these up.
    ships=ROLL,
    fast=ROLL,
    armed=ROLL,
    tugs=ROLL,
    mines=ROLL,
)
NO_KIND, LAND = -1, -2

STATE = state_layout(PUBLIC, PRIVATE, 2)

# Both sides' together.
COUNTS = layout(
    lost=(np.int32, (MAX_KINDS,)),
    kills=(np.int32, (MAX_KINDS,)),  # enemy ships sunk, by the kind that sank them
    sunk_by=(np.int32, (len(Cause),)),
    used=(np.int32, (WEAPONS,)),
    asks=np.int32,
    fights=np.int32,
    fights_won_by_asker=np.int32,
    squadrons=np.int32,  # groups of two or more
    squadron_ships=np.int32,
    mines_swept=np.int32,
    tows=np.int32,
    torpedoes_withstood=np.int32,  # by armour
)


@inlined
def only(kind: int) -> int:
    """The set of one kind."""
    return 1 << kind


@inlined
def has(members: int, member: int) -> bool:
    """Whether a set of kinds or of directions holds this one."""
    return bool((members >> member) & 1)


@inlined
def enrol(roll: Record, piece: int) -> None:
    roll.pieces[roll.count] = piece
    roll.count += 1


@kernel
def strike_off(roll: Record, piece: int) -> None:
    """Take a piece off a roll, if it is there, and leave no trace of it. The roll must have room."""
    kept = 0
    for index in range(roll.count):
        other = roll.pieces[index]
        roll.pieces[kept] = other
        kept += other != piece
    roll.pieces[kept], roll.count = 0, kept


@inlined
def is_enrolled(roll: Record, piece: int) -> bool:
    found = False
    for index in range(roll.count):
        found |= roll.pieces[index] == piece
    return found
