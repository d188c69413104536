"""The one primitive of every study: make sure that these cells have this many blocks."""

import signal
import threading
import warnings
from collections import deque
from collections.abc import Callable, Generator, Iterator, Mapping, Sequence
from contextlib import closing, contextmanager
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any, cast

from ballast.experiments.running.cells import Cells, Entry, rules_tree
from ballast.experiments.running.executors import Executor
from ballast.experiments.running.parts import Chunk
from ballast.experiments.running.rows import Schema
from ballast.experiments.running.store import Store
from ballast.experiments.running.tasks import Done, Task, Work
from ballast.sim.compile.records import Array
from ballast.sim.errors import InputError

if TYPE_CHECKING:
    from ballast.experiments.running.tutor import Tutor
    from ballast.strategies.training.school import School

TASK_GAMES = 32_768
TASK_VALUES = 800_000  # in its rows, which bounds the memory of those that wait to be stored
FIRST_TASK_GAMES = 256  # a cell's rules may make its games far slower than the last cell's


class Watcher:
    """Hears how a run is going. The command line draws it; this one only passes warnings on."""

    def warn(self, text: str) -> None:
        warnings.warn(text, stacklevel=2)

    def stage(self, text: str, slow: bool = False) -> None:
        """What the run is busy with, when that is not playing."""

    def search(self, tried: int, most: int) -> None:
        """A search has tried so many rule sets, of at most so many. It is over once the two are equal."""

    def train(self, bots: int, done: float, due: float, cores: int) -> None:
        """So many bots are being trained. The work is in rough seconds of one core, and is over once all is done."""

    def foresee(self, share: float) -> None:
        """The next games to be expected will be followed by more, up to this share of them."""

    def expect(self, games: int) -> None:
        """So many more games are about to be played."""

    def first_figures(self, text: str) -> None:
        """Something to read while a long study goes on."""

    def advance(self, games: int) -> None:
        """So many more games have been played."""


def task_for(cells: Cells, entry: Entry, blocks: range, schema: Schema) -> Task:
    study, cell = cells.study, entry.cell
    files = study.files_of(*cell.bots)
    rules = rules_tree(study, cell.changes, cell.earlier)
    task = Task(study.origin, rules, cell.bots, files, entry.seating, cells.seeds(entry), blocks, schema, entry.index)
    task = replace(task, is_audit=cell.role in ("reliance", "ban"))
    return replace(task, taught=cells.tutor.taught(entry)) if cells.tutor and entry.trainings else task


def school_for(executor: Executor, watcher: Watcher, folder: Path | None) -> "School":
    """One that trains on this executor. It is slow to import, and most studies need none."""
    from ballast.strategies.training.school import School

    def run(jobs: Iterator[Work]) -> list[Any]:
        with _stop_on_interrupt(executor.stop):
            return list(executor.run(jobs))

    def cores() -> int:
        return max(1, executor.jobs)

    return School(run, lambda bots, done, due: watcher.train(bots, done, due, cores()), folder, cores)


