"""Finding the line at which a user's bot returned, so that an illegal action can be laid at it."""

import dis
import sys
from collections.abc import Callable
from types import FrameType
from typing import Any


def only_return(choose: Callable[..., Any]) -> int | None:
    """The line that returns the function's result, if only one can."""
    lines = {
        each.positions.lineno
        for each in dis.get_instructions(choose.__code__)
        if each.opname.startswith("RETURN_") and each.positions
    }
    return lines.pop() if len(lines) == 1 else None


def hooked_call(choose: Callable[..., Any], arguments: dict[str, Any]) -> tuple[Any, int]:
    """The function's result, and the line that returned it. The hook catches the frame and takes itself off."""
    frames: list[FrameType] = []
    usual = sys.getprofile()

    def catch(frame: FrameType, event: str, _: Any) -> None:
        if event == "call":
            frames.append(frame)
            sys.setprofile(usual)

    if usual is None:
        sys.setprofile(catch)
    try:
        result = choose(**arguments)
    finally:
        if usual is None:
            sys.setprofile(None)
    # Left in the list, the frame would tie all its callers into a cycle that only the garbage collector frees.
    return result, (frames.pop().f_lineno if frames else None) or choose.__code__.co_firstlineno
