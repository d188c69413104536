"""The fresh games of the finalists, in at most two looks."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from itertools import takewhile

from ballast.experiments.findings.judge.targets import standing
from ballast.experiments.findings.measure.effects import Reading
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.measures import Measure
from ballast.experiments.studies.ranges import Target
from ballast.experiments.studies.study import DEFAULT_GAMES
from ballast.experiments.tuning.candidates import Candidate
from ballast.experiments.tuning.finals import SECOND_LOOK, Finalist, games_to_confirm


@dataclass(frozen=True)
class Confirmation:
    experimenter: Experimenter
    targets: Sequence[Target]
    measures: Mapping[str, Measure]
    alpha: float
    apart: bool  # each target gets only the games that it needs itself, as there may be hundreds
    in_order: bool = False  # a finalist that is confirmed does not spare those before it their second look

    def play(
        self, finalists: Sequence[Finalist], found: Sequence[Reading], games: int | None, for_show: Finalist | None
    ) -> None:
        """`found` is what the search made of the likeliest. Unless `games` is given, it sets their number.

        `for_show` cannot be the answer, so it gets only the usual games of a series.
        """
        first = {
            target: games or games_to_confirm([each for each in found if each.target == target or not self.apart])
            for target in self.targets
        }
        few = dict.fromkeys(self.targets, games or DEFAULT_GAMES)
        self._look({each.candidate: few if each is for_show else first for each in finalists})
        hopeful = [each.candidate for each in finalists if each.allowed and each.candidate.is_within(0)]
        unsure = list(takewhile(lambda each: not each.meets(self.alpha), hopeful))
        if not games and (self.in_order or unsure == hopeful):
            self._look({each: {target: SECOND_LOOK * first[target] for target in self._open(each)} for each in unsure})

    def _open(self, candidate: Candidate) -> list[Target]:
        return [each.target for each in candidate.held if not self.apart or standing(each, self.alpha) != "met"]

    def _look(self, plans: Mapping[Candidate, Mapping[Target, int]]) -> None:
        wanted: dict[Entry, int] = {}
        plans = {version: plan for candidate, plan in plans.items() for version in candidate.versions}
        for candidate, plan in plans.items():
            for target, games in plan.items():
                wanted |= {each: max(games, wanted.get(each, 0)) for each in candidate.series_for(target.metric)}
        self.experimenter.play(wanted)
        for candidate, plan in plans.items():
            readings = {each.target: each for each in candidate.readings}
            for games in set(plan.values()):
                some, blocks = [target for target in plan if plan[target] == games], candidate.own.blocks_for(games)
                found = candidate.figures(self.experimenter.measurer, some, self.measures, blocks)
                readings |= {each.target: each for each in found}
            candidate.readings = [readings[target] for target in self.targets]
