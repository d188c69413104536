"""Turning a series' totals into its sample."""

from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from ballast.experiments.running.cells import Entry
from ballast.experiments.running.rows import Schema
from ballast.experiments.statistics.estimates import (
    ALPHA,
    Case,
    Estimate,
    Shape,
    critical,
    ratios,
)
from ballast.experiments.statistics.measures import (
    MEAN_POINTS,
    POINTS,
    SHARE,
    Measure,
    own_measure,
)
from ballast.experiments.statistics.samples import Sample
from ballast.experiments.statistics.totals import Totals, positions
from ballast.sim.compile.records import Array
from ballast.sim.result import WHOLE

_BLOCKS_TO_CALL_FIXED = 10  # with fewer, games of one length could be chance, and the length gets no interval
_COUNTED_IN_TURNS = ("first_round_rate", "contact_turn", "lead_changes", "comeback_rate")


class Estimator:
    """Turns totals into samples, for one run's metrics."""

    def __init__(self, measures: Mapping[str, Measure], schema: Schema) -> None:
        self.measures, self.schema = measures, schema
        self.index = {name: position for position, name in enumerate(measures)}
        self._shapes = np.array([_shape(measure) for measure in measures.values()])
        self._recipes: dict[tuple[object, ...], tuple[list[str], _Mix, _Mix]] = {}

    def sample(self, entry: Entry, totals: Totals) -> Sample:
        present, above, below = self._recipe(entry)
        played = totals.by_group("games")
        unfinished = totals["unfinished"] / max(totals["games"], 1)
        shape = (len(played), len(Case), len(self.measures))
        tops, bottoms = above(totals.sums).reshape(shape), below(totals.sums).reshape(shape)
        if totals["unfinished"] and self.schema.has_points:
            self._allow_for_unfinished(tops, totals, present)
        scales, parts = np.array([(each.scale, each.parts) for each in self.measures.values()]).T
        idle = self._idle(entry, totals)
        estimate = ratios(tops * scales / parts, bottoms, self._shapes, played, totals.blocks, unfinished)
        estimate = replace(
            estimate,
            blocks=estimate.blocks * self._tries(entry, estimate),
            shape=self._shapes.copy(),
            top=np.full(len(self.measures), np.inf),
            trainings=max(1, entry.trainings),
        )
        if not totals.blocks:
            return Sample(entry, estimate, self.index, {}, None, idle, False, totals, present)
        turns = totals.lengths()[0]
        fixed = int(turns[0]) if turns[0] == turns[-1] else None
        quantiles = self._set_lengths(estimate, totals, fixed)
        lacks_points = self.schema.has_points and 0 < totals["pointed"] < totals["finished"]
        return Sample(entry, estimate, self.index, quantiles, fixed, idle, lacks_points, totals, present)

    def _tries(self, entry: Entry, estimate: Estimate) -> Array:
        """Where each game has its own deal, a few blocks may agree on a middling score by mere chance."""
        tries = np.array([_tries_in_a_block(each, entry) for each in self.measures.values()])
        return tries if entry.seating.one_deal else np.where(estimate.cases % 1 == 0, tries, 1)

    def _allow_for_unfinished(self, tops: Array, totals: Totals, present: list[str]) -> None:
        """They could have ended with any points as low or as high as those of the finished games."""
        least, most = totals.points
        for measure in (self.measures[name] for name in present):
            if measure.score and measure.unit == POINTS:
                ends = (least - most, most - least) if measure.less else (least, most)
                tops[:, Case.LEAST :, self.index[measure.name]] += np.outer(totals.by_group(measure.pending), ends)

    def _idle(self, entry: Entry, totals: Totals) -> frozenset[str]:
        pointed = self.schema.has_points and totals["pointed"] > 0
        zero_sum = pointed and not totals["unbalanced"] and entry.scoring.has_rivals
        losses = totals["losses"]

        def is_idle(measure: Measure) -> bool:
            if measure.unit == POINTS:
                return not pointed or (zero_sum and (bool(measure.less) or measure.name == MEAN_POINTS))
            if measure.name.startswith("leader."):
                return not totals[measure.per[0]]
            return not losses and (bool(measure.less) or measure.name == "loss_rate")

        return frozenset(
            name
            for name, each in self.measures.items()
            if each.common and (is_idle(each) or not each.applies(entry.seating))
        )

    def _set_lengths(self, estimate: Estimate, totals: Totals, fixed: int | None) -> dict[str, tuple[float, float]]:
        """Lengths know what a ratio does not: that they are whole, or all alike, or stop at a limit."""
        (turns, counts), quantiles = totals.lengths(), {}
        longest = counts[turns == turns[-1]].sum()  # a rule of the game that ends it shows as a pile of these
        at_the_limit = totals["unfinished"] or longest > max(totals.seating.block_size, counts.sum() / 10)
        for column, (name, measure) in enumerate(self.measures.items()):
            if fixed == 0 and (measure.is_length or name in _COUNTED_IN_TURNS):
                estimate.cases[:, column] = np.nan
            elif fixed and measure.is_length:
                estimate.shape[column] = Shape.FREE
                _set(estimate, column, measure.scale * fixed, 0 if totals.blocks >= _BLOCKS_TO_CALL_FIXED else np.nan)
            elif measure.is_length:
                estimate.top[column] = measure.scale * turns[-1] if at_the_limit else np.inf
                if measure.quantile:
                    value, low, high = (measure.scale * end for end in _quantile(totals, measure.quantile, estimate))
                    _set(estimate, column, value, max(high - value, value - low) / critical(ALPHA, np.inf))
                    quantiles[name] = max(low, measure.scale * turns[0]), min(high, measure.scale * turns[-1])
        return quantiles

    def _recipe(self, entry: Entry) -> tuple[list[str], "_Mix", "_Mix"]:
        """The cell's metrics, and what takes its sums to the top and the bottom of each ratio."""
        # `Cells` keeps one tuple for all cells with the same metrics.
        key = entry.scoring, entry.seating.places, id(entry.metrics)
        if key not in self._recipes:
            named = {each.declared: name for name, each in self.measures.items() if not each.common}
            counters = self.schema.counters
            own = {named[each.name]: own_measure(each, counters) for each in entry.metrics if each.name in named}
            common = {name: each for name, each in self.measures.items() if each.common and each.applies(entry.seating)}
            place = positions(self.schema)
            above, below = np.zeros((2, max(place.values()) + 1, len(Case), len(self.measures)))
            for name, measure in (common | own).items():
                column = self.index[name]
                for names, matrix in ((measure.of, above), (() if measure.quantile else measure.per, below)):
                    np.add.at(matrix[:, :, column], [place[each] for each in names], 1)
                np.add.at(above[:, :, column], [place[each] for each in measure.less], -1)
                if measure.score:
                    below[place[measure.pending], Case.LEAST :, column] = 1
                if measure.score and measure.unit == SHARE:
                    even = WHOLE // len(entry.scoring.teams) if measure.less else 0
                    above[place[measure.pending], Case.LEAST :, column] = -even, WHOLE - even
            self._recipes[key] = (
                [*common, *own],
                _Mix(above.reshape(len(above), -1)),
                _Mix(below.reshape(len(below), -1)),
            )
        return self._recipes[key]


