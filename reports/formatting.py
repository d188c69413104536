"""Stored figures as text, to the same digits as the findings give them."""

import math
from collections.abc import Iterable

from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.phrases import counted as counted
from ballast.experiments.schema import findings
from ballast.experiments.schema.figures import Figure, Metric, Range
from ballast.experiments.schema.summary import Axis, Cell
from ballast.experiments.statistics.measures import COUNT, POINTS, SHARE
from ballast.experiments.studies.grid import VARIANT
from ballast.reports.blocks import Column, Entry
from ballast.reports.inputs.study import UNFINISHED, bots_by_team

NOTHING = "–"
SCORE = Metric(label="score", unit=SHARE, score=True)
PERCENT = Metric(label="share", unit=SHARE)
UNFINISHED_COLUMN = Column("Unfinished", UNFINISHED, "figure")
_SIGNS = {
    "established": "●", "ruled_out": "⊘", "uncertain": "?", "measured": "≡", "depends": "⇄",
    "met": "✓", "missed": "✕", "undecided": "?",
}  # fmt: skip
MARKS = {mark: f"{_SIGNS[mark]} {word}" for mark, word in findings.MARKS.items()}
MEANINGS = {
    "established": "The games show it, allowing for how many things were tested. Read its size before you act on it.",
    "ruled_out": "The fault or effect, if there is one, is too small to matter.",
    "uncertain": "These games cannot tell. That does not mean that there is nothing there.",
    "depends": "Bots that play differently give clearly different answers. Expect your own table to lie anywhere in "
    "that range or beyond it, and settle it with people.",
    "measured": "A plain figure or remark, which tests nothing.",
    "met": "The whole interval lies inside your target, and no other bot clearly misses it.",
    "missed": "The whole interval lies outside your target.",
    "undecided": "The interval lies across an end of your target, so it could be met or missed.",
}


def trust(finding: findings.Finding) -> str:
    """What a finding's mark and its opinions mean for someone who would act on it."""
    if finding.holds is False:
        return MEANINGS["depends"]
    others = "Bots that play differently bear it out, so it is more likely to hold for people too."
    if not finding.holds:
        others = "Not all the other bots had games enough to confirm or deny it." if finding.opinions else ""
    return phrases.sentences(MEANINGS[finding.mark], others)


def factor(metric: Metric) -> int:
    return phrases.factor(metric.unit)


def entry(figure: Figure | None, metric: Metric) -> Entry:
    """A figure, with its interval beside it."""
    if figure is None or figure.value is None:
        return Entry(NOTHING)
    value, scale = figure.value, factor(metric)
    low, high = (math.nan if end is None else end * scale for end in (figure.low, figure.high))
    places = phrases.places_for(value, (low / scale, high / scale), metric.unit)
    sign, percent = (
        "+" * (metric.change and round(value * scale, places) > 0),
        "%" * (metric.unit == SHARE and not metric.change),
    )
    ends = f"{phrases.number(low, places)} to {phrases.number(high, places)}" if high >= low else "no interval"
    ends = "exactly" if high == low else ends
    numbers = tuple(None if each is None else round(each, 6) for each in (value, figure.low, figure.high))
    return Entry(f"{sign}{phrases.number(value * scale, places)}{percent}", ends, numbers)


def stated(figure: Figure | None, metric: Metric) -> str:
    text, ends, _ = entry(figure, metric)
    return f"{text} ({ends})" if ends else "not measured"


def count(number: int) -> Entry:
    return Entry(f"{number:,}", "", (number,))


def share(value: float | None) -> Entry:
    """A plain share of the games played, which estimates nothing."""
    return Entry(NOTHING) if value is None else Entry(f"{100 * value:.1f}%", "", (round(value, 6),))


def unit_of(metric: Metric) -> str:
    if metric.unit == SHARE:
        return "percentage points" if metric.change else "%"
    return "" if metric.unit == COUNT or metric.unit in metric.label else metric.unit


def is_plural(metric: Metric) -> bool:
    """As in `side 1’s points` and `points of the elves`, but not `mean of all sides’ points`."""
    return metric.unit == POINTS and (metric.label.endswith("’s points") or metric.label.startswith("points "))


def scale_label(metric: Metric) -> str:
    return phrases.capital(metric.label) + (f" ({unit_of(metric)})" if unit_of(metric) else "")


def column(name: str, metric: Metric, hidden: bool = False) -> Column:
    title = phrases.capital(metric.label) if unit_of(metric) == "%" else scale_label(metric)
    return Column(title, name, "figure", hidden)


def as_change(metric: Metric, label: str | None = None) -> Metric:
    return Metric(label=label or f"change in {metric.label}", unit=metric.unit, score=metric.score, change=True)


def axis_label(axis: Axis) -> str:
    return phrases.capital(axis.label) + ("" if axis.name in (VARIANT, axis.label) else f" ({axis.name})")


def axis_column(axis: Axis) -> Column:
    key = "" if axis.name == VARIANT else axis.name
    return Column(phrases.capital(axis.label), key, "number" if axis.numbers else "text")


def level_entry(axis: Axis, level: int) -> Entry:
    return Entry(axis.levels[level], "", (axis.numbers[level],) if axis.numbers else ())


def wanted(target: Range, metric: Metric) -> str:
    return phrases.wanted(target.low, target.high, metric.unit, metric.change)


def unfinished(shares: Iterable[float | None]) -> str:
    """What stands beside every picture of scores."""
    known = [each for each in shares if each is not None]
    return phrases.unfinished_aside(max(known), several=len(known) > 1) if known else ""


def unfinished_in(cells: Iterable[Cell]) -> str:
    return unfinished(cell[UNFINISHED].value for cell in cells)


def line_up(cell: Cell) -> Entry:
    bots = bots_by_team(cell)
    return Entry(" v ".join(bots if len(set(bots)) > 1 else bots[:1]))
