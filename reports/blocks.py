"""What a page is made of. Sections build these, and the templates lay them out."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from ballast.experiments.schema.findings import Finding


class Entry(NamedTuple):
    """One box of a table."""

    text: str
    aside: str = ""  # in smaller type: an interval, or the key behind a label
    numbers: tuple[float | None, ...] = ()  # for sorting and for CSV: a number, or a figure and its interval


@dataclass(frozen=True)
class Column:
    title: str
    key: str = ""  # shown beside the title, and the column's name in CSV
    kind: Literal["text", "keyed", "number", "figure"] = "text"  # `keyed`: the entries' asides are keys
    hidden: bool = False  # until the reader asks for it


@dataclass(frozen=True)
class Table:
    title: str
    columns: Sequence[Column]
    rows: Sequence[Sequence[Entry]]
    note: str = ""
    shows: Sequence[str] = ()  # the findings that it is evidence for, as `verdict.tags` spells them
    folded: bool = False
    page: int = 25  # rows shown before the reader asks for more
    lead: str = ""  # what must be read before its rows


@dataclass(frozen=True)
class Key:
    """An item of a legend."""

    text: str
    colour: str
    shape: str = "box"  # a class of the style sheet


@dataclass(frozen=True)
class Picture:
    svg: str
    height: int
    legend: Sequence[Key] = ()


@dataclass(frozen=True)
class Chart:
    title: str  # states the point
    caption: str  # says what is drawn
    picture: Picture
    table: Table
    note: str = ""
    shows: Sequence[str] = ()


@dataclass(frozen=True)
class Section:
    name: str  # its anchor, and its word in the page's menu
    title: str
    intro: str
    blocks: Sequence[Chart | Table]
    findings: Sequence[Finding] = ()
    reserve: Sequence[Table] = ()  # further tables, behind one fold
