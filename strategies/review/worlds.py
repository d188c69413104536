"""A second board beside a match, on which to try what might have been. Sides count from 0."""

import copy
from collections.abc import Callable
from functools import cached_property
from random import Random
from typing import Any

import numpy as np

from ballast.sim.compile.records import new_record
from ballast.sim.engine.calling import bytes_of, entry_point, view_of
from ballast.sim.engine.compiled_match import Match
from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.plain_match import PlainMatch


class CompiledWorld:
    """It calls the game's kernels itself, which is several times as fast as going through its match.

    A place is the bytes of a state.
    """

    def __init__(self, source: Match) -> None:
        self.match = match = source.fork(0)
        game, state, self._actions = match.game, match.state, match.engine.new_actions()
        self._state, self._rules, self._chance, self._tally = map(
            bytes_of, (state, match.packed, match.chance, match.tally)
        )
        self._luck = self._chance.view(np.uint64)
        self._legal = entry_point(game.legal, state, match.packed, self._actions)
        self._apply = entry_point(game.apply, state, match.packed, 0, match.chance, match.tally)
        self._views = [view_of(state, side) for side in range(match.scoring.sides)]
        self._real = new_record(game.state)  # the position that is being imagined
        self._real_bytes, self._real_status = bytes_of(self._real), self._real["public"]["status"]
        self._real_views = [view_of(self._real, side) for side in range(match.scoring.sides)]

    @cached_property
    def _sample(self) -> Callable[..., None]:
        match, state = self.match, self.match.state
        return entry_point(match.game.sample, state.public, state.private[0], match.packed, match.chance, state)

    def place(self) -> Any:
        """The present position, to come back to."""
        return self._state.copy()

    def go_to(self, place: Any, seed: int) -> None:
        self._state[:], self._luck[0] = place, seed

    def imagine(self, place: Any, seed: int) -> None:
        """Go to a position that the side to play cannot tell from that one."""
        self._real_bytes[:], self._state[:], self._luck[0] = place, 0, seed
        self._sample(*self._real_views[self._real_status["player"]], self._rules, self._chance, self._state)

    def legal(self) -> Any:
        return self._actions[: self._legal(self._state, self._rules, self._actions)]

    def play(self, action: Any) -> None:
        self._apply(self._state, self._rules, action, self._chance, self._tally)

    def luck(self) -> object:
        """It changes whenever chance is drawn on."""
        return self._luck[0]

    def knowledge(self, side: int) -> object:
        return [part.tobytes() for part in self._views[side]]


class PlainWorld:
    def __init__(self, source: PlainMatch) -> None:
        self.match, self._random = source.fork(source.position, 0), Random(0)
        self.go_to(source.position, 0)

    def place(self) -> Any:
        return copy.deepcopy(self.match.position, {id(self.match.rules): self.match.rules})

    def go_to(self, place: Any, seed: int) -> None:
        self.match.position = place
        self.match.position = self.place()
        self._random.seed(seed)

    def imagine(self, place: Any, seed: int) -> None:
        self._random.seed(seed)
        self.match.position = place.imagine(place.player, self._random)

    def legal(self) -> Any:
        return self.match.legal()

    def play(self, action: Any) -> None:
        self.match.position.play(action, self._random)

    def luck(self) -> object:
        return self._random.getstate()

    def knowledge(self, side: int) -> object:
        return repr(self.match.view(side))


World = CompiledWorld | PlainWorld


def world_beside(match: AnyMatch) -> World:
    if isinstance(match, Match):
        return CompiledWorld(match)
    assert isinstance(match, PlainMatch)
    return PlainWorld(match)


def place_of(match: AnyMatch) -> Any:
    """A match's position, as a world takes it. It lasts only until the match moves on."""
    return match.position if isinstance(match, PlainMatch) else bytes_of(vars(match)["state"])
