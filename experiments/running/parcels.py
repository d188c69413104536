"""Sending something large to another process on this machine.

A pipe takes a net of two megabytes in small pieces, and wakes both ends for each. A file takes it at once.
"""

import pickle
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from types import SimpleNamespace
from typing import Any

from joblib.externals.loky.backend.reduction import dump

_PIPEFUL = 1 << 16  # bytes


@dataclass(frozen=True)
class Parcel:
    """It is unpickled as its content. Nothing else may use the file until then."""

    content: Any
    file: Path

    def __reduce__(self) -> tuple[Any, ...]:
        pieces: list[Any] = []  # among which are the arrays themselves, and no copies of them
        dump(self.content, SimpleNamespace(write=pieces.append), protocol=5)
        if sum(memoryview(each).nbytes for each in pieces) > _PIPEFUL:
            with suppress(OSError):  # the pipe is still there when the disk is full
                self.file.touch()
                with self.file.open("r+b") as file:  # to write over old pages costs far less than to take new ones
                    file.writelines(map(_flat, pieces))
                return _opened, (self.file,)
        return pickle.loads, (b"".join(map(_flat, pieces)),)


def _flat(piece: Any) -> memoryview:
    return pickle.PickleBuffer(piece).raw()


def _opened(path: Path) -> Any:
    with path.open("rb") as file:
        return pickle.load(file)
