"""A trained bot's trials as figures with intervals, and whether it has learnt enough to be leant on."""

from dataclasses import dataclass, replace
from typing import TYPE_CHECKING

import numpy as np

from ballast.experiments.statistics.estimates import Case, Estimate, Shape, ratios
from ballast.experiments.statistics.measures import POINTS, SHARE, Measure
from ballast.sim.result import Scoring
from ballast.strategies.training.options import LEVELS

if TYPE_CHECKING:
    from ballast.strategies.training.trained import Trained, Trial

_FAR_BEHIND = 0.2  # of its lead over random play


@dataclass(frozen=True)
class Grades:
    trained: "Trained"
    scoring: Scoring

    @property
    def even(self) -> float:
        return 0.0 if self.measure.change else 1 / len(self.scoring.teams)

    @property
    def measure(self) -> Measure:
        scoring, unit = self.scoring, POINTS if self.scoring.for_points else SHARE
        if not scoring.has_rivals:
            what = "points" if scoring.for_points else "win rate"
            meaning = f"The {what} of its table, less that of a table of the other bot."
            return Measure("grade", f"lead in {what}", meaning, unit, change=True)
        alone = ", alone at a table of the other bot" * (len(scoring.teams) > 2)
        label = "points over even" if scoring.for_points else "score"
        meaning = f"Its {label} on fresh games{alone}. An unfinished game counts as even."
        return Measure("grade", label, meaning, unit, change=scoring.for_points)

    @property
    def final(self) -> list["Trial"]:
        return [each for each in self.trained.trials if each.level == len(LEVELS)]

    @property
    def curve(self) -> list["Trial"]:
        """Each level against one bot, from the earliest."""
        trials = self.trained.trials
        return sorted((each for each in trials if each.against == trials[0].against), key=lambda each: each.level)

    def score(self, trial: "Trial") -> Estimate:
        games = np.full(len(trial.gains), trial.games)
        above, below = (each[:, None].repeat(len(Case), 1) for each in (games * np.add(trial.gains, self.even), games))
        shape = Shape.FREE if self.measure.change else Shape.SHARE
        score = ratios(above.round(4), below, shape, games, len(games), trial.unfinished)
        return replace(score, blocks=int(games.sum()) // self.scoring.sides)

    def outdone_by(self) -> "Trial | None":
        """The trial that shows it to have learnt little: it does not beat `random`, or is far behind its yardstick.

        That is its base or the game's usual bot, or `search`. A rival is judged by its gain alone.
        """
        floor = next((each for each in self.final if each.against == "random"), None)
        if floor is None or self.trained.against:
            return None
        lead = self.score(floor) - self.even
        if not lead.interval()[0] > 0:
            return floor
        yardsticks = [
            self.final[0],
            *(each for each in self.final if each.against == "search" and not self.trained.base),
        ]
        behind = (each for each in yardsticks if self.score(each).interval()[1] < self.even - _FAR_BEHIND * lead.value)
        return next(behind, None)
