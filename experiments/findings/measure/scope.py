"""The series that a study is about, who played them, and which metrics they can say anything about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ballast.experiments.findings.measure.effects import Opinion, Read
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.statistics.measures import (
    MEAN_POINTS,
    MINUTES,
    POINTS,
    SHARE,
    SPREAD,
    WIN_RATE,
    Measure,
    judged_on,
    result_name,
)
from ballast.experiments.statistics.samples import Figures, Sample

SHARE_MARGIN = 0.03
RELATIVE_MARGIN = 0.05
POINTS_MARGIN = 2 * SHARE_MARGIN  # of the spread at a table: between two sides, wins have a spread of a half
SAME_BOTS = "the same bots"  # opens the name of a panel’s member that only plays them more carelessly

_DOUBT_OF_SYMMETRY = 0.02  # the chance of doubting sides that are alike; that only brings in the usual tests of them
_MOST_KEYS_NAMED = 3


def default_margin(measure: Measure, typical: float) -> float:
    return SHARE_MARGIN if measure.unit == SHARE else RELATIVE_MARGIN * (abs(typical) if typical else 1.0)


def line_up(entry: Entry) -> str:
    return (" against " if entry.scoring.has_rivals else " beside ").join(dict.fromkeys(entry.cell.bots))


def even_of(entry: Entry, metric: str) -> float:
    """For a metric on which someone is judged."""
    return 0.0 if metric.endswith(("edge", "points")) else entry.fair


def denies_symmetry(series: Sequence[Figures]) -> bool:
    """Whether the games show a side to be ahead where the rules say that none can be."""
    even = [each for each in series if each.entry.even and (each.entry.mirror or each.entry.cell.rotate)]
    return _any_uneven([(each, f"side_{side}") for each in even for side in each.entry.scoring.first_sides])


def shows_a_starter(series: Sequence[Figures]) -> bool:
    """Whether it matters which side is told that it starts, where the sides take turns at that."""
    return _any_uneven([(each, "first_player") for each in series if each.entry.first is None])


def _any_uneven(results: Sequence[tuple[Figures, str]]) -> bool:
    scores = [(each, each.name_of(whose)) for each, whose in results if each.entry.scoring.has_rivals]
    for each, name in scores:
        (low, high), fair = each.ends(name, sure=False), even_of(each.entry, name)
        if low > fair or high < fair:  # only then is the slower test worth making
            low, high = each[name].interval(_DOUBT_OF_SYMMETRY / len(scores))
            if low > fair or high < fair:
                return True
    return False


@dataclass(frozen=True)
class Players:
    """The study's series as some bots play them."""

    name: str
    measurer: Measurer
    twins: Mapping[Entry, Entry] | None = None  # None for the study's own bots

    def plays(self, entries: Sequence[Entry]) -> bool:
        return self.twins is None or all(entry in self.twins for entry in entries)

    def own(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        return entries if self.twins is None else [self.twins[entry] for entry in entries]

    def samples(self, entries: Sequence[Entry]) -> Iterator[Sample]:
        return self.measurer.samples(self.own(entries))

    def kept(self, entries: Sequence[Entry]) -> list[Figures]:
        return self.measurer.kept(self.own(entries))


@dataclass(frozen=True)
class Scope:
    entries: Sequence[Entry]
    measures: Mapping[str, Measure]
    asked: str | None = None  # the metric that the study names
    margin: float | None = None  # for the headline
    alike: bool = True  # the rules are believed where they say that the sides are alike
    assumed: bool = False  # they do not say, so that is only what is taken for granted
    has_starter: bool = True  # the game is likewise believed where it says that no side starts
    players: Sequence[Players] = ()  # once play is over: the study's own bots, then the panel
    place: str = ""  # what to call the variant, if there is only one
    idle: frozenset[str] = frozenset()  # once play is over: the metrics that say nothing of any series
    points_margin: float = 0.0  # and the smallest difference in a side's points that matters

    def observed(self, measurer: Measurer, panel: Sequence[Players]) -> "Scope":
        """After play, with the claims of symmetry and of no starter checked against every bot's games."""
        players = [Players(line_up(self.entries[0]), measurer), *panel]
        series = [each for some in players if some.plays(self.entries) for each in some.kept(self.entries)]
        alike, has_starter = not denies_symmetry(series), self.has_starter or shows_a_starter(series)
        return replace(self.scaled_to(series), players=players, alike=alike, has_starter=has_starter)

    def scaled_to(self, series: Sequence[Figures]) -> "Scope":
        """With what only games can tell: which metrics say anything, and how large a point is."""
        scale, part = (SPREAD, POINTS_MARGIN) if self.has_rivals else (MEAN_POINTS, RELATIVE_MARGIN)
        sizes = [abs(each.value(scale)) for each in series if self.for_points and each[scale].known]
        idle = frozenset(self.measures).intersection(*(each.idle for each in series))
        return replace(self, idle=idle, points_margin=part * sum(sizes) / max(len(sizes), 1))

    @property
    def main(self) -> Players:
        return self.players[0]

    def others(self, entries: Sequence[Entry]) -> list[Players]:
        return [each for each in self.players[1:] if each.plays(entries)]

    def opinions(self, entries: Sequence[Entry], read: Read) -> list[Opinion]:
        found = [Opinion(e.name, read(list(e.samples(entries))), e.own(entries)) for e in self.others(entries)]
        return [each for each in found if each.estimate.known]

    def place_of(self, entry: Entry, bots: bool = True) -> str:
        """What tells a series from the others: its rules and, if those differ too, its bots."""
        if len(entry.cell.params) > _MOST_KEYS_NAMED and len(self.entries) > 1:
            return f"in series {entry.index} of the table"
        players = line_up(entry) if bots and self.bots_differ else ""
        named = " and ".join(filter(None, (entry.name, players)))
        return f"with {named}" if named and len(self.entries) > 1 else self.place

    @cached_property
    def bots_differ(self) -> bool:
        return len(set(map(line_up, self.entries))) > 1

    def is_alike(self, entry: Entry) -> bool:
        return self.alike and entry.alike

    @property
    def for_points(self) -> bool:
        return self.entries[0].scoring.for_points

    @cached_property
    def has_rivals(self) -> bool:
        return any(entry.scoring.has_rivals for entry in self.entries)

    @property
    def tables_own(self) -> str:
        """The result of a lone team."""
        return MEAN_POINTS if self.for_points else WIN_RATE

    @cached_property
    def headline(self) -> str:
        if self.asked or not self.has_rivals:
            return self.asked or self.tables_own
        starts = self.for_points and all(entry.first == 1 for entry in self.entries)
        whose = "first_player" if self.has_starter and (starts or all(map(self.is_alike, self.entries))) else "side_1"
        mirrors = all(entry.mirror for entry in self.entries)
        return result_name(whose if mirrors else "bot_1", "points" if self.for_points else "score")

    @cached_property
    def balance(self) -> str:
        """The headline, in the form in which it can be held against even."""
        whose = self.measures[self.headline].whose
        return self.name_of(whose) if whose and not self.asked else self.headline

    def name_of(self, whose: str) -> str:
        return judged_on(whose, self.for_points, self.idle)

    def compared(self, whose: str) -> str:
        """The metric on which variants are compared. Where even differs among them, it is the distance from even."""
        if not self.has_rivals:
            return result_name(whose, "points" if self.for_points else "score")
        return result_name(whose, "edge") if self.sides_differ and not self.for_points else self.name_of(whose)

    @cached_property
    def symmetric(self) -> bool:
        return self.alike and all(entry.even and entry.mirror for entry in self.entries)

    @cached_property
    def sides_differ(self) -> bool:
        """Whether the number of rivals does, and so what an even score is."""
        return len({entry.fair for entry in self.entries}) > 1

    @cached_property
    def core(self) -> list[str]:
        """The metrics whose effects count as the main ones."""
        whose = self.measures[self.headline].whose
        leading = self.compared(whose) if whose and not self.asked else self.headline
        names = [leading, self.compared("first_player"), self.tables_own, "turns", "unfinished_rate", "draw_rate"]
        return [name for name in dict.fromkeys(names) if name in self.tested]

    @cached_property
    def tested(self) -> list[str]:
        """Every metric but those that symmetry settles, that only repeat another, or that cannot be compared."""
        return [name for name, measure in self.measures.items() if self._can_move(name, measure)]

    def is_fixed(self, name: str) -> bool:
        """Whether symmetry alone settles this result, whatever the rules."""
        measure = self.measures[name]
        if not (measure.sides and self.has_rivals):
            return False
        if measure.unit == POINTS and not measure.less and name != self.name_of(measure.whose):
            return False  # all sides' points may rise together
        if name.startswith("bot_"):
            return all(entry.mirror and (entry.cell.rotate or (self.alike and entry.even)) for entry in self.entries)
        return self.alike and all(entry.even and (entry.cell.rotate or entry.mirror) for entry in self.entries)

    def margin_for(self, name: str, typical: float = 0.0) -> float:
        measure = self.measures[name]
        if self.margin and name in (self.headline, self.balance):
            return self.margin
        is_result = measure.unit == POINTS and (measure.whose or not self.has_rivals)
        return (is_result and self.points_margin) or default_margin(measure, typical)

    def _can_move(self, name: str, measure: Measure) -> bool:
        if measure.score and self.sides_differ and measure.unit == SHARE and not measure.less and name != WIN_RATE:
            return False
        if name == self.asked or self.is_fixed(name):
            return name == self.asked
        if measure.whose:
            return name == self.compared(measure.whose) and self._has_own_result(measure)
        repeats = measure.unit == MINUTES or (name == "loss_rate" and not self.has_rivals)
        return not (repeats or name in self.idle or name.startswith("leader."))

    def _has_own_result(self, measure: Measure) -> bool:
        """Whether it is more than a partner's or the only rival's, told again."""
        if measure.whose.startswith("bot_"):
            unlike = [entry for entry in self.entries if not entry.mirror and entry.scoring.has_rivals]
            return any(measure.sides == 1 or entry.seating.places > 2 for entry in unlike)
        if measure.sides:
            telling = [measure.sides in entry.telling_sides for entry in self.entries]
            return all(telling) if self.sides_differ else any(telling)
        return (self.has_rivals and self.has_starter) or measure.whose != "first_player"
