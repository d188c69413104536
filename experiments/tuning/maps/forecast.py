"""What each bot's figures are likely to be on a map, from all the maps tried: a Gaussian process for each figure.

Two maps are taken to play alike if they differ in few busy cells, and if the survey gives their sides like distances.
So every trial tells of its relations, and the luck of a short trial is partly taken out. It only chooses what to play.
"""

from collections import defaultdict
from collections.abc import Mapping, Sequence

import numpy as np
from scipy import linalg, special
from scipy.spatial.distance import cdist

from ballast.experiments.findings.measure.effects import Reading
from ballast.experiments.findings.measure.targets import bounds
from ballast.experiments.studies.ranges import Target
from ballast.experiments.tuning.candidates import Candidate, half_width
from ballast.experiments.tuning.maps.space import MapSpace
from ballast.experiments.tuning.space import Point
from ballast.sim.compile.records import Array

ROOM = 0.3  # of a target's margin, by which a figure should clear its ends
_ALIKE_WITHIN = 4  # edits
_OWN_SHARE = 0.02  # of a figure's variance, that no other map tells of
_LEAST_SPREAD = 0.25
_UNKNOWN = 3.0, 0.5  # a figure that could not be measured, and its error


class Forecast:
    def __init__(self, space: MapSpace, tried: Mapping[Point, Candidate], points: Sequence[Point], busy: Array) -> None:
        """Of these points, tried or not. `busy` weighs each cell by the play that it sees."""
        every = list(dict.fromkeys([*tried, *points]))
        likeness, asked = _likeness(space, every, busy), [every.index(point) for point in points]
        seen: dict[tuple[str, Target], dict[int, Reading]] = defaultdict(dict)
        for at, candidate in enumerate(tried.values()):
            theirs = {bot: candidate.readings_of(other) for bot, other in candidate.others.items()}
            for bot, readings in ({"": candidate.readings} | theirs).items():
                for reading in readings:
                    seen[bot, reading.target][at] = reading
        chances, misses = np.zeros(len(points)), np.zeros(len(points))
        for column in seen.values():
            mean, spread = _predicted(column, likeness, asked)
            low, high = _aimed_at(next(iter(column.values())))
            chances += np.log(special.ndtr((high - mean) / spread) - special.ndtr((low - mean) / spread) + 1e-12)
            misses += np.square(mean - np.clip(0.0 if np.isfinite(high - low) else mean, low, high)) + spread**2
        self.log_chance = dict(zip(points, chances.tolist(), strict=True))  # that it meets every target with room
        self.miss = dict(zip(points, misses.tolist(), strict=True))  # to be expected, squared


def _predicted(column: Mapping[int, Reading], likeness: Array, asked: Sequence[int]) -> tuple[Array, Array]:
    rows = list(column)
    values, errors = np.array([_observed(each) for each in column.values()]).T
    scale = max(float(values.var() - np.mean(errors**2)), _LEAST_SPREAD**2)
    among, across = scale * likeness[np.ix_(rows, rows)] + np.diag(errors**2), scale * likeness[np.ix_(rows, asked)]
    weights = linalg.solve(among, across, assume_a="pos")
    variance = np.maximum(scale - (weights * across).sum(axis=0), 1e-6)
    return values.mean() + (values - values.mean()) @ weights, np.sqrt(variance)


def _squeezed(reading: Reading, value: float) -> float:
    """From the target's middle, or its one end. Figures that are far off are drawn in, or they would drown the rest."""
    middle = np.mean([end for end in reading.target.ends if end is not None])
    return float(np.arcsinh((value - middle) / (2 * reading.margin or 1)))


def _observed(reading: Reading) -> tuple[float, float]:
    if not reading.estimate.known:
        return _UNKNOWN
    value, error = reading.estimate.value, half_width(reading) / 2
    return _squeezed(reading, value), (_squeezed(reading, value + error) - _squeezed(reading, value - error)) / 2


def _aimed_at(reading: Reading) -> tuple[float, float]:
    (low, high), room = bounds(reading.target), ROOM * reading.margin
    return _squeezed(reading, low + room), _squeezed(reading, high - room)


def _likeness(space: MapSpace, points: Sequence[Point], busy: Array) -> Array:
    edits = {edit: at for at, edit in enumerate({edit: None for point in points for edit in point})}
    marks = np.zeros((len(points), len(edits) + 1))
    typical = np.average(busy[space.free], weights=busy[space.free])
    for row, point in zip(marks, points, strict=True):
        row[[edits[edit] for edit in point]] = busy[list(space.cells_of(point))] / typical
    distances = np.array([_distances(space, point) for point in points])
    drawn = np.exp(-cdist(marks, marks, "cityblock") / _ALIKE_WITHIN)
    surveyed = np.exp(-cdist(distances, distances) / 2)
    shared: Array = (drawn + surveyed + drawn * surveyed) / 3
    return shared * (1 - _OWN_SHARE) + np.eye(len(points)) * _OWN_SHARE


def _distances(space: MapSpace, point: Point) -> Array:
    """A lead over the other sides counts for more than a distance itself, and a play for more than a step."""
    survey = space.inspect(point).survey
    if not (survey and survey.distances):
        return np.zeros(1)
    both = np.array([(each.plays or 0, (each.steps or 0) / 3) for each in survey.distances])
    return np.ravel(np.concatenate([both / 2, (both - both.mean(axis=0)) * 1.5]) / np.sqrt(len(both) / 2))
