"""The open tables, and the secret links that lead to them."""

import secrets
import threading
import unicodedata
from collections.abc import Sequence
from contextlib import nullcontext
from http import HTTPStatus
from typing import Any

from ballast.play.folder import Booking, new_secret
from ballast.play.refusal import Refusal
from ballast.play.table import Table
from ballast.play.venue import Venue
from ballast.sim.errors import InputError, quote
from ballast.sim.keys.stored import stands_for
from ballast.sim.streams import derive
from ballast.sim.table_record import Sitter, TableRecord

MOST_TABLES = 100
LONGEST_NAME = 40
_UNPRINTED = ("Cc", "Cs", "Zl", "Zp")


class Room:
    """A table from before a restart is laid again only when somebody comes to it."""

    def __init__(self, venue: Venue, seed: int | None = None) -> None:
        self.venue, self.is_closing, self._seed = venue, False, seed
        self._lock = threading.Lock()
        self._last = venue.folder.last_number()
        self._stored: dict[int, tuple[Booking, TableRecord]] = {}
        self._tables: dict[int, Table] = {}
        self._links: dict[str, tuple[int, list[int]]] = {}
        for file in venue.folder.booking_files():
            try:
                booking = venue.folder.booking(file)
                self._book(booking, venue.folder.record(booking))
            except InputError as error:
                venue.warn(f"A table is left out. {error}")

    def _book(self, booking: Booking, record: TableRecord) -> None:
        people = {side for side, sitter in enumerate(record.seats, 1) if not sitter.bot}
        if not all(sides and people.issuperset(sides) for sides in booking.links.values()):
            raise InputError(f"The links of table {booking.number} do not fit its seats.")
        self._stored[booking.number] = booking, record
        self._links |= {secret: (booking.number, sides) for secret, sides in booking.links.items()}

    def open_table(self, seats: Sequence[Sitter], first: int | None) -> dict[str, Any]:
        seats = self._checked(seats, first)
        people = [side for side, sitter in enumerate(seats, 1) if not sitter.bot]
        links = {new_secret(): sides for sides in ([[side] for side in people] + [people] * (len(people) > 1))}
        with self._lock:
            if len(self._stored) >= MOST_TABLES:
                text = f"There are {MOST_TABLES} tables already, which is the limit. Close one; its games are kept."
                raise Refusal(text, HTTPStatus.TOO_MANY_REQUESTS)
            number = self._last + 1
            seed = secrets.randbits(63) if self._seed is None else int(derive(self._seed, number)[0]) >> 1
            booking = Booking(number, seed, links)
            try:
                with self.venue.running_code():
                    record = self.venue.deal(booking, seats, first)
            except InputError as error:
                raise Refusal(f"The game cannot begin. {error}", HTTPStatus.INTERNAL_SERVER_ERROR) from None
            self.venue.store_new(booking, record)
            self._last = number
            self._book(booking, record)
            return self._summary(booking, record)

    def _checked(self, seats: Sequence[Sitter], first: int | None) -> list[Sitter]:
        sides, offers = self.venue.rules.side_count(), self.venue.bots.offers
        seats = [Sitter(" ".join(sitter.name.split()), sitter.bot) for sitter in seats]
        faults = [
            *[f"This game has {sides} side{'s' * (sides > 1)}, and {len(seats)} were given."] * (len(seats) != sides),
            *[f"Side {first} cannot start, as the sides are 1 to {sides}."]
            * (first not in (None, *range(1, sides + 1))),
            *["A table needs at least one person."] * all(sitter.bot for sitter in seats),
            *(f"The bot {quote(each.bot)} is not on offer." for each in seats if each.bot not in (None, *offers)),
            *(f"A name may have at most {LONGEST_NAME} characters." for each in seats if len(each.name) > LONGEST_NAME),
            *("A name has a character that cannot be shown." for each in seats if _is_unprintable(each.name)),
        ]
        if faults:
            raise Refusal(faults[0], HTTPStatus.UNPROCESSABLE_ENTITY)
        return seats

    def close_table(self, number: int) -> None:
        with self._lock:
            if number not in self._stored:
                raise Refusal("That table is closed already.", HTTPStatus.NOT_FOUND)
            table = self._tables.get(number)
            with table.closing() if table else nullcontext(), self.venue.saving() as folder:
                folder.forget(self._stored[number][0])
            for secret in self._stored.pop(number)[0].links:
                del self._links[secret]
            self._tables.pop(number, None)

    def sides_of(self, secret: str) -> list[int]:
        return self._link(secret)[1]

    def _link(self, secret: str) -> tuple[int, list[int]]:
        if not (found := self._links.get(secret)):
            raise Refusal(
                "This link leads to no table. It may be cut short, or its table closed.", HTTPStatus.NOT_FOUND
            )
        return found

    def table(self, secret: str) -> Table:
        if table := self._tables.get(self._link(secret)[0]):
            return table
        with self._lock:
            if (number := self._link(secret)[0]) not in self._tables:
                try:
                    self._tables[number] = Table(self.venue, *self._stored[number])
                except InputError as error:
                    self.venue.warn(f"Table {number} cannot go on: {error}")
                    text = "This game cannot go on, and the terminal that started Ballast says why. Its moves are kept."
                    raise Refusal(text, HTTPStatus.GONE) from None
            return self._tables[number]

    def summaries(self) -> list[dict[str, Any]]:
        """The latest first. It takes no lock, as laying a table may hold that for a minute of compiling."""
        stored = self._stored.copy()
        return [self._summary(*stored[number]) for number in sorted(stored, reverse=True)]

    def _summary(self, booking: Booking, record: TableRecord) -> dict[str, Any]:
        """The host may be a player, so this says nothing of how the game stands."""
        if table := self._tables.get(booking.number):
            booking, record = table.booking, table.live.record
        return {
            "number": booking.number,
            "game": booking.game,
            "began": record.began,
            "seats": [vars(sitter) for sitter in record.seats],
            "is_over": record.is_over,
            "has_other_rules": not stands_for(record.rules, self.venue.rules),
            "links": [{"sides": sides, "path": f"/seat/{secret}/"} for secret, sides in booking.links.items()],
        }

    def wind_up(self) -> None:
        """Answer the browsers that are waiting for news, so that the server can stop at once."""
        self.is_closing = True
        for table in list(self._tables.values()):
            for feed in table.feeds.values():
                feed.wake()


def _is_unprintable(name: str) -> bool:
    return any(unicodedata.category(character) in _UNPRINTED for character in name)
