"""A designer's targets, and the figures that are held against them."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from ballast.experiments.findings.measure.effects import Opinion, Reading, Tier
from ballast.experiments.findings.measure.scope import Scope, default_margin, line_up
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.estimates import Estimate
from ballast.experiments.statistics.measures import SHARE, Measure, find_measure
from ballast.experiments.studies.ranges import Target
from ballast.sim.errors import InputError
from ballast.sim.keys.values import fold


def checked(targets: Sequence[Target], measures: Mapping[str, Measure]) -> tuple[Target, ...]:
    """The targets with their metrics' proper names. One on `faction.*.score` stands for one on each faction's."""
    found = []
    for target in (each for given in targets for each in _for_each_faction(given, measures)):
        measure = find_measure(measures, target.metric)
        if measure.unit == SHARE and any(abs(end) > 1 for end in target.ends if end is not None):
            raise InputError(
                f"The target for {measure.name} cannot be {target.spelled()}: it is a share, so write 0.48..0.52 "
                "or 48%..52%."
            )
        found.append(replace(target, metric=measure.name))
    return tuple(found)


def _for_each_faction(target: Target, measures: Mapping[str, Measure]) -> list[Target]:
    start, star, kind = fold(target.metric).partition("faction.*.")
    names = [name for name, each in measures.items() if each.whose.startswith("faction.") and name.endswith(f".{kind}")]
    return [replace(target, metric=name) for name in names if star and not start] or [target]


def bounds(target: Target) -> tuple[float, float]:
    return -math.inf if target.low is None else target.low, math.inf if target.high is None else target.high


def reading(
    target: Target, measure: Measure, entry: Entry, estimate: Estimate, exact: tuple[float, float] | None
) -> Reading:
    """Its margin is half the target's width, or for a target that is open at an end, the metric's usual one."""
    low, high = bounds(target)
    half = (high - low) / 2
    margin = half if math.isfinite(half) else default_margin(measure, low if math.isfinite(low) else high)
    return Reading(
        topic="target", subject=measure.name, measure=measure, estimate=estimate, players=line_up(entry),
        tier=Tier.ASKED, margin=margin, change=measure.change, entries=[entry], target=target, exact=exact,
    )  # fmt: skip


def readings(targets: Sequence[Target], scope: Scope) -> Iterator[Reading]:
    """Every target in every series."""
    for target in targets:
        name = target.metric
        for own in scope.main.kept(scope.entries):
            theirs = [(some.name, some.kept([own.entry])[0]) for some in scope.others([own.entry])]
            opinions = [Opinion(bot, each[name], [each.entry], each.quantiles.get(name)) for bot, each in theirs]
            found = reading(target, scope.measures[name], own.entry, own[name], own.quantiles.get(name))
            yield replace(found, place=scope.place_of(own.entry), opinions=[e for e in opinions if e.estimate.known])
