"""Putting pieces on the board, taking them off and learning what they are, with every summary kept up to date."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record, clear_record
from ballast.sim.games.naval.grid import COLUMN, DIRECTIONS, NOWHERE, ROW, STEPS, opposite
from ballast.sim.games.naval.state import EMPTY, FIRST_SHIP, FORT, MINE, WEAPONS, enrol, has, only, strike_off
from ballast.sim.protocol import Heat, note_heat


@inlined
def put(public: Record, side: int, piece: int, cell: int) -> None:
    public.sea.owner[cell] = side
    public.sea.piece[cell] = piece
    public.fleets[side].cell[piece] = cell
    public.contacts += _toggle(public, side, cell)


@inlined
def lift(public: Record, side: int, cell: int) -> None:
    public.sea.owner[cell] = EMPTY
    public.sea.piece[cell] = 0
    public.contacts -= _toggle(public, side, cell)


@inlined
def _toggle(public: Record, side: int, cell: int) -> int:
    """Flip the bits that say whether this cell is taken, and count the enemy pieces beside it."""
    fleet, sea = public.fleets[side], public.sea
    fleet.rows[ROW[cell]] ^= 1 << COLUMN[cell]
    fleet.columns[COLUMN[cell]] ^= 1 << ROW[cell]
    enemies = 0
    for direction in range(DIRECTIONS):
        beside = cell + STEPS[direction]
        sea.exits[beside] ^= 1 << opposite(direction)
        enemies += sea.owner[beside] == 1 - side
    return enemies


@inlined
def narrow(fleet: Record, piece: int, kinds: int) -> None:
    """Both sides now know that this piece is one of these kinds."""
    fleet.news += (fleet.kinds[piece] & ~kinds) != 0
    fleet.kinds[piece] &= kinds


@kernel
def show(state: Record, side: int, piece: int) -> None:
    narrow(state.public.fleets[side], piece, only(state.private[side].kind[piece]))


@inlined
def shots_left(fleet: Record, private: Record, rules: Record, piece: int, weapon: int) -> int:
    return int(rules.stock[private.kind[piece], weapon] - fleet.spent[piece, weapon])


@kernel
def is_armed(fleet: Record, private: Record, rules: Record, piece: int) -> bool:
    shots = 0
    for weapon in range(WEAPONS):
        shots += shots_left(fleet, private, rules, piece, weapon)
    return shots > 0


@kernel
def remove(state: Record, rules: Record, side: int, piece: int, cause: int, tally: Record) -> None:
    public = state.public
    fleet, kind = public.fleets[side], state.private[side].kind[piece]
    cell = fleet.cell[piece]
    lift(public, side, cell)
    fleet.cell[piece] = NOWHERE
    fleet.kinds[piece] = only(kind)
    fleet.afloat[kind] -= 1
    fleet.ships -= kind >= FIRST_SHIP
    fleet.strength -= rules.strength[kind]
    fleet.fort_fallen |= kind == FORT
    fleet.news += 1
    public.last_loss, public.last_striker, public.paused = public.status.turns + 1, public.mover, 0
    if fleet.afloat[kind] == 0:
        for other in range(rules.fleet_size[side]):
            if fleet.cell[other] != NOWHERE:
                fleet.kinds[other] &= ~only(kind)
    private = state.private[side]
    for roll in (private.ships, private.fast, private.armed, private.tugs, private.mines):
        strike_off(roll, piece)
    tally.counts.lost[kind] += 1
    tally.counts.sunk_by[cause] += kind >= FIRST_SHIP
    note_heat(tally, Heat.LOSSES, side, COLUMN[cell], ROW[cell])


@kernel
def muster(fleet: Record, private: Record, rules: Record, side: int) -> None:
    """Draw up a side's rolls afresh."""
    for roll in (private.ships, private.fast, private.armed, private.tugs, private.mines):
        clear_record(roll)
    for piece in range(rules.fleet_size[side]):
        kind = private.kind[piece]
        if fleet.cell[piece] == NOWHERE or kind == FORT:
            continue
        enrol(private.mines if kind == MINE else private.ships, piece)
        if rules.speed[kind] > 1:
            enrol(private.fast, piece)
        if has(rules.tugs, kind):
            enrol(private.tugs, piece)
        if is_armed(fleet, private, rules, piece):
            enrol(private.armed, piece)
