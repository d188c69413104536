"""The means to play series and to measure them."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import dataclass, replace

from ballast.experiments.running.cells import Entry
from ballast.experiments.running.runner import Runner
from ballast.experiments.statistics.measurer import Measurer
from ballast.sim.errors import CodeFailed

EXTRA, CARDS = "extra", "bans"  # folders of a run


@dataclass(frozen=True)
class Experimenter:
    runner: Runner
    measurer: Measurer

    def play(self, games: Mapping[Entry, int]) -> None:
        self.ensure({entry: entry.blocks_for(count) for entry, count in games.items()})

    def ensure(self, blocks: Mapping[Entry, int]) -> None:
        self.measurer.running.expect(blocks)
        self.runner.ensure(blocks)

    @contextmanager
    def unasked(self, what: str, notes: list[str]) -> Iterator[None]:
        """For play that the study did not ask for. If a user's code fails in it, the study stands, with a note."""
        try:
            yield
        except CodeFailed as failure:
            self.runner.executor.stop[0] = 0  # which the failure set, to end the tasks beside it
            notes.append(f"{what}, as the code failed: {str(failure).partition(' That was in game')[0]}")

    def aside(self, series: int, folder: str = EXTRA, alike: bool = False) -> "Experimenter":
        """Room for so many series that only check the study's findings. Their games are stored apart from its own."""
        own, runner = self.measurer.store, self.runner
        store = own.beside(folder, replace(own.schema, stride=series))
        return Experimenter(
            Runner(runner.cells, store, runner.executor, runner.watcher, alike), Measurer(store, self.measurer.measures)
        )