class Runner:
    def __init__(self, cells: Cells, store: Store, executor: Executor, watcher: Watcher, alike: bool = False) -> None:
        """`alike` says that all its line-ups run the same code at about one pace, so each need not be tried first."""
        self._line_up: Callable[[Entry], tuple[str, ...]] = lambda entry: () if alike else entry.cell.bots
        self.cells, self.store, self.executor, self.watcher = cells, store, executor, watcher
        self._warm: set[tuple[str, ...]] = set()
        self._paces: dict[tuple[str, ...], tuple[float, int]] = {}  # by line-up: the last seconds a game, and cell

    def ensure(self, wanted: Mapping[Entry, int]) -> None:
        """Play those of each cell's first blocks that are not stored yet. Ctrl-C stops play, and is raised again."""
        gaps = [(entry, gap) for entry, blocks in wanted.items() for gap in self._missing(entry, blocks)]
        if any(entry.trainings for entry in wanted):
            self._tutor().prepare(wanted)
        for entry, gap in gaps:
            if self._line_up(entry) not in self._warm:
                self.watcher.stage("Compiling the engine (slow only the first time)", slow=True)
                self.executor.warm(task_for(self.cells, entry, gap[:1], self.store.schema))
                self._warm.add(self._line_up(entry))
        self.watcher.expect(_games_in(gaps))
        sent: deque[tuple[Entry, range]] = deque()
        results = cast(Generator[Done | None, None, None], self.executor.run(self._tasks(gaps, sent)))
        with _stop_on_interrupt(self.executor.stop), closing(results):
            for done in results:
                entry, blocks = sent.popleft()
                if done:
                    self._keep(entry, blocks, done)
        if self.executor.stop[0]:
            raise KeyboardInterrupt

    def observe(self, entry: Entry, parts: Sequence[range], work: Callable[[Task], Work]) -> Iterator[Any]:
        """Play these blocks of a series as some other work than a task, whose results are given and not stored."""
        if entry.trainings:
            self._tutor().prepare([entry])
        self.watcher.expect(sum(map(len, parts)) * entry.block_size)
        jobs = (work(task_for(self.cells, entry, blocks, self.store.schema)) for blocks in parts)
        results = cast(Generator[Any, None, None], self.executor.run(jobs))
        with _stop_on_interrupt(self.executor.stop), closing(results):
            for done, blocks in zip(results, parts, strict=False):
                if done:
                    self.watcher.advance(len(blocks) * entry.block_size)
                    yield done
        if self.executor.stop[0]:
            raise KeyboardInterrupt

    def _tutor(self) -> "Tutor":
        from ballast.experiments.running.tutor import FOLDER, Tutor

        if not self.cells.tutor:
            folder = self.store.folder.with_name(FOLDER)
            self.cells.tutor = Tutor(self.cells, school_for(self.executor, self.watcher, folder), folder)
        return self.cells.tutor

    def _missing(self, entry: Entry, blocks: int) -> list[range]:
        if any(chunk.key != entry.key for chunk in self.store.chunks(entry.index)):
            raise InputError(
                f"{self.store.folder} holds games of other rules or bots as its series {entry.index}. "
                "Choose another folder with --out."
            )
        return self.store.missing(entry.index, blocks)

    def _tasks(self, gaps: list[tuple[Entry, range]], sent: deque[tuple[Entry, range]]) -> Iterator[Task]:
        to_come = _games_in(gaps)
        for entry, gap in gaps:
            while gap and not self.executor.stop[0]:
                blocks = gap[: self._task_blocks(entry, to_come)]
                gap, to_come = gap[len(blocks) :], to_come - len(blocks) * entry.block_size
                sent.append((entry, blocks))
                first_games = self.store.first_games(entry.index, entry.block_size)
                task = task_for(self.cells, entry, blocks, self.store.schema)
                yield replace(task, first_games=first_games, notable=self.store.notable(entry.index))

    def _task_blocks(self, entry: Entry, to_come: int) -> int:
        if self._line_up(entry) not in self._paces:
            return 1
        seconds, measured_on = self._paces[self._line_up(entry)]
        most = TASK_GAMES if measured_on == entry.index else FIRST_TASK_GAMES
        games = min(most, TASK_VALUES // len(self.store.schema.columns), self.executor.task_seconds / seconds)
        if self.executor.jobs > 1:  # the last tasks are smaller, so that the cores end together
            games = min(games, max(to_come / (2 * self.executor.jobs), self.executor.task_seconds / 10 / seconds))
        return max(1, int(games) // entry.block_size)

    def _keep(self, entry: Entry, blocks: range, done: Done) -> None:
        chunk = Chunk(entry.index, entry.key, blocks.start, blocks.stop, entry.block_size)
        self.executor.before_keeping()
        self.store.add(chunk, entry.cell.bots, done.matrix, done.heat, done.takes)
        self._paces[self._line_up(entry)] = max(done.seconds, 1e-9) / chunk.games, entry.index
        self.watcher.advance(chunk.games)


def _games_in(gaps: list[tuple[Entry, range]]) -> int:
    return sum(len(gap) * entry.block_size for entry, gap in gaps)


@contextmanager
def _stop_on_interrupt(stop: Array) -> Iterator[None]:
    """Turn the first Ctrl-C into the stop flag, so that it cannot land in the middle of storing a task."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    usual = signal.getsignal(signal.SIGINT)

    def interrupt(*_: object) -> None:
        stop[0] = 1
        signal.signal(signal.SIGINT, usual)

    if usual is signal.default_int_handler:
        signal.signal(signal.SIGINT, interrupt)
    try:
        yield
    finally:
        if usual is signal.default_int_handler:
            signal.signal(signal.SIGINT, usual)
