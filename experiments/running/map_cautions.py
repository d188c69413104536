"""The faults of a study's maps. Each is told once, for the first variant that has it."""

from typing import Any

from ballast.sim.game import AnyGame
from ballast.sim.keys.params import Rules

MOST_TOLD = 8
MORE = "The maps have more faults than these. `ballast rules` lists all those of one variant."


class MapCautions:
    """Keeps them up to date among a study's `warnings`, which it shares with other writers."""

    def __init__(self, game: AnyGame[Any], warnings: dict[str, None]) -> None:
        self._game, self._warnings = game, warnings
        self._variants: set[str] = set()
        self._faults: dict[tuple[Any, ...], tuple[str, list[str]]] = {}  # each one's text, and the variants with it
        self._told: list[str] = []
        self._has_more = False

    def take(self, variant: str, rules: Rules) -> None:
        if self._game.survey is None or self._has_more or variant in self._variants:
            return
        self._variants.add(variant)
        faults = self._game.survey(rules, brief=True).faults
        rows = self._game.board(rules).rows if faults else ()
        keys = [(rows, fault.kind, fault.sides) for fault in faults]
        if any(key not in self._faults for key in keys):
            faults = self._game.survey(rules).faults
        for key, fault in zip(keys, faults, strict=True):
            if key in self._faults or len(self._faults) < MOST_TOLD:
                self._faults.setdefault(key, (fault.text, []))[1].append(variant or "the present rules")
            else:
                self._has_more = True
        self._tell()

    def _tell(self) -> None:
        for text in self._told:
            self._warnings.pop(text, None)
        self._told = [self._where(names) + text for text, names in self._faults.values()] + [MORE] * self._has_more
        self._warnings.update(dict.fromkeys(self._told))

    def _where(self, names: list[str]) -> str:
        if self._variants == {""}:
            return ""
        others = len(names) - 1
        count = f"{'at least ' * self._has_more}{others:,} more variant{'s' * (others > 1)}"
        return f"With {names[0]}{f', and likewise in {count}' * (others > 0)}: "
