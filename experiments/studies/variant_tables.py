"""Tables of variants as spreadsheets save them: a `name` column, then a column for each key."""

import csv
import datetime
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from ballast.experiments.studies.ranges import MAX_CELLS
from ballast.sim.errors import InputError, placed, quote
from ballast.sim.inputs.files import MAX_FILE_BYTES, read_text, tidy
from ballast.sim.keys.values import fold

MAX_COLUMNS = 1000
MAX_UNPACKED_BYTES = 10 * MAX_FILE_BYTES

_SEPARATOR, _NAME = r"[,;\t|]", r""" {0,20}["']? ?name ?["']? {0,20}"""
_BESIDE_NAME = re.compile(rf"(?:^|{_SEPARATOR}){_NAME}({_SEPARATOR})|({_SEPARATOR}){_NAME}$", re.I | re.M)
_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")  # columns that are for people
_SUMS = ("total", "totals", "grand_total", "sum", "итого", "всего")
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|май|июн|июл|авг|сен|окт|ноя|дек"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d{{1,2}}\1\d{{2,4}}|\d{{1,2}}[-/. ]({_MONTHS})\w*([-/. ]\d+)?|({_MONTHS})[-/. ]\d+",
    re.IGNORECASE,
)

Row = tuple[str, list[str]]  # where it stands, and its cells


def read_variant_table(path: Path) -> dict[str, dict[str, str]]:
    """Each variant's name with its keys and their unread values. An empty cell leaves its key unchanged."""
    rows = _sheet_rows(path) if path.suffix.casefold() in (".xlsx", ".xlsm") else _text_rows(path)
    header = next((cells for _, cells in rows if _is_header(cells)), None)
    if header is None:
        raise InputError(f"{path} has no header. It needs a `name` column, and a column for each key.")
    names = [fold(cell) for cell in header].index("name")
    keys = [cell for cell in header if cell]
    variants: dict[str, dict[str, str]] = {}
    for place, cells in rows:
        if len(keys) != len(set(keys)):
            raise InputError(f"{path}: the column {max(keys, key=keys.count)} is given twice. Keep one.")
        if any(cell.strip("`") for cell in cells):  # a table copied from a chat may end with a code fence
            name, changes = _read_row(place, cells, header, names)
            if name in variants:
                raise InputError(f"{place}: there are two variants named {quote(name)}. Rename one.")
            variants[name] = changes
        if len(variants) > MAX_CELLS:
            raise InputError(f"{path} has more than {MAX_CELLS:,} variants.")
    if not variants:
        raise InputError(f"{path} has no variants below its header.")
    return variants


def _is_header(cells: list[str]) -> bool:
    filled = [cell for cell in cells if cell]
    return len(filled) > 1 and "name" in map(fold, filled)


def _read_row(place: str, cells: list[str], header: list[str], names: int) -> tuple[str, dict[str, str]]:
    changes: dict[str, str] = {}
    for column, cell in enumerate(cells):
        if not cell or column == names or (column < len(header) and fold(header[column]) in _REMARKS):
            continue
        if column >= len(header) or not header[column]:
            raise InputError(f"{place}: {quote(cell)} stands under no key. Put quotes round a value that holds commas.")
        if _DATE.fullmatch(cell):
            raise InputError(
                f"{place}: {header[column]} is {quote(cell)}, which a spreadsheet seems to have turned into a date. "
                "Format the column as text and type it again."
            )
        changes[placed(header[column], place)] = cell
    if names >= len(cells) or not cells[names]:
        raise InputError(f"{place}: this variant has no name.")
    if fold(cells[names]).removesuffix(":") in _SUMS:
        raise InputError(f"{place}: {quote(cells[names])} looks like a row of sums. Remove it, or rename the variant.")
    return placed(cells[names], place), changes


def _text_rows(path: Path) -> Iterator[Row]:
    text = read_text(path)
    found = _BESIDE_NAME.search(text[:100_000])
    reader = csv.reader(io.StringIO(text), delimiter=(found[1] or found[2]) if found else ",", skipinitialspace=True)
    try:
        for cells in reader:
            if sum(cell.count("\n") for cell in cells) and text.count('"') % 2:
                raise csv.Error("a quotation mark is never closed")
            yield f"{path}, line {reader.line_num}", [_tidy_cell(cell) for cell in cells]
    except csv.Error as error:
        raise InputError(f"{path}, line {reader.line_num}: not a valid table ({error}).") from None


def _tidy_cell(cell: str) -> str:
    """A whole number with zeros after a decimal comma, as in `3,00`, is that number. `3,000` stays in doubt."""
    return re.sub(r"^(\d+),00?$", r"\1", tidy(cell).strip())


def _sheet_rows(path: Path) -> Iterator[Row]:
    """The first sheet that has a header."""
    try:
        with zipfile.ZipFile(path) as archive:
            if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
                raise InputError(f"{path} unpacks to more than {MAX_UNPACKED_BYTES // 1_000_000} MB.")
        sheets = zip(_sheets(path, computed=True), _sheets(path, computed=False), strict=True)
    except InputError:
        raise
    except Exception as error:  # a damaged workbook fails in whichever of many parsers meets the damage
        raise InputError(f"Cannot read {path} as a workbook: {getattr(error, 'strerror', None) or error}.") from None
    for values, formulas in sheets:
        rows = [(f"{path}, row {index}", [_cell_text(cell) for cell in row]) for index, row in enumerate(values, 1)]
        if any(_is_header(cells) for _, cells in rows):
            for (place, _), computed, typed in zip(rows, values, formulas, strict=True):
                if any(value is None and formula is not None for value, formula in zip(computed, typed, strict=True)):
                    raise InputError(f"{place}: a formula has no saved value. Open the workbook and save it again.")
            return iter(rows)
    return iter(())


def _sheets(path: Path, computed: bool) -> list[list[tuple[Any, ...]]]:
    import openpyxl  # slow to import, and rarely needed

    with warnings.catch_warnings(), path.open("rb") as file:
        warnings.simplefilter("ignore")  # about styles and extensions that play no part here
        book = openpyxl.load_workbook(file, read_only=True, data_only=computed)
        return [_used_cells(path, sheet) for sheet in book.worksheets if sheet.sheet_state == "visible"]


def _used_cells(path: Path, sheet: Any) -> list[tuple[Any, ...]]:
    sheet.reset_dimensions()  # some programs write a wrong size
    rows: list[tuple[Any, ...]] = []
    for row in sheet.iter_rows(values_only=True):
        if len(rows) > 2 * MAX_CELLS or any(cell is not None for cell in row[MAX_COLUMNS:]):
            raise InputError(f"{path} has more than {2 * MAX_CELLS:,} rows or {MAX_COLUMNS:,} columns.")
        rows.append(tuple(row[:MAX_COLUMNS]))
    return rows


def _cell_text(value: Any) -> str:
    if isinstance(value, datetime.date):
        return value.strftime("%Y-%m-%d")
    if isinstance(value, float):
        return f"{value:.15g}"
    return "" if value is None else _tidy_cell(str(value))
