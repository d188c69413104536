"""Which keys move a problem's figure most: each key is set lower and higher, and the best few get more games."""

import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any

from ballast.experiments.findings.measure.effects import Nudge, Read
from ballast.experiments.running.cells import Cells, Entry, rules_of
from ballast.experiments.statistics.estimates import MANY_UNFINISHED, Estimate
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.samples import Sample
from ballast.experiments.studies.changes import Difference
from ballast.experiments.studies.grid import show
from ballast.sim.errors import InputError
from ballast.sim.keys.params import Parameter, parameters
from ballast.sim.keys.values import Choice, Number, Switch, Whole

MOST_TRIES = 160
_FIRST_PART, _FEWEST_BLOCKS = 16, 4  # every try gets a sixteenth of the study's games, and at least this many blocks
_SHORTLIST, _SECOND_LOOK = 5, 16
_VALUES_TO_TUNE = 6


@dataclass(frozen=True)
class _Try:
    difference: Difference
    values: str


class Levers:
    def __init__(self, cells: Cells, experimenter: Experimenter, games: int) -> None:
        rules = rules_of(cells.study)
        resolved, untried = rules.resolved(), {"first", *cells.study.played.dormant(rules)}
        keys = [each for each in parameters(rules, cards=False) if not each.is_pattern and each.key not in untried]
        tries = [one for each in keys for one in _tries(each, resolved.get(each.key, each.value))]
        self.tries = sorted(tries, key=lambda each: each.difference.key.count("."))[:MOST_TRIES]
        self.cells, self.measurer, self.games = Cells(cells.study), experimenter.measurer, games
        self.experimenter = experimenter.aside(max(1, len(cells.entries) * len(self.tries)))
        self.usual = experimenter.measurer.sample(cells.entries[0])

    def nudges(self, entries: Sequence[Entry], read: Read, way: int) -> list[Nudge]:
        """The keys that move a figure farthest up (1) or down (-1), the best first."""
        present = list(self.measurer.samples(entries))
        slowness = max(1.0, *(each.totals["turns"] / max(each.games, 1) / self._turns_a_game for each in present))
        blocks = max(_FEWEST_BLOCKS, math.floor(entries[0].blocks_for(self.games) / _FIRST_PART / slowness))
        going = dict(self._placed(entries))
        for _ in range(2):
            self.experimenter.ensure({entry: blocks for some in going.values() for entry in some})
            changes = self._changes(going, present, read, blocks)
            best: dict[str, _Try] = {}
            for each in sorted(changes, key=lambda each: -way * changes[each].value):
                best.setdefault(each.difference.key, each)
            going = {each: going[each] for each in list(best.values())[:_SHORTLIST]}
            blocks *= _SECOND_LOOK
        return [
            Nudge(difference=each.difference, values=each.values, change=changes[each], tried=len(self.tries))
            for each in going
            if way * changes[each].value > 0
        ]

    @property
    def _turns_a_game(self) -> float:
        return max(1.0, self.usual.totals["turns"] / max(self.usual.games, 1))

    def _placed(self, entries: Sequence[Entry]) -> Iterator[tuple[_Try, list[Entry]]]:
        """A series' number follows from its try and its original, so it is the same however many games there are."""
        for number, each in enumerate(self.tries):
            change = {each.difference.key: each.difference.after}
            if any(each.difference.key in entry.cell.changes for entry in entries):
                continue  # the series sets that key itself, so the try would not be played
            with suppress(InputError):  # a value that the other rules do not allow
                cells = [replace(e.cell, changes=change | e.cell.changes, role="lever") for e in entries]
                pairs = list(zip(map(self.cells.check, cells), entries, strict=True))
                if all(new.scoring == old.scoring for new, old in pairs) and self._fits():
                    yield each, [replace(new, index=old.index * len(self.tries) + number) for new, old in pairs]

    def _fits(self) -> bool:
        """Whether the run's rows have room for all that the last series to be checked would count."""
        counters, self.cells.counters = self.cells.counters, {}
        return set(counters) <= set(self.measurer.store.schema.counters)

    def _changes(
        self, going: dict[_Try, list[Entry]], present: Sequence[Sample], read: Read, blocks: int
    ) -> dict[_Try, Estimate]:
        """A try that leaves more games unfinished mends nothing."""
        found, before = {}, read(present)
        for each, entries in going.items():
            after = read(list(self.experimenter.measurer.samples(entries, blocks)))
            if after.known and after.unfinished <= before.unfinished + MANY_UNFINISHED:
                found[each] = (after - before).kept()
        return found


def _tries(parameter: Parameter, value: Any) -> Iterator[_Try]:
    kind, key, label = parameter.kind, parameter.key, parameter.label
    if isinstance(kind, Switch | Choice):
        for other in [not value] if isinstance(kind, Switch) else [each for each in kind.options if each != value]:
            yield _Try(Difference(key, label, value, other), f"{show(value)},{show(other)}")
    elif isinstance(kind, Whole | Number) and type(value) in (int, float):
        whole = isinstance(kind, Whole)
        step = max(1, abs(value) // 2) if whole else abs(value) / 2 or (kind.high - kind.low) / 8
        for way in (-1, 1):
            ends = value + way * step, 0 if way < 0 < value else value + 2 * way * step
            near, far = (min(max(float(f"{end:.3g}") if not whole else end, kind.low), kind.high) for end in ends)
            spaced = [value + (far - value) * part / (_VALUES_TO_TUNE - 1) for part in range(_VALUES_TO_TUNE)]
            values = sorted({round(each) if whole else float(f"{each:.3g}") for each in (near, *spaced)})
            if near != value:
                yield _Try(Difference(key, label, value, round(near) if whole else near), ",".join(map(show, values)))
