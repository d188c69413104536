"""The cards, and how a deck is built.

A card is a number: the moves, the lefts and the rights by value, and then those without a value. Trained bots know
cards by these numbers, so a new card goes at the end.
"""

from collections.abc import Mapping, Sequence
from enum import IntEnum

import numpy as np

MAX_VALUE = 9
MAX_DECK = 400


class Suit(IntEnum):
    """The types of card. The game's own four come first, in the order in which they get a deck's odd cards."""

    MOVE = 0
    LEFT = 1
    RIGHT = 2
    FIRE = 3
    UTURN = 4
    SHIELD = 5


NO_CARD = -1
FIRE_CARD = Suit.FIRE * MAX_VALUE
UTURN_CARD = FIRE_CARD + 1
SHIELD_CARD = FIRE_CARD + 2
CARD_KINDS = SHIELD_CARD + 1

# Tables by card, which kernels read as constants.
SUIT_OF = np.r_[np.arange(FIRE_CARD) // MAX_VALUE, Suit.FIRE, Suit.UTURN, Suit.SHIELD]
POINTS_OF = np.r_[np.arange(FIRE_CARD) % MAX_VALUE + 1, 1, 1, 1]
# The quarter turns clockwise that one point makes.
QUARTERS_OF = np.select([SUIT_OF == Suit.RIGHT, SUIT_OF == Suit.UTURN, SUIT_OF == Suit.LEFT], [1, 2, 3])

SUIT_NAMES = tuple(suit.name.lower() for suit in Suit)
OWN_SUITS, EXTRA_SUITS = SUIT_NAMES[: Suit.UTURN], SUIT_NAMES[Suit.UTURN :]  # the extras are ours, and off by default
CARD_NAMES = tuple(SUIT_NAMES[SUIT_OF[card]] + str(POINTS_OF[card]) * (card < FIRE_CARD) for card in range(CARD_KINDS))


def card_of(suit: Suit, value: int) -> int:
    return suit * MAX_VALUE + value - 1 if suit < Suit.FIRE else FIRE_CARD + suit - Suit.FIRE


def mirror_image(card: int) -> int:
    """The card that does in a mirror what this one does."""
    shift = {Suit.LEFT: MAX_VALUE, Suit.RIGHT: -MAX_VALUE}
    return card + shift.get(Suit(SUIT_OF[card]), 0)


def share_out(size: int, counts: Sequence[int | None]) -> list[int]:
    """The number of cards of each suit: those without a count share what the others leave of the size."""
    shares = [count or 0 for count in counts]
    sharing = [suit for suit in Suit if counts[suit] is None]
    left = size - sum(shares)
    for place, suit in enumerate(sharing):
        shares[suit] = left // len(sharing) + (place < left % len(sharing))
    return shares


def build_deck(shares: Sequence[int], values: Sequence[Sequence[int]], named: Mapping[str, int]) -> list[int]:
    """The copies of each card, from each suit's share and list of values, and the cards that are counted by name."""
    copies = [0] * CARD_KINDS
    for suit in Suit:
        rounds, odd = divmod(shares[suit], len(values[suit]))
        for place, value in enumerate(values[suit]):
            copies[card_of(suit, value)] += rounds + (place < odd)
    for name, count in named.items():
        copies[CARD_NAMES.index(name)] = count
    return copies
