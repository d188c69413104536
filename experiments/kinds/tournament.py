"""A tournament: which way of playing wins?"""

from dataclasses import replace

from ballast.experiments.findings import phrases
from ballast.experiments.findings.basics import completion_claims
from ballast.experiments.findings.claims import Claim, Finding, judge
from ballast.experiments.findings.targets import target_findings
from ballast.experiments.kinds import steps
from ballast.experiments.kinds.base import Conclusion, Kind, Lab, Step
from ballast.experiments.kinds.league import League, league_cells, mix_remark
from ballast.experiments.kinds.stopping import play_to_precision, short_of_precision
from ballast.experiments.running.cells import Cell, Entry
from ballast.experiments.statistics.ledger import Ledger
from ballast.experiments.studies.grid import axes_of, describe, variants_of
from ballast.experiments.studies.ranges import MAX_CELLS
from ballast.experiments.studies.study import Study
from ballast.sim.errors import InputError
from ballast.strategies.catalogue import default_bot


class Tournament(Kind):
    def __init__(self, study: Study) -> None:
        super().__init__(study)
        self.bots = study.bots or tuple(dict.fromkeys((default_bot(study.roster), *study.roster.styles, "random")))
        self._check()
        variants = variants_of(study, axes_of(study))
        if len(variants) * len(self.bots) * (len(self.bots) - 1) // 2 > MAX_CELLS:
            raise InputError(f"That is more than {MAX_CELLS:,} cells. Use fewer bots, or samples (--samples N).")
        self.rounds: list[list[Entry]] = []
        for variant in variants:
            base = Cell(bots=self.bots[:1], params=variant.params, changes=variant.changes)
            sides = self.cells.check(base).sides
            self.rounds.append([self.cells.add(cell) for cell in league_cells(base, self.bots, sides)])
        self.settle(self.cells.entries)
        self.question = f"Which way of playing wins: {phrases.listed(self.bots, 7).replace(' and ', ' or ')}?"

    def _check(self) -> None:
        if len(self.bots) < 2:
            raise InputError("A tournament needs two or more bots. Give each with --bot, or none to play the styles.")
        if repeated := [bot for bot in self.bots if self.bots.count(bot) > 1]:
            raise InputError(f"bots names {repeated[0]} twice. A tournament takes each bot once.")
        if self.study.seats == "fixed":
            raise InputError("seats cannot be fixed in a tournament, where every pair meets on equal terms.")
        if self.study.second_opinion not in (None, "auto"):
            raise InputError("second_opinion has no meaning in a tournament. Add that bot with --bot instead.")

    def play(self, lab: Lab) -> None:
        if self.study.precision:
            play_to_precision(lab, self.cells.entries, self.scope.headline, self.study.precision, self.study.games)
        else:
            lab.play(dict.fromkeys(self.cells.entries, self.games))

    def conclude(self, ledger: Ledger, folder: str) -> Conclusion:
        claims: list[Claim] = []
        remarks: list[Finding] = []
        tables = []
        for entries in self.rounds:
            params = entries[0].cell.params
            where = f"With {describe(params)}: " if len(self.rounds) > 1 else ""
            league = League(self.bots, list(ledger.samples(entries)), where)
            claims += [*league.pair_claims(), *([league.dominance(self.bots, "bot")] if len(self.bots) > 2 else [])]
            tables.append({"params": params} | league.written(self.study.seed))
            remarks += mix_remark(tables[-1], where)
        claims = [replace(claim, margin=self.scope.margin_for("bot_1_score")) for claim in claims]
        claims += completion_claims(self.scope, ledger)
        findings = [*target_findings(self.targets, self.scope, ledger), *judge(claims), *remarks]
        notes = short_of_precision(ledger, self.scope.entries, self.scope.headline, self.study.precision)
        audit = Step("Look for faults in the rules.", steps.on_same_rules(self, "audit", folder))
        following = [*steps.with_more_games(self, findings, folder), *steps.odd_games(findings, folder), audit]
        return Conclusion(findings, {"leagues": tables}, notes, following)
