"""What a table's file holds before its header is known: rows of cells, each row with its place."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field

from ballast.sim.errors import InputError
from ballast.sim.inputs.files import one_line

MAX_ROWS = 200_000
MAX_COLUMNS = 1000
MAX_FILLED = 2_000_000  # cells, with a merged one counted for each that it covers

FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")  # a spreadsheet takes a CSV's text that starts so for a formula

IsHeader = Callable[[list[str]], bool]  # is given the texts of a row's filled cells


@dataclass(frozen=True, slots=True, eq=False)
class Cell:
    """A merged cell is one object, which stands in every row and column that it covers."""

    text: str
    shown: str = ""  # a number as its format shows it, such as 1.10 for 1.1
    flaw: str = ""  # why it cannot be read, which matters only if it is asked for


@dataclass(frozen=True, slots=True)
class Row:
    number: int
    place: str  # such as `decks.csv, line 4`
    cells: Mapping[int, Cell]  # the filled ones, by column from 1, in order
    width: int = 0  # in a text file, its cells with the blank ones

    def text(self, column: int) -> str:
        """What a cell holds, with all of a number's digits."""
        cell = self.cells.get(column)
        if cell and cell.flaw:
            raise InputError(f"{self.place}: {cell.flaw}")
        return cell.text if cell else ""

    def name(self, column: int) -> str:
        """What a cell shows, on one line."""
        text = self.text(column)
        return one_line(text and (self.cells[column].shown or text))

    def texts(self) -> list[str]:
        return [cell.text for cell in dict.fromkeys(self.cells.values())]


@dataclass(frozen=True)
class Sheet:
    """Its rows are those that are visible and hold something."""

    place: str
    rows: Iterable[Row]
    remark: str = ""  # for the user, if this is the one that is read
    hidden_rows: list[int] = field(default_factory=list)  # that hold something
    hidden_columns: list[str] = field(default_factory=list)
    title: str = ""  # in a workbook
    separator: str = ""  # in a text file, unless it is Markdown


def check_size(place: str, rows: int, columns: int, filled: int) -> None:
    limits = {"rows": (rows, MAX_ROWS), "columns": (columns, MAX_COLUMNS), "filled cells": (filled, MAX_FILLED)}
    for what, (count, limit) in limits.items():
        if count > limit:
            raise InputError(f"{place}: the table has more than the limit of {limit:,} {what}.")
