"""Compiled code's files in the cache. Each proves that it is whole, as damaged code would crash the interpreter."""

import hashlib
import pickle
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

_SEAL_BYTES = 32


class SealedFiles:
    """It stands in for Numba's own store, whose index takes no lock and whose files have no checksum.

    Here each signature has one file, named by its digest and renamed into place, so two first runs cannot mix theirs.
    One that is damaged is a miss, and is compiled and written again. A full disk only costs the caching.
    """

    def __init__(self, folder: Path, stem: str, dumps: Callable[[Any], bytes] = pickle.dumps) -> None:
        self._folder, self._stem, self._dumps = folder, stem, dumps

    def load(self, key: Any) -> Any:
        path = self._path(key)
        try:
            data = path.read_bytes()
        except OSError:
            return None
        body = data[_SEAL_BYTES:]
        return pickle.loads(body) if data[:_SEAL_BYTES] == _seal(path, body) else None

    def save(self, key: Any, content: Any) -> None:
        path, body, beside = self._path(key), self._dumps(content), self._folder / f"{uuid.uuid4().hex}.tmp"
        with suppress(OSError):
            try:
                beside.write_bytes(_seal(path, body) + body)
                beside.replace(path)
            finally:
                beside.unlink(missing_ok=True)

    def flush(self) -> None:
        """Numba asks for this before it compiles a kernel anew, which then overwrites the file."""

    def _path(self, key: Any) -> Path:
        return self._folder / f"{hashlib.sha256(repr((self._stem, key)).encode()).hexdigest()[:24]}.nbc"


def _seal(path: Path, body: bytes) -> bytes:
    return hashlib.sha256(path.name.encode() + body).digest()
