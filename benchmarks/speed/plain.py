"""A game in plain Python, played through Ballast and with nothing round it."""

import time
from collections.abc import Callable
from random import Random
from typing import Any, NamedTuple

from ballast.sim.keys.sides import with_factions
from ballast.sim.plain import PlainGame


class Pace(NamedTuple):
    """In a second."""

    games: float
    decisions: float


def bare_loop(game: PlainGame[Any], games: int, clock: Callable[[], float] = time.perf_counter) -> Pace:
    """Random games under the default rules, as a designer would play them without Ballast. The sides take turns."""
    rules, random, decisions = game.rules(), Random(0), 0
    sides = rules.side_count()
    rules, began = with_factions(rules, range(sides)), clock()
    for number in range(games):
        position: Any = game.start(rules, number % sides + 1, random)
        while not position.ending:
            position.play(random.choice(position.legal()), random)
            decisions += 1
    spent = clock() - began
    return Pace(games / spent, decisions / spent)
