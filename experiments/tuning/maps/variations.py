"""Maps that are an edit or two away from promising ones, mostly in the cells where their games were played."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

import numpy as np
from scipy import ndimage

from ballast.experiments.running.store import Store
from ballast.experiments.tuning.candidates import Candidate
from ballast.experiments.tuning.maps.space import MapSpace
from ballast.experiments.tuning.space import Point
from ballast.sim.compile.records import Array

_IDLE = 0.03  # the weight of a cell near which nothing happens, where the busiest has 1
_BESIDE = 0.4  # of a cell's weight, that its neighbours get
_BORROWED, _DROPPED = 0.2, 0.3  # the chances of taking an edit from another parent, and of giving one up


def busy_cells(space: MapSpace, store: Store, candidates: Iterable[Candidate]) -> Array:
    """A weight for each cell, up to 1. They are all the same in a game that keeps no heat maps."""
    busy = np.zeros((space.height, space.width))
    for version in (each for candidate in candidates for each in candidate.versions):
        layers = store.heat(version.own.index)[:, :, : space.height, : space.width].sum(axis=1)
        shares = layers / np.maximum(layers.max(axis=(1, 2), keepdims=True), 1)
        busy[: layers.shape[1], : layers.shape[2]] += shares.sum(axis=0)
    busy = busy[::-1] / (busy.max() or 1)
    beside = ndimage.maximum_filter(busy, footprint=ndimage.generate_binary_structure(2, 1))
    weights = _IDLE + np.maximum(busy, _BESIDE * beside).ravel()
    return np.asarray(weights / weights.max())


def variations(
    space: MapSpace, parents: Mapping[Point, Array], most: int, random: np.random.Generator
) -> Iterator[Point]:
    """Without end, and with at most so many edits. `parents` has the best first, each with its busy cells."""
    points = list(parents)
    odds = 1 / np.arange(2, len(points) + 2)
    while True:
        parent = points[random.choice(len(points), p=odds / odds.sum())]
        cells = _loose(space, parent)
        for _ in range(max(len(parent) + 1 - most, random.random() < _DROPPED)):
            cells = [cells[at] for at in random.permutation(len(cells))[1:]]
        homes = {cell: sign for cell, sign in space.cells_of(parent).items() if sign not in space.ground}
        yield space.point_of([*cells, _edit(space, points, parents[parent], random), *homes.items()])


def _loose(space: MapSpace, point: Point) -> list[tuple[int, str]]:
    return [(cell, sign) for cell, sign in space.cells_of(point).items() if sign in space.ground]


def _edit(space: MapSpace, parents: Sequence[Point], busy: Array, random: np.random.Generator) -> tuple[int, str]:
    if random.random() < _BORROWED and (known := [each for point in parents for each in _loose(space, point)]):
        return known[random.integers(len(known))]
    cell = random.choice(space.free, p=busy[space.free] / busy[space.free].sum())
    return int(cell), space.ground[random.integers(len(space.ground))]
