"""One game, played by hand on the real engine."""

from collections.abc import Callable
from typing import Any

from ballast.sim.engine import Player, engine_for
from ballast.sim.errors import InputError, quote
from ballast.sim.game import Game
from ballast.sim.params import Rules, to_tree
from ballast.sim.protocol import NOBODY, SEAT, Outcome
from ballast.sim.records import Record, new_record
from ballast.sim.streams import derive
from ballast.sim.values import Whole

SEED = Whole(0, 2**63 - 1)
_EXAMPLES = 5


class Match:
    """A game in progress, in the kernels' own terms: actions are numbers, and sides count from 0."""

    def __init__(self, game: Game[Any], rules: Rules, chance: int, first: int) -> None:
        self.game, self.rules, self.packed = game, rules, game.pack(rules)
        self.engine = engine_for(game)
        bench = new_record(self.engine.bench)
        self.state, self.chance, self.tally = bench.state, bench.chance, bench.tally
        self.status = self.state.public.status
        self._actions = self.engine.new_actions()
        self.chance.position = chance
        self.engine.begin(bench, self.packed, rules.side_count(), first)

    @property
    def player(self) -> int:
        return int(self.status["player"])

    def legal(self) -> list[int]:
        if self.player == NOBODY:
            return []
        return list(self._actions[: self.game.legal(self.state, self.packed, self._actions)].tolist())

    def apply(self, action: int) -> None:
        self.game.apply(self.state, self.packed, action, self.chance, self.tally)

    def result(self) -> dict[str, Any] | None:
        status = self.status
        if self.player != NOBODY:
            return None
        return {
            "outcome": Outcome(status.outcome).name.lower(),
            "winner": None if status.winner == NOBODY else int(status.winner) + 1,
            "reason": list(self.game.reasons)[status.reason],
            "turns": int(status.turns),
        }

    def seat(self, player: Player, seed: int) -> Callable[[], int]:
        """A function that gives the bot's next action, keeping its stream and memory between calls."""
        seat: Record = new_record(SEAT)
        player.take(seat)
        seat.stream.position = seed
        memory = player.memory.copy()
        return lambda: self.engine.decide(player, self.state, self.packed, seat, memory)


class Table:
    """A game played one action at a time. `ballast.new_game` makes one; sides are numbered from 1."""

    def __init__(self, match: Match, find_player: Callable[[str, int], Player]) -> None:
        self._match = match
        self._find_player = find_player
        self._sides = Whole(1, match.rules.side_count())
        self._spellings: dict[int, str] = {}
        self._legal: dict[str, int] | None = None

    @property
    def rules(self) -> dict[str, Any]:
        """Every rule written out, as nested plain data that `new_game` takes back."""
        return dict(to_tree(self._match.rules))

    @property
    def player(self) -> int | None:
        """The side that must choose now, or None once the game is over."""
        return None if self._match.player == NOBODY else self._match.player + 1

    @property
    def result(self) -> dict[str, Any] | None:
        """None until the game is over; then its `outcome`, `winner`, `reason` and `turns`."""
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
        index = self._sides.read("side", side) - 1
        state = self._match.state
        return self._match.game.view(state.public, state.private[index], index, self._match.rules)

    def bot(self, spec: str, side: int, seed: int = 1) -> "TableBot":
        """A bot for one side, such as `heuristic` or `random:forbid=fire`. Make it before the first action."""
        side = self._sides.read("side", side)
        stream = int(derive(SEED.read("seed", seed), side)[0])
        decide = self._match.seat(self._find_player(spec, side - 1), stream)
        return TableBot(self, side, lambda: self._spell(decide()))

    def _offers(self) -> dict[str, int]:
        if self._legal is None:
            self._legal = {self._spell(action): action for action in self._match.legal()}
        return self._legal

    def _spell(self, action: int) -> str:
        if action not in self._spellings:
            self._spellings[action] = self._match.game.spell(action, self._match.rules)
        return self._spellings[action]


class TableBot:
    """A bot at a table. It keeps its own memory, and sees only its side's view."""

    def __init__(self, table: Table, side: int, decide: Callable[[], str]) -> None:
        self._table, self._side, self._decide = table, side, decide

    def choose(self) -> str:
        """The action that it would play now, to hand to `Table.play`."""
        if self._table.player != self._side:
            why = "the game is over" if self._table.player is None else f"side {self._table.player} is to play"
            raise InputError(f"The bot of side {self._side} cannot choose: {why}.")
        return self._decide()
