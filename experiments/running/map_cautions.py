"""The faults of a study's maps. Each is told once, for the first variant that has it."""

from collections import Counter
from dataclasses import dataclass
from typing import Any

from ballast.sim.game import AnyGame
from ballast.sim.keys.params import Rules

MOST_TOLD = 8
MORE = "The maps have more faults than these. `ballast rules` lists all those of one variant."


@dataclass
class _Seen:
    text: str
    name: str  # of the first variant that has it
    number: int  # of that variant, from 1
    count: int = 0  # of all that have it


class MapCautions:
    """Keeps them up to date among a study's `warnings`, which it shares with other writers."""

    def __init__(self, game: AnyGame[Any], warnings: dict[str, None]) -> None:
        self._game, self._warnings = game, warnings
        self._variants: set[str] = set()
        self._names: Counter[str] = Counter()
        self._faults: dict[tuple[Any, ...], _Seen] = {}
        self._told: list[str] = []
        self._has_more = False

    def take(self, name: str, variant: str, rules: Rules) -> None:
        """`variant` tells it from all others, which its name may not, as with maps that are written into a study."""
        if self._game.survey is None or self._has_more or variant in self._variants:
            return
        self._variants.add(variant)
        self._names[name] += 1
        faults = self._game.survey(rules, brief=True).faults
        rows = self._game.board(rules).rows if faults else ()
        keys = [(rows, fault.kind, fault.sides) for fault in faults]
        if any(key not in self._faults for key in keys):
            faults = self._game.survey(rules).faults
        for key, fault in zip(keys, faults, strict=True):
            if key in self._faults or len(self._faults) < MOST_TOLD:
                self._faults.setdefault(key, _Seen(fault.text, name, len(self._variants))).count += 1
            else:
                self._has_more = True
        self._tell()

    def _tell(self) -> None:
        for text in self._told:
            self._warnings.pop(text, None)
        self._told = [self._where(seen) + seen.text for seen in self._faults.values()] + [MORE] * self._has_more
        self._warnings.update(dict.fromkeys(self._told))

    def _where(self, seen: _Seen) -> str:
        if len(self._variants) == 1 and not seen.name:
            return ""
        name = (seen.name or "the present rules") + f" (variant {seen.number:,})" * (self._names[seen.name] > 1)
        others = seen.count - 1
        count = f"{'at least ' * self._has_more}{others:,} more variant{'s' * (others > 1)}"
        return f"With {name}{f', and likewise in {count}' * (others > 0)}: "
