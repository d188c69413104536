"""Training a network on a game in plain Python: against the bare game, and on two cores against one."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import mean
from typing import Any
from unittest.mock import patch

from ballast.strategies.training import school
from ballast.strategies.training.grading import Grading
from ballast.strategies.training.network.course import NetCourse
from benchmarks import market
from benchmarks.speed.measuring import Row, compared, fresh, on_cores, timed_run
from benchmarks.speed.plain import bare_loop

ALONE, SIDE_BY_SIDE = "effort=0.5,trainings=1", "effort=0.12,trainings=3"
BARE_GAMES = 5000


@contextmanager
def _counting() -> Iterator[dict[str, int]]:
    """The decisions that come back from practice and from grading. As in the bare loop, a forced one counts."""
    counts, practised, graded = {"practice": 0, "grading": 0}, NetCourse.take, Grading.take

    def practice(course: NetCourse, shifts: list[Any]) -> None:
        counts["practice"] += sum(each.actions for shift in shifts for each in shift.practices)
        practised(course, shifts)

    def grading(course: Grading, groups: list[Any]) -> None:
        counts["grading"] += sum(actions for *_, actions in groups)
        graded(course, groups)

    with patch.object(NetCourse, "take", practice), patch.object(Grading, "take", grading):
        yield counts


def _train(options: str, cores: int, scratch: Path) -> tuple[dict[str, int], float]:
    """On an empty cache of bots."""
    study = {"kind": "sweep", "game": market.__file__, "bots": [f"trained:{options}"], "games": 18}
    with on_cores(cores), patch.object(school, "cache_root", lambda: Path(fresh(scratch))), _counting() as counts:
        return counts, timed_run(study, scratch, cores)[1]


def _bare() -> float:
    with on_cores(1):
        return bare_loop(market.GAME, BARE_GAMES).decisions


def training(scratch: Path) -> Iterator[Row]:
    """Whatever a run on one core is compared with is measured before it and after it."""
    _train("effort=0.002,trainings=1", 1, scratch)  # which compiles the kernels
    for name, options in (("One training", ALONE), ("Three trainings", SIDE_BY_SIDE)):
        two, bare = [_train(options, 2, scratch)[1]], [_bare()]
        counts, one = _train(options, 1, scratch)
        bare.append(_bare())
        two.append(_train(options, 2, scratch)[1])
        if options == ALONE:
            pace, share = sum(counts.values()) / one, counts["grading"] / sum(counts.values())
            detail = f"{pace:,.0f} against {mean(bare):,.0f} decisions/s; {share:.0%} of them grade it"
            yield compared("Training on the market game, against the bare loop", detail, 100 * pace / mean(bare), "%")
        yield compared(f"{name} on two cores against one", f"{mean(two):.1f} s against {one:.1f} s", one / mean(two))
