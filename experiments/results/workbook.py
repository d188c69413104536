"""`summary.xlsx`: the table of `summary.csv` and any table of cards, in a form that a spreadsheet cannot misread.

openpyxl makes the workbook, its styles and its layout. The rows are spelled here, as it takes ten times as long.
"""

import io
import re
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any
from xml.sax.saxutils import escape

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.utils import get_column_letter

from ballast.experiments.results.card_columns import ENDS, card_columns
from ballast.experiments.results.table import cell_columns
from ballast.experiments.statistics.measures import SHARE

MOST_COLUMNS, LONGEST_TEXT = (
    16_384,
    32_767,
)  # Excel's limits; it has rows for ten times the series that a study may have
_MOST_EXACT = 10**15  # Excel rounds a longer whole number
_NARROWEST, _WIDEST, _LEADING = 9, 50, 200  # a column's width follows its leading rows
_UNWRITABLE = re.compile(r"[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]|_(?=x[0-9A-Fa-f]{4}_)")
_DATA = re.compile("<sheetData>.*</sheetData>", re.DOTALL)
_TIME = re.compile(r"\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ")
_NO_TIME = "1980-01-01T00:00:00Z"

Columns = Mapping[str, Sequence[Any]]


def as_workbook(summary: Mapping[str, Any]) -> bytes:
    """The same figures give the same bytes. Columns that one sheet has no room for go on in another."""
    units = {name: metric["unit"] for name, metric in summary["metrics"].items()}
    tables = {"Series": (cell_columns(summary["cells"]), units)}
    if cards := summary.get("cards"):
        tables[f"{cards['noun'].capitalize()}s"] = card_columns(cards)
    book, frame, sheets = Workbook(), io.BytesIO(), dict[str, Iterator[str]]()
    book.remove(book.worksheets[0])
    for title, (columns, units) in tables.items():
        formats = {
            name + suffix: "0.0%" if unit == SHARE else "#,##0.00#"
            for name, unit in units.items()
            for suffix in ENDS.values()
        }
        for number, start in enumerate(range(0, len(columns), MOST_COLUMNS), 1):
            some = dict(islice(columns.items(), start, start + MOST_COLUMNS))
            sheet = book.create_sheet(title if number == 1 else f"{title} {number}")
            sheets[f"xl/worksheets/sheet{len(sheets) + 1}.xml"] = _rows(some, *_lay_out(sheet, some, formats))
    book.save(frame)
    whole = io.BytesIO()
    with zipfile.ZipFile(frame) as empty, zipfile.ZipFile(whole, "w") as filled:
        for name in empty.namelist():
            text = _TIME.sub(_NO_TIME, empty.read(name).decode())
            if name in sheets:
                head, tail = _DATA.split(text)
                text = "".join([head, "<sheetData>", *sheets[name], "</sheetData>", tail])
            filled.writestr(zipfile.ZipInfo(name), text, zipfile.ZIP_DEFLATED, 3)
    return whole.getvalue()


def _lay_out(sheet: Any, columns: Columns, formats: Mapping[str, str]) -> tuple[int, list[int]]:
    """Give the style of the headings, and that of each column."""
    heading, styles = sheet.cell(1, 1), []
    heading.font, heading.fill = Font(name="Calibri", bold=True), PatternFill("solid", fgColor="E9E6DD")
    heading.alignment, heading.number_format = Alignment(horizontal="left"), "@"
    for number, (name, values) in enumerate(columns.items(), 1):
        cell, is_text = sheet.cell(max(2, len(values) + 1), number), any(isinstance(each, str) for each in values)
        cell.number_format = "@" if is_text else formats.get(name, "General")
        styles.append(cell.style_id)
        longest = max([len(name) + 2, *(len(str(each)) for each in values[:_LEADING] if not isinstance(each, float))])
        sheet.column_dimensions[get_column_letter(number)].width = min(max(longest + 2, _NARROWEST), _WIDEST)
    sheet.freeze_panes, sheet.auto_filter.ref = "B2", sheet.dimensions
    return heading.style_id, styles


def _rows(columns: Columns, heading: int, styles: list[int]) -> Iterator[str]:
    letters = [get_column_letter(number + 1) for number in range(len(columns))]
    for number, row in enumerate([tuple(columns), *zip(*columns.values(), strict=True)], 1):
        cells = (
            f'<c r="{letter}{number}" s="{heading if number == 1 else style}"{_value(value)}</c>'
            for letter, style, value in zip(letters, styles, row, strict=True)
            if value is not None
        )
        yield f'<row r="{number}">{"".join(cells)}</row>'


def _value(value: Any) -> str:
    """Text is marked as text, so it is never a formula, a number or a date."""
    if isinstance(value, bool):
        return f' t="b"><v>{value:d}</v>'
    if isinstance(value, float) or (isinstance(value, int) and abs(value) < _MOST_EXACT):
        return f"><v>{value}</v>"
    text = str(value).encode("utf-16-le", "replace")[: 2 * LONGEST_TEXT].decode("utf-16-le", "ignore")
    text = _UNWRITABLE.sub(lambda found: f"_x{ord(found[0]):04X}_", escape(text))
    return f' t="inlineStr"><is><t xml:space="preserve">{text}</t></is>'
