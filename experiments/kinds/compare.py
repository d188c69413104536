"""A comparison: what does this change do, against the present rules on the same seeds?"""

from collections.abc import Iterator
from dataclasses import replace

from ballast.experiments.findings import phrases
from ballast.experiments.findings.basics import basic_claims, basic_remarks
from ballast.experiments.findings.claims import Claim, Opinion, Status, judge, verdict_on
from ballast.experiments.findings.effects import Shift, shift_claim
from ballast.experiments.findings.targets import target_findings
from ballast.experiments.kinds import steps
from ballast.experiments.kinds.base import Conclusion, Kind, Lab
from ballast.experiments.kinds.stopping import looks
from ballast.experiments.running.cells import rules_of
from ballast.experiments.statistics.estimates import ALPHA
from ballast.experiments.statistics.ledger import Ledger
from ballast.experiments.statistics.samples import Sample
from ballast.experiments.studies.changes import differences, play_alike
from ballast.experiments.studies.grid import VARIANT
from ballast.experiments.studies.study import DEFAULT_GAMES, Study
from ballast.sim.errors import InputError

BEFORE, AFTER = "the present rules", "the change"


class Compare(Kind):
    """With a `metric` or a `precision` it looks at doubling numbers of games, and stops when it has its answer.

    The k-th look may use 1/(k(k+1)) of the chance of error. Those shares add up to one, so any look's verdict holds.
    """

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        if not study.change and study.against is None:
            raise InputError("There is nothing to compare. Give --change KEY=VALUE, or an earlier run with --against.")
        self.before = self.cells.add(self.cell(earlier=study.against is not None))
        self.after = self.cells.add(self.cell(params=study.change, changes=study.change))
        before, after = rules_of(study, earlier=True), rules_of(study, study.change)
        self.differences = differences(before, after)
        if play_alike(study.played, before, after):
            given = ", ".join(study.change) or "The comparison"
            raise InputError(
                f"{given} changes nothing: those are already the rules to compare with. Give another value."
            )
        self.settle([self.before, self.after], self.add_seconds([self.before, self.after], by_default=True))
        if study.metric and self.scope.is_fixed(self.scope.headline):
            raise InputError(
                f"metric cannot be {self.scope.headline}: the sides are alike and so are their bots, so it is even by "
                "construction. Try first_player_score or turns."
            )
        if study.metric and self.scope.headline not in self.scope.tested:
            raise InputError(f"metric cannot be {self.scope.headline}: the number of sides changes, and so does even.")
        self.subject = ",".join(study.change or [each.key for each in self.differences])
        self.cause = phrases.capital(self.differences[0].doing()) if len(self.differences) == 1 else "The change"
        self.question = f"What comes of {phrases.listed([each.doing() for each in self.differences])}?"
        self.look = 0

    def play(self, lab: Lab) -> None:
        study, scope = self.study, self.scope
        if not (study.metric or study.precision):
            lab.play(dict.fromkeys(self.cells.entries, self.games))
            return
        most = self.after.blocks_for(self.most_games())
        for self.look, blocks in enumerate(looks(2), 1):
            lab.runner.ensure(dict.fromkeys(self.cells.entries, min(blocks, most)))
            if blocks >= most or self._is_settled(*lab.ledger.samples(scope.entries, blocks)):
                return

    def _is_settled(self, before: Sample, after: Sample) -> bool:
        claim = self._claim(self.scope.headline, before, after)
        if not claim.estimate.known:
            return after.games >= DEFAULT_GAMES
        verdict = verdict_on(claim, ALPHA / 2 / claim.picked_from)
        if self.study.precision:
            return verdict.ends[1] - verdict.ends[0] <= 2 * self.study.precision
        # Where unfinished games alone leave the answer open, no number of games would close it.
        hopeless = verdict.ends[1] - verdict.ends[0] <= claim.margin / 2
        return verdict.status != Status.UNCERTAIN or hopeless

    def _claim(self, name: str, before: Sample, after: Sample) -> Claim:
        shift = Shift(self.cause, self.measures[name], before[name].value, after[name].value)
        claim = shift_claim(self.scope, self.subject, shift, after[name] - before[name])
        claim = replace(claim, cells=(self.before.index, self.after.index))
        if name == self.scope.headline and self.look:
            return replace(claim, picked_from=self._spent, level=ALPHA / self._spent, weight=4.0, asked=True)
        return self._after_looks(claim)

    @property
    def _spent(self) -> int:
        return self.look * (self.look + 1)

    def _after_looks(self, claim: Claim) -> Claim:
        return replace(claim, main=False, picked_from=claim.picked_from * self._spent) if self.look else claim

    def _effects(self, ledger: Ledger) -> Iterator[Claim]:
        before, after, *seconds = ledger.samples([*self.scope.entries, *self.scope.seconds])
        for name in self.scope.tested:
            if name in self.scope.core or before[name].value or after[name].value:
                again = Opinion(self.scope.second_bot, seconds[1][name] - seconds[0][name]) if seconds else None
                yield replace(self._claim(name, before, after), again=again)

    def conclude(self, ledger: Ledger, folder: str) -> Conclusion:
        changed = replace(self.scope, entries=[self.after], seconds=self.scope.seconds[1:])
        basics = [self._after_looks(replace(each, weight=each.weight * 0.7)) for each in basic_claims(changed, ledger)]
        others = [*judge([*self._effects(ledger), *basics]), *basic_remarks(changed, ledger)]
        findings = [*target_findings(self.targets, changed, ledger), *others]
        for finding in findings:
            if finding.topic != "effect" and finding.subject != "symmetry":
                finding.text = f"After the change: {finding.text[0].lower()}{finding.text[1:]}"
        for position, entry in enumerate(self.cells.entries):
            ledger.annotate(entry, point=[position % 2], name=(BEFORE, AFTER)[position % 2])
        sections = {
            "axes": [{"name": VARIANT, "label": "rules", "levels": [BEFORE, AFTER], "numbers": None}],
            "changes": [each.written() for each in self.differences],
        }
        return Conclusion(findings, sections, steps=steps.after_change(self, findings, folder, self.study.change))
