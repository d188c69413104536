"""A game in plain Python in progress."""

import copy
import zlib
from collections.abc import Sequence
from random import Random
from typing import Any

import numpy as np

from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.plain_ending import checked_result
from ballast.sim.engine.sealed import Sealed
from ballast.sim.errors import InputError, quote
from ballast.sim.keys.params import Rules
from ballast.sim.keys.sides import with_factions
from ballast.sim.plain import PlainGame, Position, Simultaneous
from ballast.sim.protocol import NOBODY, tally_layout
from ballast.sim.result import Result
from ballast.sim.scene import Scene

_MOST_DEALT = 128  # sets of rules that a match keeps, which differ in their factions


class PlainMatch(AnyMatch):
    """Of a game in plain Python, whose actions are text. What the game hands back is checked on the way."""

    game: PlainGame[Any]
    position: Position

    def __init__(
        self, game: PlainGame[Any], rules: Rules, chance: int, first: int, factions: Sequence[int] = ()
    ) -> None:
        self.game, self.rules, self.tally = game, rules, np.zeros(1, tally_layout(game.counts))[0]
        self.tally["first_blood"] = NOBODY
        self._sides = range(1, rules.side_count() + 1)
        self.scoring = game.scoring(rules)
        self._no_counts = np.zeros((), game.counts)
        self._dealt: dict[tuple[int, ...], Rules] = {}  # by the sides' factions
        self.restart(chance, first, factions)

    def restart(self, chance: int, first: int, factions: Sequence[int] = ()) -> None:
        if factions:
            self.rules = self._rules_with(tuple(factions))
        self._random = self._luck_from(chance)
        position = self.game.start(self.rules, first + 1, self._random)
        self.position = (
            Sealed(position, first + 1, len(self._sides)) if isinstance(position, Simultaneous) else position
        )

    def _rules_with(self, factions: tuple[int, ...]) -> Rules:
        if (rules := self._dealt.get(factions)) is None:
            rules = with_factions(self.rules, factions)
            if len(self._dealt) < _MOST_DEALT:
                self._dealt[factions] = rules
        return rules

    def _luck_from(self, seed: int) -> Random:
        return Random(seed)

    def fork(self, position: Position, chance: int) -> "PlainMatch":
        """This match in another position, with other luck to come."""
        twin = copy.copy(self)
        twin.position, twin._random = position, Random(chance)
        return twin

    @property
    def player(self) -> int:
        if self.position.ending:
            return NOBODY
        if (player := self.position.player) not in self._sides:
            raise ValueError(f"player is {player!r}, but the sides are 1 to {self._sides[-1]}")
        return player - 1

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
            self._count()

    def _count(self) -> None:
        self.tally["counts"] = self._no_counts
        counts = self.tally["counts"]
        for name, count in self.position.counts.items():
            if name not in (self.game.counts.names or ()):
                raise InputError(
                    f"the game counts {quote(name)}, which GAME does not declare, as in "
                    f"counts=ballast.layout({name}=np.int32)"
                )
            counts[name] = count

    def spell(self, action: str) -> str:
        return action

    def spell_all(self, actions: list[str]) -> list[str]:
        return actions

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

    @property
    def has_standing(self) -> bool:
        return getattr(self.own_position.standing, "__func__", None) is not Position.standing

    def standings(self) -> list[float]:
        if type(position := self.position) is Sealed:
            return position.standings()
        return [float(position.standing(side)) for side in self._sides]

    def scene(self, viewer: int | None) -> Scene:
        if viewer is None and self.game.hides and type(self.own_position).scene is Position.scene:
            return self._all_views()
        return self.position.scene(None if viewer is None else viewer + 1)

    def _all_views(self) -> Scene:
        """For a game that draws nothing itself: what all sides know, and then what each knows besides."""
        notes = {side: self.position.scene(side).notes for side in self._sides}
        shared = [note for note in notes[1] if all(note in each for each in notes.values())]
        own = (f"side {side}, {note}" for side, each in notes.items() for note in each if note not in shared)
        return Scene((), (*shared, *own))

    def at_once(self) -> tuple[int, dict[int, Any]]:
        if not isinstance(self.position, Sealed):
            return 0, {}
        return len(self.position.asked), {side - 1: action for side, action in self.position.sealed.items()}

    @property
    def own_position(self) -> Position | Simultaneous:
        """As the game's author wrote it."""
        return self.position.inner if type(self.position) is Sealed else self.position

    def snapshot(self) -> Position | Simultaneous:
        return copy.deepcopy(self.own_position, {id(self.rules): self.rules})

    def narrate(self, before: Any, action: Any, viewer: int | None) -> object:
        side = None if viewer is None else viewer + 1
        done = {each + 1: choice for each, choice in action.items()} if isinstance(action, dict) else action
        return self.game.narrate and self.game.narrate(before, done, self.own_position, side, self.rules)

    def ending(self) -> Result:
        return self.result_of(self.position)

    def result_of(self, position: Position) -> Result:
        """Of this game, or of one that was imagined from it."""
        return checked_result(self.game, self.scoring, position)
