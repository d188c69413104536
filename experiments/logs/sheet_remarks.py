"""What a designer is told of how their sheet was read."""

from collections.abc import Iterator

from ballast.experiments.logs.columns import texts_under, title
from ballast.experiments.logs.durations import colon_example, minutes_in
from ballast.experiments.logs.headings import LENGTHS, RULE, usual_field
from ballast.experiments.logs.logged import Logged
from ballast.experiments.logs.players import is_like_a_name, winners_in
from ballast.experiments.logs.request import Request, listed
from ballast.experiments.logs.rows import Layout
from ballast.experiments.logs.words import (
    LOST,
    NOBODY,
    PEOPLE,
    WON,
    is_bot,
    is_level,
    names_in,
    order_in,
    plain,
    side_in,
)
from ballast.sim.errors import InputError, quote
from ballast.sim.inputs.tables import Table, column_letters

_MEANINGS = {
    "first": "who started", "second": "who went second", "winner": "who won", "result": "the outcome",
    "starter_won": "whether the starter won", "loser": "who lost", "finished": "whether it was finished",
    "reason": "how it ended", "turns": "the turns of all sides together", "rounds": "rounds",
    "full_rounds": "rounds in which each side had one turn", "hours": "hours", "seconds": "seconds",
    "start": "when it began", "end": "when it ended", "sides": "how many played", "players": "the players",
    "points": "the score", "factions": "the factions, by side", "version": "the version of the rules",
    "opponent": "the opponent", "bot": "whether a bot played", "game": "which game it was",
    "bot_side": "the bot’s side", "own_side": "the side of the person who played a bot",
}  # fmt: skip


def rounds_remark(source: str, heading: str) -> str:
    return (
        f"{source}: rounds were not turned into turns, as a game may end within a round. If each side has one turn in "
        f"every round, the last too, give --column full_rounds={heading}."
    )


def remarks_on(source: str, table: Table, layout: Layout, games: list[Logged], request: Request) -> Iterator[str]:
    fields = layout.fields
    in_order = sorted(fields, key=fields.__getitem__)
    read = "; ".join(f"{quote(title(table, fields[field]))} as {_meaning(field)}" for field in in_order)
    passed = [column for column in table.headings if column not in fields.values()]
    yield f"{source}: these columns were read: {read}."
    if passed:
        yield f"{source}: these columns were passed over: {listed(quote(title(table, each)) for each in passed)}."
    for column in (column for column in passed if usual_field(title(table, column)) == "points"):
        yield (
            f"{source}: {quote(title(table, column))} does not say whose scores it holds. If they are in the order of "
            f"the sides, give --column points={column_letters(column)}."
        )
    if "rounds" in fields and not fields.keys() & {"turns", "full_rounds"}:
        is_solo = all((game.sides or request.rule_sets.rules.side_count()) == 1 for game in games)
        solo = f"{source}: with one side, each round was counted as a turn."
        yield solo if is_solo else rounds_remark(source, column_letters(fields["rounds"]))
    has_a_start = request.game.has_starter and not request.rule_sets.under({}).is_cooperative
    if "first" not in fields and has_a_start and not any(game.first for game in games):
        yield f"{source} does not say who started. If side 1 always did, give --set first=1."
    yield from _on_colons(source, table, layout)
    yield from _on_names(source, table, layout, request)
    results = texts_under(table.rows, fields.get("winner", fields.get("result")))
    is_against = any(game.seats for game in games) and not request.rule_sets.under({}).is_cooperative
    if is_against and any(plain(text) in WON | LOST and side_in(text) is None for text in results):
        yield f"{source}: against a bot, a plain win or loss was read as the person’s."


def _meaning(field: str) -> str:
    kind, _, whose = field.partition(".")
    if field.startswith(RULE):
        return f"the rule {whose}"
    if whose:
        return f"side {whose}’s {kind}" if whose.isdigit() else "that player’s points"
    return _MEANINGS.get(field, "minutes")


def _on_colons(source: str, table: Table, layout: Layout) -> Iterator[str]:
    for unit in (field for field in LENGTHS if field in layout.fields):
        if example := colon_example(texts_under(table.rows, layout.fields[unit])):
            letter = column_letters(layout.fields[unit])
            short = f"For minutes and seconds, give --column mm:ss={letter}."
            other = f"For hours and minutes, give --column hours={letter}." if layout.colon == "mm:ss" else short
            try:
                minutes = minutes_in(example, unit, layout.colon) or 0
            except InputError:
                yield f"{source}: {quote(example)} was not read as a game’s length. {short}"
            else:
                yield f"{source}: {quote(example)} was read as {minutes:.4g} minutes. {other}"


def _on_names(source: str, table: Table, layout: Layout, request: Request) -> Iterator[str]:
    opponents = texts_under(table.rows, layout.fields.get("opponent"))
    texts = [text for text in dict.fromkeys(opponents) if plain(text) not in PEOPLE | NOBODY]
    if bots := [quote(text) for text in texts if request.is_bot_opponent(text) and not is_bot(text)]:
        yield f"{source}: these opponents were taken for bots: {listed(bots)}."
    if people := [quote(text) for text in texts if not request.is_bot_opponent(text)]:
        yield f"{source}: these opponents were taken for people: {listed(people)}. Write “bot” after a bot’s name."
    seats = [column for field, column in layout.fields.items() if field.startswith("player")]
    seated = [name for column in seats for text in texts_under(table.rows, column) for name in names_in(text)]
    if unsure := [quote(name) for name in seated if is_level(name) and name not in opponents]:
        yield f"{source}: these players were taken for people: {listed(unsure)}. Write “bot” after a bot’s name."
    column = layout.fields.get("winner", layout.fields.get("result"))
    winners = [name for text in texts_under(table.rows, column) for name in winners_in(text)]
    new = [name for name in winners if is_like_a_name(name) and plain(name) not in layout.names and not order_in(name)]
    new = [name for name in new if not request.is_bot_opponent(name) and plain(name) not in PEOPLE]
    if new and layout.takes_new_names and layout.fields.keys() & {"first", "opponent", "bot"}:
        yield f"{source}: these are named only as winners, so check their spelling: {listed(map(quote, new))}."
