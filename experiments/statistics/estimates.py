"""Figures with their uncertainty, in a form that can be added and subtracted without losing the shared luck.

A figure is a ratio of two sums over groups of blocks. Each group pulls it off its true value by a little, its
influence, and the squares of those add up to its variance. Cells on the same seeds have the same groups, so the
influences of a difference are the differences of influences, and luck that both cells had cancels.
"""

from dataclasses import dataclass, replace
from enum import IntEnum
from functools import lru_cache
from typing import Any

import numpy as np

from ballast.experiments.schema.figures import Figure
from ballast.sim.compile.records import Array
from ballast.sim.seating import training_of

ALPHA = 0.05
MANY_UNFINISHED = 0.05

# Two variants may play most deals alike and a rare one very differently. If no such deal has come up, their luck seems
# to cancel exactly. So a difference always keeps the variance that this many blocks would add if they did not cancel.
_UNSEEN_BLOCKS = 15
_NO_SPREAD = 1e-24  # a variance, relative to the figure squared, that is only rounding


class Case(IntEnum):
    """What is made of unfinished games. Figures other than scores are the same in all three."""

    FINISHED = 0
    LEAST = 1
    MOST = 2


class Shape(IntEnum):
    """The bounds that a figure's interval must respect."""

    FREE = 0
    SHARE = 1
    COUNT = 2


_SHARE, _COUNT = Shape.SHARE.value, Shape.COUNT.value  # NumPy is slow to compare with an enum
_ARRAYS = ("cases", "influence", "own", "floor", "shape", "blocks", "top")


@lru_cache(1024)
def critical(alpha: float, freedom: float) -> float:
    """How many standard errors a two-sided interval reaches, by Student's t."""
    from scipy import special  # slow to import

    return float(-special.stdtrit(freedom, alpha / 2)) if freedom >= 1 else np.nan


def wilson(share: Any, trials: Any, reach: float) -> tuple[Array, Array]:
    """Wilson's score interval, for a number of trials that need not be whole."""
    pull = reach**2 / trials
    centre, half = share + pull / 2, np.sqrt(pull * share * (1 - share) + pull**2 / 4)
    low, high = (centre - half) / (1 + pull), (centre + half) / (1 + pull)
    return np.minimum(np.maximum(low, 0), share), np.minimum(np.maximum(high, share), 1)


