"""A table: its seats, the game that is on it, and its bots' turns. Sides count from 1.

Every change is made under the table's lock, stored, and only then shown.
"""

import threading
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from http import HTTPStatus
from time import monotonic, sleep

from ballast.play.folder import Booking, Luck
from ballast.play.live_game import LiveGame
from ballast.play.refusal import Refusal
from ballast.play.sights import Feed, ending, prompt
from ballast.play.venue import Venue
from ballast.sim.errors import InputError
from ballast.sim.table_record import TableRecord

MOST_ACTIONS = 20_000  # of one game
RETRY = 5.0  # seconds
_PATIENCE = 20.0  # seconds that a request waits for a bot to finish thinking
_FAILED = "The game or a bot has failed, and the terminal that started Ballast says why. The moves so far are kept."


class Table:
    def __init__(self, venue: Venue, booking: Booking, record: TableRecord) -> None:
        self.venue, self.booking, self._stored = venue, booking, record
        self.feeds = {side: Feed(venue.folder.run) for side, sitter in enumerate(record.seats, 1) if not sitter.bot}
        self._lock = threading.Lock()
        self._fault, self._bots_are_going = "", False
        self._since: float | None = None  # when the last action was played
        self.hinted: set[int] = set()
        self.want_another: set[int] = set()
        with self._lock, venue.running_code():
            self.lay(record)
            self._since = None if record.actions else self._since
            self._show()

    def begin(self, booking: Booking, record: TableRecord) -> None:
        """The next game."""
        self.venue.store_new(booking, record)
        self.booking, self._stored, self.want_another = booking, record, set()
        self.lay(record)

    def lay(self, record: TableRecord) -> None:
        self.live = live = LiveGame(self.venue.origin, record)
        self._since = monotonic()
        self.hinted.clear()
        if self.booking.actions == len(record.actions) and record.conceded_to is None:
            live.formalities = list(self.booking.formalities)
        is_held = live.formalities or not live.is_at_rest
        shown = LiveGame(self.venue.origin, record.until(live.shown)) if is_held else live
        for side, feed in self.feeds.items():
            feed.look(shown, side, afresh=True)

    def apply(self, action: object, is_bot: bool) -> None:
        live, now, side = self.live, monotonic(), self.live.player
        if len(live.record.actions) >= MOST_ACTIONS:
            raise InputError(f"A game at the table may have at most {MOST_ACTIONS:,} actions.")
        if live.customs.shows_turn(live.match.spell(action)):
            for each, feed in self.feeds.items():
                feed.look(live, each)
        seconds = None if self._since is None else round(now - self._since, 3)
        live.play(action, seconds, is_bot, side in self.hinted)
        self._since = now
        self.hinted.discard(side)

    @contextmanager
    def _taken(self, patience: float) -> Iterator[None]:
        if not self._lock.acquire(timeout=patience):
            raise Refusal("A bot is still thinking. Try again in a moment.", HTTPStatus.SERVICE_UNAVAILABLE)
        try:
            yield
        finally:
            self._lock.release()

    @contextmanager
    def changing(self, patience: float = _PATIENCE) -> Iterator[None]:
        with self._taken(patience):
            if self._fault:
                raise Refusal(self._fault)
            with self._all_or_nothing():
                yield

    @contextmanager
    def _all_or_nothing(self) -> Iterator[None]:
        since, formalities = self._since, list(self.live.formalities)
        try:
            with self.venue.running_code():
                try:
                    yield
                    self._store()
                except Refusal:
                    if self.live.record is not self._stored:
                        self.lay(self._stored)
                    self._since, self.live.formalities = since, formalities
                    raise
                self._show()
        except InputError as error:
            self._fail(str(error))
            raise Refusal(_FAILED, HTTPStatus.INTERNAL_SERVER_ERROR) from None

    def _store(self) -> None:
        """A formality goes first, so that no restart can skip one. It holds only with the record that it was for."""
        record, waiting = self.live.record, tuple(self.live.formalities)
        booking = replace(self.booking, formalities=waiting, actions=len(record.actions) if waiting else 0)
        with self.venue.saving() as folder:
            if booking != self.booking:
                folder.keep_booking(booking)
                self.booking = booking
            if record is not self._stored:
                folder.keep_record(booking, record)
                self._stored = record

    def _fail(self, cause: str) -> None:
        """The cause may quote a secret, so it goes only to the terminal."""
        self.venue.warn(f"Table {self.booking.number} has stopped. {cause}")
        self._stop(_FAILED)

    @contextmanager
    def closing(self) -> Iterator[None]:
        with self._taken(_PATIENCE):
            yield
            self._stop("This table has been closed.")

    def _stop(self, why: str) -> None:
        self._fault = why
        for feed in self.feeds.values():
            feed.stop(why)

    def _show(self) -> None:
        live, record = self.live, self.live.record
        shared = {
            "game": self.booking.game,
            "resigned": record.resigned,
            "again": sorted(self.want_another),
            "fault": None,
        }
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
        while not self._fault:
            try:
                if not self._let_a_bot_play():
                    return
            except Refusal:  # its move could not be saved, or the table has stopped
                sleep(RETRY)
            except InputError as error:
                with self._lock:
                    self._fail(str(error))

    def _let_a_bot_play(self) -> bool:
        """Whether one was to play. They get ready outside the lock, as a training takes minutes."""
        live, specs = self.live, self._bots()
        with self.venue.running_code():
            players = {side: (spec, self.venue.bots.player(live.rules, spec, side)) for side, spec in specs.items()}
        with self.changing(patience=-1):
            is_asked = self._bots_are_going = self.live.asked in self._bots()
            if is_asked and self.live is live and specs == self._bots():
                if live.seat(players, self.booking.luck(Luck.BOTS)) and self._since is not None:
                    self._since = monotonic()  # getting ready is no part of a turn
                self._play_a_bots_turn()
        return is_asked

    def _play_a_bots_turn(self) -> None:
        """It is shown in one piece, which ends at the same point whether the bot had choices or only formalities."""
        live, side = self.live, self.live.asked
        while live.asked == side:
            turns = live.match.turns
            if live.formalities:
                live.formalities.pop(0)
                has_ended = live.is_at_rest
            else:
                self.apply(live.decide(), is_bot=True)
                has_ended = live.match.turns != turns
            if has_ended and not live.formalities:
                return
