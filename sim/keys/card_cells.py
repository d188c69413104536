"""What one cell of a card list means, and how a value is written in one."""

import re
from dataclasses import MISSING
from typing import Any

from ballast.sim.errors import InputError
from ballast.sim.inputs.files import tidy
from ballast.sim.inputs.sheets import FORMULA_STARTS
from ballast.sim.keys.card import COPIES, Field
from ballast.sim.keys.card_kinds import DASHES, Words
from ballast.sim.keys.values import Choice, Switch, Text, fold, read_number

_SIGN = r"[$€£¥₽¢\u2600-\u27bf\u2b50\U0001f000-\U0001faff]\ufe0f?"
_DIGITS = r"[+−-]?\d+(?:[.,]\d+)?"
_WITH_UNIT = re.compile(rf"(?P<before>{_SIGN})? ?(?P<number>{_DIGITS}) ?(?P<after>[^\W\d_]+\.?|{_SIGN})?")
_TIMES = re.compile(r"[x×х]? ?(\d+) ?[x×х]?", re.IGNORECASE)
_NO_UNITS = ("x", "х", "k", "к", "m", "d", "n", "thousand", "million", "тыс")  # these change what a number is
_TICKS = dict.fromkeys(("1", "y", "x", "✓", "✔", "да", "истина"), True)
_TICKS |= dict.fromkeys(("0", "n", "нет", "ложь"), False)


def read_cell(field: Field, text: str) -> Any:
    """A blank is the field's default. A dash is nothing: none, or else 0, false or no text."""
    kind = field.kind
    if isinstance(kind, Choice) and text in kind.options:
        return text
    if not text and field.default is not MISSING:
        return read_cell(field, as_cell(field.default))
    if not text or text in DASHES:
        return _nothing(field, text)
    if text.startswith("'") and text[1:].startswith(FORMULA_STARTS) and text[1:] not in DASHES:
        text = text[1:]  # which marked it as text
    if isinstance(kind, Text):
        return tidy(text)
    if isinstance(kind, Words):
        return kind.parse(text) or _nothing(field, text)
    if isinstance(kind, Switch) and fold(text) in _TICKS:
        return _TICKS[fold(text)]
    if field.is_number:
        return kind.read(field.name, number_and_unit(field, text)[0])
    return None if text == "0" and kind.optional else kind.read(field.name, text)


def _nothing(field: Field, text: str) -> Any:
    kind = field.kind
    if kind.optional:
        return None
    if isinstance(kind, Text | Words | Switch):
        return kind.parse(False if isinstance(kind, Switch) else "")
    if not text:
        zero = "Write 0 if that is meant" if field.is_number else f"Write {kind.allowed()}"
        raise InputError(f"{field.name} is blank. {zero}, or give the field a default in the card’s class.")
    return kind.read(field.name, 0 if field.is_number else text)


def number_and_unit(field: Field, text: str) -> tuple[str, str]:
    """`3 gold` is 3 and gold, and `1,5` is 1.5. What is not a number with one unit is given back whole."""
    if text.isdecimal() or read_number(text) is not None:
        return text, ""
    if field.name == COPIES and (times := _TIMES.fullmatch(text)):
        return times[1], ""
    found = _WITH_UNIT.fullmatch(text)
    if not found or (found["before"] and found["after"]):
        return text, ""
    unit = (found["before"] or found["after"] or "").casefold().removesuffix(".")
    return (text, "") if unit in _NO_UNITS else (re.sub(r",(\d\d?)$", r".\1", found["number"]), unit)


def as_cell(value: Any) -> str:
    """The text that `read_cell` reads back as this value."""
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, float):
        return repr(float(value)).removesuffix(".0")
    text = ", ".join(map(str, value)) if isinstance(value, list | tuple) else "" if value is None else str(value)
    return tidy(text).strip() or DASHES[0]
