"""The variants that a study's `vary`, `together`, `variants` and `samples` come to."""

import itertools
import math
import warnings
from dataclasses import dataclass
from typing import Any

import numpy as np

from ballast.experiments.studies.ranges import MAX_CELLS
from ballast.experiments.studies.study import Layer, Study
from ballast.sim.errors import InputError, quote
from ballast.sim.keys.card import card_fields
from ballast.sim.keys.overlay import find_value
from ballast.sim.keys.params import listings_of

VARIANT = "variant"
_MOST_LABELS = 3


@dataclass(frozen=True)
class Axis:
    """One thing that is varied: a key, keys that step together, or the named variants."""

    name: str
    label: str
    params: tuple[Layer, ...]  # for each level, as the summary shows it
    changes: tuple[Layer, ...]

    def __len__(self) -> int:
        return len(self.params)

    @property
    def levels(self) -> list[str]:
        """Each level in a word or two."""
        return [
            " / ".join(dict.fromkeys(show(value, level) for value in params.values()))
            for level, params in enumerate(self.params)
        ]

    @property
    def numbers(self) -> list[float] | None:
        """The levels' places on a scale, where they have one. Keys that step together take the first one's."""
        values = [next(iter(params.values())) for params in self.params]
        return (
            values if all(type(value) in (int, float) for value in values) and len(set(values)) == len(self) else None
        )


@dataclass(frozen=True)
class Variant:
    point: tuple[int, ...]  # its level on each axis
    params: Layer
    changes: Layer


def show(value: Any, position: int | None = None) -> str:
    """A rule's value as a designer would type it. A text of many lines goes by its position."""
    if isinstance(value, str):
        return value if "\n" not in value else "own text" + ("" if position is None else f" {position + 1}")
    if isinstance(value, list | tuple):
        return f"[{','.join(str(item) for item in value)}]"
    return quote(value)


def describe(params: Layer) -> str:
    return ", ".join(show(value) if key == VARIANT else f"{key}={show(value)}" for key, value in params.items())


def axes_of(study: Study) -> list[Axis]:
    axes = [_axis(study, keys) for keys in _groups(study)]
    if study.variants:
        for name, changes in study.variants.items():
            if shared := [key for key in changes if key in study.vary]:
                raise InputError(f"{shared[0]} is both varied and set by the variant {quote(name)}. Keep one.")
        names = tuple({VARIANT: name} for name in study.variants)
        axes.insert(0, Axis(VARIANT, VARIANT, names, tuple(study.variants.values())))
    return axes


def _groups(study: Study) -> list[tuple[str, ...]]:
    group_of: dict[str, tuple[str, ...]] = {}
    for group in study.together:
        for key in group:
            if key not in study.vary:
                raise InputError(f"together names {key}, which is not varied. Give it values under vary.")
            if key in group_of:
                raise InputError(f"together names {key} twice. Put keys that step together in one list.")
            group_of[key] = group
    return list(dict.fromkeys(group_of.get(key, (key,)) for key in study.vary))


def _axis(study: Study, keys: tuple[str, ...]) -> Axis:
    if len({len(study.vary[key]) for key in keys}) > 1:
        counts = ", ".join(f"{key} has {len(study.vary[key])}" for key in keys)
        raise InputError(f"Keys that step together need equally many values, but {counts}.")
    steps = list(zip(*(study.vary[key] for key in keys), strict=True))
    seen = set()
    for step in steps:
        if step in seen:
            raise InputError(f"{','.join(keys)} is given {', '.join(show(value) for value in step)} twice. Keep one.")
        seen.add(step)
    layers = tuple(dict(zip(keys, step, strict=True)) for step in steps)
    label = _common_label(keys) or " with ".join(_label(study, key) for key in keys)
    return Axis(",".join(keys), label, layers, layers)


def _common_label(keys: tuple[str, ...]) -> str:
    """For one field of many pieces or cards: "counts of the pieces"."""
    paths = [key.split(".") for key in keys]
    if len(keys) <= _MOST_LABELS or any(len(path) != 3 or path[::2] != paths[0][::2] for path in paths):
        return ""
    return f"{paths[0][2].removesuffix('s')}s of the {paths[0][0]}".replace("_", " ")


def _label(study: Study, key: str) -> str:
    """A card that only the study's own list has gets its name from there."""
    for list_key, listing in listings_of(study.played.rules).items():
        if key.startswith(f"{list_key}.") and list_key in study.rules:
            name, field = key.split(".")[-2:]
            if card := listing.cards(study.rules[list_key]).by_key.get(name):
                return card_fields(listing.card)[field].label(card.name)
    return find_value(study.played.rules, key)[0].label


def variant_at(axes: list[Axis], point: tuple[int, ...]) -> Variant:
    params: Layer = {}
    changes: Layer = {}
    for axis, level in zip(axes, point, strict=True):
        params |= axis.params[level]
        changes |= axis.changes[level]
    return Variant(point, params, changes)


def grid_size(axes: list[Axis]) -> int:
    return math.prod(len(axis) for axis in axes)


def variants_of(study: Study, axes: list[Axis]) -> list[Variant]:
    """The whole grid, with the last axis changing fastest, or the study's number of samples from it."""
    size = grid_size(axes)
    if study.samples and not axes:
        raise InputError("samples needs keys to spread over. Give some under vary.")
    if study.samples and study.samples < size:
        return [variant_at(axes, point) for point in _spread(axes, study.samples, study.seed)]
    if size > MAX_CELLS:
        raise InputError(
            f"The grid has {size:,} variants, and the limit is {MAX_CELLS:,}. "
            "Vary fewer values, or use samples (--samples N) to spread N variants over it."
        )
    return [variant_at(axes, point) for point in itertools.product(*(range(len(axis)) for axis in axes))]


def _spread(axes: list[Axis], count: int, seed: int) -> list[tuple[int, ...]]:
    """The first `count` different grid points that a scrambled Sobol sequence falls on."""
    from scipy.stats import qmc  # slow to import, and rarely needed

    sequence = qmc.Sobol(len(axes), rng=np.random.default_rng(seed))
    sizes = np.array([len(axis) for axis in axes])
    points: dict[tuple[int, ...], None] = {}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", UserWarning)  # that only powers of two are perfectly even
        while len(points) < count:
            points |= dict.fromkeys(map(tuple, (sequence.random(count) * sizes).astype(int).tolist()))
    return sorted(itertools.islice(points, count))
