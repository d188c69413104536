"""A cell's rows, summed by groups of blocks. The sums are whole numbers, so their order never changes a figure."""

from collections.abc import Iterable
from copy import copy
from functools import cache

import numpy as np

from ballast.experiments.running.rows import COUNTER, Schema
from ballast.experiments.running.takes import EXAMPLES
from ballast.experiments.statistics.quantities import quantities
from ballast.sim.compile.records import Array
from ballast.sim.errors import InputError, unknown
from ballast.sim.game import Metric
from ballast.sim.result import scoring_for
from ballast.sim.seating import GROUPS, Seating

_OUR_SUMS = ("games", "turns", "wins", "draws", "finished", "unfinished")  # those that are offered to a game
_SLICE = 32_768  # games that are summed at once, so that what is worked out for them stays in the processor's cache


@cache
def positions(schema: Schema) -> dict[str, int]:
    """Where each column and each quantity stands among the sums. All counters have a prefix here, so none is ours."""
    derived = quantities(np.zeros((0, len(schema.columns)), np.int32), schema, scoring_for(((0,),), False))
    counters = (COUNTER + name for name in schema.counters)
    return {name: index for index, name in enumerate((*schema.common, *counters, *derived))}


def check_metrics(metrics: Iterable[Metric], schema: Schema) -> None:
    """Raise InputError if one of a game's own metrics names something that is not summed."""
    for metric in metrics:
        for part, names in (("of", metric.of), ("per", metric.per)):
            if isinstance(names, str):
                raise InputError(f'The metric {metric.name} needs a list as its `{part}`: write ("{names}",).')
            for name in names:
                if name not in schema.counters and name not in positions(schema):
                    cause = unknown("counter", name, [*schema.counters, *_OUR_SUMS])
                    raise InputError(f"The metric {metric.name} names a counter that `counts` lacks. {cause}")


class Totals:
    def __init__(self, schema: Schema, seating: Seating) -> None:
        self.schema, self.seating = schema, seating
        # By group and quantity. Floats hold whole numbers exactly too, and vast sums of points do not wrap round.
        self.sums = np.zeros((0, max(positions(schema).values()) + 1), np.float64 if schema.has_points else np.int64)
        self.points = 0, 0  # a range that holds all that any side has had
        self.blocks = 0
        self.examples: list[list[int]] = [[] for _ in schema.reasons]  # the numbers of each ending's first games
        # How many games of each group had each length, kept as sorted codes: turns × GROUPS + group.
        self._codes, self._counts = np.zeros(0, np.int64), np.zeros(0, np.int64)

    def copy(self) -> "Totals":
        other = copy(self)
        other.sums, other.examples = self.sums.copy(), [list(found) for found in self.examples]
        return other

    def add(self, matrix: Array) -> None:
        """Take in the rows of consecutive whole blocks."""
        size, first = self.seating.block_size, int(matrix[0, self.schema.columns["block"]])
        if self.schema.has_points:
            points = matrix[:, [self.schema.columns[name] for name in self.schema.points]]
            self.points = min(self.points[0], int(points.min())), max(self.points[1], int(points.max()))
        needed, by_group = min(GROUPS, first + len(matrix) // size), self._by_group(matrix)
        if (more := needed - len(self.sums)) > 0:
            self.sums = np.concatenate([self.sums, np.zeros((more, self.sums.shape[1]), self.sums.dtype)])
        self.sums[(first + np.arange(len(by_group))) % GROUPS] += by_group
        self.blocks += len(matrix) // size
        for reason, found in enumerate(self.examples):
            if len(found) < EXAMPLES or found[-1] > first * size:
                numbers = first * size + np.flatnonzero(matrix[:, self.schema.columns["reason"]] == reason)[:EXAMPLES]
                found[:] = sorted([*found, *numbers.tolist()])[:EXAMPLES]
        groups = ((first + np.arange(len(matrix) // size)) % GROUPS).repeat(size)
        turns = matrix[:, self.schema.columns["turns"]].astype(np.int64)
        codes, counts = _counted(turns * GROUPS + groups)
        self._codes, order = np.unique(np.concatenate([self._codes, codes]), return_inverse=True)
        self._counts = np.bincount(order, np.concatenate([self._counts, counts])).astype(np.int64)

    def _by_group(self, matrix: Array) -> Array:
        """The sums of these rows, beginning with the group of their first block."""
        size = self.seating.block_size
        lap = min(len(matrix), GROUPS * size)  # games, after which the groups come round again
        own, step = np.zeros((matrix.shape[1], lap), np.int64), max(1, _SLICE // lap) * lap
        derived = np.zeros((self.sums.shape[1] - len(own), lap), matrix.dtype)  # small enough to need no wider type
        for start in range(0, len(matrix), step):
            rows = matrix[start : start + step]
            found = np.array(list(quantities(rows, self.schema, self.seating.scoring).values()), matrix.dtype)
            for total, columns in ((own, rows.T), (derived, found)):
                for game in range(0, len(rows), lap):
                    total[:, : len(rows) - game] += columns[:, game : game + lap]
        return np.concatenate([_sum_blocks(each, size) for each in (own, derived)]).T

    def by_group(self, name: str) -> Array:
        return self.sums[:, positions(self.schema)[name]]

    def __getitem__(self, name: str) -> int:
        return int(self.by_group(name).sum())

    def lengths(self) -> tuple[Array, Array]:
        """Lengths in rising order, which may repeat, and the number of games for each."""
        return self._codes // GROUPS, self._counts

    def at_most(self, turns: int) -> Array:
        """How many games of each group lasted no longer than this."""
        stop = np.searchsorted(self._codes, (turns + 1) * GROUPS)
        return np.bincount(self._codes[:stop] % GROUPS, self._counts[:stop], len(self.sums))


def _counted(numbers: Array) -> tuple[Array, Array]:
    """Each different number, and how often it comes. Where they are small, counting is quicker than sorting."""
    if not 0 <= numbers.min() <= numbers.max() < len(numbers):
        return np.unique(numbers, return_counts=True)
    counts = np.bincount(numbers)
    return np.flatnonzero(counts), counts[counts > 0]


def _sum_blocks(columns: Array, size: int) -> Array:
    total = columns[:, ::size].astype(np.int64)
    for game in range(1, size):
        total += columns[:, game::size]
    return total