class _Mix:
    """Multiplying by a matrix that is nearly all zeros, in whole numbers."""

    def __init__(self, matrix: Array) -> None:
        columns, rows = np.nonzero(matrix.T)
        weights = matrix[rows, columns].astype(np.int64)[:, None]
        ranks = np.arange(len(columns)) - np.searchsorted(columns, columns)
        # Every column's first term, then the second of those that have one, and so on.
        self._terms = [(columns[at], rows[at], weights[at]) for at in (ranks == each for each in np.unique(ranks))]
        self._width = matrix.shape[1]

    def __call__(self, sums: Array) -> Array:
        mixed, by_quantity = np.zeros((self._width, len(sums)), sums.dtype), np.ascontiguousarray(sums.T)
        for columns, rows, weights in self._terms:
            mixed[columns] += by_quantity[rows] * weights
        return np.ascontiguousarray(mixed.T, float)


def _set(estimate: Estimate, column: int, value: float, error: float) -> None:
    estimate.cases[:, column], estimate.influence[:, :, column], estimate.own[:, column] = value, 0, error**2
    estimate.floor[:, column] = 0


def _tries_in_a_block(measure: Measure, entry: Entry) -> int:
    """For a score that was the same in every block. A deal can favour a side or the starter, so its games count once
    for each starter. It favours a bot that takes every seat in turn far less, so there every game counts, as it
    does wherever each game has its own deal."""
    if not measure.score or measure.per != ("finished",):
        return 1
    if not entry.seating.one_deal:
        return entry.block_size // entry.seating.repeats
    return entry.block_size if measure.name.startswith("bot_") and entry.cell.rotate else entry.sides


def _shape(measure: Measure) -> Shape:
    return (
        Shape.FREE if measure.quantile or measure.is_signed else Shape.SHARE if measure.unit == SHARE else Shape.COUNT
    )


def _quantile(totals: Totals, level: float, like: Estimate) -> tuple[float, float, float]:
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
    rank = replace(rank, trainings=like.trainings)
    reach = critical(ALPHA, rank.freedom) * float(np.sqrt(rank.variance().max()))
    low, high = at(level - reach), at(level + reach)
    return (value, low, high) if low < high else (value, max(0.0, low - 0.5), high + 0.5)
