"""The Python side of the match loop: it compiles the loop for a game, allocates, and calls it."""

import threading
import warnings
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache
from typing import Any

import numpy as np

from ballast.sim.cards import Ban
from ballast.sim.compile.jit import specialise
from ballast.sim.compile.records import Array, Layout, Record, new_record, new_records
from ballast.sim.defaults import no_points
from ballast.sim.engine import compiled_loop
from ballast.sim.game import Game
from ballast.sim.keys.sides import factions_of
from ballast.sim.protocol import MAX_SIDES, SEAT, tally_layout
from ballast.sim.seating import FIXTURE

_MEMORY_ALIGNMENT = 64
_TAPE = 2 * compiled_loop.MOST_ACTIONS


@dataclass(frozen=True)
class Player:
    """A bot that is ready for a rule set: its kernel, and the bytes that its memory holds as each game begins."""

    choose: Callable[..., int]
    memory: Array
    blunder: float = 0.0
    forbidden: int = 0
    renewed: int | None = None  # if no game reads what an earlier one left past these bytes, only they are made fresh
    tells_chances: bool = False  # a choice leaves each action's chance at the start of its memory, as a float64
    ban: Ban | None = None

    @property
    def is_random(self) -> bool:
        return getattr(self.choose, "__code__", None) is compiled_loop.any_action.__code__

    def take(self, seat: Record) -> None:
        seat.blunder = self.blunder
        seat.forbidden = self.forbidden
        for index, code in enumerate(self.ban.codes if self.ban else ()):
            seat.banned[index], seat.bans = code, index + 1


@dataclass(frozen=True)
class Played:
    """A row for each game played, and the heat maps summed over them."""

    rows: Array
    heat: Array
    tape: Array | Sequence[Any] = ()  # if it was asked for: every game's actions, end to end


@dataclass
class Progress:
    """Tells which of the fixtures is being played, to another thread or after a failure."""

    position: Callable[[], int] = int


class _Scratch(threading.local):
    """Each thread keeps its own, as fresh memory for every call would cost more than many short games."""

    def __init__(self) -> None:
        self.leads, self.tape = np.empty(compiled_loop.MOST_ACTIONS, compiled_loop.LEAD), np.empty(_TAPE, np.int32)


class _NoBot:
    """For a place whose bot is never called. Numba takes far longer to look up a real one's address."""

    def __wrapper_address__(self) -> int:
        return -1


_SCRATCH = _Scratch()


