"""How often the 95% intervals for a few games hold the truth, on simulated tables.

python -m benchmarks.few_games
"""

import sys
from collections.abc import Callable

import numpy as np

from ballast.experiments.statistics.estimates import Shape
from ballast.experiments.statistics.few_games import Few
from ballast.sim.compile.records import Array

SIZES = (2, 3, 5, 12, 30)
Draw = Callable[[np.random.Generator, int], Few]


def _mean(values: Array, shape: Shape = Shape.COUNT, step: float = 1.0) -> Few:
    return Few.of(values, np.ones(len(values)), shape, step)


def _shots(random: np.random.Generator, games: int) -> Few:
    shots = 1 + random.poisson(8, games)
    return Few.of(random.binomial(shots, random.beta(2, 5, games)), shots, Shape.SHARE)


def _pace(random: np.random.Generator, games: int) -> Few:
    turns = np.ceil(random.gamma(4, 8, games))
    return Few.of(turns * random.lognormal(3, 0.4, games), turns)


FIGURES: dict[str, Draw] = {
    "even score": lambda random, games: _mean(random.random(games) < 0.5, Shape.SHARE),
    "lopsided score": lambda random, games: _mean(random.random(games) < 0.85, Shape.SHARE),
    "score with draws": lambda random, games: _mean(random.choice([0, 0.5, 1], games), Shape.SHARE),
    "share of shots": _shots,
    "bell-shaped length": lambda random, games: _mean(np.rint(random.normal(30, 6, games))),
    "long-tailed length": lambda random, games: _mean(np.ceil(random.exponential(30, games))),
    "length with a cap": lambda random, games: _mean(np.minimum(np.ceil(random.gamma(6, 7, games)), 30)),
    "rare count": lambda random, games: _mean(random.poisson(0.2, games)),
    "edge in points": lambda random, games: _mean(random.normal(1, 5, games), Shape.FREE, 0.0),
    "pace": _pace,
}


def coverage(draw: Draw, games: int, tables: int) -> float:
    random = np.random.default_rng(games)
    truth = draw(random, 200_000).value
    ends = np.array([draw(random, games).interval() for _ in range(tables)])
    return float(np.mean((ends[:, 0] <= truth) & (truth <= ends[:, 1])))


def main(tables: int = 2000) -> None:
    print(f"{'games':20}", *(f"{games:6}" for games in SIZES))
    for name, draw in FIGURES.items():
        print(f"{name:20}", *(f"{coverage(draw, games, tables):6.1%}" for games in SIZES))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
