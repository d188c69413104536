"""The topics of an audit that play series of their own. Making one adds those series, and `effects` reads them."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from ballast.experiments.findings.measure import series
from ballast.experiments.findings.measure.effects import Effect, Gain, Handicap, Opinion, Tier
from ballast.experiments.findings.measure.league import League, duel, duel_cells
from ballast.experiments.findings.measure.probes import Placed, Probe, Probes
from ballast.experiments.findings.measure.scope import SHARE_MARGIN, Players, Scope, line_up
from ballast.experiments.running.cells import Cells, Entry
from ballast.experiments.statistics.estimates import Estimate
from ballast.experiments.statistics.luck import luck_of
from ballast.experiments.statistics.measures import SHARE, WIN_RATE, Measure
from ballast.experiments.statistics.samples import Sample
from ballast.strategies.catalogue import default_bot, with_option
from ballast.strategies.training.options import LEVELS, TrainedOptions

LUCK = Measure("luck", "share of the result that the deal decides", "Agreement among replays of one deal.", SHARE)
_LUCK_MARGIN = 0.05


class Topic(ABC):
    weight = 1  # its series' games, as a multiple of the study's
    personal = False  # its series are played by the study's own bot, so the panel plays them too

    def __init__(self, cells: Cells, probes: Probes) -> None:
        self.cells, self.probes = cells, probes
        self.entries: list[Entry] = []
        self.plan()

    def plan(self) -> None:  # noqa: B027
        """Add its series, if it needs any but the audit's own."""

    @abstractmethod
    def effects(self, scope: Scope) -> Iterator[Effect]: ...

    def sections(self, scope: Scope) -> dict[str, Any]:
        """Further keys for the summary."""
        return {}

    def margin(self, scope: Scope) -> float:
        """The smallest gain that matters."""
        return (scope.for_points and scope.points_margin) or SHARE_MARGIN

    def place(self, probe: Probe) -> Placed:
        entries = [self.cells.add(cell, share=True) for cell in probe.cells]
        self.entries += entries
        return Placed(probe, entries)


class Fairness(Topic):
    def effects(self, scope: Scope) -> Iterator[Effect]:
        return series.fairness(scope)


class Lengths(Topic):
    def effects(self, scope: Scope) -> Iterator[Effect]:
        return series.lengths(scope)


class Waste(Topic):
    def effects(self, scope: Scope) -> Iterator[Effect]:
        return series.waste(scope)


class Runaway(Topic):
    def effects(self, scope: Scope) -> Iterator[Effect]:
        return series.runaway(scope)


class Completion(Topic):
    """Games must end whichever style a rival takes up."""

    def plan(self) -> None:
        roster, base = self.cells.study.roster, replace(self.probes.base, role="dominance")
        pairs = [(style, default_bot(roster)) for style in roster.styles if style != default_bot(roster)]
        cells = [cell for pair in pairs for cell in duel_cells(base, *pair, self.probes.scoring)]
        self.entries = [self.cells.add(cell, share=True) for cell in cells]

    def effects(self, scope: Scope) -> Iterator[Effect]:
        yield from (*series.completion_among(scope, self.entries), *series.draws(scope))


class Skill(Topic):
    def plan(self) -> None:
        ladder, (novice, expert) = self.probes.ladder(), self.probes.novice_and_expert()
        pairs = dict.fromkeys([*zip(ladder[1:], ladder, strict=False), (expert, novice), *self._trained_rungs()])
        self.duels = {pair: self.place(self.probes.duel(*pair)) for pair in pairs if pair[0] != pair[1]}
        self.helps = [self.place(probe) for probe in self.probes.handicaps()]

    def _trained_rungs(self) -> list[tuple[str, str]]:
        """The levels of a training. One that refits a bot starts where the game's own levels end."""
        study, own = self.cells.study, self.probes.bot
        trained = own if study.entrant(own).bot.options is TrainedOptions else study.trained()
        if not trained:
            return []
        base = study.entrant(trained).base
        levels = [with_option(trained, "level", str(level)) for level in range(1, len(LEVELS))]
        rungs = [base.spec, levels[-1], trained] if base else ["random", *levels, trained]
        return list(zip(rungs[1:], rungs, strict=False))

    def effects(self, scope: Scope) -> Iterator[Effect]:
        (novice, expert), fair, measurer = self.probes.novice_and_expert(), self.probes.fair, scope.main.measurer
        for pair, placed in self.duels.items():
            yield replace(duel(scope, *pair, list(measurer.samples(placed.entries))), overall=pair == (expert, novice))
        if scores := [(each, score) for each in self.helps if (score := each.read(measurer)).known]:
            placed, score = min(scores, key=lambda pair: abs(pair[1].value - fair))
            yield Handicap(
                topic="skill", subject="handicap", measure=placed.probe.measure, estimate=score, players=novice,
                tier=None, margin=self.margin(scope), change=placed.probe.measure.change,
                null=fair, entries=placed.entries, label=placed.probe.label,
                expert=expert, enough=not all(each.interval()[1] < fair for _, each in scores),
            )  # fmt: skip

    def sections(self, scope: Scope) -> dict[str, Any]:
        measurer = scope.main.measurer
        return {
            "ladder": [replace(each.score(measurer), bot=one, against=to) for (one, to), each in self.duels.items()],
            "handicaps": [replace(each.score(measurer), label=each.probe.label) for each in self.helps],
        }


