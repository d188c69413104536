"""Each of a group's figures beside the bots'."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ballast.experiments.findings.measure.effects import Tier
from ballast.experiments.findings.measure.playtests.groups import Group
from ballast.experiments.findings.measure.playtests.rows import WHOSE, Figured
from ballast.experiments.running.cells import Entry
from ballast.experiments.schema.figures import Figure
from ballast.experiments.statistics.estimates import Estimate, mean_of
from ballast.experiments.statistics.few_games import Few, by_game, sums_by_game
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.statistics.measures import MEAN_POINTS, MINUTES, POINTS, TURNS, WIN_RATE, Measure
from ballast.sim.compile.records import Array

FEWEST_FOR_OTHERS = 5  # games; with fewer, only a group's main figures are tested
_MOST_GAMES = 20_000  # of the bots', that are looked at one by one
_UNTESTED = (MINUTES, "unfinished_rate")  # bots take no time, and never give a game up


@dataclass(frozen=True, eq=False)
class Series:
    """The bots' games that stand beside a group."""

    measurer: Measurer
    entry: Entry

    def estimate(self, measure: Measure, group: Group) -> Estimate | None:
        sample, names = self.measurer.kept([self.entry])[0], [measure.name]
        if measure.whose == WHOSE:
            places = [place for place, bot in enumerate(group.line_up, 1) if bot is None]
            names = [measure.name.replace(WHOSE, f"bot_{place}") for place in places]
        if measure.name in _UNTESTED or not all(name in sample.index and sample[name].known for name in names):
            return None
        return mean_of([sample[name] for name in names])

    def games(self, measure: Measure) -> Few:
        return by_game(self._sums, measure)

    @cached_property
    def _sums(self) -> dict[str, Array]:
        store, entry = self.measurer.store, self.entry
        parts = [matrix for _, matrix in store.read({entry.index: entry.blocks_for(_MOST_GAMES)})]
        parts.sort(key=lambda matrix: matrix[0, store.schema.columns["block"]])
        return sums_by_game(np.concatenate(parts), store.schema, entry.scoring)


@dataclass(frozen=True, eq=False)
class Pair:
    group: Group
    measure: Measure
    people: Few
    tier: Tier | None  # None if it is not to be tested
    is_main: bool
    bots: Estimate | None = None
    theirs: Few | None = None  # the bots' games one by one

    @property
    def fixed(self) -> float | None:
        """The length of every one of the bots' games, if they were enough to show that it never varies."""
        if not (self.tier and self.bots and self.measure.name == TURNS):
            return None
        low, high = self.bots.interval()
        return low if low == high else None

    @property
    def figure(self) -> Figure:
        """A length that the rules fix, as the bots' games show, is exact."""
        people, value = self.people, self.people.value
        if people.is_constant and value == self.fixed:
            return Figure().at(value, value, value)
        return Figure().at(value, *people.interval())


def pairs_of(group: Group, figures: Mapping[str, Figured], series: Series | None) -> Iterator[Pair]:
    """The main figures first. Those that only repeat another, or of which neither has seen any, are left out."""
    main = [name for name in (_headline(group, figures), TURNS) if name in figures]
    for name in dict.fromkeys([*main, *figures]):
        measure, people = figures[name].measure, figures[name].few
        bots = series.estimate(measure, group) if series else None
        if name in main or (_is_telling(measure, group) and (people.value or (bots and bots.value) or measure.score)):
            tier = Tier.MAIN if name in main else Tier.OTHER if people.games >= FEWEST_FOR_OTHERS else None
            tier = tier if bots and group.version.is_known else None
            theirs = series.games(measure) if series and bots else None
            yield Pair(group, measure, people, tier, name in main, bots, theirs)


def _headline(group: Group, figures: Mapping[str, Figured]) -> str:
    scoring = group.version.scoring
    whose = [WHOSE, *(["first_player", "side_1"][:: 1 if group.version.is_even else -1] * scoring.has_rivals)]
    on_points = [f"{each}_edge" for each in whose] + [MEAN_POINTS]
    names = [*on_points * scoring.for_points, *(f"{each}_score" for each in whose), WIN_RATE]
    return next((name for name in names if name in figures), "")


def _is_telling(measure: Measure, group: Group) -> bool:
    """Where the sides are alike, a side's result tells only of the person who likes to sit there."""
    scoring, whose = group.version.scoring, measure.whose
    if not whose:
        return measure.name != "loss_rate" or scoring.has_rivals
    if measure.change != (measure.unit == POINTS and scoring.has_rivals):
        return False
    if whose.startswith("side_"):
        telling = scoring.first_sides if len(scoring.teams) > 2 else scoring.first_sides[:-1]
        return not group.version.is_even and measure.sides in telling
    return whose != "first_player" or (scoring.has_rivals and group.version.rules.first is None)
