"""Sparing a command Python's searches for garbage among the libraries, which are there to stay."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def importing() -> Iterator[None]:
    """Nothing is searched within this, and what exists at its end is left out of all later searches."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()
