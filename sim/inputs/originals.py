"""Answering, from the user's disk, what a game or a bot asks about its files.

A question is a verb and a path: `reads cards.csv`, `finds cards`, or `lists cards | *.csv`. The path is one beside
the code, unless it is absolute or starts with `./`, which marks one that the code gave as relative.
"""

import filecmp
import json
import os
from dataclasses import dataclass
from itertools import islice
from pathlib import Path

from ballast.sim.errors import InputError
from ballast.sim.inputs.files import is_file
from ballast.sim.inputs.packing import MAX_UNPACKED_BYTES, pack

READS, FINDS, LISTS, WRITES = VERBS = "reads", "finds", "lists", "writes"
FILE, FOLDER, NOTHING = "a file", "a folder", "nothing"
MAX_LISTED = 5000


@dataclass(frozen=True)
class Originals:
    home: Path  # the folder of the code
    working: Path

    def answer(self, question: str) -> str:
        verb, _, where = question.partition(" ")
        if verb == LISTS:
            where, _, pattern = where.rpartition(" | ")
            return json.dumps(next(filter(None, (_listing(path, pattern) for path in self._places(where))), []))
        path = next(filter(os.path.exists, self._places(where)), None)
        if path and is_file(path):
            return pack(_bytes(path)) if verb == READS else FILE
        return FOLDER if path and path.is_dir() else NOTHING

    def doubt(self, question: str) -> str | None:
        """A warning, if a relative path could mean either of two different files."""
        verb, _, where = question.partition(" ")
        files = list(filter(is_file, self._places(where))) if verb == READS else []
        if len(files) == 2 and not filecmp.cmp(files[0], files[1], shallow=False):
            return f"{files[0]} is read, as it is beside the code. {files[1]}, in the working folder, differs from it."
        return None

    def _places(self, where: str) -> list[Path]:
        return [self.home / where, self.working / where] if where.startswith("./") else [self.home / where]


def _bytes(path: Path) -> bytes:
    with path.open("rb") as file:
        data = file.read(MAX_UNPACKED_BYTES + 1)
    if len(data) > MAX_UNPACKED_BYTES:
        raise InputError(
            f"{path} is larger than the limit of {MAX_UNPACKED_BYTES // 1_000_000} MB for a file that code reads."
        )
    return data


def _listing(folder: Path, pattern: str) -> list[str]:
    """Sorted, so that it is the same on any disk. A folder's name ends in a slash."""
    found = (path.relative_to(folder) for path in folder.glob(pattern))
    names = list(islice((name for name in found if not _is_litter(folder, name)), MAX_LISTED + 1))
    if len(names) > MAX_LISTED:
        raise InputError(f"{folder / pattern} matches more than the limit of {MAX_LISTED:,} names.")
    return sorted(name.as_posix() + "/" * (folder / name).is_dir() for name in names)


def _is_litter(folder: Path, name: Path) -> bool:
    """Hidden files, a spreadsheet's lock and results come and go without being any part of a game."""
    if any(part.startswith((".", "~$", "__pycache__")) and part != ".." for part in name.parts):
        return True
    return any(_holds_results(folder / each) for each in (name, *name.parents[:-1]))


def _holds_results(path: Path) -> bool:
    """Whether it is a results folder, or a folder of nothing else."""
    if not path.is_dir() or path.is_symlink():
        return False
    if (path / "run.json").is_file() and (path / "study.yaml").is_file():
        return True
    return any(path.glob("[!.]*")) and all(map(_holds_results, path.glob("[!.]*")))
