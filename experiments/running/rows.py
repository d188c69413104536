"""A game's row: as one line of a matrix of whole numbers in memory, and as named columns in Parquet."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING, Any

import numpy as np

from ballast.sim.compile.records import Array
from ballast.sim.engine.compiled_loop import STAGES
from ballast.sim.game import AnyGame
from ballast.sim.keys.sides import factions_of
from ballast.sim.protocol import Outcome
from ballast.sim.result import DRAWN, Scoring, sides_in

if TYPE_CHECKING:
    import polars as pl  # only where it is used, as it would take a fifth of a worker's start

OUTCOMES = tuple(outcome.name.lower() for outcome in Outcome)

_COMMON = (
    "block", "first", "outcome", "winner", "reason", "turns",
    "contact_turn", "first_blood", "lead_changes", "comeback", "trace",
)  # fmt: skip
_NULL_AT_ZERO = ("winner", "contact_turn", "first_blood")

# The columns that follow are stored without this prefix, unless the game has a counter of that name.
RESULT = "result."
WINNERS, POINTED = f"{RESULT}winners", f"{RESULT}pointed"  # the bits of the winners; whether there are points
LEADERS = tuple(f"{RESULT}leader_{stage}" for stage in STAGES)
POINT = 1_000_000  # points are held in millionths, as whole numbers
_LOWEST = np.array([min(sides_in(bits), default=0) for bits in range(DRAWN)])
_SOLE = np.array([bits.bit_length() * (bits.bit_count() == 1) for bits in range(DRAWN)])
_SPELLED_WINNERS = [",".join(str(side + 1) for side in sides_in(bits)) or None for bits in range(DRAWN)]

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
    has_points: bool = False
    factions: tuple[str, ...] = ()

    @classmethod
    def of(cls, game: AnyGame[Any], sides: int, counters: Iterable[str], stride: int) -> "Schema":
        return cls(sides, tuple(game.reasons), tuple(counters), stride, game.has_points, factions_of(game.rules))

    @property
    def dtype(self) -> type[np.signedinteger[Any]]:
        return np.int64 if self.has_points else np.int32

    @cached_property
    def points(self) -> tuple[str, ...]:
        return tuple(f"{RESULT}side_{side + 1}_points" for side in range(self.sides * self.has_points))

    @cached_property
    def seated(self) -> tuple[str, ...]:
        """The columns of each side's faction."""
        return tuple(f"{RESULT}side_{side + 1}_faction" for side in range(self.sides * bool(self.factions)))

    @cached_property
    def places(self) -> tuple[str, ...]:
        return tuple(f"side_{side + 1}_place" for side in range(self.sides))

    @cached_property
    def common(self) -> tuple[str, ...]:
        """The columns that come before the counters."""
        return *_COMMON, *self.places, WINNERS, *LEADERS, *self.seated, *self.points, *[POINTED] * self.has_points

    @cached_property
    def _stored_as(self) -> dict[str, str]:
        short = {name: name.removeprefix(RESULT) for name in self.common if name != POINTED}
        return {name: each for name, each in short.items() if each != name and each not in self.counters}

    @cached_property
    def columns(self) -> dict[str, int]:
        return {name: index for index, name in enumerate((*self.common, *map(column_of, self.counters)))}

    def matrix(
        self, rows: Array, fixtures: Array, blocks: range, counters: Mapping[str, Array], scoring: Scoring
    ) -> Array:
        """The engine's rows for these blocks. A counter that the rules lack is zero."""
        sides, winners = scoring.sides, scoring.with_partners[rows["winners"]]
        deficit = rows["deficits"][np.arange(len(rows)), _LOWEST[winners]]
        columns = {
            "block": np.repeat(blocks, len(rows) // len(blocks)),
            "first": fixtures["first"] + 1,
            "winner": _SOLE[winners],
            "first_blood": rows["first_blood"] + 1,
            "comeback": np.where(rows["outcome"] == Outcome.WIN, np.rint(100 * deficit), 0),
            WINNERS: winners,
            **dict(zip(LEADERS, rows["leaders"].T + 1, strict=True)),
            **{name: fixtures["factions"][:, side] + 1 for side, name in enumerate(self.seated[:sides])},
            **{name: np.rint(rows["points"][:, side] * POINT) for side, name in enumerate(self.points[:sides])},
            **({POINTED: rows["has_points"]} if self.has_points else {}),
            "trace": short_trace(rows["trace"]),
            **{name: rows[name] for name in ("outcome", "reason", "turns", "contact_turn", "lead_changes")},
            **{self.places[side]: fixtures["places"][:, side] + 1 for side in range(sides)},
            **{column_of(name): column for name, column in counters.items()},
        }
        matrix = np.zeros((len(rows), len(self.columns)), self.dtype, order="F")
        for name, column in columns.items():
            matrix[:, self.columns[name]] = column
        return matrix

    def to_frame(
        self, matrix: Array, cell: Array, number: Array, line_ups: Mapping[int, Sequence[str]]
    ) -> "pl.DataFrame":
        """Rows as they are stored. `number` is each game's place in its cell, and `line_ups` has each cell's bots."""
        import polars as pl

        columns = {
            name: pl.Series(
                matrix[:, index] / POINT if name in self.points else matrix[:, index].astype(np.int32, copy=False)
            )
            for name, index in self.columns.items()
        }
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
        columns[WINNERS] = pl.Series(_SPELLED_WINNERS).gather(columns[WINNERS])
        columns |= {name: pl.Series([None, *self.factions]).gather(columns[name]) for name in self.seated}
        common = {name: columns.pop(name) for name in _COMMON}
        frame = pl.DataFrame(
            {"id": number * self.stride + cell, "cell": cell.astype(np.int32)} | common | bots | columns
        )
        given = (
            pl.when((pl.col(POINTED) > 0) & (pl.col(place) > 0)).then(name).alias(name)
            for name, place in zip(self.points, self.places, strict=False)
        )
        frame = frame.with_columns(pl.col(*_NULL_AT_ZERO, *self.places, *LEADERS).replace(0, None), *given)
        return frame.drop(POINTED, strict=False).rename(self._stored_as)

    def from_frame(self, frame: "pl.DataFrame") -> Array:
        import polars as pl

        frame = frame.rename({stored: name for name, stored in self._stored_as.items()})
        if self.has_points:
            frame = frame.with_columns(pl.col(self.points[0]).is_not_null().cast(pl.Int32).alias(POINTED))
        coded = frame.select(list(self.columns)).with_columns(
            _numbered(WINNERS, _SPELLED_WINNERS[1:]),
            *(_numbered(name, self.factions) for name in self.seated),
            *((pl.col(name).fill_null(0) * POINT).round().cast(pl.Int64) for name in self.points),
            pl.col("outcome").cast(pl.Enum(OUTCOMES)).to_physical().cast(pl.Int32),
            pl.col("reason").cast(pl.Enum(self.reasons)).to_physical().cast(pl.Int32),
            pl.col(*_NULL_AT_ZERO, *self.places, *LEADERS).fill_null(0),
        )
        return coded.to_numpy(order="fortran")


def _numbered(column: str, names: Sequence[Any]) -> "pl.Expr":
    """Each name's place among these, from 1, and 0 for none."""
    import polars as pl

    return (pl.col(column).cast(pl.Enum(names)).to_physical().cast(pl.Int32) + 1).fill_null(0)
