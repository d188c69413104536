"""A trained bot's exact worth in small OpenSpiel games, by OpenSpiel's own reckoning, and OpenSpiel's own opponents."""

import copy
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Any

from ballast.sim.engine.starting import new_match
from ballast.sim.games.openspiel import states
from ballast.sim.games.openspiel.library import pyspiel
from ballast.strategies.training.arena import Arena, Contender


def policy_of(arena: Arena, bot: Contender) -> tuple[Any, dict[str, list[tuple[int, float]]]]:
    """The game, and the bot's chances in each of its information states when side 1 starts."""
    rules = arena.rules()
    match: Any = new_match(arena.played, rules, 1, 0)
    player: Any = arena.player(bot, rules)
    position, table, afterwards = match.position, {}, {}

    def walk(state: Any, choosers: list[Any]) -> None:
        if state.is_terminal():
            return
        if state.is_chance_node():
            for action, _ in state.chance_outcomes():
                walk(state.child(action), choosers)
            return
        mover, key = state.current_player(), state.information_state_string()
        if key not in table:
            position.state = state
            position._arrive()
            offers = states.offers(state, mover)
            chances = choosers[mover].chances(match, list(offers)) if len(offers) > 1 else [1.0]
            table[key] = list(zip(offers.values(), chances, strict=True))
            afterwards[key] = {
                number: _after(choosers[mover], match, list(offers), text) for text, number in offers.items()
            }
        for action, chooser in afterwards[key].items():
            walk(state.child(action), [chooser if each == mover else choosers[each] for each in range(2)])

    game = position.state.get_game()
    walk(game.new_initial_state(), [player.begin(Random(side)) for side in range(2)])
    return game, table


def _after(chooser: Any, match: Any, offers: list[str], action: str) -> Any:
    """The bot as it is once it has taken this action. It is not asked where it has no choice."""
    if len(offers) == 1:
        return chooser
    twin = copy.copy(chooser)
    twin._reader = copy.copy(chooser._reader)
    twin(match, [action])
    return twin


def exploitability(arena: Arena, bot: Contender) -> float:
    return float(pyspiel().exploitability(*policy_of(arena, bot)))


def exact_gain(arena: Arena, rival: Contender, target: Contender) -> float:
    """The rival's mean points against its target, over both seats."""
    from open_spiel.python import policy as policies
    from open_spiel.python.algorithms import expected_game_score

    (game, own), (_, other) = policy_of(arena, rival), policy_of(arena, target)
    pair = [policies.pyspiel_policy_to_python_policy(game, pyspiel().TabularPolicy(each)) for each in (own, other)]
    first, second = (expected_game_score.policy_value(game.new_initial_state(), each) for each in (pair, pair[::-1]))
    return float(first[0] + second[1]) / 2


@dataclass
class Clock:
    """The processor's seconds for each of a side's moves."""

    moves: list[float] = field(default_factory=list)

    def timed(self, decide: Callable[..., int], *arguments: Any) -> int:
        began = time.thread_time()
        action = decide(*arguments)
        self.moves.append(time.thread_time() - began)
        return action

    @property
    def mean(self) -> float:
        return sum(self.moves) / len(self.moves)


def against_openspiel(
    arena: Arena, bot: Contender, name: str, opponent: Any, games: int, clocks: tuple[Clock, Clock] | None = None
) -> list[float]:
    """The bot's score in each game of a compiled example, against a bot of OpenSpiel's own version of it.

    They take turns to start, and each game has its own seeds. The first of the `clocks` is the bot's.
    """
    rules, game, scores = arena.rules(), pyspiel().load_game(name), []
    player, (our_clock, their_clock) = arena.player(bot, rules), clocks or (Clock(), Clock())
    for number in range(games):
        match, state, own = new_match(arena.played, rules, number, 0), game.new_initial_state(), number % 2
        decide, other = match.seat(player, number).decide, opponent(game, number)
        while not state.is_terminal():  # both list their actions in one order
            legal, theirs = match.legal(), state.legal_actions()
            if match.player == own:
                index = legal.index(our_clock.timed(decide))
            else:
                index = theirs.index(their_clock.timed(other, state))
            match.apply(legal[index])
            state.apply_action(theirs[index])
        assert match.result()
        scores.append((state.returns()[own] + 1) / 2)
    return scores


def mcts(game: Any, seed: int, simulations: int = 1000) -> Any:
    """With one random rollout for each simulation, and solving what it can."""
    rollouts = pyspiel().RandomRolloutEvaluator(1, seed)
    return pyspiel().MCTSBot(game, rollouts, 2.0, simulations, 100, True, seed, False).step


def perfect(game: Any, seed: int) -> Any:
    """Any of the best actions, at random."""
    random = Random(seed)

    def step(state: Any) -> int:
        values = {each: -_solved(state.child(each)) for each in state.legal_actions()}
        return random.choice([each for each, value in values.items() if value == max(values.values())])

    return step


_SOLVED: dict[str, float] = {}


def _solved(state: Any) -> float:
    """For the side that did not make the last move."""
    if (key := str(state)) not in _SOLVED:
        after = (-_solved(state.child(each)) for each in state.legal_actions())
        _SOLVED[key] = -max(state.returns()) if state.is_terminal() else max(after)
    return _SOLVED[key]
