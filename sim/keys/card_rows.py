"""From a table's rows to cards. A row that is no card is refused, or is passed over with a remark."""

from dataclasses import dataclass, field, replace
from typing import Any

from ballast.sim.errors import InputError, quote, within
from ballast.sim.inputs.files import Warn
from ballast.sim.inputs.sheets import Row
from ballast.sim.inputs.tables import SUMS, Table
from ballast.sim.keys.card import COPIES, MOST_KINDS, NAME, Card, card_fields, key_name, values_of
from ballast.sim.keys.card_cells import as_cell, number_and_unit, read_cell
from ballast.sim.keys.card_columns import columns_of, fits, has_names
from ballast.sim.keys.values import Text, fold, read_number


@dataclass
class CardRows:
    """A list's cards, and where each stood. Both are by the name as a key spells it."""

    card: type[Card]
    table: Table
    columns: dict[str, int]
    cards: dict[str, Card] = field(default_factory=dict)
    rows: dict[str, list[Row]] = field(default_factory=dict)
    remarks: dict[str, list[str]] = field(default_factory=dict)  # the places that each is about
    _units: dict[str, dict[str, tuple[str, Row]]] = field(default_factory=dict)
    _known: dict[tuple[str, str], Any] = field(default_factory=dict)

    def add(self, row: Row) -> None:
        if self.table.width and row.width > self.table.width and max(row.cells) > self.table.width:
            raise InputError(
                f"{row.place}: {quote(row.text(max(row.cells)))} stands beyond the last column, so the row’s cells may "
                "have slipped. Put quotes round a cell that holds commas, or give the column a heading."
            )
        name = row.name(self.columns[NAME])
        if reason := self._why_no_card(row, name):
            self._remark(row, f"this row was passed over, as {reason}.")
            return
        card = self.card(name=name, **{each: self.value(row, each) for each in card_fields(self.card)})
        if (key := key_name(name)) in self.cards:
            card = self._joined(self.cards[key], card, self.rows[key], row)
        elif len(self.cards) == MOST_KINDS:
            raise InputError(f"{row.place}: the list has more than the limit of {MOST_KINDS:,} kinds of card.")
        elif len(row.cells) == 1 < len(self.columns):
            self._remark(row, "this row holds only a name, and was read as a card. Remove it if it is a remark.")
        elif COPIES in self.columns and self.columns[COPIES] not in row.cells:
            self._remark(row, f"the number of copies is blank, and was read as {card.copies}.")
        self.cards[key] = card
        self.rows.setdefault(key, []).append(row)

    def _remark(self, row: Row, remark: str) -> None:
        self.remarks.setdefault(remark, []).append(row.place)

    def _why_no_card(self, row: Row, name: str) -> str:
        read = [column for each, column in self.columns.items() if each != NAME and column in row.cells]
        if name and len(row.cells) > 1 and len(row.texts()) == 1:
            return "it is one merged cell, like a heading"
        if self.table.header and has_names([name]) and fits(self.card, row.texts()):
            raise InputError(f"{row.place}: a second header starts here. Keep one table on each sheet.")
        word = fold(name).removesuffix(":")
        if (not name or word in SUMS) and self._holds_sums(row):
            return "it holds the sums of the rows above"
        if word in SUMS and word != "sum":
            raise InputError(f"{row.place}: {quote(name)} looks like a row of sums. Remove it, or rename the card.")
        if not name and read:
            with within_cell(self.table, row, self.columns[NAME]):
                raise InputError(f"this card has no name, though its row holds {quote(row.cells[read[0]].text)}.")
        return "" if name else "it has no name, and nothing in a column that the game reads"

    def _holds_sums(self, row: Row) -> bool:
        """Of each kind once, or of every copy."""
        filled = [each for each, column in self.columns.items() if each != NAME and column in row.cells]
        if len(self.cards) < 2 or not all(card_fields(self.card)[each].is_number for each in filled):
            return False
        for each in filled:
            total = read_number(number_and_unit(card_fields(self.card)[each], row.cells[self.columns[each]].text)[0])
            values = [(getattr(card, each) or 0, card.copies) for card in self.cards.values()]
            sums = sum(value for value, _ in values), sum(value * copies for value, copies in values)
            if total is None or min(abs(float(total) - one) for one in sums) > 1e-6:
                return False
        return bool(filled or self.columns[NAME] in row.cells)

    def value(self, row: Row, name: str) -> Any:
        own, column = card_fields(self.card)[name], self.columns.get(name, 0)
        cell = row.cells.get(column)
        text = "" if cell is None else (isinstance(own.kind, Text) and cell.shown) or cell.text
        if (name, text) not in self._known or (cell and cell.flaw):
            with within_cell(self.table, row, column):
                if cell and cell.flaw:
                    raise InputError(cell.flaw)
                value = self._known[name, text] = read_cell(own, text)
                if own.is_number and text and value:
                    self._check_unit(row, name, text)
        return self._known[name, text]

    def _check_unit(self, row: Row, name: str, text: str) -> None:
        unit = number_and_unit(card_fields(self.card)[name], text)[1]
        unit = unit.removesuffix("s") if len(unit) > 2 else unit
        seen = self._units.setdefault(name, {})
        if unit not in seen:
            for other, (written, where) in seen.items():
                both = f"{quote(text)} here, and {quote(written)} in {_line(where)}"
                if unit and other:
                    raise InputError(f"{name} is {both}. Give each unit a column of its own.")
                self._remark(row, f"{name} is {both}. They were read as numbers of the same thing.")
            seen[unit] = text, row

    def _joined(self, first: Card, card: Card, rows: list[Row], row: Row) -> Card:
        """Rows of one name are copies of one card, unless the name is one cell that is merged down over them."""
        for name, value in values_of(card).items():
            if name != COPIES and value != getattr(first, name):
                with within_cell(self.table, row, self.columns[name]):
                    raise InputError(
                        f"two different cards are named {quote(card.name)}: {name} is {quote(as_cell(value))} here, "
                        f"and {quote(as_cell(getattr(first, name)))} in {_line(rows[0])}. Give each a name of its own."
                    )
        names, counts = self.columns[NAME], self.columns.get(COPIES, 0)
        if row.cells[names] is rows[-1].cells[names] and row.cells.get(counts) in (None, rows[-1].cells.get(counts)):
            return first
        texts = [{column: cell.text for column, cell in each.cells.items()} for each in (rows[0], row)]
        unlike = [each for each in self.table.headings if each != counts and texts[0].get(each) != texts[1].get(each)]
        if unlike := [each for each in unlike if each not in self.columns.values() or each == names]:
            column = self.table.column_name(unlike[-1])
            self._remark(row, f"this was read as more copies of an earlier card of its name, though {column} differs.")
        elif counts and max(card.copies, self.value(rows[0], COPIES)) > 1:
            self._remark(row, "this row repeats an earlier card, and their copies were added up.")
        with within(row.place):
            return replace(first, copies=card_fields(self.card)[COPIES].kind.read(COPIES, first.copies + card.copies))


def within_cell(table: Table, row: Row, column: int) -> Any:
    return within(f"{row.place}, {table.column_name(column)}" if column else row.place)


def _line(row: Row) -> str:
    return row.place.rpartition(", ")[2]


def read_cards(card: type[Card], table: Table, warn: Warn) -> CardRows:
    read = CardRows(card, table, columns_of(card, table, warn))
    for row in table.rows:
        read.add(row)
    if not read.cards:
        raise InputError(f"{table.place}: there are no cards below the header.")
    for remark, places in read.remarks.items():
        more = len(places) - 1
        warn(
            f"{places[0]}: {remark}" + f" The same goes for {more:,} more {'rows' if more > 1 else 'row'}." * (more > 0)
        )
    return read
