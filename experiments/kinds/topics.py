"""The topics of an audit that play cells of their own. Making one adds its cells; `claims` reads them."""

import math
from abc import ABC, abstractmethod
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from ballast.experiments.findings import phrases
from ballast.experiments.findings.claims import SHARE_MARGIN, Claim, Finding, Opinion, Status, Verdict
from ballast.experiments.findings.scope import Scope
from ballast.experiments.kinds.league import League, mix_remark, skill_claim
from ballast.experiments.kinds.probes import Probe, Probes
from ballast.experiments.running.cells import SECOND, Cells, Entry
from ballast.experiments.statistics.estimates import Estimate, figure, plain
from ballast.experiments.statistics.ledger import Ledger
from ballast.experiments.statistics.luck import luck_of
from ballast.experiments.statistics.measures import SHARE, Measure

LUCK = Measure("luck", "share of the result that the deal decides", "Agreement among replays of one deal.", SHARE)
_VITAL = 0.9  # the share of its score that a bot loses with a verb that it cannot do without


@dataclass(frozen=True)
class Placed:
    """A probe whose cells have their numbers."""

    probe: Probe
    entries: Sequence[Entry]

    @property
    def indexes(self) -> tuple[int, ...]:
        return tuple(entry.index for entry in self.entries)

    def read(self, ledger: Ledger) -> Estimate:
        return self.probe.read(list(ledger.samples(self.entries)))

    def written(self, ledger: Ledger) -> dict[str, Any]:
        estimate = self.read(ledger)
        low, high = estimate.interval()
        ends = (low, high) if self.probe.measure.change else (max(low, 0.0), min(high, 1.0))
        return figure(estimate.value, *ends) | {"unfinished": plain(estimate.unfinished), "cells": self.indexes}


class Topic(ABC):
    weight = 1  # its cells' games, as a multiple of the study's

    def __init__(self, cells: Cells, probes: Probes, second: Probes | None) -> None:
        self.cells, self.probes, self.second = cells, probes, second
        self.entries: list[Entry] = []
        self.plan()

    @abstractmethod
    def plan(self) -> None: ...

    @abstractmethod
    def claims(self, scope: Scope, ledger: Ledger) -> Iterator[Claim]: ...

    def remarks(self, ledger: Ledger) -> tuple[list[Finding], dict[str, Any]]:
        """Plain figures, and further keys for the summary."""
        return [], {}

    def place(self, probe: Probe, role: str | None = None) -> Placed:
        entries = [self.cells.add(replace(cell, role=role or cell.role), share=True) for cell in probe.cells]
        self.entries += entries
        return Placed(probe, entries)


class Skill(Topic):
    def plan(self) -> None:
        ladder, (novice, expert) = self.probes.ladder(), self.probes.novice_and_expert()
        pairs = dict.fromkeys([*zip(ladder[1:], ladder, strict=False), (expert, novice)])
        self.duels = {pair: self.place(self.probes.duel(*pair)) for pair in pairs}
        self.helps = [self.place(probe) for probe in self.probes.handicaps()]

    def claims(self, scope: Scope, ledger: Ledger) -> Iterator[Claim]:
        for (one, other), placed in self.duels.items():
            claim = skill_claim(one, other, placed.read(ledger), list(ledger.samples(placed.entries)))
            overall = (other, one) == self.probes.novice_and_expert()
            # That skill wins is as it should be; that it does not is news.
            yield replace(claim, weight=(0.45 if claim.estimate.value > 0.55 else 2.0) if overall else 0.3)

    def remarks(self, ledger: Ledger) -> tuple[list[Finding], dict[str, Any]]:
        ladder = [{"bot": one, "against": other} | each.written(ledger) for (one, other), each in self.duels.items()]
        helps = [{"label": each.probe.label} | each.written(ledger) for each in self.helps]
        return self._handicap(ledger), {"ladder": ladder, "handicaps": helps}

    def _handicap(self, ledger: Ledger) -> list[Finding]:
        (novice, expert), fair = self.probes.novice_and_expert(), 1 / self.probes.sides
        scores = [(each, score) for each in self.helps if (score := each.read(ledger)).known]
        if not scores:
            return []
        placed, score = min(scores, key=lambda pair: abs(pair[1].value - fair))
        enough = not all(each.interval()[1] < fair for _, each in scores)
        lead = f"The handicap that comes nearest to evening {novice} against {expert} is {placed.probe.label}"
        if not enough:
            lead = f"No handicap tried evens {novice} against {expert}. The best is {placed.probe.label}"
        text = f"{lead}: with it, {novice} scores {phrases.stated(score, SHARE)}."
        text += f" {phrases.unfinished_aside(score.unfinished)}"
        return [
            Finding(
                "skill",
                "handicap",
                "handicap",
                Status.MEASURED,
                text,
                score.value,
                score.interval(),
                0.66,
                placed.indexes,
            )
        ]


class Dominance(Topic):
    def plan(self) -> None:
        if probe := self.probes.dominance():
            self.place(probe)

    def _league(self, ledger: Ledger) -> League:
        return League(self.probes.rivals(), list(ledger.samples(self.entries)))

    def claims(self, scope: Scope, ledger: Ledger) -> Iterator[Claim]:
        if self.entries:
            yield self._league(ledger).dominance(self.cells.study.roster.styles, "style")

    def remarks(self, ledger: Ledger) -> tuple[list[Finding], dict[str, Any]]:
        if not self.entries:
            text = "This game has no styles of play to set against each other."
            return [Finding("dominance", None, None, Status.MEASURED, text)], {}
        table: dict[str, Any] = {"params": {}, **self._league(ledger).written(self.cells.study.seed)}
        return [replace(each, importance=0.6) for each in mix_remark(table)], {"leagues": [table]}


