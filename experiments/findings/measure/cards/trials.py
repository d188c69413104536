"""The series that an audit of cards thinks of as it goes. They are stored apart from the study's own."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import replace

from ballast.experiments.findings.measure.probes import Probe, Probes
from ballast.experiments.running.cells import Cell, Cells, Entry, found_by_content
from ballast.experiments.statistics.estimates import Estimate
from ballast.experiments.statistics.experimenter import CARDS, Experimenter
from ballast.experiments.statistics.samples import Sample
from ballast.experiments.statistics.usage import Usage
from ballast.sim.cards import Listed
from ballast.sim.errors import InputError
from ballast.strategies.catalogue import with_option
from ballast.strategies.training.options import EFFORT, NAME, nested

ROLE = "cards"
Names = tuple[str, ...]

_MOST_SERIES = 100_000
_ADAPTING = 0.04  # of the effort, for each training of a bot that learns to do without a card


class Trials:
    def __init__(self, cells: Cells, experimenter: Experimenter, effort: float) -> None:
        """Which series are wanted depends on the games so far, so one that is stored is known by its content."""
        self._cells, self._side, self._effort = cells, experimenter.aside(_MOST_SERIES, CARDS), effort
        self._numbers = self._side.measurer.store.numbers()
        self.played = 0  # games

    def stage(self, text: str) -> None:
        self._side.runner.watcher.stage(text)

    def allows(self, cell: Cell) -> bool:
        with suppress(InputError):
            return bool(self._cells.check(cell))
        return False

    def _numbered(self, cell: Cell) -> Entry:
        entry = self._cells.check(cell)
        return found_by_content(entry, self._numbers)

    def census(self, cell: Cell, games: int, names: Sequence[str], betters: Mapping[str, frozenset[str]]) -> Usage:
        usage = Usage.of(self._side.runner, self._cells.check(cell), games, names, betters)
        self.played += usage.games
        return usage

    def adapter(self, bot: str) -> str | None:
        """The bot that starts from this one and goes on training against it, if one can."""
        study = self._cells.study
        if not (self._effort and study.entrant(NAME).needs_training):
            return None
        spec = with_option(f"{NAME}:effort={max(_ADAPTING * self._effort, EFFORT.low):g}", "against", nested(bot))
        rival = study.entrant(spec)
        assert rival.target
        return spec if rival.target.needs_training or rival.target.trained or rival.base is rival.target else None

    def bans(
        self, base: Cell, banned: Sequence[Sequence[Listed]], games: int, adapter: str | None = None
    ) -> dict[Names, Estimate]:
        """What a side loses by each ban.

        Further training gains a little by itself, so an adapted bot is held against one that had as much and no ban.
        """
        if not banned:
            return {}
        probes = Probes(self._cells.study, base)
        others = [probes.bot] * (len(probes.scoring.teams) - 1)
        usual = self._numbered(replace(base, bots=(adapter or probes.bot, *others), rotate=True))
        offered = [probes.ban(cards, adapter) for cards in banned]
        cells = [
            replace(each.cells[0], role="lack") if each.cells[0].changes != base.changes else each.cells[0]
            for each in offered
        ]
        entries, blocks = [self._numbered(cell) for cell in cells], usual.blocks_for(games)
        self._side.ensure(dict.fromkeys([usual, *entries], blocks))
        self.played += blocks * sum(each.block_size for each in (usual, *entries))
        control, samples = self._side.measurer.sample(usual, blocks), self._side.measurer.samples(entries, blocks)
        return {
            tuple(card.name for card in cards): _loss(probe, sample, control)
            for cards, probe, sample in zip(banned, offered, samples, strict=True)
        }


def _loss(probe: Probe, sample: Sample, control: Sample) -> Estimate:
    if probe.paired:
        return probe.paired(sample, control)
    return probe.against([sample], control) if probe.one_sided else control.result("bot_1") - sample.result("bot_1")
