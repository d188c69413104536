"""A bot's state of mind, which can be asked what it would do and be copied, unlike that of a bot at a table."""

from copy import deepcopy
from random import Random
from typing import Any

import numpy as np

from ballast.sim.compile.records import new_record
from ballast.sim.engine.calling import bytes_of, entry_point, view_of
from ballast.sim.engine.compiled import Player
from ballast.sim.engine.compiled_match import Match
from ballast.sim.engine.match import AnyMatch, PlainPlayer
from ballast.sim.protocol import SEAT


class CompiledMind:
    def __init__(self, player: Player, match: Match, side: int) -> None:
        self._player, self._memory = player, player.memory.copy()
        player.take(seat := new_record(SEAT))
        state, self._seat, self._stream = match.state, bytes_of(seat), bytes_of(seat.stream).view(np.uint64)
        self._view = *view_of(state, side), bytes_of(match.packed)
        examples = state.public, state.private[side], match.packed, np.empty(0, np.int32), seat, self._memory
        self._choose = entry_point(player.choose, *examples)

    def restart(self, seed: int, like: "Mind | None" = None) -> None:
        """With other luck, and another mind's memory or else that with which a game begins."""
        self._memory[:] = like._memory if isinstance(like, CompiledMind) else self._player.memory
        self._stream[0] = seed

    def decide(self, offers: Any) -> Any:
        """From an array of the actions that it may play."""
        index = self._choose(*self._view, offers, self._seat, self._memory) if len(offers) > 1 else 0
        if not 0 <= index < len(offers):
            raise ValueError("a bot chose an action that was not on offer")
        return int(offers[index])


class PlainMind:
    def __init__(self, player: PlainPlayer, match: AnyMatch) -> None:
        self._player, self._match = player, match

    def restart(self, seed: int, like: "Mind | None" = None) -> None:
        self._choose = self._player.begin(Random(seed))
        self._memory: dict[Any, Any] = getattr(self._choose, "memory", {})  # a user's function has one
        if isinstance(like, PlainMind) and like._memory:
            self._memory.update(deepcopy(like._memory))

    def decide(self, offers: Any) -> Any:
        offers = offers if isinstance(offers, list) else offers.tolist()
        return offers[self._choose(self._match, offers) if len(offers) > 1 else 0]


Mind = CompiledMind | PlainMind


def new_mind(player: Player | PlainPlayer, match: AnyMatch, side: int, seed: int) -> Mind:
    """For one side of this match. It never blunders."""
    mind: Mind
    if isinstance(player, PlainPlayer):
        mind = PlainMind(player, match)
    else:
        assert isinstance(match, Match)
        mind = CompiledMind(player, match, side)
    mind.restart(seed)
    return mind
