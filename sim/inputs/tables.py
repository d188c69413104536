"""The one reader of tables: a CSV, TSV, Markdown or XLSX file as headings, and the rows below them."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from itertools import chain, groupby
from pathlib import Path

from ballast.sim.errors import InputError, quote
from ballast.sim.inputs.files import Warn, read_text
from ballast.sim.inputs.sheets import MAX_COLUMNS, Cell, IsHeader, Row, Sheet
from ballast.sim.inputs.text_tables import text_sheet

SUMS = ("total", "totals", "subtotal", "grand_total", "sum", "итого", "всего")  # the names of a row of sums

_WORKBOOKS = (".xlsx", ".xlsm")
_OTHER_WORKBOOKS = (".xls", ".xlsb", ".ods", ".numbers")
_LONGEST_LIST = 12


class NoHeader(InputError):
    """No row of the file is a header."""


@dataclass(frozen=True)
class Table:
    place: str  # of the header
    headings: dict[int, tuple[str, ...]]  # by column; a header of several rows gives several parts
    rows: list[Row]
    sheet: Sheet  # that it was found on
    header: int  # the number of the header's first row, or 0 if there is none
    width: int  # in a text file, the header's cells with the blank ones

    def column_name(self, column: int) -> str:
        """Such as `column C (Cost)`."""
        heading = " ".join(self.headings.get(column, ()))
        return f"column {column_letters(column)}" + f" ({heading})" * bool(heading)


def column_letters(column: int) -> str:
    return column_letters((column - 1) // 26) + chr(ord("A") + (column - 1) % 26) if column else ""


def is_workbook(name: str | Path) -> bool:
    return Path(name).suffix.casefold() in _WORKBOOKS


def read_table(
    path: Path, is_header: IsHeader, needs: str, warn: Warn, sheet: str | None = None, data: bytes | None = None,
    alone: bool = False,
) -> Table:  # fmt: skip
    """The table below the first row that is a header. `needs` tells the user what a header must hold.

    Of a workbook it reads the sheet of that name, or else the active one, or else the first that has a header. With
    `alone`, no other may have one. `data` holds the file's bytes, if they have been read already.
    """
    hides, sheets = False, _sheets(path, is_header, warn, sheet, data)
    for each in sheets:
        rows = iter(each.rows)
        if header := next((row for row in rows if is_header(row.texts())), None):
            if alone:
                _check_alone(path, [each, *(one for one in sheets if any(is_header(row.texts()) for row in one.rows))])
            for remark in filter(None, ("" if alone else each.remark, _left_out(each, header.number))):
                warn(remark)
            return _table(each, header, rows, is_header)
        hides |= bool(each.hidden_rows or each.hidden_columns)
    where = path if sheet is None else f"{path}, sheet {quote(sheet)}"
    raise NoHeader(f"{where} has no header. It needs {needs}." + " Hidden rows and columns are not read." * hides)


def read_bare_table(
    path: Path, columns: Sequence[str], is_header: IsHeader, warn: Warn, sheet: str | None, data: bytes | None = None
) -> Table:
    """All the rows of a file, under these headings. If it has a header after all, that is used instead."""
    with suppress(NoHeader):
        return read_table(path, is_header, "", warn, sheet, data, alone=True)
    sheets = list(_sheets(path, bool, warn, sheet, data))
    _check_alone(path, sheets)
    if not sheets or not (rows := list(sheets[0].rows)):
        raise InputError(f"{path} is empty.")
    if remark := _left_out(sheets[0], 0):
        warn(remark)
    headings: dict[int, tuple[str, ...]] = {column: (name,) for column, name in enumerate(columns, 1) if name}
    if len(columns) > (widest := max(row.width or MAX_COLUMNS for row in rows)):
        raise InputError(f"{rows[0].place}: {len(columns)} columns are named, but no row has more than {widest}.")
    width = rows[0].width and max(len(columns), min(row.width for row in rows))
    return Table(sheets[0].place, headings, rows, sheets[0], 0, width)


def _sheets(path: Path, is_header: IsHeader, warn: Warn, sheet: str | None, data: bytes | None) -> Iterator[Sheet]:
    if path.suffix.casefold() in _OTHER_WORKBOOKS:
        raise InputError(f"{path} is a kind of workbook that Ballast does not read. Save it as .xlsx or as CSV.")
    if is_workbook(path):
        from ballast.sim.inputs.workbooks import workbook_sheets  # slow to import, and rarely needed

        return workbook_sheets(path, sheet, data)
    if sheet is not None:
        raise InputError(f"{path} is not a workbook, so it has no sheet {quote(sheet)}.")
    return iter([text_sheet(read_text(path, warn, data), str(path), is_header, warn)])


def _check_alone(path: Path, sheets: list[Sheet]) -> None:
    if len(sheets) > 1:
        titles = _listed([quote(each.title) for each in sheets])
        raise InputError(f"{path} has several sheets that could be meant: {titles}. Name one with sheet=.")


def _table(sheet: Sheet, first: Row, rows: Iterator[Row], is_header: IsHeader) -> Table:
    header = [first]
    for row in rows:
        if set(row.cells.values()).isdisjoint(first.cells.values()) or not is_header(row.texts()):
            rows = chain([row], rows)
            break
        header.append(row)  # cells that are merged downwards make a header of several rows
    stacks: dict[int, dict[Cell, str]] = {}
    for row in header:
        for column, cell in row.cells.items():
            stacks.setdefault(column, {})[cell] = row.name(column)
    firsts: dict[tuple[Cell, ...], int] = {}
    homes = {column: firsts.setdefault(tuple(stack), column) for column, stack in sorted(stacks.items())}
    headings = {column: tuple(stacks[column].values()) for column in firsts.values()}
    repeats = [(column, cell.text) for column, cell in first.cells.items()]  # as on each page of a printout
    body = (row for row in rows if [(column, cell.text) for column, cell in row.cells.items()] != repeats)
    return Table(
        first.place, headings, [_under_headings(row, homes, headings) for row in body], sheet, first.number, first.width
    )


def _under_headings(row: Row, homes: dict[int, int], headings: dict[int, tuple[str, ...]]) -> Row:
    """The columns under one merged heading are one. A merged cell may reach beyond the headings."""
    cells: dict[int, Cell] = {}
    headed = {cell for column, cell in row.cells.items() if column in homes}
    for column, cell in row.cells.items():
        if column in homes or cell not in headed:
            home = homes.get(column, column)
            if (other := cells.setdefault(home, cell)).text != cell.text:
                both = f"{quote(other.text)} and {quote(cell.text)}"
                flaw = f"{both} stand under the one merged heading {headings[home][-1]}. Give each its own heading."
                cells[home] = replace(other, flaw=flaw)
    return replace(row, cells=cells)


def _left_out(sheet: Sheet, header: int) -> str:
    rows = [number for number in sheet.hidden_rows if number > header]
    parts = [
        f"{noun}{'s' * (len(hidden) > 1)} {_listed(names)}"
        for noun, hidden, names in (("row", rows, _runs(rows)), ("column", sheet.hidden_columns, sheet.hidden_columns))
        if hidden
    ]
    return f"{sheet.place}: what is hidden or filtered out was left out: {'; '.join(parts)}." if parts else ""


def _runs(numbers: list[int]) -> list[str]:
    runs = ([number for _, number in run] for _, run in groupby(enumerate(numbers), lambda pair: pair[1] - pair[0]))
    return [f"{run[0]} to {run[-1]}" if len(run) > 1 else str(run[0]) for run in runs]


def _listed(names: Sequence[str]) -> str:
    return ", ".join(names[:_LONGEST_LIST]) + ", …" * (len(names) > _LONGEST_LIST)
