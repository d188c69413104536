"""A workbook's sheets as the designer sees them: merged cells fill their ranges, and what is hidden is left out."""

import io
import warnings
import zipfile
from bisect import bisect_left, bisect_right
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path
from typing import Any

import openpyxl
from openpyxl.utils import get_column_letter

from ballast.sim.errors import InputError, quote, unknown
from ballast.sim.inputs.files import MAX_FILE_BYTES, read_bytes
from ballast.sim.inputs.sheets import Cell, Row, Sheet, check_size
from ballast.sim.inputs.workbook_cells import StoredSheet

MAX_UNPACKED_BYTES = 10 * MAX_FILE_BYTES

Grid = dict[int, dict[int, Cell]]  # by row, then by column


def workbook_sheets(path: Path, name: str | None, data: bytes | None = None) -> Iterator[Sheet]:
    """The sheet of that name, or else the visible ones that hold something, with the active one first."""
    with _reading(path):
        book = _open(path, read_bytes(path) if data is None else data)
        if name is None:
            visible = [each for each in book.worksheets if each.sheet_state == "visible"]
            sheets = [each for each in visible if len(visible) == 1 or any(StoredSheet(each).filled_rows())]
        else:
            sheets = [each for each in book.worksheets if each.title.strip().casefold() == name.strip().casefold()]
            if not sheets:
                raise InputError(f"{path}: {unknown('sheet', name, (each.title for each in book.worksheets))}")
        sheets.sort(key=lambda each: each is not book.active)
    for sheet in sheets:
        others = ", ".join(quote(each.title) for each in sheets if each is not sheet)
        remark = (
            f"{path}: the sheet {quote(sheet.title)} was read, and not {others}. "
            "To have another read, save the workbook with that one showing."
        )
        place = f"{path}, sheet {quote(sheet.title)}" if others or name else str(path)
        with _reading(path):
            read = _sheet(StoredSheet(sheet), place, remark if others else "")
        yield replace(read, title=sheet.title)


def part_of(path: Path, data: bytes, title: str) -> str:
    """The name of the file, inside a workbook, that holds the sheet of this title."""
    with _reading(path):
        return str(StoredSheet(_open(path, data)[title]).part)


@contextmanager
def _reading(path: Path) -> Iterator[None]:
    try:
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions that play no part here
            yield
    except InputError:
        raise
    except Exception as error:  # a damaged workbook fails in whichever of many parsers meets the damage
        cause = str(error.__cause__ or error).partition("\n")[0].removesuffix(".")
        raise InputError(f"Cannot read {path} as a workbook ({cause}). Save it again, with no password.") from None


def _open(path: Path, data: bytes) -> Any:
    file = io.BytesIO(data)
    with zipfile.ZipFile(file) as archive:
        if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
            raise InputError(f"{path} unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB.")
    return openpyxl.load_workbook(file, read_only=True, keep_links=False)


def _sheet(stored: StoredSheet, place: str, remark: str) -> Sheet:
    grid: Grid = {}
    hidden_rows: set[int] = set()
    filled = 0
    for number, cells, is_hidden in stored.filled_rows():
        grid[number], filled = cells, filled + len(cells)
        hidden_rows.update([number] * is_hidden)
        check_size(f"{place}, row {number}", len(grid), max(cells), filled)
    columns, spans = sorted(set().union(*grid.values())), stored.hidden_columns()
    hidden_columns = {column for column in columns if any(column in span for span in spans)}
    _fill_merged(grid, columns, stored.merged_ranges(), place)
    rows = [
        Row(number, f"{place}, row {number}", visible)
        for number, cells in sorted(grid.items())
        if number not in hidden_rows
        and (visible := {column: cells[column] for column in sorted(cells.keys() - hidden_columns)})
    ]
    return Sheet(place, rows, remark, sorted(hidden_rows), [get_column_letter(each) for each in sorted(hidden_columns)])


def _fill_merged(grid: Grid, columns: list[int], ranges: list[tuple[int, int, int, int]], place: str) -> None:
    """Only where some row and column hold something of their own, so that a range's size costs nothing."""
    numbers, work = sorted(grid), 0
    covered: list[tuple[int, int, Cell]] = []
    for left, top, right, bottom in ranges:
        down, across = _between(numbers, top, bottom), _between(columns, left, right)
        work += max(len(down), 1) * max(len(across), 1)
        check_size(f"{place}, row {top}", 0, 0, work)
        cell = grid.get(top, {}).get(left)
        for number, column in ((number, column) for number in down for column in across):
            if (number, column) != (top, left):
                grid[number].pop(column, None)  # some programs keep what the merging covered up
                covered += [(number, column, cell)] if cell else []
    for number in [number for number, cells in grid.items() if not cells]:
        del grid[number]
    for number, column, cell in covered:
        if number in grid:
            grid[number][column] = cell


def _between(numbers: list[int], low: int, high: int) -> list[int]:
    return numbers[bisect_left(numbers, low) : bisect_right(numbers, high)]
