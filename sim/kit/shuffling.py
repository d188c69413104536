"""Making and shuffling a deck, which is most of the work of a short game or of imagining one."""

from collections.abc import Iterable
from random import Random
from typing import Any

from ballast.sim.keys.card_list import CardList

_KEPT = 8
_decks: dict[int, tuple[CardList, list[Any]]] = {}  # by the identity of a list, which is kept so that none reuses it


def deck_of(cards: Iterable[Any]) -> list[Any]:
    """A new list, with as many of each card as its `copies`. A card list cannot change, so it is counted out once."""
    if known := _decks.get(id(cards)):
        return known[1][:]
    deck = []
    for card in cards:
        deck += [card] * getattr(card, "copies", 1)
    if type(cards) is CardList:
        if len(_decks) >= _KEPT:
            _decks.clear()
        _decks[id(cards)] = cards, deck[:]
    return deck


def shuffle(cards: list[Any], random: Random) -> None:
    """The order that `random.shuffle` gives, from the same draws, without its call in Python for each card."""
    if type(random) is not Random:  # it may draw in a way of its own
        random.shuffle(cards)
        return
    draw, count = random.getrandbits, len(cards)
    for bits in range(count.bit_length(), 1, -1):
        fewest = 1 << bits - 1  # a draw among this many cards or more takes this many bits
        for last in range(count - 1, fewest - 2, -1):
            other = draw(bits)
            while other > last:
                other = draw(bits)
            cards[last], cards[other] = cards[other], cards[last]
        count = fewest - 1
