"""A designer's targets: met if the whole interval is inside, missed if it is all outside, and otherwise undecided."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ballast.experiments.findings import phrases
from ballast.experiments.findings.claims import Finding, Status
from ballast.experiments.findings.scope import Scope
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.estimates import ALPHA, MANY_UNFINISHED, Estimate
from ballast.experiments.statistics.ledger import Ledger
from ballast.experiments.statistics.measures import SHARE, Measure, find_measure
from ballast.experiments.statistics.samples import Sample
from ballast.experiments.studies.ranges import Target
from ballast.sim.errors import InputError
from ballast.sim.words import the

MET, MISSED, UNDECIDED = "met", "missed", "undecided"
_LISTED_CELLS = 12  # past this, only the cell that meets a target best and the one that misses it most are worded


def checked(targets: Sequence[Target], measures: Mapping[str, Measure]) -> tuple[Target, ...]:
    """The targets with their metrics' proper names."""
    found = []
    for target in targets:
        measure = find_measure(measures, target.metric)
        if measure.unit == SHARE and any(abs(end) > 1 for end in target.ends if end is not None):
            raise InputError(
                f"The target for {measure.name} cannot be {target.spelled()}: it is a share, so write 0.48..0.52 "
                "or 48%..52%."
            )
        found.append(replace(target, metric=measure.name))
    return tuple(found)


def bounds(target: Target) -> tuple[float, float]:
    return -math.inf if target.low is None else target.low, math.inf if target.high is None else target.high


def standing(target: Target, ends: tuple[float, float]) -> str:
    low, high = bounds(target)
    return MET if low <= ends[0] and ends[1] <= high else MISSED if ends[1] < low or ends[0] > high else UNDECIDED


def worded(target: Target, unit: str, change: bool = False) -> str:
    low, high = (None if end is None else phrases.amount(end, unit, change=change) for end in target.ends)
    if low is None or high is None:
        return f"at most {high}" if low is None else f"at least {low}"
    return f"{low.partition(' ')[0]} to {high}"


@dataclass(frozen=True)
class Reading:
    """A figure held against its target."""

    target: Target
    measure: Measure
    estimate: Estimate
    exact: tuple[float, float] | None = None  # the interval of a quantile, which is not the estimate's

    def ends(self, alpha: float = ALPHA) -> tuple[float, float]:
        if self.exact and alpha == ALPHA:
            return self.exact
        return self.estimate.sure_interval(alpha) if self.measure.score else self.estimate.interval(alpha)

    def standing(self, alpha: float = ALPHA) -> str:
        return standing(self.target, self.ends(alpha))

    def finding(self, tests: int, where: str = "", cells: tuple[int, ...] = ()) -> Finding:
        """`tests` is the number of chances that the study had to meet a target by luck."""
        estimate, measure, verdict = self.estimate, self.measure, self.standing()
        sure = verdict == MET and self.standing(ALPHA / tests) == MET
        ends = self.exact or estimate.interval()
        figure = phrases.with_interval(estimate.value, ends, measure.unit, measure.change) if estimate.known else ""
        sentences = [
            f"Target {verdict}: {where}{the(measure.label)} {f'is {figure}' if figure else 'could not be measured'}, "
            f"and should be {worded(self.target, measure.unit, measure.change)}."
        ]
        if measure.score:
            sentences.append(phrases.unfinished_aside(estimate.unfinished))
        if verdict == MET and not sure:
            sentences.append(f"It is met so narrowly that, among {tests:,} checks, it could be luck.")
        if verdict == UNDECIDED and estimate.known:
            sentences.append(self._what_would_decide(ends))
        status = Status.ESTABLISHED if sure else Status.RULED_OUT if verdict == MISSED else Status.UNCERTAIN
        more: dict[str, Any] = {"verdict": verdict, "target": {"low": self.target.low, "high": self.target.high}}
        more |= {"unfinished": estimate.unfinished} if measure.score else {}
        importance = {MISSED: 5.0, UNDECIDED: 4.5, MET: 4.0}[verdict]
        name = measure.name
        return Finding("target", name, name, status, " ".join(sentences), estimate.value, ends, importance, cells, more)

    def _what_would_decide(self, ends: tuple[float, float]) -> str:
        if self.measure.score and self.estimate.unfinished > MANY_UNFINISHED:
            return "Those could put it on either side."
        room = min(abs(self.estimate.value - end) for end in bounds(self.target))
        needed = self.estimate.games * (((ends[1] - ends[0]) / 2 / room) ** 2 - 1) if room else math.inf
        if not needed < 1e8:
            return "It lies too near the edge to tell." if math.isfinite(sum(ends)) else "Too few games to tell."
        return f"About {phrases.about(max(needed, self.estimate.games / 4))} more games would probably tell."


def reading_of(target: Target, scope: Scope, sample: Sample) -> Reading:
    return Reading(target, scope.measures[target.metric], sample[target.metric], sample.quantiles.get(target.metric))


def target_findings(targets: Sequence[Target], scope: Scope, ledger: Ledger) -> list[Finding]:
    """Judge every cell. Each cell's summary gains its verdicts under `targets`."""
    if not targets:
        return []
    tests, several = len(targets) * len(scope.entries), len(scope.entries) > 1
    found: dict[Target, list[tuple[Entry, Finding]]] = {target: [] for target in targets}
    for sample in ledger.samples(scope.entries):
        entry = sample.entry
        for target in targets:
            where = f"with {scope.name_of(entry)}, " if several else ""
            found[target].append((entry, reading_of(target, scope, sample).finding(tests, where, (entry.index,))))
        ledger.annotate(entry, targets={target.metric: found[target][-1][1].more["verdict"] for target in targets})
    return [finding for target in targets for finding in _condensed([pair[1] for pair in found[target]], target)]


def _condensed(findings: list[Finding], target: Target) -> list[Finding]:
    """One finding leads for each target, and says how all the cells fared."""
    if len(findings) == 1:
        return findings
    low, high = bounds(target)

    def room(finding: Finding) -> float:
        inside = min(finding.ends[0] - low, high - finding.ends[1])
        return inside if math.isfinite(inside) else -math.inf

    best = max(findings, key=lambda finding: (finding.more["verdict"] == MET, room(finding)))
    worst = min(findings, key=lambda finding: (finding.more["verdict"] == MET, room(finding)))
    counts = {word: sum(finding.more["verdict"] == word for finding in findings) for word in (MET, MISSED, UNDECIDED)}
    best.text += f" Of {len(findings):,} cells, this does best: {counts[MET]:,} met it, {counts[MISSED]:,} missed it"
    best.text += f" and {counts[UNDECIDED]:,} left it undecided."
    for finding in findings:
        finding.importance = finding.importance if finding is best else 0.5
    return findings if len(findings) <= _LISTED_CELLS else [best] if best is worst else [best, worst]
