"""A designer's own sheet, with a row for each game."""

import math
import re
from collections import Counter
from contextlib import suppress
from dataclasses import replace
from itertools import pairwise
from pathlib import Path
from statistics import fmean, mode

from ballast.experiments.logs.columns import NAMING, assign_columns, nothing_usable, texts_under
from ballast.experiments.logs.durations import colon_example, colon_of
from ballast.experiments.logs.headings import LENGTHS, OUTCOMES
from ballast.experiments.logs.log_table import find_table
from ballast.experiments.logs.logged import Unread
from ballast.experiments.logs.opponents import opponents_in
from ballast.experiments.logs.players import is_like_a_name
from ballast.experiments.logs.request import Entry, Request, check_count, counted, listed
from ballast.experiments.logs.rows import Layout, RowReader
from ballast.experiments.logs.rule_sets import TooManyRuleSets
from ballast.experiments.logs.sheet_remarks import remarks_on
from ballast.experiments.logs.words import NO, TOTALS, YES, is_bot, names_in, number_in, order_in, plain, side_in
from ballast.sim.errors import InputError, nearest, quote
from ballast.sim.inputs.sheets import Row
from ballast.sim.inputs.tables import Table
from ballast.sim.keys.sides import factions_of

_MOST_COMPARED = 100  # names


def read_sheet(source: str, data: bytes, request: Request) -> list[Entry]:
    table = find_table(Path(source), data, request)
    check_count(source, len(table.rows), "rows")
    fields = assign_columns(table, request)
    table = replace(table, rows=[row for row in table.rows if not _is_header_again(row, table)])
    if not table.rows:
        raise InputError(f"{source} has no games below its header.")
    identity = hash(tuple(tuple(row.texts()) for row in table.rows))
    _check_a_row_is_a_game(table, fields)
    faults = _no_games(table, fields)
    rows = _of_the_game(table, fields, faults, request)
    table = replace(table, rows=[row for row in rows if row.number not in faults])
    layout = _layout(table, fields, request)
    entries = [_entry((identity, row.number - table.header), row, faults, layout, request) for row in rows]
    if not (games := [entry.game for entry in entries if entry.game]):
        first = entries[0].unread[0]
        raise nothing_usable(table, f"no row can be read as a game. The first is {first.place}: {first.reason}")
    request.remarks += remarks_on(source, table, layout, games, request)
    return entries


def _entry(identity: tuple[int, int], row: Row, faults: dict[int, str], layout: Layout, request: Request) -> Entry:
    try:
        if row.number not in faults:
            return Entry(identity, *RowReader(row, layout, request).read())
    except TooManyRuleSets:
        raise
    except InputError as error:
        faults[row.number] = str(error)
    return Entry(identity, None, (Unread(row.place, f"{faults[row.number]} The row is {_shown(row)}."),))


def _shown(row: Row) -> str:
    return quote(", ".join(row.texts()))


def _is_header_again(row: Row, table: Table) -> bool:
    homes = {plain(parts[-1]): column for column, parts in table.headings.items()}
    texts = {column: cell.text for column, cell in row.cells.items() if not (side_in(cell.text) or order_in(cell.text))}
    found = {column: homes[plain(text)] for column, text in texts.items() if plain(text) in homes}
    if len(set(found.values())) < 2 or 2 * len(found) <= len(texts):
        return False
    if any(plain(texts[column]) != plain(table.headings.get(column, ("",))[-1]) for column in found):
        raise InputError(f"{row.place}: a second table starts here, with its columns in another order. Keep one.")
    return True


def _check_a_row_is_a_game(table: Table, fields: dict[str, int]) -> None:
    games = texts_under(table.rows, fields.get("game"))
    repeats = sum(one == other and one[-1].isdigit() for one, other in pairwise(games))
    if any(plain(parts[-1]) == "player" for parts in table.headings.values()) and 3 * repeats > len(table.rows):
        raise InputError(f"{table.place}: this sheet has a row for each player. It needs one for each game.")


def _no_games(table: Table, fields: dict[str, int]) -> dict[int, str]:
    """Why each row that cannot be a game is none, by its number."""
    faults: dict[int, str] = {}
    width, last = max(table.width, min(mode(row.width for row in table.rows), table.width + 1)), max(table.headings)
    for row in table.rows:
        label = plain(row.texts()[0])
        note = row.cells[last].text if last in row.cells and last not in fields.values() else ""
        has_spilled = bool(table.width) and (row.width > width or max(row.cells) > table.width)
        if label in TOTALS or (label.partition(" ")[0] in TOTALS and min(row.cells) not in fields.values()):
            faults[row.number] = "It looks like a row of sums."
        elif len(row.texts()) == 1 < len(row.cells):
            faults[row.number] = "It is one cell across several columns, like a heading."
        elif has_spilled and not any(map(str.isalpha, note)):
            faults[row.number] = "It has more cells than the header. Put quotes round a value that holds commas."
    has_outcome = [any(fields.get(field) in row.cells for field in OUTCOMES) for row in table.rows]
    end = len(has_outcome) - has_outcome[::-1].index(True) if any(has_outcome) else len(has_outcome) - 1
    above = [row for row in table.rows[:end] if row.number not in faults]
    sums = {column: _sums(above, column) for field, column in fields.items() if field in ("turns", *LENGTHS)}
    for row in table.rows[end:]:
        numbers = [(number, each) for column, each in sums.items() if (number := _number(row, column))]
        is_bare = all(number_in(text) is not None for text in row.texts())
        if numbers and is_bare and all(any(math.isclose(n, one, abs_tol=0.05) for one in each) for n, each in numbers):
            faults.setdefault(row.number, "It looks like the sums or the means of the rows above.")
    return faults


