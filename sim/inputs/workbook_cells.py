"""The cells of one sheet of a workbook, and all that leans on openpyxl's internals.

Its public readers will not do. One builds every cell of a merged range, however large, and the other tells neither
what is merged nor what is hidden. The parser beneath both tells all that, and gives only the cells that are stored.
"""

import datetime
import re
from collections.abc import Iterator, Mapping
from decimal import ROUND_HALF_UP, Decimal
from typing import Any

from openpyxl.cell.read_only import ReadOnlyCell
from openpyxl.worksheet._reader import FORMULA_TAG, VALUE_TAG, WorkSheetParser

from ballast.sim.inputs.files import tidy
from ballast.sim.inputs.sheets import Cell

_UNSAVED = "a formula has no saved value. Open the workbook and save it again."
_WORDS = r'((?:"[^"]*"|\\.|[ $€£])*)'
_FORMAT = re.compile(rf"{_WORDS}([#,]*)(0*)(?:\.(0{{0,9}})(#{{0,9}}))?(%?){_WORDS}")


class StoredSheet(WorkSheetParser):  # type: ignore[misc]
    def __init__(self, sheet: Any) -> None:
        book = sheet.parent
        super().__init__(None, sheet._shared_strings, True, book.epoch, book._date_formats, book._timedelta_formats)
        self._sheet, self.part = sheet, sheet._worksheet_path

    def filled_rows(self) -> Iterator[tuple[int, dict[int, Cell], bool]]:
        """Each row that holds something: its number, its cells, and whether it is hidden."""
        with self._sheet._get_source() as self.source:
            for number, stored in self.parse():
                is_hidden = _is_hidden(self.row_dimensions.pop(str(number), {}), "ht")
                if cells := {column: cell for column, cell in stored if cell.text}:
                    yield number, cells, is_hidden

    def hidden_columns(self) -> list[range]:
        """Known once the rows have been read, as are the merged ranges."""
        hidden = (each for each in self.column_dimensions.values() if _is_hidden(each, "width"))
        return [range(int(each["min"]), int(each["max"]) + 1) for each in hidden]

    def merged_ranges(self) -> list[tuple[int, int, int, int]]:
        """Left, top, right and bottom."""
        return [each.bounds for each in self.merged_cells.mergeCell] if self.merged_cells else []

    def parse_cell(self, element: Any) -> tuple[int, Cell]:
        stored = super().parse_cell(element)
        column, value, kind = stored["column"], stored["value"], stored["data_type"]
        if value is None:
            is_empty_text = kind == "str" and element.find(VALUE_TAG) is not None
            is_unsaved = element.find(FORMULA_TAG) is not None and not is_empty_text
            return column, Cell("=", flaw=_UNSAVED) if is_unsaved else Cell("")
        if kind == "e":
            return column, Cell(value, flaw=f"a cell holds the error {value}. Mend its formula.")
        if kind == "n":
            text = f"{value:.15g}" if isinstance(value, float) else str(value)
            return column, Cell(text, _shown(Decimal(text), ReadOnlyCell(self._sheet, **stored).number_format))
        if isinstance(value, datetime.datetime) and value.time() == datetime.time():
            value = value.date()
        return column, Cell(tidy(str(value).replace("_x000D_", "\r")).strip())


def _is_hidden(attributes: Mapping[str, str], size: str) -> bool:
    return attributes.get("hidden") in ("1", "true") or float(attributes.get(size, 1)) == 0


def _shown(number: Decimal, pattern: str) -> str:
    """A number in a format such as `0.00`, `000`, `0%` or `"v"0.0`. Any other format gives nothing."""
    found = _FORMAT.fullmatch(re.sub(r"_.", "", pattern.partition(";")[0]))
    if not (found and (found[2] or found[3]) and abs(number) < 10**15):
        return ""
    before, grouping, zeros, places, more, percent, after = found.groups("")
    rounded = (abs(number) * (100 if percent else 1)).quantize(Decimal(10) ** -len(places + more), ROUND_HALF_UP)
    whole, _, fraction = format(rounded, ",f" if "," in grouping else "f").partition(".")
    digits = f"{whole.zfill(len(zeros))}.{fraction.rstrip('0').ljust(len(places), '0')}".removesuffix(".")
    return re.sub(r'"|\\(.)', r"\1", f"{'-' * (number < 0)}{before}{digits}{percent}{after}")
