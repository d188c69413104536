"""What a study's sides play for: which metric gives someone's result, and where even lies on its scale."""

import re
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

from ballast.experiments.schema.summary import Cell, Summary
from ballast.experiments.statistics.measures import MEAN_POINTS, POINTS, WIN_RATE, result_name

_RESULT = re.compile(r"(first_player|side_\d|bot_\d)_(score|points|edge)|(faction\..+)\.(score|points|edge)", re.DOTALL)
_OF_THE_LEAD = ("lead_changes", "comeback_rate")
_NEED_RIVALS = (*_OF_THE_LEAD, "first_blood_score")


@dataclass(frozen=True)
class Stakes:
    summary: Summary

    @cached_property
    def cells(self) -> list[Cell]:
        """All but a tuning's trials, which decide nothing on the page."""
        return [cell for cell in self.summary.cells if not cell.role.startswith("trial")]

    @cached_property
    def one_team(self) -> bool:
        return {cell.rivals for cell in self.cells} == {1}

    @property
    def for_points(self) -> bool:
        return self.summary.scored_by == "points"

    @property
    def of_the_table(self) -> str:
        """A lone team's result."""
        return MEAN_POINTS if self.for_points else WIN_RATE

    def result(self, whose: str, cell: Cell) -> str:
        """The metric by which to set someone beside the others of a series. It is an edge where even is not plain."""
        edge = result_name(whose, "edge")
        if (self.for_points or cell.losses) and cell[edge].value is not None:
            return edge
        return result_name(whose, "points" if self.for_points else "score")

    def parts(self, name: str) -> tuple[str, str]:
        """Whose result a metric is, and whether a `score`, `points` or an `edge`. Both are empty for any other."""
        metric, found = self.summary.metrics.get(name), _RESULT.fullmatch(name)
        if not found or not metric or not metric.common:
            return "", ""
        return found[1] or found[3], found[2] or found[4]

    def edge_of(self, name: str) -> str | None:
        """The same result as a distance from even, if the study has that."""
        whose = self.parts(name)[0]
        edge = self.summary.metrics.get(result_name(whose, "edge")) if whose else None
        return result_name(whose, "edge") if edge and edge.unit == self.summary.metrics[name].unit else None

    def even(self, name: str, cells: Iterable[Cell]) -> float | None:
        """The fair value of a result, where it is the same in all these series."""
        evens = {None if (each := self._even(name, cell)) is None else round(each, 9) for cell in cells}
        return evens.pop() if len(evens) == 1 else None

    def is_idle(self, name: str) -> bool:
        """Whether it only repeats a lone team's result, counts wins in a game for points, or follows no lead."""
        if name in _OF_THE_LEAD and not any(cell[each].value for cell in self.cells for each in _OF_THE_LEAD):
            return True
        whose, kind = self.parts(name)
        if self.for_points and (kind == "score" or (name == WIN_RATE and self.one_team)):
            return True
        return self.one_team and (name in _NEED_RIVALS or (kind == "score" and not whose.startswith("faction.")))

    def _even(self, name: str, cell: Cell) -> float | None:
        metric = self.summary.metrics.get(name)
        if not metric or not metric.score or not metric.common or name == MEAN_POINTS:
            return None
        if metric.change:
            return 0.0
        if cell.rivals == 1:
            return None
        if metric.unit != POINTS and not cell.losses:
            return 1 / cell.rivals
        own, edge = cell[name].value, cell[self.edge_of(name) or ""].value
        if own is not None and edge is not None:
            return own - edge
        if metric.unit == POINTS:
            return cell[MEAN_POINTS].value or 0.0  # a summary leaves it out where the points add up to nothing
        return (1 - cell.losses / max(cell.games - cell.unfinished, 1)) / cell.rivals
