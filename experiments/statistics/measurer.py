"""Measuring stored cells, a batch at a time, so that memory does not grow with the games."""

from collections.abc import Iterable, Iterator, Mapping, Sequence

from ballast.experiments.running.cells import Entry
from ballast.experiments.running.store import Store
from ballast.experiments.running.takes import EXAMPLES
from ballast.experiments.schema.summary import Cell
from ballast.experiments.statistics.estimates import Estimate
from ballast.experiments.statistics.estimator import Estimator
from ballast.experiments.statistics.matchups import matchups_of
from ballast.experiments.statistics.measures import Measure
from ballast.experiments.statistics.running_totals import RunningTotals
from ballast.experiments.statistics.samples import Figures, Sample
from ballast.experiments.statistics.totals import positions
from ballast.sim.seating import GROUPS

_BATCH_VALUES = 4_000_000
_RECENT = 32  # whole samples that are kept, to spare reading their games again


class Measurer:
    def __init__(self, store: Store, measures: Mapping[str, Measure]) -> None:
        self.store, self.measures = store, measures
        self.running = RunningTotals(store)
        self._estimator = Estimator(measures, store.schema)
        self._summaries: dict[Entry, Cell] = {}
        self._kept: dict[Entry, Figures] = {}
        self.limits: dict[Entry, int] = {}  # the blocks that count, where an earlier run may have stored more
        self._examples: dict[Entry, list[list[int]]] = {}
        self._recent: dict[Entry, Sample] = {}
        self._matchups: dict[Entry, Estimate] = {}

    def sample(self, entry: Entry, blocks: int | None = None) -> Sample:
        return next(self.samples([entry], blocks))

    def samples(self, entries: Iterable[Entry], blocks: int | None = None) -> Iterator[Sample]:
        """Each cell's sample, in order: of all that is stored, or of its first blocks.

        A decision taken during a run must name its blocks, or a resumed run, which finds more, would decide otherwise.
        Without `blocks`, play must be over: the cell's summary is kept.
        """
        for batch in self._batches(entries):
            ready = {entry: self._recent[entry] for entry in batch if blocks is None and entry in self._recent}
            totals = self.running.totals({each: blocks or self.limits.get(each) for each in batch if each not in ready})
            for entry in batch:
                sample = ready.get(entry) or self._estimator.sample(entry, totals[entry.index])
                if blocks is None:
                    self._keep(sample)
                yield sample

    def _keep(self, sample: Sample) -> None:
        entry, stride = sample.entry, self.store.schema.stride
        self._recent[entry] = sample
        if len(self._recent) > _RECENT:
            del self._recent[next(iter(self._recent))]
        if entry not in self._kept:
            self._kept[entry] = sample.kept()
            if entry not in self.limits:
                self._summaries[entry] = sample.summary()
            self._examples[entry] = [
                [number * stride + entry.index for number in each] for each in sample.totals.examples
            ]

    def examples(self, entries: list[Entry]) -> dict[str, list[int]]:
        """The lowest ids of these cells' games with each ending."""
        self.summaries(entries)
        return {
            reason: sorted(each for entry in entries for each in self._examples[entry][index])[:EXAMPLES]
            for index, reason in enumerate(self.store.schema.reasons)
        }

    def kept(self, entries: Sequence[Entry]) -> list[Figures]:
        """Each series' figures, which are read once. Call it when play is over."""
        for _ in self.samples(entry for entry in entries if entry not in self._kept):
            pass
        return [self._kept[entry] for entry in entries]

    def summaries(self, entries: Sequence[Entry]) -> list[Cell]:
        """The series as `summary.json` holds them. Call it when play is over."""
        return [self._summaries[each.entry] for each in self.kept(entries)]

    def matchups(self, entry: Entry) -> Estimate:
        """Its factions against each other, which are read once. Call it when play is over."""
        if entry not in self._matchups:
            self._matchups[entry] = matchups_of(self.store, entry, self.limits.get(entry))
        return self._matchups[entry]

    def _batches(self, entries: Iterable[Entry]) -> Iterator[list[Entry]]:
        batch: list[Entry] = []
        values = 0
        for entry in entries:
            batch.append(entry)
            values += min(GROUPS, self.store.blocks(entry.index) + 1) * len(positions(self.store.schema))
            if values >= _BATCH_VALUES:
                yield batch
                batch, values = [], 0
        yield batch
