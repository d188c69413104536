"""One rule set held against the targets: the series that it takes, and what they show."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cache, partial

from ballast.experiments.findings.judge.targets import standing
from ballast.experiments.findings.measure.effects import Reading
from ballast.experiments.findings.measure.probes import Placed, Probes
from ballast.experiments.findings.measure.scope import denies_symmetry
from ballast.experiments.findings.measure.targets import bounds, reading
from ballast.experiments.running.cells import Cell, Cells, Entry
from ballast.experiments.statistics.estimates import ALPHA, MANY_UNFINISHED, Estimate
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.statistics.measures import Measure
from ballast.experiments.studies.ranges import Target
from ballast.sim.errors import InputError

GAMES_END = Target("unfinished_rate", None, MANY_UNFINISHED)  # held against every candidate, unless one is given
_FAR = 100.0  # the miss of a figure that cannot be measured

StandIns = Mapping[str, Callable[[str], str]]  # by a bot of the panel: who plays for it in each own bot's place
Gaps = Mapping[str, Mapping[Target, float]]  # by a bot of the panel: its figures less those of the study's own


@dataclass(eq=False)
class Candidate:
    own: Entry
    probes: dict[str, Placed] = field(default_factory=dict)  # for the targets on an audit's measures
    readings: list[Reading] = field(default_factory=list)
    others: dict[str, "Candidate"] = field(default_factory=dict)  # as played by the further bots that it must suit

    @classmethod
    def place(cls, cells: Cells, cell: Cell, probed: Sequence[str]) -> "Candidate":
        """Add its series, or raise InputError and add none."""
        cells.check(cell)
        offered = Probes(cells.study, cell).named(probed) if probed else {}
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

    @property
    def personal(self) -> list[Entry]:
        """The series that the study's own bots play."""
        return [self.own, *(entry for each in self.probes.values() if each.probe.personal for entry in each.entries)]

    def series_for(self, metric: str) -> list[Entry]:
        return [self.own, *(self.probes[metric].entries if metric in self.probes else ())]

    def played_by(self, twins: Mapping[Entry, Entry]) -> "Candidate":
        probes = {name: each for name, each in self.probes.items() if each.probe.personal}
        theirs = {name: Placed(each.probe, [twins[entry] for entry in each.entries]) for name, each in probes.items()}
        return Candidate(twins[self.own], theirs)

    def bring_in(self, cells: Cells, bot: str, stand_in: Callable[[str], str]) -> None:
        """Add its series for this bot, if it has none yet."""
        if bot not in self.others:
            cast = {entry: replace(entry.cell, bots=tuple(map(stand_in, entry.cell.bots))) for entry in self.personal}
            self.others[bot] = self.played_by({entry: cells.add(cell) for entry, cell in cast.items()})

    @property
    def versions(self) -> list["Candidate"]:
        return [self, *self.others.values()]

    @property
    def held(self) -> list[Reading]:
        """Every figure that must be in its range: its own, and the other bots'."""
        return [*self.readings, *(each for other in self.others.values() for each in self.readings_of(other))]

    def readings_of(self, other: "Candidate") -> list[Reading]:
        """Another bot's figures, but for those that no choice of bot bears on."""
        spared = self.probes.keys() - other.probes.keys()
        return [each for each in other.readings if each.target.metric not in spared]

    def read(
        self, measurer: Measurer, targets: Sequence[Target], measures: Mapping[str, Measure], blocks: int | None
    ) -> None:
        self.readings = self.figures(measurer, targets, measures, blocks)

    def figures(
        self, measurer: Measurer, targets: Sequence[Target], measures: Mapping[str, Measure], blocks: int | None
    ) -> list[Reading]:
        own = measurer.sample(self.own, blocks)
        free = cache(partial(measurer.sample, self.own))

        def estimate(name: str) -> Estimate:
            placed = self.probes.get(name)
            if placed:
                samples = list(measurer.samples(placed.entries, blocks))
                if placed.probe.paired and self.own.mirror and self.own.cell.rotate:
                    return placed.probe.paired(
                        samples[0], free(blocks or measurer.store.blocks(samples[0].entry.index))
                    )
                has_even = self.own.scoring.has_rivals and self.own.even and not denies_symmetry([own])
                return placed.probe.read(samples) if has_even else placed.probe.against(samples, own)
            return own[name] if name in own.index else own["turns"] * math.nan

        return [
            reading(each, measures[each.metric], self.own, _kept(estimate(each.metric)), own.quantiles.get(each.metric))
            for each in targets
        ]

    def meets(self, alpha: float = ALPHA) -> bool:
        return bool(self.readings) and all(standing(each, alpha) == "met" for each in self.held)

    def missed(self) -> list[Reading]:
        return [each for each in self.readings if standing(each) == "missed"]

    def is_within(self, slack: float) -> bool:
        """Whether every figure is in its range, or outside by at most this many half-widths of its interval."""
        return all(outside(each) <= slack * half_width(each) for each in self.held)

    def is_sharp(self) -> bool:
        """Whether every open figure is known well enough that more games would add little."""
        return all(map(is_sharp, self.held))

    def misses(self, gaps: Gaps | None = None) -> list[float]:
        """For each target, in units of its half-width: how far the worst figure is from its range's inner half.

        A bot that has not played it is taken to be as far from the study's own as `gaps` says that it usually is.
        """
        held, unplayed = self.held, [some for bot, some in (gaps or {}).items() if bot not in self.others]
        held += [
            replace(own, estimate=own.estimate + some[own.target])
            for some in unplayed
            for own in self.readings
            if own.target in some
        ]
        return [max(_miss(each) for each in held if each.target == own.target) for own in self.readings]

    def scaled(self) -> list[float]:
        """The figures, in units of their targets' half-widths."""
        return [each.estimate.value / each.margin for each in self.readings]

    def loss(self, gaps: Gaps | None = None) -> float:
        return sum(math.log1p(miss) for miss in self.misses(gaps))


def _kept(estimate: Estimate) -> Estimate:
    """In little memory. Trainings stay apart, as their spread is the part that more games would not shrink."""
    return replace(estimate, influence=estimate.influence.copy()) if estimate.trainings > 1 else estimate.kept()


def _miss(reading: Reading) -> float:
    return max(0.0, outside(reading) / reading.margin + 0.5) if reading.estimate.known else _FAR


def is_sharp(reading: Reading) -> bool:
    return standing(reading) == "met" or half_width(reading) <= reading.margin / 2.5


def outside(reading: Reading) -> float:
    """Negative inside the range."""
    low, high = bounds(reading.target)
    return max(low - reading.estimate.value, reading.estimate.value - high) if reading.estimate.known else math.inf


def half_width(reading: Reading) -> float:
    low, high = reading.exact or reading.estimate.interval()
    return (high - low) / 2 if math.isfinite(high - low) else 0.0
