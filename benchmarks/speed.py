"""Speed and waiting times, each as a ratio within this one run. Give section names to run only those.

Run it on an idle Linux machine with at least two cores.
"""

import multiprocessing
import os
import sys
import tempfile
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from functools import partial
from pathlib import Path

import ballast
from ballast.sim.engine.compiled import engine_for
from ballast.sim.seating import Seating, Seeds
from ballast.strategies.catalogue import find_bot, find_roster
from benchmarks import rivals
from benchmarks.common import BALLAST, EXAMPLES, medians, print_table, seconds, timed_command

SPAN, REPEATS, THREAD_REPEATS, LONG_REPEATS = 1.5, 7, 21, 3
CORES = sorted(os.sched_getaffinity(0))

Row = tuple[str, str, str]


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    os.sched_setaffinity(0, CORES[:count])
    yield
    os.sched_setaffinity(0, CORES)


class Loop:
    """The bare match loop on default rules, with knowledge and counters on, as a sweep calls it."""

    def __init__(self, game: str, bot: str) -> None:
        roster = find_roster(game)
        rules = roster.game.rules()
        self.engine, self.rules = engine_for(roster.game), roster.game.pack(rules)
        self.players = [find_bot(roster, bot).player(rules, range(2))] * 2
        self.seating = Seating.of(roster.game, rules, 2)
        self.play(1)
        self.blocks = 4
        while (spent := seconds(lambda: self.play(self.blocks))) < 0.2:
            self.blocks *= 4
        self.blocks = int(self.blocks * SPAN / spent)

    def play(self, blocks: int) -> tuple[int, float]:
        """The turns played, and the seconds that they took."""
        fixtures, played = self.seating.fixtures(Seeds(1), range(blocks)), []
        spent = seconds(lambda: played.append(self.engine.play(self.rules, self.players, fixtures)))
        return int(played[0].rows["turns"].sum()), spent

    def turns_a_second(self) -> float:
        turns, spent = self.play(self.blocks)
        return turns / spent

    def games_a_second(self) -> float:
        return 4 * self.blocks / self.play(self.blocks)[1]

    def on_threads(self, count: int) -> float:
        with ThreadPoolExecutor(count) as pool:
            return count / seconds(lambda: list(pool.map(self.play, [self.blocks] * count)))

    def on_processes(self, count: int) -> float:
        """Processes share no lock, so this shows what the machine itself allows."""
        fork = multiprocessing.get_context("fork")
        workers = [fork.Process(target=self.play, args=(self.blocks,)) for _ in range(count)]

        def work() -> None:
            for worker in workers:
                worker.start()
            for worker in workers:
                worker.join()

        return count / seconds(work)


def compared(name: str, detail: str, ratio: float, unit: str = "×") -> Row:
    return name, detail, f"{ratio:.3g} {unit}"


def engine() -> Iterator[Row]:
    pairs = [(game, bot) for bot in ("random", "heuristic") for game in ("naval", "partial-turn")]
    measures = {f"{game}, `{bot}`": Loop(game, bot).turns_a_second for game, bot in pairs}
    with on_cores(1):
        rates = medians(
            measures | {"B": lambda: rivals.openspiel("breakthrough(rows=15,columns=20)", SPAN)[0]}, REPEATS
        )
    yield "B: OpenSpiel’s Breakthrough", f"{rates['B']:,.0f} moves/s", ""
    for name in measures:
        yield compared(name, f"{rates[name]:,.0f} turns/s", rates[name] / rates["B"], "× B")


def threads() -> Iterator[Row]:
    loop = Loop("naval", "random")
    ways = {"one": (loop.on_threads, 1), "two": (loop.on_threads, 2), "apart": (loop.on_processes, 2)}
    rates = medians({name: partial(*way) for name, way in ways.items()}, THREAD_REPEATS)
    detail = f"naval, `random`; two processes make {rates['apart'] / rates['one']:.2f} ×"
    yield compared("Two threads against one", detail, rates["two"] / rates["one"])


def connect_four() -> Iterator[Row]:
    with on_cores(1):  # before JAX starts its threads
        measures = {
            "ours": Loop(str(EXAMPLES / "connect_four.py"), "random").games_a_second,
            "OpenSpiel": lambda: rivals.openspiel("connect_four", SPAN)[1],
            "Pgx": rivals.pgx_connect_four(SPAN),
        }
        rates = medians(measures, REPEATS)
    detail = ", ".join(f"{name} {rate:,.0f}" for name, rate in rates.items()) + " games/s"
    yield compared(
        "Connect Four, against the faster rival", detail, rates["ours"] / max(rates["OpenSpiel"], rates["Pgx"])
    )


