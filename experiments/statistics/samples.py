"""A cell's totals as figures with intervals."""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property

from ballast.experiments.running.cells import Entry
from ballast.experiments.schema.figures import Figure
from ballast.experiments.schema.summary import Cell
from ballast.experiments.statistics.estimates import (
    MANY_UNFINISHED,
    Case,
    Estimate,
    figure,
)
from ballast.experiments.statistics.measures import (
    MEAN_POINTS,
    WIN_RATE,
    judged_on,
    result_name,
)
from ballast.experiments.statistics.totals import Totals
from ballast.sim.compile.records import Array


@dataclass(frozen=True)
class Figures:
    """What one series shows. `estimate` has every metric of the run, NaN where this series has none."""

    entry: Entry
    estimate: Estimate
    index: Mapping[str, int]
    quantiles: Mapping[str, tuple[float, float]]  # their intervals, which are not symmetric
    fixed_length: int | None  # the turns of every game, where all had as many; 0 where the game does not count them
    idle: frozenset[str]  # the metrics that have nothing to say of these games, or only repeat another
    lacks_points: bool  # some finished games gave points, and others none

    def __getitem__(self, metric: str) -> Estimate:
        return self.estimate[self.index[metric]]

    @property
    def games(self) -> int:
        return self.estimate.games

    def value(self, metric: str) -> float:
        return float(self.estimate.cases[Case.FINISHED, self.index[metric]])

    def name_of(self, whose: str) -> str:
        return judged_on(whose, self.entry.scoring.for_points, self.idle)

    def result(self, whose: str) -> Estimate:
        """What someone plays for, on a scale that can be held against even: points over the table's mean, or a score.

        Games that all lose are no rival's fault, so they count as even. A lone team has only its own result.
        """
        scoring, edge = self.entry.scoring, result_name(whose, "edge")
        if not scoring.has_rivals:
            return self[MEAN_POINTS if scoring.for_points else WIN_RATE]
        if scoring.for_points:
            return self[edge]
        return self[result_name(whose, "score")] if edge in self.idle else self[edge] + self.entry.fair

    def ends(self, metric: str, sure: bool) -> tuple[float, float]:
        """As the metric's `interval` or `sure_interval`, but quick, since all metrics' are worked out together."""
        cases = slice(None if sure and self.estimate.unfinished > MANY_UNFINISHED else 1)
        lows, highs = (each[cases, self.index[metric]] for each in self._intervals)
        return float(lows.min()), float(highs.max())

    @cached_property
    def _intervals(self) -> tuple[Array, Array]:
        return self.estimate.intervals()


@dataclass(frozen=True)
class Sample(Figures):
    """The figures with the sums behind them. Only these can be paired with another series."""

    totals: Totals
    present: list[str]

    def kept(self) -> Figures:
        return Figures(
            self.entry,
            self.estimate.kept(),
            self.index,
            self.quantiles,
            self.fixed_length,
            self.idle,
            self.lacks_points,
        )

    @cached_property
    def figures(self) -> dict[str, Figure]:
        values, lows, highs = (array[Case.FINISHED] for array in (self.estimate.cases, *self._intervals))
        ends = {name: (lows[self.index[name]], highs[self.index[name]]) for name in self.present} | {**self.quantiles}
        return {name: figure(values[self.index[name]], *ends[name]) for name in self.present}

    def summary(self) -> Cell:
        cell, totals, numbers = self.entry.cell, self.totals, range(1, self.entry.sides + 1)
        return Cell(
            params=cell.params,
            bots=list(cell.bots),
            games=self.games,
            wins=[totals[f"bot_{number}_wins"] for number in numbers[: len(cell.bots)]],
            draws=totals["draws"],
            unfinished=totals["unfinished"],
            side_wins=[totals[f"side_{number}_wins"] for number in numbers],
            shared=totals["shared"],
            losses=totals["losses"],
            teams=self.entry.scoring.written_teams,
            twice=cell.twice,
            role=cell.role,
            changes=cell.changes,
            earlier=cell.earlier,
            seats="rotate" if cell.rotate else "fixed",
            deals=cell.deals,
            metrics=self.figures,
        )
