"""What the sections share."""

import os
import tempfile
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path

import ballast
from benchmarks.common import seconds

CORES = sorted(os.sched_getaffinity(0))

Row = tuple[str, str, str]


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    os.sched_setaffinity(0, CORES[:count])
    yield
    os.sched_setaffinity(0, CORES)


def compared(name: str, detail: str, ratio: float, unit: str = "×") -> Row:
    return name, detail, f"{ratio:.3g} {unit}"


def fresh(scratch: Path) -> str:
    return tempfile.mkdtemp(dir=scratch)


def timed_run(study: Mapping[str, object], scratch: Path, jobs: int = 1) -> tuple[ballast.Results, float]:
    """A study as a user gets it, with its rows stored and its figures worked out, but no panel and no report."""
    keys, results = {"second_opinion": None, **study}, []
    spent = seconds(lambda: results.append(ballast.run(keys, fresh(scratch), jobs=jobs, report=False)))
    return results[0], spent
