"""The games that `ballast play` kept."""

from dataclasses import replace
from typing import Any

from ballast.experiments.logs.logged import Logged, Unread
from ballast.sim.errors import InputError
from ballast.sim.game import AnyGame
from ballast.sim.table_record import SET_UP, TableRecord


def has_a_person_acted(record: TableRecord) -> bool:
    return any(step.by == "person" for step in record.steps)


def played_game(place: str, record: TableRecord, game: AnyGame[Any]) -> Logged | Unread:
    try:
        record.follow(game)
    except InputError as error:
        return Unread(place, f"The record cannot be followed: {error}")
    has_bot = any(seat.bot is not None for seat in record.seats) or any(step.by == "bot" for step in record.steps)
    times = [seconds for turn, seconds in record.turn_seconds.items() if turn != SET_UP]
    known = [seconds for seconds in times if seconds is not None]
    logged = Logged(
        place=place, company="against a bot" if has_bot else "people", sides=len(record.seats), first=record.first,
        outcome="unfinished", factions=tuple(record.factions) or None, record=record,
        turns=record.result.get("turns", max((step.turn for step in record.steps), default=0)),
        minutes=sum(known) / 60 if times and len(known) == len(times) else None,
    )  # fmt: skip
    if result := record.result:
        winners = result.get("winners", [result["winner"]] if result.get("winner") else [])
        points = tuple(map(float, result["points"])) if result.get("points") else None
        return replace(
            logged, outcome=result["outcome"], winners=tuple(winners), reason=result.get("reason"), points=points
        )
    if (winners := record.conceded_to) is not None:
        return replace(logged, outcome="win" if winners else "loss", winners=tuple(winners), reason="resigned")
    return logged
