"""The disk as a user's code sees it: what it reads comes from its record, and what it writes goes where it says."""

import errno
import json
import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from ballast.sim.inputs.copies import code_folder, copy_of
from ballast.sim.inputs.neighbours import Package, library_folders
from ballast.sim.inputs.originals import FINDS, FOLDER, LISTS

_SYSTEM = ("/dev", "/etc", "/proc", "/sys", "/usr/lib", "/usr/share", "/System", "/Library", "C:/Windows")


@dataclass(frozen=True)
class Target:
    """A path that a user's code gave."""

    package: Package
    given: str
    where: str  # as a question spells it

    def for_reading(self) -> str:
        package = self.package
        if self.where in package.readings.made:
            return self.given
        if self.where not in package.copies:
            if (data := package.readings.read(self.where)) is None:
                raise self._missing()
            package.copies[self.where] = copy_of(data, self.where)
        return package.copies[self.where]

    def for_writing(self, afresh: bool) -> None:
        self.package.readings.note_writing(self.where)
        if afresh:
            self.package.readings.made.add(self.where)
        if self.package.beside(os.path.normpath(self.given)):
            Path(os.path.normpath(self.given)).parent.mkdir(parents=True, exist_ok=True)

    @property
    def is_written(self) -> bool:
        return self.package.readings.is_written(self.where)

    @property
    def is_scratch(self) -> bool:
        """Whether the code made it away from its own folders, as it does a temporary one."""
        return self.is_written and Path(self.where).is_absolute()

    def kind(self) -> str:
        return FOLDER if self.where in (".", "./.") else self.package.readings.ask(f"{FINDS} {self.where}")

    def matches(self, pattern: str) -> list[str]:
        names: list[str] = json.loads(self.package.readings.ask(f"{LISTS} {self.where} | {pattern}"))
        return names

    def children(self) -> list[str]:
        if not self.is_written and self.kind() != FOLDER:
            raise self._missing()
        return self.matches("*")

    def _missing(self) -> FileNotFoundError:
        shown = self.package.readings.shown(f"{FINDS} {self.where}")
        return FileNotFoundError(errno.ENOENT, os.strerror(errno.ENOENT), shown)


def target_of(package: Package, path: Any) -> Target | None:
    """None for what is no file of the user's, such as an open file, an address or a part of a library."""
    if not isinstance(path, str | bytes | os.PathLike) or not (given := os.fsdecode(path)) or "://" in given:
        return None
    given = os.path.join(package.working, given)  # noqa: PTH118
    normal = Path(os.path.normpath(given))
    if not normal.is_absolute():
        return Target(package, given, f"./{normal.as_posix()}")
    if where := package.beside(str(normal)):
        return Target(package, given, where)
    if normal.as_posix().startswith(_not_the_users()):
        return None
    return Target(package, given, normal.as_posix())


@cache
def _not_the_users() -> tuple[str, ...]:
    """How those paths start. Libraries keep their settings and keys in hidden files of the home folder."""
    folders = (*_SYSTEM, *library_folders(), str(code_folder()), str(Path(__file__).parents[2]))
    return (*(f"{Path(each).as_posix()}/" for each in folders), Path(os.path.expanduser("~")).as_posix() + "/.")  # noqa: PTH111


@dataclass(frozen=True)
class Entry:
    """Stands for an `os.DirEntry`."""

    name: str
    path: str
    _is_folder: bool

    def is_dir(self, *, follow_symlinks: bool = True) -> bool:
        return self._is_folder

    def is_file(self, *, follow_symlinks: bool = True) -> bool:
        return not self._is_folder

    def is_symlink(self) -> bool:
        return False

    is_junction = is_symlink

    def __fspath__(self) -> str:
        return self.path


class Scan:
    """Stands for what `os.scandir` returns."""

    def __init__(self, folder: Target) -> None:
        names = {name.rstrip("/"): name.endswith("/") for name in folder.children()}
        self._entries = (Entry(name, os.path.join(folder.given, name), names[name]) for name in names)  # noqa: PTH118

    def __iter__(self) -> "Scan":
        return self

    def __next__(self) -> Entry:
        return next(self._entries)

    def close(self, *_: object) -> None:
        self._entries.close()

    __enter__, __exit__ = __iter__, close
