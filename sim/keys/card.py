"""One kind of card, its fields, and the keys that name them."""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import KW_ONLY, MISSING, dataclass, fields
from functools import lru_cache
from typing import (
    Annotated,
    Any,
    Self,
    TypeVar,
    cast,
    dataclass_transform,
    get_type_hints,
)

from ballast.sim.inputs.files import tidy
from ballast.sim.keys.card_kinds import kind_of
from ballast.sim.keys.values import Number, Value, Whole

MOST_KINDS = 2000
NAME, COPIES = "name", "copies"

F = TypeVar("F", bound=Callable[..., Any])


def kept(most: int | None) -> Callable[[F], F]:
    """`lru_cache`, for a function of a class, which mypy does not take to be hashable."""
    return cast(Callable[[F], F], lru_cache(most))


@dataclass_transform(frozen_default=True, kw_only_default=True)
@dataclass(frozen=True, eq=False)
class Card:
    """One kind of card. A subclass annotates a field for each column that the game reads."""

    name: str
    _: KW_ONLY
    copies: Annotated[int, Whole(0, 10_000, meaning="How many of the card there are.")] = 1

    def __init_subclass__(cls) -> None:
        dataclass(frozen=True, eq=False, kw_only=True)(cls)

    def __eq__(self, other: Any) -> bool:
        if self is other:
            return True
        return type(other) is type(self) and self.name == other.name and values_of(self) == values_of(other)

    def __hash__(self) -> int:
        return hash(self.name)

    def __lt__(self, other: "Card") -> bool:
        return self.name < other.name

    def __str__(self) -> str:
        return self.name

    def __deepcopy__(self, _memo: Any = None) -> Self:
        return self

    __copy__ = __deepcopy__


@dataclass(frozen=True)
class Field:
    name: str
    kind: Value
    default: Any  # MISSING if it has none

    @property
    def is_number(self) -> bool:
        return isinstance(self.kind, Whole | Number)

    def label(self, card: str) -> str:
        """Such as `cost of Old Mill`."""
        words = "number of copies" if self.name == COPIES else self.name.replace("_", " ").strip()
        return f"{self.kind.label or words} of {card}"


@kept(None)
def card_fields(card: type[Card]) -> dict[str, Field]:
    """All but the name."""
    hints = get_type_hints(card, include_extras=True)
    if hints[COPIES] is int:  # declared again, for another default
        hints[COPIES] = Card.__annotations__[COPIES]
    return {
        each.name: Field(
            each.name,
            kind_of(hints[each.name], f"{card.__name__}.{each.name}"),
            each.default if each.default_factory is MISSING else each.default_factory(),
        )
        for each in fields(card)
        if each.name != NAME
    }


def values_of(card: Card) -> dict[str, Any]:
    """All but the name."""
    return {name: getattr(card, name) for name in type(card).__dataclass_fields__ if name not in (NAME, "_")}


def key_name(name: str) -> str:
    """A card's name as a key spells it: `St. John’s Mill` is `st_john's_mill`. A minus sign is not evened out.

    A mark that would part a key, and that is no mere punctuation, is written as in a web address.
    """
    text = unicodedata.normalize("NFC", tidy(name).casefold()).strip().replace("’", "'")
    text = re.sub(r"(?<=\w)(?:[.,](?=[\s_])|-+(?=[^\W\d]))|(?<=[\s_])-(?=[\s_])", " ", text)
    text = re.sub(r"(?<=[^\W\d])\.\Z", "", text)
    return re.sub(r"[.,=]", lambda mark: f"%{ord(mark[0]):x}", re.sub(r"[\s_]+", "_", text))


def card_key(list_key: str, name: str, field: str) -> str:
    """The dotted key of one field of one card."""
    return f"{list_key}.{key_name(name)}.{field}"
