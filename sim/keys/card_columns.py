"""Which column of a card list holds what."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from dataclasses import MISSING

from ballast.sim.errors import InputError, nearest, quote
from ballast.sim.inputs.files import Warn
from ballast.sim.inputs.tables import Table
from ballast.sim.keys.card import COPIES, NAME, Card, card_fields

_NAMES = ("name", "card_name", "cardname", "название", "имя", "title", "card_title", "card", "карта")  # best first
_COPIES = (
    "copies", "qty", "quantity", "count", "card_count", "copy_count", "number_of_copies", "no_of_copies", "num_copies",
    "of_copies", "copies_in_deck", "количество", "кол_во", "копии", "копий",
)  # fmt: skip
_AMOUNTS = ("amount", "amt", "frequency", "in_deck", "how_many", "deck_count", "number_in_deck")
_NUMBERS = ("", "number", "num", "no", "n", "copy")  # the first is what is left of `#`


def _even(heading: str) -> str:
    return re.sub(r"[\W_]+", "_", unicodedata.normalize("NFC", heading).casefold()).strip("_")


def _stem(heading: str) -> str:
    """`Cost (gold)` and `Cost · Gold` are both `cost`."""
    return _even(re.split(r"[(\[·]", heading)[0])


def needed(card: type[Card]) -> list[str]:
    return [name for name, field in card_fields(card).items() if field.default is MISSING]


def has_names(texts: Iterable[str]) -> bool:
    return any(_even(text) in _NAMES for text in texts)


def fits(card: type[Card], texts: Sequence[str]) -> bool:
    """Whether a row heads the names, every field that has no default, and some field if the class has any."""
    if not has_names(texts):
        return False
    headed = {*map(_even, texts), *map(_stem, texts)}
    own = {_even(name) for name in card_fields(card) if name != COPIES}
    return headed.issuperset(map(_even, needed(card))) and (not headed.isdisjoint(own) if own else len(texts) > 1)


def spells_out(card: type[Card], columns: Sequence[str], texts: Sequence[str]) -> bool:
    """Whether a row of a file that was said to have no header is one all the same, and not a card named `Title`."""
    named = {_even(column) for column in columns if column} - {NAME}
    return fits(card, texts) and (not named or not named.isdisjoint({*map(_even, texts), *map(_stem, texts)}))


def columns_of(card: type[Card], table: Table, warn: Warn) -> dict[str, int]:
    """The column of the name, and of each field that has one."""
    found: dict[str, int] = {}
    own = [name for name in card_fields(card) if name != COPIES]
    for spell in (_even, _stem):
        for name in own:
            if name not in found and (column := _headed(table, name, [_even(name)], spell, found.values())):
                found[name] = column
    names = (_headed(table, NAME, [heading], _even, found.values()) for heading in _NAMES)
    if not (column := next(filter(None, names), None)):
        raise InputError(f"{table.place}: there is no column of names. Head one `Name`.")
    found[NAME] = column
    copies = (_headed(table, COPIES, _COPIES, spell, found.values()) for spell in (_even, _stem))
    if column := next(filter(None, copies), None):
        found[COPIES] = column
    spare = {column: " ".join(parts) for column, parts in table.headings.items() if column not in found.values()}
    for name in (name for name in own if name not in found):
        guess = nearest(name, map(str.casefold, spare.values()), 0.6)
        lack = f"{table.place}: there is no column {name}"
        hint = f" If {quote(guess)} is meant, give the column and the field one name." if guess else ""
        if name in needed(card):
            headings = ", ".join(" ".join(parts) for parts in list(table.headings.values())[:30])
            raise InputError(f"{lack}. The columns are: {headings}.{hint}")
        warn(f"{lack}, so every card has its default, {quote(card_fields(card)[name].default)}.{hint}")
    if COPIES not in found and (column := _perhaps_copies(table, spare, found[NAME], warn)):
        found[COPIES] = column
    return found


def _headed(
    table: Table, name: str, headings: Sequence[str], spell: Callable[[str], str], taken: Iterable[int]
) -> int | None:
    """Of two columns that could be it, either will do if they agree in every row."""
    columns = [
        column
        for column, parts in table.headings.items()
        if column not in taken and (spell(" ".join(parts)) in headings or spell(parts[-1]) in headings)
    ]
    for other in columns[1:]:
        if any(row.text(other) != row.text(columns[0]) for row in table.rows):
            both = " and ".join(table.column_name(column) for column in (columns[0], other))
            raise InputError(f"{table.place}: {both} could each be the {name}, and they differ. Rename one.")
    return columns[0] if columns else None


def _perhaps_copies(table: Table, spare: dict[int, str], names: int, warn: Warn) -> int | None:
    """A column such as `Number` may count the cards or number them. Two cards would not be given one number."""
    for column in (column for column, heading in spare.items() if _even(heading) in (*_AMOUNTS, *_NUMBERS)):
        texts = {row.name(names): row.text(column) for row in table.rows if {column, names} <= row.cells.keys()}
        if not texts or not all(text.isdecimal() and len(text) < 5 for text in texts.values()):
            continue
        numbers, place = list(map(int, texts.values())), f"{table.place}: {table.column_name(column)}"
        if _even(spare[column]) in _AMOUNTS or len(set(numbers)) < len(numbers):
            warn(f"{place} was read as the numbers of copies. Head it `Copies` if it is, and rename it if it is not.")
            return column
        if numbers != list(range(1, len(numbers) + 1)):
            warn(f"{place} was not read, so each row is one card. If it holds the numbers of copies, head it `Copies`.")
    return None
