"""A sweep: what happens as these keys change?"""

from collections.abc import Sequence
from typing import Any

import numpy as np

from ballast.experiments.findings import phrases
from ballast.experiments.findings.basics import basic_claims, basic_remarks
from ballast.experiments.findings.break_even import break_evens
from ballast.experiments.findings.claims import judge
from ballast.experiments.findings.effects import effects, interactions
from ballast.experiments.findings.targets import target_findings
from ballast.experiments.kinds import steps
from ballast.experiments.kinds.base import Conclusion, Kind, Lab
from ballast.experiments.kinds.stopping import play_to_precision, short_of_precision
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.estimates import figure
from ballast.experiments.statistics.ledger import Ledger
from ballast.experiments.statistics.margins import PAIRED_LEVELS, Margins, Profile, margins_of
from ballast.experiments.statistics.measures import SHARE
from ballast.experiments.studies.grid import Axis, axes_of, variants_of
from ballast.experiments.studies.study import Study
from ballast.sim.words import the


class Sweep(Kind):
    def __init__(self, study: Study) -> None:
        super().__init__(study)
        self.axes = axes_of(study)
        variants = variants_of(study, self.axes)
        self.points = np.array([variant.point for variant in variants], int)
        entries = [self.cells.add(self.cell(params=each.params, changes=each.changes)) for each in variants]
        self.settle(entries, self.add_seconds(entries, by_default=False))
        varied = phrases.listed([f"{the(axis.label)}" for axis in self.axes])
        self.question = f"What happens with changes to {varied}?" if varied else "How do these rules play?"
        if study.variants and len(self.axes) == 1:
            self.question = "How do the variants differ?"

    def play(self, lab: Lab) -> None:
        entries, study = self.cells.entries, self.study
        if study.precision:
            play_to_precision(lab, entries, self.scope.headline, study.precision, study.games)
        else:
            lab.play(dict.fromkeys(entries, self.games))

    def conclude(self, ledger: Ledger, folder: str) -> Conclusion:
        scope = self.scope
        margins = self._margins(ledger, scope.entries)
        second = self._margins(ledger, scope.seconds) if scope.seconds else None
        claims = [*effects(scope, margins, second), *interactions(scope, margins), *basic_claims(scope, ledger)]
        findings = [
            *target_findings(self.targets, scope, ledger),
            *break_evens(scope, ledger, self.axes, self.points),
            *judge(claims),
            *basic_remarks(scope, ledger),
        ]
        for entries in (scope.entries, scope.seconds):
            for entry, point in zip(entries, self.points.tolist(), strict=False):
                ledger.annotate(entry, point=point)
        notes = short_of_precision(ledger, scope.entries, scope.headline, self.study.precision)
        if self.axes and not margins.profiles:
            notes.append("There are too few samples to tell the keys’ effects apart. Try ten or more for each key.")
        sections = {"axes": described(self.axes), "margins": [self._written(each) for each in margins.profiles]}
        return Conclusion(findings, sections, notes, steps.after_sweep(self, findings, folder))

    def _margins(self, ledger: Ledger, entries: Sequence[Entry]) -> Margins:
        crossed = [list(self.measures).index(name) for name in self.scope.core]
        return margins_of(self.axes, self.points, (sample.estimate for sample in ledger.samples(entries)), crossed)

    def _written(self, profile: Profile) -> dict[str, Any]:
        """A key's mean at each level. With only one key, the cells themselves show that."""
        names = list(self.measures) if len(self.axes) > 1 else []
        shown = set(names if len(profile.levels) <= PAIRED_LEVELS else self.scope.core) & set(names)
        metrics: dict[str, list[Any]] = {name: [] for name in names if name in shown}
        for _, mean in sorted(profile.means.items()) if metrics else ():
            lows, highs = mean.intervals()
            for index, name in enumerate(names):
                if name in shown:
                    numbers = mean.cases[0, index], lows[0, index], highs[0, index]
                    metrics[name].append(figure(*np.clip(numbers, 0, 1 if self.measures[name].unit == SHARE else None)))
        return {"axis": profile.axis.name, "levels": profile.levels, "metrics": metrics}


def described(axes: list[Axis]) -> list[dict[str, Any]]:
    return [{"name": axis.name, "label": axis.label, "levels": axis.levels, "numbers": axis.numbers} for axis in axes]
