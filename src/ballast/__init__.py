"""Ballast: a balance simulator for tabletop game designers.

The names here are the public ones; the subpackages are internal. Each is imported on first use, so that
`ballast --help` does not wait for the compiler.
"""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from ballast.api import load, run
    from ballast.experiments.results.results import Results
    from ballast.sim.errors import InputError
    from ballast.strategies.tables import new_game

__all__ = ["InputError", "Results", "load", "new_game", "run"]

_HOMES = {
    "InputError": "sim.errors",
    "Results": "experiments.results.results",
    "load": "api",
    "new_game": "strategies.tables",
    "run": "api",
}


def __getattr__(name: str) -> Any:
    if name not in _HOMES:
        raise AttributeError(f"module 'ballast' has no attribute {name!r}")
    return getattr(importlib.import_module(f"ballast.{_HOMES[name]}"), name)


def __dir__() -> list[str]:
    return __all__
