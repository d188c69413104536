"""A game in progress, driven from Python. Sides count from 0, and an action is whatever `legal` gives."""

import copy
import zlib
from abc import ABC, abstractmethod
from collections.abc import Callable
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from ballast.sim.compile.records import Record, new_record
from ballast.sim.engine.compiled import Player, engine_for
from ballast.sim.game import Game, Outline
from ballast.sim.inputs.user_code import traced
from ballast.sim.keys.params import Rules
from ballast.sim.plain import PlainGame, Position
from ballast.sim.protocol import NOBODY, SEAT, Outcome, split_action, tally_layout
from ballast.sim.scene import Scene

Chooser = Callable[["AnyMatch", list[Any]], int]  # gives an index into the actions


@dataclass(frozen=True)
class PlainPlayer:
    """A bot in plain Python that is ready for a rule set. `begin` starts it on a game, with its own random numbers."""

    begin: Callable[[Random], Chooser]
    blunder: float = 0.0
    forbidden: int = 0


class AnyMatch(ABC):
    game: Outline[Any]
    rules: Rules
    tally: Record

    @abstractmethod
    def restart(self, chance: int, first: int) -> None:
        """Begin another game under the same rules. The tally's heat maps go on adding up."""

    @property
    @abstractmethod
    def player(self) -> int: ...

    @property
    @abstractmethod
    def turns(self) -> int: ...

    @abstractmethod
    def legal(self) -> list[Any]: ...

    @abstractmethod
    def apply(self, action: Any) -> None: ...

    @abstractmethod
    def spell(self, action: Any) -> str: ...

    @abstractmethod
    def verb(self, action: Any) -> int: ...

    @abstractmethod
    def code(self, action: Any) -> int:
        """What a game's trace takes in for this action."""

    @abstractmethod
    def view(self, side: int) -> dict[str, Any]: ...

    @abstractmethod
    def standing(self, side: int) -> float: ...

    @abstractmethod
    def scene(self, viewer: int | None) -> Scene: ...

    @abstractmethod
    def snapshot(self) -> Any:
        """A copy of the position, for `narrate`."""

    @abstractmethod
    def narrate(self, before: Any, action: Any, viewer: int | None) -> object:
        """What the game says of the action that led here from a snapshot."""

    @abstractmethod
    def ending(self) -> tuple[Outcome, int, int]:
        """The outcome, the winner or NOBODY, and the reason's number, once the game is over."""

    def result(self) -> dict[str, Any] | None:
        if self.player != NOBODY:
            return None
        outcome, winner, reason = self.ending()
        return {
            "outcome": outcome.name.lower(),
            "winner": None if winner == NOBODY else winner + 1,
            "reason": list(self.game.reasons)[reason],
            "turns": self.turns,
        }

    def seat(self, player: Player | PlainPlayer, seed: int) -> Callable[[], Any]:
        """A function that gives the bot's next action, keeping its stream and memory between calls."""
        assert isinstance(player, PlainPlayer)
        random = Random(seed)
        choose = player.begin(random)

        def decide() -> Any:
            actions = self.legal()
            if player.forbidden:
                actions = [each for each in actions if not player.forbidden >> self.verb(each) & 1] or actions
            if len(actions) == 1 or (player.blunder and random.random() < player.blunder):
                return random.choice(actions)
            return actions[choose(self, actions)]

        return decide


