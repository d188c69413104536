"""A tuning: which numbers should be printed?"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Literal

import numpy as np

from ballast.experiments.findings.measure.effects import Reading
from ballast.experiments.findings.measure.probes import BAN, Probes
from ballast.experiments.findings.say import phrases
from ballast.experiments.kinds import steps
from ballast.experiments.kinds.base import Conclusion, Kind
from ballast.experiments.running.cells import MAIN, Cell, Entry, rules_of
from ballast.experiments.running.rows import Schema
from ballast.experiments.schema.summary import Aim, Influence, Tuning
from ballast.experiments.statistics.estimates import ALPHA
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.statistics.measures import Measure
from ballast.experiments.studies.card_sheets import sheets_with
from ballast.experiments.studies.changes import differences
from ballast.experiments.studies.ranges import Target
from ballast.experiments.studies.study import Layer, Study
from ballast.experiments.tuning import answer, finals, roll_call, steering
from ballast.experiments.tuning.bans import Bans
from ballast.experiments.tuning.candidates import GAMES_END, Candidate
from ballast.experiments.tuning.choices import FILE, Choices
from ballast.experiments.tuning.confirming import Confirmation
from ballast.experiments.tuning.dials import dials_of
from ballast.experiments.tuning.finals import Finalist
from ballast.experiments.tuning.racing import FRESH_DEALS, TRIAL, Race
from ballast.experiments.tuning.search import FINALISTS, Search
from ballast.experiments.tuning.space import Point, Space
from ballast.experiments.tuning.steering import Steering
from ballast.sim.errors import InputError, within
from ballast.sim.keys.labels import the

DEFAULT_TRIALS = 200
RULES = "rules.yaml"
_FEWEST_COLUMNS = 4  # of sides, in a tuning’s rows
_COUNTLESS = 10**100  # rule sets; the number for a long list of cards could be too long for JSON's readers
_SCOUTS = 40  # candidates checked before play, to learn which metrics there are


class Tune(Kind):
    """`games` is for the finalists only, so that more can be added without changing the search."""

    def __init__(self, study: Study) -> None:
        super().__init__(study)
        if not study.targets:
            raise InputError("There is nothing to aim at. Give a target, as in --target first_player_score=48%..52%.")
        self.space = Space(study)
        self.fresh = self.cell(deals=FRESH_DEALS)
        self.scouts = [self.cells.check(self.fresh), *self._scout()]
        self._probes = [Probes(study, entry.cell) for entry in self.scouts[:4]]
        with within("targets"):
            self.bans = Bans.of(study, self._probes, self.measures)
        self.cells.warnings |= dict.fromkeys(self.bans.warnings)
        self.settle(self.scouts)
        self.dials = dials_of(self.space.axes, self._probes[0].cards, self.bans) if self.bans.cards else {}
        self.stand_ins = self.panel.stand_ins() if study.aim == "panel" else {}
        self.for_panel = study.aim == "panel" and bool(self.panel.members)
        if self.dials and self.for_panel:
            raise InputError("aim cannot be panel where cards are tuned by their bans: that search follows one bot.")
        self.trials = study.trials or (steering.TRIALS if self.dials else DEFAULT_TRIALS)
        self.probed = [target.metric for target in self.targets if target.metric not in self.measures]
        self.aims = (*self.targets, *[GAMES_END] * all(each.metric != GAMES_END.metric for each in self.targets))
        self.rounds = 1 + len(self.panel.members)  # how often the finalists are played
        self.finalists = [self._finalist(self.fresh, None, self.space.allows_present)]
        self.search: Search | Steering | None = None
        self.confirmed = False
        self._chosen: Finalist | None = None  # the only one that a bot is trained for
        self.question = (
            f"Which values of {phrases.listed([the(axis.label) for axis in self.space.axes])} meet the targets?"
        )

    def _scout(self) -> list[Entry]:
        random, entries, errors = np.random.default_rng(0), [], []
        points = self.space.listed or []
        if not 0 < len(points) <= (self.study.trials or DEFAULT_TRIALS):
            sizes = [len(axis) for axis in self.space.axes]
            tries = [self.space.home, *(tuple(random.integers(sizes).tolist()) for _ in range(_SCOUTS))]
            points = [self.space.nearest(point, random) for point in tries]
        for point in points:
            try:
                entries.append(self.cells.check(replace(self._cell_at(point), role=TRIAL)))
            except InputError as error:
                errors.append(error)
        if not entries:
            raise InputError(f"None of the {len(points):,} candidates checked is a legal rule set. {errors[0]}")
        return entries

    def _cell_at(self, point: Point) -> Cell:
        return self.space.cell_at(point, self.fresh)

    def _finalist(self, cell: Cell, plateau: float | None, allowed: bool = True) -> Finalist:
        changes = differences(rules_of(self.study), rules_of(self.study, cell.changes), self.space.implied)
        cell = replace(
            cell, params={key: value for key, value in cell.params.items() if key in {c.key for c in changes}}
        )
        probed = list(Probes(self.study, cell).named(self.probed))
        return Finalist(Candidate.place(self.cells, replace(cell, role=MAIN), probed), changes, plateau, allowed)

    @cached_property
    def _target_measures(self) -> dict[str, Measure]:
        probes = [probe for each in self._probes for probe in each.all().values()]
        return self.measures | {probe.measure.name: probe.measure for probe in probes} | self.bans.measures

    def given_targets(self) -> Sequence[Target]:
        return self.bans.targets

    def target_measures(self) -> Mapping[str, Measure]:
        return self._target_measures

    def schema(self) -> Schema:
        """With room for candidates that are yet to be thought of."""
        styles, sides = len(self.study.roster.styles) + 2, max(_FEWEST_COLUMNS, self.study.played.most_sides)
        each = 1 + sum(
            styles**2 if name == "dominance" else 1 if name.startswith(BAN) else sides for name in self.probed
        )
        series = self.trials * (1 + len(self.stand_ins)) + self.rounds * (2 * FINALISTS + 1)
        return replace(super().schema(), sides=sides, stride=each * series)

    def most_games(self) -> int:
        return self.study.games or 0

    def shown(self) -> Sequence[Entry]:
        return (
            list(dict.fromkeys([self.finalists[0].candidate.own, self._best().candidate.own])) if self.confirmed else []
        )

    def advice(self) -> Literal["recommended", "nearest"]:
        return "recommended" if self._best().meets else "nearest"

    def sheet_changes(self) -> Layer:
        return self._best().candidate.own.cell.changes if self.confirmed else {}

    def play(self, experimenter: Experimenter) -> None:
        race = Race(
            experimenter, self.cells, self.cell(), self.space, self.aims, self.target_measures(), self.stand_ins
        )
        runner = experimenter.runner
        choices = Choices.kept_in(runner.store.folder.with_name(FILE), self.space, runner.watcher.warn)
        course = self.trials, self.study.seed, choices
        self.search = Steering(race, self.dials, *course) if self.dials else Search(race, *course)
        points = self.search.run()
        for point in points:
            if self.space.change(point):
                self.finalists.append(self._finalist(self._cell_at(point), self.search.plateau(point)))
        self._confirm(experimenter, race.tried[points[0]].held if points else [])

    def _confirm(self, experimenter: Experimenter, found: Sequence[Reading]) -> None:
        """Where the whole panel is aimed at, its untrained bots play in full, and only their answer is trained for."""
        self.panel.cover([entry for each in self.finalists for entry in each.candidate.personal])
        for each in self.finalists:
            each.candidate.others = {bot: each.candidate.played_by(self.panel.twins_of(bot)) for bot in self.stand_ins}
        Confirmation(experimenter, self.aims, self.target_measures(), self._alpha, apart=bool(self.bans.cards)).play(
            self.finalists, found, self.study.games
        )
        if self.for_panel:
            for each in self.finalists:
                self._judge(each, experimenter.measurer, self.stand_ins)
            self._chosen = best = self._best()
            self.panel.train_for(experimenter, best.candidate.personal if best.meets else [])
            self._judge(best, experimenter.measurer, [each.name for each in self.panel.players()])
        else:
            self.panel.play(experimenter)
            for each in self.finalists:
                self._judge(each, experimenter.measurer, [some.name for some in self.panel.players()])
        self.confirmed = True

    def _judge(self, finalist: Finalist, measurer: Measurer, bots: Iterable[str]) -> None:
        others = {bot: finalist.candidate.played_by(self.panel.twins_of(bot)) for bot in bots}
        for candidate in (finalist.candidate, *others.values()):
            candidate.read(measurer, self.aims, self.target_measures(), None)
        finalist.candidate.others = others if self.for_panel else {}
        finalist.judge(others, self.finalists[0].candidate, self._alpha)

    @property
    def _alpha(self) -> float:
        return ALPHA / len(self.finalists)

    def _best(self) -> Finalist:
        return self._chosen or finals.recommended(self.finalists)

    def conclude(self, measurer: Measurer, folder: str) -> Conclusion:
        if not (self.search and self.confirmed):
            return Conclusion()
        best, race, panel = self._best(), self.search.race, [each.name for each in self.panel.players()]
        # The target that Ballast adds is told of only where it is not met.
        told = [each for at, each in enumerate(best.judged) if at < len(self.targets) or each.verdict != "met"]
        roll = roll_call.RollCall.of(told, best, self.bans, self.dials, self.space)
        leading = [answer.answer(best, len(race.tried), panel), *map(self.voice.say, roll.first), *roll.summed_up()]
        sheets, on_sheets = sheets_with(self.study, self.sheet_changes(), folder)
        return Conclusion(
            findings=[*leading, *map(self.voice.say, roll.later), *answer.second_opinion(best, panel)],
            leading=len(leading),
            step=self._step(self.search, best, measurer, folder),
            sections={"tuning": self._written(self.search, measurer)},
            notes=[
                f"{len(race.skipped):,} candidates were no legal rule set, and were skipped. For example: {why}"
                for why in list(race.skipped.values())[:1]
            ]
            + on_sheets,
            files={RULES: steps.rules_file(self.study, self.sheet_changes(), answer.heading(best))} | sheets,
            targets_met=best.meets,
        )

    def _step(self, search: Search | Steering, best: Finalist, measurer: Measurer, folder: str) -> steps.Step:
        open_ones, games = best.still_open, measurer.sample(best.candidate.own).games
        if more := steps.with_more_games(self.study, games, open_ones[:1], folder):
            return more
        if open_ones and search.could_go_on and not self._is_only_trained_against(best):
            return steps.Step("Search for longer.", steps.again(folder, "--trials", str(min(10_000, 3 * self.trials))))
        arguments = "audit", self.study.game_path, "--rules", f"{folder}/{RULES}"
        return steps.Step("Look for faults in those rules.", arguments)

    def _is_only_trained_against(self, best: Finalist) -> bool:
        """No search aims at a trained bot, so a longer one would not win it over."""
        return best.confirmed and not self.stand_ins.keys() & best.unconvinced

    def _written(self, search: Search | Steering, measurer: Measurer) -> Tuning:
        keys = sorted(zip(self.space.axes, search.influence(), strict=False), key=lambda pair: -pair[1])
        entries = [entry for each in search.race.tried.values() for one in each.versions for entry in one.entries]
        return Tuning(
            success=self._best().meets,
            trials=len(search.race.tried),
            skipped=len(search.race.skipped),
            space=len(self.space.listed) if self.space.listed is not None else min(self.space.size, _COUNTLESS),
            enumerated=search.enumerated,
            games=sum(measurer.store.blocks(entry.index) * entry.block_size for entry in entries),
            targets=[
                Aim(metric=e.metric, low=e.low, high=e.high, card=self.bans.many.get(e.metric)) for e in self.aims
            ],
            keys=[Influence(key=axis.name, label=axis.label, share=share) for axis, share in keys],
            second_bot=next((each.name for each in self.panel.players()), None),
            recommended=self.finalists.index(self._best()),
            finalists=[each.written() for each in self.finalists],
        )
