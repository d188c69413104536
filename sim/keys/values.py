"""The kinds of value that a rule or an option can take, and how each is read from a file or a command line."""

import math
import re
import unicodedata
from abc import ABC, abstractmethod
from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass
from decimal import Decimal
from numbers import Integral, Real
from pathlib import Path
from typing import Any

import numpy as np
from pydantic_core import core_schema

from ballast.sim.errors import InputError, nearest, quote, within
from ballast.sim.inputs.files import Files, tidy

_NUMBER = re.compile(r"[+-]?(\d{1,40}\.?\d{0,40}|\.\d{1,40})(e[+-]?\d{1,2})?", re.IGNORECASE)
_GROUPED = re.compile(r"[+-]?\d{1,3}([ _]\d{3})+")
_POINTED = re.compile(r"[1-9]\d{0,2}\.\d{3}")
_SWITCHES = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}


def fold(name: object) -> str:
    """A name with its spelling evened out: `Same Type` and `same-type` are both `same_type`."""
    return re.sub(r"[\s_-]+", "_", unicodedata.normalize("NFC", str(name)).strip().casefold())


def read_number(value: object) -> Decimal | None:
    """The number that a value spells, as in `10 000`, `1e4` or `48%`, or None. True and NaN are no numbers."""
    if isinstance(value, bool):
        return None
    if isinstance(value, Integral):
        return Decimal(int(value))
    if isinstance(value, Real):
        return Decimal(repr(float(value))) if math.isfinite(value) else None
    if not isinstance(value, str):
        return None
    text = tidy(value).strip().replace("−", "-")
    digits = text.removesuffix("%").strip()
    if _GROUPED.fullmatch(digits):
        digits = re.sub(r"[ _]", "", digits)
    if not _NUMBER.fullmatch(digits):
        return None
    return Decimal(digits) / 100 if text.endswith("%") else Decimal(digits)


@dataclass(frozen=True)
class Value(ABC):
    """Annotates a field of a `Section`: `range: Annotated[int, Whole(1, 31, label=…, meaning=…)] = 4`."""

    _: KW_ONLY
    label: str = ""  # the key in a designer's words; {0}, {1} stand for the names chosen under each `Each`
    meaning: str = ""
    optional: bool = False  # takes `none`
    ruling: bool = False  # a decision of ours where the game's source is silent

    @abstractmethod
    def describe(self) -> str:
        """What is allowed, as a phrase."""

    @abstractmethod
    def parse(self, value: Any) -> Any:
        """The value in its plain form, or None if it is not allowed."""

    def allowed(self) -> str:
        return self.describe() + (", or none" if self.optional else "")

    def read(self, key: str, value: Any, files: Files | None = None) -> Any:
        if self.optional and (value is None or (isinstance(value, str) and fold(value) in ("none", "null"))):
            return None
        parsed = self.parse(value)
        if parsed is None:
            raise InputError(f"{key} cannot be {_as_typed(value)}: it takes {self.allowed()}.{self.hint(value)}")
        return parsed

    def hint(self, value: Any) -> str:
        return ""

    def __get_pydantic_core_schema__(self, _source: Any, _handler: Any) -> core_schema.CoreSchema:
        return core_schema.with_info_plain_validator_function(lambda raw, info: self.read(info.field_name or "", raw))


def _as_typed(value: Any) -> str:
    return value.strip() if isinstance(value, str) and read_number(value) is not None else quote(value)


@dataclass(frozen=True)
class Whole(Value):
    low: int
    high: int

    def describe(self) -> str:
        if self.low == self.high:
            return f"only {self.low}"
        return f"a whole number from {self.low:,} to {self.high:,}"

    def parse(self, value: Any) -> int | None:
        number = value if type(value) is int else read_number(value)
        if number is None or not self.low <= number <= self.high or number != int(number):
            return None
        in_doubt = isinstance(value, str) and ("%" in value or _POINTED.fullmatch(value.strip()))
        return None if in_doubt else int(number)

    def hint(self, value: Any) -> str:
        if isinstance(value, str) and _POINTED.fullmatch(value.strip()):
            return " The point could part thousands or decimals. Write the number without it."
        comma = isinstance(value, str) and re.fullmatch(r"\s*\d+(,\s*\d+)+\s*", value)
        return " Give one number, without commas." if comma else ""


@dataclass(frozen=True)
class Number(Value):
    low: float
    high: float

    def describe(self) -> str:
        return f"a number from {self.low:,g} to {self.high:,g}"

    def parse(self, value: Any) -> float | None:
        number = read_number(value)
        return float(number) if number is not None and self.low <= float(number) <= self.high else None


@dataclass(frozen=True)
class Switch(Value):
    def describe(self) -> str:
        return "true or false"

    def parse(self, value: Any) -> bool | None:
        if isinstance(value, bool | np.bool_):
            return bool(value)
        return _SWITCHES.get(fold(value)) if isinstance(value, str) else None


@dataclass(frozen=True)
class Choice(Value):
    options: tuple[str, ...]

    def describe(self) -> str:
        return "one of " + ", ".join(self.options)

    def parse(self, value: Any) -> str | None:
        return {fold(option): option for option in self.options}.get(fold(value)) if isinstance(value, str) else None

    def hint(self, value: Any) -> str:
        guess = nearest(value, self.options) if isinstance(value, str) else None
        return f" Did you mean '{guess}'?" if guess else ""


class Several(Value):
    """A list, held as a tuple."""

    def items(self, value: Any) -> Sequence[Any]:
        if isinstance(value, str):
            return re.split(r"[,;]", value.strip().removeprefix("[").removesuffix("]"))
        return value if isinstance(value, list | tuple) else [value]


@dataclass(frozen=True)
class Wholes(Several):
    """A list of whole numbers."""

    low: int
    high: int
    longest: int

    def describe(self) -> str:
        return f"a list of 1 to {self.longest} whole numbers, each from {self.low} to {self.high}"

    def parse(self, value: Any) -> tuple[int, ...] | None:
        items = self.items(value)
        if not 1 <= len(items) <= self.longest:
            return None
        numbers = [Whole(self.low, self.high).parse(item) for item in items]
        return None if None in numbers else tuple(number for number in numbers if number is not None)


@dataclass(frozen=True)
class Text(Value):
    def describe(self) -> str:
        return "text"

    def parse(self, value: Any) -> str | None:
        return str(value).strip() if isinstance(value, str | int | float) and not isinstance(value, bool) else None


@dataclass(frozen=True)
class Document(Value):
    """A text such as a map, given in full, by a file's path or by a bundled name. It is held in full."""

    what: str
    bundled: Path | None = None
    one_line: str | None = None  # a pattern for single lines that are the text itself, not a name

    def describe(self) -> str:
        return f"{f'a bundled {self.what}’s name, ' if self.bundled else ''}a file’s path or the {self.what}’s own text"

    def parse(self, value: Any) -> str | None:
        return tidy(str(value)) if isinstance(value, str | Path) and str(value).strip() else None

    def is_name(self, text: str) -> bool:
        return "\n" not in text and not (self.one_line and re.fullmatch(self.one_line, text.strip()))

    def read(self, key: str, value: Any, files: Files | None = None) -> str | None:
        text: str | None = super().read(key, value)
        if text is None:
            return None
        if self.is_name(text):
            with within(key):
                text = tidy((files or Files()).read(text.strip(), self.what, self.bundled))
            if not text.strip():
                raise InputError(f"{key}: the file {str(value).strip()} is empty.")
        return "\n".join(line.rstrip() for line in text.splitlines()).strip("\n") + "\n"
