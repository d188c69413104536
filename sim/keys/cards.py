"""Card lists, as the rest of Ballast knows them."""

from operator import attrgetter

from ballast.sim.keys.card import Card, card_key
from ballast.sim.keys.listing import Sheet
from ballast.sim.keys.params import Section, listings_of

__all__ = ["Card", "Sheet", "card_key", "has_lists", "lists_of"]


def lists_of(rules: Section) -> dict[str, tuple[Card, ...]]:
    """Each list by its dotted key, with one card for each kind."""
    return {key: attrgetter(key)(rules) for key in listings_of(type(rules))}


def has_lists(rules_class: type[Section]) -> bool:
    return bool(listings_of(rules_class))
