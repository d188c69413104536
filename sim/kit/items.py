"""What lies in a pile or a fact: its name, whether copies of a position may share it, and its form in a view."""

from collections.abc import Iterable, Sequence
from operator import attrgetter
from typing import Any

from ballast.sim.errors import InputError, quote

SIMPLE: frozenset[type] = frozenset({int, float, str, bool, type(None)})

_NAME = attrgetter("name")


def name_of(card: Any) -> str:
    """A pile may hold text or numbers in place of cards, and those are their own names."""
    return str(getattr(card, "name", card))


def names_of(cards: Sequence[Any]) -> list[str]:
    if cards and type(cards[0]) in SIMPLE:  # which spares an error, as that is slow
        return [str(getattr(card, "name", card)) for card in cards]
    names = []
    try:
        for card in cards:  # for a hand of cards, this is quicker than a comprehension
            names.append(card.name)
    except AttributeError:
        return [name_of(card) for card in cards]
    return names


def by_name(cards: list[Any]) -> list[Any]:
    """In the order of their names, and otherwise as they lie."""
    if cards and type(getattr(cards[0], "name", None)) is str:
        try:
            return sorted(cards, key=_NAME)
        except (AttributeError, TypeError):  # some are not named in text
            pass
    return sorted(cards, key=name_of)


def is_fixed(kind: Any) -> bool:
    """Whether its values cannot be changed. Numbers, text, tuples and frozen classes each have their own hash."""
    return kind is type(None) or kind.__hash__ not in (None, object.__hash__)


def check_fixed(name: str, items: Iterable[Any]) -> None:
    for item in items:
        if not is_fixed(type(item)):
            raise InputError(
                f"`self.{name}` holds {quote(item)}, which can be changed, so copies of the position would share it. "
                "Use cards, text, numbers or a frozen class."
            )


def copied(name: str, value: Any) -> Any:
    kind = type(value)
    if kind in SIMPLE:
        return value
    if kind in (list, tuple, set):
        return kind([copied(name, each) for each in value])
    if isinstance(value, dict):
        twin = value.copy()
        for key, each in value.items():
            twin[key] = copied(name, each)
        return twin
    check_fixed(name, [value])
    return value


def as_data(value: Any) -> Any:
    """A copy in numbers, text, lists and dicts, with each card as its name."""
    if type(value) in SIMPLE:
        return value
    if isinstance(value, dict):
        return {key if type(key) in SIMPLE else name_of(key): as_data(each) for key, each in value.items()}
    if hasattr(value, "name"):
        return name_of(value)
    if isinstance(value, set | frozenset):
        return sorted(map(as_data, value), key=str)
    return [as_data(each) for each in value] if isinstance(value, list | tuple) else value
