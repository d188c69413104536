"""Which metrics a set of cells can say anything about, and which of them lead."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from ballast.experiments.findings.claims import default_margin
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.measures import MINUTES, Measure


def default_headline(entries: Sequence[Entry]) -> str:
    if not all(entry.mirror for entry in entries):
        return "bot_1_score"
    return "first_player_score" if all(entry.alike for entry in entries) else "side_1_score"


@dataclass(frozen=True)
class Scope:
    """The cells that a study is about, the same cells as a second bot plays them, and the study's own standards."""

    entries: Sequence[Entry]
    measures: Mapping[str, Measure]
    headline: str
    margin: float | None = None  # for the headline
    seconds: Sequence[Entry] = ()

    @property
    def second_bot(self) -> str:
        return " against ".join(dict.fromkeys(self.seconds[0].cell.bots))

    def name_of(self, entry: Entry) -> str:
        """What tells a cell from the others."""
        bots = " against ".join(dict.fromkeys(entry.cell.bots)) if self._bots_differ else ""
        return " and ".join(filter(None, (entry.name, bots)))

    @cached_property
    def _bots_differ(self) -> bool:
        return len({tuple(dict.fromkeys(entry.cell.bots)) for entry in self.entries}) > 1

    @cached_property
    def symmetric(self) -> bool:
        return all(entry.even and entry.mirror for entry in self.entries)

    @cached_property
    def sides_differ(self) -> bool:
        return len({entry.sides for entry in self.entries}) > 1

    @cached_property
    def core(self) -> list[str]:
        """The metrics whose claims count as the main ones."""
        names = dict.fromkeys([self.headline, "first_player_score", "turns", "unfinished_rate", "draw_rate"])
        return [name for name in names if name in self.tested]

    @cached_property
    def tested(self) -> list[str]:
        """Every metric but those that are even by construction, only repeat another, or cannot be compared."""
        return [name for name, measure in self.measures.items() if self._can_move(name, measure)]

    def is_fixed(self, name: str) -> bool:
        """Whether symmetry alone settles this score, whatever the rules."""
        measure = self.measures[name]
        if not measure.sides:
            return False
        if name.startswith("bot_"):
            return all(entry.mirror and (entry.cell.rotate or entry.even) for entry in self.entries)
        return all(entry.even and (entry.cell.rotate or entry.mirror) for entry in self.entries)

    def margin_for(self, name: str, typical: float = 0.0) -> float:
        return self.margin if self.margin and name == self.headline else default_margin(self.measures[name], typical)

    def _can_move(self, name: str, measure: Measure) -> bool:
        if measure.score and self.sides_differ:
            return False
        if name == self.headline or self.is_fixed(name):
            return not self.is_fixed(name)
        if name.startswith("bot_") and measure.sides and all(entry.mirror for entry in self.entries):
            return False
        mirrors_the_first = measure.sides == 2 and all(entry.sides == 2 for entry in self.entries)
        return measure.unit != MINUTES and not mirrors_the_first
