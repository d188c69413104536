"""The clock that users' code is watched by, and who is told of a loop that goes on. `guarded.py` compiles both in."""

import threading
from collections.abc import Callable
from typing import Any

import numpy as np

from ballast.sim.compile.deferred import intrinsic

CLOCK = np.zeros(1, np.int64)  # in milliseconds; it stands still unless something watches

Loop = tuple[str, str, int]  # its file, its function and its first line


class _Listener(threading.local):
    hear: Callable[[Loop | None, int], None] | None = None


LISTENER = _Listener()  # of each thread: told of a loop that is still going, and of the time at which it began


def still_going(loop: Loop | None, began: int) -> None:
    if LISTENER.hear:
        LISTENER.hear(loop, began)


@intrinsic
def clock(_context: Any) -> Any:
    """clock(): the time, for `still_playing`."""
    from numba import types

    from ballast.sim.compile.guarded import read_clock

    return types.int64(), lambda _context, builder, _signature, _args: read_clock(builder)


@intrinsic
def still_playing(_context: Any, began: Any) -> Any:
    """still_playing(began): tell the listener that a game has not ended."""
    from numba import types

    from ballast.sim.compile.guarded import call_listener

    def emit(context: Any, builder: Any, _signature: Any, args: Any) -> Any:
        call_listener(context, builder, None, args[0])
        return context.get_dummy_value()

    return types.void(types.int64), emit
