"""The means to play series and to measure them."""

from collections.abc import Mapping
from dataclasses import dataclass, replace

from ballast.experiments.running.cells import Entry
from ballast.experiments.running.runner import Runner
from ballast.experiments.statistics.ledger import Ledger

EXTRA = "extra"


@dataclass(frozen=True)
class Lab:
    runner: Runner
    ledger: Ledger

    def play(self, games: Mapping[Entry, int]) -> None:
        self.ensure({entry: entry.blocks_for(count) for entry, count in games.items()})

    def ensure(self, blocks: Mapping[Entry, int]) -> None:
        self.runner.ensure(blocks)

    def aside(self, series: int) -> "Lab":
        """Room for so many series that only check the study's findings. Their games are stored apart from its own."""
        own, runner = self.ledger.store, self.runner
        store = own.beside(EXTRA, replace(own.schema, stride=series))
        return Lab(Runner(runner.cells, store, runner.executor, runner.watcher), Ledger(store, self.ledger.measures))
