"""A tuning of a map: which cells should be redrawn, or which new map should be drawn?"""

from collections.abc import Sequence
from dataclasses import replace

from ballast.experiments.findings.say import phrases
from ballast.experiments.kinds.base import Conclusion
from ballast.experiments.kinds.tuner import Tuner
from ballast.experiments.running.cells import rules_of
from ballast.experiments.schema.findings import Finding
from ballast.experiments.schema.summary import Tuning
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.studies.changes import Difference
from ballast.experiments.studies.ranges import Target
from ballast.experiments.studies.study import Study
from ballast.experiments.tuning.answer import answer
from ballast.experiments.tuning.choices import Choices
from ballast.experiments.tuning.finals import Finalist
from ballast.experiments.tuning.maps import mending, showing
from ballast.experiments.tuning.maps.mending import Mending
from ballast.experiments.tuning.maps.space import MapSpace
from ballast.experiments.tuning.maps.starts import starts_of
from ballast.experiments.tuning.space import Point
from ballast.sim.errors import InputError
from ballast.sim.keys.values import fold

FAIR_WITHIN = 0.05  # of an even score
_SCOUTS, _CELLS_NAMED = 4, 6


class Mend(Tuner[MapSpace, Mending]):
    def __init__(self, study: Study) -> None:
        _check_keys(study)
        space = MapSpace(study)
        self.starts = starts_of(space)
        study = study.model_copy(update={"aim": "panel", "targets": _targets(space, self.starts[0])})
        super().__init__(study, space, [*self.starts[:_SCOUTS], *_lopsided(space)], has_present=not space.is_new)
        self.trials = study.trials or mending.TRIALS
        self.question = (
            f"Which new map of {space.width} by {space.height} cells meets the targets?"
            if space.is_new
            else f"Which cells of the map, {space.most} at most, should be redrawn to meet the targets?"
        )

    def course(self, choices: Choices) -> Mending:
        return Mending(self.race, self.starts, self.trials, self.study.seed, choices)

    def changes_at(self, point: Point) -> Sequence[Difference]:
        return self.space.changes(point)

    def only_for_show(self) -> Finalist | None:
        tried = self.race.tried.get(self.space.home)
        return None if tried and tried.is_within(0) else self.present

    def said(self, best: Finalist, panel: Sequence[str]) -> Finding:
        cells = [each.doing() for each in best.changes]
        named = f" ({'; '.join(cells)})" * (len(cells) <= _CELLS_NAMED)
        redrawing = f"redrawing {phrases.counted(len(cells), 'cell')}{named}" if cells and not self.space.is_new else ""
        return answer(best, self.present, len(self.race.tried), panel, "maps", redrawing)

    def completed(self, tuning: Tuning, measurer: Measurer) -> Tuning:
        best = self.best()
        return replace(tuning, redrawn=showing.redrawn(self.space, best.point or (), best, self.present, measurer))

    def conclude(self, measurer: Measurer, folder: str) -> Conclusion:
        found = super().conclude(measurer, folder)
        if self.confirmed:
            found.files = {**found.files, showing.FILE: self.space.text_at(self.best().point or ())}
        return found


def _check_keys(study: Study) -> None:
    if study.aim == "own":
        raise InputError(
            "aim cannot be own: a map is tuned for the whole panel. For one bot, give --second-opinion none."
        )
    if study.draw and study.lock:
        raise InputError("lock goes with --edit. A new map has no cells to keep.")
    if study.edit and study.sides:
        raise InputError("sides goes with --draw. A map that is mended keeps its sides.")


def _lopsided(space: MapSpace) -> list[Point]:
    """Maps one edit away, so that a symmetric map is not taken to have only symmetric candidates."""
    cells = [] if space.is_new else space.free[:_SCOUTS]
    return [space.point_of([(cell, sign)]) for cell in cells for sign in space.ground[:2]]


def _targets(space: MapSpace, start: Point) -> tuple[Target, ...]:
    """Fair sides where none is given. A new map is to be fair in any case, unless a target says otherwise."""
    study, given = space.study, space.study.targets
    if given and (not space.is_new or any(fold(each.metric).startswith("side_") for each in given)):
        return given
    scoring = study.played.scoring(rules_of(study, {space.key: space.text_at(start)}))
    if scoring.has_rivals and study.played.scored_by == "wins":
        even, sides = 1 / len(scoring.teams), scoring.first_sides
        ends = round(even - FAIR_WITHIN, 3), round(even + FAIR_WITHIN, 3)
        return *(Target(f"side_{side}_score", *ends) for side in sides[: None if len(sides) > 2 else 1]), *given
    if not given:
        raise InputError("This game has no even score to aim at. Give a target, as in --target turns=20..30.")
    return given
