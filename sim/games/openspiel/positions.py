"""An OpenSpiel state as a position. Chance is drawn between the sides' choices, so no side ever waits on it."""

import copy
from collections.abc import Sequence
from random import Random
from typing import Any, Self

from ballast.sim.games.openspiel import redealing, states
from ballast.sim.games.openspiel.rules import USUAL_LIMIT, SpielRules
from ballast.sim.games.openspiel.states import Step
from ballast.sim.plain import Position, Simultaneous, _Playing
from ballast.sim.scene import Scene

REASONS = {
    "game_over": "The game came to its end under OpenSpiel’s rules.",
    "action_limit": "The game was cut off at the limit on actions.",
}

_MOST_WORK = 5_000_000  # a thousand times what was needed on trial
_DIGITS = 9  # of a return, beyond which a difference is only rounding
_LONGEST_MEMORY = 200  # characters of an information state that a replay shows beside the observation


class SpielPosition(_Playing):
    """The players sit in OpenSpiel's order, turned so that the first to move is the side that starts."""

    choosers: Sequence[int] | None

    def __init__(self, rules: SpielRules, first: int, random: Random) -> None:
        self.setup, self._actions_left = rules.setup, rules.action_limit or USUAL_LIMIT
        self._game = self.setup.game(random)
        self.state = self._game.new_initial_state()
        self._history: tuple[Step, ...] = ()  # kept only where facts are hidden
        self._draw_chance(random)
        self._shift = min(states.movers(self.state), default=0) - (first - 1)
        self._arrive()

    def player_of(self, side: int) -> int:
        return (side - 1 + self._shift) % self.setup.players

    def side_of(self, player: int) -> int:
        return (player - self._shift) % self.setup.players + 1

    def _advance(self, step: Step) -> None:
        states.advance(self.state, step)
        if self.setup.hides:
            self._history += (step,)

    def _draw_chance(self, random: Random) -> None:
        self.drawn: list[str] = []
        while self.state.is_chance_node():
            step = states.random_step(self.state, random)
            self.drawn.append(states.tell_chance(self.state, step))
            self._advance(step)

    def _arrive(self) -> None:
        self._offers: dict[int, dict[str, int]] = {}
        self._memories: dict[int, list[redealing.Moment]] = {}
        self.choosers = [self.side_of(player) for player in states.movers(self.state)]
        self.player = self.choosers[0] if self.choosers else 0
        if self.state.is_terminal():
            self._finish()
        elif self._actions_left <= 0:
            self.cut_off("action_limit")

    def _finish(self) -> None:
        returns, sides = self.state.returns(), range(1, self.setup.players + 1)
        points = {side: round(returns[self.player_of(side)], _DIGITS) + 0.0 for side in sides}
        if self.setup.together:
            self.finish(sides if points[1] >= round(self.setup.best, _DIGITS) else [], "game_over", points)
        else:
            best = [side for side in sides if points[side] == max(points.values())]
            self.finish(best if len(best) < len(sides) else None, "game_over", points)

    def _offered(self, side: int) -> dict[str, int]:
        if side not in self._offers:
            self._offers[side] = states.offers(self.state, self.player_of(side))
        return self._offers[side]

    def _play(self, actions: dict[int, str], random: Random) -> None:
        """A turn lasts while the same side goes on choosing. With no other side, each action is a turn."""
        each_is_a_turn = self.state.is_simultaneous_node() or self.setup.players == 1
        chosen = {self.player_of(side): self._offered(side)[action] for side, action in actions.items()}
        self._advance(states.step_for(self.state, chosen))
        self._actions_left -= len(actions)
        self._draw_chance(random)
        self._arrive()
        if each_is_a_turn or self.ending or self.choosers != list(actions):
            self.turns += len(actions)

    def view(self, side: int) -> dict[str, Any]:
        player = self.player_of(side)
        texts = self.setup.sight.of(self.state, player) or {"observation": str(self.state)}  # then nothing is hidden
        return {"player": player} | {name: states.uncoloured(text) for name, text in texts.items()}

    def scene(self, viewer: int | None) -> Scene:
        sides = range(1, self.setup.players + 1)
        seats = ", ".join(f"side {side} is player {self.player_of(side)}" for side in sides)
        if viewer is None or not self.setup.hides:
            texts = [states.uncoloured(str(self.state))]
        else:
            view = self.view(viewer)
            now, past = view.get("observation"), view.get("information")
            texts = [now or past or ""]
            if now and past and past != now and len(past) <= _LONGEST_MEMORY:
                texts = [f"Sees: {now}" if "\n" not in now.strip() else now, f"Knows: {past}"]
        lines = [line.rstrip() for text in texts for line in text.splitlines() if line.strip()]
        return Scene((), (f"In OpenSpiel, {seats}.", *lines))

    def __deepcopy__(self, _: Any) -> Self:
        twin = copy.copy(self)
        twin.state = self.state.clone()
        vars(twin).pop("counts", None)
        return twin

    def imagine(self, side: int, random: Random) -> Self:
        setup, player = self.setup, self.player_of(side)
        if setup.unimaginable:
            raise redealing.NoDeal(setup.unimaginable)
        twin = copy.deepcopy(self)
        if not setup.hides:
            return twin
        if setup.parameters["name"] in redealing.SELF_DEALING:
            twin.state, twin._history = redealing.dealt_by_the_game(self.state, player, setup.sight, random), ()
        else:
            if side not in self._memories:
                self._memories[side] = redealing.memory_of(self._game, self._history, player, setup.sight)
            retracing = redealing.Retracing(self._game, self._memories[side], player, setup.sight, random)
            twin.state, twin._history = retracing.find(_MOST_WORK)
        twin._draw_chance(random)
        twin._arrive()
        return twin


class InTurn(SpielPosition, Position):
    def legal(self) -> list[str]:
        return list(self._offered(self.player))

    def play(self, action: str, random: Random) -> None:
        self._play({self.player: action}, random)


class AtOnce(SpielPosition, Simultaneous):
    def legal(self, side: int) -> list[str]:
        return list(self._offered(side))

    def play(self, actions: dict[int, str], random: Random) -> None:
        self._play(actions, random)


def start(rules: SpielRules, first: int, random: Random) -> InTurn | AtOnce:
    return (AtOnce if rules.setup.at_once else InTurn)(rules, first, random)
