"""Telling a user's calls of a file function from everyone else's, which get the function unchanged."""

import os
import sys
from collections.abc import Callable
from functools import wraps
from types import FrameType
from typing import Any

from ballast.sim.inputs.disk_view import target_of
from ballast.sim.inputs.neighbours import OWNER, Package

Call = Callable[..., Any]

_KEYWORDS = ("file", "path", "source", "name")  # that file functions take a path by
_ELSEWHERE = ("dir_fd", "src_dir_fd", "dst_dir_fd", "opener")  # with these, a path means something else


def caller() -> Package | None:
    """Whose code asks, itself or through a library. What Ballast reads, or a library as it loads, is nobody's."""
    frame: FrameType | None = sys._getframe(2)
    while frame:
        if isinstance(package := frame.f_globals.get(OWNER), Package):
            return package
        module = str(frame.f_globals.get("__name__"))
        if module != __name__ and module.startswith(("ballast.", "importlib._bootstrap", "_frozen_importlib")):
            return None
        frame = frame.f_back
    return None


def replace(owner: Any, name: str, stand_in: Call, default: str | None = None) -> None:
    """A user's call of this function with a path of its own goes to `stand_in(real, target, ...)`."""
    real, is_method = getattr(owner, name), isinstance(owner, type)

    @wraps(real)
    def either(*arguments: Any, **options: Any) -> Any:
        if (package := caller()) and all(options.get(each) is None for each in _ELSEWHERE):
            key = None if arguments else next((each for each in _KEYWORDS if each in options), None)
            if target := target_of(package, arguments[0] if arguments else options[key] if key else default):
                rest = {each: value for each, value in options.items() if each != key}
                return stand_in(real, target, *arguments[1:], **rest)
        return real(*arguments, **options)

    either.__module__, either.__qualname__ = (
        (real.__module__, real.__qualname__) if is_method else (owner.__name__, name)
    )
    wrapped = either if is_method else _Function(either)
    for able in (os.supports_dir_fd, os.supports_fd):  # libraries ask these what the system can do
        if real in able:
            able.add(wrapped)
    setattr(owner, name, wrapped)


class _Function(staticmethod):  # type: ignore[type-arg]
    """As a built-in function does, it stays unbound in a class and is pickled by name."""

    def __reduce__(self) -> str:
        return self.__func__.__qualname__
