"""What the benchmarks share."""

import statistics
import subprocess
import sys
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from pathlib import Path
from typing import Any

from ballast.experiments.statistics.estimates import wilson

EXAMPLES = Path(__file__).parents[1] / "examples"
BALLAST = (sys.executable, "-m", "ballast.cli")


def seconds(work: Callable[[], object]) -> float:
    began = time.perf_counter()
    work()
    return time.perf_counter() - began


def timed_command(*line: object, **options: Any) -> float:
    return seconds(lambda: subprocess.run([str(part) for part in line], check=True, capture_output=True, **options))


def medians(measures: Mapping[str, Callable[[], float]], repeats: int) -> dict[str, float]:
    """Each is measured in turn, again and again, so that a slow spell of the machine falls on all alike."""
    rounds = [{name: measure() for name, measure in measures.items()} for _ in range(repeats)]
    return {name: statistics.median(each[name] for each in rounds) for name in measures}


def share(count: float, games: int) -> str:
    low, high = wilson(count / games, games, 1.96)
    return f"{100 * count / games:.1f}% ({100 * low:.1f} to {100 * high:.1f})"


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    print(f"\n| {' | '.join(header)} |\n|{'---|' * len(header)}")
    for row in rows:
        print(f"| {' | '.join(map(str, row))} |", flush=True)
