"""An audit: what is wrong with this game?"""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from ballast.experiments.findings import phrases
from ballast.experiments.findings.basics import basic_claims, basic_remarks
from ballast.experiments.findings.claims import Finding, Status, judge
from ballast.experiments.findings.targets import target_findings
from ballast.experiments.kinds import steps
from ballast.experiments.kinds.base import Conclusion, Kind, Lab, Step
from ballast.experiments.kinds.probes import Probes
from ballast.experiments.kinds.rulings import Rulings
from ballast.experiments.kinds.topics import Dominance, Luck, Reliance, Skill, Topic, Worth
from ballast.experiments.statistics.ledger import Ledger
from ballast.experiments.studies.grid import show
from ballast.experiments.studies.study import Study
from ballast.sim.errors import InputError, unknown

BASIC = ("fairness", "completion", "length")
PROBED: dict[str, type[Topic]] = {
    "skill": Skill, "dominance": Dominance, "worth": Worth, "reliance": Reliance, "luck": Luck, "ruling": Rulings,
}  # fmt: skip
TOPICS = (*BASIC, *PROBED)
BASE_WEIGHT = 4  # the rules' own cell gets more games, as much is measured against it


class Audit(Kind):
    def __init__(self, study: Study) -> None:
        super().__init__(study)
        if wrong := [topic for topic in study.only if topic not in TOPICS]:
            raise InputError(f"only: {unknown('topic', wrong[0], TOPICS)}")
        if len(set(self.bots)) > 1:
            raise InputError("bots: an audit takes one bot, for all sides. It brings in the others that it needs.")
        self.only = study.only or TOPICS
        base = self.cells.add(self.cell())
        seconds = self.add_seconds([base], by_default=True)
        probes, second = Probes(study, base.cell), Probes(study, seconds[0].cell) if seconds else None
        self.topics = [topic(self.cells, probes, second) for name, topic in PROBED.items() if name in self.only]
        self.settle([base], seconds)
        self.question = "What is wrong with these rules?"

    def play(self, lab: Lab) -> None:
        games = dict.fromkeys([*self.scope.entries, *self.scope.seconds], BASE_WEIGHT * self.games)
        for topic in self.topics:
            games |= {entry: max(games.get(entry, 0), topic.weight * self.games) for entry in topic.entries}
        lab.play(games)

    def conclude(self, ledger: Ledger, folder: str) -> Conclusion:
        claims = [claim for claim in basic_claims(self.scope, ledger) if claim.topic in self.only]
        remarks = [remark for remark in basic_remarks(self.scope, ledger) if remark.topic in self.only]
        sections: dict[str, Any] = {}
        for topic in self.topics:
            claims += topic.claims(self.scope, ledger)
            more, section = topic.remarks(ledger)
            remarks, sections = remarks + more, sections | section
        remarks = [replace(each, importance=0.3) if each.subject == "symmetry" else each for each in remarks]
        findings = [*target_findings(self.targets, self.scope, ledger), *judge(claims), *remarks]
        notes = [self._what_more_would_add(findings)]
        notes += [f"{self.study.played.title} has no chance in it, so there is no luck to measure."] * (
            "luck" in self.study.only and not self.study.played.has_chance
        )
        following = [
            *steps.odd_games(findings, folder),
            *self._try_a_ruling(findings, folder),
            *steps.with_more_games(self, findings, folder),
        ]
        return Conclusion(findings, sections, notes, following)

    def _what_more_would_add(self, findings: Sequence[Finding]) -> str:
        open_ones = [each for each in findings if each.status == Status.UNCERTAIN]
        within = [each for each in open_ones if each.growth <= 4]
        note = f"A longer audit, with --games {4 * self.games}, would halve the width of every interval"
        if not open_ones:
            return f"{note}. It has no open question to settle."
        topics = phrases.listed(list(dict.fromkeys(each.topic for each in within)), len(TOPICS))
        note += f" and probably settle {len(within)} of the {len(open_ones)} open questions"
        return f"{note}, on {topics}." if within else f"{note}."

    def _try_a_ruling(self, findings: Sequence[Finding], folder: str) -> list[Step]:
        rulings = [each for each in findings if each.topic == "ruling" and each.status == Status.ESTABLISHED]
        if not rulings:
            return []
        ruling = max(rulings, key=lambda each: each.importance)
        change = ("--change", f"{ruling.subject}={show(ruling.more['reading'])}")
        why = "See all that the weightiest ruling changes."
        return [Step(why, (*steps.on_same_rules(self, "compare", folder), *change))]
