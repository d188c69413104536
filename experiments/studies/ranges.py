"""The short forms for values to try (`3,4` or `4..16:2`), for targets (`48%..52%`) and for `KEY=VALUE`."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from decimal import Decimal
from os import PathLike
from typing import Any

from ballast.sim.errors import InputError, quote
from ballast.sim.inputs.files import Files
from ballast.sim.keys.values import Document, Several, Value, read_number

MAX_CELLS = 100_000

_RANGE = re.compile(r"([^.:/\\]*\d(?:\.\d+)?%?)\s*(?:\.\.|…)\s*([^:/\\]+)(?::(.*))?")


def read_pairs(items: Iterable[Any], example: str) -> dict[str, str]:
    """Texts of the form KEY=VALUE, as a dict."""
    pairs: dict[str, str] = {}
    for item in items:
        key, equals, value = item.partition("=") if isinstance(item, str) else ("", "", "")
        if not equals or not key.strip():
            raise InputError(f"{quote(item)} needs a name, an equals sign and a value, as in {example}.")
        if key.strip() in pairs:
            raise InputError(f"{key.strip()} is given twice. Keep one.")
        pairs[key.strip()] = value
    return pairs


def read_values(key: str, kind: Value, given: Any, files: Files) -> list[Any]:
    """The values to try for a key, each checked. A document, such as a map, keeps the name that it was given by."""
    values: list[Any] = []
    for item in _items(key, kind, given):
        for each in _expand(key, kind, item):
            values.append(read_named(key, kind, each, files))
        if len(values) > MAX_CELLS:
            raise InputError(f"{key} is given more than {MAX_CELLS:,} values. Take larger steps.")
    if not values:
        raise InputError(f"{key} is to be varied, but has no values. Give some, as in 3,4 or 4..16.")
    return values


def read_named(key: str, kind: Value, given: Any, files: Files) -> Any:
    """One checked value, or the name of the document that it stands for."""
    value = kind.read(key, given, files)
    if (
        isinstance(kind, Document)
        and value is not None
        and isinstance(given, str | PathLike)
        and kind.is_name(str(given))
    ):
        return str(given).strip()
    return value


def _items(key: str, kind: Value, given: Any) -> list[Any]:
    if isinstance(given, str):
        if "\n" in given and isinstance(kind, Document):
            return [given]
        if isinstance(kind, Several) and "[" in given:
            if not re.fullmatch(r"\s*\[[^][]*\](\s*,\s*\[[^][]*\])*\s*", given):
                raise InputError(f"{key} cannot be {quote(given)}: write lists as in [1,2],[1,2,3].")
            return re.findall(r"\[[^][]*\]", given)
        text = given.strip()
        text = text[1:-1] if text.startswith("[") and text.endswith("]") else text
        items = [item.strip() for item in text.split(",")] if text else []
        if any(re.fullmatch(r"0\d\d", item) for item in items[1:]):
            raise InputError(f"{key} cannot be {quote(given)}: commas part the values, so write 1000, not 1,000.")
        return _one_list_each(key, kind, items, given)
    if isinstance(given, Iterable) and not isinstance(given, Mapping | bytes):
        return _one_list_each(key, kind, [item for item, _ in zip(given, range(MAX_CELLS + 1), strict=False)], given)
    return [given]


def _one_list_each(key: str, kind: Value, items: list[Any], given: Any) -> list[Any]:
    if isinstance(kind, Several) and len(items) > 1 and all(_is_single(kind, item) for item in items):
        raise InputError(
            f"{key} takes lists, so {quote(given)} could be one list or several. "
            "Put each in brackets: [1,2],[1,2,3] on the command line, or [[1, 2], [1, 2, 3]] in a file."
        )
    return items


def _is_single(kind: Several, item: Any) -> bool:
    return (
        not isinstance(item, list | tuple)
        and len(kind.items(item)) == 1
        and not re.search(r"\[|\.\.|…|none", str(item))
    )


def _expand(key: str, kind: Value, item: Any) -> Iterable[Any]:
    is_text = isinstance(item, str) and not isinstance(kind, Document) and len(item) < 200
    found = _RANGE.fullmatch(item.strip()) if is_text else None
    if not found:
        return [item]
    low, high, step = (read_number(part) for part in (found[1], found[2], found[3] or "1"))
    if low is None or high is None or step is None or step <= 0:
        raise InputError(f"{key} cannot be {quote(item)}: write a range as LOW..HIGH or LOW..HIGH:STEP, as in 4..16:2.")
    if low > high:
        raise InputError(f"{key}: the range {item.strip()} is empty. Put the lower end first.")
    kind.read(key, found[1])
    kind.read(key, found[2])
    if (high - low) / step >= MAX_CELLS:
        raise InputError(f"{key}: {item.strip()} is more than {MAX_CELLS:,} values. Take larger steps.")
    return (format(low + step * index, "f") for index in range(int((high - low) / step) + 1))


@dataclass(frozen=True)
class Target:
    """The range that a metric should lie in. An end that is None is open."""

    metric: str
    low: float | None
    high: float | None

    def spelled(self) -> str:
        return "..".join("" if end is None else format(Decimal(repr(end)).normalize(), "f") for end in self.ends)

    @property
    def ends(self) -> tuple[float | None, float | None]:
        return self.low, self.high


def read_target(metric: str, given: Any) -> Target:
    """A target from `0.48..0.52`, `48..52%`, `..5%`, a list of two ends, or a mapping with `low` and `high`."""
    ends: list[Any] = []
    if isinstance(given, str):
        ends = [end.strip() or None for end in re.split(r"\.\.|…", given)]
        if len(ends) == 2 and ends[0] and ends[1] and ends[1].endswith("%") and (read_number(ends[0]) or 0) >= 1:
            ends[0] = ends[0].removesuffix("%") + "%"
    elif isinstance(given, Mapping) and set(given) <= {"low", "high"}:
        ends = [given.get("low"), given.get("high")]
    elif isinstance(given, list | tuple):
        ends = list(given)
    numbers = [read_number(end) for end in ends]
    if len(ends) != 2 or ends == [None, None] or numbers.count(None) != ends.count(None):
        raise InputError(f"The target for {metric} cannot be {quote(given)}: write LOW..HIGH, as in 48%..52% or ..5%.")
    low, high = (None if number is None else float(number) for number in numbers)
    if low is not None and high is not None and low >= high:
        raise InputError(f"The target for {metric} is empty: its low end, {low:g}, must be below its high end.")
    return Target(metric, low, high)
