"""What a person may do at a table. Each is done whole, or raises Refusal."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from http import HTTPStatus

from ballast.play.folder import Luck
from ballast.play.refusal import Refusal
from ballast.play.table import Table
from ballast.sim.errors import quote

_STALE = "The game has moved on since you chose that, so it was not played."


def play(table: Table, side: int, at: str, actions: Sequence[str]) -> None:
    """One action, or several of the set-up. If any is refused, none is played."""
    with _turn_of(table, side, at):
        if table.live.formalities:
            _check(actions[0] if len(actions) == 1 else "", [table.live.formalities[0].answer])
            table.live.formalities.pop(0)
            return
        if len(actions) > 1 and not (table.live.customs.lays_out and all(map(table.live.customs.is_set_up, actions))):
            raise Refusal("Only a set-up can be sent as several actions.", HTTPStatus.UNPROCESSABLE_ENTITY)
        for spelled in actions:
            legal = table.live.legal() if table.live.asked == side else {}
            _check(spelled, list(legal))
            table.apply(legal[spelled], is_bot=False)
        if table.live.customs.lays_out and table.live.asked == side and table.live.is_setting_up:
            raise Refusal("A set-up must be sent whole.", HTTPStatus.UNPROCESSABLE_ENTITY)
        table.feeds[side].is_owed = True


def _check(spelled: str, legal: list[str]) -> None:
    if spelled not in legal:
        raise Refusal(f"{quote(spelled)} cannot be played now.", HTTPStatus.UNPROCESSABLE_ENTITY)


def hint(table: Table, side: int, at: str) -> str:
    """What the adviser would play, from this side's own view."""
    if not (adviser := table.venue.bots.adviser):
        raise Refusal("This game has no bot that is good enough to give hints.")
    with _turn_of(table, side, at):
        live, record = table.live, table.live.record
        if live.formalities:
            return live.formalities[0].answer
        luck = table.booking.luck(Luck.HINTS, side, sum(step.side == side for step in record.steps))
        with table.venue.on_the_side():
            action = live.match.seat(table.venue.bots.player(live.rules, adviser, side), luck).decide()
        live.record = replace(record, hints=_one_more(record.hints, side))
        table.hinted.add(side)
        return live.match.spell(action)


def take_back(table: Table, side: int, at: str) -> None:
    with _turn_of(table, side, at):
        if len(table.live.people) > 1:
            raise Refusal("A move can be taken back only against bots.")
        if not (earlier := table.live.without_last_move(side)):
            raise Refusal("You have no move to take back.")
        table.lay(replace(earlier, take_backs=_one_more(earlier.take_backs, side)))


def resign(table: Table, side: int, game: int) -> None:
    with table.changing():
        live = table.live
        if game != table.booking.game or not live.asked or side in live.record.resigned:
            raise Refusal("That game is over for you already.")
        live.formalities = []
        if not live.record.is_over:
            live.resign(side)


def again(table: Table, sides: Sequence[int], game: int) -> None:
    """The next game begins once every person has asked for it."""
    with table.changing():
        if game != table.booking.game:
            raise Refusal("The next game has begun already.")
        if table.live.asked:
            raise Refusal("This game is not over yet.")
        if table.want_another.union(sides) >= set(table.live.people):
            booking = replace(table.booking, game=game + 1, formalities=())
            record = table.venue.deal(booking, table.live.record.seats, after=table.live.record)
            table.begin(booking, record)
        else:
            table.want_another.update(sides)


@contextmanager
def _turn_of(table: Table, side: int, at: str) -> Iterator[None]:
    """The seat's own state answers first, so that how long a refusal takes tells nothing of a bot's thinking."""

    def check() -> None:
        state = table.feeds[side].latest
        if state["fault"] or at != state["at"]:
            raise Refusal(state["fault"] or _STALE)
        if not state["legal"]:
            raise Refusal("It is not your turn." if state["asked"] else "The game is over.")

    check()
    with table.changing():
        check()
        yield


def _one_more(counts: list[int], side: int) -> list[int]:
    return [count + (each == side) for each, count in enumerate(counts, 1)]
