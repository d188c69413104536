"""How often the 95% intervals for a few games hold the truth, and how often the bots' figures are denied.

python -m benchmarks.few_games
"""

import sys
from collections.abc import Callable

import numpy as np

from ballast.experiments.findings.judge.compatibility import judge_pairs
from ballast.experiments.findings.measure.playtests.groups import groups_of
from ballast.experiments.findings.measure.playtests.pairs import Series, pairs_of
from ballast.experiments.findings.measure.playtests.rows import figures_of
from ballast.experiments.logs.logged import Logged
from ballast.experiments.running.rows import OUTCOMES
from ballast.experiments.statistics.estimates import Shape
from ballast.experiments.statistics.few_games import Few
from ballast.experiments.statistics.measures import TURNS
from ballast.sim.compile.records import Array
from tests.studying import played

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


def alarms(bots, people, sizes, tables, games=2000):
    """For tables of each size: the share on which any figure is called not compatible, and on which the length is.

    Both are study keys. The tables are drawn from games that `people` plays on other deals.
    """
    kind, measurer = played(**bots, games=games, second_opinion=None)
    series, random = Series(measurer, kind.cells.entries[0]), np.random.default_rng(0)
    store = played(**people, games=5 * games, seed=2, second_opinion=None)[1].store
    rows = [
        dict(zip(store.schema.columns, row, strict=True)) for _, part in store.read({0: None}) for row in part.tolist()
    ]
    pool = [
        Logged(
            place="", first=row["first"], outcome=OUTCOMES[row["outcome"]], turns=row["turns"],
            winners=(row["winner"],) * bool(row["winner"]), reason=store.schema.reasons[row["reason"]],
        )
        for row in rows
    ]  # fmt: skip
    (group,), _ = groups_of(kind.study, pool[:1])

    def denied(size):
        group.games = [pool[each] for each in random.integers(len(pool), size=size)]
        verdicts = judge_pairs(list(pairs_of(group, figures_of(kind.study.played, group), series)), 1)
        names = [each.pair.measure.name for each in verdicts if each.compatible is False]
        return bool(names), TURNS in names

    return {size: tuple(np.mean([denied(size) for _ in range(tables)], axis=0).tolist()) for size in sizes}


def main(tables: int = 2000) -> None:
    print(f"{'games':20}", *(f"{games:6}" for games in SIZES))
    for name, draw in FIGURES.items():
        print(f"{name:20}", *(f"{coverage(draw, games, tables):6.1%}" for games in SIZES))
    bots = {"game": "partial-turn", "bots": ["heuristic"]}
    for name in ("heuristic", "novice"):
        found = alarms(bots, bots | {"bots": [name]}, SIZES, tables // 2)
        print(f"{f'denied, by {name}':20}", *(f"{found[games][0]:6.1%}" for games in SIZES))


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
