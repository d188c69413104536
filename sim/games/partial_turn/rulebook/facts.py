"""Which of Partial Turn's rules come into play, and for which sides."""

from collections.abc import Callable

from ballast.sim.games.partial_turn.cards import CARD_NAMES
from ballast.sim.games.partial_turn.grid import name_of
from ballast.sim.games.partial_turn.names import suit_of
from ballast.sim.games.partial_turn.rules import PartialTurnRules, Terms
from ballast.sim.wording.parts import sentences
from ballast.sim.wording.voice import Voice


def deck(rules: PartialTurnRules) -> dict[str, int]:
    return dict(zip(CARD_NAMES, rules.copies(), strict=True))


def has(rules: PartialTurnRules, suit: str) -> bool:
    return any(count and suit_of(card) == suit for card, count in deck(rules).items())


def hill(rules: PartialTurnRules, say: Voice) -> str:
    return say.listed(sorted(map(name_of, rules.hill())))


def each_side(rules: PartialTurnRules, say: Voice, does: Callable[[Terms], str]) -> str:
    """A sentence for all sides, or one for those that share each way of doing it."""
    sides: dict[str, list[str]] = {}
    for side, own in enumerate(rules.terms(), 1):
        sides.setdefault(does(own), []).append(str(side))

    def who(those: list[str]) -> str:
        if len(sides) == 1:
            return say("Each side", "Каждая сторона")
        if len(those) == 1:
            return say.side(int(those[0]))
        return say("Each of sides {those}", "Каждая из сторон {those}", those=say.listed(those))

    return sentences(*(f"{who(those)} {deed}." for deed, those in sides.items()))
