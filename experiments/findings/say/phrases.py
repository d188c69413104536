"""Figures in a designer's words. A number shows only the digits that its interval supports."""

import math
from collections.abc import Sequence

from ballast.experiments.statistics.measures import COUNT, SHARE
from ballast.sim.wording.parts import sentences as sentences

SHOWN_UNFINISHED = 0.001
_MOST_PLACES = 4


def decimals(low: float, high: float, value: float) -> int:
    """Enough places to show the interval's half-width to between one and two digits."""
    if all(math.isnan(each) or abs(each - round(each)) < 1e-9 for each in (low, high, value) if not math.isinf(each)):
        return 0
    reach = (high - low) / 2 if math.isfinite(high - low) and high > low else abs(value) / 20 or 1
    return min(_MOST_PLACES, max(0, -math.floor(math.log10(reach / 4))))


def number(value: float, places: int) -> str:
    text = f"{value:,.{places}f}"
    return text.lstrip("-") if float(text.replace(",", "")) == 0 else text.replace("-", "−")


def factor(unit: str) -> int:
    return 100 if unit == SHARE else 1


def amount(value: float, unit: str, places: int | None = None, change: bool = False) -> str:
    """A figure with its unit. A change in a share is in points."""
    scaled = value * factor(unit)
    places = len(f"{scaled:.4g}".partition(".")[2]) * (abs(scaled) < 1000) if places is None else places
    text = number(scaled, places)
    if unit == COUNT or (unit == SHARE and not change):
        return text + ("%" if unit == SHARE else "")
    word = "points" if unit == SHARE else unit
    return f"{text} {word.removesuffix('s') if text.lstrip('−') == '1' else word}"


def places_for(value: float, ends: tuple[float, float], unit: str) -> int:
    """A share that is not quite none or all never reads as if it were."""
    places = decimals(ends[0] * factor(unit), ends[1] * factor(unit), value * factor(unit))
    while unit == SHARE and places < 2 and 0 < value < 1 and round(100 * value, places) in (0, 100):
        places += 1
    return places


def with_interval(
    value: float, ends: tuple[float, float], unit: str, change: bool = False, places: int | None = None
) -> str:
    """Such as `54.1% (51.9 to 56.3)`, `31 turns (23 to 39)` or `exactly 2 turns`."""
    places = places_for(value, ends, unit) if places is None else places
    text = amount(value, unit, places, change)
    if not math.isfinite(ends[0] + ends[1]):
        return f"{text} (too few games for an interval)"
    if ends[1] - ends[0] < 1e-9:
        return f"exactly {text}"
    low, high = (number(end * factor(unit), places) for end in ends)
    return f"{text} ({low} to {high})"


def course(before: float, after: float, ends: tuple[float, float], unit: str) -> tuple[int, float]:
    """The places to which two figures are shown, and their difference such that the three add up as shown."""
    places = places_for(after - before, ends, unit)
    for each in (places, places + 1):
        first, last, change = (round(value * factor(unit), each) for value in (before, after, after - before))
        if math.isclose(last - first, change, abs_tol=1e-9):
            return each, after - before
    first, last = (round(value * factor(unit), places) for value in (before, after))
    return places, (last - first) / factor(unit)


def rounded_up(value: float, unit: str) -> str:
    """A bound on a change, to two digits and never understated."""
    step = 10.0 ** (math.floor(math.log10(value)) - 1) if value > 1e-9 else 1.0
    return amount(math.ceil(max(value, 0) / step - 1e-9) * step, unit, change=True)


def wanted(low: float | None, high: float | None, unit: str, change: bool = False) -> str:
    """A target's range."""
    least, most = (None if end is None else amount(end, unit, change=change) for end in (low, high))
    if least is None or most is None:
        return f"at most {most}" if least is None else f"at least {least}"
    return f"{least.partition(' ')[0]} to {most}"


def about(count: float) -> str:
    """A number of games, rounded up to two digits."""
    step = 10 ** max(1, math.floor(math.log10(max(count, 1))) - 1)
    return f"{math.ceil(count / step) * step:,}"


def unfinished_aside(share: float, several: bool = False) -> str:
    """What goes beside a score."""
    if share == 0:
        return "Every game finished."
    size = "Under 0.1%" if share < SHOWN_UNFINISHED else f"{'Up to ' if several else ''}{100 * share:.1f}%"
    return f"{size} of games were unfinished."


def listed(items: Sequence[str], most: int = 4, last: str = "and") -> str:
    shown = [*items[: most - 1], f"{len(items) - most + 1:,} more"] if len(items) > most else list(items)
    return f" {last} ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def table_mean(has_partners: bool) -> str:
    """What an edge in points is taken from. Teams of unlike sizes count alike in it."""
    return "the mean of the teams" if has_partners else "the mean of its table"
