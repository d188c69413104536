"""The record of a game that was played at `ballast play`, and the folder that holds such records."""

import json
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any, Literal, Self

from pydantic import TypeAdapter, ValidationError

from ballast.sim.errors import InputError
from ballast.sim.inputs.files import read_bytes
from ballast.sim.record import GameRecord

FORMAT = 1
RECORDS = "records"  # in the folder, with a JSON file for each game
SET_UP = 0  # the turn of an action that comes before the first
RESIGNED, STOPPED = "resigned", "stopped"  # the reasons for an end that people gave a game


@dataclass(frozen=True)
class Sitter:
    """Who has a side."""

    name: str = ""
    bot: str | None = None  # its spec, or None for a person


@dataclass(frozen=True)
class Step:
    """How one action came to be played."""

    side: int  # from 1
    turn: int  # from 1, or SET_UP
    seconds: float | None  # since the action before; unknown if the server was stopped in between
    by: Literal["person", "bot"]  # a bot plays on for a person who resigns from a larger table
    hinted: bool = False  # whether the person had asked for a hint on it


@dataclass(frozen=True, kw_only=True)
class TableRecord(GameRecord):
    """Its `result` is empty unless the rules ended the game."""

    began: str  # the date and time, as ISO 8601 writes them
    seats: list[Sitter]  # by side
    steps: list[Step]  # one for each action
    hints: list[int]  # by side, with those on actions that were taken back
    take_backs: list[int]  # by side
    resigned: list[int] = field(default_factory=list)  # sides from 1
    conceded_to: list[int] | None = None  # if resigning ended the game, the sides that won by it, which may be none

    @property
    def is_over(self) -> bool:
        return bool(self.result) or self.conceded_to is not None

    @property
    def ending(self) -> dict[str, Any]:
        """Its `result`, or else one of the same form for where people left it. Who resigns has lost."""
        if self.result:
            return self.result
        winners, turns = self.conceded_to or [], max([0, *(step.turn for step in self.steps)])
        outcome, reason = ("win" if winners else "loss", RESIGNED) if self.is_over else ("unfinished", STOPPED)
        winner = winners[0] if len(winners) == 1 else None
        return {"outcome": outcome, "winner": winner, "winners": winners, "reason": reason, "turns": turns}

    @property
    def players(self) -> list[str]:
        """Who had each side, in words."""
        return [f"{seat.bot} (a bot)" if seat.bot else seat.name or "a person" for seat in self.seats]

    @property
    def turn_seconds(self) -> dict[int, float | None]:
        """The time that each turn took, by its number."""
        turns: dict[int, float | None] = {}
        for step in self.steps:
            so_far = turns.get(step.turn, 0.0)
            turns[step.turn] = None if so_far is None or step.seconds is None else round(so_far + step.seconds, 3)
        return turns

    def until(self, count: int) -> Self:
        """The game as it stood after fewer actions."""
        return replace(self, actions=self.actions[:count], steps=self.steps[:count], result={}, conceded_to=None)

    def text(self) -> str:
        return json.dumps({"format": FORMAT, **_ADAPTER.dump_python(self), "turn_seconds": self.turn_seconds})


_ADAPTER = TypeAdapter(TableRecord)


def records_in(folder: Path) -> list[Path]:
    return sorted(path for path in (folder / RECORDS).glob("*.json") if not path.name.startswith("."))


def read_table_record(path: Path, content: bytes | None = None) -> TableRecord:
    """Raises InputError if it is not one. `content` holds the file's bytes, if they have been read already."""
    content = read_bytes(path) if content is None else content
    try:
        data = json.loads(content)
        if data["format"] > FORMAT:
            raise InputError(f"{path} was written by a later Ballast. Upgrade to read it.")
        record = _ADAPTER.validate_python(data)
    except InputError:
        raise
    except (ValidationError, ValueError, KeyError, TypeError, RecursionError):
        raise InputError(f"{path} is damaged, or is not the record of a game.") from None
    sides = range(1, len(record.seats) + 1)
    named = [record.first, *(step.side for step in record.steps), *record.resigned, *(record.conceded_to or ())]
    is_even = len(record.steps) == len(record.actions) and len(record.hints) == len(record.take_backs) == len(sides)
    if not is_even or any(side not in sides for side in named):
        raise InputError(f"{path} is damaged: its seats, steps and actions do not match.")
    return record
