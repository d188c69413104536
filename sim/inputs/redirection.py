"""Standing in for Python's ways to open and find files, in calls that come from a user's code.

The working folder belongs to the whole process and an audit hook can only watch, so neither could hand one game its
own copy. Nothing is replaced until a user's file is run.
"""

import builtins
import glob
import importlib
import io
import os
import sys
from contextlib import suppress
from functools import cache, partial, wraps
from itertools import takewhile
from pathlib import Path
from typing import Any

from ballast.sim.inputs.callers import Call, caller, replace
from ballast.sim.inputs.disk_view import Scan, Target, target_of
from ballast.sim.inputs.neighbours import OWNER
from ballast.sim.inputs.originals import FILE, FINDS, FOLDER

_POLARS = "read_csv scan_csv read_parquet scan_parquet read_json read_ndjson read_excel"


@cache
def redirect() -> None:
    for module in (builtins, io):
        replace(module, "open", _open)
    replace(os, "open", _open_descriptor)
    replace(os, "mkdir", _make_folder)
    replace(os, "chdir", _change_folder)
    for name, stand_in in (("remove", _remove), ("unlink", _remove), ("rename", _rename), ("replace", _rename)):
        replace(os, name, stand_in)
    for owner, names in ((os.path, ("exists", "isfile", "isdir")), (Path, ("exists", "is_file", "is_dir"))):
        for name, kinds in zip(names, ((FILE, FOLDER), (FILE,), (FOLDER,)), strict=True):
            replace(owner, name, partial(_is_one_of, kinds, Path if owner is Path else str))
    _list(os, "listdir", lambda folder: [name.rstrip("/") for name in folder.children()], ".")
    _list(os, "scandir", Scan, ".")
    _list(Path, "iterdir", lambda folder: iter([Path(folder.given, name) for name in folder.children()]))
    _list(Path, "glob", _matching)
    _list(Path, "rglob", lambda folder, pattern: _matching(folder, f"**/{pattern}"))
    glob.iglob = _globbing(glob.iglob)
    importlib.import_module = _importing(importlib.import_module)
    # These libraries open files without going through `open`.
    replace(importlib.import_module("numpy.lib._datasource"), "open", _open)
    for name in ("bz2", "tarfile", "tokenize"):
        module = importlib.import_module(name)
        replace(module, "bltn_open" if name == "tarfile" else "_builtin_open", _open)


@cache
def redirect_library(library: str) -> None:
    """Called as a user's code imports a library, since polars is too slow to import for every game."""
    for name in _POLARS.split() if library == "polars" else ():
        replace(importlib.import_module(library), name, _read)


def _list(owner: Any, name: str, answer: Call, default: str | None = None) -> None:
    def stand_in(real: Call, target: Target, *arguments: Any, **options: Any) -> Any:
        if target.is_scratch:
            return real(Path(target.given) if owner is Path else target.given, *arguments, **options)
        return answer(target, *arguments, *([options["pattern"]] if "pattern" in options else []))

    replace(owner, name, stand_in, default)


def _open(real: Call, file: Target, mode: str = "r", *arguments: Any, **options: Any) -> Any:
    if "r" not in mode:
        file.for_writing(afresh="a" not in mode)
    elif (copy := file.for_reading()) and "+" not in mode:
        return real(copy, mode, *arguments, **options)
    return real(file.given, mode, *arguments, **options)


def _read(real: Call, file: Target, *arguments: Any, **options: Any) -> Any:
    return real(file.for_reading(), *arguments, **options)


def _open_descriptor(real: Call, file: Target, flags: int, *arguments: Any, **options: Any) -> Any:
    if flags & (os.O_WRONLY | os.O_RDWR):
        file.for_writing(afresh=bool(flags & (os.O_TRUNC | os.O_EXCL)))
    elif not file.is_written and file.kind() == FILE:
        return real(file.for_reading(), flags, *arguments, **options)
    return real(file.given, flags, *arguments, **options)


def _make_folder(real: Call, folder: Target, *arguments: Any, **options: Any) -> Any:
    folder.for_writing(afresh=True)
    return real(folder.given, *arguments, **options)


def _change_folder(real: Call, folder: Target) -> None:
    """Only for this code, as Ballast's own paths start from the working folder too."""
    folder.package.working = folder.given


def _remove(real: Call, file: Target, **options: Any) -> None:
    was_found = file.package.readings.answers.get(f"{FINDS} {file.where}") == FILE
    file.for_writing(afresh=False)
    with suppress(*[FileNotFoundError] * was_found):  # by then it may be gone, or have been the one beside the code
        real(file.given, **options)


def _rename(real: Call, file: Target, dst: Any, **options: Any) -> None:
    file.for_writing(afresh=False)
    if new := target_of(file.package, dst):
        new.for_writing(afresh=file.where in file.package.readings.made)
    real(file.given, new.given if new else dst, **options)


def _is_one_of(kinds: tuple[str, ...], spell: Call, real: Call, target: Target, **options: Any) -> bool:
    return bool(real(spell(target.given), **options)) if target.is_written else target.kind() in kinds


def _matching(folder: Target, pattern: object) -> Any:
    return iter([Path(folder.given, name) for name in folder.matches(str(pattern))])


def _globbing(real: Call) -> Call:
    """Only the names that match are recorded, so that other files in the folder may come and go."""

    @wraps(real)
    def iglob(pathname: Any, **options: Any) -> Any:
        if (package := caller()) and glob.has_magic(text := os.fsdecode(pathname)):
            parts = Path(text if options.get("recursive") else text.replace("**", "*")).parts
            fixed = list(takewhile(lambda part: not glob.has_magic(part), parts))
            pattern = "/".join(parts[len(fixed) :]) + "/*" * (parts[-1] == "**")
            folder = target_of(package, Path(options.get("root_dir") or "", *fixed))
            if folder and not folder.is_scratch:
                names = [name for name in folder.matches(pattern) if name.endswith("/") or not text.endswith("/")]
                return iter([str(Path(*fixed, name)) for name in names])
        return real(pathname, **options)

    return iglob


def _importing(real: Call) -> Call:
    @wraps(real)
    def import_module(name: str, package: str | None = None) -> Any:
        owner = sys._getframe(1).f_globals.get(OWNER)
        if owner and package and name.startswith(".") and (named := owner.find(package, None)):
            package = named.__name__
        return (owner and owner.find(name, package)) or real(name, package)

    return import_module