class Engine:
    """A game's compiled match loop. It keeps no state of play, so threads share it."""

    def __init__(self, game: Game[Any]) -> None:
        from numba import types  # slow to import, and a plain game does without it

        self.game = game
        self.workspace = compiled_loop.workspace_layout(game.state, tally_layout(game.counts))
        self.row = compiled_loop.row_layout(game.counts, game.has_points)
        public, private = game.state["public"], game.state["private"].base
        self._choose = types.int64(
            _record(public), _record(private), _record(game.packed), types.int32[::1],
            _record(SEAT), types.uint8[::1],
        )  # fmt: skip
        bound: dict[str, Any] = {
            "start": game.start,
            "legal": game.legal,
            "apply": game.apply,
            "standing": game.standing,
        }
        bound |= {"points": game.points or no_points, "HAS_POINTS": game.has_points}
        bound |= {"HAS_STANDING": game.has_standing, "REASONS": len(game.reasons)}
        bound |= {"deal": compiled_loop.deal_factions if factions_of(game.rules) else compiled_loop.deal_nothing}
        layouts = (self.workspace, game.packed)
        self.begin = specialise(compiled_loop.begin, bound, layouts)
        self._decide: Any = specialise(compiled_loop.decide, bound, layouts)
        self._play_games: Any = specialise(compiled_loop.play_games, bound, layouts)
        self._entry_points = cache(self._compile)

    def new_actions(self) -> Array:
        return np.empty(self.game.max_actions, np.int32)

    def warm(self, players: Sequence[Player]) -> None:
        """Compile the loop and these bots, or load them from the cache."""
        self._entry_points("play")
        self.choosers(players)

    def play(
        self, rules: Record, players: Sequence[Player], fixtures: Array, stop: Array | None = None, taped: bool = False,
        progress: "Progress | None" = None,
    ) -> Played:  # fmt: skip
        """Play the fixtures, without the interpreter's lock. Setting `stop[0]` ends play after the last whole game."""
        seats = new_records(SEAT, len(players))
        width = -(-max(len(player.memory) for player in players) // _MEMORY_ALIGNMENT) * _MEMORY_ALIGNMENT
        fresh_memories = np.zeros((len(players), width), np.uint8)
        for place, player in enumerate(players):
            player.take(seats[place])
            fresh_memories[place, : len(player.memory)] = player.memory
        choosers = self.choosers(players)
        bots = np.array([compiled_loop.AT_RANDOM if each.is_random else place for place, each in enumerate(players)])
        workspace, rows = new_record(self.workspace), np.zeros(len(fixtures), self.row)
        sides, own_rules = int(fixtures["sides"].max(initial=1)), new_records(self.game.packed, 1)
        own_rules[0] = rules  # a copy, as the factions are dealt into it
        memories = np.tile(fresh_memories, (_most_partners(fixtures, sides), 1))
        renewed = np.array([len(each.memory) if each.renewed is None else each.renewed for each in players], np.int64)
        leads, tape = _SCRATCH.leads, _SCRATCH.tape[: _TAPE * taped]
        stop = np.zeros(1, np.uint8) if stop is None else stop
        count, tapes = 0, [np.empty(0, np.int32)]
        if progress:
            progress.position = lambda: count + int(workspace.game)
        while count < len(fixtures) and not stop[0]:
            began = count
            count += self._entry_points("play")(
                choosers, bots, seats, fresh_memories, renewed, memories, own_rules[0], fixtures[count:],
                workspace, self.new_actions(), leads, rows[count:], tape, stop,
            )  # fmt: skip
            workspace.game = 0
            if taped:
                length = rows["actions"][began:count].sum()
                tapes.append(tape[:length].copy())
                tapes[-1].resize(length, refcheck=False)  # a game that ran off the tape ends in zeros
        return Played(
            rows[:count], np.array(workspace.tally.heat), tapes[1] if len(tapes) == 2 else np.concatenate(tapes)
        )

    def decide(self, player: Player, state: Record, rules: Record, seat: Record, memory: Array) -> int:
        """One action, chosen exactly as the loop would choose it."""
        choosers = (self._pointer(player),)
        return int(self._entry_points("decide")(choosers, 0, state, rules, self.new_actions(), seat, memory))

    def choosers(self, players: Sequence[Player]) -> tuple[Any, ...]:
        """The compiled bot for each place that a line-up can have."""
        own = (_NoBot() if each.is_random else self._pointer(each) for each in players)
        return (*own, *[_NoBot()] * MAX_SIDES)[:MAX_SIDES]

    def _pointer(self, player: Player) -> Any:
        choose: Any = player.choose
        if self._choose.args not in choose.overloads:
            choose.compile(self._choose)
        return choose

    def _compile(self, name: str) -> Any:
        """Compile for bots as function pointers, so that one cached copy serves every line-up."""
        from numba import types
        from numba.core.errors import NumbaExperimentalFeatureWarning

        choose, rules, actions = types.FunctionType(self._choose), _record(self.game.packed), types.int32[::1]
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", NumbaExperimentalFeatureWarning)
            if name == "decide":
                one, state = types.UniTuple(choose, 1), _record(self.game.state)
                return self._decide.compile((one, types.int64, state, rules, actions, _record(SEAT), types.uint8[::1]))
            memories, numbers = types.uint8[:, ::1], types.int64[::1]
            return self._play_games.compile(
                (types.UniTuple(choose, MAX_SIDES), numbers, _record(SEAT)[::1], memories, numbers, memories, rules,
                 _record(FIXTURE)[::1], _record(self.workspace), actions, _record(compiled_loop.LEAD)[::1],
                 _record(self.row)[::1], actions, types.uint8[::1])
            )  # fmt: skip


def _most_partners(fixtures: Array, sides: int) -> int:
    """The most sides that one place of the line-up takes in a game."""
    places = np.array([fixtures["places"][:, side] for side in range(sides)])
    return int((places[:, None] == places).sum(axis=0, dtype=np.int8).max(initial=1))


def _record(kind: Layout) -> Any:
    import numba

    return numba.from_dtype(kind)


@cache
def engine_for(game: Game[Any]) -> Engine:
    return Engine(game)
