"""Sparing a command Python's searches for garbage among the libraries, which are there to stay."""

import gc
import sys
from collections.abc import Iterator
from contextlib import contextmanager

_OBJECTS_BETWEEN_COLLECTIONS = 50_000


@contextmanager
def libraries_kept() -> Iterator[None]:
    """If anything has been imported since the last search, all that exists is exempt from this one and the rest.

    So only a little garbage can be kept for each import, and what play and charts leave behind is still collected.
    """
    modules = 0

    def exempt(phase: str, _details: object) -> None:
        nonlocal modules
        if phase == "start" and modules != (modules := len(sys.modules)):
            gc.freeze()

    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    gc.callbacks.append(exempt)
    try:
        yield
    finally:
        gc.callbacks.remove(exempt)
        gc.freeze()  # or Python spends half a second on sorting through the libraries' objects as it exits
