"""One game, played by hand on the real engine."""

from collections.abc import Callable
from typing import Any

from ballast.sim.engine.compiled import Player
from ballast.sim.engine.match import AnyMatch, PlainPlayer
from ballast.sim.engine.seated import Seated
from ballast.sim.errors import InputError, quote
from ballast.sim.keys.params import to_tree
from ballast.sim.keys.values import Whole
from ballast.sim.protocol import NOBODY
from ballast.sim.streams import derive

SEED = Whole(0, 2**63 - 1)
_EXAMPLES = 5


class Table:
    """A game played one action at a time. `ballast.new_game` makes one; sides are numbered from 1."""

    def __init__(self, match: AnyMatch, find_player: Callable[[str, int], Player | PlainPlayer]) -> None:
        self._match = match
        self._find_player = find_player
        self._sides = Whole(1, match.rules.side_count())
        self._legal: dict[str, Any] | None = None

    @property
    def rules(self) -> dict[str, Any]:
        """Every rule written out, as nested plain data that `new_game` takes back."""
        return dict(to_tree(self._match.rules, spread=True))

    @property
    def player(self) -> int | None:
        """The side that must choose now, or None once the game is over."""
        return None if self._match.player == NOBODY else self._match.player + 1

    @property
    def result(self) -> dict[str, Any] | None:
        """None until the game is over; then its `outcome`, `winner`, `reason` and `turns`.

        Where one `winner` is not the whole story, it also has `winners`, and `points` if the game gave any.
        """
        return self._match.result()

    def legal(self) -> list[str]:
        """The player's actions as the rulebook spells them, each once."""
        return list(self._offers())

    def play(self, action: str) -> None:
        """Carry out an action. One that is not legal raises ValueError and changes nothing."""
        offers = self._offers()
        if not offers:
            raise InputError(f"Cannot play {quote(action)}: the game is over.")
        if not isinstance(action, str) or action not in offers:
            examples = ", ".join(list(offers)[:_EXAMPLES]) + (", …" if len(offers) > _EXAMPLES else "")
            raise InputError(f"{quote(action)} is not legal for side {self.player} now. Legal: {examples}")
        self._match.apply(offers[action])
        self._legal = None

    def view(self, side: int) -> dict[str, Any]:
        """What a side knows, as plain data."""
        return self._match.view(self._sides.read("side", side) - 1)

    def bot(self, spec: str, side: int, seed: int = 1) -> "TableBot":
        """A bot for one side, such as `heuristic` or `random:forbid=fire`. Make it before the first action."""
        side = self._sides.read("side", side)
        stream = int(derive(SEED.read("seed", seed), side)[0])
        return TableBot(self, side, self._match.seat(self._find_player(spec, side - 1), stream), self._match.spell)

    def _offers(self) -> dict[str, Any]:
        if self._legal is None:
            self._legal = {self._match.spell(action): action for action in self._match.legal()}
        return self._legal


class TableBot:
    """A bot at a table. It keeps its own memory, and sees only its side's view."""

    def __init__(self, table: Table, side: int, seated: Seated, spell: Callable[[Any], str]) -> None:
        self._table, self._side, self._seated, self._spell = table, side, seated, spell

    def choose(self) -> str:
        """The action that it would play now, to hand to `Table.play`."""
        self._check_turn()
        return self._spell(self._seated.decide())

    def chances(self) -> dict[str, float]:
        """For a trained bot, each legal action's probability of being its next choice. Asking changes nothing.

        A bot that refits another's options does not know them, so they are counted over 400 tries.
        """
        self._check_turn()
        own = {self._spell(action): chance for action, chance in self._seated.chances().items()}
        return dict.fromkeys(self._table.legal(), 0.0) | own

    def _check_turn(self) -> None:
        if self._table.player != self._side:
            why = "the game is over" if self._table.player is None else f"side {self._table.player} is to play"
            raise InputError(f"The bot of side {self._side} cannot choose: {why}.")
