"""What the sections share."""

import os
import tempfile
import warnings
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, suppress
from pathlib import Path

import ballast
from benchmarks.common import seconds

CORES = sorted(os.sched_getaffinity(0))

Row = tuple[str, str, str]


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    _pin(CORES[:count])
    yield
    _pin(CORES)


def _pin(cores: list[int]) -> None:
    """Every thread, or those with which polars writes Parquet would keep the cores that they began with."""
    for thread in Path("/proc/self/task").iterdir():
        with suppress(ProcessLookupError):
            os.sched_setaffinity(int(thread.name), cores)


def compared(name: str, detail: str, ratio: float, unit: str = "×") -> Row:
    return name, detail, f"{ratio:.3g} {unit}"


def fresh(scratch: Path) -> str:
    return tempfile.mkdtemp(dir=scratch)


def timed_run(study: Mapping[str, object], scratch: Path, jobs: int = 1) -> tuple[ballast.Results, float]:
    """A study as a user gets it, with its rows stored and its figures worked out, but no panel and no report."""
    keys, results = {"second_opinion": None, **study}, []
    with warnings.catch_warnings(action="ignore"):  # that plain Python is slow
        spent = seconds(lambda: results.append(ballast.run(keys, fresh(scratch), jobs=jobs, report=False)))
    return results[0], spent
