"""Which cells of a designer's sheet must change, and to what, for it to hold other values of the same cards."""

import re
from dataclasses import dataclass, field
from typing import Any

from ballast.sim.errors import InputError
from ballast.sim.inputs.sheets import FORMULA_STARTS, Row
from ballast.sim.keys.card import COPIES, Field, card_fields
from ballast.sim.keys.card_cells import as_cell, number_and_unit
from ballast.sim.keys.card_list import CardList
from ballast.sim.keys.card_rows import CardRows

_NUMBER = re.compile(r"[+−-]?\d+(?:[.,]\d+)?")


@dataclass
class CardEdits:
    """Raises InputError, with a clause that says why, if the sheet has no place for a value."""

    read: CardRows
    wanted: CardList
    is_workbook: bool
    cells: dict[int, dict[int, Any]] = field(default_factory=dict)  # by the row's number, and then by column
    repeats: dict[int, int] = field(default_factory=dict)  # how often a row of a text file is to be written
    added: list[str] = field(default_factory=list)  # the headings of new columns

    def __post_init__(self) -> None:
        for name, own in card_fields(self.read.card).items():
            values = {key: getattr(card, name) for key, card in self.wanted.by_key.items()}
            changed = {key: value for key, value in values.items() if value != getattr(self.read.cards[key], name)}
            if not changed:
                continue
            if name in self.read.columns:
                for key, value in changed.items():
                    self._change(own, key, value)
            elif name == COPIES and not self.is_workbook:
                for key, value in changed.items():
                    self.repeats |= {row.number: count for row, count in _shares(self.read.rows[key], value)}
            else:
                self._add_column(own, values)

    def _change(self, own: Field, key: str, value: Any) -> None:
        column, rows = self.read.columns[own.name], self.read.rows[key]
        cells = {row.cells[column] for row in rows if column in row.cells}
        others = (row for row in self.read.table.rows if abs(row.number - rows[0].number) <= len(rows) + 1)
        for row in others if self.is_workbook else ():
            if any(cell in cells and (at != column or row not in rows) for at, cell in row.cells.items()):
                raise InputError(f"the {own.label(self.read.cards[key].name)} is in a merged cell that others share")
        rows = list({row.cells.get(column) or row.number: row for row in reversed(rows)}.values())[::-1]
        held = [self.read.value(row, COPIES) for row in rows]
        for row, new in _shares(rows, value, held) if own.name == COPIES else ((row, value) for row in rows):
            if new != self.read.value(row, own.name):
                self.cells.setdefault(row.number, {})[column] = self._spelled(own, new, row)

    def _add_column(self, own: Field, values: dict[str, Any]) -> None:
        table = self.read.table
        if not table.header:
            raise InputError(f"it has no column for {own.name}, and no header in which to name one")
        self.added.append(own.name.replace("_", " ").capitalize())
        column = max(table.width, *table.headings, *(max(row.cells) for row in table.rows)) + len(self.added)
        self.cells.setdefault(table.header, {})[column] = self.added[-1]
        for key, value in values.items():
            rows = self.read.rows[key]
            for row, new in _shares(rows, value) if own.name == COPIES else ((row, value) for row in rows):
                self.cells.setdefault(row.number, {})[column] = self._spelled(own, new, row)

    def _spelled(self, own: Field, value: Any, row: Row) -> Any:
        """As the cell spelled its old value, or else as its column does: with a unit, a decimal comma or a tick."""
        column, text = self.read.columns.get(own.name, 0), as_cell(value)
        rows = [row, *(each for some in self.read.rows.values() for each in some)]
        texts = [each.cells[column].text for each in rows if column in each.cells]
        if isinstance(value, bool):
            like = (each for each in rows if column in each.cells and self.read.value(each, own.name) is value)
            text = next((each.cells[column].text for each in like), text)
            return value if self.is_workbook and text in (str(value), str(int(value))) else text
        if not own.is_number or value is None:
            return f"'{text}" if value and not self.is_workbook and text.startswith(FORMULA_STARTS) else text
        numbers = [each for each in texts if len(_NUMBER.findall(each)) == 1]
        old = next((each for each in numbers if each != "0"), "")
        if old.endswith("%"):
            text = f"{value * 100:.12g}"
        elif not (old and number_and_unit(own, old)[0] != old and re.search(r"[^\d\s.,+−-]", old)):
            if self.is_workbook:
                return value
            old = ""
        text = text.replace(".", ",") if any("," in each for each in numbers) else text
        return _NUMBER.sub(text, old) if old else text


def _shares(rows: list[Row], total: int, held: list[int] | None = None) -> list[tuple[Row, int]]:
    """So many copies over a card's rows. Each keeps what it held if it can, and the last takes the rest."""
    counts: list[int] = []
    for count in (held or [1] * len(rows))[:-1]:
        counts.append(min(count, total - sum(counts)))
    return list(zip(rows, [*counts, total - sum(counts)], strict=True))
