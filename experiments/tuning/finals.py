"""The finalists and the present rules, played again on fresh seeds. A tuning reports only these figures."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ballast.experiments.findings.judge.judgement import Judgement, View
from ballast.experiments.findings.judge.targets import judge_target, standing
from ballast.experiments.findings.measure.effects import Opinion, Reading
from ballast.experiments.findings.measure.targets import bounds
from ballast.experiments.schema import summary
from ballast.experiments.statistics.estimates import MANY_UNFINISHED
from ballast.experiments.studies.changes import Difference
from ballast.experiments.studies.study import DEFAULT_GAMES
from ballast.experiments.tuning.candidates import Candidate
from ballast.experiments.tuning.space import Point

MOST_GAMES = 30_000
SECOND_LOOK = 4  # times as many games, if the first look leaves the answer open


@dataclass(eq=False)
class Finalist:
    candidate: Candidate
    changes: Sequence[Difference]
    plateau: float | None = None
    allowed: bool = True  # the present rules may break a constraint
    point: Point | None = None  # None for the present rules
    judged: list[Judgement] = field(default_factory=list)
    others: list[Candidate] = field(default_factory=list)  # as the panel plays it
    theirs: dict[str, list[Judgement]] = field(default_factory=dict)  # by each further bot that must meet the targets

    def judge(self, others: Mapping[str, Candidate], present: Candidate | None, alpha: float) -> None:
        """Each of its two looks gets half of `alpha`. That it meets every target is one claim, which a single false
        part would spoil; short of that, each target is a claim of its own."""
        readings = []
        for index, reading in enumerate(self.candidate.readings):
            theirs = {bot: each.readings[index] for bot, each in others.items()}
            opinions = [Opinion(bot, e.estimate, e.entries, e.exact) for bot, e in theirs.items() if e.estimate.known]
            before, place = (present.readings[index], "with that change") if self.changes and present else (None, "")
            probed = self.candidate.probes.get(reading.measure.name)
            players = reading.players if not probed or probed.probe.personal else ""  # else its label names them
            readings.append(replace(reading, opinions=opinions, present=before, place=place, players=players))
        claims = 1 if self.candidate.meets(alpha) else len(readings)
        self.judged, self.others = [judge_target(each, alpha / 2 / claims) for each in readings], list(others.values())
        self.theirs = {
            bot: [judge_target(each, alpha / 2 / claims) for each in self.candidate.readings_of(other)]
            for bot, other in self.candidate.others.items()
        }
        self.judged = [self._held_to_all(own) for own in self.judged]

    def _held_to_all(self, own: Judgement) -> Judgement:
        theirs = (each for some in self.theirs.values() for each in some if each.effect.measure is own.effect.measure)
        unproven = own.standing == "met" and any(each.standing != "met" for each in theirs)
        return replace(own, views=[self._view(own, each) for each in own.views], unproven=unproven)

    def _view(self, own: Judgement, view: View) -> View:
        """A bot that must meet the targets is held to the same proof as the study's own."""
        theirs = (each for each in self.theirs.get(view.bot, ()) if each.effect.measure is own.effect.measure)
        found = next((each.standing for each in theirs), None)
        if found is None or (own.standing == "undecided" and found != "missed"):
            return view
        return replace(view, agrees=None if found == "undecided" else found == own.standing)

    @property
    def confirmed(self) -> bool:
        """For the study's own bots."""
        return all(each.standing == "met" for each in self.judged)

    @property
    def meets(self) -> bool:
        return all(each.verdict == "met" for each in self.judged)

    @property
    def unconvinced(self) -> list[str]:
        """The further bots that must meet every target, and are not shown to."""
        return [bot for bot, some in self.theirs.items() if any(each.standing != "met" for each in some)]

    @property
    def still_open(self) -> list[Judgement]:
        """The figures that must meet their targets and are not shown to, those that need the most games first."""
        every = (each for some in (self.judged, *self.theirs.values()) for each in some)
        return sorted((each for each in every if each.standing != "met"), key=lambda each: -each.growth)

    @property
    def disputing(self) -> list[str]:
        return list(dict.fromkeys(view.bot for each in self.judged for view in each.views if view.agrees is False))

    def written(self) -> summary.Finalist:
        return summary.Finalist(
            cell=self.candidate.own.index,
            name=self.candidate.own.name if self.changes else "the present rules",
            present=not self.changes,
            changes=[each.written() for each in self.changes],
            plateau=self.plateau,
            meets=self.meets,
            figures=_by_metric(self.judged),
            second={each.measure.name: _written(each) for each in self.others[0].readings} if self.others else None,
            panel={bot: _by_metric(some) for bot, some in self.theirs.items()},
        )


def needs_trainings(judged: Judgement) -> bool:
    """Whether a target is left open by how unlike a bot's trainings are, which no number of games would mend."""
    estimate = judged.effect.estimate
    is_stuck = judged.standing == "undecided" and not judged.needed and estimate.unfinished <= MANY_UNFINISHED
    return is_stuck and estimate.of_trainings > 0


def _by_metric(judged: Sequence[Judgement]) -> dict[str, summary.Reading]:
    return {
        each.effect.measure.name: summary.Reading(verdict=each.verdict or "undecided").at(each.value, *each.ends)
        for each in judged
    }


def _written(reading: Reading) -> summary.Reading:
    ends = reading.exact or reading.estimate.interval()
    return summary.Reading(verdict=standing(reading)).at(reading.estimate.value, *ends)


def games_to_confirm(readings: Sequence[Reading]) -> int:
    """Enough that figures which are as good as the search found them are all but sure to be confirmed."""
    needed = [float(DEFAULT_GAMES)]
    for reading in readings:
        (low, high), value = bounds(reading.target), reading.estimate.value
        ends = reading.exact or reading.estimate.interval()
        room = max(min(value - low, high - value), reading.margin / 2)
        if math.isfinite(ends[1] - ends[0]) and low - room <= value <= high + room:
            needed.append(reading.estimate.games * (1.2 * (ends[1] - ends[0]) / room) ** 2)
    return min(MOST_GAMES, math.ceil(max(needed) / 1000) * 1000)


def recommended(finalists: Sequence[Finalist]) -> Finalist:
    """The first that is confirmed and that the fewest other bots dispute, or else the nearest.

    Where the whole panel is aimed at, only one that all its bots confirm comes before the nearest.
    """
    allowed = [each for each in finalists if each.allowed] or list(finalists)
    if any(each.theirs for each in allowed):
        return next((each for each in allowed if each.meets), min(allowed, key=lambda each: each.candidate.loss()))
    if confirmed := [each for each in allowed if each.confirmed]:
        return min(confirmed, key=lambda each: len(each.disputing))
    return min(allowed, key=lambda each: each.candidate.loss())
