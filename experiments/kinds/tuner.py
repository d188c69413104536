"""What every tuning does, whatever it searches among: race candidates, confirm finalists, and give one answer."""

from abc import abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Generic, Literal, Protocol, TypeVar

from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.measure.effects import Reading
from ballast.experiments.findings.measure.probes import BAN, Probes
from ballast.experiments.kinds import steps, unconvinced
from ballast.experiments.kinds.base import Conclusion, Kind
from ballast.experiments.running.cells import MAIN, Entry
from ballast.experiments.running.rows import Schema
from ballast.experiments.schema.findings import Finding
from ballast.experiments.schema.summary import Aim, Tuning
from ballast.experiments.statistics.estimates import ALPHA
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.statistics.measures import Measure
from ballast.experiments.studies.card_sheets import sheets_with
from ballast.experiments.studies.changes import Difference
from ballast.experiments.studies.ranges import Target
from ballast.experiments.studies.study import Layer, Study
from ballast.experiments.tuning import answer, finals
from ballast.experiments.tuning.bans import Bans
from ballast.experiments.tuning.candidates import GAMES_END, Candidate
from ballast.experiments.tuning.choices import FILE, Choices
from ballast.experiments.tuning.confirming import Confirmation
from ballast.experiments.tuning.finals import Finalist
from ballast.experiments.tuning.racing import FRESH_DEALS, TRIAL, Race
from ballast.experiments.tuning.roll_call import RollCall
from ballast.experiments.tuning.search import FINALISTS
from ballast.experiments.tuning.space import AnySpace, Point
from ballast.sim.errors import InputError, within

RULES = "rules.yaml"
_FEWEST_COLUMNS = 4  # of sides, in a tuning’s rows


class Course(Protocol):
    """A way of searching."""

    @property
    def enumerated(self) -> bool: ...

    @property
    def could_go_on(self) -> bool: ...

    def run(self) -> list[Point]: ...

    def plateau(self, point: Point) -> float | None: ...


S = TypeVar("S", bound=AnySpace)
C = TypeVar("C", bound=Course)


