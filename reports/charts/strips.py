"""Where a finding's own figures lie on their scale. A page has hundreds of these, so a template draws them."""

from dataclasses import dataclass

from ballast.experiments.schema.findings import Plot, Quote
from ballast.reports.charts.canvas import Scale


@dataclass(frozen=True)
class Strip:
    """Places are percentages of the width."""

    quote: Quote
    dot: float | None
    bar: tuple[float, float] | None
    line: float | None
    band: tuple[float, float] | None


def strips(plot: Plot) -> list[Strip]:
    target = (plot.target.low, plot.target.high) if plot.target else None
    scale = Scale("", even=plot.line, target=target)
    numbers = [each for quote in plot.quotes for each in (quote.value, quote.low, quote.high) if each is not None]
    left, right = scale.limits(numbers)

    def at(number: float) -> float:
        return round(100 * (number - left) / (right - left), 1) if right > left else 50.0

    def span(low: float | None, high: float | None) -> tuple[float, float] | None:
        return None if low is None or high is None else (at(low), round(max(0.0, at(high) - at(low)), 1))

    line, band = None if plot.line is None else at(plot.line), span(*scale.band((left, right))) if target else None
    return [
        Strip(each, None if each.value is None else at(each.value), span(each.low, each.high), line, band)
        for each in plot.quotes
    ]
