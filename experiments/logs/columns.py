"""Which column of a sheet is read as what."""

from collections.abc import Callable, Iterator

from ballast.experiments.logs.durations import is_clock
from ballast.experiments.logs.headings import LENGTHS, RULE, RuleHeadings, is_about_play, usual_field
from ballast.experiments.logs.request import Request, listed
from ballast.experiments.logs.words import is_blank, names_in, number_in, plain
from ballast.sim.errors import InputError, quote
from ballast.sim.inputs.sheets import Row
from ballast.sim.inputs.tables import Table, column_letters

NAMING = ("first", "second", "loser", "players", "opponent")  # the fields that may hold players' names


def texts_under(rows: list[Row], column: int | None) -> list[str]:
    return [cell.text for row in rows if (cell := row.cells.get(column or 0)) and not is_blank(cell.text)]


def title(table: Table, column: int) -> str:
    return " ".join(" ".join(table.headings[column]).split())


def assign_columns(table: Table, request: Request) -> dict[str, int]:
    """Each field's column. What the user has mapped comes first."""
    request.headings |= dict.fromkeys(title(table, column) for column in table.headings)
    taken = {column for heading in request.skipped for column in _headed(table, heading, request)}
    fields: dict[str, int] = {}
    for field, heading in request.columns.items():
        if len(columns := _headed(table, heading, request)) > 1:
            letters = " or ".join(map(column_letters, columns))
            raise InputError(f"{table.place}: several columns are headed {quote(heading)}. Give its letter: {letters}.")
        if columns:
            fields[field] = columns[0]
    taken |= set(fields.values())
    settled = {*fields, *(field for field, heading in request.columns.items() if not heading)}
    settled |= set(LENGTHS) if settled & set(LENGTHS) else set()
    for field, column in _usual(table, [column for column in table.headings if column not in taken], request):
        if field not in settled and fields.setdefault(field, column) != column:
            raise InputError(
                f"{table.place}: {table.column_name(fields[field])} and {table.column_name(column)} could both be "
                f"{field}. Say which by its letter, as in --column {field}={column_letters(column)}."
            )
    for spare in [field for field in LENGTHS if field in fields][1:]:
        del fields[spare]
    _drop_unowned_points(table, fields)
    if not any(map(is_about_play, fields)):
        raise nothing_usable(table, "no column says who won, who started or how long a game took.")
    return fields


def nothing_usable(table: Table, why: str) -> InputError:
    found = listed(quote(title(table, column)) for column in table.headings)
    advice = 'Say what a column holds with --column, as in --column "winner=Who won".'
    return InputError(f"{table.place}: {why} The headings are {found}. {advice}")


def _headed(table: Table, heading: str, request: Request) -> list[int]:
    """By its whole heading, or else by its last part, or else by its letter."""
    spellings: list[Callable[[int], str]] = [
        lambda column: title(table, column), lambda column: table.headings[column][-1], column_letters,
    ]  # fmt: skip
    for spell in spellings if heading else ():
        if found := [column for column in table.headings if plain(spell(column)) == plain(heading)]:
            request.used_headings.add(heading)
            return found
    return []


def _usual(table: Table, columns: list[int], request: Request) -> Iterator[tuple[str, int]]:
    rules = RuleHeadings(request.rule_sets.rules)
    has_reasons = any(usual_field(title(table, column)) == "reason" for column in columns)
    for column in columns:
        *groups, last = parts = table.headings[column]
        field, key = usual_field(" ".join(parts)), rules.key(".".join(parts)) or rules.key(last)
        if not field and groups and not any(map(str.isdigit, "".join(groups))):
            field = usual_field(last)
            is_a_part = field in LENGTHS and not {*plain(groups[0]).split()} & {"game", "length", "result", "results"}
            field = None if is_a_part else field
        if key and (not field or "." in key or (field.startswith("points.") and not field[-1].isdigit())):
            yield f"{RULE}{key}", column
        elif field and (field := _by_content(field, texts_under(table.rows, column), request, has_reasons)):
            if key and field not in ("first", "players", "sides", "factions"):
                request.remarks.append(
                    f"{table.place}: {key} is also one of the game’s rules. To read {table.column_name(column)} as "
                    f"that, give --column {RULE}{key}={column_letters(column)}."
                )
            yield field, column
        elif meant := rules.misspelled(".".join(parts)):
            letter = column_letters(column)
            raise InputError(
                f"{table.place}: {table.column_name(column)} is no rule. Did you mean '{meant}'? Mend the heading, or "
                f"give --column {meant}={letter} or --column skip={letter}."
            )


def _by_content(field: str, texts: list[str], request: Request, has_reasons: bool) -> str | None:
    """Some headings have two meanings, which what is under them tells apart."""

    def mostly(test: Callable[[str], object]) -> bool:
        return 2 * sum(bool(test(text)) for text in texts) > len(texts)

    if field in ("winner", "end") and not has_reasons and mostly(lambda text: plain(text) in request.endings):
        return "reason"
    if field in ("start", "end", "finished"):
        if mostly(is_clock):
            return "start" if field == "start" else "end"
        is_starter = field == "start" and mostly(lambda text: sum(map(str.isdigit, text)) < 2)
        return "first" if is_starter else field if field == "finished" else None
    if field == "sides" and mostly(lambda text: len(names_in(text)) > 1):
        return "players"
    if field == "length" or field.startswith("player."):  # bare numbers could be turns, or scores
        return None if mostly(lambda text: number_in(text) is not None) else field
    return field


def _drop_unowned_points(table: Table, fields: dict[str, int]) -> None:
    """`Ada’s score` is a player's if the sheet names her elsewhere, and `bonus points` is nobody's."""
    columns = [fields.get(field) for field in (*NAMING, "winner", "result")]
    names = {plain(name) for column in columns for text in texts_under(table.rows, column) for name in names_in(text)}
    owners = {field: field.removeprefix("points.") for field in fields if field.startswith("points.")}
    named = {field: owner for field, owner in owners.items() if not owner.isdigit()}
    for field in named:
        if named[field] not in names or len(named) < 2:
            del fields[field]
