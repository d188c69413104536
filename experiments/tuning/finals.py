"""The finalists and the present rules, played again on fresh seeds. A tuning reports only these figures."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from ballast.experiments.findings import phrases
from ballast.experiments.findings.claims import Finding, Status
from ballast.experiments.findings.targets import MET, MISSED, Reading, bounds
from ballast.experiments.statistics.estimates import ALPHA, figure
from ballast.experiments.studies.changes import Difference
from ballast.experiments.studies.study import DEFAULT_GAMES
from ballast.experiments.tuning.candidates import Candidate, scale_of
from ballast.sim.words import the

MOST_GAMES = 30_000
SECOND_LOOK = 4  # times as many games, if the first look leaves the answer open


@dataclass(frozen=True)
class Finalist:
    first: Candidate
    second: Candidate | None
    changes: Sequence[Difference]
    plateau: float | None = None
    allowed: bool = True  # the present rules may break a constraint

    @property
    def name(self) -> str:
        return self.first.own.name if self.changes else "the present rules"

    def written(self, alpha: float) -> dict[str, Any]:
        return {
            "cell": self.first.own.index,
            "name": self.name,
            "present": not self.changes,
            "changes": [each.written() for each in self.changes],
            "plateau": self.plateau,
            "meets": self.first.meets(alpha),
            "figures": _figures(self.first),
            "second": _figures(self.second) if self.second else None,
        }


def _figures(candidate: Candidate) -> dict[str, Any]:
    return {
        each.measure.name: figure(each.estimate.value, *(each.exact or each.estimate.interval()))
        | {"verdict": each.standing()}
        for each in candidate.readings
    }


def games_to_confirm(candidates: Sequence[Candidate]) -> int:
    """Enough that the first of them, if it is as good as the search found it, is all but sure to be confirmed."""
    needed = [float(DEFAULT_GAMES)]
    for reading in candidates[0].readings if candidates else ():
        (low, high), value = bounds(reading.target), reading.estimate.value
        ends = reading.exact or reading.estimate.interval()
        room = max(min(value - low, high - value), scale_of(reading) / 2)
        if math.isfinite(ends[1] - ends[0]) and low - room <= value <= high + room:
            needed.append(reading.estimate.games * (1.2 * (ends[1] - ends[0]) / room) ** 2)
    return min(MOST_GAMES, math.ceil(max(needed) / 1000) * 1000)


def recommended(finalists: Sequence[Finalist], alpha: float) -> Finalist:
    """The first that is confirmed, one that the second bot does not contradict if there is one, or else the nearest."""
    allowed = [each for each in finalists if each.allowed] or list(finalists)
    confirmed = [each for each in allowed if each.first.meets(alpha)]
    if confirmed:
        return min(confirmed, key=lambda each: bool(each.changes) and bool(_contradictions(each)))
    return min(allowed, key=lambda each: each.first.loss())


def _contradictions(finalist: Finalist) -> list[Reading]:
    return [each for each in finalist.second.readings if each.standing() == MISSED] if finalist.second else []


def answer(best: Finalist, success: bool, trials: int) -> Finding:
    doing = phrases.listed([each.doing() for each in best.changes], 12)
    if success:
        text = f"The targets are met by {doing}." if doing else "The present rules already meet the targets."
        text += " Fresh games confirm it."
    else:
        missed = any(each.standing() == MISSED for each in best.first.readings)
        text = f"None of the {trials:,} rule sets tried {'meets' if missed else 'is shown to meet'} every target. "
        text += f"The nearest comes of {doing}." if doing else "The nearest is the present rules."
    status = Status.ESTABLISHED if success else Status.UNCERTAIN
    return Finding("tuning", None, None, status, text, importance=9, cells=(best.first.own.index,))


def target_findings(best: Finalist, present: Finalist, tests: int, named: int) -> list[Finding]:
    """`named` is the number of the designer's own targets. The one after them appears only if it is not met."""
    findings = []
    for index, (reading, before) in enumerate(zip(best.first.readings, present.first.readings, strict=False)):
        finding = reading.finding(tests, "with that change, " if best.changes else "", (best.first.own.index,))
        if best.changes and before.estimate.known:
            measure = reading.measure
            finding.text += (
                f" With the present rules it is {phrases.stated(before.estimate, measure.unit, measure.change)}."
            )
        if index < named or reading.standing(ALPHA / tests) != MET:
            findings.append(finding)
    return findings


def second_opinion(best: Finalist) -> list[Finding]:
    if not best.second or not best.second.readings:
        return []
    bot, against = " against ".join(dict.fromkeys(best.second.own.cell.bots)), _contradictions(best)
    if against:
        figures = [
            f"{the(r.measure.label)} is {phrases.stated(r.estimate, r.measure.unit, r.measure.change)}" for r in against
        ]
        text = f"With a second bot, {bot}, those rules miss a target: {phrases.listed(figures)}."
    elif best.second.meets():
        text = f"With a second bot, {bot}, those rules meet every target."
    else:
        text = f"With a second bot, {bot}, those rules clearly miss no target, but are not shown to meet them all."
    cells = (best.second.own.index,)
    return [
        Finding("second_opinion", bot, None, Status.MEASURED, text, importance=4.2 if against else 3.5, cells=cells)
    ]
