"""Using records from Python very often. One takes ten times as long to hand to a kernel as its bytes do."""

from collections.abc import Callable
from typing import Any

import numpy as np

from ballast.sim.compile.records import Array, Record

_plain_field: Callable[[Record, str], Record] = np.void.__getitem__


def bytes_of(record: Record) -> Array:
    """The same memory, not a copy."""
    return np.asarray(record).reshape(1).view(np.uint8)


def plain_parts(state: Record) -> dict[str, Record]:
    """The public and the private parts, with fields read as `part["name"]` only, which Python does faster."""
    return {"public": _plain_field(state, "public"), "private": _plain_field(state, "private")}


def view_of(state: Record, side: int) -> tuple[Array, Array]:
    """The bytes of the public part, and of the side's private one."""
    return bytes_of(state["public"]), bytes_of(state["private"][side])


def entry_point(kernel: Any, *examples: Any) -> Callable[..., Any]:
    """The kernel for arguments like these. It checks none, and takes a record as its `bytes_of`."""
    entry: Callable[..., Any] = kernel.compile(_types_of(examples))
    return entry


def entry_point_used(kernel: Any, *arguments: Any) -> Callable[..., Any] | None:
    """The same after a call with these. There is none if Numba had to adapt the call, as to fill in a default."""
    return getattr(getattr(kernel, "overloads", {}).get(_types_of(arguments)), "entry_point", None)


def _types_of(arguments: tuple[Any, ...]) -> tuple[Any, ...]:
    import numba  # slow to import, and a plain game does without it

    return tuple(map(numba.typeof, arguments))
