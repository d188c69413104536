"""A study's stored results, with the names by which a designer knows its cells, keys and metrics."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, TypeVar

from ballast.experiments.results.folder import TABLE, WORKBOOK
from ballast.experiments.schema.figures import Metric, Range
from ballast.experiments.schema.findings import Finding
from ballast.experiments.schema.summary import Cell, Summary
from ballast.experiments.studies.grid import VARIANT, show
from ballast.reports.inputs.evidence import Evidence
from ballast.reports.inputs.run import Run
from ballast.reports.inputs.stakes import Stakes
from ballast.sim.inputs.shell import command

T = TypeVar("T")

MAIN, SECOND, TRIAL, PLAYERS = "main", "second_opinion", "trial", "players"
UNFINISHED = "unfinished_rate"


@dataclass(frozen=True)
class StoredStudy:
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
    def tables(self) -> list[Cell]:
        """The main cells, and those in which an audit plays its rules with every other number of players."""
        others = [cell for cell in self.summary.cells if cell.role == PLAYERS and cell.games]
        return sorted([*self.main, *others], key=lambda cell: len(cell.side_wins)) if others else self.main

    @cached_property
    def by_size(self) -> bool:
        """Whether the number of players is all that tells the `tables` apart."""
        sizes = [len(cell.side_wins) for cell in self.tables]
        counted = all(list(c.params.values()) in ([], [size]) for c, size in zip(self.tables, sizes, strict=True))
        return counted and len(set(sizes)) == len(sizes) > 1

    @cached_property
    def targets(self) -> dict[str, Range]:
        found = {each.metric: each.target for each in self.about("target") if each.metric and each.target}
        return found | {aim.metric: aim for aim in (self.summary.tuning.targets if self.summary.tuning else ())}

    @cached_property
    def verdict(self) -> list[Finding]:
        return [self.summary.findings[index] for index in self.summary.verdict]

    def about(self, *topics: str) -> list[Finding]:
        return [finding for finding in self.summary.findings if finding.topic in topics]

    def leads(self, finding: Finding) -> bool:
        return any(finding is each for each in self.verdict)

    def is_tabled(self, finding: Finding) -> bool:
        """Whether its row in the table of cards says all that there is to say of it."""
        plain = finding.topic == "cards" and finding.mark not in ("established", "depends") and not finding.problem
        return plain and finding.subject in self._faultless and not self.leads(finding)

    @cached_property
    def _faultless(self) -> set[str]:
        return {row.name for row in self.summary.cards.rows if not row.fault} if self.summary.cards else set()

    def metric(self, name: str | None) -> Metric:
        return self.summary.metrics.get(name or "") or Metric(label=name or "figure")

    @cached_property
    def stakes(self) -> Stakes:
        return Stakes(self.summary)

    @cached_property
    def telling(self) -> list[str]:
        """The metrics that are asked about, or that were measured somewhere and say something of their own."""
        summary = self.summary
        asked = {summary.headline, *self.targets, *(each.metric for each in self.verdict)}
        return [
            name
            for name in summary.metrics
            if name in asked
            or (not self.stakes.is_idle(name) and any(c[name].value is not None for c in self.stakes.cells))
        ]

    def even(self, name: str, cells: Sequence[Cell] = ()) -> float | None:
        """The fair value of a result, where these cells, or else the main ones, all have the same."""
        return self.stakes.even(name, cells or self.main)

    def number(self, cell: Cell) -> int:
        return next(number for number, each in enumerate(self.summary.cells) if each is cell)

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
            return " · ".join(filter(None, [line_up(cell), rules]))
        return rules or ("the present rules" if self.summary.tuning else line_up(cell))

    def table_name(self, cell: Cell) -> str:
        sides = len(cell.side_wins)
        return f"{sides} player{'s' * (sides > 1)}" if self.by_size and cell in self.tables else self.name(cell)

    def where(self, cell: Cell) -> str:
        """What opens a title that is true of only this cell, if the study has others."""
        return "" if self.tables == [cell] else f"with {self.table_name(cell)}, "

    def rules_name(self, cell: Cell) -> str:
        if cell.name or cell.point is None:
            return cell.name or self.worded(cell.params)
        levels = [(axis, axis.levels[level]) for axis, level in zip(self.summary.axes, cell.point, strict=True)]
        return ", ".join(level if axis.name == VARIANT else f"{axis.label}: {level}" for axis, level in levels)

    def worded(self, params: Mapping[str, Any]) -> str:
        return ", ".join(show(v) if key == VARIANT else f"{self.label(key)}: {show(v)}" for key, v in params.items())

    def label(self, key: str) -> str:
        return self._labels.get(key, key)

    @property
    def where_all(self) -> str:
        """For a table that leaves figures out."""
        files = [name for name in (WORKBOOK, TABLE) if (self.folder / name).exists()]
        return f"All are in {' and '.join(files)}." if files else f"Once the run ends, all will be in {WORKBOOK}."

    def command(self, verb: str, *more: str) -> str:
        """A command on this folder."""
        return command([verb, self.folder, *more])

    @cached_property
    def _labels(self) -> dict[str, str]:
        axes = {axis.name: axis.label for axis in self.summary.axes}
        return axes | {rule.key: rule.label for rule in self.evidence.rules}

    @cached_property
    def _bots_differ(self) -> bool:
        return self.summary.kind == "tournament" or len({frozenset(cell.bots) for cell in self.main}) > 1


def bots_by_team(cell: Cell) -> list[str]:
    """Who plays each team. A line-up has a bot for each team, or for each side."""
    if not cell.teams or len(cell.bots) == cell.rivals:
        return cell.bots
    return [" + ".join(dict.fromkeys(cell.bots[side - 1] for side in team)) for team in cell.teams]


def line_up(cell: Cell) -> str:
    return " v ".join(dict.fromkeys(bots_by_team(cell)))


def spread(items: Sequence[T], most: int) -> list[T]:
    """At most so many items, evenly spaced, the first and the last among them."""
    if len(items) <= most:
        return list(items)
    return [items[round(step * (len(items) - 1) / max(most - 1, 1))] for step in range(most)]
