"""Memory, time and files as a run grows, and what a task costs on a cluster. It needs Linux or macOS."""

import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from random import Random

import psutil

from ballast.experiments.results.carrying_out import plan
from ballast.experiments.running.parts import Chunk
from ballast.experiments.running.runner import task_for
from ballast.experiments.running.tasks import play
from ballast.experiments.studies.reading import read_study
from ballast.sim.keys.card import MOST_KINDS
from benchmarks.caravan.caravan import TRADES
from benchmarks.common import BALLAST, print_table, seconds, timed_command

SHORT_GAMES = ("sweep", "partial-turn", "--bot", "random", "--set", "limits.turns=20")
EIGHT_SIDES = (
    "sweep", Path(__file__).with_name("caravan") / "caravan.py", "--bot", "random", "--set", "players=8",
    "--set", "rounds=2", "--second-opinion", "none", "--jobs", 2,
)  # fmt: skip

Row = tuple[str, str]


@dataclass(frozen=True)
class Cost:
    seconds: float
    cpu_seconds: float  # of all its processes
    megabytes: float  # the sum of their peaks
    files: int
    report_megabytes: float
    report_seconds: float


def cost(*options: object, study: Sequence[object] = SHORT_GAMES, redraw: bool = False) -> Cost:
    with tempfile.TemporaryDirectory() as out:
        began = time.perf_counter()
        line = [*BALLAST, *map(str, study), *map(str, options), "--out", out]
        cpu_seconds, peak = _watched(psutil.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL))
        spent, files = time.perf_counter() - began, sum(path.is_file() for path in Path(out).rglob("*"))
        size = (Path(out) / "report.html").stat().st_size / 1e6
        return Cost(spent, cpu_seconds, peak, files, size, timed_command(*BALLAST, "report", out) if redraw else 0)


def _watched(process: psutil.Popen) -> tuple[float, float]:
    """Its CPU seconds and megabytes. The system keeps the largest peak of one process; the workers' are sampled."""
    workers: dict[int, int] = {}
    while not (ended := os.wait4(process.pid, os.WNOHANG))[0]:
        with suppress(psutil.Error):  # one may end while it is looked at
            for worker in process.children(recursive=True):
                if worker.cmdline() != process.cmdline():  # or it is a copy that has yet to start its program
                    workers[worker.pid] = max(workers.get(worker.pid, 0), worker.memory_info().rss)
        time.sleep(0.2)
    _, status, usage = ended
    assert status == 0
    peak = usage.ru_maxrss * (1 if sys.platform == "darwin" else 2**10) + sum(workers.values())
    return usage.ru_utime + usage.ru_stime, peak / 2**20


def games() -> Iterator[Row]:
    cost("--games", 4)
    base, one, ten = (cost("--games", count) for count in (4, 10**6, 10**7))
    yield "Peak memory", f"{one.megabytes:.0f} MB at a million games, and {ten.megabytes:.0f} MB at ten million"
    ratio = (ten.seconds - base.seconds) / (one.seconds - base.seconds)
    took = f"{ten.seconds:.0f} s, which is {ratio:.1f} times a million's after start-up"
    yield "Ten million games", f"{took}; {ten.files:,} files"


def series() -> Iterator[Row]:
    """The keys that are varied leave the games about as long, so that only the number of series grows."""
    grids = (["deck.size=40..49"], ["deck.size=40..139"], ["deck.size=40..139", "bonus.cards=1..10"])
    hundred, thousand, many = (
        cost("--games", 100, *(f"--vary={each}" for each in ["shot.range=12..21", *grid]), redraw=True)
        for grid in grids
    )
    ratio = (many.seconds - hundred.seconds) / (thousand.seconds - hundred.seconds) * 10 / 11
    took = f"{many.seconds:.0f} s, which is {ratio:.1f} times 1,000's after start-up"
    yield "10,000 series", f"{took}; {many.megabytes:.0f} MB; {many.files} files"
    for count, each in (("100", hundred), ("10,000", many)):
        yield f"Drawing a report of {count} series", f"{each.report_seconds:.1f} s, for {each.report_megabytes:.1f} MB"


def eight_sides(games: int, cards: int) -> Cost:
    """Two rounds of Caravan, with a list of so many different cards."""
    kinds, random = list(TRADES.values()), Random(1)
    lines = [f"Goods {n},{kinds[n % 8]},{random.randint(1, 7)},{random.randint(1, 8)},1\n" for n in range(cards)]
    with tempfile.TemporaryDirectory() as folder:
        sheet = Path(folder) / "cards.csv"
        sheet.write_text("name,kind,cost,points,copies\n" + "".join(lines), encoding="utf-8")
        return cost("--games", games, "--set", f"cards={sheet}", study=EIGHT_SIDES)


def many_games() -> Iterator[Row]:
    eight_sides(8, 300)
    base, tenth, million = (eight_sides(count, 300) for count in (8, 10**5, 10**6))
    memory = f"{tenth.megabytes:.0f} MB at 100,000 games, and {million.megabytes:.0f} MB at a million"
    yield "Peak memory, with eight sides and 300 cards", memory
    ratio = (million.cpu_seconds - base.cpu_seconds) / (tenth.cpu_seconds - base.cpu_seconds)
    yield "A million games", f"{million.cpu_seconds:.0f} s of CPU, which is {ratio:.1f} times 100,000's after start-up"


def many_cards() -> Iterator[Row]:
    base = eight_sides(8, 30)
    for count in (300, MOST_KINDS):
        tenth, whole = (eight_sides(20_000, cards) for cards in (count // 10, count))
        ratio = (whole.cpu_seconds - base.cpu_seconds) / (tenth.cpu_seconds - base.cpu_seconds)
        took = f"{whole.cpu_seconds:.0f} s of CPU, which is {ratio:.1f} times that with {count // 10} after start-up"
        yield f"20,000 games with {count:,} cards", f"{took}; {whole.megabytes:.0f} MB"


def cluster() -> Iterator[Row]:
    from distributed import Client, LocalCluster

    kind = plan(read_study({"game": "naval"}))
    task = task_for(kind.cells, kind.cells.entries[0], range(250), kind.schema())
    play(task)
    done = play(task)
    assert done
    yield "A naval task of 1,000 `heuristic` games", f"{done.seconds:.2f} s of play"
    yield "Its bytes, out and back", f"{len(pickle.dumps(task)):,} and {len(pickle.dumps(done)):,}"
    tabulate = partial(kind.schema().to_frame, done.matrix, [Chunk(0, "", 0, 250, 4)], {0: ("a", "b")})
    frame = min(seconds(tabulate) for _ in range(2))  # polars is slower on its first call
    yield "Turning its rows into a table", f"{1000 * frame:.1f} ms"
    private = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, **private) as farm, Client(farm) as client:
        client.submit(bool, task).result()
        before = time.process_time()  # the scheduler and the client share this process
        client.gather([client.submit(bool, task, pure=False) for _ in range(2000)])
        yield "Client and scheduler time for a task", f"{(time.process_time() - before) / 2:.2f} ms"


def main() -> None:
    sections = {each.__name__: each for each in (games, series, many_games, many_cards, cluster)}
    print_table(("What", "Measured"), (row for name in sys.argv[1:] or sections for row in sections[name]()))


if __name__ == "__main__":
    main()
