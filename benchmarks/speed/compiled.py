"""Compiled games, against other simulators and on two cores."""

import shutil
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from ballast.sim.engine.compiled import engine_for
from ballast.sim.seating import Seating, Seeds
from ballast.strategies.catalogue import find_bot, find_roster
from benchmarks import rivals
from benchmarks.common import EXAMPLES, medians, seconds
from benchmarks.speed.measuring import Row, compared, on_cores, timed_run

RUN_SPAN, RIVAL_SPAN, LOOP_SPAN = 4.0, 1.5, 0.5  # seconds
REPEATS, MORE_REPEATS = 5, 7
_LOOP_BLOCKS = 4096  # in one call, which keeps its rows in the processor's cache


class Loop:
    """The bare match loop on default rules, with knowledge and counters on."""

    def __init__(self, game: str, bot: str) -> None:
        roster = find_roster(game)
        rules = roster.game.rules()
        self.engine, self.rules = engine_for(roster.game), roster.game.pack(rules)
        self.players = [find_bot(roster, bot).player(rules, range(2))] * 2
        self.seating = Seating.of(roster.game, rules, 2)
        self.play(1)
        self.games = _games_for(LOOP_SPAN, lambda games: self.play(games)[1])

    def play(self, games: int) -> tuple[int, float]:
        """The turns played, and the seconds that they took."""
        blocks = range(-(-games // self.seating.block_size))
        calls = [self._call(blocks[start:][:_LOOP_BLOCKS]) for start in blocks[::_LOOP_BLOCKS]]
        return sum(turns for turns, _ in calls), sum(spent for _, spent in calls)

    def _call(self, blocks: range) -> tuple[int, float]:
        fixtures, played = self.seating.fixtures(Seeds(1), blocks), []
        spent = seconds(lambda: played.append(self.engine.play(self.rules, self.players, fixtures)))
        return int(played[0].rows["turns"].sum()), spent

    def turns_a_second(self) -> float:
        turns, spent = self.play(self.games)
        return turns / spent

    def games_a_second(self) -> float:
        return self.games / self.play(self.games)[1]


class Run:
    """The same games through `ballast.run`, from reading the study to writing its figures."""

    def __init__(self, game: str, bot: str, scratch: Path) -> None:
        self.study, self.scratch = {"game": game, "bots": bot}, scratch
        self.play(4)
        self.games = _games_for(RUN_SPAN, lambda games: self.play(games)[1])

    def play(self, games: int, jobs: int = 1) -> tuple[int, float]:
        """The turns played, and the seconds that they took."""
        results, spent = timed_run(self.study | {"games": games}, self.scratch, jobs)
        turns = results.games.select("turns").sum().collect().item()
        shutil.rmtree(results.folder)
        return turns, spent

    def turns_a_second(self) -> float:
        turns, spent = self.play(self.games)
        return turns / spent

    def games_a_second(self, jobs: int = 1) -> float:
        """With as many games for each job."""
        return jobs * self.games / self.play(jobs * self.games, jobs)[1]


def _games_for(span: float, timed: Callable[[int], float]) -> int:
    """About so many take that long, in whole blocks."""
    games = 16
    while (spent := timed(games)) < span / 2:
        games = int(games * min(16, span / spent))
    return 4 * round(games * span / spent / 4)


def engine(scratch: Path) -> Iterator[Row]:
    pairs = {f"{game}, `{bot}`": (game, bot) for bot in ("random", "heuristic") for game in ("naval", "partial-turn")}
    measures = {"B": lambda: rivals.openspiel("breakthrough(rows=15,columns=20)", RIVAL_SPAN)[0]}
    with on_cores(1):
        for name, pair in pairs.items():
            measures |= {name: Run(*pair, scratch).turns_a_second, f"bare {name}": Loop(*pair).turns_a_second}
        rates = medians(measures, REPEATS)
    yield "B: OpenSpiel’s Breakthrough", f"{rates['B']:,.0f} moves/s", ""
    for name in pairs:
        detail = f"{rates[name]:,.0f} turns/s, {rates[name] / rates[f'bare {name}']:.0%} of the bare loop’s"
        yield compared(name, detail, rates[name] / rates["B"], "× B")


def threads(scratch: Path) -> Iterator[Row]:
    """Processes share no lock, so they show what the machine itself allows. Each has made a run before it is timed."""
    run, spawn = Run("naval", "random", scratch), get_context("spawn")
    with ProcessPoolExecutor(1, spawn) as one, ProcessPoolExecutor(1, spawn) as other:

        def apart(games: int = run.games) -> float:
            runs = [each.submit(run.play, games) for each in (one, other)]
            return 2 * games / max(each.result()[1] for each in runs)

        def alone() -> float:
            with on_cores(1):
                return run.games_a_second()

        apart(4)
        rates = medians({"one": alone, "two": lambda: run.games_a_second(2), "apart": apart}, MORE_REPEATS)
    two, processes = rates["two"] / rates["one"], rates["apart"] / rates["one"]
    detail = f"naval, `random`: {two:.2f} × one thread, against {processes:.2f} ×"
    yield compared("Two threads against two processes", detail, 100 * two / processes, "%")


def connect_four(scratch: Path) -> Iterator[Row]:
    game = str(EXAMPLES / "connect_four.py")
    with on_cores(1):  # before JAX starts its threads
        measures = {
            "ours": Run(game, "random", scratch).games_a_second,
            "the bare loop": Loop(game, "random").games_a_second,
            "OpenSpiel": lambda: rivals.openspiel("connect_four", RIVAL_SPAN)[1],
            "Pgx": rivals.pgx_connect_four(RIVAL_SPAN),
        }
        rates = medians(measures, MORE_REPEATS)
    detail = ", ".join(f"{name} {rate:,.0f}" for name, rate in rates.items()) + " games/s"
    yield compared(
        "Connect Four, against the faster rival", detail, rates["ours"] / max(rates["OpenSpiel"], rates["Pgx"])
    )
