"""Compiled games, against other simulators and on two cores."""

import multiprocessing
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

from ballast.sim.engine.compiled import engine_for
from ballast.sim.seating import Seating, Seeds
from ballast.strategies.catalogue import find_bot, find_roster
from benchmarks import rivals
from benchmarks.common import EXAMPLES, medians, seconds
from benchmarks.speed.measuring import Row, compared, on_cores

SPAN, REPEATS, THREAD_REPEATS = 1.5, 7, 21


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


def engine(scratch: Path) -> Iterator[Row]:
    pairs = [(game, bot) for bot in ("random", "heuristic") for game in ("naval", "partial-turn")]
    measures = {f"{game}, `{bot}`": Loop(game, bot).turns_a_second for game, bot in pairs}
    with on_cores(1):
        rates = medians(
            measures | {"B": lambda: rivals.openspiel("breakthrough(rows=15,columns=20)", SPAN)[0]}, REPEATS
        )
    yield "B: OpenSpiel’s Breakthrough", f"{rates['B']:,.0f} moves/s", ""
    for name in measures:
        yield compared(name, f"{rates[name]:,.0f} turns/s", rates[name] / rates["B"], "× B")


def threads(scratch: Path) -> Iterator[Row]:
    loop = Loop("naval", "random")
    ways = {"one": (loop.on_threads, 1), "two": (loop.on_threads, 2), "apart": (loop.on_processes, 2)}
    rates = medians({name: partial(*way) for name, way in ways.items()}, THREAD_REPEATS)
    detail = f"naval, `random`; two processes make {rates['apart'] / rates['one']:.2f} ×"
    yield compared("Two threads against one", detail, rates["two"] / rates["one"])


def connect_four(scratch: Path) -> Iterator[Row]:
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
