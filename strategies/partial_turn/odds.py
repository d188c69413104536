"""The chance that a hand, dealt from known cards, can make each move and turn."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record
from ballast.sim.games.partial_turn.cards import FIRE_CARD, MAX_VALUE, QUARTERS_OF, UTURN_CARD, Suit
from ballast.sim.games.partial_turn.grid import FACINGS

_MOST_CARDS_FORESEEN = 4
_SECOND_OF_A_KIND = 0.45  # roughly how much less likely a hand is to hold two fitting cards than one twice over


@kernel
def chance_to_hold(wanted: int, pool: int, hand: int, choosiness: float) -> float:
    """The chance that a hand from a pool holds a wanted card, if it is the pick of `choosiness` such hands."""
    miss = 1.0
    for drawn in range(min(hand, pool)):
        miss *= max(0, pool - wanted - drawn) / (pool - drawn)
    return float(1.0 - (miss if choosiness == 1 else miss**choosiness))


@kernel
def chance_to_hold_two(copies: Array, card: int, hand: int, choosiness: float) -> float:
    """The same for two or more of one card, in a hand from `copies`."""
    pool, wanted = pool_of(copies), copies[card]
    none, one = 1.0, 0.0
    for drawn in range(min(hand, pool)):
        others, left = pool - wanted - drawn, pool - drawn
        none, one = none * max(0, others) / left, (one * max(0, others + 1) + none * wanted) / left
    return float(1.0 - min(1.0, none + one) ** choosiness)


@inlined
def pool_of(copies: Array) -> int:
    pool = 0
    for count in copies:
        pool += count
    return pool


@inlined
def at_least(copies: Array, suit: int, points: int) -> int:
    """How many of the cards are of this suit and have at least so many points."""
    count = 0
    for value in range(1, MAX_VALUE + 1):
        count += copies[suit * MAX_VALUE + value - 1] * (value >= points)
    return count


@kernel
def longest_move(copies: Array) -> int:
    cells = MAX_VALUE
    while cells > 0 and copies[Suit.MOVE * MAX_VALUE + cells - 1] == 0:
        cells -= 1
    return cells


@kernel
def set_odds(odds: Record, copies: Array, hand: int, allowance: int, choosiness: float) -> float:
    """Fill in the odds of the cards that a hand from `copies` can play before a shot, and return those of the shot."""
    pool = pool_of(copies)
    odds.cards = max(0, min(allowance - 1, hand - 1, _MOST_CARDS_FORESEEN))
    odds.again = _SECOND_OF_A_KIND
    odds.longest = longest_move(copies)
    wanted = 0
    for cells in range(odds.longest, 0, -1):
        wanted += copies[Suit.MOVE * MAX_VALUE + cells - 1]
        odds.move[cells] = chance_to_hold(wanted, pool, hand - 1, choosiness)
    for quarters in range(1, FACINGS):
        wanted = at_least(copies, Suit.RIGHT, quarters) + at_least(copies, Suit.LEFT, FACINGS - quarters)
        wanted += copies[UTURN_CARD] * (quarters == QUARTERS_OF[UTURN_CARD])
        odds.turn[quarters] = chance_to_hold(wanted, pool, hand - 1, choosiness)
    return chance_to_hold(copies[FIRE_CARD], pool, hand, choosiness)
