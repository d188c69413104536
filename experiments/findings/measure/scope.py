"""The series that a study is about, who played them, and which metrics they can say anything about."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

from ballast.experiments.findings.measure.effects import Opinion, Read
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.ledger import Ledger
from ballast.experiments.statistics.measures import MINUTES, SHARE, Measure
from ballast.experiments.statistics.samples import Figures, Sample

SHARE_MARGIN = 0.03
RELATIVE_MARGIN = 0.05
SAME_BOTS = "the same bots"  # opens the name of a panel’s member that only plays them more carelessly

_DOUBT_OF_SYMMETRY = 0.02  # the chance of doubting sides that are alike; that only brings in the usual tests of them
_MOST_KEYS_NAMED = 3


def default_margin(measure: Measure, typical: float) -> float:
    return SHARE_MARGIN if measure.unit == SHARE else RELATIVE_MARGIN * (abs(typical) if typical else 1.0)


def line_up(entry: Entry) -> str:
    return " against ".join(dict.fromkeys(entry.cell.bots))


def denies_symmetry(series: Sequence[Figures]) -> bool:
    """Whether the games show a side to be ahead where the rules say that none can be."""
    even = [each for each in series if each.entry.even and (each.entry.mirror or each.entry.cell.rotate)]
    scores = [(each, f"side_{side + 1}_score") for each in even for side in range(each.entry.sides)]
    for each, name in scores:
        low, high = each.ends(name, sure=False)
        if low > each.entry.fair or high < each.entry.fair:  # only then is the slower test worth making
            low, high = each[name].interval(_DOUBT_OF_SYMMETRY / len(scores))
            if low > each.entry.fair or high < each.entry.fair:
                return True
    return False


@dataclass(frozen=True)
class Players:
    """The study's series as some bots play them."""

    name: str
    ledger: Ledger
    twins: Mapping[Entry, Entry] | None = None  # None for the study's own bots

    def plays(self, entries: Sequence[Entry]) -> bool:
        return self.twins is None or all(entry in self.twins for entry in entries)

    def own(self, entries: Sequence[Entry]) -> Sequence[Entry]:
        return entries if self.twins is None else [self.twins[entry] for entry in entries]

    def samples(self, entries: Sequence[Entry]) -> Iterator[Sample]:
        return self.ledger.samples(self.own(entries))

    def kept(self, entries: Sequence[Entry]) -> list[Figures]:
        return self.ledger.kept(self.own(entries))


@dataclass(frozen=True)
class Scope:
    entries: Sequence[Entry]
    measures: Mapping[str, Measure]
    asked: str | None = None  # the metric that the study names
    margin: float | None = None  # for the headline
    alike: bool = True  # the rules are believed where they say that the sides are alike
    players: Sequence[Players] = ()  # once play is over: the study's own bots, then the panel
    place: str = ""  # what to call the variant, if there is only one

    def observed(self, ledger: Ledger, panel: Sequence[Players]) -> "Scope":
        """After play, with the rules' claim of symmetry checked against every bot's games."""
        players = [Players(line_up(self.entries[0]), ledger), *panel]
        series = [each for some in players if some.plays(self.entries) for each in some.kept(self.entries)]
        return replace(self, players=players, alike=not denies_symmetry(series))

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

    @cached_property
    def headline(self) -> str:
        if self.asked or not all(entry.mirror for entry in self.entries):
            return self.asked or "bot_1_score"
        return "first_player_score" if all(map(self.is_alike, self.entries)) else "side_1_score"

    @cached_property
    def symmetric(self) -> bool:
        return self.alike and all(entry.even and entry.mirror for entry in self.entries)

    @cached_property
    def sides_differ(self) -> bool:
        return len({entry.sides for entry in self.entries}) > 1

    @cached_property
    def core(self) -> list[str]:
        """The metrics whose effects count as the main ones."""
        names = dict.fromkeys([self.headline, "first_player_score", "turns", "unfinished_rate", "draw_rate"])
        return [name for name in names if name in self.tested]

    @cached_property
    def tested(self) -> list[str]:
        """Every metric but those that symmetry settles, that only repeat another, or that cannot be compared."""
        return [name for name, measure in self.measures.items() if self._can_move(name, measure)]

    def is_fixed(self, name: str) -> bool:
        """Whether symmetry alone settles this score, whatever the rules."""
        if not self.measures[name].sides:
            return False
        if name.startswith("bot_"):
            return all(entry.mirror and (entry.cell.rotate or (self.alike and entry.even)) for entry in self.entries)
        return self.alike and all(entry.even and (entry.cell.rotate or entry.mirror) for entry in self.entries)

    def margin_for(self, name: str, typical: float = 0.0) -> float:
        return self.margin if self.margin and name == self.headline else default_margin(self.measures[name], typical)

    def _can_move(self, name: str, measure: Measure) -> bool:
        if name != self.asked and (measure.less or measure.unit == "points" or name.startswith(("leader.", "loss_"))):
            return False
        if measure.score and self.sides_differ:
            return False
        if name == self.asked or self.is_fixed(name):
            return name == self.asked
        if name.startswith("bot_") and measure.sides and all(entry.mirror for entry in self.entries):
            return False
        mirrors_the_first = measure.sides == 2 and all(entry.sides == 2 for entry in self.entries)
        return measure.unit != MINUTES and not mirrors_the_first
