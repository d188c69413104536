"""A study's stored results, with the names by which a designer knows its cells, keys and metrics."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from ballast.experiments.kinds.steps import command
from ballast.experiments.schema.figures import Metric, Range
from ballast.experiments.schema.findings import Finding
from ballast.experiments.schema.summary import Cell, Summary
from ballast.experiments.studies.grid import VARIANT, show
from ballast.reports.stored.evidence import Evidence
from ballast.reports.stored.run import Run

T = TypeVar("T")

MAIN, SECOND, TRIAL = "main", "second_opinion", "trial"
UNFINISHED = "unfinished_rate"


@dataclass(frozen=True)
class Stored:
    folder: Path
    run: Run
    summary: Summary
    evidence: Evidence
    gaps: list[str]  # why the report is partial

    @cached_property
    def main(self) -> list[Cell]:
        """The cells that the study is about, as far as they were played."""
        return [cell for cell in self.summary.cells if cell.role == MAIN and cell.games]

    @cached_property
    def targets(self) -> dict[str, Range]:
        found = {each.metric: each.target for each in self.about("target") if each.metric and each.target}
        return found | {aim.metric: aim for aim in (self.summary.tuning.targets if self.summary.tuning else ())}

    @cached_property
    def verdict(self) -> list[Finding]:
        return [self.summary.findings[index] for index in self.summary.verdict]

    def about(self, *topics: str) -> list[Finding]:
        return [finding for finding in self.summary.findings if finding.topic in topics]

    def metric(self, name: str | None) -> Metric:
        return self.summary.metrics.get(name or "") or Metric(label=name or "figure")

    def even(self, name: str) -> float | None:
        """The fair value of a score, where all cells have equally many sides."""
        sides, metric = {len(cell.side_wins) for cell in self.main}, self.metric(name)
        return 1 / sides.pop() if metric.score and metric.common and len(sides) == 1 else None

    def few(self, most: int, topics: Iterable[str] = ()) -> list[Cell]:
        """Series to draw: those that the findings on some topics point at, and main ones spread over the rest."""
        named = [self.summary.cells[index] for each in self.about(*topics) for index in each.cells[:2]]
        chosen = {id(cell) for cell in named[: most // 2] if cell.games}
        others = [cell for cell in self.main if id(cell) not in chosen]
        chosen |= {id(cell) for cell in spread(others, most - len(chosen))}
        return [cell for cell in self.summary.cells if id(cell) in chosen]

    def name(self, cell: Cell) -> str:
        """What tells a cell from the others, in a designer's words."""
        rules = self.rules_name(cell)
        if self._bots_differ or cell.role != MAIN:
            return " · ".join(filter(None, [" v ".join(dict.fromkeys(cell.bots)), rules]))
        return rules or ("the present rules" if self.summary.tuning else " v ".join(dict.fromkeys(cell.bots)))

    def rules_name(self, cell: Cell) -> str:
        if cell.name or cell.point is None:
            return cell.name or self.worded(cell.params)
        levels = [(axis, axis.levels[level]) for axis, level in zip(self.summary.axes, cell.point, strict=True)]
        return ", ".join(level if axis.name == VARIANT else f"{axis.label}: {level}" for axis, level in levels)

    def worded(self, params: Mapping[str, Any]) -> str:
        return ", ".join(show(v) if key == VARIANT else f"{self.label(key)}: {show(v)}" for key, v in params.items())

    def label(self, key: str) -> str:
        return self._labels.get(key, key)

    def command(self, verb: str, *more: str) -> str:
        """A command on this folder."""
        return command([verb, self.folder.as_posix(), *more])

    @cached_property
    def _labels(self) -> dict[str, str]:
        axes = {axis.name: axis.label for axis in self.summary.axes}
        return axes | {rule.key: rule.label for rule in self.evidence.rules}

    @cached_property
    def _bots_differ(self) -> bool:
        return self.summary.kind == "tournament" or len({frozenset(cell.bots) for cell in self.main}) > 1


def spread(items: Sequence[T], most: int) -> list[T]:
    """At most so many items, evenly spaced, the first and the last among them."""
    if len(items) <= most:
        return list(items)
    return [items[round(step * (len(items) - 1) / max(most - 1, 1))] for step in range(most)]