class Match(AnyMatch):
    """Of a compiled game, whose actions are numbers."""

    game: Game[Any]

    def __init__(self, game: Game[Any], rules: Rules, chance: int, first: int) -> None:
        self.game, self.rules, self.packed = game, rules, game.pack(rules)
        self.engine = engine_for(game)
        self._bench = bench = new_record(self.engine.bench)
        self.state, self.chance, self.tally = bench.state, bench.chance, bench.tally
        self._public = self.state.public
        self.status = self._public.status
        self._actions = self.engine.new_actions()
        self._spellings: dict[int, str] = {}
        self.restart(chance, first)

    def restart(self, chance: int, first: int) -> None:
        self.chance.position = chance
        try:
            self.engine.begin(self._bench, self.packed, self.rules.side_count(), first)
        except Exception as error:
            raise traced(error, self.game.start, self.state, self.packed, self.chance) from None

    @property
    def player(self) -> int:
        return int(self.status["player"])

    @property
    def turns(self) -> int:
        return int(self.status["turns"])

    def legal(self) -> list[int]:
        if self.player == NOBODY:
            return []
        count = _call(self.game.legal, self.state, self.packed, self._actions)
        if not 0 < count <= len(self._actions):
            raise traced(ValueError(f"it gave {count} actions, outside 1 to max_actions"), self.game.legal)
        return list(self._actions[:count].tolist())

    def apply(self, action: int) -> None:
        _call(self.game.apply, self.state, self.packed, action, self.chance, self.tally)

    def spell(self, action: int) -> str:
        if action not in self._spellings:
            self._spellings[action] = self.game.spell(action, self.rules)
        return self._spellings[action]

    def verb(self, action: int) -> int:
        return split_action(action)[0]

    def code(self, action: int) -> int:
        return action

    def view(self, side: int) -> dict[str, Any]:
        return self.game.view(self._public, self.state.private[side], side, self.rules)

    def standing(self, side: int) -> float:
        return float(self.game.standing(self._public, self.packed, side))

    def scene(self, viewer: int | None) -> Scene:
        return self.game.scene(self.state, viewer, self.rules)

    def snapshot(self) -> Record:
        return np.frombuffer(self.state.tobytes(), self.state.dtype)[0]

    def narrate(self, before: Record, action: int, viewer: int | None) -> object:
        return self.game.narrate and self.game.narrate(before, action, self.state, viewer, self.rules)

    def ending(self) -> tuple[Outcome, int, int]:
        return Outcome(self.status["outcome"]), int(self.status["winner"]), int(self.status["reason"])

    def seat(self, player: Player | PlainPlayer, seed: int) -> Callable[[], Any]:
        if isinstance(player, PlainPlayer):
            return super().seat(player, seed)
        seat: Record = new_record(SEAT)
        player.take(seat)
        seat.stream.position = seed
        memory = player.memory.copy()

        def decide() -> int:
            try:
                return self.engine.decide(player, self.state, self.packed, seat, memory)
            except Exception as error:
                self.legal()  # which may be what failed
                raise traced(error, player.choose) from None

        return decide


def _call(kernel: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return kernel(*arguments)
    except Exception as error:
        raise traced(error, kernel, *arguments) from None


class PlainMatch(AnyMatch):
    """Of a game in plain Python, whose actions are text. What the game hands back is checked on the way."""

    game: PlainGame[Any]
    position: Position

    def __init__(self, game: PlainGame[Any], rules: Rules, chance: int, first: int) -> None:
        self.game, self.rules, self.tally = game, rules, new_record(tally_layout(game.counts))
        self.tally.first_blood = NOBODY
        self._sides = range(1, rules.side_count() + 1)
        self.restart(chance, first)

    def restart(self, chance: int, first: int) -> None:
        self._random = Random(chance)
        self.position = self.game.start(self.rules, first + 1, self._random)

    @property
    def player(self) -> int:
        if self.position.ending:
            return NOBODY
        if self.position.player not in self._sides:
            raise ValueError(f"player is {self.position.player!r}, but the sides are 1 to {self._sides[-1]}")
        return self.position.player - 1

    @property
    def turns(self) -> int:
        return self.position.turns

    def legal(self) -> list[str]:
        actions = [] if self.position.ending else list(self.position.legal())
        if not (actions or self.position.ending):
            raise ValueError("legal() gave no action, though the game is not over")
        return actions

    def apply(self, action: str) -> None:
        self.position.play(action, self._random)
        if self.position.ending:
            self.tally.counts = np.zeros((), self.game.counts)
            for name, count in self.position.counts.items():
                self.tally.counts[name] = count

    def spell(self, action: str) -> str:
        return action

    def verb(self, action: str) -> int:
        if (verb := action.partition(" ")[0]) not in self.game.verbs:
            raise ValueError(f"the action {action!r} does not start with one of the game's verbs")
        return self.game.verbs.index(verb)

    def code(self, action: str) -> int:
        return zlib.crc32(action.encode())

    def view(self, side: int) -> dict[str, Any]:
        return self.position.view(side + 1)

    def standing(self, side: int) -> float:
        return float(self.position.standing(side + 1))

    def scene(self, viewer: int | None) -> Scene:
        return self.position.scene(None if viewer is None else viewer + 1)

    def snapshot(self) -> Position:
        return copy.deepcopy(self.position, {id(self.rules): self.rules})

    def narrate(self, before: Position, action: str, viewer: int | None) -> object:
        side = None if viewer is None else viewer + 1
        return self.game.narrate and self.game.narrate(before, action, self.position, side, self.rules)

    def ending(self) -> tuple[Outcome, int, int]:
        outcome, winner, reason = self.position.ending or ("", None, "")
        if reason not in self.game.reasons or winner not in (None, *self._sides):
            raise ValueError(
                f"the game ended with the winner {winner!r} and the reason {reason!r}, which it does not have"
            )
        return Outcome[outcome.upper()], NOBODY if winner is None else winner - 1, list(self.game.reasons).index(reason)


def new_match(game: Outline[Any], rules: Rules, chance: int, first: int) -> AnyMatch:
    if isinstance(game, Game):
        return Match(game, rules, chance, first)
    assert isinstance(game, PlainGame)
    return PlainMatch(game, rules, chance, first)
