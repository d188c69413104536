"""Opening hands: which cards a side can hold, and the exact chance that it holds enough."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from math import comb

from ballast.sim.games.partial_turn.cards import CARD_NAMES
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.games.partial_turn.survey.driving import Card

Need = tuple[Card, ...]  # what some cards must spend, a card for each


@dataclass(frozen=True)
class Opening:
    """What a side has for its first turn."""

    pool: Counter[Card]  # the deck without the cards that are set aside
    dealt: int  # from the pool
    given: Card | None  # its own opening card
    allowance: int  # the cards that it can both hold and play
    proviso: str = ""  # such as "if it starts", where its hand depends on that

    def choices(self, beside: Sequence[Card]) -> list[Card]:
        """The cards that a hand can hold beside these, in rising order."""
        dealt = Counter(beside)
        unused = {self.given} if self.given and not dealt[self.given] else set()
        if self.given and not unused:
            dealt[self.given] -= 1
        left = {card for card, copies in self.pool.items() if copies > dealt.get(card, 0)}
        return sorted(left | unused if dealt.total() < self.dealt else unused)

    def worth_trying(self, choices: Sequence[Card], spent: Card) -> list[Card]:
        """For a play, the least card that will do, and the opening card, which takes no place among those dealt."""
        fitting = [card for card in choices if card.covers(spent)]
        return [card for card in fitting if card in (fitting[0], self.given)]

    def chance(self, needs: Sequence[Need]) -> Fraction:
        """The share of all hands that meet at least one of the needs.

        Hands are counted suit by suit, from the highest card down. A need is met if at every value the hand has as many
        cards of at least that value as the need has. The needs that a part of a hand may still meet are a set of bits.
        """
        hands = {(0, 0, (1 << len(needs)) - 1): 1}  # by the cards dealt, those held of this suit, and the needs
        cards = sorted({*self.pool, *(spent for need in needs for spent in need), *filter(None, [self.given])})[::-1]
        for card, following in zip(cards, [*cards[1:], None], strict=True):
            met, is_last = _met_by_count(needs, card), following is None or following.suit != card.suit
            grown: defaultdict[tuple[int, int, int], int] = defaultdict(int)
            for (dealt, held, open_needs), ways in hands.items():
                for count in range(min(self.pool[card], self.dealt - dealt) + 1):
                    now = held + count + (card == self.given)
                    if left := open_needs & met[min(now, len(met) - 1)]:
                        grown[dealt + count, 0 if is_last else now, left] += ways * comb(self.pool[card], count)
            hands = grown
        good = sum(ways for (dealt, _, _), ways in hands.items() if dealt == self.dealt)
        return Fraction(good, comb(self.pool.total(), self.dealt))


def _met_by_count(needs: Sequence[Need], card: Card) -> list[int]:
    """For each number of cards as good as this one, the needs that want no more."""
    wanted = [sum(spent.covers(card) for spent in need) for need in needs]
    return [
        sum(1 << place for place, each in enumerate(wanted) if each <= count)
        for count in range(max(wanted, default=0) + 1)
    ]


def deck_of(rules: PartialTurnRules) -> Counter[Card]:
    return Counter({Card.named(name): count for name, count in zip(CARD_NAMES, rules.copies(), strict=True) if count})


def openings(rules: PartialTurnRules) -> list[Opening]:
    """Each side's, with the larger hand where that depends on who starts."""
    terms = rules.terms()
    given = [Card.named(own.opening_card) if own.opening_card else None for own in terms]
    pool = deck_of(rules) - Counter(filter(None, given))
    found = []
    for side, (own, card) in enumerate(zip(terms, given, strict=True), 1):
        starting = rules.hand.first_player or own.opening
        size, proviso = (starting if side == rules.first else own.opening), ""
        if rules.first is None and starting != own.opening:
            size, proviso = max((starting, "if it starts"), (own.opening, "if it does not start"))
        found.append(Opening(pool, size - (card is not None), card, min(size, own.max_cards), proviso))
    return found
