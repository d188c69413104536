"""Finding the table of games in a file: its sheet, and its header."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from itertools import islice
from pathlib import Path

from ballast.experiments.logs.headings import OUTCOMES, is_about_play, usual_field
from ballast.experiments.logs.request import Request, listed
from ballast.experiments.logs.words import WON, number_in, order_in, plain, side_in
from ballast.sim.errors import InputError, quote
from ballast.sim.inputs.sheets import IsHeader
from ballast.sim.inputs.tables import NoHeader, Table, is_workbook, read_table

_HEADER_WITHIN = 100  # rows, when a workbook's sheets are compared


def find_table(path: Path, data: bytes, request: Request) -> Table:
    """The first row with two known headings is the header. Failing that, one will do, or none for a message."""
    mapped = {plain(heading): field for field, heading in request.columns.items() if heading}

    def fields_in(texts: list[str]) -> set[str]:
        known = {text: field for text in texts if (field := mapped.get(plain(text)) or usual_field(text))}
        are_values = all(side_in(text) or order_in(text) or plain(text) in WON for text in known)
        is_header = any(map(is_about_play, known.values())) and not (are_values and len(known) > 1)
        return set(known.values()) if is_header else set()

    tests: list[IsHeader] = [
        lambda texts: len(fields_in(texts)) > 1, lambda texts: len(texts) > 1 and bool(fields_in(texts)),
        lambda texts: "winner" in fields_in(texts), lambda texts: len(texts) > 1, bool,
    ]  # fmt: skip
    sheet = _sheet(path, data, fields_in, request) if is_workbook(path) else None
    for test in tests:
        with suppress(NoHeader):
            remarks: list[str] = []
            table = read_table(path, test, "", remarks.append, sheet, data)
            request.remarks += remarks
            return _with_subheadings(table)
    raise InputError(f"{path} is empty.")


def _sheet(path: Path, data: bytes, fields_in: Callable[[list[str]], set[str]], request: Request) -> str | None:
    """The one that was asked for, or else the first with outcomes. The sheet that was showing comes first."""
    from ballast.sim.inputs.workbooks import workbook_sheets  # slow to import, and rarely needed

    worth: dict[str, tuple[bool, bool, int]] = {}
    for sheet in workbook_sheets(path, None, data):
        fields = max((fields_in(row.texts()) for row in islice(sheet.rows, _HEADER_WITHIN)), key=len, default=set())
        has_outcomes = len(fields) > 1 and not fields.isdisjoint(OUTCOMES)
        is_named = plain(sheet.title) == plain(request.name or "")
        worth[sheet.title] = (is_named, has_outcomes, 0 if has_outcomes else len(fields))
        request.has_used_name |= is_named
    if len(worth) < 2:
        return None
    title = max(worth, key=worth.__getitem__)
    others = listed(quote(each) for each in worth if each != title)
    request.remarks.append(f"{path}: the sheet {quote(title)} was read, and not {others}. --name picks another.")
    return title


def _with_subheadings(table: Table) -> Table:
    """A header of two rows that was saved as text has lost its merging. A group's name is over its first column."""
    below = {column: cell.text for column, cell in table.rows[0].cells.items()} if table.rows else {}
    homes = {column: max((each for each in table.headings if each <= column), default=0) for column in below}
    groups = {home for column, home in homes.items() if home != column}
    is_text = all(number_in(text) is None for text in below.values())
    if not (below and is_text and 0 not in groups and set(homes.values()) == groups <= below.keys()):
        return table
    added = {column: (*table.headings[home], below[column]) for column, home in homes.items()}
    return replace(table, headings=dict(sorted((table.headings | added).items())), rows=table.rows[1:])
