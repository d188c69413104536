"""Tables in plain text: cells parted by commas, semicolons, tabs or bars, and Markdown's tables."""

import csv
import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from itertools import pairwise

from ballast.sim.errors import InputError, quote
from ballast.sim.inputs.files import Warn
from ballast.sim.inputs.sheets import Cell, IsHeader, Row, Sheet, check_size

_SEPARATORS = ",;\t|"
_HEADER_WITHIN = 1000  # lines
_QUOTING = 'A cell that starts with a quotation mark must end with one. Inside it, write "" for ".'
_UNCLEAR = "If it is a row, remove the stray mark. If it is part of a note, take out its line breaks or save as .xlsx."
_BLOCK = re.compile(r"\s*(#+|>|[-*+]|\d+[.)])\s")  # a heading, a quotation or a list ends a Markdown table
_FENCE = re.compile(r"\s*```\w*\s*")  # round a table that was copied from a chat
_MARKED = re.compile(r"(\*\*|__|\*|`)(.+)\1")

Record = tuple[int, list[str]]  # its first line's number, and its cells


class _Unclear(csv.Error):
    """The quoting is valid, but may be two stray marks."""


def text_sheet(text: str, name: str, is_header: IsHeader, warn: Warn) -> Sheet:
    """The header decides what parts the cells."""
    lines = [*text.split("\n"), ""]  # so that a quotation mark that is open at the end runs over a line's end
    for number, (line, below) in enumerate(pairwise(lines[:_HEADER_WITHIN]), 1):
        if _is_rule(below) and is_header(_filled(_bar_cells(line))):
            return Sheet(name, _rows(name, _markdown(name, lines, number)))
    headers = [found for each in _SEPARATORS if (found := _find_header(lines[:_HEADER_WITHIN], each, is_header))]
    start, width, separator = min(headers, key=lambda each: (each[0], -each[1]), default=(1, 0, ","))
    return Sheet(name, _rows(name, _separated(name, lines, start, separator, width, warn)), separator=separator)


def _filled(cells: list[str]) -> list[str]:
    return [cell.strip() for cell in cells if cell.strip()]


def _rows(name: str, records: Iterable[Record]) -> Iterator[Row]:
    rows = filled = 0
    for number, texts in records:
        if cells := {column: Cell(text.strip()) for column, text in enumerate(texts, 1) if text.strip()}:
            rows, filled, place = rows + 1, filled + len(cells), f"{name}, line {number}"
            check_size(place, rows, max(cells), filled)
            yield Row(number, place, cells, len(texts))


def _records(lines: list[str], separator: str, strict: bool = False) -> Iterator[tuple[range, list[str]]]:
    """Each with the lines that it takes up."""
    reader = csv.reader((f"{line}\n" for line in lines), delimiter=separator, skipinitialspace=True, strict=strict)
    done = 0
    for cells in reader:
        yield range(done, reader.line_num), cells
        done = reader.line_num


def _find_header(lines: list[str], separator: str, is_header: IsHeader) -> tuple[int, int, str] | None:
    with suppress(csv.Error):
        for span, cells in _records(lines, separator):
            if is_header(_filled(cells)):
                return span.start + 1, len(cells), separator
    return None


def _separated(name: str, lines: list[str], start: int, separator: str, width: int, warn: Warn) -> Iterator[Record]:
    lines, number, doubts = lines[start - 1 :], start, []
    try:
        for span, cells in _records(lines, separator):
            if len(span) > 1 or any(separator in cell for cell in cells):
                _check_quotes(lines[span.start : span.stop], separator)
            if any("\n" in cell and separator in cell for cell in cells):
                _check_no_rows_inside(cells, separator, width)
                doubts.append(number)
            if len(cells) == 1 and any(_is_row(cells[0], each, width) for each in _SEPARATORS if each != separator):
                raise InputError(f"{name}, line {number}: part its cells with {quote(separator)}, as the header does.")
            if not _FENCE.fullmatch(lines[span.start]):
                yield number, cells
            number += len(span)
    except csv.Error as error:
        advice = _UNCLEAR if isinstance(error, _Unclear) else _QUOTING
        raise InputError(f"{name}, line {number}: {error}. {advice}") from None
    if doubts:
        warn(
            f"{name}, line {doubts[0]}: a cell in quotation marks runs on over the next line"
            + f", as in {len(doubts) - 1:,} more rows" * (len(doubts) > 1)
            + ". If that line is a row of its own, remove the marks."
        )


def _check_quotes(lines: list[str], separator: str) -> None:
    """Marks that take in a separator or a line's end must stand round a whole cell. Others, as in 6", are text."""
    closed_up = [re.sub(r'" +', '"', line) for line in lines]
    try:
        list(_records(closed_up, separator, strict=True))
    except csv.Error:
        raise csv.Error("a quotation mark is not closed at the end of its cell") from None


def _check_no_rows_inside(cells: list[str], separator: str, width: int) -> None:
    """Two stray marks make a valid cell of all that is between them. Without them, its lines would fit the header."""
    for column, cell in enumerate(cells):
        first, *between, last = cell.split("\n") if "\n" in cell else ("", "")
        ends = [(first, width - column), (last, width - (len(cells) - column - 1))]
        ends_fit = all(line.count(separator) + 1 == room for line, room in ends)
        for line, room in [*((line, width) for line in between), *ends * ends_fit]:
            if _is_row(line, separator, room):
                raise _Unclear(f"a quotation mark here takes in {quote(line)}, which looks like cells of a row")


def _is_row(line: str, separator: str, width: int) -> bool:
    """Whether it has so many cells, and is not prose, which has a space and a word after each separator."""
    parts = line.split(separator)
    return len(parts) == width and not all(re.match(r" +[^\d\s]", part) for part in parts[1:])


def _is_rule(line: str) -> bool:
    return "|" in line and "-" in line and not line.strip("|-:+ \t")


def _bar_cells(line: str) -> list[str]:
    cells = (cell.strip() for cell in re.split(r"(?<!\\)\|", line.strip().removeprefix("|")))
    bare = (found[2] if (found := _MARKED.fullmatch(cell)) else cell for cell in cells)
    return [re.sub(r"\\([|_*])", r"\1", re.sub(r"<br ?/?>", "\n", cell)) for cell in bare]


def _markdown(name: str, lines: list[str], start: int) -> Iterator[Record]:
    """Quotation marks mean nothing here. After a blank line, what has no bars is prose."""
    yield start, _bar_cells(lines[start - 1])
    has_ended = False
    for number, line in enumerate(lines[start + 1 :], start + 2):
        has_ended |= not line.strip() or bool(_FENCE.fullmatch(line) or _BLOCK.match(line))
        if _is_rule(line) and "--" in line:
            if has_ended:
                raise InputError(f"{name}, line {number - 1}: a second table starts here. Keep one in each file.")
        elif "|" in line or not has_ended:
            yield number, _bar_cells(line)