def fresh(scratch: Path) -> str:
    return tempfile.mkdtemp(dir=scratch)


def sweep(scratch: Path) -> Iterator[Row]:
    loop = Loop("naval", "heuristic")
    blocks = int(60 * medians({"games": loop.games_a_second}, REPEATS)["games"] / 4)
    line = (*BALLAST, "sweep", "naval", "--games", 4 * blocks, "--second-opinion", "none", "--jobs", 1, "--out")
    with on_cores(1):
        spent = medians(
            {"bare": lambda: loop.play(blocks)[1], "whole": lambda: timed_command(*line, fresh(scratch))}, LONG_REPEATS
        )
    detail = f"{spent['whole']:.1f} s against {spent['bare']:.1f} s"
    yield compared(
        "A one-minute sweep to its report, against the bare loop", detail, 100 * spent["bare"] / spent["whole"], "%"
    )


def grid(scratch: Path) -> Iterator[Row]:
    """The key that is varied is a limit that these games do not reach, so both runs do the same work."""

    def run(**keys: object) -> float:
        study = {"game": "partial-turn", "second_opinion": None} | keys
        return seconds(lambda: ballast.run(study, fresh(scratch), jobs=1, report=False))

    run(games=4)
    with on_cores(1):
        grids = {
            "grid": lambda: run(vary={"limits.turns": "2001..3000"}, games=200),
            "single": lambda: run(rules={"limits.turns": 2001}, games=200_000),
        }
        many, single = medians(grids, LONG_REPEATS).values()
    yield compared(
        "1,000 series of 200 games, against one of 200,000",
        f"{many:.0f} s against {single:.0f} s",
        100 * single / many,
        "%",
    )


def panel(scratch: Path) -> Iterator[Row]:
    """Without the report, whose fixed cost would flatter it."""
    studies: dict[str, dict[str, object]] = {
        "a naval sweep": {"game": "naval", "vary": {"torpedo.range": [3, 4]}, "games": 1000},
        "a grid of 100 series": {"game": "partial-turn", "vary": {"deck.size": "40..139"}, "games": 200},
        "a tournament": {"game": "partial-turn", "kind": "tournament", "bots": ["heuristic", "hunter", "rusher"]},
        "an audit": {
            "game": "partial-turn",
            "kind": "audit",
            "only": "fairness,worth,reliance",
            "games": 400,
            "effort": 0,
        },
    }
    for name, study in studies.items():

        def run(opinion: str, study: dict[str, object] = study) -> float:
            return seconds(lambda: ballast.run(study | {"second_opinion": opinion}, fresh(scratch), report=False))

        run("none")
        checked, alone = medians({each: partial(run, each) for each in ("auto", "none")}, LONG_REPEATS).values()
        yield compared(
            f"With the panel against without: {name}", f"{checked:.1f} s against {alone:.1f} s", checked / alone
        )


def waiting(scratch: Path) -> Iterator[Row]:
    def small_sweep(game: str, **environment: str) -> float:
        return timed_command(
            *BALLAST, "sweep", game, "--games", 100, "--out", fresh(scratch), env=os.environ | environment
        )

    games = ("naval", "partial-turn")
    for game in games:
        small_sweep(game)
    measures = {
        "imports": lambda: timed_command(sys.executable, "-c", "import numba, polars, matplotlib.pyplot"),
        "help": lambda: timed_command(*BALLAST, "--help"),
        **{game: lambda game=game: small_sweep(game) for game in games},
    }
    spent = medians(measures, REPEATS)
    waits = [
        ("`ballast --help`", spent["help"]),
        *((f"A warm sweep of 100 {game} games", spent[game]) for game in games),
    ]
    waits += [
        (f"Compiling {game} and `heuristic`", small_sweep(game, BALLAST_CACHE=fresh(scratch)) - spent[game])
        for game in games
    ]
    yield "I: importing Numba, polars and matplotlib", f"{spent['imports']:.2f} s", ""
    for name, wait in waits:
        yield compared(name, f"{wait:.2f} s", wait / spent["imports"], "× I")


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        scratch = Path(folder)
        sections = {
            "engine": engine(), "threads": threads(), "sweep": sweep(scratch), "grid": grid(scratch),
            "panel": panel(scratch), "waiting": waiting(scratch), "connect_four": connect_four(),
        }  # fmt: skip
        rows = (row for name in sys.argv[1:] or sections for row in sections[name])
        print_table(("What", "Measured", "Ratio"), rows)


if __name__ == "__main__":
    main()
