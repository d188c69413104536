"""A tournament: which way of playing wins?"""

from collections.abc import Sequence

from ballast.experiments.findings.judge.budget import judge
from ballast.experiments.findings.judge.harm import is_problem
from ballast.experiments.findings.judge.order import Order, for_tournament
from ballast.experiments.findings.measure.effects import Effect
from ballast.experiments.findings.measure.league import League, league_cells
from ballast.experiments.findings.measure.series import completion
from ballast.experiments.findings.measure.targets import readings
from ballast.experiments.findings.say import bots, phrases
from ballast.experiments.kinds import steps
from ballast.experiments.kinds.base import Conclusion, Kind
from ballast.experiments.kinds.stopping import play_to_precision, short_of_precision
from ballast.experiments.running.cells import Cell, Entry
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.studies.grid import axes_of, variants_of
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
            raise InputError(f"That is more than {MAX_CELLS:,} series. Use fewer bots, or samples (--samples N).")
        self.rounds: list[list[Entry]] = []
        for variant in variants:
            base = Cell(bots=self.bots[:1], params=variant.params, changes=variant.changes)
            scoring = self.cells.check(base).scoring
            cells = league_cells(base, self.bots, scoring)
            self.rounds.append([self.cells.add(cell, share=not scoring.has_rivals) for cell in cells])
        self.panel.cover(self.cells.entries)
        self.settle(self.cells.entries)
        self.question = f"Which way of playing wins: {phrases.listed(self.bots, 7, 'or')}?"

    def tabled(self) -> Sequence[Entry]:
        return ()

    def _check(self) -> None:
        if len(self.bots) < 2:
            raise InputError("A tournament needs two or more bots. Give each with --bot, or none to play the styles.")
        if repeated := [bot for bot in self.bots if self.bots.count(bot) > 1]:
            raise InputError(f"bots names {repeated[0]} twice. A tournament takes each bot once.")
        if self.study.seats == "fixed":
            raise InputError("seats cannot be fixed in a tournament, where every pair meets on equal terms.")
        if self.study.second_opinion not in (None, "auto"):
            raise InputError("second_opinion has no meaning in a tournament. Add that bot with --bot instead.")

    def play(self, experimenter: Experimenter) -> None:
        if self.study.precision:
            play_to_precision(
                experimenter, self.cells.entries, self.scope.headline, self.study.precision, self.study.games
            )
            self.panel.play(experimenter)
        else:
            self.panel.play_after(experimenter, dict.fromkeys(self.cells.entries, self.games))

    def conclude(self, measurer: Measurer, folder: str) -> Conclusion:
        scope, tables, mixes = self.observe(measurer), [], []
        effects: list[Effect] = [*readings(self.targets, scope), *completion(scope, scope.entries)]
        for entries in self.rounds:
            league = League(self.bots, list(measurer.samples(entries)), scope.place_of(entries[0], bots=False))
            effects += [*league.duels(scope), *([league.dominance(scope)] if len(self.bots) > 2 else [])]
            tables.append(league.table(entries[0].cell.params, self.study.seed))
            mixes += bots.mix(tables[-1], league.place)
        judged = judge(effects)
        order = for_tournament(judged, self.bots[0])
        conclusion = self.concluded(judged, order, self._step(order, folder), leagues=tables)
        conclusion.findings[conclusion.leading : conclusion.leading] = mixes
        conclusion.leading += len(mixes[:1])
        conclusion.notes = short_of_precision(measurer, scope.entries, scope.headline, self.study.precision)
        return conclusion

    def _step(self, order: Order, folder: str) -> steps.Step:
        open_ones = [each for each in order.first[:1] if each.status == "uncertain"]
        if more := steps.with_more_games(self.study, self.games, open_ones, folder):
            return more
        if any(
            each.effect.topic == "completion" and each.own == "established" and is_problem(each) for each in order.first
        ):
            return steps.Step(
                "List the games that never ended, to replay.", ("games", folder, "--where", "outcome=unfinished")
            )
        return steps.audit(self.study, "Look for faults in the rules.", folder, {})
