"""A file that a game names, and that Ballast reads for it. It is stored and watched as if the game had opened it."""

import posixpath
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ballast.sim.errors import InputError
from ballast.sim.inputs.files import MAX_FILE_BYTES, read_bytes
from ballast.sim.inputs.neighbours import OWNER, Package
from ballast.sim.inputs.originals import READS


@dataclass(frozen=True)
class HeldFile:
    name: str  # as the user knows it
    data: bytes = field(repr=False)
    home: Path | None = field(default=None, compare=False)  # the game's folder, where that is on this disk


def read_beside(module: Mapping[str, Any], name: str) -> HeldFile:
    """`module` has the globals of the code that names the file."""
    package = module.get(OWNER)
    if not isinstance(package, Package):
        home = Path(module.get("__file__", "")).parent
        return HeldFile(name, read_bytes(home / name), home)
    where = package.beside(name) or posixpath.normpath(Path(name).as_posix())
    readings = package.readings
    shown = readings.shown(f"{READS} {where}")
    if (data := readings.read(where)) is None:
        raise InputError(f"There is no file {shown}. It is looked for beside the game.")
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{shown} is larger than the limit of {MAX_FILE_BYTES // 1_000_000} MB.")
    return HeldFile(shown, data, readings.originals.home if readings.originals else None)