class _Changes(Topic):
    """Probes that each measure a change in score, with a second opinion."""

    topic: str

    @abstractmethod
    def offered(self, probes: Probes) -> list[Probe]: ...

    @abstractmethod
    def says(self, label: str, verdict: Verdict, idle: bool) -> str: ...

    def plan(self) -> None:
        self.firsts = [self.place(probe) for probe in self.offered(self.probes)]
        self.seconds = [self.place(probe, SECOND) for probe in self.offered(self.second)] if self.second else []

    def claims(self, scope: Scope, ledger: Ledger) -> Iterator[Claim]:
        for index, placed in enumerate(self.firsts):
            again = Opinion(scope.second_bot, self.seconds[index].read(ledger)) if self.seconds else None
            yield replace(self._claim(placed, scope, ledger), again=again)

    def _claim(self, placed: Placed, scope: Scope, ledger: Ledger) -> Claim:
        blocks, measure = ledger.store.blocks(placed.entries[0].index), placed.probe.measure
        own, base = ledger.samples([placed.entries[0], scope.entries[0]], blocks)
        idle = own.totals["trace"] == base.totals["trace"]  # the very same games, action for action
        return Claim(
            topic=self.topic, subject=measure.name.partition(".")[2], measure=measure, change=True,
            estimate=placed.read(ledger).exactly(0.0) if idle else placed.read(ledger), margin=SHARE_MARGIN,
            says=lambda verdict: self.says(placed.probe.label, verdict, idle), scale=0.4, weight=0.8,
            cells=placed.indexes, more={"label": placed.probe.label, "idle": idle},
        )  # fmt: skip


class Worth(_Changes):
    topic = "worth"

    def offered(self, probes: Probes) -> list[Probe]:
        return probes.worths()

    def says(self, label: str, verdict: Verdict, idle: bool) -> str:
        stated = phrases.with_interval(verdict.value, verdict.ends, SHARE, change=True)
        if verdict.ruled_out:
            return f"Having {label} is worth no more than {phrases.rounded_up(verdict.bound, SHARE)} either way."
        if verdict.established and verdict.value < 0:
            return f"Having {label} costs a side {phrases.size_of(verdict.value, verdict.ends, SHARE)} of score."
        return f"Having {label} {'is' if verdict.established else 'may be'} worth {stated} of score."


class Reliance(_Changes):
    topic = "reliance"

    def offered(self, probes: Probes) -> list[Probe]:
        return probes.reliances()

    def claims(self, scope: Scope, ledger: Ledger) -> Iterator[Claim]:
        """That a game cannot be won without moving is no news. A trap is, and so is a mechanic that hardly matters."""
        for claim in super().claims(scope, ledger):
            loss = claim.estimate.value
            is_plain = claim.more["idle"] or self._is_vital(loss)
            yield replace(claim, weight=0.2 if is_plain else 0.5 if loss > claim.margin else 1.1)

    def _is_vital(self, loss: float) -> bool:
        return loss * self.probes.sides > _VITAL

    def says(self, label: str, verdict: Verdict, idle: bool) -> str:
        if idle:
            return f"Forbidding “{label}” changed no game: the bot never chose it when it could do anything else."
        if verdict.ruled_out:
            bound = phrases.rounded_up(verdict.bound, SHARE)
            return f"“{label}” hardly matters: forbidding it moves a bot’s score by no more than {bound}."
        if not verdict.established:
            stated = phrases.with_interval(verdict.value, verdict.ends, SHARE, change=True)
            return f"“{label}” may or may not matter: a bot that is forbidden it loses {stated} of score."
        size = phrases.size_of(verdict.value, verdict.ends, SHARE)
        if self._is_vital(verdict.value):
            return f"A bot cannot do without “{label}”: forbidden it, it loses {size} of score, nearly all it had."
        if verdict.value < 0:
            return f"A bot that is forbidden “{label}” gains {size} of score, so it is a trap, or the bot misuses it."
        return f"A bot that is forbidden “{label}” loses {size} of score."


class Luck(Topic):
    """Reads the audit's own cell, in which every deal is already played more than once."""

    def plan(self) -> None:
        self.applies = self.cells.study.played.has_chance

    def claims(self, scope: Scope, ledger: Ledger) -> Iterator[Claim]:
        def says(verdict: Verdict) -> str:
            if verdict.ruled_out:
                return f"The deal decides at most {math.ceil(100 * max(verdict.bound, 0.001))}% of the result."
            stated = phrases.with_interval(verdict.value, verdict.ends, SHARE)
            return f"The deal {'decides' if verdict.established else 'may decide'} {stated} of the result."

        if self.applies:
            again = Opinion(scope.second_bot, luck_of(ledger.store, scope.seconds[0])) if scope.seconds else None
            yield Claim(
                topic="luck", subject=None, measure=LUCK, estimate=luck_of(ledger.store, scope.entries[0]), says=says,
                margin=0.05, above=True, main=True, scale=1.0, weight=0.9, cells=(scope.entries[0].index,), again=again,
            )  # fmt: skip
