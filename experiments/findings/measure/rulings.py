"""The audit's look at rulings: the rules that Ballast had to decide where a game's source is silent."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ballast.experiments.findings.measure.effects import Effect, Peer, Shift, Tier
from ballast.experiments.findings.measure.keys import shift_between
from ballast.experiments.findings.measure.scope import Scope
from ballast.experiments.findings.measure.topics import Topic
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.estimates import ALPHA
from ballast.experiments.studies.changes import Difference
from ballast.sim.errors import InputError
from ballast.sim.keys.params import Parameter, parameters
from ballast.sim.keys.values import Choice, Switch, Whole


class Rulings(Topic):
    """A ruling changes the verdict if another reading moves a main metric by more than its margin."""

    weight = 4
    personal = True

    def plan(self) -> None:
        self.readings: dict[str, list[tuple[Difference, Entry]]] = {}
        for each in parameters(self.probes.rules, cards=False):
            for value in _other_readings(each) if each.kind.ruling and not each.is_pattern else ():
                cell = replace(self.probes.base, params={each.key: value}, changes={each.key: value}, role="ruling")
                with suppress(InputError):  # a reading that the other rules do not allow
                    self.entries.append(self.cells.add(cell, share=True))
                    difference = Difference(each.key, each.label, each.value, value)
                    self.readings.setdefault(each.key, []).append((difference, self.entries[-1]))

    def effects(self, scope: Scope) -> Iterator[Effect]:
        for key, readings in self.readings.items():
            pairs = [(each, list(scope.main.samples([scope.entries[0], entry]))) for each, entry in readings]
            found = [shift_between(scope, key, name, pair, [each]) for each, pair in pairs for name in scope.core]
            if shifts := [each for each in found if each]:
                yield replace(
                    max(shifts, key=_excess), topic="ruling", tier=Tier.OTHER, beyond_margin=True,
                    picked_from=len(shifts), level=ALPHA / len(shifts),
                    peers=[Peer(each.estimate, 0.0, each.margin, each.measure.score) for each in shifts],
                )  # fmt: skip


def _other_readings(parameter: Parameter) -> list[Any]:
    kind, value = parameter.kind, parameter.value
    if isinstance(kind, Choice):
        return [option for option in kind.options if option != value]
    if isinstance(kind, Whole) and value is None:  # no limit, against one that is low enough to be felt
        return [kind.low + (kind.high - kind.low) // 8]
    if isinstance(kind, Whole):
        return [each for each in (value - 1, value + 1) if kind.low <= each <= kind.high] + [None] * kind.optional
    return [not value] if isinstance(kind, Switch) else []


def _excess(shift: Shift) -> tuple[float, float]:
    """In margins: how far the change surely reaches past one, and how far it could reach."""
    low, high = (end / shift.margin for end in shift.estimate.interval())
    return max(low, -high, 1.0), max(high, -low)
