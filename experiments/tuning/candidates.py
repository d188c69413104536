"""One rule set held against the targets: the cells that it takes, and what they show."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ballast.experiments.findings.claims import default_margin
from ballast.experiments.findings.targets import MET, Reading, bounds
from ballast.experiments.kinds.probes import Probes
from ballast.experiments.kinds.topics import Placed
from ballast.experiments.running.cells import Cell, Cells, Entry
from ballast.experiments.statistics.estimates import ALPHA, MANY_UNFINISHED, Estimate
from ballast.experiments.statistics.ledger import Ledger
from ballast.experiments.statistics.measures import Measure
from ballast.experiments.studies.ranges import Target
from ballast.sim.errors import InputError

GAMES_END = Target("unfinished_rate", None, MANY_UNFINISHED)  # held against every candidate, unless one is given
_FAR = 100.0  # the miss of a figure that cannot be measured


@dataclass(eq=False)
class Candidate:
    own: Entry
    probes: dict[str, Placed] = field(default_factory=dict)  # for the targets on an audit's measures
    readings: list[Reading] = field(default_factory=list)

    @classmethod
    def place(cls, cells: Cells, cell: Cell, probed: Sequence[str]) -> "Candidate":
        """Add its cells, or raise InputError and add none."""
        cells.check(cell)
        offered = Probes(cells.study, cell).all() if probed else {}
        if missing := [name for name in probed if name not in offered]:
            raise InputError(f"{missing[0]} cannot be measured under these rules.")
        wanted = {name: [replace(each, role=f"{cell.role}_probe") for each in offered[name].cells] for name in probed}
        for each in (each for some in wanted.values() for each in some):
            cells.check(each)
        own = cells.add(cell)
        return cls(own, {name: Placed(offered[name], [cells.add(each) for each in wanted[name]]) for name in probed})

    @property
    def entries(self) -> list[Entry]:
        return [self.own, *(entry for placed in self.probes.values() for entry in placed.entries)]

    def read(
        self, ledger: Ledger, targets: Sequence[Target], measures: Mapping[str, Measure], blocks: int | None
    ) -> None:
        own = ledger.sample(self.own, blocks)

        def estimate(name: str) -> Estimate:
            placed = self.probes.get(name)
            if placed:
                return placed.probe.read(list(ledger.samples(placed.entries, blocks)))
            return own[name] if name in own.index else own["turns"] * math.nan

        self.readings = [
            Reading(each, measures[each.metric], estimate(each.metric).kept(), own.quantiles.get(each.metric))
            for each in targets
        ]

    def meets(self, alpha: float = ALPHA) -> bool:
        return bool(self.readings) and all(reading.standing(alpha) == MET for reading in self.readings)

    def is_within(self, slack: float) -> bool:
        """Whether every figure is in its range, or outside by at most this many half-widths of its interval."""
        return all(_outside(each) <= slack * _reach(each) for each in self.readings)

    def is_sharp(self) -> bool:
        """Whether every open figure is known well enough that more games would add little."""
        return all(each.standing() == MET or _reach(each) <= scale_of(each) / 2.5 for each in self.readings)

    def misses(self) -> list[float]:
        """For each target, in units of its half-width: how far the figure is from the inner half of its range."""
        return [
            max(0.0, _outside(each) / scale_of(each) + 0.5) if each.estimate.known else _FAR for each in self.readings
        ]

    def scaled(self) -> list[float]:
        """The figures, in units of their targets' half-widths."""
        return [each.estimate.value / scale_of(each) for each in self.readings]

    def loss(self) -> float:
        return sum(math.log1p(miss) for miss in self.misses())


def scale_of(reading: Reading) -> float:
    """Half a target's width. One that is open at an end gets the metric's usual margin."""
    low, high = bounds(reading.target)
    if math.isfinite(high - low):
        return (high - low) / 2
    return default_margin(reading.measure, low if math.isfinite(low) else high)


def _outside(reading: Reading) -> float:
    """Negative inside the range."""
    low, high = bounds(reading.target)
    return max(low - reading.estimate.value, reading.estimate.value - high) if reading.estimate.known else math.inf


def _reach(reading: Reading) -> float:
    low, high = reading.exact or reading.estimate.interval()
    return (high - low) / 2 if math.isfinite(high - low) else 0.0
