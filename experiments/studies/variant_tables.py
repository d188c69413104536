"""Tables of variants: a `name` column, then a column for each key."""

import re
from collections import Counter
from pathlib import Path

from ballast.experiments.studies.ranges import MAX_CELLS
from ballast.sim.errors import InputError, placed, quote
from ballast.sim.inputs.files import Warn
from ballast.sim.inputs.sheets import Row
from ballast.sim.inputs.tables import SUMS, read_table
from ballast.sim.keys.values import fold, read_number

_REMARKS = ("note", "notes", "comment", "comments", "remark", "remarks")  # columns that are for people
_LONGEST_NAME = 3  # words, for a row that holds nothing else
_MONTHS = "jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec|янв|фев|мар|апр|май|июн|июл|авг|сен|окт|ноя|дек"
_DATE = re.compile(
    rf"\d{{1,4}}([-/.])\d{{1,2}}\1\d{{2,4}}|\d{{1,2}}[-/. ]({_MONTHS})\w*([-/. ]\d+)?|({_MONTHS})[-/. ]\d+",
    re.IGNORECASE,
)


def read_variant_table(path: Path, warn: Warn) -> dict[str, dict[str, str]]:
    """Each variant's name with its keys and their unread values. An empty cell leaves its key unchanged."""
    table = read_table(path, _is_header, "a `name` column, and a column for each key", warn)
    headings = {column: ".".join(parts) for column, parts in table.headings.items()}
    remarks = {column for column, parts in table.headings.items() if any(fold(part) in _REMARKS for part in parts)}
    names = [column for column, parts in table.headings.items() if "name" in map(fold, parts)]
    keys = {column: heading for column, heading in headings.items() if column not in (*remarks, *names)}
    counts = Counter([*keys.values(), *["name"] * len(names)])
    if twice := [heading for heading, count in counts.items() if count > 1]:
        raise InputError(f"{table.place}: the column {twice[0]} is given twice. Keep one.")
    if not table.rows:
        raise InputError(f"{path} has no variants below its header.")
    if len(table.rows) > MAX_CELLS:
        raise InputError(f"{path} has more than {MAX_CELLS:,} variants.")
    variants: dict[str, dict[str, str]] = {}
    for row in table.rows:
        changes = _changes(row, [column for column in row.cells if column not in remarks], names[0], keys)
        name = _name(row, names[0])
        if name in variants:
            hint = " A spreadsheet turns 1.10 into 1.1 unless the column is formatted as text."
            raise InputError(
                f"{row.place}: there are two variants named {quote(name)}. Give each row a name of its own."
                + hint * (read_number(name) is not None)
            )
        if not changes and (len(name.split()) > _LONGEST_NAME or name.endswith(".")):
            warn(f"{row.place}: {quote(name)} is played as a variant with no changes. Remove it if it is a remark.")
        variants[placed(name, row.place)] = changes
    return variants


def _is_header(texts: list[str]) -> bool:
    return len(texts) > 1 and "name" in map(fold, texts)


def _name(row: Row, column: int) -> str:
    name = row.name(column)
    if not name:
        raise InputError(f"{row.place}: this variant has no name.")
    if fold(name).removesuffix(":") in SUMS:
        raise InputError(f"{row.place}: {quote(name)} looks like a row of sums. Remove it, or rename the variant.")
    return name


def _changes(row: Row, columns: list[int], names: int, keys: dict[int, str]) -> dict[str, str]:
    changes: dict[str, str] = {}
    for column in (column for column in columns if column != names):
        text = row.text(column)
        if column not in keys:
            raise InputError(
                f"{row.place}: {quote(text)} stands under no key. Head its column with a key or with `notes`, "
                "or put quotes round a value that holds commas."
            )
        if row.cells[column] is row.cells.get(names):
            raise InputError(
                f"{row.place}: {quote(text)} is merged across the name and {keys[column]}, so it could be a heading "
                "or a variant. Remove the row, or unmerge it."
            )
        if _DATE.fullmatch(text):
            raise InputError(
                f"{row.place}: {keys[column]} is {quote(text)}, which a spreadsheet seems to have turned into a date. "
                "Format the column as text and type it again."
            )
        # A whole number with zeros after a decimal comma, as in `3,00`, is that number. `3,000` stays in doubt.
        changes[placed(keys[column], row.place)] = re.sub(r"^(\d+),00?$", r"\1", text)
    return changes
