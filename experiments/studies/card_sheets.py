"""A copy of the designer's own sheet that holds a study's changes to its cards."""

from dataclasses import dataclass, field, replace
from pathlib import Path

from ballast.experiments.studies.keys import kept_names
from ballast.experiments.studies.study import Layer, Study
from ballast.sim.errors import InputError
from ballast.sim.inputs.beside import HeldFile
from ballast.sim.inputs.packing import unpack
from ballast.sim.inputs.tables import is_workbook
from ballast.sim.inputs.text_edits import edit_text
from ballast.sim.keys.card_cells import as_cell
from ballast.sim.keys.card_edits import CardEdits
from ballast.sim.keys.card_list import CardList
from ballast.sim.keys.cards import lists_of
from ballast.sim.keys.listing import Listing
from ballast.sim.keys.overlay import build, read_layer
from ballast.sim.keys.params import listings_of

_TAKEN = ("summary.csv", "summary.xlsx")  # in a results folder
_STALE = (
    "Its formulas keep the values that they had, so any that use a changed cell are out of date until your "
    "spreadsheet recalculates them (Ctrl+Alt+F9 in Excel, Ctrl+Shift+F9 in LibreOffice)."
)


@dataclass
class _Copy:
    data: bytes
    about: str
    remarks: dict[str, None] = field(default_factory=dict)


def sheets_with(study: Study, changes: Layer, folder: str) -> tuple[dict[str, bytes], list[str]]:
    """The files for the results folder by name, and a note on each with all that the designer must know of it.

    There is none for a list that these changes leave as it is.
    """
    copies = _copies(study, changes).items()
    notes = [" ".join([f"{folder}/{name} is {copy.about}.", *copy.remarks]) for name, copy in copies]
    return {name: copy.data for name, copy in copies}, notes


def _copies(study: Study, changes: Layer) -> dict[str, _Copy]:
    model = study.played.rules
    layer = read_layer(model, changes, study.documents())
    before, after = lists_of(build(model, study.rules)), lists_of(build(model, study.rules, layer))
    copies: dict[str, _Copy] = {}
    names: dict[HeldFile, str] = {}  # several lists may share one workbook
    for key in sorted(after, key=lambda key: after[key] == before[key]):
        listing, wanted = listings_of(model)[key], CardList(after[key])
        if wanted == before[key] and (listing.sheet.file not in names or not _is_edit_of(listing, wanted)):
            continue
        try:
            file = _source(study, listing, wanted, [str(changes.get(key)), *kept_names(study.files, key)])
            name = names.get(file) or _free(Path(file.name).name, copies)
            copy = copies.get(name) or _Copy(file.data, f"a copy of {file.name} with the cards’ new values")
            copies[name], names[file] = _edited(listing, file, copy, wanted), name
        except InputError as error:
            about = f"a plain list of the cards with their new values. Your own sheet was not copied, as {error}"
            copies[_free(f"{key}-list.xlsx", copies)] = _Copy(_plain(wanted, listing.sheet.sheet), about)
    return copies


def _is_edit_of(listing: Listing, wanted: CardList) -> bool:
    """Whether the study's own rules set some keys of the game's list, which a copy of its file must then hold too."""
    return wanted != listing.default and wanted.by_key.keys() == listing.default.by_key.keys()


def _free(name: str, copies: dict[str, _Copy]) -> str:
    is_taken = name.casefold() in (*_TAKEN, *map(str.casefold, copies))
    return _free(f"new-{name}", copies) if is_taken else name


def _source(study: Study, listing: Listing, wanted: CardList, stored: list[str]) -> HeldFile:
    """The first file that lists these cards: one that the study names, or else the game's own."""
    named = (name for name in stored if name in study.files)
    files = [HeldFile(name.rpartition(": ")[2], unpack(study.files[name], name)) for name in named]
    for file in (*files, listing.sheet.file):
        if listing.rows_in(file)[0].cards.keys() == wanted.by_key.keys():
            return file
    raise InputError("it lists other cards")


def _edited(listing: Listing, file: HeldFile, copy: _Copy, wanted: CardList) -> _Copy:
    read = listing.rows_in(file)[0]
    edits, sheet, remarks = CardEdits(read, wanted, is_workbook(file.name)), read.table.sheet, []
    if edits.is_workbook:
        from ballast.sim.inputs.workbook_edits import edit_workbook  # slow to import, and rarely needed

        book = edit_workbook(copy.data, sheet.title, edits.cells)
        data, cells = book.data, ", ".join(book.replaced)
        remarks += [f"On the sheet {sheet.title}, a value has taken the place of a formula in {cells}."] * bool(cells)
        remarks += [_STALE] * book.has_formulas
    else:
        try:
            data = edit_text(copy.data, sheet.separator, edits.cells, edits.repeats)
        except UnicodeError:
            raise InputError("its encoding lacks some of the new letters") from None
        remarks += ["Rows were added or taken out to give the new numbers of copies."] * bool(edits.repeats)
    remarks += [f"The column {heading} was added, as the sheet had none." for heading in edits.added]
    if not _holds(listing, replace(file, data=data), wanted):
        raise InputError("the copy would not read back as these cards")
    return _Copy(data, copy.about, copy.remarks | dict.fromkeys(remarks))


def _holds(listing: Listing, file: HeldFile, wanted: CardList) -> bool:
    """A card with no copies may have lost its rows."""
    try:
        found = listing.rows_in(file)[0].cards
    except InputError:
        return False
    kept = {key: card for key, card in wanted.by_key.items() if card.copies or key in found}
    return {key: replace(card, name=key) for key, card in found.items()} == {
        key: replace(card, name=key) for key, card in kept.items()
    }


def _plain(cards: CardList, title: str | None) -> bytes:
    """A workbook, as only there can a text that looks like a formula be marked as text."""
    from ballast.sim.inputs.workbook_edits import plain_workbook  # slow to import, and rarely needed

    data = cards.as_data()
    rows = [[each if isinstance(each, int | float) else as_cell(each) for each in row.values()] for row in data]
    return plain_workbook(title or "Cards", [list(data[0]), *rows])
