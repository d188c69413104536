"""A compiled game in progress, driven from Python."""

from collections.abc import Callable, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np

from ballast.sim.compile.records import Array, Layout, Record, new_record
from ballast.sim.engine.calling import bytes_of, entry_point_used, plain_parts
from ballast.sim.engine.compiled import Player, engine_for
from ballast.sim.engine.match import AnyMatch, PlainPlayer, checked_points
from ballast.sim.engine.seated import Seated, counted
from ballast.sim.errors import InputError
from ballast.sim.game import Game
from ballast.sim.inputs.user_code import traced
from ballast.sim.keys.params import Rules
from ballast.sim.keys.sides import FACTIONS, with_factions
from ballast.sim.protocol import NOBODY, SEAT, Outcome, split_action
from ballast.sim.result import Result, sides_in
from ballast.sim.scene import Scene
from ballast.sim.streams import derive


class _Bytes(NamedTuple):
    state: Array
    public: Array
    packed: Array
    chance: Array
    tally: Array


@cache
def _entry_points(game: Game[Any], packed: Layout) -> dict[Any, Callable[..., Any] | None]:
    """By kernel, for all of a game's matches."""
    return {}


class Match(AnyMatch):
    """Of a compiled game, whose actions are numbers."""

    game: Game[Any]

    def __init__(self, game: Game[Any], rules: Rules, chance: int, first: int, factions: Sequence[int] = ()) -> None:
        self.game, self.rules, self.packed = game, rules, game.pack(rules)
        self.scoring, self.engine = game.scoring(rules), engine_for(game)
        self._workspace = workspace = new_record(self.engine.workspace)
        self.state, self.chance, self.tally = workspace.state, workspace.chance, workspace.tally
        self._public, self._privates = self.state.public, self.state.private
        self.status = self._public.status
        self._status = plain_parts(self.state)["public"]["status"]  # whose fields Python reads faster
        self._actions = self.engine.new_actions()
        self._spellings: dict[int, str] = {}
        self._course = np.asarray(workspace.base).view(np.uint8)[: self.engine.workspace.fields["tally"][1]]  # type: ignore[index]
        records = self.state, self._public, self.packed, self.chance, self.tally
        self._bytes, self._entry_points = _Bytes(*map(bytes_of, records)), _entry_points(game, self.packed.dtype)
        self.restart(chance, first, factions)

    def restart(self, chance: int, first: int, factions: Sequence[int] = ()) -> None:
        if factions:
            self.rules = with_factions(self.rules, factions)
            self.packed[FACTIONS][: len(factions)] = factions
        self.chance.position = chance
        try:
            self.engine.begin(self._workspace, self.packed, self.rules.side_count(), first)
        except Exception as error:
            raise traced(error, self.game.start, self.state, self.packed, self.chance) from None

    def fork(self, chance: int) -> "Match":
        """A copy of this match, with other luck to come."""
        twin = Match(self.game, self.rules, chance, 0)
        twin.packed, twin._course[:] = self.packed, self._course
        twin._bytes = twin._bytes._replace(packed=self._bytes.packed)
        twin.chance.position = chance
        return twin

    @property
    def player(self) -> int:
        return int(self._status["player"])

    @property
    def turns(self) -> int:
        return int(self._status["turns"])

    def legal(self) -> list[int]:
        if self.player == NOBODY:
            return []
        arguments, own = (self.state, self.packed, self._actions), self._bytes
        try:
            count = self._run(self.game.legal, arguments, (own.state, own.packed, self._actions))
        except Exception as error:
            raise traced(error, self.game.legal, *arguments) from None
        if not 0 < count <= len(self._actions):
            raise traced(ValueError(f"it gave {count} actions, outside 1 to max_actions"), self.game.legal)
        actions: list[int] = self._actions[:count].tolist()
        return actions

    def apply(self, action: int) -> None:
        before, arguments = self._course.copy(), (self.state, self.packed, int(action), self.chance, self.tally)
        own = self._bytes
        try:
            self._run(self.game.apply, arguments, (own.state, own.packed, action, own.chance, own.tally))
        except Exception as error:
            self._course[:] = before  # so that it fails in the same place when it is run uncompiled
            raise traced(error, *self._own_kernel(arguments)) from None

    def _run(self, kernel: Any, arguments: tuple[Any, ...], as_bytes: tuple[Any, ...]) -> Any:
        """Numba checks a kernel's first call. The later ones go straight to its code."""
        if entry_point := self._entry_points.get(kernel):
            return entry_point(*as_bytes)
        result = kernel(*arguments)
        if kernel not in self._entry_points:
            self._entry_points[kernel] = entry_point_used(kernel, *arguments)
        return result

    def _own_kernel(self, arguments: tuple[Any, ...]) -> tuple[Any, ...]:
        """The game's own kernel behind `apply`, and its arguments."""
        if not self.status["asked"]:
            return self.game.own_apply or self.game.apply, *arguments
        self.state.sealed[self.player] = arguments[2]
        self.status["asked"] = self.status["answered"] = 0
        return self.game.resolve, *arguments[:2], self.state.sealed, *arguments[3:]

    def spell(self, action: int) -> str:
        if action not in self._spellings:
            self._spellings[action] = self.game.spell(action, self.rules)
        return self._spellings[action]

    def verb(self, action: int) -> int:
        return split_action(action)[0]

    def code(self, action: int) -> int:
        return action

    def view(self, side: int) -> dict[str, Any]:
        return self.game.view(self._public, self._privates[side], side, self.rules)

    def standing(self, side: int) -> float:
        as_bytes = self._bytes.public, self._bytes.packed, side
        return float(self._run(self.game.standing, (self._public, self.packed, side), as_bytes))

    def scene(self, viewer: int | None) -> Scene:
        return self.game.scene(self.state, viewer, self.rules)

    def at_once(self) -> tuple[int, dict[int, Any]]:
        if not (asked := int(self._status["asked"])):
            return 0, {}
        return asked.bit_count(), {side: int(self.state.sealed[side]) for side in sides_in(self.status["answered"])}

    def snapshot(self) -> Record:
        return np.frombuffer(self._bytes.state.tobytes(), self.state.dtype)[0]

    def narrate(self, before: Record, action: Any, viewer: int | None) -> object:
        return self.game.narrate and self.game.narrate(before, action, self.state, viewer, self.rules)

    def ending(self) -> Result:
        outcome, winner, reason = (
            Outcome(self.status["outcome"]),
            int(self.status["winner"]),
            int(self.status["reason"]),
        )
        winners = int(self.status["co_winners"]) | (1 << winner if winner >= 0 else 0)
        if outcome == Outcome.PLAYING or (outcome == Outcome.WIN) != bool(winners) or winners >> self.scoring.sides:
            raise InputError(f"the game ended as {outcome.name} with the winner {winner}, which do not go together")
        if not 0 <= reason < len(self.game.reasons):
            raise InputError(f"the game ended for reason number {reason}, which is not among its reasons")
        if not self.game.points or outcome == Outcome.UNFINISHED:
            return Result(outcome, winners, reason)
        points = [_call(self.game.points, self.state, self.packed, side) for side in range(self.scoring.sides)]
        try:
            return Result(outcome, winners, reason, checked_points(points))
        except InputError as error:
            raise traced(error, self.game.points) from None

    def seat(self, player: Player | PlainPlayer, seed: int) -> Seated:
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

        def attempt(stream: int, actions: list[Any], own: Array) -> int:
            """On a copy of its seat and its memory, with no blunder."""
            trial = new_record(SEAT)
            player.take(trial)
            trial.stream.position, trial.blunder = stream, 0.0
            return actions.index(self.engine.decide(player, self.state, self.packed, trial, own))

        def chances(actions: list[Any]) -> list[float]:
            if not player.tells_chances:
                return counted(lambda luck: attempt(int(derive(seed, luck)[0]), actions, memory.copy()), len(actions))
            attempt(seat.stream.position, actions, own := memory.copy())
            return list(own[: 8 * len(actions)].view(np.float64).tolist())

        return Seated(decide, lambda: self.offers(player), chances, player.blunder)


def _call(kernel: Callable[..., Any], *arguments: Any) -> Any:
    try:
        return kernel(*arguments)
    except Exception as error:
        raise traced(error, kernel, *arguments) from None
