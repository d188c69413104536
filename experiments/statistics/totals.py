"""A cell's rows, summed by groups of blocks. The sums are whole numbers, so their order never changes a figure."""

from functools import cache

import numpy as np

from ballast.experiments.running.rows import COUNTER, Schema
from ballast.experiments.statistics.measures import COMEBACK
from ballast.sim.compile.records import Array
from ballast.sim.protocol import Outcome

GROUPS = 512  # block b belongs to group b mod 512, which keeps memory flat however many games there are
EXAMPLES = 3
POINTS = 12  # for a win, so that a draw among two, three or four sides is a whole number


def quantities(matrix: Array, schema: Schema, sides: int) -> dict[str, Array]:
    """What each game adds to the sums, besides its columns as they stand."""
    column = {name: matrix[:, index] for index, name in enumerate(schema.common)}
    won, drawn = column["outcome"] == Outcome.WIN, column["outcome"] == Outcome.DRAW
    winner, finished, first_blood = column["winner"], won | drawn, column["first_blood"]
    places = np.stack([np.zeros_like(winner), *(column[place] for place in schema.places)])
    winning_place = places[winner, np.arange(len(winner))]
    shared = drawn * (POINTS // sides)
    found = {
        "games": np.ones_like(winner),
        "wins": won,
        "draws": drawn,
        "finished": finished,
        "unfinished": ~finished,
        "first_round": finished & (column["turns"] <= sides),
        "contacts": column["contact_turn"] > 0,
        "comebacks": column["comeback"] >= COMEBACK,
        "bloodied": finished & (first_blood > 0),
        "first_player_points": (winner == column["first"]) * POINTS + shared,
        "first_blood_points": ((winner == first_blood) * POINTS + shared) * (first_blood > 0),
    }
    for number in range(1, schema.sides + 1):
        for whose, wins in (("side", winner == number), ("bot", winning_place == number)):
            found[f"{whose}_{number}_wins"] = wins
            found[f"{whose}_{number}_points"] = wins * POINTS + shared
    return found | {f"ending.{reason}": column["reason"] == index for index, reason in enumerate(schema.reasons)}


@cache
def positions(schema: Schema) -> dict[str, int]:
    """Where each column and each quantity stands among the sums. All counters have a prefix here, so none is ours."""
    derived = quantities(np.zeros((0, len(schema.columns)), np.int32), schema, 2)
    counters = (COUNTER + name for name in schema.counters)
    return {name: index for index, name in enumerate((*schema.common, *counters, *derived))}


class Totals:
    def __init__(self, schema: Schema, sides: int) -> None:
        self.schema, self.sides = schema, sides
        self.sums = np.zeros((0, max(positions(schema).values()) + 1), np.int64)  # by group and quantity
        self.blocks = 0
        self.examples: list[list[int]] = [[] for _ in schema.reasons]  # the numbers of each ending's first games
        # How many games of each group had each length, kept as sorted codes: turns × GROUPS + group.
        self._codes, self._counts = np.zeros(0, np.int64), np.zeros(0, np.int64)

    def add(self, matrix: Array) -> None:
        """Take in the rows of consecutive whole blocks."""
        size, first = self.sides**2, int(matrix[0, self.schema.columns["block"]])
        derived = np.array(list(quantities(matrix, self.schema, self.sides).values()), np.int32)
        by_block = np.concatenate([_sum_blocks(part, size) for part in (matrix.T, derived)]).T
        needed = min(GROUPS, first + len(by_block))
        self.sums = np.pad(self.sums, ((0, max(0, needed - len(self.sums))), (0, 0)))
        for start in range(0, len(by_block), GROUPS):
            batch = by_block[start : start + GROUPS]
            self.sums[(first + start + np.arange(len(batch))) % GROUPS] += batch
        self.blocks += len(by_block)
        for reason, found in enumerate(self.examples):
            numbers = first * size + np.flatnonzero(matrix[:, self.schema.columns["reason"]] == reason)[:EXAMPLES]
            found[:] = sorted([*found, *numbers.tolist()])[:EXAMPLES]
        turns, block = (matrix[:, self.schema.columns[name]].astype(np.int64) for name in ("turns", "block"))
        codes, counts = np.unique(turns * GROUPS + block % GROUPS, return_counts=True)
        self._codes, order = np.unique(np.concatenate([self._codes, codes]), return_inverse=True)
        self._counts = np.bincount(order, np.concatenate([self._counts, counts])).astype(np.int64)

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


def _sum_blocks(columns: Array, size: int) -> Array:
    total = columns[:, ::size].astype(np.int64)
    for game in range(1, size):
        total += columns[:, game::size]
    return total
