"""The kinds of value that a card's fields hold, from their annotations."""

import re
from dataclasses import dataclass, replace
from types import NoneType, UnionType
from typing import Annotated, Any, Literal, Union, get_args, get_origin

from ballast.sim.errors import InputError
from ballast.sim.inputs.files import tidy
from ballast.sim.keys.values import Choice, Number, Several, Switch, Text, Value, Whole

DASHES = ("-", "–", "—", "−", "--")  # each stands for nothing

_LARGEST = 999_999_999


@dataclass(frozen=True)
class Words(Several):
    """Several texts in one cell."""

    def describe(self) -> str:
        return "a list of texts, parted by commas"

    def parse(self, value: Any) -> tuple[str, ...] | None:
        items = value if isinstance(value, list | tuple) else [value]
        if any(Text().parse(item) is None for item in items):
            return None
        text = re.sub(r"\A\[([^][]*)\]\Z", r"\1", tidy(",".join(map(str, items))).strip())
        return tuple(word for each in re.split(r"[,;\n]", text) if (word := each.strip()) and word not in DASHES)


class _AnyWhole(Whole):
    def describe(self) -> str:
        return "a whole number of up to nine digits"


class _AnyNumber(Number):
    def describe(self) -> str:
        return "a number, with up to nine digits before its point"


_PLAIN: dict[Any, Value] = {
    int: _AnyWhole(-_LARGEST, _LARGEST),
    float: _AnyNumber(-_LARGEST, _LARGEST),
    bool: Switch(),
    str: Text(),
    tuple[str, ...]: Words(),
}


def kind_of(hint: Any, name: str) -> Value:
    origin, parts = get_origin(hint), get_args(hint)
    if origin is Annotated:
        given = next((note for note in parts[1:] if isinstance(note, Whole | Number | Switch | Choice)), None)
        if given is None:
            return kind_of(parts[0], name)
        return replace(given, optional=given.optional or NoneType in get_args(parts[0]))
    if origin in (Union, UnionType) and len(parts) == 2 and NoneType in parts:
        return replace(kind_of(parts[parts[0] is NoneType], name), optional=True)
    if origin is Literal and all(isinstance(part, str) for part in parts):
        return Choice(parts)
    if hint not in _PLAIN:
        raise InputError(
            f"{name} cannot be read from a sheet. A card’s field is an int, a float, a bool, a str, a tuple[str, ...] "
            "or a Literal of texts, and any of those may have `| None`."
        )
    return _PLAIN[hint]
