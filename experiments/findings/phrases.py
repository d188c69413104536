"""Figures in a designer's words. A number shows only the digits that its interval supports."""

import math
from collections.abc import Sequence

from ballast.experiments.statistics.estimates import Estimate
from ballast.experiments.statistics.measures import COUNT, SHARE

_SHOWN_UNFINISHED = 0.001


def decimals(low: float, high: float, value: float) -> int:
    """Enough places to show the interval's half-width to between one and two digits."""
    reach = (high - low) / 2 if math.isfinite(high - low) and high > low else abs(value) / 20 or 1
    return min(4, max(0, -math.floor(math.log10(reach / 4))))


def number(value: float, places: int) -> str:
    text = f"{value:,.{places}f}"
    return text.lstrip("-") if float(text.replace(",", "")) == 0 else text.replace("-", "−")


def amount(value: float, unit: str, places: int | None = None, change: bool = False) -> str:
    """A figure with its unit. A change in a share is in points."""
    scaled = value * (100 if unit == SHARE else 1)
    text = number(scaled, places) if places is not None else f"{float(f'{scaled:.4g}'):,g}".replace("-", "−")
    if unit == COUNT or (unit == SHARE and not change):
        return text + ("%" if unit == SHARE else "")
    word = "points" if unit == SHARE else unit
    return f"{text} {word.removesuffix('s') if text == '1' else word}"


def places_for(value: float, ends: tuple[float, float], unit: str) -> int:
    factor = 100 if unit == SHARE else 1
    return decimals(ends[0] * factor, ends[1] * factor, value * factor)


def with_interval(value: float, ends: tuple[float, float], unit: str, change: bool = False) -> str:
    """Such as `54.1% (51.9 to 56.3)` or `31 turns (23 to 39)`."""
    places, factor = places_for(value, ends, unit), 100 if unit == SHARE else 1
    if not math.isfinite(ends[0] + ends[1]):
        return f"{amount(value, unit, places, change)} (too few games for an interval)"
    low, high = (number(end * factor, places) for end in ends)
    return f"{amount(value, unit, places, change)} ({low} to {high})"


def stated(estimate: Estimate, unit: str, change: bool = False, signed: bool = False) -> str:
    return ("+" if signed and estimate.value > 0 else "") + with_interval(
        estimate.value, estimate.interval(), unit, change
    )


def from_to(before: float, after: float, ends: tuple[float, float], unit: str) -> str:
    """Two figures, to the digits that the interval of their difference supports."""
    places = places_for(after - before, ends, unit)
    return f"from {amount(before, SHARE if unit == SHARE else COUNT, places)} to {amount(after, unit, places)}"


def size_of(value: float, ends: tuple[float, float], unit: str) -> str:
    """A change without its sign, for a sentence that gives the direction in words."""
    return with_interval(abs(value), ends if value >= 0 else (-ends[1], -ends[0]), unit, change=True)


def rounded_up(value: float, unit: str) -> str:
    """A bound on a change, to two digits and never understated."""
    step = 10.0 ** (math.floor(math.log10(value)) - 1) if value > 0 else 1.0
    return amount(math.ceil(value / step - 1e-9) * step, unit, change=True)


def about(count: float) -> str:
    """A number of games, rounded up to two digits."""
    step = 10 ** max(1, math.floor(math.log10(max(count, 1))) - 1)
    return f"{math.ceil(count / step) * step:,}"


def unfinished_aside(share: float, several: bool = False) -> str:
    """What goes beside every score."""
    if share == 0:
        return "Every game finished."
    size = "Under 0.1%" if share < _SHOWN_UNFINISHED else f"{'Up to ' if several else ''}{100 * share:.1f}%"
    return f"{size} of games were unfinished."


def listed(items: Sequence[str], most: int = 4) -> str:
    shown = [*items[: most - 1], f"{len(items) - most + 1:,} more"] if len(items) > most else list(items)
    return " and ".join(filter(None, [", ".join(shown[:-1]), *shown[-1:]]))


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]
