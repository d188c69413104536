"""A kernel's files in the cache. Each proves that it is whole, as damaged machine code would crash the interpreter."""

import hashlib
import pickle
import sys
import uuid
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

_SEAL_BYTES = 32


class KernelCache(FunctionCache):  # type: ignore[misc]
    """Numba's cache of one kernel, in a folder named by a digest of its sources and of the compiler's settings."""

    def __init__(self, function: Callable[..., Any], root: Path, sources: str) -> None:
        settings = (numba.__version__, np.__version__, sys.version, numba.config.BOUNDSCHECK, int(numba.config.OPT))
        # Numba reads this setting as a cache is made; putting it back leaves the user's own kernels alone.
        users_folder = numba.config.CACHE_DIR
        numba.config.CACHE_DIR = str(root / hashlib.sha256(repr((settings, sources)).encode()).hexdigest()[:20])
        try:
            super().__init__(function)
        finally:
            numba.config.CACHE_DIR = users_folder
        self._cache_file = SealedFiles(Path(self.cache_path), self._impl.filename_base)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Numba would first import all that it knows how to compile. Loading needs only the symbols to link to."""
        import numba.cpython.hashing  # noqa: F401

        rtsys.initialize(context)
        return self._load_overload(signature, context)


class SealedFiles:
    """It stands in for Numba's own store, whose index takes no lock and whose files have no checksum.

    Here each signature has one file, named by its digest and renamed into place, so two first runs cannot mix theirs.
    One that is damaged is a miss, and is compiled and written again. A full disk only costs the caching.
    """

    def __init__(self, folder: Path, stem: str) -> None:
        self._folder, self._stem = folder, stem

    def load(self, key: Any) -> Any:
        path = self._path(key)
        try:
            data = path.read_bytes()
        except OSError:
            return None
        body = data[_SEAL_BYTES:]
        return pickle.loads(body) if data[:_SEAL_BYTES] == _seal(path, body) else None

    def save(self, key: Any, content: Any) -> None:
        path, body, beside = self._path(key), dumps(content), self._folder / f"{uuid.uuid4().hex}.tmp"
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
