"""How good the trained bots are, on games whose best play is known and on the bundled ones.

Give the names of some sections to run only those, and `--seeds 1,2,3`. No setting is chosen for a game: all train at
effort 1, and the naval game at 3. Each seed takes about an hour of one core, and trained bots are cached.
"""

import argparse
import math
import time
import warnings
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np
from joblib import Parallel, delayed

from ballast.experiments.running.cells import rules_tree
from ballast.experiments.studies.reading import read_study
from ballast.sim.keys.sides import factions_of
from ballast.sim.protocol import Outcome
from ballast.sim.seating import Seeds
from ballast.strategies.catalogue import find_roster
from ballast.strategies.training.arena import Arena, Contender, bout, rewards_of
from ballast.strategies.training.options import nested
from ballast.strategies.training.orders import Order
from ballast.strategies.training.school import School
from benchmarks import exact
from benchmarks.common import EXAMPLES, print_table, share
from tests.strategies.exact_lifeboat import solve

FRESH = Seeds(20_261, 7)  # deals that no training or trial has
GO_ON = np.zeros(1, np.uint8)
EFFORTS = {"naval": 3}
GAMES = {"naval": 1000, "partial-turn": 4000}
CLOCK = ("verdict", "deck")  # the endings that come of time running out

Row = tuple[str, str]  # what was measured, and the figure


@dataclass
class Lab:
    seed: int
    scale: float  # of the effort
    seconds: float = 0.0

    def trained(self, arena: Arena, options: str = "") -> Contender:
        spec = f"trained:effort={self.scale * EFFORTS.get(arena.game.name, 1):g}{options}"
        order, school, began = Order.alone(arena, spec, self.seed), School(), time.process_time()
        school.ensure([order])
        self.seconds += time.process_time() - began
        return Contender(spec, (), school.ready[order.key])

    def rival(self, arena: Arena, target: Contender) -> Contender:
        return self.trained(arena, f",against={nested(target.spec)}")


def arena_of(game: object, *rules: str | Mapping[str, Any]) -> Arena:
    study = read_study({"game": str(game), "rules": list(rules)}, warn=lambda _: None)
    return Arena(study.origin, rules_tree(study, {}))


def percent(values: Any, less: float = 0.0) -> str:
    """The mean of independent values, with its 95% interval."""
    mean, reach = np.mean(values) - less, 1.96 * np.std(values, ddof=1) / math.sqrt(len(values))
    return f"{mean:.1%} ({100 * (mean - reach):.1f} to {100 * (mean + reach):.1f})"


def share_of(flags: Any) -> str:
    return share(np.sum(flags), len(flags))


