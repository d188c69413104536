"""How long a short command keeps a designer waiting."""

import os
import sys
from collections.abc import Iterator
from pathlib import Path

from benchmarks.common import BALLAST, medians, timed_command
from benchmarks.speed.measuring import Row, compared, fresh

REPEATS = 7


def waiting(scratch: Path) -> Iterator[Row]:
    def small_sweep(game: str, **environment: str) -> float:
        return timed_command(
            *BALLAST, "sweep", game, "--games", 100, "--out", fresh(scratch), env=os.environ | environment
        )

    games = ("naval", "partial-turn")
    for game in games:
        small_sweep(game)
    measures = {
        "imports": lambda: timed_command(sys.executable, "-c", "import numba, polars, matplotlib.pyplot"),
        "help": lambda: timed_command(*BALLAST, "--help"),
        **{game: lambda game=game: small_sweep(game) for game in games},
    }
    spent = medians(measures, REPEATS)
    waits = [
        ("`ballast --help`", spent["help"]),
        *((f"A warm sweep of 100 {game} games", spent[game]) for game in games),
    ]
    waits += [
        (f"Compiling {game} and `heuristic`", small_sweep(game, BALLAST_CACHE=fresh(scratch)) - spent[game])
        for game in games
    ]
    yield "I: importing Numba, polars and matplotlib", f"{spent['imports']:.2f} s", ""
    for name, wait in waits:
        yield compared(name, f"{wait:.2f} s", wait / spent["imports"], "× I")
