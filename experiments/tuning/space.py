"""The candidates of a tuning: a level on each axis, such that every constraint holds."""

import itertools
from collections.abc import Container, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from typing import Any, Protocol

import numpy as np
from scipy import optimize

from ballast.experiments.running.cells import Cell, rules_of
from ballast.experiments.studies.changes import play_alike
from ballast.experiments.studies.grid import axes_of, grid_size, variant_at
from ballast.experiments.studies.study import Constraint, Layer, Study
from ballast.sim.compile.records import Array
from ballast.sim.errors import InputError
from ballast.sim.keys.params import parameters

Point = tuple[int, ...]

_LISTABLE = 200_000
_MOST_LEVELS = 2000
_MOST_NAMED = 12


class AnySpace(Protocol):
    """What a race and its finalists need of the candidates, whether they are values of keys or maps."""

    @property
    def allows_present(self) -> bool: ...

    def __contains__(self, point: Point) -> bool: ...

    def cell_at(self, point: Point, base: Cell) -> Cell: ...

    def change(self, point: Point) -> float: ...


class Space:
    """Constraints are linear in one variable for each level of each axis, which is 1 if that level is taken."""

    def __init__(self, study: Study) -> None:
        self.axes = axes_of(study)
        if not self.axes:
            raise InputError("There is nothing to tune. Give keys and their ranges with --vary KEY=LOW..HIGH.")
        if long := [axis for axis in self.axes if len(axis) > _MOST_LEVELS]:
            raise InputError(f"{long[0].name} has more than {_MOST_LEVELS:,} values to tune. Take larger steps.")
        self.size = grid_size(self.axes)
        self._present = {each.key: each.value for each in parameters(rules_of(study))}
        self.implied = _implied(study, [key for key in study.vary if self._present.get(key) is None])
        self._present |= self.implied
        self._starts = np.cumsum([0, *(len(axis) for axis in self.axes)])
        self._rows: list[tuple[Array, float, float]] = []
        for constraint in study.constraints:
            self._rows += self._rows_of(constraint)
            if self._solve(np.zeros(self._starts[-1])) is None:
                others = " together with the constraints before it" if constraint != study.constraints[0] else ""
                raise InputError(f"constraints: no values in the ranges given satisfy {_worded(constraint)}{others}.")
        self.ranks = [np.argsort(np.argsort(axis.numbers or range(len(axis)))) for axis in self.axes]
        self._costs = [self._cost_of(index) for index in range(len(self.axes))]

    def __contains__(self, point: Point) -> bool:
        """Whether it has a level on each axis. It may still break a constraint."""
        return len(point) == len(self.axes) and all(0 <= point[at] < len(axis) for at, axis in enumerate(self.axes))

    def _term(self, key: str, constraint: Constraint, codes: dict[Any, int]) -> Array:
        """A key's value as a row: a factor for each variable, and last a constant."""

        def number(value: Any) -> float:
            if constraint.relation == "equal":
                return codes.setdefault(value, len(codes))
            if type(value) not in (int, float):
                raise InputError(f"constraints: {_worded(constraint)} needs numbers, and {key} is not one.")
            return float(value)

        row = np.zeros(self._starts[-1] + 1)
        for axis, start in zip(self.axes, self._starts, strict=False):
            if key in axis.changes[0]:
                row[start : start + len(axis)] = [number(changes[key]) for changes in axis.changes]
                return row
        row[-1] = number(self._present.get(key))
        return row

    def _rows_of(self, constraint: Constraint) -> list[tuple[Array, float, float]]:
        codes: dict[Any, int] = {}
        terms = [self._term(key, constraint, codes) for key in constraint.keys]
        if constraint.relation == "sum":
            ranges = [(np.sum(terms, axis=0), float(constraint.equals or 0), float(constraint.equals or 0))]
        else:
            ends = (0.0, 0.0) if constraint.relation == "equal" else (1e-3, np.inf)
            ranges = [(one - other, *ends) for one, other in itertools.pairwise(terms)]
        return [(row[:-1], low - row[-1], high - row[-1]) for row, low, high in ranges]

    def _solve(self, cost: Array) -> Point | None:
        one_each = [(np.repeat(row, np.diff(self._starts)), 1.0, 1.0) for row in np.eye(len(self.axes))]
        rows, lows, highs = zip(*self._rows, *one_each, strict=True)
        limits = optimize.LinearConstraint(np.array(rows), lows, highs)
        solved = optimize.milp(cost, constraints=limits, integrality=np.ones(len(cost)), bounds=optimize.Bounds(0, 1))
        if solved.x is None:
            return None
        return tuple(int(np.argmax(part)) for part in np.split(solved.x, self._starts[1:-1]))

    def _allowed(self, points: Array) -> Array:
        allowed = np.ones(len(points), bool)
        for row, low, high in self._rows:
            total = row[points + self._starts[:-1]].sum(axis=1)
            allowed &= (total >= low - 1e-9) & (total <= high + 1e-9)
        return allowed

    @cached_property
    def listed(self) -> list[Point] | None:
        """Every candidate, where they can be listed."""
        if self.size > _LISTABLE:
            return None
        points = np.indices([len(axis) for axis in self.axes]).reshape(len(self.axes), -1).T
        return [tuple(point) for point in points[self._allowed(points)].tolist()]

    def nearest(self, point: Point, random: np.random.Generator, keep: Container[int] = ()) -> Point:
        """The candidate nearest to a point, moving the axes in `keep` only if it must. Chance breaks ties."""
        if self._allowed(np.array([point]))[0]:
            return point
        costs = [
            np.square(self._steps(index, level) / len(self.axes[index])) * (1000 if index in keep else 1)
            for index, level in enumerate(point)
        ]
        return self._solve(np.concatenate(costs) * random.uniform(1, 1.5, self._starts[-1]) * 100) or point

    def _steps(self, index: int, level: int) -> Array:
        """How many steps each level of an axis is from this one. Choices are all one step apart."""
        steps: Array = np.abs(self.ranks[index] - self.ranks[index][level])
        return steps if self.axes[index].numbers else np.minimum(steps, 1)

    def _cost_of(self, index: int) -> Array:
        """What each level costs as a change: a half for touching the key, and up to a half more for how far."""
        axis = self.axes[index]
        touched = np.array([any(self._present.get(key) != each[key] for key in each) for each in axis.changes])
        present = self._present.get(next(iter(axis.changes[0])))
        if axis.numbers is None or type(present) not in (int, float):
            return np.array(touched, float)
        distance = np.abs(np.array(axis.numbers) - present)
        return np.array(touched * (0.5 + 0.5 * distance / (distance.max() or 1)))

    def cell_at(self, point: Point, base: Cell) -> Cell:
        """Of many keys, it holds only those that it changes."""
        variant = variant_at(self.axes, point)
        keys = variant.changes.keys() - self.implied.keys() if len(self.axes) > _MOST_NAMED else ()
        same = {key for key in keys if self._present.get(key) == variant.changes[key]}
        params, changes = (
            {key: each[key] for key in each if key not in same} for each in (variant.params, variant.changes)
        )
        return replace(base, params=params, changes=changes)

    def change(self, point: Point) -> float:
        """How far a candidate is from the present rules."""
        return float(sum(costs[level] for costs, level in zip(self._costs, point, strict=True)))

    @property
    def allows_present(self) -> bool:
        """Whether the present rules are among the candidates."""
        return self.change(self.home) == 0 and bool(self._allowed(np.array([self.home]))[0])

    @property
    def home(self) -> Point:
        """The point nearest to the present rules, which may break a constraint."""
        return tuple(int(np.argmin(costs)) for costs in self._costs)

    def neighbours(self, point: Point, random: np.random.Generator) -> list[Point]:
        """The candidates one step away on a scale, with other keys moved as the constraints require."""
        moves = [
            (index, int(level))
            for index, axis in enumerate(self.axes)
            if axis.numbers
            for level in np.flatnonzero(self._steps(index, point[index]) == 1)
        ]
        return [each for each in dict.fromkeys(self._moved(point, moves, random)) if each != point]

    def homeward(self, point: Point, random: np.random.Generator) -> list[Point]:
        """Candidates that undo one key's change, wholly or in part, the smallest change first."""
        moves = []
        for index, costs in enumerate(self._costs):
            steps, home = self._steps(index, point[index]), self.home[index]
            between = np.flatnonzero((steps + self._steps(index, home) == steps[home]) & (costs < costs[point[index]]))
            between = between[np.argsort(steps[between])]
            moves += [(index, int(between[at])) for at in (-1, len(between) // 2, 0) if len(between)]
        found = dict.fromkeys(self._moved(point, list(dict.fromkeys(moves)), random))
        return sorted((each for each in found if self.change(each) < self.change(point)), key=self.change)

    def _moved(self, point: Point, moves: list[tuple[int, int]], random: np.random.Generator) -> Iterator[Point]:
        return (self.nearest((*point[:index], level, *point[index + 1 :]), random, [index]) for index, level in moves)


def _implied(study: Study, unset: list[str]) -> Layer:
    """For keys that the present rules leave unset, the value to be tried that comes to the same game."""
    present, found = rules_of(study), {}
    for key in unset:
        for value in study.vary[key] if None not in study.vary[key] else ():
            with suppress(InputError):
                if play_alike(study.played, present, rules_of(study, {key: value})):
                    found[key] = value
                    break
    return found


def _worded(constraint: Constraint) -> str:
    if constraint.relation == "sum":
        return f"{' + '.join(constraint.keys)} = {constraint.equals}"
    return (" = " if constraint.relation == "equal" else " > ").join(constraint.keys)
