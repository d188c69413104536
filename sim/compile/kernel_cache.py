"""Keeping a kernel's machine code between runs, and loading it."""

import hashlib
import sys
from collections.abc import Callable
from pathlib import Path
from typing import Any

import numba
import numpy as np
from numba.core.caching import FunctionCache
from numba.core.runtime import rtsys
from numba.core.serialize import dumps

from ballast.sim.compile.sealed_files import SealedFiles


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
        self._cache_file = SealedFiles(Path(self.cache_path), self._impl.filename_base, dumps)

    def load_overload(self, signature: Any, context: Any) -> Any:
        """Numba would first import all that it knows how to compile. Loading needs only the symbols to link to."""
        import numba.cpython.hashing  # noqa: F401

        rtsys.initialize(context)
        return self._load_overload(signature, context)
