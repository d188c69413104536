"""Each of Partial Turn's rules in a few words. Players call its units tanks."""

from collections.abc import Iterator

from ballast.sim.games.partial_turn.names import card_name
from ballast.sim.games.partial_turn.rulebook.facts import deck, hill
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.wording.terms import ENGLISH, Term, by_side, many, starter, yes_or_no


def terms(rules: PartialTurnRules) -> Iterator[Term]:
    own, rows, house = rules.terms(), rules.terrain().rows, rules.house
    yield starter(rules.first)
    is_usual = rows == PartialTurnRules().terrain().rows
    yield Term("The map", f"{'the usual one' if is_usual else 'another'}, {len(rows[0])} by {len(rows)} cells")
    yield Term("Sides", str(len(own)))
    yield Term("Tanks", by_side([each.units for each in own]))
    yield Term("Cards in the deck", str(sum(rules.copies())))
    yield from (Term(f"{card_name(card, 'en')} cards", str(count or "none")) for card, count in deck(rules).items())
    yield Term("Cards dealt", by_side([each.opening for each in own]))
    yield Term("Cards dealt to the side that starts", str(rules.hand.first_player or "the same"))
    for side, each in enumerate(own, 1):
        sure = card_name(each.opening_card, "en") if each.opening_card else "none"
        yield Term(f"Side {side} is sure to be dealt", sure)
    yield Term("Fewest cards in a turn", str(rules.turn.min_cards))
    yield Term("Most cards in a turn", by_side([each.max_cards for each in own]))
    yield Term("Cards drawn after a turn", by_side([each.draw for each in own]))
    yield Term("Drawing stops at a hand of", by_side([each.limit for each in own]), any(each.draw for each in own))
    yield Term("A shot flies", many(rules.shot.range, "cell") if rules.shot.range else "any distance")
    yield Term("Bonus cards for destroying a tank", str(rules.bonus.cards or "none"))
    yield Term("A bonus makes the turn longer", yes_or_no(rules.bonus.extends_turn), rules.bonus.cards > 0)
    yield Term("Destroyed tanks can come back", yes_or_no(rules.reinforcements))
    hold = f"{hill(rules, ENGLISH)}, for {many(house.hill, 'turn')}" if house.hill else "no"
    yield Term("Winning by holding the hill", hold)
    yield Term("The deck is gone through", many(house.passes, "time") if house.passes else "any number of times")
    yield Term("The game stops after", many(rules.limits.turns, "turn"))
