"""Stopping early. Looks come at fixed numbers of blocks, so neither workers nor an interruption change the result."""

import math
from collections.abc import Iterator, Sequence

from ballast.experiments.running.cells import Entry
from ballast.experiments.schema.figures import Figure
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.studies.study import DEFAULT_GAMES, MOST_GAMES

FIRST_LOOK = 50  # blocks; with fewer, a spread that is small by chance would stop too many series


def looks(growth: float) -> Iterator[int]:
    blocks = FIRST_LOOK
    while True:
        yield blocks
        blocks = math.ceil(blocks * growth)


def half_width(figure: Figure) -> float:
    low, high = figure.low, figure.high
    return math.inf if low is None or high is None else (high - low) / 2


def play_to_precision(
    experimenter: Experimenter, entries: Sequence[Entry], metric: str, precision: float, cap: int | None
) -> None:
    """Play each series until its interval for the metric reaches no farther than `precision` to each side."""
    going = list(entries)
    for blocks in looks(1.25):
        most = {entry: entry.blocks_for(cap or MOST_GAMES) for entry in going}
        experimenter.ensure({entry: min(blocks, most[entry]) for entry in going})
        going = [
            sample.entry
            for sample in experimenter.measurer.samples((entry for entry in going if blocks < most[entry]), blocks)
            if (sample[metric].known or sample.games < DEFAULT_GAMES)
            and (metric not in sample.figures or half_width(sample.figures[metric]) > precision)
        ]
        if not going:
            return


def short_of_precision(measurer: Measurer, entries: Sequence[Entry], metric: str, precision: float | None) -> list[str]:
    """A note, if any series stopped before it was as precise as was asked."""
    figures = [cell.metrics.get(metric) for cell in measurer.summaries(list(entries))]
    short = sum(precision is not None and (not each or half_width(each) > precision) for each in figures)
    if not short:
        return []
    return [
        f"{short:,} of {len(figures):,} series stopped before {metric} was known to ±{precision:g}: they reached the "
        f"cap on games (--games, or {MOST_GAMES:,}), or their games do not give that figure."
    ]
