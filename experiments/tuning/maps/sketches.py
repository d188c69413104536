"""A new map at random: the homes far apart, a screen of rough ground before each, and small patches elsewhere."""

import itertools
import math
from collections.abc import Iterator

import numpy as np

from ballast.experiments.running.cells import rules_of
from ballast.experiments.tuning.maps.space import MapSpace
from ballast.experiments.tuning.space import Point
from ballast.sim.compile.records import Array
from ballast.sim.errors import InputError

_COVER = 0.08  # of the map, for each kind of ground but the open one
_LONGEST_PATCH = 3
_PLACINGS = 12  # of the homes, among which the most spread out is taken
_WAYS = np.array([(0, 1), (1, 0), (0, -1), (-1, 0)])


def sketch(space: MapSpace, random: np.random.Generator) -> Point:
    """It may not be playable. Which ground makes a good screen is not known here, so each sketch tries one."""
    size, signs, rough = np.array([space.height, space.width]), _home_signs(space), space.ground[1:]
    homes = max((_homes(size, len(signs), random) for _ in range(_PLACINGS)), key=_least_gap)
    screen = rough[random.integers(len(rough))]
    marks = [(place, sign) for sign in rough for place in _patches(size, random)]
    marks += [(place, screen) for home in homes for place in _screen(home, random)]
    marks = [(at, sign) for at, sign in marks if all(abs(at - home).max() > 1 for home in homes)]
    inside = (each for each in (*marks, *zip(homes, signs, strict=True)) if ((each[0] >= 0) & (each[0] < size)).all())
    return space.point_of((row * space.width + column, sign) for (row, column), sign in inside)


def _home_signs(space: MapSpace) -> str:
    homes, asked = space.drawing.homes, space.study.sides
    if asked and not 1 < asked <= len(homes):
        why = f"it takes 2 to {len(homes)}" if len(homes) > 1 else "this game’s map does not set the number of sides"
        raise InputError(f"sides cannot be {asked}: {why}.")
    return homes[: asked or rules_of(space.study).side_count()]


def _homes(size: Array, count: int, random: np.random.Generator) -> list[Array]:
    """On the rim or one cell in, at about equal angles."""
    start, reach = random.uniform(0, math.tau), (size - 1) / 2
    angles = [start + math.tau * (number + random.uniform(-0.08, 0.08)) / count for number in range(count)]
    ways = [np.array([math.sin(angle), math.cos(angle)]) for angle in angles]
    places = [reach + way / abs(way).max() * (reach - random.integers(2, size=2)).clip(0) for way in ways]
    return [place.round().astype(int) for place in places]


def _least_gap(homes: list[Array]) -> int:
    return min((int(abs(one - other).sum()) for one, other in itertools.combinations(homes, 2)), default=0)


def _patches(size: Array, random: np.random.Generator) -> Iterator[Array]:
    for _ in range(math.ceil(_COVER * size.prod() * 2 / (1 + _LONGEST_PATCH))):
        place = random.integers(size)
        for _ in range(1 + random.integers(_LONGEST_PATCH)):
            yield place
            place = place + random.choice(_WAYS)


def _screen(home: Array, random: np.random.Generator) -> Iterator[Array]:
    """Two cells across each straight line from the home, two or three cells out."""
    for way in _WAYS:
        middle = home + way * random.integers(2, 4)
        yield from (middle, middle + way[::-1] * random.choice([-1, 1]))
