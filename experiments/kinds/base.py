"""What every kind of study is: a plan that is checked whole, a deterministic loop of play, and a conclusion."""

from abc import ABC, abstractmethod
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, Literal

from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.judge.order import Order
from ballast.experiments.findings.measure import targets
from ballast.experiments.findings.measure.factions import matchup_tables
from ballast.experiments.findings.measure.scope import Scope
from ballast.experiments.findings.say.findings import Voice
from ballast.experiments.kinds.panel import Panel
from ballast.experiments.kinds.steps import Step
from ballast.experiments.running.cells import Cell, Cells, Entry
from ballast.experiments.running.rows import Schema
from ballast.experiments.schema.findings import Finding
from ballast.experiments.schema.summary import Axis
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.statistics.measures import SHARE, Measure, find_measure
from ballast.experiments.statistics.metric_list import measures_of
from ballast.experiments.statistics.totals import check_metrics
from ballast.experiments.studies.ranges import Target
from ballast.experiments.studies.study import DEFAULT_GAMES, MOST_GAMES, Layer, Study
from ballast.sim.errors import InputError, within
from ballast.sim.keys.params import Rules
from ballast.sim.table_record import TableRecord
from ballast.strategies.catalogue import default_bot
from ballast.strategies.training.options import NAME as TRAINED


@dataclass
class Conclusion:
    findings: list[Finding] = field(default_factory=list)
    leading: int = 0  # how many of them make the verdict
    step: Step | None = None
    sections: dict[str, Any] = field(default_factory=dict)  # further keys of the summary
    notes: list[str] = field(default_factory=list)
    files: Mapping[str, str | bytes] = field(default_factory=dict)  # further files of the results folder
    targets_met: bool = False


class Kind(ABC):
    """Making one checks the study and writes nothing.

    Which series there are, and in what order, must not depend on `games`, so that a run can be given more.
    """

    question: str
    scope: Scope
    targets: tuple[Target, ...] = ()
    is_about_bots = True  # if not, their games only stand beside people’s

    def __init__(self, study: Study) -> None:
        self.study, self.cells = study, Cells(study)
        usual = default_bot(study.roster)
        self.bots = study.bots or ((usual == TRAINED and study.trained()) or usual,)  # `effort` goes for it too
        self.games = study.games or DEFAULT_GAMES

    @abstractmethod
    def play(self, experimenter: Experimenter) -> None: ...

    @abstractmethod
    def conclude(self, measurer: Measurer, folder: str) -> Conclusion:
        """What the stored games show. They may be only a part of the plan. `folder` is for commands to try next."""

    def written_axes(self) -> list[Axis]:
        return []

    def place(self, index: int) -> tuple[list[int] | None, str | None]:
        """A series' point among those axes, and its name if it has one."""
        return None, None

    def shown(self) -> Sequence[Entry]:
        """The series whose boards and games the report shows."""
        return self.scope.entries

    def tabled(self) -> Sequence[Entry]:
        """The series that get a table of their factions' match-ups."""
        return self.scope.entries

    def rivalled(self) -> Sequence[Entry]:
        """The series whose first bot was trained to beat the others, of which the report shows a win."""
        return ()

    def advice(self) -> Literal["recommended", "nearest"] | None:
        """What the last of the series shown is, where the study puts rules forward."""
        return None

    def real_games(self) -> Sequence[tuple[str, TableRecord]]:
        """People's games that the report shows, each with its name."""
        return ()

    def may_change(self, key: str) -> bool:
        """Whether a folder is still this study's if this dotted key differs, though its series then may too."""
        return False

    def sheet_changes(self) -> Layer:
        """What the report's rule sheet lays over the study's rules."""
        return self.study.change

    def most_games(self) -> int:
        """The study's `games` with its default filled in. A folder can be given more, but never fewer."""
        stops_early = self.study.precision or (self.study.kind == "compare" and self.study.metric)
        return self.study.games or (MOST_GAMES if stops_early else DEFAULT_GAMES)

    @cached_property
    def measures(self) -> dict[str, Measure]:
        """Read it once every series has been checked."""
        return measures_of(self.study.played, self.cells.scorings, self.cells.metrics.values(), self.study.pace)

    @cached_property
    def panel(self) -> Panel:
        return Panel(self.cells, self.bots, listed=self.study.kind not in ("sweep", "tournament"))

    @property
    def voice(self) -> Voice:
        return Voice(asked=self.panel.asked)

    @property
    def vouches_for_symmetry(self) -> bool:
        """Whether the rules say when their sides are alike. If not, that is only assumed until the games are in."""
        return self.study.played.rules.is_even is not Rules.is_even

    def schema(self) -> Schema:
        return Schema.of(self.study.played, self.cells.sides, self.cells.counters, len(self.cells.entries))

    def cell(self, **given: Any) -> Cell:
        return Cell(bots=self.bots, rotate=self.study.seats == "rotate", **given)

    def settle(self, entries: Sequence[Entry]) -> None:
        """With the series known, check what the study asks of their figures."""
        study = self.study
        with within(study.game):
            check_metrics(self.cells.metrics.values(), Kind.schema(self))
        with within("metric"):
            asked = find_measure(self.measures, study.metric).name if study.metric else None
        assumed, has_starter = not self.vouches_for_symmetry, study.played.has_starter
        self.scope = Scope(entries, self.measures, asked, study.margin, assumed=assumed, has_starter=has_starter)
        headline = self.measures[self.scope.headline]
        for name, size in (("precision", study.precision), ("margin", study.margin)):
            if size and size > 0.5 and headline.unit == SHARE:
                raise InputError(f"{name} cannot be {size:g}: {headline.name} is a share, so write 0.02 or 2%.")
        if self.is_about_bots and self.scope.sides_differ and not self.scope.for_points:
            self.cells.warnings[
                "The number of sides or teams differs between variants, and with it what an even score is. So each "
                "variant’s scores are judged on their own, and variants are compared by their distance from even."
            ] = None
        with within("targets"):
            self.targets = targets.checked(self.given_targets(), self.target_measures())
        if study.strict and not self.targets:
            raise InputError("strict needs a target to guard. Give one, as in --target first_player_score=48%..52%.")
        fixed = [each.metric in self.measures and self.scope.is_fixed(each.metric) for each in self.targets]
        if fixed and all(fixed) and self.vouches_for_symmetry:
            self.cells.warnings[
                "Symmetry alone should decide every target: the rules say that the sides are alike, and so are their "
                "bots. Add a target such as first_player_score or turns."
            ] = None

    def given_targets(self) -> Sequence[Target]:
        return self.study.targets

    def target_measures(self) -> Mapping[str, Measure]:
        return self.measures

    def described_measures(self) -> Mapping[str, Measure]:
        """Those that the summary explains."""
        return self.target_measures()

    def observe(self, measurer: Measurer) -> Scope:
        """Bring the games into the scope, once play is over."""
        self.scope = self.scope.observed(measurer, self.panel.players())
        return self.scope

    def concluded(self, judged: Sequence[Judgement], order: Order, step: Step | None, **sections: Any) -> Conclusion:
        """Each series' summary gains its verdicts on the targets."""
        readings = [each for each in judged if each.verdict]
        for each in readings:
            assert each.verdict
            self.scope.main.measurer.summaries(each.effect.entries)[0].targets[each.effect.measure.name] = each.verdict
        met = all(each.verdict == "met" for each in readings)
        sections["matchups"] = matchup_tables(self.scope, self.tabled())
        return Conclusion(self.voice.say_all(order), len(order.first), step, sections, targets_met=met)
