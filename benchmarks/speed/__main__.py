"""Speed and waiting times, each as a ratio within this one run. Give section names to run only those.

Run it on an idle Linux machine with at least two cores.
"""

import sys
import tempfile
from pathlib import Path
from pkgutil import resolve_name

from benchmarks.common import print_table

# Each is imported in its turn. Connect Four comes last, as JAX leaves threads behind.
SECTIONS = {
    "plain": "plain",
    "kit": "kit",
    "training": "training",
    "duel": "duel",
    "engine": "compiled",
    "threads": "compiled",
    "sweep": "studies",
    "grid": "studies",
    "panel": "studies",
    "waiting": "waiting",
    "connect_four": "compiled",
}


def main() -> None:
    sections = (resolve_name(f"benchmarks.speed.{SECTIONS[name]}:{name}") for name in sys.argv[1:] or SECTIONS)
    with tempfile.TemporaryDirectory() as scratch:
        print_table(("What", "Measured", "Ratio"), (row for section in sections for row in section(Path(scratch))))


if __name__ == "__main__":
    main()
