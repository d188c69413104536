"""Plain data from which a rule set or a position is drawn, by code that knows no game."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import NamedTuple


@dataclass(frozen=True)
class Exhibit:
    """A table that shows what a rule set comes to, such as its fleets or its deck."""

    title: str
    header: tuple[str, ...]
    rows: tuple[tuple[str, ...], ...]
    note: str = ""


@dataclass(frozen=True)
class Terrain:
    name: str
    colour: str  # "#rrggbb", pale enough to draw pieces on


@dataclass(frozen=True)
class Board:
    """A sign for each cell, with the last row first so that a1 is at the bottom left, and what the signs mean."""

    rows: tuple[str, ...]
    legend: Mapping[str, Terrain]


class Token(NamedTuple):
    """A piece on the board."""

    cell: str
    side: int  # from 1
    sign: str  # one or two characters; "?" where the viewer does not know what it is
    name: str
    facing: str | None = None  # "n", "e", "s" or "w"
    marked: bool = False  # singled out, as the ships of a fight are


class Face(NamedTuple):
    """What is printed on a card, or what a die or a counter shows."""

    name: str
    cost: str = ""
    lines: tuple[tuple[str, str], ...] = ()  # each field's label and value


class Group(NamedTuple):
    """A pile, some dice or a counter, as far as the viewer can see it."""

    label: str
    side: int  # from 1, or 0 if it is shared
    kind: str  # "cards", "dice" or "counter"
    faces: tuple[Face, ...]
    unseen: int = 0

    def in_words(self) -> str:
        unseen = ["unseen" if self.kind == "counter" else f"{self.unseen} unseen"] if self.unseen else []
        title = f"Side {self.side}, {self.label}" if self.side else self.label.capitalize()
        return f"{title}: {', '.join([*(face.name for face in self.faces), *unseen]) or 'none'}"


@dataclass(frozen=True)
class Scene:
    """A position: the pieces, and a line of text for each thing that is not on the board, such as a hand."""

    tokens: tuple[Token, ...]
    notes: tuple[str, ...] = ()
    groups: tuple[Group, ...] = ()  # of a game made with the kit


def column_name(column: int) -> str:
    """Columns as in a spreadsheet: 0 is a, 25 is z, 26 is aa."""
    lead, last = divmod(column, 26)
    return (column_name(lead - 1) if lead else "") + chr(ord("a") + last)


def cell_name(column: int, row: int) -> str:
    """Column 0, row 0 is a1."""
    return f"{column_name(column)}{row + 1}"
