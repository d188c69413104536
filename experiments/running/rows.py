"""A game's row: as one line of a matrix of whole numbers in memory, and as named columns in Parquet."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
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

    from ballast.experiments.running.parts import Chunk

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


def _comebacks(rows: Array, winners: Array) -> Array:
    """How far each game's winner ever trailed, in hundredths."""
    deficits = rows["deficits"][np.arange(len(rows)), _LOWEST.take(winners)]
    return np.where(rows["outcome"] == Outcome.WIN, np.rint(100 * deficits), 0)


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
        sides, winners = scoring.sides, scoring.with_partners.take(rows["winners"])
        columns = {
            "block": np.arange(blocks.start, blocks.stop).repeat(len(rows) // len(blocks)),
            "first": fixtures["first"] + 1,
            "winner": _SOLE.take(winners),
            "first_blood": rows["first_blood"] + 1,
            "comeback": _comebacks(rows, winners),
            WINNERS: winners,
            **{name: rows["leaders"][:, stage] + 1 for stage, name in enumerate(LEADERS)},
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
        self, matrix: Array, chunks: Sequence["Chunk"], line_ups: Mapping[int, Sequence[str]]
    ) -> "pl.DataFrame":
        """The rows of these chunks as they are stored, but with enums for texts. `line_ups` has each cell's bots."""
        import polars as pl

        columns = {
            name: pl.Series(
                matrix[:, index] / POINT if name in self.points else matrix[:, index].astype(np.int32, copy=False)
            )
            for name, index in self.columns.items()
        }
        games, width = [chunk.games for chunk in chunks], self.sides + 1
        cell = np.array([chunk.cell for chunk in chunks], np.int32).repeat(games)
        ids = np.concatenate([chunk.ids(self.stride) for chunk in chunks])
        names = [bot for chunk in chunks for bot in (None, *line_ups[chunk.cell], *[None] * self.sides)[:width]]
        line_up = np.arange(0, len(names), width).repeat(games)
        bots = {
            f"side_{side + 1}_bot": _named(line_up + matrix[:, self.columns[place]], names)
            for side, place in enumerate(self.places)
        }
        texts = {"outcome": OUTCOMES, "reason": self.reasons, WINNERS: _SPELLED_WINNERS[: 1 << self.sides]}
        for name, each in (texts | dict.fromkeys(self.seated, (None, *self.factions))).items():
            columns[name] = _named(matrix[:, self.columns[name]], each)
        common = {name: columns.pop(name) for name in _COMMON}
        frame = pl.DataFrame({"id": ids, "cell": cell} | common | bots | columns)
        given = (
            pl.when((pl.col(POINTED) > 0) & (pl.col(place) > 0)).then(name).alias(name)
            for name, place in zip(self.points, self.places, strict=False)
        )
        optional = (pl.when(pl.col(name) != 0).then(name) for name in (*_NULL_AT_ZERO, *self.places, *LEADERS))
        return frame.with_columns(*optional, *given).drop(POINTED, strict=False).rename(self._stored_as)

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


def _named(numbers: Array, names: Sequence[str | None]) -> "pl.Series":
    return _enum(tuple(names)).gather(numbers.astype(np.int64, copy=False))


@lru_cache
def _enum(names: tuple[str | None, ...]) -> "pl.Series":
    """Its order is that of the alphabet, by which Parquet notes a column's least and greatest."""
    import polars as pl

    return pl.Series(names, dtype=pl.Enum(sorted({name for name in names if name is not None})))


def _numbered(column: str, names: Sequence[Any]) -> "pl.Expr":
    """Each name's place among these, from 1, and 0 for none."""
    import polars as pl

    return (pl.col(column).cast(pl.Enum(names)).to_physical().cast(pl.Int32) + 1).fill_null(0)
