"""Uneven maps, each mended in at most four cells for the whole panel: `python -m benchmarks.mending [NAME...]`.

The real command is timed from start to report, on every core. Bots that an earlier run trained are taken from the
cache, so a second run is quicker. `--effort 0` leaves the trained bot out.
"""

import argparse
import os
import tempfile
from pathlib import Path

from ballast.reports import formatting
from ballast.reports.inputs.reading import read_folder
from benchmarks.common import BALLAST, print_table, timed_command

MAPS = {path.stem: path for path in sorted(Path(__file__).with_name("maps").glob("*.txt"))}
CELLS = 4


def mend(name: str, folder: Path, options: list[str]) -> None:
    began = os.times()
    wall = timed_command(
        *BALLAST,
        "tune",
        "partial-turn",
        "--set",
        f"map={MAPS[name]}",
        "--edit",
        f"map={CELLS}",
        *options,
        "--out",
        folder,
    )
    ended, summary = os.times(), read_folder(folder).summary
    cpu = ended.children_user + ended.children_system - began.children_user - began.children_system
    assert summary.tuning and summary.tuning.redrawn
    tuning, redrawn = summary.tuning, summary.tuning.redrawn
    changes = [each.text for each in tuning.finalists[tuning.recommended].changes]
    print(f"\n## {name}: {wall:.0f} s, with {cpu:.0f} s of CPU, and {tuning.trials} maps tried")
    print(f"Cells changed: {len(changes)}. {'; '.join(changes)}\n{summary.findings[0].text}")
    columns = [(metric, when) for metric in redrawn.metrics for when in ("before", "after")]
    rows = [
        [each.bot, each.standing]
        + [formatting.stated(getattr(each, when).get(metric), summary.metrics[metric]) for metric, when in columns]
        for each in redrawn.bots
    ]
    print_table(["Bot", "Targets", *(f"{metric}, {when}" for metric, when in columns)], rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="NAME", help=", ".join(MAPS))
    parser.add_argument("--effort", default="1")
    parser.add_argument("--out", type=Path, help="Keep each map’s results in a folder of its name here.")
    given = parser.parse_args()
    if unknown := [name for name in given.names if name not in MAPS]:
        parser.error(f"there is no map {unknown[0]}")
    with tempfile.TemporaryDirectory() as spare:
        for name in given.names or MAPS:
            mend(name, (given.out or Path(spare)) / name, ["--effort", given.effort])


if __name__ == "__main__":
    main()
