"""A table: its seats, the game that is on it, and what people may do there. Sides count from 1.

Every change is made under the table's lock, stored, and only then shown.
"""

import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from http import HTTPStatus
from time import monotonic

from ballast.play.folder import Booking, Luck
from ballast.play.live_game import LiveGame
from ballast.play.refusal import Refusal
from ballast.play.sights import Feed, ending, prompt
from ballast.play.venue import Venue
from ballast.sim.errors import InputError, quote
from ballast.sim.table_record import TableRecord

MOST_ACTIONS = 20_000  # of one game
_PATIENCE = 20.0  # seconds that a request waits for a bot to finish thinking
_FAILED = "The game or a bot has failed, and the terminal that started Ballast says why. The moves so far are kept."
_STALE = "The game has moved on since you chose that, so it was not played."


class Table:
    def __init__(self, venue: Venue, booking: Booking, record: TableRecord) -> None:
        self.venue, self.booking, self._stored = venue, booking, record
        self.feeds = {side: Feed(venue.folder.run) for side, sitter in enumerate(record.seats, 1) if not sitter.bot}
        self._lock = threading.Lock()
        self._fault, self._bots_are_going = "", False
        self._since: float | None = None  # when the last action was played
        self._hinted: set[int] = set()
        self._again: set[int] = set()
        with self._lock, venue.running_code():
            self._lay(record)
            self._since = None if record.actions else self._since
            self._show()

    def play(self, side: int, at: str, actions: Sequence[str]) -> None:
        """One action, or several of the set-up. If any is refused, none is played."""
        with self._turn_of(side, at):
            if self.live.formalities:
                self._check(actions[0] if len(actions) == 1 else "", [self.live.formalities[0].answer])
                self.live.formalities.pop(0)
                return
            if len(actions) > 1 and not (self.live.customs.lays_out and all(map(self.live.customs.is_set_up, actions))):
                raise Refusal("Only a set-up can be sent as several actions.", HTTPStatus.UNPROCESSABLE_ENTITY)
            for spelled in actions:
                legal = self.live.legal() if self.live.asked == side else {}
                self._check(spelled, list(legal))
                self._play(legal[spelled], is_bot=False)

    def _check(self, spelled: str, legal: list[str]) -> None:
        if spelled not in legal:
            raise Refusal(f"{quote(spelled)} cannot be played now.", HTTPStatus.UNPROCESSABLE_ENTITY)

    def hint(self, side: int, at: str) -> str:
        """What the adviser would play, from this side's own view."""
        if not (adviser := self.venue.bots.adviser):
            raise Refusal("This game has no bot that is good enough to give hints.")
        with self._turn_of(side, at):
            live, record = self.live, self.live.record
            if live.formalities:
                return live.formalities[0].answer
            luck = self.booking.luck(Luck.HINTS, side, sum(step.side == side for step in record.steps))
            with self.venue.on_the_side():
                action = live.match.seat(self.venue.bots.player(live.rules, adviser, side), luck).decide()
            live.record = replace(record, hints=_one_more(record.hints, side))
            self._hinted.add(side)
            return live.match.spell(action)

    def take_back(self, side: int, at: str) -> None:
        with self._turn_of(side, at):
            if len(self.live.people) > 1:
                raise Refusal("A move can be taken back only against bots.")
            if not (earlier := self.live.without_last_move(side)):
                raise Refusal("You have no move to take back.")
            self._lay(replace(earlier, take_backs=_one_more(earlier.take_backs, side)))

    def resign(self, side: int, game: int) -> None:
        with self._changing():
            live = self.live
            if game != self.booking.game or not live.asked or side in live.record.resigned:
                raise Refusal("That game is over for you already.")
            live.formalities = []
            if not live.record.is_over:
                live.resign(side)

    def again(self, sides: Sequence[int], game: int) -> None:
        """The next game begins once every person has asked for it."""
        with self._changing():
            if game != self.booking.game:
                raise Refusal("The next game has begun already.")
            if self.live.asked:
                raise Refusal("This game is not over yet.")
            if self._again.union(sides) >= set(self.live.people):
                booking = replace(self.booking, game=game + 1)
                record = self.venue.deal(booking, self.live.record.seats, after=self.live.record)
                self.venue.store(booking, record, is_new=True)
                self.booking, self._stored, self._again = booking, record, set()
                self._lay(record)
            else:
                self._again.update(sides)

    def _lay(self, record: TableRecord) -> None:
        self.live = live = LiveGame(self.venue.origin, record)
        self._since = monotonic()
        self._hinted.clear()
        shown = live if live.is_at_rest else LiveGame(self.venue.origin, record.until(live.shown))
        for side, feed in self.feeds.items():
            feed.look(shown, side, afresh=True)

    def _play(self, action: object, is_bot: bool) -> None:
        live, now, side = self.live, monotonic(), self.live.match.player + 1
        if len(live.record.actions) >= MOST_ACTIONS:
            raise InputError(f"A game at the table may have at most {MOST_ACTIONS:,} actions.")
        if live.customs.shows_turn(live.match.spell(action)):
            for each, feed in self.feeds.items():
                feed.look(live, each)
        seconds = None if self._since is None else round(now - self._since, 3)
        live.play(action, seconds, is_bot, side in self._hinted)
        self._since = now
        self._hinted.discard(side)

    @contextmanager
    def _turn_of(self, side: int, at: str) -> Iterator[None]:
        """The seat's own state answers first, so that how long a refusal takes tells nothing of a bot's thinking."""

        def check() -> None:
            state = self.feeds[side].latest
            if state["fault"] or at != state["at"]:
                raise Refusal(state["fault"] or _STALE)
            if not state["legal"]:
                raise Refusal("It is not your turn." if state["asked"] else "The game is over.")

        check()
        with self._changing():
            check()
            yield

    @contextmanager
    def _changing(self, patience: float = _PATIENCE) -> Iterator[None]:
        if not self._lock.acquire(timeout=patience):
            raise Refusal("A bot is still thinking. Try again in a moment.", HTTPStatus.SERVICE_UNAVAILABLE)
        try:
            if self._fault:
                raise Refusal(self._fault)
            with self._all_or_nothing():
                yield
        finally:
            self._lock.release()

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        since, formalities = self._since, list(self.live.formalities)
        try:
            with self.venue.running_code():
                try:
                    yield
                    if self.live.record is not self._stored:
                        self.venue.store(self.booking, self.live.record)
                        self._stored = self.live.record
                except Refusal:
                    if self.live.record is not self._stored:
                        self._lay(self._stored)
                    self._since, self.live.formalities = since, formalities
                    raise
                self._show()
        except InputError as error:
            self._fail(str(error))
            raise Refusal(_FAILED, HTTPStatus.INTERNAL_SERVER_ERROR) from None

    def _fail(self, cause: str) -> None:
        """The cause may quote a secret, so it goes only to the terminal."""
        self.venue.warn(f"Table {self.booking.number} has stopped. {cause}")
        self._stop(_FAILED)

    def close(self) -> None:
        with self._lock:
            self._stop("This table has been closed.")

    def _stop(self, why: str) -> None:
        self._fault = why
        for feed in self.feeds.values():
            feed.stop(why)

    def _show(self) -> None:
        live, record = self.live, self.live.record
        shared = {"game": self.booking.game, "resigned": record.resigned, "again": sorted(self._again), "fault": None}
        for side, feed in self.feeds.items():
            if not live.formalities and (live.is_at_rest or live.asked in (side, None)):
                feed.look(live, side)
            feed.publish(shared | prompt(live, side) | {"ending": ending(live)})
        if live.asked in self._bots() and not self._bots_are_going:
            self._bots_are_going = True
            threading.Thread(target=self._run_bots, name=f"table-{self.booking.number}", daemon=True).start()

    def _bots(self) -> dict[int, str]:
        record = self.live.record
        own = {side: sitter.bot for side, sitter in enumerate(record.seats, 1) if sitter.bot}
        return dict.fromkeys(record.resigned, self.venue.bots.stand_in) | own

    def _run_bots(self) -> None:
        """They get ready outside the lock, as a training takes minutes."""
        try:
            while True:
                live, specs = self.live, self._bots()
                with self.venue.running_code():
                    players = {
                        side: (spec, self.venue.bots.player(live.rules, spec, side)) for side, spec in specs.items()
                    }
                with self._changing(patience=-1):
                    if self.live.asked not in self._bots():
                        self._bots_are_going = False
                        return
                    if self.live is live and specs == self._bots():
                        live.seat(players, self.booking.luck(Luck.BOTS))
                        self._play_a_bots_turn()
        except (Refusal, InputError) as error:
            with self._lock:
                if not self._fault:
                    self._fail(str(error))

    def _play_a_bots_turn(self) -> None:
        """It is shown in one piece, which ends at the same point whether the bot had choices or only formalities."""
        live, side = self.live, self.live.asked
        while live.asked == side:
            turns = live.match.turns
            if live.formalities:
                live.formalities.pop(0)
                has_ended = live.is_at_rest
            else:
                self._play(live.decide(), is_bot=True)
                has_ended = live.match.turns != turns
            if has_ended and not live.formalities:
                return


def _one_more(counts: list[int], side: int) -> list[int]:
    return [count + (each == side) for each, count in enumerate(counts, 1)]
