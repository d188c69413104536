"""Shadowing: a bot sits behind a person, and is asked at each choice what it would do.

Several copies of it do so, each with its own luck. Those that foretell the choice go on, and the others take their
memory, so the plan that lives on is the one that the person seems to follow. When none does, half start afresh.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random
from typing import Any

import numpy as np

from ballast.sim.engine.compiled import Player
from ballast.sim.engine.match import AnyMatch, PlainPlayer
from ballast.strategies.review.minds import new_mind
from ballast.strategies.review.worlds import World, place_of

_LONGEST_TURN = 24  # actions


@dataclass(frozen=True)
class Guess:
    """What one bot made of one choice."""

    share: float  # of its copies, those that chose as the person did
    later: float  # the played action's share among those that it would have come to later in the turn
    covered: float  # the part of the legal actions that it would have played, now or later
    favourite: Any  # what all its copies chose, or None


class Shadow:
    def __init__(
        self, player: Player | PlainPlayer, match: AnyMatch, world: World, side: int, copies: int, random: Random
    ) -> None:
        self._player, self._match, self._world, self._side, self._random = player, match, world, side, random
        self._minds = [new_mind(player, match, side, random.getrandbits(63)) for _ in range(copies)]
        self._scout = new_mind(player, world.match, side, 0)

    def guess(self, legal: Sequence[Any], played: Any, turn_goes_on: bool) -> Guess:
        minds, offers = self._minds, _offers(self._player, self._match, legal)
        chosen = [mind.decide(offers) for mind in minds]
        later = self._rest_of_turn(chosen[0], played).intersection(legal).difference(chosen) if turn_goes_on else set()
        right = [mind for mind, action in zip(minds, chosen, strict=True) if action == played]
        for number, (mind, action) in enumerate(zip(minds, chosen, strict=True)):
            if right and action != played:
                mind.restart(self._random.getrandbits(63), right[number % len(right)])
            elif not right and number % 2:
                mind.restart(self._random.getrandbits(63))
        tried = set(chosen)
        return Guess(
            share=len(right) / len(minds),
            later=1 / len(later) if played in later else 0.0,
            covered=(len(tried) + len(later)) / len(legal),
            favourite=chosen[0] if len(tried) == 1 else None,
        )

    def _rest_of_turn(self, action: Any, played: Any) -> set[Any]:
        """What it would do after this action, short of ending the turn or leaving anything to chance."""
        world, match, seed = self._world, self._world.match, self._random.getrandbits(63)
        world.go_to(place_of(self._match), seed)
        self._scout.restart(seed, self._minds[0])
        began, actions = (self._side, match.turns, world.luck()), set[Any]()
        for _ in range(_LONGEST_TURN):
            world.play(action)
            if (match.player, match.turns, world.luck()) != began:
                return actions | ({action} & {played})  # which did not end the person's turn
            actions.add(action)
            action = self._scout.decide(world.legal())
        return actions


class Jury:
    """Bots with other tastes, which come to each choice with no plan."""

    def __init__(self, players: Sequence[Player | PlainPlayer], match: AnyMatch, side: int, random: Random) -> None:
        self._match, self._random = match, random
        self._minds = [(player, new_mind(player, match, side, 0)) for player in players]

    def agrees(self, legal: Sequence[Any], action: Any) -> bool:
        for player, mind in self._minds:
            mind.restart(self._random.getrandbits(63))
            if mind.decide(_offers(player, self._match, legal)) != action:
                return False
        return True


def _offers(player: Player | PlainPlayer, match: AnyMatch, legal: Sequence[Any]) -> Any:
    offers = match.offers(player) if player.forbidden or player.ban else legal
    return np.array(offers, np.int32) if isinstance(player, Player) else offers
