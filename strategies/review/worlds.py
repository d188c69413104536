"""A second board beside a match, on which to try what might have been. Sides count from 0."""

import copy
from random import Random
from typing import Any

import numpy as np

from ballast.sim.compile.records import as_plain
from ballast.sim.engine.compiled_match import Match
from ballast.sim.engine.match import AnyMatch
from ballast.sim.engine.plain_match import PlainMatch


class CompiledWorld:
    """It calls the game's kernels itself, which is several times as fast as going through its match."""

    def __init__(self, source: Match) -> None:
        self.match = match = source.fork(0)
        self._game, self._actions = match.game, match.engine.new_actions()
        self.state, self.packed, self._chance, self._tally = map(
            as_plain, (match.state, match.packed, match.chance, match.tally)
        )
        self._bytes = np.asarray(self.state).reshape(1).view(np.uint8)

    def place(self) -> Any:
        """The present position, to come back to."""
        return np.frombuffer(bytearray(self.state.tobytes()), self.state.dtype)[0]

    def go_to(self, place: Any, seed: int) -> None:
        self._bytes[:] = np.frombuffer(place.data, np.uint8)
        self._chance["position"] = seed

    def imagine(self, place: Any, seed: int) -> None:
        """Go to a position that the side to play cannot tell from that one."""
        self._bytes[:], self._chance["position"] = 0, seed
        public = place["public"]
        self._game.sample(public, place["private"][public["status"]["player"]], self.packed, self._chance, self.state)

    def legal(self) -> Any:
        return self._actions[: self._game.legal(self.state, self.packed, self._actions)]

    def play(self, action: Any) -> None:
        self._game.apply(self.state, self.packed, int(action), self._chance, self._tally)

    def luck(self) -> object:
        """It changes whenever chance is drawn on."""
        return self._chance["position"]

    def knowledge(self, side: int) -> object:
        return self.state["public"].tobytes() + self.state["private"][side].tobytes()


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
    return match.position if isinstance(match, PlainMatch) else as_plain(vars(match)["state"])
