"""What every kind of study is: a plan that is checked whole, a deterministic loop of play, and a conclusion."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from ballast.experiments.findings import targets
from ballast.experiments.findings.claims import Finding
from ballast.experiments.findings.scope import Scope, default_headline
from ballast.experiments.running.cells import SECOND, Cell, Cells, Entry
from ballast.experiments.running.rows import Schema
from ballast.experiments.running.runner import Runner
from ballast.experiments.statistics.ledger import Ledger
from ballast.experiments.statistics.measures import SHARE, Measure, find_measure, measures_of
from ballast.experiments.studies.ranges import Target
from ballast.experiments.studies.study import DEFAULT_GAMES, MOST_GAMES, Layer, Study
from ballast.sim.errors import InputError, within
from ballast.strategies.catalogue import Entrant, default_bot, find_bot, with_option

SECOND_LEVEL, SECOND_BLUNDER = "casual", 0.1


@dataclass(frozen=True)
class Lab:
    """The means to play cells and to measure them."""

    runner: Runner
    ledger: Ledger

    def play(self, games: Mapping[Entry, int]) -> None:
        self.runner.ensure({entry: entry.blocks_for(count) for entry, count in games.items()})


@dataclass(frozen=True)
class Step:
    """Something to try next."""

    why: str
    arguments: tuple[str, ...]  # of the `ballast` command


@dataclass
class Conclusion:
    findings: list[Finding]
    sections: dict[str, Any] = field(default_factory=dict)  # further keys of the summary
    notes: list[str] = field(default_factory=list)
    steps: list[Step] = field(default_factory=list)
    files: dict[str, str] = field(default_factory=dict)  # further files of the results folder
    targets_met: bool | None = None  # by default, whether every target's finding says so


class Kind(ABC):
    """Making one checks the study and writes nothing.

    Which cells there are, and in what order, must not depend on `games`, so that a run can be given more.
    """

    question: str
    scope: Scope
    targets: tuple[Target, ...] = ()

    def __init__(self, study: Study) -> None:
        self.study, self.cells = study, Cells(study)
        self.bots = study.bots or (default_bot(study.roster),)
        self.games = study.games or DEFAULT_GAMES

    @abstractmethod
    def play(self, lab: Lab) -> None: ...

    @abstractmethod
    def conclude(self, ledger: Ledger, folder: str) -> Conclusion:
        """What the stored games show. They may be only a part of the plan. `folder` is for commands to try next."""

    def shown(self) -> Sequence[Entry]:
        """The cells whose boards and games the report shows."""
        return self.scope.entries

    def sheet_changes(self) -> Layer:
        """What the report's rule sheet lays over the study's rules."""
        return self.study.change

    def most_games(self) -> int:
        """The study's `games` with its default filled in. A folder can be given more, but never fewer."""
        stops_early = self.study.precision or (self.study.kind == "compare" and self.study.metric)
        return self.study.games or (MOST_GAMES if stops_early else DEFAULT_GAMES)

    @cached_property
    def measures(self) -> dict[str, Measure]:
        """Read it once every cell has been checked."""
        return measures_of(self.study.played, self.cells.sides, self.cells.metrics.values(), self.study.pace)

    def schema(self) -> Schema:
        reasons = tuple(self.study.played.reasons)
        return Schema(self.cells.sides, reasons, tuple(self.cells.counters), len(self.cells.entries))

    def cell(self, **given: Any) -> Cell:
        return Cell(bots=self.bots, rotate=self.study.seats == "rotate", **given)

    def second_bots(self, by_default: bool) -> tuple[str, ...]:
        """The line-up for a second opinion, or none."""
        asked, levels = self.study.second_opinion, self.study.roster.levels
        if asked is None or (asked == "auto" and not by_default):
            return ()
        if asked != "auto":
            if len(set(self.bots)) > 1:
                raise InputError("second_opinion names one bot, but unlike bots are playing. Use auto, or none.")
            if self._entrant(asked).plays_as(self._entrant(self.bots[0])):
                raise InputError(f"second_opinion cannot be {asked}: that is the bot that is playing. Name another.")
            return (asked,)
        entrants = [self._entrant(bot) for bot in self.bots]
        if len(set(self.bots)) == 1 and SECOND_LEVEL in levels:
            is_playing = entrants[0].plays_as(self._entrant(SECOND_LEVEL))
            return (default_bot(self.study.roster) if is_playing else SECOND_LEVEL,)
        if all(each.bot.name == "random" or each.options.blunder == 1 for each in entrants):
            return ()  # more blunders would not make them other players
        return tuple(
            with_option(each.spec, "blunder", f"{min(1.0, each.options.blunder + SECOND_BLUNDER):g}")
            for each in entrants
        )

    def _entrant(self, spec: str) -> Entrant:
        return find_bot(self.study.roster, spec, self.study.documents())

    def add_seconds(self, entries: Iterable[Entry], by_default: bool) -> list[Entry]:
        bots = self.second_bots(by_default)
        return [self.cells.add(replace(entry.cell, bots=bots, role=SECOND)) for entry in entries] if bots else []

    def settle(self, entries: Sequence[Entry], seconds: Sequence[Entry] = ()) -> None:
        """With the cells known, check what the study asks of their figures."""
        study = self.study
        with within("metric"):
            headline = find_measure(self.measures, study.metric or default_headline(entries))
        for name, size in (("precision", study.precision), ("margin", study.margin)):
            if size and size > 0.5 and headline.unit == SHARE:
                raise InputError(f"{name} cannot be {size:g}: {headline.name} is a share, so write 0.02 or 2%.")
        self.scope = Scope(entries, self.measures, headline.name, study.margin, seconds)
        if self.scope.sides_differ:
            self.cells.warnings[
                "The number of sides differs between cells, and with it what an even score is. So each cell’s scores "
                "are judged on their own, and no change in a score is put down to a rule."
            ] = None
        with within("targets"):
            self.targets = targets.checked(study.targets, self.target_measures())
        if study.strict and not self.targets:
            raise InputError("strict needs a target to guard. Give one, as in --target first_player_score=48%..52%.")
        if self.targets and all(
            each.metric in self.measures and self.scope.is_fixed(each.metric) for each in self.targets
        ):
            self.cells.warnings[
                "Symmetry alone decides every target: the sides are alike and so are their bots, so those scores are "
                "even whatever the rules. Add a target such as first_player_score or turns."
            ] = None

    def target_measures(self) -> Mapping[str, Measure]:
        return self.measures
