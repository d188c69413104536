"""The candidates that a search chose, kept with its games.

Optuna, SciPy and NumPy all have a say in a choice, and another release of any of them may choose otherwise. So each
choice is written down before its games are played, and from then on it stands.
"""

import json
from collections.abc import Callable
from pathlib import Path

from pydantic import TypeAdapter

from ballast.experiments.tuning.space import AnySpace, Point
from ballast.sim.inputs.writing import write_whole

FILE = "search.json"

_STORED = TypeAdapter(dict[str, list[Point]])


class Choices:
    def __init__(self, path: Path | None = None, made: dict[str, list[Point]] | None = None) -> None:
        self._path, self._made = path, made or {}

    @classmethod
    def kept_in(cls, path: Path, space: AnySpace, warn: Callable[[str], None]) -> "Choices":
        try:
            made = _STORED.validate_json(path.read_bytes())
            if all(point in space for points in made.values() for point in points):
                return cls(path, made)
        except FileNotFoundError:
            return cls(path)
        except ValueError:
            pass
        warn(f"{path} is damaged, so the search will choose its rule sets again.")
        return cls(path)

    def settle(self, name: str, proposed: list[Point]) -> list[Point]:
        """What was first proposed under this name.

        A search proposes even where the choice is made, so that its random numbers run on as an unbroken search's do.
        """
        if name not in self._made:
            self._made[name] = proposed
            if self._path:
                write_whole(self._path, json.dumps(self._made) + "\n")
        return self._made[name]

    def settle_once(self, name: str, propose: Callable[[], list[Point]]) -> list[Point]:
        """The same, for a search whose every choice has random numbers of its own."""
        return self._made[name] if name in self._made else self.settle(name, propose())
