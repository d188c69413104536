"""Set-up. A side's pieces stay in its private record until both fleets are placed."""

from ballast.sim.compile.jit import kernel
from ballast.sim.compile.records import Array, Record, copy_record
from ballast.sim.games.naval.grid import COLUMN, ROW
from ballast.sim.games.naval.kinds import MAX_KINDS
from ballast.sim.games.naval.pieces import muster, put
from ballast.sim.games.naval.state import FIRST_SHIP, ISLAND, LAND, NO_KIND, Verb, only
from ballast.sim.protocol import Heat, make_action, note_heat


@kernel
def start(state: Record, rules: Record, chance: Record) -> None:
    copy_record(state.public.sea, rules.empty_sea)
    state.public.status.player = 0
    for side in range(2):
        fleet = state.public.fleets[side]
        take_in_hand(state.private[side], rules, side)
        for kind in range(rules.kind_count):
            fleet.afloat[kind] = rules.count[side, kind]
            fleet.ships += rules.count[side, kind] * (kind >= FIRST_SHIP)
            fleet.strength += rules.count[side, kind] * rules.strength[kind]


@kernel
def take_in_hand(private: Record, rules: Record, side: int) -> None:
    for kind in range(rules.kind_count):
        private.in_hand[kind] = rules.count[side, kind]
    for index in range(rules.home_cells):
        cell = rules.home[side, index]
        private.placed[cell] = LAND if rules.empty_sea.owner[cell] == ISLAND else NO_KIND


@kernel
def next_to_place(private: Record) -> int:
    for kind in range(MAX_KINDS):
        if private.in_hand[kind] > 0:
            return kind
    return NO_KIND


@kernel
def list_placings(private: Record, rules: Record, side: int, actions: Array) -> int:
    kind, count = next_to_place(private), 0
    for index in range(rules.home_cells):
        cell = rules.home[side, index]
        actions[count] = make_action(Verb.PLACE, kind, cell)
        count += private.placed[cell] == NO_KIND
    return count


@kernel
def place(private: Record, kind: int, cell: int) -> None:
    private.placed[cell] = kind
    private.in_hand[kind] -= 1


@kernel
def deploy(state: Record, rules: Record, side: int, tally: Record) -> None:
    """Bring a fleet into the open. Numbering it in cell order leaves no trace of the order of placement."""
    fleet, private = state.public.fleets[side], state.private[side]
    kinds = 0
    for kind in range(rules.kind_count):
        kinds |= only(kind) if rules.count[side, kind] > 0 else 0
    piece = 0
    for index in range(rules.home_cells):
        cell = rules.home[side, index]
        if private.placed[cell] > NO_KIND:
            private.kind[piece] = private.placed[cell]
            fleet.kinds[piece] = kinds
            put(state.public, side, piece, cell)
            note_heat(tally, Heat.PRESENCE, side, COLUMN[cell], ROW[cell])
            piece += 1
        private.placed[cell] = 0
    muster(fleet, private, rules, side)
