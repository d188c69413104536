"""The audit's look at rulings: the rules that Ballast had to decide where a game's source is silent."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from typing import Any

from ballast.experiments.findings import phrases
from ballast.experiments.findings.claims import Claim, Verdict
from ballast.experiments.findings.effects import Shift, shift_claim
from ballast.experiments.findings.scope import Scope
from ballast.experiments.kinds.topics import Topic
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.estimates import ALPHA
from ballast.experiments.statistics.ledger import Ledger
from ballast.experiments.statistics.samples import Sample
from ballast.experiments.studies.changes import Difference
from ballast.sim.errors import InputError
from ballast.sim.params import Parameter, parameters
from ballast.sim.values import Choice, Switch, Whole
from ballast.sim.words import the


class Rulings(Topic):
    """A ruling changes the verdict if another reading moves a main metric by more than its margin."""

    weight = 4

    def plan(self) -> None:
        self.readings: dict[str, list[tuple[Difference, Entry]]] = {}
        for each in parameters(self.probes.rules):
            for value in _other_readings(each) if each.kind.ruling and not each.is_pattern else ():
                cell = replace(self.probes.base, params={each.key: value}, changes={each.key: value}, role="ruling")
                with suppress(InputError):  # a reading that the other rules do not allow
                    self.entries.append(self.cells.add(cell, share=True))
                    difference = Difference(each.key, each.label, each.value, value)
                    self.readings.setdefault(each.key, []).append((difference, self.entries[-1]))

    def claims(self, scope: Scope, ledger: Ledger) -> Iterator[Claim]:
        base = ledger.sample(scope.entries[0])
        for readings in self.readings.values():
            samples = ledger.samples(entry for _, entry in readings)
            claims = [
                claim
                for (difference, _), sample in zip(readings, samples, strict=True)
                for name in scope.core
                if (claim := _claim(scope, difference, name, base, sample)).estimate.known
            ]
            if claims:
                yield replace(max(claims, key=_excess), picked_from=len(claims), level=ALPHA / len(claims))


def _other_readings(parameter: Parameter) -> list[Any]:
    kind, value = parameter.kind, parameter.value
    if isinstance(kind, Choice):
        return [option for option in kind.options if option != value]
    if isinstance(kind, Whole) and value is None:  # no limit, against one that is low enough to be felt
        return [kind.low + (kind.high - kind.low) // 8]
    if isinstance(kind, Whole):
        return [each for each in (value - 1, value + 1) if kind.low <= each <= kind.high] + [None] * kind.optional
    return [not value] if isinstance(kind, Switch) else []


def _claim(scope: Scope, difference: Difference, name: str, base: Sample, other: Sample) -> Claim:
    shift = Shift(phrases.capital(difference.doing()), scope.measures[name], base[name].value, other[name].value)

    def says(verdict: Verdict) -> str:
        ruling = f"The ruling on {the(difference.label)}"
        if verdict.ruled_out:
            return f"{ruling} does not change the verdict: no other reading moves a main figure by its margin."
        return f"{ruling} {'matters' if verdict.established else 'may matter'}. {shift(verdict)}"

    claim = shift_claim(scope, difference.key, shift, other[name] - base[name])
    return replace(
        claim, topic="ruling", says=says, beyond_margin=True, main=False, weight=0.8,
        cells=(base.entry.index, other.entry.index),
        more=claim.more | {"label": difference.label, "reading": difference.after},
    )  # fmt: skip


def _excess(claim: Claim) -> tuple[float, float]:
    """In margins: how far the change surely reaches past one, and how far it could reach."""
    low, high = (end / claim.margin for end in claim.estimate.interval())
    return max(low, -high, 1.0), max(high, -low)
