"""What all tables share: the game, the rules in force, the bots, the folder, and the watch over a user's code."""

from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import datetime
from http import HTTPStatus
from random import Random

from ballast.play.bots import Bots
from ballast.play.customs import customs_of
from ballast.play.folder import Booking, Folder, Luck
from ballast.play.refusal import Refusal
from ballast.sim.engine.starting import new_match
from ballast.sim.engine.watchdog import Watch, watching
from ballast.sim.errors import InputError, PlayError
from ballast.sim.inputs.user_code import explain
from ballast.sim.keys.overlay import resolve
from ballast.sim.keys.params import Rules
from ballast.sim.protocol import NOBODY
from ballast.sim.record import Scribe
from ballast.sim.table_record import Sitter, TableRecord
from ballast.strategies.catalogue import Origin, find_game
from ballast.strategies.tables import dealt_factions


@dataclass(frozen=True)
class Venue:
    origin: Origin
    rules: Rules
    bots: Bots
    folder: Folder
    warn: Callable[[str], None]
    time_limit: float | None

    @contextmanager
    def running_code(self) -> Iterator[None]:
        """However a game or a bot fails, it comes out as an InputError that says where."""
        try:
            with watching(Watch(lambda alarm: self.warn(alarm.text), self.time_limit)):
                yield
        except Refusal:
            raise
        except PlayError as error:
            raise InputError(str(error)) from None
        except (Exception, SystemExit) as error:
            raise InputError(explain(error, self.origin.name)) from None

    @contextmanager
    def on_the_side(self) -> Iterator[None]:
        """For code whose failure need not stop a table. The cause may quote a secret, so only the terminal has it."""
        try:
            with self.running_code():
                yield
        except InputError as error:
            self.warn(str(error))
            text = "That failed, and the terminal that started Ballast says why."
            raise Refusal(text, HTTPStatus.INTERNAL_SERVER_ERROR) from None

    def deal(
        self, booking: Booking, seats: Sequence[Sitter], first: int | None = None, after: TableRecord | None = None
    ) -> TableRecord:
        """A game with no action yet. After another, the next side starts, under today's rules if they seat all."""
        game, rules, sides = find_game(self.origin), self.rules, len(seats)
        if after:
            first = after.first % sides + 1
            rules = rules if rules.side_count() == sides else resolve(game.rules, after.rules)
        seed, first = (
            booking.luck(Luck.DEAL),
            rules.first or first or Random(booking.luck(Luck.STARTER)).randint(1, sides),
        )
        factions = dealt_factions(game, rules, seed)
        result = new_match(game, rules, seed, first - 1, factions).result() or {}
        return TableRecord(
            **vars(Scribe(self.origin.name, game, rules).record((seed, first - 1, factions), [], result)),
            began=datetime.now().astimezone().isoformat(timespec="seconds"),
            seats=list(seats), steps=[], hints=[0] * sides, take_backs=[0] * sides,
        )  # fmt: skip

    @contextmanager
    def saving(self) -> Iterator[Folder]:
        try:
            yield self.folder
        except OSError as error:
            self.warn(f"{error.filename}: {error.strerror}.")
            text = f"That could not be saved ({error.strerror}), so nothing was changed."
            raise Refusal(text, HTTPStatus.INSUFFICIENT_STORAGE) from None

    def store_new(self, booking: Booking, record: TableRecord) -> None:
        with self.saving() as folder:
            folder.keep_record(booking, record)
            folder.keep_booking(booking)

    def layout(self, rules: Rules, side: int, seed: int) -> list[str]:
        """A set-up that the adviser makes for a side, in a game of its own."""
        customs, game = customs_of(self.origin), find_game(self.origin)
        if not customs.lays_out:
            raise Refusal("This game has no layout to suggest.", HTTPStatus.NOT_FOUND)
        match, actions = new_match(game, rules, seed, 0), []
        sides = range(rules.side_count())
        bots = [match.seat(self.bots.player(rules, self.bots.stand_in, each + 1), seed) for each in sides]
        while match.player != NOBODY and customs.is_set_up(
            spelled := match.spell(action := bots[match.player].decide())
        ):
            actions += [spelled] * (match.player + 1 == side)
            match.apply(action)
        return actions

    def warm(self) -> None:
        """Play a little, so that what must be compiled is ready before anyone waits for it."""
        game, sides = find_game(self.origin), self.rules.side_count()
        for spec in dict.fromkeys([*self.bots.opponents, self.bots.stand_in]):
            match = new_match(game, self.rules, 1, 0, dealt_factions(game, self.rules, 1))
            players = [self.bots.player(self.rules, spec, side + 1) for side in range(sides)]
            if match.player != NOBODY:
                match.apply(match.seat(players[match.player], 1).decide())
