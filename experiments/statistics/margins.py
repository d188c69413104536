"""What each varied key does to every metric, averaged over the other keys.

On a whole grid that is a plain mean of cells. Samples from a grid are not balanced, so there the means come from a
least-squares fit in which each key adds its own step, and what the fit leaves unexplained widens the intervals.
"""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from itertools import combinations

import numpy as np

from ballast.experiments.statistics.estimates import Estimate
from ballast.experiments.studies.grid import Axis, grid_size
from ballast.sim.compile.records import Array

PAIRED_LEVELS = 64  # past this, a key's means are kept in less memory and shared luck no longer cancels
CROSSED_LEVELS = 6  # of each key, in the search for interactions
MOST_BINS = 4

Crossing = dict[tuple[int, int], Estimate]  # by the two keys' levels


@dataclass
class Profile:
    """One key's mean at each of its levels, or at each run of them."""

    axis: Axis
    levels: list[str]
    ends: tuple[int, int] | None  # the lowest and the highest level, where they lie on a scale
    means: dict[int, Estimate] = field(default_factory=dict)
    weights: Array | None = None  # of a fit, by level and cell
    misfit: Array | None = None  # the fit's squared errors, by cell and metric
    freedom: int | None = None

    def values(self) -> Array:
        """By level and metric."""
        return np.array([self.means[level].cases[0] for level in range(len(self.levels))])

    def contrast(self, before: int, after: int, metric: int) -> Estimate:
        change = self.means[after][metric] - self.means[before][metric]
        if self.misfit is None:
            return change
        own = change.own + self.unexplained(before, after, metric)
        return replace(change, own=own, freedom=min(change.freedom, self.freedom or 0))

    def unexplained(self, before: int, after: int, metric: int) -> float:
        """The variance that a fit's errors add to a contrast."""
        if self.weights is None or self.misfit is None:
            return 0.0
        return float(np.square(self.weights[after] - self.weights[before]) @ self.misfit[:, metric])


@dataclass
class Margins:
    profiles: list[Profile]
    crossings: dict[tuple[int, int], Crossing] = field(default_factory=dict)  # by two axes; of the chosen metrics


def margins_of(axes: list[Axis], points: Array, estimates: Iterable[Estimate], crossed: list[int]) -> Margins:
    """`points` has each cell's level on each axis, and `crossed` the metrics in which to look for interactions."""
    if len(points) == grid_size(axes):
        return _of_grid(axes, points, estimates, crossed)
    return Margins(_of_samples(axes, points, estimates))


def _add(sums: dict[tuple[int, int], Estimate] | dict[int, Estimate], key: object, estimate: Estimate) -> None:
    table: dict[object, Estimate] = sums  # type: ignore[assignment]
    table[key] = table[key] + estimate if key in table else estimate


def _ends(numbers: list[float] | None) -> tuple[int, int] | None:
    return None if numbers is None else (int(np.argmin(numbers)), int(np.argmax(numbers)))


def _of_grid(axes: list[Axis], points: Array, estimates: Iterable[Estimate], crossed: list[int]) -> Margins:
    profiles = [Profile(axis, axis.levels, _ends(axis.numbers)) for axis in axes]
    varied = [index for index, axis in enumerate(axes) if len(axis) > 1]
    margins = Margins(profiles, {pair: {} for pair in combinations(varied, 2)})
    spaced = [set(np.linspace(0, len(axis) - 1, CROSSED_LEVELS).round().astype(int).tolist()) for axis in axes]
    for point, estimate in zip(points.tolist(), estimates, strict=True):
        for profile, level in zip(profiles, point, strict=True):
            part = estimate.unpaired() if len(profile.axis) > PAIRED_LEVELS else estimate
            _add(profile.means, level, part * (len(profile.axis) / len(points)))
        few = estimate[crossed]
        for (one, other), crossing in margins.crossings.items():
            if point[one] in spaced[one] and point[other] in spaced[other]:
                _add(crossing, (point[one], point[other]), few * (len(axes[one]) * len(axes[other]) / len(points)))
    return margins


def _binned(axis: Axis, column: Array, most: int) -> tuple[Profile, Array]:
    """The levels that were sampled, a scale's joined into a few runs, and the run of each cell."""
    numbers, names = axis.numbers, axis.levels
    seen = sorted(set(column.tolist()), key=lambda level: level if numbers is None else numbers[level])
    runs = [run.tolist() for run in np.array_split(seen, len(seen) if numbers is None else min(most, len(seen)))]
    run_of = {level: index for index, run in enumerate(runs) for level in run}
    levels = ["–".join(dict.fromkeys((names[run[0]], names[run[-1]]))) for run in runs]
    ends = None if numbers is None else (0, len(runs) - 1)
    return Profile(axis, levels, ends), np.array([run_of[level] for level in column.tolist()])


def _of_samples(axes: list[Axis], points: Array, estimates: Iterable[Estimate]) -> list[Profile]:
    """No profile at all where the samples are too few to tell the keys apart."""
    most = int(np.clip(len(points) // (3 * len(axes)), 2, MOST_BINS))
    profiles, runs = zip(*(_binned(axis, points[:, index], most) for index, axis in enumerate(axes)), strict=True)
    steps = [np.eye(run.max() + 1)[:, 1:] - 1 / (run.max() + 1) for run in runs]
    design = np.hstack([np.ones((len(points), 1)), *(step[run] for step, run in zip(steps, runs, strict=True))])
    freedom = len(points) - design.shape[1]
    if freedom < 2 or np.linalg.matrix_rank(design) < design.shape[1]:
        return []
    solver, start = np.linalg.pinv(design), 1
    weights = []
    for step in steps:
        weights.append(solver[0] + step @ solver[start : start + step.shape[1]])
        start += step.shape[1]
    values = []
    for cell, estimate in enumerate(estimates):
        values.append(estimate.cases[0])
        for profile, table in zip(profiles, weights, strict=True):
            for level, weight in enumerate(table[:, cell]):
                _add(profile.means, level, estimate * float(weight))
    leverage = np.einsum("ij,ji->i", design, solver)
    misfit = np.square(values - design @ (solver @ np.array(values))) / np.maximum(1 - leverage, 0.05)[:, None]
    return [
        replace(profile, weights=table, misfit=misfit, freedom=freedom)
        for profile, table in zip(profiles, weights, strict=True)
    ]
