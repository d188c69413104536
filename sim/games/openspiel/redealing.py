"""Dealing afresh what a player cannot see, for `search`. Nothing of the true state is kept but what the player saw."""

import math
from collections.abc import Iterator, Sequence
from itertools import product
from random import Random
from typing import Any, NamedTuple

from ballast.sim.games.openspiel.states import Sight, State, Step, advance, movers, step_for

# The games whose own `resample_from_infostate` is used. Others are unsound: that of Euchre keeps the dealer's
# discard, and that of Hearts can leave a player with no card to play.
SELF_DEALING = ("bargaining", "blackjack", "oh_hell", "universal_poker")

_FIRST_ALLOWANCE = 500  # steps, after which a search for a history starts again with twice as many
_DEALS = 20


class NoDeal(Exception):
    """No state was found that agrees with what the player saw."""


class Moment(NamedTuple):
    """Something new that a player saw, and what it did if it had to choose."""

    seen: tuple[Any, ...]
    action: int | None


def _seen(state: State, player: int, sight: Sight) -> tuple[Any, ...]:
    actions = state.legal_actions(player) if player in movers(state) else None
    return actions, sight.of(state, player), state.is_terminal()


def dealt_by_the_game(state: State, player: int, sight: Sight, random: Random) -> State:
    seen = _seen(state, player, sight)
    for _ in range(_DEALS):
        other = state.resample_from_infostate(player, random.random)
        if _seen(other, player, sight) == seen:
            return other
    raise NoDeal("OpenSpiel dealt the hidden part afresh in a way that the side could tell from the real game")


def memory_of(game: Any, history: Sequence[Step], player: int, sight: Sight) -> list[Moment]:
    """A history as one player lived it. A step that it could not notice leaves no trace, not even in a count."""
    state = game.new_initial_state()
    moments = [Moment(_seen(state, player, sight), None)]
    for step in history:
        if acted := player in movers(state):
            moments[-1] = Moment(moments[-1].seen, step[player] if isinstance(step, tuple) else step)
        advance(state, step)
        if (seen := _seen(state, player, sight)) != moments[-1].seen or acted:
            moments.append(Moment(seen, None))
    return moments


class Retracing:
    """Plays a game from its start, with chance and the others at random, and backs out of what the player never saw.

    It is given the player's memory and not the state, so it has nothing to give away.
    """

    def __init__(self, game: Any, memory: Sequence[Moment], player: int, sight: Sight, random: Random) -> None:
        self._game, self._memory, self._player, self._sight, self._random = game, memory, player, sight, random
        self.work = 0

    def find(self, most_work: int) -> tuple[State, tuple[Step, ...]]:
        """A state that agrees with the memory, and its history."""
        allowance = _FIRST_ALLOWANCE
        while self.work < most_work:
            if found := self._attempt(min(most_work, self.work + allowance)):
                return found
            allowance *= 2
        raise NoDeal(f"no game that agrees with what the side has seen was found in {most_work:,} steps")

    def _attempt(self, until: int) -> tuple[State, tuple[Step, ...]] | None:
        start, memory = self._game.new_initial_state(), self._memory
        if len(memory) == 1:
            return start, ()
        path: list[tuple[State, int, Iterator[Step], tuple[Step, ...]]] = [(start, 0, self._steps(start, 0), ())]
        while path and self.work < until:
            before, at, steps, history = path[-1]
            if (step := next(steps, None)) is None:
                path.pop()
                continue
            self.work += 1
            state = before.clone()
            advance(state, step)
            seen = _seen(state, self._player, self._sight)
            if seen == memory[at + 1].seen:
                at += 1
            elif seen != memory[at].seen or memory[at].action is not None:
                continue
            if at == len(memory) - 1:
                return state, (*history, step)
            path.append((state, at, self._steps(state, at), (*history, step)))
        return None

    def _steps(self, state: State, at: int) -> Iterator[Step]:
        """In a random order, in which an outcome of chance comes first as often as it happens."""
        if state.is_chance_node():
            order = {
                outcome: self._random.expovariate(odds) if odds else math.inf
                for outcome, odds in state.chance_outcomes()
            }
            return iter(sorted(order, key=order.__getitem__))
        players, own = movers(state), [self._memory[at].action]
        choices: list[Any] = [own if player == self._player else state.legal_actions(player) for player in players]
        steps = [step_for(state, dict(zip(players, each, strict=True))) for each in product(*choices)]
        self._random.shuffle(steps)
        return iter(steps)