def scores(arena: Arena, one: Contender, other: Contender | str, games: int) -> tuple[Any, Any]:
    """Of each block of deals, with an unfinished game as even; and whether each game was unfinished."""
    size = arena.seating(arena.rules()).block_size
    other = Contender(other) if isinstance(other, str) else other
    played = bout(arena, GO_ON, one, other, FRESH, range(games // size))
    return played.rewards.reshape(-1, size).mean(axis=1), played.unfinished


def versus(arena: Arena, one: Contender, other: Contender | str, games: int, less: float = 0.0) -> str:
    blocks, unfinished = scores(arena, one, other, games)
    return percent(blocks, less) + f", with {np.mean(unfinished):.0%} unfinished" * bool(np.mean(unfinished) >= 0.005)


def mirror(arena: Arena, bot: Contender, games: int) -> tuple[Any, Any]:
    """The rows of a bot's games against itself, each on a deal of its own, and their fixtures."""
    rules = arena.rules()
    seating = arena.seating(rules)
    size, numbers = seating.block_size, np.arange(games)
    fixtures = seating.fixtures(FRESH, range(games))[numbers * size + numbers % size]
    return arena.play(rules, [arena.player(bot, rules)] * seating.places, fixtures, GO_ON).rows, fixtures


def poker(name: str, lab: Lab) -> Iterator[Row]:
    arena = arena_of(f"openspiel:{name}")
    yield f"{name}: exploitability", f"{exact.exploitability(arena, lab.trained(arena)):.3f}"


def leduc_rival(lab: Lab) -> Iterator[Row]:
    arena = arena_of("openspiel:leduc_poker")
    best = lab.trained(arena)
    for name, level in (("the first level", 1), ("the second level", 2), ("trained", 3)):
        target = Contender(f"{best.spec},level={level}", (), best.trained)
        gap, gain = exact.exploitability(arena, target), exact.exact_gain(arena, lab.rival(arena, target), target)
        yield f"leduc_poker: a rival’s share of the true gap of {name}", f"{gain / gap:.0%}: {gain:.3f} of {gap:.3f}"


def tic_tac_toe(lab: Lab) -> Iterator[Row]:
    arena = arena_of(EXAMPLES / "tic_tac_toe.py")
    results = exact.against_openspiel(arena, lab.trained(arena), "tic_tac_toe", exact.perfect, 2000)
    yield "Tic-tac-toe: losses in 2,000 games against perfect play", str(results.count(0))


def connect_four(lab: Lab) -> Iterator[Row]:
    arena = arena_of(EXAMPLES / "connect_four.py")
    results = exact.against_openspiel(arena, lab.trained(arena), "connect_four", exact.mcts, 300)
    yield "Connect Four: against OpenSpiel’s MCTS of 1,000 simulations", percent(results)


def pig(lab: Lab) -> Iterator[Row]:
    arena = arena_of(EXAMPLES / "pig.py")
    yield "Pig: against hold-at-20", versus(arena, lab.trained(arena), "heuristic", 1_000_000)
    yield (
        "Pig, with base=none: against hold-at-20",
        versus(arena, lab.trained(arena, ",base=none"), "heuristic", 100_000),
    )


def lifeboat(lab: Lab) -> Iterator[Row]:
    arena = arena_of(EXAMPLES / "lifeboat.py")
    rows, best = mirror(arena, lab.trained(arena), 20_000)[0], solve(*(arena.tree[key] for key in _BOAT))[0]
    yield f"Lifeboat: wins, where the best is {best:.1%}", share_of(rows["winners"] > 0)


_BOAT = "sailors", "storm", "distance", "hull"


def market(lab: Lab) -> Iterator[Row]:
    arena = arena_of(EXAMPLES.parent / "benchmarks" / "market.py")
    best, game, rules = lab.trained(arena), arena.played, arena.rules()
    yield "Market Town: against two greedy", versus(arena, best, "greedy", 3000)
    for name, bot in (("greedy", Contender("greedy")), ("trained", best)):
        rows, fixtures = mirror(arena, bot, 2000)
        counts, rewards = game.counters(rows["counts"], rules), rewards_of(game.scoring(rules), rows, 0.0)
        growers = rewards[fixtures["factions"][:, :3] == factions_of(game.rules).index("growers")]
        yield f"Market Town, {name}: games with the combination", share_of(counts["combination_games"] > 0)
        yield f"Market Town, {name}: the growers’ score", percent(growers)


def bundled(game: str, lab: Lab) -> Iterator[Row]:
    arena, games = arena_of(game), GAMES[game]
    best = lab.trained(arena)
    yield f"{game}: against heuristic", versus(arena, best, "heuristic", games)
    for style in find_roster(game).styles:
        own, usual = (scores(arena, each, style, games // 2)[0] for each in (best, Contender("heuristic")))
        yield f"{game}: its score against {style}, less heuristic’s", percent(own - usual)
    yield (
        f"{game}: unfinished against itself",
        share_of(mirror(arena, best, games // 8)[0]["outcome"] == Outcome.UNFINISHED),
    )


def few_moves(lab: Lab) -> Iterator[Row]:
    arena = arena_of("partial-turn", {"deck.move": 4})
    yield "partial-turn, deck.move=4: against heuristic", versus(arena, lab.trained(arena), "heuristic", 4000)


def rival(game: str, lab: Lab) -> Iterator[Row]:
    arena, usual = arena_of(game), Contender("heuristic")
    yield f"{game}: a rival against heuristic", versus(arena, lab.rival(arena, usual), usual, GAMES[game])


def decisive(game: str, lab: Lab, rules: str | Mapping[str, Any] = "decisive") -> Iterator[Row]:
    arena, name = arena_of(game, rules), f"{game}, {rules}"
    best = lab.trained(arena)
    rows, reasons = mirror(arena, best, GAMES[game] // 2)[0], list(arena.played.reasons)
    by_clock = np.isin(rows["reason"], [reasons.index(each) for each in CLOCK if each in reasons])
    yield f"{name}: unfinished", share_of(rows["outcome"] == Outcome.UNFINISHED)
    yield f"{name}: won on the board", share_of((rows["winners"] > 0) & ~by_clock)
    yield f"{name}: median turns", f"{np.median(rows['turns']):.0f}"
    yield f"{name}: a fresh rival’s gain", versus(arena, lab.rival(arena, best), best, GAMES[game], less=0.5)


SECTIONS: dict[str, Callable[[Lab], Iterator[Row]]] = {
    **{name: partial(poker, name) for name in ("kuhn_poker", "leduc_poker", "liars_dice")},
    **{each.__name__: each for each in (tic_tac_toe, pig, connect_four, lifeboat, market, few_moves, leduc_rival)},
    **{f"{each.__name__}-{game}": partial(each, game) for each in (bundled, rival, decisive) for game in GAMES},
}


def measure(section: str, seed: int, scale: float) -> dict[str, str]:
    warnings.simplefilter("ignore")
    lab = Lab(seed, scale)
    rows = dict(SECTIONS[section](lab))
    print(f"{section}, seed {seed}: {lab.seconds:.0f} s of training; {rows}", flush=True)
    return rows


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sections", nargs="*", help=", ".join(SECTIONS))
    parser.add_argument("--seeds", default="1,2,3")
    parser.add_argument("--scale", type=float, default=1.0, help="Multiplies every effort.")
    parser.add_argument("--jobs", type=int, default=-1)
    given = parser.parse_args()
    seeds, sections = [int(each) for each in given.seeds.split(",")], given.sections or SECTIONS
    done = Parallel(given.jobs)(delayed(measure)(each, seed, given.scale) for each in sections for seed in seeds)
    by_section = (done[start : start + len(seeds)] for start in range(0, len(done), len(seeds)))
    rows = [(name, *(each[name] for each in some)) for some in by_section for name in some[0]]
    print_table(["Figure", *(f"Seed {seed}" for seed in seeds)], rows)


if __name__ == "__main__":
    main()
