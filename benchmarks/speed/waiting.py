"""How long a short command keeps a designer waiting. Each is timed whole, from the start of Python to its exit."""

import os
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from benchmarks.common import BALLAST, EXAMPLES, medians, timed_command
from benchmarks.speed.measuring import Row, compared, fresh

REPEATS, FIRST_REPEATS = 7, 3
BUNDLED = ("naval", "partial-turn")
ALONE = ("--second-opinion", "none")


def waiting(scratch: Path) -> Iterator[Row]:
    def sweep(game: object, *options: str, **environment: str) -> float:
        line = *BALLAST, "sweep", game, "--games", 100, *options, "--out", fresh(scratch)
        return timed_command(*line, env=os.environ | environment)

    imports = "I: importing Numba, polars and matplotlib"
    caches: dict[str, str] = {}

    def first_sweep(game: str) -> float:
        caches[game] = fresh(scratch)
        return sweep(game, *ALONE, BALLAST_CACHE=caches[game])

    first = medians(
        {f"The first sweep of 100 {game} games, on an empty cache": partial(first_sweep, game) for game in BUNDLED},
        FIRST_REPEATS,
    )
    warm = {game: partial(sweep, game, BALLAST_CACHE=cache) for game, cache in caches.items()}
    measures = {
        imports: partial(timed_command, sys.executable, "-c", "import numba, polars, matplotlib.pyplot"),
        "`ballast --help`": partial(timed_command, *BALLAST, "--help"),
        **{f"A warm sweep of 100 {game} games, with no second opinion": partial(warm[game], *ALONE) for game in warm},
        "The naval one with the panel": warm["naval"],
        "A sweep of 100 games of a plain game, `auction.py`": partial(sweep, EXAMPLES / "auction.py", *ALONE),
    }
    spent = medians(measures, REPEATS)
    unit = spent.pop(imports)
    yield imports, f"{unit:.2f} s", ""
    for name, wait in (spent | first).items():
        yield compared(name, f"{wait:.2f} s", wait / unit, "× I")
