"""A cell's totals as figures with intervals."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Any

import numpy as np

from ballast.experiments.running.cells import Entry
from ballast.experiments.running.rows import Schema
from ballast.experiments.statistics.estimates import ALPHA, Case, Estimate, Shape, critical, figure, ratios
from ballast.experiments.statistics.measures import SHARE, Measure, own_measure
from ballast.experiments.statistics.totals import POINTS, Totals, positions
from ballast.sim.records import Array


@dataclass(frozen=True)
class Sample:
    """What one cell's games show. `estimate` has every metric of the run, NaN where this cell has none."""

    entry: Entry
    totals: Totals
    estimate: Estimate
    index: Mapping[str, int]
    present: list[str]
    quantiles: Mapping[str, tuple[float, float]]  # their intervals, which are not symmetric

    def __getitem__(self, metric: str) -> Estimate:
        return self.estimate[self.index[metric]]

    @property
    def games(self) -> int:
        return self.estimate.games

    @cached_property
    def figures(self) -> dict[str, dict[str, float | None]]:
        values, lows, highs = (array[Case.FINISHED] for array in (self.estimate.cases, *self.estimate.intervals()))
        ends = {name: (lows[self.index[name]], highs[self.index[name]]) for name in self.present} | {**self.quantiles}
        return {name: figure(values[self.index[name]], *ends[name]) for name in self.present}

    def summary(self) -> dict[str, Any]:
        """The cell as `summary.json` holds it."""
        cell, totals, numbers = self.entry.cell, self.totals, range(1, self.entry.sides + 1)
        return {
            "params": cell.params,
            "bots": list(cell.bots),
            "games": self.games,
            "wins": [totals[f"bot_{number}_wins"] for number in numbers],
            "draws": totals["draws"],
            "unfinished": totals["unfinished"],
            "side_wins": [totals[f"side_{number}_wins"] for number in numbers],
            "role": cell.role,
            "changes": cell.changes,
            "earlier": cell.earlier,
            "seats": "rotate" if cell.rotate else "fixed",
            "deals": cell.deals,
            "metrics": self.figures,
        }


class Gauge:
    """Turns totals into samples, for one run's metrics."""

    def __init__(self, measures: Mapping[str, Measure], schema: Schema) -> None:
        self.measures, self.schema = measures, schema
        self.index = {name: position for position, name in enumerate(measures)}
        self._shapes = np.array([_shape(measure) for measure in measures.values()])
        self._recipes: dict[tuple[int, int], tuple[list[str], _Mix, _Mix]] = {}

    def sample(self, entry: Entry, totals: Totals) -> Sample:
        present, above, below = self._recipe(entry)
        played = totals.by_group("games")
        unfinished = totals["unfinished"] / max(totals["games"], 1)
        shape = (len(played), len(Case), len(self.measures))
        tops, bottoms = above(totals.sums).reshape(shape), below(totals.sums).reshape(shape)
        scales = [each.scale / (POINTS if each.score else 1) for each in self.measures.values()]
        estimate = ratios(tops * scales, bottoms, self._shapes, played, totals.blocks, unfinished)
        quantiles = {}
        for name, measure in self.measures.items():
            if measure.quantile and totals.blocks:
                value, low, high = (measure.scale * end for end in _quantile(totals, measure.quantile))
                reach = max(high - value, value - low) / critical(ALPHA, np.inf)
                estimate.cases[:, self.index[name]] = value
                estimate.influence[:, :, self.index[name]] = 0
                estimate.own[:, self.index[name]] = reach**2
                quantiles[name] = low, high
        return Sample(entry, totals, estimate, self.index, present, quantiles)

    def _recipe(self, entry: Entry) -> tuple[list[str], "_Mix", "_Mix"]:
        """The cell's metrics, and what takes its sums to the top and the bottom of each ratio."""
        key = entry.sides, id(entry.metrics)  # `Cells` keeps one tuple for all cells with the same metrics
        if key not in self._recipes:
            own = {metric.name: own_measure(metric) for metric in entry.metrics if metric.name in self.index}
            common = {name: each for name, each in self.measures.items() if each.common and each.sides <= entry.sides}
            place = positions(self.schema)
            above, below = np.zeros((2, max(place.values()) + 1, len(Case), len(self.measures)))
            for name, measure in (common | own).items():
                column = self.index[name]
                for names, matrix in ((measure.of, above), (() if measure.quantile else measure.per, below)):
                    np.add.at(matrix[:, :, column], [place[each] for each in names], 1)
                if measure.score:
                    above[place["unfinished"], Case.MOST, column] = POINTS
                    below[place["unfinished"], Case.LEAST :, column] = 1
            self._recipes[key] = (
                [*common, *own],
                _Mix(above.reshape(len(above), -1)),
                _Mix(below.reshape(len(below), -1)),
            )
        return self._recipes[key]


class _Mix:
    """Multiplying by a matrix that is nearly all zeros, in whole numbers."""

    def __init__(self, matrix: Array) -> None:
        used = matrix != 0
        used[0] = True  # so that no column is left with nothing to add up
        columns, self._rows = np.nonzero(used.T)
        self._weights = matrix[self._rows, columns].astype(np.int64)
        self._starts = np.searchsorted(columns, np.arange(matrix.shape[1]))

    def __call__(self, sums: Array) -> Array:
        return np.add.reduceat(sums[:, self._rows] * self._weights, self._starts, axis=1).astype(float)


def _shape(measure: Measure) -> Shape:
    return Shape.FREE if measure.quantile else Shape.SHARE if measure.unit == SHARE else Shape.COUNT


def _quantile(totals: Totals, level: float) -> tuple[float, float, float]:
    """A quantile of length with Woodruff's interval: the lengths at the ends of the interval of its rank.

    Lengths are whole, so an interval that holds only one reaches half a turn to each side.
    """
    turns, counts = totals.lengths()
    reached, played = np.cumsum(counts), totals.by_group("games")

    def at(share: float) -> float:
        return float(turns[min(np.searchsorted(reached, share * reached[-1]), len(turns) - 1)])

    value = at(level)
    if totals.blocks < 2:
        return value, np.nan, np.nan
    ranks = np.stack([totals.at_most(int(value)), totals.at_most(int(value) - 1)], axis=1)
    rank = ratios(ranks, played[:, None].repeat(2, axis=1), Shape.FREE, played, totals.blocks, 0.0)
    reach = critical(ALPHA, rank.freedom) * float(np.sqrt(rank.variance().max()))
    low, high = at(level - reach), at(level + reach)
    return (value, low, high) if low < high else (value, max(0.0, low - 0.5), high + 0.5)
