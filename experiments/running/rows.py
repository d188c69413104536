"""A game's row: as one line of a matrix of whole numbers in memory, and as named columns in Parquet."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import polars as pl

from ballast.sim.compile.records import Array
from ballast.sim.protocol import Outcome

OUTCOMES = tuple(outcome.name.lower() for outcome in Outcome)

_COMMON = (
    "block", "first", "outcome", "winner", "reason", "turns",
    "contact_turn", "first_blood", "lead_changes", "comeback", "trace",
)  # fmt: skip
_NULL_AT_ZERO = ("winner", "contact_turn", "first_blood")

COUNTER = "counter."
_TAKEN = re.compile(rf"({re.escape(COUNTER)})*(id|cell|side_\d+_(place|bot)|{'|'.join(_COMMON)})")


def column_of(counter: str) -> str:
    """The column of a game's counter: its own name, with a prefix if one of every game's columns has that name."""
    return COUNTER + counter if _TAKEN.fullmatch(counter) else counter


def short_trace(trace: Array) -> Array:
    """The top 31 bits of the hash of a game's actions, which tell whether a replay is the same game."""
    return (trace >> np.uint64(33)).astype(np.int32)


@dataclass(frozen=True)
class Schema:
    """The columns of every row in a run. Sides and places count from 1, and 0 stands for none."""

    sides: int
    reasons: tuple[str, ...]
    counters: tuple[str, ...]
    stride: int  # a game's id is its number within its cell times this, plus the cell's index

    @cached_property
    def places(self) -> tuple[str, ...]:
        return tuple(f"side_{side + 1}_place" for side in range(self.sides))

    @cached_property
    def common(self) -> tuple[str, ...]:
        """The columns that every game has. They come before the counters."""
        return *_COMMON, *self.places

    @cached_property
    def columns(self) -> dict[str, int]:
        return {name: index for index, name in enumerate((*self.common, *map(column_of, self.counters)))}

    def matrix(self, rows: Array, fixtures: Array, blocks: range, counters: Mapping[str, Array]) -> Array:
        """The engine's rows for these blocks. A counter that the rules lack is zero."""
        sides = int(fixtures["sides"][0])
        deficit = rows["deficits"][np.arange(len(rows)), rows["winner"]]
        columns = {
            "block": np.repeat(blocks, sides**2),
            "first": fixtures["first"] + 1,
            "winner": rows["winner"] + 1,
            "first_blood": rows["first_blood"] + 1,
            "comeback": np.where(rows["outcome"] == Outcome.WIN, np.rint(100 * deficit), 0),
            "trace": short_trace(rows["trace"]),
            **{name: rows[name] for name in ("outcome", "reason", "turns", "contact_turn", "lead_changes")},
            **{self.places[side]: fixtures["places"][:, side] + 1 for side in range(sides)},
            **{column_of(name): column for name, column in counters.items()},
        }
        matrix = np.zeros((len(rows), len(self.columns)), np.int32, order="F")
        for name, column in columns.items():
            matrix[:, self.columns[name]] = column
        return matrix

    def to_frame(
        self, matrix: Array, cell: Array, number: Array, line_ups: Mapping[int, Sequence[str]]
    ) -> pl.DataFrame:
        """Rows as they are stored. `number` is each game's place in its cell, and `line_ups` has each cell's bots."""
        columns = {name: pl.Series(matrix[:, index]) for name, index in self.columns.items()}
        indexes, order = np.unique(cell, return_inverse=True)
        width = self.sides + 1
        names = pl.Series(
            [bot for index in indexes for bot in (None, *line_ups[index], *[None] * self.sides)[:width]],
            dtype=pl.String,
        )
        bots = {
            f"side_{side + 1}_bot": names.gather(order * width + matrix[:, self.columns[place]])
            for side, place in enumerate(self.places)
        }
        columns["outcome"] = pl.Series(OUTCOMES).gather(columns["outcome"])
        columns["reason"] = pl.Series(self.reasons).gather(columns["reason"])
        common = {name: columns.pop(name) for name in _COMMON}
        frame = pl.DataFrame(
            {"id": number * self.stride + cell, "cell": cell.astype(np.int32)} | common | bots | columns
        )
        return frame.with_columns(pl.col(*_NULL_AT_ZERO, *self.places).replace(0, None))

    def from_frame(self, frame: pl.DataFrame) -> Array:
        coded = frame.select(list(self.columns)).with_columns(
            pl.col("outcome").cast(pl.Enum(OUTCOMES)).to_physical().cast(pl.Int32),
            pl.col("reason").cast(pl.Enum(self.reasons)).to_physical().cast(pl.Int32),
            pl.col(*_NULL_AT_ZERO, *self.places).fill_null(0),
        )
        return coded.to_numpy(order="fortran")
