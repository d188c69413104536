"""A plain game whose sides choose at once, as a position in which they choose one by one and in secret."""

import copy
from collections import Counter
from random import Random
from typing import Any, Self

from ballast.sim.errors import quote
from ballast.sim.plain import Position, Simultaneous
from ballast.sim.scene import Scene


class Sealed(Position):
    """The choices wait here, where neither a view nor an imagined position can give them away."""

    def __init__(self, inner: Simultaneous, first: int, sides: int) -> None:
        self.inner = inner
        self.sealed: dict[int, str] = {}
        self._everyone = [(first - 1 + step) % sides + 1 for step in range(sides)]
        self._ask()

    def _ask(self) -> None:
        inner = self.inner
        self.turns, self.ending, self._final = inner.turns, inner.ending, inner._final
        self._standings: list[float] = []
        if not inner.ending:
            self.asked = self._everyone if inner.choosers is None else list(inner.choosers)
            if not self.asked or len(set(self.asked) & set(self._everyone)) < len(self.asked):
                raise ValueError(
                    f"choosers is {quote(inner.choosers)}, but it must name some of the sides 1 to "
                    f"{len(self._everyone)}, each once"
                )
            self.player = self.asked[0]

    def legal(self) -> list[str]:
        return self.inner.legal(self.player)

    def play(self, action: str, random: Random) -> None:
        self.sealed[self.player] = action
        if len(self.sealed) < len(self.asked):
            self.player = self.asked[len(self.sealed)]
            return
        actions, self.sealed = dict(sorted(self.sealed.items())), {}
        self.inner.play(actions, random)
        self._ask()

    def imagine(self, side: int, random: Random) -> Self:
        twin = copy.copy(self)
        twin.inner, twin._standings = self.inner.imagine(side, random), []
        twin.sealed = {
            each: action if each == side else random.choice(twin.inner.legal(each))
            for each, action in self.sealed.items()
        }
        return twin

    @property
    def counts(self) -> Counter[str]:
        return self.inner.counts

    def view(self, side: int) -> dict[str, Any]:
        return self.inner.view(side)

    def standing(self, side: int) -> float:
        return self.inner.standing(side)

    def standings(self) -> list[float]:
        """Every side's, which a sealed choice does not change."""
        self._standings = self._standings or [float(self.inner.standing(side)) for side in sorted(self._everyone)]
        return self._standings

    def scene(self, viewer: int | None) -> Scene:
        return self.inner.scene(viewer)
