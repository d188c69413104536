"""What a study adds to the games that it plays."""

from collections.abc import Iterator
from functools import partial
from pathlib import Path

import ballast
from benchmarks.common import BALLAST, medians, seconds, timed_command
from benchmarks.speed.compiled import Loop
from benchmarks.speed.measuring import Row, compared, fresh, on_cores, timed_run

REPEATS = 3
SWEEP_SPAN = 15  # seconds
SERIES, GAMES = 200, 200  # of the grid, and of each series in it


def sweep(scratch: Path) -> Iterator[Row]:
    loop = Loop("naval", "heuristic")
    games = 4 * round(SWEEP_SPAN * medians({"games": loop.games_a_second}, REPEATS)["games"] / 4)
    line = (*BALLAST, "sweep", "naval", "--games", games, "--second-opinion", "none", "--jobs", 1, "--out")
    with on_cores(1):
        spent = medians(
            {"bare": lambda: loop.play(games)[1], "whole": lambda: timed_command(*line, fresh(scratch))}, REPEATS
        )
    detail = f"{spent['whole']:.1f} s against {spent['bare']:.1f} s"
    yield compared(
        f"A sweep of {SWEEP_SPAN} seconds to its report, against the bare loop",
        detail,
        100 * spent["bare"] / spent["whole"],
        "%",
    )


def grid(scratch: Path) -> Iterator[Row]:
    """The key that is varied is a limit that these games do not reach, so both runs do the same work."""

    def run(**keys: object) -> float:
        return timed_run({"game": "partial-turn"} | keys, scratch)[1]

    run(games=4)
    with on_cores(1):
        grids = {
            "grid": lambda: run(vary={"limits.turns": f"2001..{2000 + SERIES}"}, games=GAMES),
            "single": lambda: run(rules={"limits.turns": 2001}, games=SERIES * GAMES),
        }
        many, single = medians(grids, REPEATS).values()
    yield compared(
        f"{SERIES} series of {GAMES} games, against one of {SERIES * GAMES:,}",
        f"{many:.1f} s against {single:.1f} s",
        100 * single / many,
        "%",
    )


def panel(scratch: Path) -> Iterator[Row]:
    """Without the report, whose fixed cost would flatter it."""
    studies: dict[str, dict[str, object]] = {
        "a naval sweep": {"game": "naval", "vary": {"torpedo.range": [3, 4]}, "games": 1000},
        "a grid of 50 series": {"game": "partial-turn", "vary": {"deck.size": "40..89"}, "games": 200},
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
        checked, alone = medians({each: partial(run, each) for each in ("auto", "none")}, REPEATS).values()
        yield compared(
            f"With the panel against without: {name}", f"{checked:.1f} s against {alone:.1f} s", checked / alone
        )
