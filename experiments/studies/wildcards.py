"""A key under `vary` that stands for one on each card of a list: `cards.*.cost`."""

from collections.abc import Iterator
from typing import Any

from ballast.experiments.studies.study import Study
from ballast.sim.errors import InputError
from ballast.sim.keys.cards import card_key, lists_of
from ballast.sim.keys.overlay import build
from ballast.sim.keys.params import listings_of


def for_each_card(study: Study) -> Study:
    """A card that is named keeps its own values."""
    vary: dict[str, list[Any]] = {}
    for key, values in study.vary.items():
        list_key, star, field = key.partition(".*.")
        if star and list_key in listings_of(study.played.rules):
            vary |= {each: some for each, some in _spread(study, list_key, field, values) if each not in study.vary}
        else:
            vary[key] = values
    return study.model_copy(update={"vary": vary})


def _spread(study: Study, list_key: str, field: str, values: list[Any]) -> Iterator[tuple[str, list[Any]]]:
    """Over the cards in play that have the field. A tuning may also leave each as it is, in the range or not."""
    cards = lists_of(build(study.played.rules, study.rules))[list_key]
    present = {card.name: getattr(card, field) for card in cards if card.copies and getattr(card, field) is not None}
    if not present:
        raise InputError(f"{list_key}.*.{field} stands for no key, as no card in play has a value for {field}.")
    for name, value in present.items():
        yield card_key(list_key, name, field), values + [value] * (study.kind == "tune" and value not in values)
