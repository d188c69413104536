"""The key that holds a card list: how a game declares it, and how another list is read in its place."""

import os
import sys
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache, cached_property, partial
from pathlib import Path
from typing import Any, get_args, get_origin

from pydantic_core import core_schema

from ballast.sim.errors import InputError, quote, within
from ballast.sim.inputs.beside import HeldFile, read_beside
from ballast.sim.inputs.files import Files, is_file, read_bytes
from ballast.sim.inputs.packing import pack, unpack
from ballast.sim.inputs.tables import NoHeader, Table, is_workbook, read_bare_table, read_table
from ballast.sim.keys.card import Card, card_fields, kept
from ballast.sim.keys.card_columns import fits, has_names, needed, spells_out
from ballast.sim.keys.card_list import CardList, from_data, from_text
from ballast.sim.keys.card_rows import CardRows, read_cards
from ballast.sim.keys.values import Document


class Sheet:
    """Annotates a tuple of cards with the CSV or XLSX file, beside the game, that lists them.

    `sheet` names a workbook's sheet. `columns` names the columns of a file that has no header.
    """

    def __init__(
        self, file: str | os.PathLike[str], sheet: str | None = None, columns: Sequence[str] | None = None
    ) -> None:
        if not isinstance(file, str | os.PathLike) or not isinstance(sheet, str | None):
            raise InputError('Sheet takes the names of a file and a sheet, as in Sheet("cards.xlsx", sheet="Gear").')
        names = columns.split(",") if isinstance(columns, str) else columns
        self.sheet, self.columns = sheet, tuple(str(name or "").strip() for name in names or ())
        self.file = read_beside(sys._getframe(1).f_globals, os.fspath(file))

    def __get_pydantic_core_schema__(self, source: Any, _handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(listing_of(self, source).cards)


@dataclass(frozen=True, kw_only=True)
class Listing(Document):
    """A card list, given by a file's path, as a table's text or as cards. It is held as its `CardList.text`."""

    card: type[Card]
    sheet: Sheet = field(repr=False)

    def describe(self) -> str:
        return "a CSV or XLSX file’s path"

    @cached_property
    def default(self) -> CardList:
        return CardList(self.rows_in(self.sheet.file)[0].cards.values())

    def cards(self, value: Any) -> CardList:
        """What the rules hold. The empty tuple that a game writes as the default stands for its own sheet."""
        if isinstance(value, tuple) and not value:
            return self.default
        return (isinstance(value, str) and from_text(self.card, value)) or self._cards("cards", value, Files())

    def read(self, key: str, value: Any, files: Files | None = None) -> str:
        return self._cards(key, value, files or Files()).text

    def _cards(self, key: str, value: Any, files: Files) -> CardList:
        if isinstance(value, list | tuple):
            with within(key):
                return from_data(self.card, value)
        if not isinstance(value, str | os.PathLike) or not (text := str(value).strip()):
            raise InputError(f"{key} cannot be {quote(value)}: it takes {self.allowed()}.")
        if "\n" in text and (cards := from_text(self.card, str(value))):
            return cards
        is_new = text not in files.texts
        with within(key):
            file = HeldFile("the list", text.encode(errors="replace")) if "\n" in text else self._file(text, files)
            rows, remarks = self.rows_in(file)
        for remark in remarks if is_new else ():
            files.warn(remark)
        return CardList(rows.cards.values())

    def _file(self, name: str, files: Files) -> HeldFile:
        """From the folder that other paths start from, or else from beside the game. The study keeps its bytes."""
        if name not in files.texts:
            places = [folder / name for folder in (files.folder, self.sheet.file.home) if folder]
            files.texts[name] = pack(read_bytes(next(filter(is_file, places), places[0])))
        return HeldFile(name, unpack(files.texts[name], name))

    def rows_in(self, file: HeldFile) -> tuple[CardRows, tuple[str, ...]]:
        """With the remarks that the reader had for the user."""
        return _rows_in(self.card, file, self.sheet.sheet if is_workbook(file.name) else None, self.sheet.columns)


@kept(32)
def _rows_in(
    card: type[Card], file: HeldFile, sheet: str | None, columns: tuple[str, ...]
) -> tuple[CardRows, tuple[str, ...]]:
    remarks: list[str] = []
    path, needs = Path(file.name), f"a row that heads the columns {', '.join(['name', *needed(card)])}"
    needs += ", or else their names in the game’s Sheet(…, columns=[…])"
    table: Table
    if columns:
        table = read_bare_table(path, columns, partial(spells_out, card, columns), remarks.append, sheet, file.data)
    else:
        read = partial(read_table, path, needs=needs, warn=remarks.append, sheet=sheet, data=file.data, alone=True)
        try:
            table = read(partial(fits, card))
        except NoHeader:
            table = read(has_names)  # which can tell what column is missing
    return read_cards(card, table, remarks.append), tuple(dict.fromkeys(remarks))


@cache
def listing_of(sheet: Sheet, annotation: Any) -> Listing:
    card, *rest = get_args(annotation) or [None]
    if get_origin(annotation) is not tuple or rest != [...] or not (isinstance(card, type) and issubclass(card, Card)):
        raise InputError("A Sheet annotates a tuple of cards, as in Annotated[tuple[Ware, ...], Sheet(FILE)] = ().")
    if sheet.sheet is not None and not is_workbook(sheet.file.name):
        raise InputError(f"{sheet.file.name} is not a workbook, so it has no sheet {quote(sheet.sheet)}.")
    card_fields(card)
    return Listing("card list", meaning="The card list. Another file replaces it whole.", card=card, sheet=sheet)
