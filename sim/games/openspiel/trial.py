"""Trying a game out. This is run as a program, since OpenSpiel answers some bad values by ending its process.

It reads a question and a game's parameters as JSON, and prints the answer likewise.
"""

import json
import sys
import time
from collections.abc import Iterator
from contextlib import suppress
from random import Random
from typing import Any

from ballast.sim.errors import InputError
from ballast.sim.games.openspiel import redealing, states
from ballast.sim.games.openspiel.library import kinds, load, seed_key
from ballast.sim.games.openspiel.states import Sight, State, Step

_MOST_STEPS = 400  # of a game on trial
_MOST_GAMES, _SECONDS = 20, 0.03
_DEALT_GAMES, _MOST_WORK, _USUAL_WORK = 16, 5_000, 300
_MOST_BYTES = 4 << 30
_UNDECLARED_SECRETS = ("python_hangman",)  # it claims to hide nothing, and its information state names the word


def facts(parameters: dict[str, Any]) -> dict[str, Any]:
    """What the game is like, once it has played some games without a fault."""
    key = seed_key(kinds(parameters["name"])[parameters["name"]])
    seeded = parameters | ({key: 1} if key else {})
    game = load(seeded)
    kind, players = game.get_type(), game.num_players()
    sampled, hides = kind.chance_mode.name == "SAMPLED_STOCHASTIC", kind.information.name == "IMPERFECT_INFORMATION"
    hides |= kind.short_name in _UNDECLARED_SECRETS
    if sampled and not key:
        raise InputError("It draws its own chance and takes no seed, so its games would not repeat.")
    if not kind.min_num_players <= players <= kind.max_num_players:
        least, most = kind.min_num_players, kind.max_num_players
        raise InputError(f"It takes {f'{least} to ' * (least < most)}{most} players, not {players}.")
    if parameters.get("players", players) != players:
        raise InputError(f"OpenSpiel seats {players} in it, though players is {parameters['players']}.")
    sight = _sight(game)
    if hides and not (sight.information or sight.observation):
        raise InputError("It hides facts, and does not say in text what each player knows.")
    began = time.monotonic()
    if _course(game, sight, 0) != _course(load(seeded), sight, 0):
        raise InputError("It draws chance of its own, so its games would not repeat from a seed.")
    for seed in range(1, _MOST_GAMES):
        if time.monotonic() - began < _SECONDS:
            _course(game, sight, seed)
    return {
        "title": kind.long_name,
        "players": players,
        "together": players == 1 or kind.utility.name == "IDENTICAL",
        "at_once": kind.dynamics.name == "SIMULTANEOUS",
        "hides": hides,
        "has_chance": kind.chance_mode.name != "DETERMINISTIC" or "chess960" in kind.parameter_specification,
        "sampled": sampled,
        "seed_key": key,
        "sight": [sight.information, sight.observation],
        "best": game.max_utility(),
        "settled": game.get_parameters(),
    }


def _sight(game: Any) -> Sight:
    kind = game.get_type()
    information = kind.provides_information_state_string and kind.short_name not in _UNDECLARED_SECRETS
    return Sight(information, kind.provides_observation_string)


def _walk(game: Any, random: Random) -> Iterator[tuple[State, list[Step]]]:
    """A random game's state and history wherever there is a choice, and at its end."""
    state, history = game.new_initial_state(), list[Step]()
    while not state.is_terminal() and len(history) < _MOST_STEPS:
        if not state.is_chance_node():
            if not all(map(state.legal_actions, states.movers(state))) or not states.movers(state):
                raise InputError("It comes to a position in which nobody can act, though the game is not over.")
            yield state, history
        history.append(states.random_step(state, random))
        if state.is_chance_node():
            states.tell_chance(state, history[-1])
        states.advance(state, history[-1])
    if state.is_terminal():
        yield state, history


def _course(game: Any, sight: Sight, seed: int) -> list[object]:
    """All that Ballast would ask of a game."""
    return [
        (
            str(state.clone()),
            [states.offers(state, player) for player in states.movers(state)],
            [sight.of(state, player) for player in range(game.num_players())],
            state.is_terminal() and repr(state.returns()),
        )
        for state, _ in _walk(game, Random(seed))
    ]


def redeals(parameters: dict[str, Any]) -> dict[str, Any]:
    """Fails unless the hidden part can be dealt afresh, with little work, all through some games."""
    key = seed_key(kinds(parameters["name"])[parameters["name"]])
    game, random, work = load(parameters | ({key: 1} if key else {})), Random(0), [0]
    sight = _sight(game)
    for _ in range(_DEALT_GAMES):
        for state, history in _walk(game, random):
            for player in states.movers(state):
                if parameters["name"] in redealing.SELF_DEALING:
                    _play_out(redealing.dealt_by_the_game(state, player, sight, random), random)
                    continue
                memory = redealing.memory_of(game, history, player, sight)
                retracing = redealing.Retracing(game, memory, player, sight, random)
                retracing.find(_MOST_WORK)
                work.append(retracing.work)
            if sum(work) > _USUAL_WORK * len(work) + _MOST_WORK:
                raise redealing.NoDeal
    return {}


def _play_out(state: State, random: Random) -> None:
    while not state.is_terminal():
        states.advance(state, states.random_step(state, random))


def main() -> None:
    if sys.platform != "win32":
        import resource

        with suppress(ValueError, OSError):  # a lower limit is in force, or the system sets none
            resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
            resource.setrlimit(resource.RLIMIT_DATA, (_MOST_BYTES, _MOST_BYTES))
    question, parameters = json.load(sys.stdin)
    try:
        answer = {"facts": facts, "redeals": redeals}[question](parameters)
    except InputError as error:
        answer = {"refusal": str(error)}
    except MemoryError:
        answer = {"refusal": "It needs too much memory."}
    except Exception as error:
        answer = {"error": str(error) or type(error).__name__}
    print(f"\n{json.dumps(answer)}")


if __name__ == "__main__":
    main()
