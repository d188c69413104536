"""Where the points for a leg can come from: a slot of the plan that has some left, or a card in hand.

A set of sources is a number with a bit for each, in the order in which they are tried.
"""

from enum import IntEnum

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record, layout
from ballast.sim.games.partial_turn.cards import POINTS_OF, QUARTERS_OF, SUIT_OF, Suit
from ballast.sim.games.partial_turn.grid import FACINGS
from ballast.sim.games.partial_turn.state import Verb
from ballast.sim.protocol import is_forbidden
from ballast.strategies.partial_turn.hands import MAX_HELD
from ballast.strategies.partial_turn.nodes import FIRST_CARD, FIRST_SLOT, SWEPT, mark_of, source_in, used_in

MAX_SOURCES = FIRST_CARD + MAX_HELD


class Kind(IntEnum):
    MOVE = 0
    TURN = 1
    FIRE = 2
    SHIELD = 3


_KINDS = len(Kind)
_KIND_OF = np.select([SUIT_OF == Suit.MOVE, QUARTERS_OF > 0, SUIT_OF == Suit.FIRE, SUIT_OF == Suit.SHIELD], list(Kind))

_SOURCE = layout(
    mark=np.int64,  # what it adds to a node
    card=np.int8,
    kind=np.int8,
    quarters=np.int8,
    # The most points that the bot may spend in each way, and that get it somewhere new.
    forward=np.int8,
    back=np.int8,
    turns=np.int8,
)
SOURCES = layout(
    each=(_SOURCE, (MAX_SOURCES,)),
    leftovers=np.int64,  # the set of the slots that have points left
    of_kind=(np.int64, (_KINDS,)),
)


@inlined
def note_hand(sources: Record, seat: Record, hand: Record) -> None:
    for place in range(hand.count):
        note_source(sources, seat, FIRST_CARD + place, hand.cards[place], POINTS_OF[hand.cards[place]])


@inlined
def note_leftovers(sources: Record, seat: Record, plan: Record) -> None:
    sources.leftovers = 0
    for slot in range(plan.slot_count):
        if plan.points_left[slot] > 0:
            note_source(sources, seat, FIRST_SLOT + slot, plan.cards[slot], plan.points_left[slot])
            sources.leftovers |= 1 << FIRST_SLOT + slot


@kernel
def note_source(sources: Record, seat: Record, number: int, card: int, points: int) -> None:
    source = sources.each[number]
    sources.of_kind[source.kind] &= ~(1 << number)
    source.card, source.kind, source.quarters = card, _KIND_OF[card], QUARTERS_OF[card]
    sources.of_kind[source.kind] |= 1 << number
    source.forward = 0 if is_forbidden(seat, Verb.FORWARD) else points
    source.back = 0 if is_forbidden(seat, Verb.BACK) else points
    source.turns = 0 if is_forbidden(seat, Verb.TURN) else min(points, FACINGS - 1)
    source.mark = mark_of(number) + SWEPT * ((source.kind == Kind.TURN) & (source.turns == FACINGS - 1))


@inlined
def sources_after(sources: Record, hand: Record, node: int) -> int:
    """The set of the later slots and the further cards that could add something to a node."""
    last = source_in(node)
    futile = sources.of_kind[sources.each[last].kind] * (node & SWEPT != 0)
    return int((sources.leftovers & -2 << last | hand.playable[used_in(node)] << FIRST_CARD) & ~futile)
