"""What a study adds to the games that it plays."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import ballast
from benchmarks.common import BALLAST, medians, seconds, timed_command
from benchmarks.speed.compiled import Loop
from benchmarks.speed.measuring import Row, compared, fresh, on_cores

REPEATS, LONG_REPEATS = 7, 3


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
