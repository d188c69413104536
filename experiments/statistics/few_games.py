"""Figures from a handful of games, each of which counts as one try. Their intervals lean on no large numbers."""

import math
from bisect import bisect_right
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np

from ballast.experiments.running.rows import COUNTER, Schema
from ballast.experiments.statistics.estimates import ALPHA, Shape, critical
from ballast.experiments.statistics.measures import SHARE, Measure
from ballast.experiments.statistics.quantities import quantities
from ballast.sim.compile.records import Array
from ballast.sim.result import Scoring
from ballast.strategies.review.intervals import exact_share

POWER = 0.8  # how often a gap must be found, for the games to be said to reveal it
_DRAWS, _MOST_DRAWN = 20_000, 200  # tables that are imagined, and the games of each


@dataclass(frozen=True)
class Few:
    """The ratio of two sums over games."""

    above: Array
    below: Array
    shape: Shape = Shape.COUNT
    step: float = 0.0  # the least by which a game can change the sum above, if that is a count
    pending: float = 0.0  # what unfinished games would add to the sum below, if it is a score

    @classmethod
    def of(cls, above: Array, below: Array, shape: Shape = Shape.COUNT, step: float = 0.0) -> Self:
        """A game that adds nothing to either sum is no try."""
        counts = below > 0
        return cls(above[counts].astype(float), below[counts].astype(float), shape, step)

    @property
    def games(self) -> int:
        return int(np.count_nonzero(self.below))

    @cached_property
    def value(self) -> float:
        return float(self.above.sum() / self.below.sum())

    @cached_property
    def spread(self) -> float:
        """The standard deviation for one game."""
        squares = np.square(self.above - self.value * self.below).sum()
        return float(np.sqrt(squares / max(self.games - 1, 1)) * self.games / self.below.sum())

    @property
    def is_constant(self) -> bool:
        return self.spread <= 1e-9 * abs(self.value)

    def interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        """NaN where there is nothing to go on, as for the mean of one game."""
        value, games, total = self.value, self.games, float(self.below.sum())
        if self.shape == Shape.SHARE and 0 <= value <= 1:
            tries = self._tries(alpha)
            return exact_share(value * tries, tries, alpha)
        if games < 2:
            return math.nan, math.nan
        is_signed = self.shape == Shape.FREE or value < 0
        if self.is_constant:  # as many other games as may have gone unseen, each as far off as the figure is large
            reach = exact_share(0, games, alpha)[1] * max(abs(value), 1)
            return value - reach if is_signed else max(0.0, value - reach), value + reach
        # The spread is never taken as less than one more odd game would make it. Where games pile up on one value,
        # as at a limit, the few others say little of how odd that may be.
        odd = max(self.step / total, self._piled * abs(value) / 2 / games)
        half = critical(alpha, games - 1) * math.hypot(self.spread / math.sqrt(games), odd)
        if is_signed:
            return value - half, value + half
        # A few games mostly miss the rare long ones, and then look both shorter and more alike than games are.
        return max(0.0, value - half), value + half * (1 + min(half / value, 1.0))

    @property
    def _piled(self) -> float:
        """From 0 if no two games gave the same figure, to 1 if all did."""
        own = self.above[self.below > 0] / self.below[self.below > 0]
        return float(np.unique(own, return_counts=True)[1].max() - 1) / (self.games - 1)

    def sure_interval(self, alpha: float) -> tuple[float, float]:
        """For a share of wins, it covers the unfinished games' being all won or all lost."""
        if not self.pending or self.shape != Shape.SHARE:
            return self.interval(alpha)
        won, tries = self.value * self.games, self.games * (1 + self.pending / float(self.below.sum()))
        return exact_share(won, tries, alpha)[0], exact_share(won + tries - self.games, tries, alpha)[1]

    def _tries(self, alpha: float) -> float:
        """For many tries in a game, such as shots: as many separate ones as vary as much (Korn and Graubard)."""
        below, value, games = self.below, self.value, self.games
        if self._is_of_games or games < 2 or self.is_constant:
            return games
        tries = value * (1 - value) * games / self.spread**2
        tries = min(tries, float(below.sum())) * (critical(alpha, np.inf) / critical(alpha, games - 1)) ** 2
        return max(tries, float(below.sum() ** 2 / np.square(below).sum()))

    def chance_among(self, others: "Few", seed: int) -> float:
        """How often as many games, drawn from the others, give a figure as far out as this one, to either side."""
        drawn = min(self.games, _MOST_DRAWN)
        picks = np.random.default_rng(seed).integers(others.games, size=(_DRAWS, drawn))
        figures = others.above[picks].sum(axis=1) / others.below[picks].sum(axis=1)
        offs = (figures - others.value) * math.sqrt(drawn / self.games) - (self.value - others.value)
        fewer = min(np.count_nonzero(offs >= -1e-9), np.count_nonzero(offs <= 1e-9))
        return min(1.0, 2 * int(fewer) / _DRAWS)

    def distance(self, others: "Few") -> float:
        """From the others' figure, in standard errors. A game is taken to vary as much as in either set."""
        spread = max(self.spread, others.spread, others.step / math.sqrt(others.games), 1e-9)
        return (self.value - others.value) / (spread * math.sqrt(1 / self.games + 1 / others.games))

    @property
    def _is_of_games(self) -> bool:
        return self.shape == Shape.SHARE and self.below.min() == self.below.max() == 1

    def can_differ(self, others: "Few", alpha: float) -> bool:
        """Whether any outcome of so many games could leave the others' figure outside the interval."""
        return not self._is_of_games or self.gap_from(others, alpha) is not None

    def gap_from(self, others: "Few", alpha: float, games: int | None = None) -> float | None:
        """The distance from the others' figure that so many games would usually reveal, on its harder side."""
        from scipy import special  # slow to import

        games, value = games or self.games, others.value
        if self._is_of_games:
            return max(filter(None, (_rise(value, games, alpha), _rise(1 - value, games, alpha))), default=None)
        if games < 2:
            return None
        reach = critical(alpha, games - 1) + float(special.stdtrit(games - 1, POWER))
        return reach * max(self.spread, others.spread) / math.sqrt(games) or None


