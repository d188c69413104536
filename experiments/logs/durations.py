"""How long a game took, from a length or from the times of day at which it began and ended."""

import re
from collections.abc import Iterable
from contextlib import suppress
from datetime import datetime
from typing import Literal

from ballast.experiments.logs.words import number_in
from ballast.sim.errors import InputError, quote

Colon = Literal["h:mm", "mm:ss", "unclear"]  # what `1:15` is

MOST_MINUTES = 24 * 60
MINUTES_IN = {"hours": 60.0, "minutes": 1.0, "seconds": 1 / 60}
_LEAST_MINUTES = 0.1  # less is a spreadsheet's part of a day that has lost its format
_MOST_BETWEEN = 8 * 60  # minutes; more, and a start and an end were more likely mistyped
_NUMBER = r"([0-9]{1,5}(?:[.,][0-9]{1,2})?)"
_UNITS = re.compile(
    rf"(?:{_NUMBER} ?(?:h|hrs?|hours?|ч|час|часа|часов)\.?,? ?)?"
    rf"(?:{_NUMBER} ?(?:m|mins?|minutes?|мин|минут[аы]?|'|$)\.?,? ?)?"
    rf"(?:{_NUMBER} ?(?:s|secs?|seconds?|с)\.?)?"
)
_COLONS = re.compile(r"(?:([0-9]) days?, )?([0-9]{1,3}):([0-5][0-9])(?::([0-5][0-9])(?:\.[0-9]+)?)?")
_CLOCK = re.compile(
    r"(?:[-0-9./]{6,10},?[ t])?([0-2]?[0-9])(?:[:.h]([0-5][0-9])(?::([0-5][0-9]))?|(?= ?[ap])) ?(?:([ap])\.?m\.?)?"
)


def colon_example(texts: Iterable[str]) -> str | None:
    """The longest length that is written with a colon."""
    found = [each for each in map(_COLONS.fullmatch, texts) if each]
    return max(found, key=_leading)[0] if found else None


def colon_of(example: str | None, unit: str) -> Colon:
    """One reading serves a whole column. `unit` is what its heading says, which is `time` if it may be one of day."""
    leading = _leading(found) if (found := _COLONS.fullmatch(example or "")) else 0
    if unit in ("hours", "mm:ss"):
        return "h:mm" if unit == "hours" else "mm:ss"
    if leading <= (2 if unit == "minutes" else 5):
        return "h:mm"
    return "unclear" if unit == "time" else "mm:ss"


def _leading(found: re.Match[str]) -> int:
    return 24 * int(found[1] or 0) + int(found[2])


def minutes_in(text: str, unit: str = "", colon: Colon = "h:mm") -> float | None:
    """A length of 0 is one that was not recorded."""
    bare = re.sub(r"^(~|about|approx\.?|ca?\.) ?", "", text.casefold())
    if (minutes := number_in(bare)) is not None:
        minutes *= MINUTES_IN.get(unit, 1)
    elif found := _COLONS.fullmatch(bare):
        if colon == "unclear":
            raise InputError(f"{quote(text)} could be a time of day, or minutes and seconds.")
        leading, second, third = _leading(found), int(found[3]), int(found[4] or 0)
        # A spreadsheet makes 12:30:00 of a typed 12:30.
        is_short = colon == "mm:ss" and (found[4] is None or (leading and not third))
        minutes = leading + second / 60 if is_short else 60 * leading + second + third / 60
    elif (found := _UNITS.fullmatch(bare)) and any(found.groups()):
        parts = (float(part.replace(",", ".")) for part in found.groups("0"))
        minutes = sum(part * each for part, each in zip(parts, MINUTES_IN.values(), strict=True))
    if minutes is None or (minutes and not _LEAST_MINUTES <= minutes <= MOST_MINUTES):
        raise InputError(f"{quote(text)} is not a length of time up to a day, such as 45, 1:15 or 1h 15m.")
    return minutes or None


def is_clock(text: str) -> bool:
    return bool(_CLOCK.fullmatch(text.casefold()))


def minutes_between(start: str, end: str) -> float:
    (began, is_sure), (ended, is_sure_too) = _clock(start), _clock(end)
    minutes = (ended - began) % (MOST_MINUTES if is_sure and is_sure_too else MOST_MINUTES / 2)
    with suppress(ValueError, TypeError):
        minutes = (datetime.fromisoformat(end) - datetime.fromisoformat(start)).total_seconds() / 60
    if not 0 < minutes <= _MOST_BETWEEN:
        raise InputError(f"From {quote(start)} to {quote(end)} is no time, or more than {_MOST_BETWEEN // 60} hours.")
    return minutes


def _clock(text: str) -> tuple[float, bool]:
    """Minutes since midnight, and whether it is sure which half of the day is meant."""
    if not (found := _CLOCK.fullmatch(text.casefold())) or (hour := int(found[1])) > 24:
        raise InputError(f"{quote(text)} is not a time of day, such as 19:30 or 7:30pm.")
    hour = hour % 12 + 12 * (found[4] == "p") if found[4] else hour
    return 60 * hour + int(found[2] or 0) + int(found[3] or 0) / 60, bool(found[4]) or not 1 <= hour <= 12
