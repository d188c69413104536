"""The project's one way to compile: `kernel` for a game's own code, `generic` and `specialise` for shared code."""

import hashlib
import types
from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path
from typing import Any, TypeVar, cast

import numpy as np

from ballast.sim.compile.cache import cache_root, source_digest, sources
from ballast.sim.compile.deferred import Deferred

F = TypeVar("F", bound=Callable[..., Any])

# Without Numba's runtime there is no reference counting, and a kernel that would allocate does not compile.
# Left unset, `forceinline` would pass from an inlined helper to all that it calls, and `search` would never compile.
_FLAGS = {"nopython": True, "nogil": True, "_nrt": False, "forceinline": False}


def kernel(function: F) -> F:
    """Compile a function on first use, and keep the code for later runs."""
    return cast(F, _deferred(function, no_cfunc_wrapper=True))


def inlined(function: F) -> F:
    """A kernel that is always compiled into its callers: for small helpers on a hot path."""
    return cast(F, _deferred(function, no_cfunc_wrapper=True, forceinline=True))


def chooser(function: F) -> F:
    """A kernel that the match loop calls through a pointer: a bot's `choose`."""
    return cast(F, _dispatcher(function))


def generic(function: F) -> F:
    """Mark code that serves every game. It stays plain Python until `specialise` compiles it for one."""
    vars(function)["is_generic"] = True
    return function


def specialise(entry: F, bound: Mapping[str, Any], layouts: tuple[np.dtype[Any], ...]) -> F:
    """Compile a copy of a generic function, and of the generic functions that it calls, for one game.

    In the copies, the global names in `bound` stand for that game's kernels and constants. Numba names machine code
    by a record type's number, which differs between processes, so copies for two games cached apart and loaded
    together would be taken for each other. Hence each copy's name holds a digest of its bindings and record layouts.
    """
    identity = [(name, _identity(value)) for name, value in sorted(bound.items())], [str(each) for each in layouts]
    tag = hashlib.sha256(repr(identity).encode()).hexdigest()[:16]
    copies: dict[Any, Any] = {}

    def copy_of(template: Any) -> Any:
        if template not in copies:
            namespace = {**template.__globals__, **bound}
            for name in template.__code__.co_names:
                if isinstance(value := namespace.get(name), types.FunctionType) and "is_generic" in vars(value):
                    namespace[name] = copy_of(value)
            copy = types.FunctionType(template.__code__, namespace, template.__name__)
            copy.__qualname__ = f"{template.__qualname__}_{tag}"
            copies[template] = chooser(copy) if template is entry else inlined(copy)
        return copies[template]

    return cast(F, copy_of(entry))


def _identity(value: Any) -> str:
    function = getattr(value, "py_func", None)
    if function is None:
        return str(value)
    return f"{function.__module__}.{function.__qualname__}:{source_digest(Path(function.__code__.co_filename))}"


def _deferred(function: Callable[..., Any], **flags: bool) -> Any:
    """Users' kernels are Numba's own objects from the start."""
    if not _is_own(function):
        return _dispatcher(function, **flags)
    sources(Path(function.__code__.co_filename))  # read now, or an upgrade in mid-run would misname its cache
    return Deferred(function, partial(_dispatcher, function, **flags))


def _is_own(function: Callable[..., Any]) -> bool:
    return function.__module__.startswith("ballast.")


def _dispatcher(function: Callable[..., Any], **flags: bool) -> Any:
    from ballast.sim.compile.compiler import Kernel, OwnKernel  # Numba is slow to import
    from ballast.sim.compile.kernel_cache import KernelCache

    dispatcher = (OwnKernel if _is_own(function) else Kernel)(function, targetoptions=_FLAGS | flags)
    file = Path(function.__code__.co_filename)
    if (root := cache_root()) and file.is_file():
        dispatcher._cache = KernelCache(function, root, source_digest(file))
    return dispatcher