class Tuner(Kind, Generic[S, C]):
    """`games` is for the finalists only, so that more can be added without changing the search."""

    trials: int
    race: Race[S]  # once play has begun
    search: C

    def __init__(self, study: Study, space: S, samples: Sequence[Point], has_present: bool = True) -> None:
        """`samples` are checked before play, to learn which metrics there are."""
        super().__init__(study)
        self.space, self.fresh = space, self.cell(deals=FRESH_DEALS)
        self.scouts = [*([self.cells.check(self.fresh)] if has_present else ()), *self._scout(samples)]
        self.probes = [Probes(study, entry.cell) for entry in self.scouts[:4]]
        with within("targets"):
            self.bans = Bans.of(study, self.probes, self.measures)
        self.cells.warnings |= dict.fromkeys(self.bans.warnings)
        self.settle(self.scouts)
        self.for_panel = study.aim == "panel" and bool(self.panel.members)
        self.stand_ins = self.panel.stand_ins() if self.for_panel else {}
        self.probed = [target.metric for target in self.targets if target.metric not in self.measures]
        self.aims = (*self.targets, *[GAMES_END] * all(each.metric != GAMES_END.metric for each in self.targets))
        self.present = self._finalist(None, allowed=space.allows_present) if has_present else None
        self.finalists = [self.present] if self.present else []
        self.confirmed = False
        self._chosen: Finalist | None = None  # the only one that a bot is trained for

    @abstractmethod
    def course(self, choices: Choices) -> C: ...

    @abstractmethod
    def changes_at(self, point: Point) -> Sequence[Difference]: ...

    @abstractmethod
    def said(self, best: Finalist, panel: Sequence[str]) -> Finding:
        """The verdict's first sentences."""

    @abstractmethod
    def completed(self, tuning: Tuning, measurer: Measurer) -> Tuning:
        """With what only this kind of space can tell."""

    def _scout(self, points: Sequence[Point]) -> list[Entry]:
        entries, errors = [], []
        for point in points:
            try:
                entries.append(self.cells.check(replace(self.space.cell_at(point, self.fresh), role=TRIAL)))
            except InputError as error:
                errors.append(error)
        if not entries:
            raise InputError(f"None of the {len(points):,} candidates checked is a legal rule set. {errors[0]}")
        return entries

    def _finalist(self, point: Point | None, plateau: float | None = None, allowed: bool = True) -> Finalist:
        """With no point, the present rules."""
        cell, changes = (
            (self.fresh, []) if point is None else (self.space.cell_at(point, self.fresh), self.changes_at(point))
        )
        keys = {each.key for each in changes}
        cell = replace(cell, params={key: value for key, value in cell.params.items() if key in keys}, role=MAIN)
        probed = list(Probes(self.study, cell).named(self.probed))
        return Finalist(Candidate.place(self.cells, cell, probed), changes, plateau, allowed, point)

    @cached_property
    def _target_measures(self) -> dict[str, Measure]:
        probes = [probe for each in self.probes for probe in each.all().values()]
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
        series = self.trials * (1 + len(self.stand_ins)) + (1 + len(self.panel.members)) * (2 * FINALISTS + 1)
        return replace(super().schema(), sides=sides, stride=each * series)

    def most_games(self) -> int:
        return self.study.games or 0

    def shown(self) -> Sequence[Entry]:
        both = filter(None, [self.present, self.best()]) if self.confirmed else ()
        return list(dict.fromkeys(each.candidate.own for each in both))

    def advice(self) -> Literal["recommended", "nearest"]:
        return "recommended" if self.finalists and self.best().meets else "nearest"

    def sheet_changes(self) -> Layer:
        return self.best().candidate.own.cell.changes if self.confirmed else {}

    def play(self, experimenter: Experimenter) -> None:
        aims, runner = (self.aims, self.target_measures()), experimenter.runner
        self.race = Race(experimenter, self.cells, self.cell(), self.space, *aims, self.stand_ins)
        self.search = self.course(Choices.kept_in(runner.store.folder.with_name(FILE), self.space, runner.watcher.warn))
        points = self.search.run()
        self.finalists += [
            self._finalist(each, self.search.plateau(each)) for each in points if self.space.change(each)
        ]
        self._confirm(experimenter, self.race.tried[points[0]].held if points else [])

    def _confirm(self, experimenter: Experimenter, found: Sequence[Reading]) -> None:
        """Where the whole panel is aimed at, its untrained bots play in full, and only their answer is trained for."""
        self.panel.cover([entry for each in self.finalists for entry in each.candidate.personal])
        for each in self.finalists:
            each.candidate.others = {bot: each.candidate.played_by(self.panel.twins_of(bot)) for bot in self.stand_ins}
        apart, in_order = bool(self.bans.cards), self.study.aim == "panel"
        confirmation = Confirmation(experimenter, self.aims, self.target_measures(), self._alpha, apart, in_order)
        confirmation.play(self.finalists, found, self.study.games, self.only_for_show())
        if self.for_panel:
            for each in self.finalists:
                self._judge(each, experimenter.measurer, self.stand_ins)
            self._chosen = best = self.best()
            self.panel.train_for(experimenter, best.candidate.personal if best.meets else [])
            self._judge(best, experimenter.measurer, [each.name for each in self.panel.players()])
        else:
            self.panel.play(experimenter)
            for each in self.finalists:
                self._judge(each, experimenter.measurer, [some.name for some in self.panel.players()])
        self.confirmed = True

    def only_for_show(self) -> Finalist | None:
        """A finalist that cannot be the answer, and so needs few games."""
        return None

    def _judge(self, finalist: Finalist, measurer: Measurer, bots: Iterable[str]) -> None:
        others = {bot: finalist.candidate.played_by(self.panel.twins_of(bot)) for bot in bots}
        for candidate in (finalist.candidate, *others.values()):
            candidate.read(measurer, self.aims, self.target_measures(), None)
        finalist.candidate.others = others if self.for_panel else {}
        finalist.judge(others, self.present.candidate if self.present else None, self._alpha)

    @property
    def _alpha(self) -> float:
        return ALPHA / len(self.finalists)

    def best(self) -> Finalist:
        return self._chosen or finals.recommended(self.finalists)

    def roll_call(self, told: Sequence[Judgement]) -> RollCall:
        return RollCall.of(told, self.best(), self.bans, {}, ())

    def conclude(self, measurer: Measurer, folder: str) -> Conclusion:
        if not self.confirmed:
            return Conclusion()
        best, skipped, panel = self.best(), self.race.skipped, [each.name for each in self.panel.players()]
        # The target that Ballast adds is told of only where it is not met.
        told = [each for at, each in enumerate(best.judged) if at < len(self.targets) or each.verdict != "met"]
        roll = self.roll_call(told)
        leading = [self.said(best, panel), *map(self.voice.say, roll.first), *roll.summed_up()]
        sheets, on_sheets = sheets_with(self.study, self.sheet_changes(), folder)
        return Conclusion(
            findings=[*leading, *map(self.voice.say, roll.later), *answer.second_opinion(best, panel)],
            leading=len(leading),
            step=self._step(best, measurer, folder),
            sections={"tuning": self.completed(self._written(measurer), measurer)},
            notes=[
                f"{len(skipped):,} candidates were no legal rule set, and were skipped. For example: {why}"
                for why in list(skipped.values())[:1]
            ]
            + on_sheets,
            files={RULES: steps.rules_file(self.study, self.sheet_changes(), answer.heading(best))} | sheets,
            targets_met=best.meets,
        )

    def _step(self, best: Finalist, measurer: Measurer, folder: str) -> steps.Step:
        """No search aims at a trained bot, so a longer one would not win it over."""
        open_ones, games = best.still_open, measurer.sample(best.candidate.own).games
        if more := steps.with_more_games(self.study, games, open_ones[:1], folder):
            return more
        is_searched_for = not best.confirmed or self.stand_ins.keys() & best.unconvinced
        if is_searched_for and self.search.could_go_on:
            return steps.Step("Search for longer.", steps.again(folder, "--trials", str(min(10_000, 3 * self.trials))))
        rules = self.study.game_path, "--rules", f"{folder}/{RULES}"
        audit = steps.Step("Look for faults in those rules.", ("audit", *rules))
        return (
            unconvinced.house_rules(self.study, best, folder)
            or unconvinced.more_trainings(self.study, best, rules)
            or audit
        )

    def _written(self, measurer: Measurer) -> Tuning:
        entries = [entry for each in self.race.tried.values() for one in each.versions for entry in one.entries]
        return Tuning(
            success=self.best().meets,
            trials=len(self.race.tried),
            skipped=len(self.race.skipped),
            space=0,
            enumerated=self.search.enumerated,
            games=sum(measurer.store.blocks(entry.index) * entry.block_size for entry in entries),
            targets=[
                Aim(metric=e.metric, low=e.low, high=e.high, card=self.bans.many.get(e.metric)) for e in self.aims
            ],
            keys=[],
            second_bot=next((each.name for each in self.panel.players()), None),
            recommended=self.finalists.index(self.best()),
            finalists=[each.written() for each in self.finalists],
        )
