"""A game written in plain Python. It needs no compiler and may use any library, but plays far more slowly."""

import copy
import sys
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, Self

from ballast.sim.errors import InputError
from ballast.sim.game import AnyGame, R
from ballast.sim.keys.params import Rules
from ballast.sim.scene import Scene

Winners = int | Iterable[int] | None


class _Playing(ABC):
    """One game in progress. Sides are numbered from 1, and an action is text whose first word is a verb."""

    turns: int = 0  # those that have been completed, by all sides together
    ending: tuple[str, Any, str] | None = None  # set by `finish` or `cut_off`
    _final: tuple[Any, str, int] = None, "", 0  # the points, and the file and line that ended the game

    @abstractmethod
    def view(self, side: int) -> dict[str, Any]:
        """What a side knows, as plain data."""

    def finish(self, winner: Winners, reason: str, points: Iterable[float] | Mapping[int, float] | None = None) -> None:
        """End the game with a winner, with a list of winners, with [] for a loss for all, or with None for a draw.

        `points` has each side's final points, in the order of the sides or by their numbers.
        """
        named = tuple(winner) if isinstance(winner, Iterable) and not isinstance(winner, str) else winner
        self.ending = (
            "draw" if named is None else "loss" if isinstance(named, tuple) and not named else "win",
            named,
            reason,
        )
        kept = dict(points) if isinstance(points, Mapping) else list(points) if isinstance(points, Iterable) else points
        caller = sys._getframe(1)
        self._final = kept, caller.f_code.co_filename, caller.f_lineno

    def cut_off(self, reason: str) -> None:
        """End the game as unfinished, at a limit that is no rule of the real game."""
        caller = sys._getframe(1)
        self.ending, self._final = ("unfinished", None, reason), (None, caller.f_code.co_filename, caller.f_lineno)

    @cached_property
    def counts(self) -> Counter[str]:
        """What is counted for the game's own metrics, under the names that the game declares."""
        return Counter()

    def standing(self, side: int) -> float:
        """How well a side stands on public facts, from 0 to 1."""
        return 0.5

    def imagine(self, side: int, random: Random) -> Self:
        """A copy for `search` to try actions in. A game that hides anything must deal the hidden part afresh."""
        return copy.deepcopy(self)

    def scene(self, viewer: int | None) -> Scene:
        """The position for a replay, as a side knows it or, for None, from above."""
        return Scene((), tuple(f"{name}: {value}" for name, value in self.view(viewer or 1).items()))


class Position(_Playing):
    """A game in which one side chooses at a time."""

    player: int  # the side that must choose now

    @abstractmethod
    def legal(self) -> list[str]:
        """The player's actions: at least one, each once, in an order that depends only on the player's view."""

    @abstractmethod
    def play(self, action: str, random: Random) -> None:
        """Carry out a legal action and keep `player` and `turns`. All chance must come from `random`."""


class Simultaneous(_Playing):
    """A game in which sides choose at once. It hears of no choice until all are in, so it has none to hide."""

    choosers: Sequence[int] | None = None  # the sides that must choose now; unset, they all do

    @abstractmethod
    def legal(self, side: int) -> list[str]:
        """That side's actions: at least one, each once, in an order that depends only on its view."""

    @abstractmethod
    def play(self, actions: dict[int, str], random: Random) -> None:
        """Carry out each chooser's action, and add one to `turns` for each. All chance must come from `random`."""


@dataclass(frozen=True, eq=False, kw_only=True)
class PlainGame(AnyGame[R]):
    start: Callable[[R, int, Random], Position | Simultaneous]  # from the rules, the side that starts, and chance
    hides: bool = False  # whether any side lacks any fact of the position
    # Why `imagine` cannot serve under these rules, if it cannot. `search` is then refused.
    unimaginable: Callable[[R], str | None] = lambda rules: None

    def __post_init__(self) -> None:
        super().__post_init__()
        if hasattr(self.start, "_kit_hides"):
            vars(self)["hides"] = self.hides or self.start._kit_hides  # the class is frozen
        elif any(hasattr(type(each), "_is_kit_part") for each in getattr(self.start, "__dict__", {}).values()):
            raise InputError("a position that declares piles, dice or counters must also subclass ballast.Kit.")

    @property
    def has_hidden_facts(self) -> bool:
        return self.hides


def bar_to_search(game: AnyGame[Any], rules: Rules) -> str | None:
    return game.unimaginable(rules) if isinstance(game, PlainGame) else None
