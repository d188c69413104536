"""Memory, time and files as a run grows, and what a task costs on a cluster. It needs Linux or macOS."""

import os
import pickle
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from ballast.experiments.results.carrying_out import plan
from ballast.experiments.running.runner import task_for
from ballast.experiments.running.tasks import play
from ballast.experiments.studies.reading import read_study
from benchmarks.common import BALLAST, print_table, seconds, timed_command

SHORT_GAMES = ("sweep", "partial-turn", "--bot", "random", "--set", "limits.turns=20")

Row = tuple[str, str]


@dataclass(frozen=True)
class Cost:
    seconds: float
    megabytes: float
    files: int
    report_megabytes: float
    report_seconds: float


def cost(*options: object, redraw: bool = False) -> Cost:
    with tempfile.TemporaryDirectory() as out:
        began = time.perf_counter()
        line = [*BALLAST, *SHORT_GAMES, *map(str, options), "--out", out]
        process = subprocess.Popen(line, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        _, status, usage = os.wait4(process.pid, 0)
        assert status == 0
        spent, files = time.perf_counter() - began, sum(path.is_file() for path in Path(out).rglob("*"))
        peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
        size = (Path(out) / "report.html").stat().st_size / 1e6
        return Cost(spent, peak, files, size, timed_command(*BALLAST, "report", out) if redraw else 0)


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


def cluster() -> Iterator[Row]:
    from distributed import Client, LocalCluster

    kind = plan(read_study({"game": "naval"}))
    task = task_for(kind.cells, kind.cells.entries[0], range(250), kind.schema())
    play(task)
    done = play(task)
    assert done
    yield "A naval task of 1,000 `heuristic` games", f"{done.seconds:.2f} s of play"
    yield "Its bytes, out and back", f"{len(pickle.dumps(task)):,} and {len(pickle.dumps(done)):,}"
    frame = seconds(
        lambda: kind.schema().to_frame(done.matrix, done.matrix[:, 0] * 0, done.matrix[:, 0], {0: ("a", "b")})
    )
    yield "Turning its rows into a table", f"{1000 * frame:.1f} ms"
    private = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0"}
    with LocalCluster(n_workers=1, threads_per_worker=1, **private) as farm, Client(farm) as client:
        client.submit(bool, task).result()
        before = time.process_time()  # the scheduler and the client share this process
        client.gather([client.submit(bool, task, pure=False) for _ in range(2000)])
        yield "Client and scheduler time for a task", f"{(time.process_time() - before) / 2:.2f} ms"


def main() -> None:
    sections = {each.__name__: each for each in (games, series, cluster)}
    print_table(("What", "Measured"), (row for name in sys.argv[1:] or sections for row in sections[name]()))


if __name__ == "__main__":
    main()