def _number(row: Row, column: int) -> float | None:
    return number_in(row.cells[column].text) if column in row.cells else None


def _sums(rows: list[Row], column: int) -> list[float]:
    numbers = [number for row in rows if (number := _number(row, column))]
    if len(numbers) < 3:
        return []
    return [sum(numbers)] if (mean := fmean(numbers)).is_integer() else [sum(numbers), mean]


def _of_the_game(table: Table, fields: dict[str, int], faults: dict[int, str], request: Request) -> list[Row]:
    """A column `game` may hold the names of several games, or only count them."""
    column, is_named = fields.get("game", 0), plain(table.sheet.title) == plain(request.name or "")
    names = texts_under([row for row in table.rows if row.number not in faults and len(row.cells) > 1], column)
    stems = {re.sub(r"[0-9# ]", "", plain(name)) for name in names} - {""}
    is_asked = request.name and not is_named and plain(request.name) in map(plain, names)
    if len(stems) < 2 and not is_asked:
        fields.pop("game", None)
        return table.rows
    try:
        picked = replace(request, name=None if is_named else request.name).pick(table.place, names)
    except InputError as error:
        raise InputError(f"{error} If its rows are all of one game, give --column game=none.") from None
    request.has_used_name = True
    others = {name for name in names if plain(name) != plain(picked)}
    rows = [row for row in table.rows if column not in row.cells or row.cells[column].text not in others]
    for row in (row for row in rows if others and not texts_under([row], column)):
        faults.setdefault(row.number, "It does not say which game was played.")
    if others:
        left = f"{counted(len(table.rows) - len(rows), 'row')} of {listed(map(quote, sorted(others)))}"
        request.remarks.append(f"{table.place}: the rows of {quote(picked)} were read, and not {left}.")
    return rows


def _layout(table: Table, fields: dict[str, int], request: Request) -> Layout:
    def under(*names: str) -> list[str]:
        return [text for name in names for text in texts_under(table.rows, fields.get(name))]

    is_cooperative = request.rule_sets.under({}).is_cooperative
    sides = {side_in(text) for text in under("first", *() if is_cooperative else ("winner", "result"))} - {None}
    if 0 in sides and request.rule_sets.rules.side_count() not in sides and sides != {0}:
        raise InputError(f"{table.place}: the sides seem to be counted from 0. Count them from 1.")
    if "points" in fields and "points" not in request.columns and not is_cooperative:
        del fields["points"]  # 41-38 could be by side, or have the winner's first
    seats = [field for field in fields if field.startswith("player.")]
    names = {name for text in under(*NAMING[1:], *seats) for name in names_in(text)}
    winners = under("winner") or under("result")
    names |= _starters(under("first"), winners)
    known = {plain(name) for name in names if not (side_in(name) or order_in(name))}
    has_names = "winner" in fields or not known.isdisjoint(map(plain, winners))
    unit = next((field for field in LENGTHS if field in fields), "")
    says_who_played = bool(seats or fields.keys() & {"bot", "opponent", "bot_side"})
    against_bots = [row for row in table.rows if _names_a_bot(row, fields, request)]
    their_winners = texts_under(against_bots, fields.get("winner")) or texts_under(against_bots, fields.get("result"))
    return Layout(
        fields, colon_of(colon_example(under(unit)), unit),
        frozenset(known | set(map(plain, factions_of(request.game.rules)))),
        takes_new_names=has_names and not sides and not any(map(order_in, winners)) and len(known) <= _MOST_COMPARED,
        has_numbered_winners=any(map(side_in, their_winners)),
        goes_by_order="starter_won" in fields or any(map(order_in, their_winners)),
        may_hide_a_bot=not says_who_played and any(
            is_bot(text) and len(text.split()) < 4 for text in [*under("first"), *winners]
        ),
    )  # fmt: skip


def _names_a_bot(row: Row, fields: dict[str, int], request: Request) -> bool:
    texts = {field: text for field, column in fields.items() for text in texts_under([row], column)}
    with suppress(InputError):
        return bool(opponents_in(texts, request).named)
    return False


def _starters(texts: list[str], winners: list[str]) -> set[str]:
    """Those that are names. One that is written once, and is nearly a commoner one, is a slip."""
    if 2 * sum(side_in(text) is not None for text in texts) > len(texts):
        return set()
    counts = Counter(map(plain, [*texts, *winners]))
    common = [name for name, count in counts.most_common(_MOST_COMPARED) if count > 1]
    is_yes_or_no = set(map(plain, texts)) <= YES | NO
    return {
        text for text in texts
        if (is_like_a_name(text) or is_bot(text) or (text.istitle() and not is_yes_or_no))
        and not (counts[plain(text)] == 1 and " " not in text and nearest(text, common, cutoff=0.8))
    }  # fmt: skip