def _rise(share: float, games: int, alpha: float) -> float | None:
    """The smallest rise in a share at which the exact interval usually clears it."""
    from scipy import special

    wins = bisect_right(range(games + 1), share, key=lambda won: exact_share(won, games, alpha)[0])
    return float(special.betaincinv(wins, games - wins + 1, POWER)) - share if wins <= games else None


def sums_by_game(matrix: Array, schema: Schema, scoring: Scoring) -> dict[str, Array]:
    """What each of these rows adds to each sum, by the names that `Totals` gives the sums."""
    names = (*schema.common, *(COUNTER + name for name in schema.counters))
    return dict(zip(names, matrix.T, strict=True)) | quantities(matrix, schema, scoring)


def by_game(sums: Mapping[str, Array], measure: Measure, telling: Array | None = None) -> Few:
    """A metric of the games that are marked as telling, or of all."""
    rows = slice(None) if telling is None else telling

    def total(names: tuple[str, ...]) -> Array:
        own = (COUNTER + name if not measure.common and COUNTER + name in sums else name for name in names)
        return sum((sums[name][rows].astype(float) for name in own), np.zeros(len(sums["games"]))[rows])

    above, below = (total(measure.of) - total(measure.less)) * measure.scale / measure.parts, total(measure.per)
    shape = Shape.FREE if measure.is_signed else Shape.SHARE if measure.unit == SHARE else Shape.COUNT
    few = Few.of(above, below, shape, 1.0 if np.array_equal(above, np.rint(above)) else 0.0)
    if few.games and above[below == 0].any():  # such as kills for each loss, in a game with kills and no loss
        counts = (below > 0) | (above != 0)
        few = replace(few, above=above[counts], below=below[counts])
    return replace(few, pending=float(total((measure.pending,)).sum())) if measure.score else few
