"""Stand-ins for Numba's objects, so that a kernel costs nothing until it is used, and a plain game needs no Numba."""

from collections.abc import Callable
from functools import update_wrapper
from typing import Any


class Deferred:
    """It makes the real object when Python first calls it or looks into it, or a kernel that calls it is compiled."""

    def __init__(self, function: Callable[..., Any], make: Callable[[], Any]) -> None:
        update_wrapper(self, function)
        self.py_func, self._make, self._real = function, make, None

    def __call__(self, *arguments: Any, **named: Any) -> Any:
        return (self._real or self._made())(*arguments, **named)

    def __getattr__(self, name: str) -> Any:
        if name.startswith("__"):  # asked of any object, in passing
            raise AttributeError(name)
        return getattr(self._made(), name)

    def __reduce__(self) -> Any:
        """Python could not pickle the function itself, as its name leads here."""
        return self._made().__reduce__()

    @property
    def _numba_type_(self) -> Any:
        from numba.core.registry import cpu_target

        real = self._made()
        cpu_target.typing_context.refresh()  # or it would not know of an intrinsic that has just been made
        return cpu_target.typing_context.resolve_value_type(real)

    def _made(self) -> Any:
        if self._real is None:
            from numba.core.compiler_lock import global_compiler_lock

            with global_compiler_lock:
                self._real = self._real or self._make()
        return self._real


def intrinsic(function: Callable[..., Any]) -> Any:
    """Numba's `intrinsic`, deferred."""

    def make() -> Any:
        from numba import extending

        return extending.intrinsic(function)

    return Deferred(function, make)
