"""Calling kernels from Python very often. A record takes ten times as long to hand over as its bytes do."""

from collections.abc import Callable
from typing import Any

import numba
import numpy as np

from ballast.sim.compile.records import Array, Record


def bytes_of(record: Record) -> Array:
    """The same memory, not a copy."""
    return np.asarray(record).reshape(1).view(np.uint8)


def view_of(state: Record, side: int) -> tuple[Array, Array]:
    """The bytes of the public part, and of the side's private one."""
    return bytes_of(state["public"]), bytes_of(state["private"][side])


def entry_point(kernel: Any, *examples: Any) -> Callable[..., Any]:
    """The kernel for arguments like these. It checks none, and takes a record as its `bytes_of`."""
    entry: Callable[..., Any] = kernel.compile(tuple(map(numba.typeof, examples)))
    return entry
