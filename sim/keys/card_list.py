"""A list of cards, and the text that stands for it wherever rules are written out or sent."""

import csv
import io
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, Self

from ballast.sim.errors import InputError, quote, unknown, within
from ballast.sim.inputs.files import one_line, tidy
from ballast.sim.keys.card import MOST_KINDS, NAME, Card, card_fields, kept, key_name, values_of
from ballast.sim.keys.card_cells import as_cell, read_cell
from ballast.sim.keys.values import fold

_KEPT = 8 * MOST_KINDS  # lines, so that a list that differs in one card costs little to read or write


class CardList(tuple[Card, ...]):
    """At least one card, all of one class, and each with a name of its own."""

    @cached_property
    def text(self) -> str:
        """Comma-separated, with a header and every field of every card."""
        return "".join([_line([NAME, *card_fields(type(self[0]))]), *map(_written, self)])

    @cached_property
    def by_key(self) -> dict[str, Card]:
        """By the name as a key spells it."""
        return {_key_name(card.name): card for card in self}

    def with_values(self, key: str, changes: Mapping[str, Any]) -> "CardList":
        """`changes` has checked values, under keys of the form NAME.FIELD."""
        cards = dict(self.by_key)
        for dotted, value in changes.items():
            name, _, field = dotted.partition(".")
            if name not in cards:
                raise InputError(f"{key}.{dotted}: {unknown('card', name, cards)}")
            read: Any = {field: read_cell(card_fields(type(self[0]))[field], as_cell(value))}
            cards[name] = replace(cards[name], **read)
        return CardList(cards.values())

    def as_data(self) -> list[dict[str, Any]]:
        """A fresh dict for each card."""
        return [dict(each) for each in self._data]

    @cached_property
    def _data(self) -> list[dict[str, Any]]:
        return [{NAME: card.name, **values_of(card)} for card in self]

    def count_of_kinds(self) -> str:
        return f"{len(self):,} kind{'s' * (len(self) > 1)} of card"

    def __deepcopy__(self, _memo: Any) -> Self:
        return self


_key_name = lru_cache(_KEPT)(key_name)


def _line(cells: Iterable[str]) -> str:
    line = io.StringIO()
    csv.writer(line, lineterminator="\n").writerow(cells)
    return line.getvalue()


@lru_cache(_KEPT)
def _written(card: Card) -> str:
    return _line([card.name, *map(as_cell, values_of(card).values())])


@kept(32)
def from_text(card: type[Card], text: str) -> CardList | None:
    """The list that this is the `text` of. It is None for a table that is laid out in any other way."""
    heading = _line([NAME, *card_fields(card)])
    if not text.startswith(heading):
        return None
    try:
        rows = csv.reader(io.StringIO(text.removeprefix(heading)), strict=True)
        cards = _checked([_card(card, tuple(row)) for row in rows])
    except (csv.Error, ValueError):
        return None
    return cards if cards.text == text else None


@kept(_KEPT)
def _card(card: type[Card], cells: tuple[str, ...]) -> Card:
    name, *rest = cells
    if not (name := one_line(tidy(name))):
        raise InputError("a card has no name.")
    fields = zip(card_fields(card).values(), rest, strict=True)
    return card(name=name, **{field.name: read_cell(field, text) for field, text in fields})


def from_data(card: type[Card], given: Iterable[Any]) -> CardList:
    """From cards, or from a mapping of fields for each."""
    cards, fields = [], card_fields(card)
    for number, each in enumerate(given, 1):
        with within(f"card {number}"):
            if not isinstance(each, card | Mapping):
                raise InputError(f"{quote(each)} is no card. Give its name and its fields, as in {{name: Mill}}.")
            values = {NAME: each.name, **values_of(each)} if isinstance(each, Card) else each
            cells = {key if key in fields else fold(key): as_cell(value) for key, value in values.items()}
            if strange := [key for key in cells if key != NAME and key not in fields]:
                raise unknown("field", strange[0], [NAME, *fields])
            cards.append(_card(card, tuple(cells.get(key, "") for key in (NAME, *fields))))
    return _checked(cards)


def _checked(given: list[Card]) -> CardList:
    cards = CardList(given)
    if not 1 <= len(cards) <= MOST_KINDS:
        raise InputError(f"a list takes 1 to {MOST_KINDS:,} kinds of card, not {len(cards):,}.")
    if len(cards.by_key) < len(cards):
        twice = next(card for card in cards if cards.by_key[key_name(card.name)] is not card or cards.count(card) > 1)
        raise InputError(f"two cards are named {quote(twice.name)}. Give one with its copies, or rename one.")
    return cards
