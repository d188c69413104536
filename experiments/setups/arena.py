"""The games of the search. Which series are wanted depends on the games so far, so each is found by its content."""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, TypeVar

import numpy as np

from ballast.experiments.running.cells import Cell, Cells, Entry, found_by_content
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.sim.compile.records import Array
from ballast.strategies.catalogue import with_option
from ballast.strategies.drafting import Drafter

T = TypeVar("T", bound=Hashable)
Mix = tuple[tuple[Hashable, int], ...]  # layouts, each with its number of faces
Pair = tuple[str, str]  # two bots

SEARCH_DEALS = 1  # the study's own series have the usual ones, so a sweep with its seed plays the same games
_MOST_SERIES = 1_000_000
_HEATS = (40, 120, 320)  # the games of each candidate that is still in a race
_THINNING = 3


@dataclass(frozen=True)
class Rival:
    bot: str
    mix: Mix = ()  # with none, it sets up in its own way
    knows: bool = True


def numbered(mix: Mix) -> list[tuple[Hashable, range]]:
    """Each layout with its faces."""
    ends = np.cumsum([faces for _, faces in mix]).tolist()
    return [(layout, range(end - faces + 1, end + 1)) for (layout, faces), end in zip(mix, ends, strict=True)]


def line_up(drafter: Drafter[Any], bot: str, mix: Mix, rival: Rival, named: Callable[[Mix], str]) -> Pair:
    """`named` gives a mix as an option takes it: as its own text, or as a file's name."""
    other = with_option(rival.bot, drafter.own_option, named(rival.mix)) if rival.mix else rival.bot
    other = with_option(other, drafter.knowing_option, named(mix)) if rival.knows else other
    return with_option(bot, drafter.own_option, named(mix)), other


class Arena:
    def __init__(self, cells: Cells, experimenter: Experimenter, drafter: Drafter[Any], bot: str) -> None:
        self.drafter, self.bot, self.watcher = drafter, bot, experimenter.runner.watcher
        self._cells, self._side = cells, experimenter.aside(_MOST_SERIES, alike=True)
        self._numbers = self._side.measurer.store.numbers()
        self._entries: dict[tuple[Mix, Rival], Entry] = {}
        self._played: dict[Entry, int] = {}
        self._wins: dict[tuple[Entry, int], tuple[float, float]] = {}

    @property
    def games(self) -> int:
        return sum(self._played.values())

    @property
    def layouts(self) -> int:
        return len({layout for mix, rival in self._entries for layout, _ in (*mix, *rival.mix)})

    def wins(self, meetings: Sequence[tuple[Mix, Rival]], games: int) -> Array:
        """For each meeting, the two sides' shares of the wins. A game that never ends counts for neither."""
        entries = [self._entry(*meeting) for meeting in meetings]
        if new := [entry for entry in dict.fromkeys(entries) if (entry, games) not in self._wins]:
            blocks = new[0].blocks_for(games)
            self._side.ensure(dict.fromkeys(new, blocks))
            for sample in self._side.measurer.samples(new, blocks):
                own, theirs = (sample.totals[f"bot_{place}_wins"] + sample.totals["draws"] / 2 for place in (1, 2))
                self._wins[sample.entry, games] = own / sample.games, theirs / sample.games
                self._played[sample.entry] = max(self._played.get(sample.entry, 0), sample.games)
        return np.array([self._wins[entry, games] for entry in entries])

    def best_mixes(self, mixes: Iterable[Mix], rival: Rival) -> list[Mix]:
        return self._race(mixes, lambda mix: (mix, rival), 0)

    def best_rivals(self, mix: Mix, rivals: Iterable[Rival]) -> list[Rival]:
        return self._race(rivals, lambda rival: (mix, rival), 1)

    def _race(self, candidates: Iterable[T], meeting: Callable[[T], tuple[Mix, Rival]], place: int) -> list[T]:
        """All of them, best first. The better third of each heat goes on to a longer one."""
        order = list(dict.fromkeys(candidates))
        running = len(order)
        for games in _HEATS if running > 1 else ():
            wins = self.wins([meeting(each) for each in order[:running]], games)[:, place]
            order[:running] = [order[index] for index in np.argsort(-wins, kind="stable")]
            running = max(2, running // _THINNING)
        return order

    def _entry(self, mix: Mix, rival: Rival) -> Entry:
        if (mix, rival) not in self._entries:
            bots = line_up(self.drafter, self.bot, mix, rival, lambda each: self.drafter.spell(numbered(each)))
            entry = self._cells.check(Cell(bots=bots, deals=SEARCH_DEALS, role="trial"))
            self._entries[mix, rival] = found_by_content(entry, self._numbers)
        return self._entries[mix, rival]
