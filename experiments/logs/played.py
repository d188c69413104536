"""The games that `ballast play` kept."""

from collections.abc import Mapping
from dataclasses import replace
from pathlib import Path
from typing import Any

from ballast.experiments.logs.logged import Logged, Unread
from ballast.experiments.logs.request import Entry, Request, counted, listed
from ballast.sim.errors import InputError, quote
from ballast.sim.game import AnyGame
from ballast.sim.table_record import SET_UP, TableRecord, read_table_record


def read_records(source: str, contents: Mapping[str, bytes], request: Request) -> list[Entry]:
    """`contents` holds each file by its place."""
    entries, untouched = [], []
    for place, content in contents.items():
        try:
            record = read_table_record(Path(place), content)
        except InputError as error:
            entries.append(Entry(content, None, (Unread(place, str(error).replace(str(Path(place)), "It", 1)),)))
            continue
        if any(step.by == "person" for step in record.steps):
            entries.append(_entry(place, record, request.game))
        else:
            untouched.append(Path(place).name)
    if untouched:
        request.remarks.append(
            f"{source}: no person made a move at {counted(len(untouched), 'table')}, so no game was played there: "
            f"{listed(map(quote, untouched))}."
        )
    return entries


def _entry(place: str, record: TableRecord, game: AnyGame[Any]) -> Entry:
    """A copy that was made while a game went on gives way to a later one."""
    identity = (record.began, record.seed, record.first, tuple(record.seats), repr(record.rules))
    age = (record.is_over, sum(record.take_backs), len(record.actions))
    try:
        match, _ = record.follow(game)
    except InputError as error:
        is_other = Path(record.game).stem.replace("_", "-") != game.name.replace("_", "-")
        of = f", which is of {quote(record.game)}," * is_other
        return Entry(identity, None, (Unread(place, f"The record{of} cannot be followed: {error}"),), age)
    if len(record.seats) != match.rules.side_count():
        return Entry(identity, None, (Unread(place, "It is damaged: its seats are not those of its rules."),), age)
    return Entry(identity, _logged(place, record, match.turns), (), age)


def _logged(place: str, record: TableRecord, turns: int) -> Logged:
    has_bot = any(seat.bot is not None for seat in record.seats) or any(step.by == "bot" for step in record.steps)
    times = [seconds for turn, seconds in record.turn_seconds.items() if turn != SET_UP]
    known = [seconds for seconds in times if seconds is not None and 0 <= seconds < float("inf")]
    seats = tuple(seat.bot for seat in record.seats)
    logged = Logged(
        seats=seats, bots=tuple(sorted(set(filter(None, seats)))),
        place=place, company="against a bot" if has_bot else "people", sides=len(record.seats), first=record.first,
        outcome="unfinished", factions=tuple(record.factions) or None, record=record, turns=turns,
        minutes=sum(known) / 60 if times and len(known) == len(times) else None,
    )  # fmt: skip
    if not record.is_over:
        return logged
    result = record.ending
    winners = result.get("winners", [result["winner"]] if result["winner"] else [])
    points = tuple(map(float, result["points"])) if "points" in result else None
    return replace(logged, outcome=result["outcome"], reason=result["reason"], winners=tuple(winners), points=points)
