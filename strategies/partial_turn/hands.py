"""The cards in hand, as a bot plans with them.

A set of the cards in hand is a number with a bit for each, which indexes the tables here.
"""

from enum import IntEnum

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record, layout
from ballast.sim.games.partial_turn.cards import (
    CARD_KINDS,
    NO_CARD,
    POINTS_OF,
    QUARTERS_OF,
    SHIELD_CARD,
    SUIT_OF,
    Suit,
)
from ballast.sim.games.partial_turn.grid import FACINGS
from ballast.sim.games.partial_turn.state import Verb
from ballast.sim.protocol import is_banned, make_action

MAX_HELD = 10  # of a larger hand it plans with this many, the best of each suit
MAX_PLAYS = 7  # the most cards in one plan
SIZE_OF = np.array([cards.bit_count() for cards in range(1 << MAX_HELD)], np.int8)


class Use(IntEnum):
    """What a card is kept for. A turn's number is its quarter turns clockwise."""

    MOVE = 0
    RIGHT = 1
    ABOUT = 2
    LEFT = 3
    FIRE = 4


USES = len(Use)
# By card and quarter turns clockwise: whether the card's points can make that turn.
_CAN_TURN = np.array(
    [
        np.isin(np.arange(FACINGS), np.arange(points + 1) * quarters % FACINGS)
        for points, quarters in zip(POINTS_OF, QUARTERS_OF, strict=True)
    ]
)
FITS = np.c_[SUIT_OF == Suit.MOVE, _CAN_TURN[:, 1:], SUIT_OF == Suit.FIRE]  # by card and use

HAND = layout(
    worths=(np.float64, (CARD_KINDS,)),  # of each card, as the first of its kind
    prices=(np.float64, (CARD_KINDS, USES)),  # the same, shared out among its uses
    # What a card yet to be drawn adds, on average, to a hand without its kind.
    fresh_fire=np.float64,
    fresh_move=np.float64,
    fresh_turn=np.float64,
    fresh_shield=np.float64,
    shares=(np.float64, (MAX_HELD + 1, USES)),  # what a card counts for, after so many with the same use
    shields_wanted=np.int64,  # the shield cards that are not spare
    count=np.int64,
    allowance=np.int64,
    cards=(np.int8, (MAX_HELD,)),  # in falling order, so the best of a suit is first
    twins=np.int64,  # the set of those that are the same as the card before
    fit_for=(np.int64, (USES,)),  # the set of those that have each use
    shields=np.int64,  # how many there are
    kept_worths=(np.float64, (1 << MAX_HELD,)),  # of each set, before any draw
    # For each set that a plan uses: the cards that it could add, the set with the best discards added, and what the
    # hand is then worth.
    playable=(np.int16, (1 << MAX_HELD,)),
    with_discards=(np.int16, (1 << MAX_HELD,)),
    worth_after=(np.float32, (1 << MAX_HELD,)),
)


@inlined
def holds(cards: int, place: int) -> bool:
    return bool(cards >> place & 1)


@kernel
def next_of_suit(hand: Record, used: int, suit: int) -> int:
    """The set of just one card of this suit that a plan could add to these, or the empty set."""
    for place in range(hand.count):
        if holds(hand.playable[used], place) and SUIT_OF[hand.cards[place]] == suit:
            return 1 << place
    return 0


@kernel
def pick_cards(hand: Record, private: Record, seat: Record, hand_size: int) -> None:
    """List the hand. One that is too large gives up its lowest cards of the suits that it has most of."""
    per_suit = MAX_HELD
    while hand_size > MAX_HELD and list_cards(hand, private, seat, per_suit) > MAX_HELD:
        per_suit -= 1
    hand.count = list_cards(hand, private, seat, per_suit)
    hand.twins = hand.shields = 0
    for use in range(USES):
        hand.fit_for[use] = 0
    for place in range(hand.count):
        card = hand.cards[place]
        hand.twins |= (place > 0 and card == hand.cards[place - 1]) << place
        hand.shields += card == SHIELD_CARD
        for use in range(USES):
            hand.fit_for[use] |= FITS[card, use] << place


@kernel
def list_cards(hand: Record, private: Record, seat: Record, per_suit: int) -> int:
    """A banned card is left out, so that no plan counts on it."""
    held = count = of_suit = 0
    for card in range(CARD_KINDS):
        held = held << 1 | (private.hand[card] > 0)  # the highest card ends in the lowest bit
    suit = NO_CARD
    while held:
        card, held = CARD_KINDS - 1 - trailing_zeros(held), held & held - 1
        of_suit, suit = of_suit * (SUIT_OF[card] == suit), SUIT_OF[card]
        copies = min(private.hand[card], per_suit - of_suit)
        if copies > 0 and is_banned(seat, make_action(Verb.PLAY, card, 0)):
            continue
        for place in range(count, min(count + copies, MAX_HELD)):
            hand.cards[place] = card
        count += copies
        of_suit += copies
    return count