@dataclass(frozen=True)
class Estimate:
    """One figure or a row of them. Arrays have an axis for the three cases, before that of the figures."""

    cases: Array
    influence: Array  # with a first axis for the groups
    own: Array  # variance that is shared with no other figure
    freedom: int
    games: int  # of the smallest cell behind it
    floor: Array  # variance that no cancelling of shared luck can take away
    unfinished: float  # the largest share among the cells behind it
    # A cell's own figures have these; sums and differences do not need them.
    shape: Any = Shape.FREE
    blocks: Any = 0  # the separate tries behind it: at least the blocks in which it had anything to count
    top: Any = np.inf  # a limit that it is known not to pass
    trainings: int = 1  # of its bots, which take turns to play the groups

    def __getitem__(self, index: Any) -> "Estimate":
        fields = vars(self)
        taken = {name: fields[name][..., index] for name in _ARRAYS if getattr(fields[name], "ndim", 0)}
        return Estimate(**fields | taken)

    def __add__(self, other: "Estimate | float") -> "Estimate":
        if not isinstance(other, Estimate):
            return replace(self, cases=self.cases + other, shape=Shape.FREE, top=np.inf)
        trainings = max(self.trainings, other.trainings)
        apart = [each for each in (self, other) if 1 < each.trainings < trainings]
        shorter, longer = sorted((self.influence, other.influence), key=len)
        influence = longer.copy()
        influence[: len(shorter)] += shorter
        return Estimate(
            self.cases + other.cases,
            influence,
            self.own + other.own + sum(each.between() for each in apart),
            min(self.freedom, other.freedom),
            min(self.games, other.games),
            self.floor + other.floor,
            max(self.unfinished, other.unfinished),
            trainings=trainings,
        )

    def __mul__(self, factor: float) -> "Estimate":
        order = slice(None) if factor >= 0 else [Case.FINISHED, Case.MOST, Case.LEAST]
        cases, influence, own = self.cases[order], self.influence[:, order], self.own[order]
        return replace(
            self, cases=cases * factor, influence=influence * factor, own=own * factor**2,
            floor=self.floor[order] * factor**2, shape=Shape.FREE, top=np.inf,
        )  # fmt: skip

    def __sub__(self, other: "Estimate | float") -> "Estimate":
        return self + other * -1

    def unpaired(self) -> "Estimate":
        """The same figures in far less memory, giving up the cancelling of shared luck."""
        return replace(self, influence=self.influence[:0].copy(), own=self.variance())

    def kept(self) -> "Estimate":
        """One figure with the same intervals, in little memory. It can no longer be paired with another."""
        size = np.sqrt(np.square(self.influence).sum(axis=0, keepdims=True))[: len(self.influence)]
        return replace(self, influence=size, own=self.own + self.between(), trainings=1)

    def evened(self, even: float) -> "Estimate":
        """A score in which each unfinished game counts as this share of the way from the least to the most."""

        def blend(values: Array, axis: int = 0) -> Array:
            least, most = (values.take([case] * len(Case), axis) for case in (Case.LEAST, Case.MOST))
            return np.asarray(least + even * (most - least))

        arrays: dict[str, Any] = {name: blend(getattr(self, name)) for name in ("cases", "own", "floor")}
        return replace(self, influence=blend(self.influence, 1), **arrays)

    def exactly(self, value: float) -> "Estimate":
        """For a figure that is the same in every game played, leaving only the doubt about deals not yet seen."""
        cases, own = np.full_like(self.cases, value), np.full_like(self.own, (2 / (self.freedom + 5)) ** 2)
        return replace(self, cases=cases, influence=self.influence[:0], own=own, floor=own, shape=Shape.FREE)

    @property
    def value(self) -> float:
        return float(self.cases[Case.FINISHED])

    @property
    def known(self) -> bool:
        return bool(np.isfinite(self.value))

    def variance(self) -> Array:
        total: Array = np.maximum(np.square(self.influence).sum(axis=0) + self.own + self.between(), self.floor)
        return total

    def between(self) -> Any:
        """The variance that comes of trainings being more unlike than their games alone would make them.

        It rests on only a few trainings, so it is widened by as much as Student's t for them exceeds the normal.
        """
        count = min(self.trainings, len(self.influence))
        if count < 2:
            return 0.0
        whose = training_of(np.arange(len(self.influence)), self.trainings)
        sums = np.array([self.influence[whose == each].sum(axis=0) for each in range(count)])
        excess = np.square(sums).sum(axis=0) * count / (count - 1) - np.square(self.influence).sum(axis=0)
        return np.maximum(excess, 0) * (critical(ALPHA, count - 1) / critical(ALPHA, np.inf)) ** 2

    @property
    def of_trainings(self) -> float:
        """The part of one figure's variance that more games would not shrink."""
        return float(np.ravel(self.between())[Case.FINISHED])

    def interval(self, alpha: float = ALPHA) -> tuple[float, float]:
        low, high = self.intervals(alpha)
        return float(low[Case.FINISHED]), float(high[Case.FINISHED])

    def sure_interval(self, alpha: float) -> tuple[float, float]:
        """The interval that a claim must clear. With many games unfinished, it covers their being all won or lost."""
        if self.unfinished <= MANY_UNFINISHED:
            return self.interval(alpha)
        low, high = self.intervals(alpha)
        return float(low.min()), float(high.max())

    def intervals(self, alpha: float = ALPHA) -> tuple[Array, Array]:
        """The low and the high ends for every case and figure. They are NaN where there is nothing to go on."""
        value, variance, reach = self.cases, self.variance(), critical(alpha, self.freedom)
        is_share, is_count = self.shape == _SHARE, (self.shape == _COUNT) & (value >= 0)
        shares, counts = np.count_nonzero(is_share), np.count_nonzero(is_count)
        with np.errstate(all="ignore"):
            half = reach * np.sqrt(variance)
            ends = value - half, value + half
            if counts:
                # The score interval of a count whose variance grows with its mean; it never goes below zero.
                pull = reach**2 * variance / value
                centre, half = value + pull / 2, np.sqrt(value * pull + pull**2 / 4)
                ends = _either(is_count & (value > 0), (centre - half, centre + half), ends)
            if shares:
                ends = _either(is_share, wilson(value, value * (1 - value) / variance, reach), ends)
            if (shares or counts) and len(self.influence) and (alike := _is_alike(value, self.influence)).any():
                # Where every block gave the same figure: the largest share of other blocks that may have gone unseen.
                unseen = wilson(0.0, np.maximum(self.blocks, 1), critical(alpha, np.inf))[1]
                room = np.where(is_share, 1 - value, np.maximum(value, 1))
                bounded = is_share | (is_count & (self.blocks > 1))
                ends = _either(alike & bounded, (value * (1 - unseen), value + room * unseen), ends)
        return ends[0], np.minimum(ends[1], np.maximum(self.top, value))


def _either(where: Any, these: tuple[Array, Array], others: tuple[Array, Array]) -> tuple[Array, Array]:
    return np.where(where, these[0], others[0]), np.where(where, these[1], others[1])


def _is_alike(cases: Array, influence: Array) -> Array:
    alike: Array = np.square(influence).sum(axis=0) <= _NO_SPREAD * np.square(cases)
    return alike


def ratios(above: Array, below: Array, shape: Any, played: Array, blocks: int, unfinished: float) -> Estimate:
    """The ratios of two arrays of sums, by group, case and figure. `played` is each group's number of games."""
    groups, totals = int(np.count_nonzero(played)), below.sum(axis=0)
    with np.errstate(all="ignore"):
        cases = np.where(totals > 0, above.sum(axis=0) / totals, np.nan)
        influence = (above - cases * below) * (np.sqrt(groups / max(groups - 1, 1)) / totals)
        # The spread seen so far can be too small by chance, so it is never taken as less than one more event would
        # make it; where there is none at all, as less than what the blocks not yet played could hold.
        unit = np.maximum(np.abs(cases), 1)
        telling = np.count_nonzero(below, axis=0)
        telling = np.where(telling < groups, telling, blocks)
        own = np.where(_is_alike(cases, influence), 2 * unit / (telling + 4), unit / totals) ** 2
    floor = np.square(influence).sum(axis=0) * min(1.0, _UNSEEN_BLOCKS / max(blocks, 1))
    return Estimate(cases, influence, own, groups - 1, int(played.sum()), floor, unfinished, shape, telling)


def mean_of(estimates: list[Estimate]) -> Estimate:
    return estimates[0] if len(estimates) == 1 else sum(estimates[1:], estimates[0]) * (1 / len(estimates))


def figure(value: float, low: float, high: float) -> Figure:
    return Figure().at(value, low, high)
