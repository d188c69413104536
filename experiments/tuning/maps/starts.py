"""The playable maps that a search starts from: the present one, the least repairs of it, or new sketches."""

import itertools
from collections.abc import Iterator

import numpy as np

from ballast.experiments.findings.say.phrases import counted
from ballast.experiments.tuning.maps.sketches import sketch
from ballast.experiments.tuning.maps.space import MapSpace
from ballast.experiments.tuning.space import Point
from ballast.sim.errors import InputError

_SKETCHES, _MOST_SKETCHES = 4, 200
_BEAM, _MOST_REPAIRS = 3, 8  # half-mended maps that are carried on, and the most cells that are tried in this way
_ENOUGH = 24  # repairs
_LOOKED_AT = 60_000  # cells, over all the maps that are inspected for one more edit


def starts_of(space: MapSpace) -> list[Point]:
    """Raises InputError if it finds none."""
    random = np.random.default_rng(space.study.seed)
    if space.is_new:
        sketches = (sketch(space, random) for _ in range(_MOST_SKETCHES))
        if found := list(itertools.islice(filter(space.is_playable, sketches), _SKETCHES)):
            return found
        raise InputError(
            f"None of {_MOST_SKETCHES} sketches of {space.width} by {space.height} cells is playable, so try another "
            f"size. For example: {space.inspect(sketch(space, random)).faults[0]}"
        )
    return [space.home] if space.allows_present else _repairs(space, random)


def _repairs(space: MapSpace, random: np.random.Generator) -> list[Point]:
    """Edits are added one at a time to the maps that are least at fault. A way through a thick wall is tried whole."""
    beam, most = [space.home], min(space.most, _MOST_REPAIRS)
    for size in range(1, most + 1):
        edits = list(itertools.product(space.free, space.ground))
        longer = [space.point_of([*space.cells_of(each).items(), edit]) for each in beam for edit in edits]
        points = [each for each in dict.fromkeys([*longer, *_clearings(space, size)]) if len(each) == size]
        points = [points[at] for at in random.permutation(len(points))[: _LOOKED_AT // len(space.drawn) or 1]]
        if found := list(itertools.islice(filter(space.is_playable, points), _ENOUGH)):
            return found
        beam = sorted(points, key=lambda each: _trouble(space, each))[:_BEAM]
    raise InputError(
        f"No way was found to make {space.key} playable by redrawing at most {counted(most, 'cell')}. "
        f"{space.inspect(space.home).faults[0]} Allow more cells, lock fewer, or mend that by hand."
    )


def _clearings(space: MapSpace, length: int) -> Iterator[Point]:
    free = set(space.free)
    for cell, step in itertools.product(space.free, (1, space.width)):
        if free.issuperset(line := range(cell, cell + length * step, step)):
            yield space.point_of((each, space.ground[0]) for each in line)


def _trouble(space: MapSpace, point: Point) -> tuple[bool, int, float]:
    """With as many faults, a map is better whose shortest way to a goal is longer."""
    found = space.inspect(point)
    steps = [each.steps for each in found.survey.distances if each.steps is not None] if found.survey else []
    return not found.is_legal, len(found.faults), -min(steps, default=0)
