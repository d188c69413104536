"""A game in plain Python, played through Ballast and with nothing round it."""

import time
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from typing import Any, NamedTuple

from ballast.sim.keys.sides import with_factions
from ballast.sim.plain import PlainGame
from benchmarks import market
from benchmarks.common import medians
from benchmarks.speed.measuring import Row, compared, on_cores, timed_run

GAMES, REPEATS = 12_000, 3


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


class _Followed(market.Market):
    """It works out every side's standing after each turn, as Ballast must for its figures on leads and comebacks."""

    def play(self, action: str, random: Random) -> None:
        market.Market.play(self, action, random)
        for side in market.SIDES:
            self.standing(side)


def plain(scratch: Path) -> Iterator[Row]:
    whole, level = Path(market.__file__), scratch / "market_without_standing.py"
    level.write_text(f"{whole.read_text('utf-8')}\ndel Market.standing\n", "utf-8")

    def bare(game: PlainGame[Any], games: int) -> float:
        with on_cores(1):
            return bare_loop(game, games).games

    def run(file: Path, games: int, cores: int) -> float:
        with on_cores(cores):
            return games / timed_run({"game": str(file), "bots": "random", "games": games}, scratch, cores)[1]

    run(whole, 30, 1)
    pace = medians(
        {
            "bare": lambda: bare(market.GAME, GAMES // 2),
            "followed": lambda: bare(replace(market.GAME, start=_Followed), GAMES // 6),
            "one": lambda: run(whole, GAMES, 1),
            "level": lambda: run(level, 2 * GAMES, 1),
            "two": lambda: run(whole, GAMES, 2),
        },
        REPEATS,
    )
    for name, ours, theirs, unit in (
        ("The plain market game, `random`, against a bare loop", "one", "bare", "%"),
        ("The same, against a bare loop that asks for `standing` too", "one", "followed", "%"),
        ("The market game without its `standing`, against a bare loop", "level", "bare", "%"),
        ("The market game on two cores against one", "two", "one", "×"),
    ):
        ratio = pace[ours] / pace[theirs] * (100 if unit == "%" else 1)
        yield compared(name, f"{pace[ours]:,.0f} against {pace[theirs]:,.0f} games/s", ratio, unit)
