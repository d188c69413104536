"""Reading and advancing an OpenSpiel state. Its players are numbered from 0, and its actions are numbers."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import lru_cache
from random import Random
from typing import Any, TypeAlias

from ballast.sim.errors import InputError

State: TypeAlias = Any
Step: TypeAlias = int | tuple[int, ...]  # an action or an outcome of chance, or every player's action at once

VERB = "play"
NO_ACTION = -1  # of a player who has no choice while the others choose at once

_COLOURS = re.compile(r"\x1b\[[\d;]*m")


@dataclass(frozen=True)
class Sight:
    """Which of OpenSpiel's two texts a game gives each player. Each holds only what that player may know."""

    information: bool  # all that it has seen and done
    observation: bool  # what it sees now

    def of(self, state: State, player: int) -> dict[str, str]:
        texts = {"information": state.information_state_string(player)} if self.information else {}
        if self.observation:
            texts["observation"] = state.observation_string(player)
        return texts


def uncoloured(text: str) -> str:
    return _COLOURS.sub("", text)


def movers(state: State) -> list[int]:
    """The players who must choose now."""
    if state.is_simultaneous_node():
        return [player for player in range(state.num_players()) if state.legal_actions(player)]
    return [player] if (player := state.current_player()) >= 0 else []


def offers(state: State, player: int) -> dict[str, int]:
    """A player's actions by their text. Where OpenSpiel words several alike, each also has its number."""
    actions = state.legal_actions(player)
    texts = tuple([state.action_to_string(player, action) for action in actions])
    return dict(zip(_named(texts, tuple(actions)), actions, strict=True))


@lru_cache(4096)
def _named(texts: tuple[str, ...], actions: tuple[int, ...]) -> list[str]:
    names = [_words(text) for text in texts]
    if len(set(names)) < len(names) or "" in names:
        counts = Counter(names)
        numbered = [f"{name} #{action}".strip() for name, action in zip(names, actions, strict=True)]
        names = [name if name and counts[name] == 1 else other for name, other in zip(names, numbered, strict=True)]
        names = names if len(set(names)) == len(names) else numbered
    return [f"{VERB} {name}" for name in names]


def _words(text: str) -> str:
    return " ".join((uncoloured(text) if "\x1b" in text else text).split())


def step_for(state: State, chosen: dict[int, int]) -> Step:
    """From the action of each of the movers."""
    if state.is_simultaneous_node():
        return tuple(chosen.get(player, NO_ACTION) for player in range(state.num_players()))
    return chosen[state.current_player()]


def random_step(state: State, random: Random) -> Step:
    if not state.is_chance_node():
        return step_for(state, {player: random.choice(state.legal_actions(player)) for player in movers(state)})
    if not (odds := state.chance_outcomes()):
        raise InputError("With these parameters, chance has no outcome to give.")
    outcomes, weights = zip(*odds, strict=True)
    return int(random.choices(outcomes, weights)[0])


def advance(state: State, step: Step) -> None:
    if isinstance(step, tuple):
        state.apply_actions(list(step))
    else:
        state.apply_action(step)


def tell_chance(state: State, step: Step) -> str:
    assert isinstance(step, int)
    return _words(state.action_to_string(state.current_player(), step))
