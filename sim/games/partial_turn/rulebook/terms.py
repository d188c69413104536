"""Each of Partial Turn's rules in a few words. Players call its units tanks."""

from collections.abc import Iterator

from ballast.sim.engine.narration import listed
from ballast.sim.games.partial_turn.cards import CARD_NAMES
from ballast.sim.games.partial_turn.grid import name_of
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.wording.parts import Term, by_side, many, starter, yes_or_no


def card_name(card: str) -> str:
    """As it is printed on the card: `Move 3`."""
    return "Fire" if card == "fire" else f"{card[:-1].capitalize()} {card[-1]}"


def deck(rules: PartialTurnRules) -> dict[str, int]:
    return dict(zip(CARD_NAMES, rules.copies(), strict=True))


def hill(rules: PartialTurnRules) -> str:
    return listed(sorted(map(name_of, rules.hill())))


def terms(rules: PartialTurnRules) -> Iterator[Term]:
    own, rows, house = rules.terms(), rules.terrain().rows, rules.house
    yield starter(rules.first)
    is_usual = rows == PartialTurnRules().terrain().rows
    yield Term("The map", f"{'the usual one' if is_usual else 'another'}, {len(rows[0])} by {len(rows)} cells")
    yield Term("Sides", str(len(own)))
    yield Term("Tanks", by_side([each.units for each in own]))
    yield Term("Cards in the deck", str(sum(rules.copies())))
    yield from (Term(f"{card_name(card)} cards", str(count or "none")) for card, count in deck(rules).items())
    yield Term("Cards dealt", by_side([each.opening for each in own]))
    yield Term("Cards dealt to the side that starts", str(rules.hand.first_player or "the same"))
    for side, each in enumerate(own, 1):
        yield Term(f"Side {side} is sure to be dealt", card_name(each.opening_card) if each.opening_card else "none")
    yield Term("Fewest cards in a turn", str(rules.turn.min_cards))
    yield Term("Most cards in a turn", by_side([each.max_cards for each in own]))
    yield Term("Cards drawn after a turn", by_side([each.draw for each in own]))
    yield Term("Drawing stops at a hand of", by_side([each.limit for each in own]), any(each.draw for each in own))
    yield Term("A shot flies", many(rules.shot.range, "cell") if rules.shot.range else "any distance")
    yield Term("Bonus cards for destroying a tank", str(rules.bonus.cards or "none"))
    yield Term("A bonus makes the turn longer", yes_or_no(rules.bonus.extends_turn), rules.bonus.cards > 0)
    yield Term("Destroyed tanks can come back", yes_or_no(rules.reinforcements))
    yield Term("Winning by holding the hill", f"{hill(rules)}, for {many(house.hill, 'turn')}" if house.hill else "no")
    yield Term("The deck is gone through", many(house.passes, "time") if house.passes else "any number of times")
    yield Term("The game stops after", many(rules.limits.turns, "turn"))
