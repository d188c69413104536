"""What is known of a real game, whatever it was written down in. Sides count from 1, and None is “not recorded”."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

from ballast.sim.table_record import TableRecord

Outcome = Literal["win", "draw", "loss", "unfinished"]  # as in a result: a `loss` is one for all
Company = Literal["people", "against a bot"]


@dataclass(frozen=True, kw_only=True)
class Logged:
    place: str  # such as "family.csv, line 4"
    company: Company = "people"
    bots: tuple[str, ...] = ()  # those that played, each once, in alphabetical order
    seats: tuple[str | None, ...] = ()  # by side, a bot or None for a person; empty if the source does not say
    version: str | None = None  # the designer's own name for the rules that were played
    changes: Mapping[str, Any] = field(default_factory=dict)  # dotted keys that the source gives for this game
    sides: int | None = None  # how many played
    # Whether the numbers below are the game's own sides. If not, they only tell this game's players apart.
    has_sides: bool = True
    first: int | None = None
    outcome: Outcome | None = None
    winners: tuple[int, ...] = ()
    reason: str | None = None  # one of the game's own, "resigned" or "turn limit"
    points: tuple[float, ...] | None = None  # by side
    factions: tuple[str, ...] | None = None  # by side
    turns: int | None = None  # of all sides together
    minutes: float | None = None
    record: TableRecord | None = None  # which has the whole rules, in place of `changes`


@dataclass(frozen=True)
class Unread:
    """A row, or one value of a row, that could not be understood or that its source says to leave out."""

    place: str
    reason: str  # a sentence that quotes what was written
    is_whole: bool = True  # if not, the rest of the row is among the games


@dataclass(frozen=True)
class Log:
    games: tuple[Logged, ...]
    unread: tuple[Unread, ...] = ()
    remarks: tuple[str, ...] = ()  # sentences, such as which columns were read as what and which were passed over