class Styles(Topic):
    def plan(self) -> None:
        if probe := self.probes.dominance():
            self.place(probe)

    def _league(self, scope: Scope) -> League:
        return League(self.probes.rivals(), list(scope.main.samples(self.entries)))

    def effects(self, scope: Scope) -> Iterator[Effect]:
        if self.entries:
            yield self._league(scope).dominance(scope, self.cells.study.roster.styles)

    def sections(self, scope: Scope) -> dict[str, Any]:
        return {"leagues": [self._league(scope).table({}, self.cells.study.seed)]} if self.entries else {}


class _Gains(Topic):
    """Probes that each measure a change in score."""

    personal = True
    topic: str

    @abstractmethod
    def offered(self) -> list[Probe]: ...

    def plan(self) -> None:
        self.placed = [self.place(probe) for probe in self.offered()]

    def _whole(self, scope: Scope) -> float:
        if scope.for_points:
            return math.inf
        return self.probes.fair if scope.has_rivals else scope.main.kept(scope.entries)[0].value(WIN_RATE)

    def effects(self, scope: Scope) -> Iterator[Effect]:
        for placed in self.placed:
            entries, measure = [*placed.entries, scope.entries[0]], placed.probe.measure

            def read(samples: Sequence[Sample], probe: Probe = placed.probe) -> Estimate:
                return probe.against(samples[:-1], samples[-1])

            estimate, idle = read(list(scope.main.samples(entries))), _is_idle(scope.main, entries)
            yield Gain(
                topic=self.topic, subject=measure.name.partition(".")[2], measure=measure, change=True,
                estimate=estimate.exactly(0.0) if idle else estimate, players=scope.main.name, tier=Tier.OTHER,
                margin=self.margin(scope), entries=entries, read=read, opinions=scope.opinions(entries, read),
                label=placed.probe.label, idle=idle, whole=self._whole(scope),
            )  # fmt: skip


def _is_idle(players: Players, entries: Sequence[Entry]) -> bool:
    """Whether the series hold the very same games: the same actions, and the same results."""
    blocks = min(players.measurer.store.blocks(entry.index) for entry in entries)
    if not blocks:
        return False
    first, *rest = (each.totals for each in players.measurer.samples(entries, blocks))
    kinds = ("share", "points")[: 1 + first.schema.has_points]
    names = ["trace", "draws", *(f"side_{side + 1}_{kind}" for side in range(entries[0].sides) for kind in kinds)]
    return all(np.array_equal(first.by_group(name), each.by_group(name)) for each in rest for name in names)


class Worth(_Gains):
    topic = "worth"

    def offered(self) -> list[Probe]:
        return self.probes.worths()


class Reliance(_Gains):
    topic = "reliance"

    def offered(self) -> list[Probe]:
        return self.probes.reliances()


class Luck(Topic):
    """Reads the audit's own series, where that plays every deal more than once."""

    personal = True

    def plan(self) -> None:
        if self.cells.study.played.has_chance and self.cells.entries[0].seating.repeats == 1:
            self.entries = [self.cells.add(replace(self.probes.base, twice=True, role="luck"))]

    def effects(self, scope: Scope) -> Iterator[Effect]:
        if not self.cells.study.played.has_chance:
            return
        entries = self.entries or scope.entries
        played = [(some.measurer, some.own(entries)) for some in (scope.main, *scope.others(entries))]
        found = [Opinion(line_up(own[0]), luck_of(measurer.store, own[0]), own) for measurer, own in played]
        if known := [each for each in found if each.estimate.known]:
            yield Effect(
                topic="luck", subject=None, measure=LUCK, estimate=known[0].estimate, players=known[0].bot,
                tier=Tier.OTHER, margin=_LUCK_MARGIN, side=1, entries=known[0].entries, opinions=known[1:],
            )  # fmt: skip
