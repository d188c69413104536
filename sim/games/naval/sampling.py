"""Imagining the enemy's fleet: a random state that agrees with a side's view.

Kinds are dealt to the enemy's pieces, those about which most is known first. That is an even draw from all the
fleets that fit whenever any two pieces' sets of kinds are nested or apart. Where they overlap, a piece can find all
of its kinds dealt out; it then takes one from another piece, along the shortest chain that ends at a spare kind.
Armour makes overlaps common, as a piece that outlives a torpedo may then be a ship or not. So with armour the deal is
shuffled afterwards, by exchanges that bring it close to an even draw.
"""

from ballast.sim.compile.jit import kernel
from ballast.sim.compile.records import Record, clear_record, copy_record
from ballast.sim.games.naval.bits import size_of
from ballast.sim.games.naval.pieces import muster
from ballast.sim.games.naval.placing import place, take_in_hand
from ballast.sim.games.naval.state import NO_KIND, Phase, has, only
from ballast.sim.streams import below

_EXCHANGES = 12  # that are tried, for each piece


@kernel
def sample(public: Record, private: Record, rules: Record, stream: Record, state: Record) -> None:
    side = public.status.player
    enemy = state.private[1 - side]
    copy_record(state.public, public)
    copy_record(state.private[side], private)
    clear_record(enemy)
    if public.phase != Phase.SET_UP:
        _deal_kinds(public.fleets[1 - side], enemy, rules, 1 - side, stream)
        if rules.armoured:
            _shuffle(public.fleets[1 - side], enemy, rules.fleet_size[1 - side], stream)
        muster(public.fleets[1 - side], enemy, rules, 1 - side)
    else:
        take_in_hand(enemy, rules, 1 - side)
        if side == 1:
            _place_at_random(enemy, rules, stream)


@kernel
def _place_at_random(private: Record, rules: Record, stream: Record) -> None:
    """Side 1's set-up: each cell in turn takes one of the pieces in hand, or one of the gaps that are left."""
    left = rules.room[0]
    for index in range(rules.home_cells):
        if private.placed[rules.home[0, index]] != NO_KIND:
            continue
        ticket, left = below(stream, left), left - 1
        for kind in range(rules.kind_count):
            ticket -= private.in_hand[kind]
            if ticket < 0:
                place(private, kind, rules.home[0, index])
                break


@kernel
def _deal_kinds(fleet: Record, private: Record, rules: Record, side: int, stream: Record) -> None:
    size, breadths = rules.fleet_size[side], 0
    for kind in range(rules.kind_count):
        private.in_hand[kind] = rules.count[side, kind]
    for piece in range(size):
        private.kind[piece] = NO_KIND
        breadths |= 1 << size_of(fleet.kinds[piece])
    for breadth in range(1, rules.kind_count + 1):
        if has(breadths, breadth):
            for piece in range(size):
                if private.kind[piece] == NO_KIND and size_of(fleet.kinds[piece]) == breadth:
                    _deal(fleet, private, rules, size, piece, stream)


@kernel
def _shuffle(fleet: Record, private: Record, size: int, stream: Record) -> None:
    for _ in range(_EXCHANGES * size):
        one, other = below(stream, size), below(stream, size)
        if has(fleet.kinds[one], private.kind[other]) and has(fleet.kinds[other], private.kind[one]):
            private.kind[one], private.kind[other] = private.kind[other], private.kind[one]


@kernel
def _deal(fleet: Record, private: Record, rules: Record, size: int, piece: int, stream: Record) -> None:
    spare = 0
    for kind in range(rules.kind_count):
        spare |= only(kind) if private.in_hand[kind] > 0 else 0
    while fleet.kinds[piece] & spare == 0:  # each pass shortens the chain by one
        giver = _find_giver(fleet, private, rules, size, fleet.kinds[piece], spare)
        private.kind[piece], private.kind[giver] = private.kind[giver], NO_KIND
        piece = giver
    tickets = 0
    for kind in range(rules.kind_count):
        tickets += private.in_hand[kind] * has(fleet.kinds[piece], kind)
    ticket = below(stream, tickets)
    for kind in range(rules.kind_count):
        ticket -= private.in_hand[kind] * has(fleet.kinds[piece], kind)
        if ticket < 0:
            private.kind[piece] = kind
            private.in_hand[kind] -= 1
            return


@kernel
def _find_giver(fleet: Record, private: Record, rules: Record, size: int, wanted: int, spare: int) -> int:
    """The piece that holds a wanted kind and is the fewest exchanges from a spare one."""
    for _ in range(rules.kind_count):
        freed = 0
        for piece in range(size):
            kind = private.kind[piece]
            if kind != NO_KIND and fleet.kinds[piece] & spare:
                if has(wanted, kind):
                    return piece
                freed |= only(kind)
        spare |= freed
    raise RuntimeError("no fleet agrees with the view")
