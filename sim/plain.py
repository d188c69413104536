"""A game written in plain Python. It needs no compiler and may use any library, but plays far more slowly."""

import copy
from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from functools import cached_property
from random import Random
from typing import Any, Self

from ballast.sim.game import Outline, R
from ballast.sim.scene import Scene


class Position(ABC):
    """One game in progress. Sides are numbered from 1, and an action is text whose first word is a verb."""

    player: int  # the side that must choose now
    turns: int = 0  # those that have been completed, by all sides together
    ending: tuple[str, int | None, str] | None = None  # set by `finish` or `cut_off`

    @abstractmethod
    def legal(self) -> list[str]:
        """The player's actions: at least one, each once, in an order that depends only on the player's view."""

    @abstractmethod
    def play(self, action: str, random: Random) -> None:
        """Carry out a legal action and keep `player` and `turns`. All chance must come from `random`."""

    @abstractmethod
    def view(self, side: int) -> dict[str, Any]:
        """What a side knows, as plain data."""

    def finish(self, winner: int | None, reason: str) -> None:
        """End the game with a winner, or with None for a draw."""
        self.ending = "draw" if winner is None else "win", winner, reason

    def cut_off(self, reason: str) -> None:
        """End the game as unfinished, at a limit that is no rule of the real game."""
        self.ending = "unfinished", None, reason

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


@dataclass(frozen=True, eq=False, kw_only=True)
class PlainGame(Outline[R]):
    start: Callable[[R, int, Random], Position]  # from the rules, the side that starts, and chance
    hides: bool = False  # whether any side lacks any fact of the position
