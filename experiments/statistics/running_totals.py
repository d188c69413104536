"""Summing a long series while its rows are still in memory, as reading them back costs more than a short game does."""

from collections.abc import Iterable, Mapping

from ballast.experiments.running.cells import Entry
from ballast.experiments.running.parts import Chunk
from ballast.experiments.running.store import Store
from ballast.experiments.statistics.totals import Totals, positions
from ballast.sim.compile.records import Array
from ballast.sim.seating import GROUPS, Seating

LEAST_GAMES = 2000  # of a chunk that begins a running total
MOST_VALUES = 4_000_000  # in the sums of all running totals; further series are read back


class RunningTotals:
    def __init__(self, store: Store) -> None:
        self._store, store.before_closing = store, self._add
        self._seatings: dict[int, Seating] = {}  # by cell, as is the next
        self._totals: dict[int, tuple[Totals, list[Chunk]]] = {}  # each with the chunks that are in it

    def expect(self, entries: Iterable[Entry]) -> None:
        """These series are about to be played."""
        self._seatings.update({entry.index: entry.seating for entry in entries})

    def totals(self, wanted: Mapping[Entry, int | None]) -> dict[int, Totals]:
        """By cell: those of its rows below a block number, or of all of them. What has not been summed is read."""
        totals, summed = {}, set[Chunk]()
        for entry, blocks in wanted.items():
            running, chunks = self._totals.get(entry.index, (None, []))
            if running and (not blocks or all(chunk.stop <= blocks for chunk in chunks)):
                totals[entry.index] = running.copy()
                summed.update(chunks)
            else:
                totals[entry.index] = Totals(self._store.schema, entry.seating)
        for cell, matrix in self._store.read({entry.index: blocks for entry, blocks in wanted.items()}, but=summed):
            totals[cell].add(matrix)
        return totals

    def _add(self, chunk: Chunk, matrix: Array) -> None:
        cell, schema = chunk.cell, self._store.schema
        if cell not in self._totals:
            has_room = len(self._totals) * GROUPS * len(positions(schema)) < MOST_VALUES
            if not (has_room and chunk.games >= LEAST_GAMES and cell in self._seatings):
                return
            self._totals[cell] = Totals(schema, self._seatings[cell]), []
        # Out while it changes, so that if Ctrl-C comes halfway, the series is read back and no game counts twice.
        running, chunks = self._totals.pop(cell)
        running.add(matrix)
        self._totals[cell] = running, [*chunks, chunk]
