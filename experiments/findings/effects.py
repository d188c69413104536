"""What changing a key does to each metric, and where two keys depend on each other."""

import math
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import combinations

import numpy as np

from ballast.experiments.findings import phrases
from ballast.experiments.findings.claims import Claim, Opinion, Verdict
from ballast.experiments.findings.scope import Scope
from ballast.experiments.statistics.estimates import ALPHA, Estimate
from ballast.experiments.statistics.margins import Crossing, Margins, Profile
from ballast.experiments.statistics.measures import Measure
from ballast.experiments.studies.grid import VARIANT
from ballast.sim.records import Array
from ballast.sim.words import the

_MOST_OF_THE_RANGE = 0.7


@dataclass(frozen=True)
class Shift:
    """A metric before and after something was changed."""

    cause: str  # the subject of a sentence: "Changing the torpedo range from 3 to 4"
    measure: Measure
    before: float
    after: float
    any_cause: str = ""  # the same for a bound that covers every level

    def __call__(self, verdict: Verdict) -> str:
        label, unit = self.measure.label, self.measure.unit
        if verdict.ruled_out:
            bound = phrases.rounded_up(verdict.bound, unit)
            return f"{self.any_cause or self.cause} makes no difference larger than {bound} to {the(label)}."
        size, rises = phrases.size_of(verdict.value, verdict.ends, unit), verdict.value > 0
        course = phrases.from_to(self.before, self.after, verdict.ends, unit)
        if not verdict.established:
            change = phrases.with_interval(verdict.value, verdict.ends, unit, change=True)
            return f"{self.cause} may or may not move {the(label)}: it went {course}, a change of {change}."
        if self.measure.name == "turns":
            return f"{self.cause} makes games {size} {'longer' if rises else 'shorter'}, {course}."
        return f"{self.cause} {'raises' if rises else 'lowers'} {the(label)} by {size}, {course}."


def shift_claim(scope: Scope, subject: str, shift: Shift, change: Estimate) -> Claim:
    name = shift.measure.name
    weight = 1.5 if name == scope.headline else 1.2 if name == "turns" else 0.9 if name in scope.core else 0.6
    weight = 0.4 if shift.measure.quantile else weight  # it mostly repeats the mean
    margin = scope.margin_for(name, max(abs(shift.before), abs(shift.after), 1.0))
    return Claim(
        topic="effect", subject=subject, measure=shift.measure, estimate=change, says=shift, margin=margin,
        main=name in scope.core, weight=weight, change=True, more={"before": shift.before, "after": shift.after},
    )  # fmt: skip


def effects(scope: Scope, margins: Margins, second: Margins | None) -> Iterator[Claim]:
    position = {name: index for index, name in enumerate(scope.measures)}
    for number, profile in enumerate(margins.profiles):
        values = profile.values()
        for name in scope.tested:
            column = values[:, position[name]]
            if np.isfinite(column).sum() < 2 or (name not in scope.core and not np.nan_to_num(column).any()):
                continue
            claim, pair = _effect(scope, profile, name, position[name], column)
            if second:
                again = second.profiles[number].contrast(*pair, position[name])
                claim = replace(claim, again=Opinion(scope.second_bot, again))
            yield claim


def _effect(scope: Scope, profile: Profile, name: str, metric: int, values: Array) -> tuple[Claim, tuple[int, int]]:
    """The change from end to end of a scale where that tells the story, or else between the levels farthest apart."""
    pairs = math.comb(int(np.isfinite(values).sum()), 2)
    order = np.flatnonzero(np.isfinite(values))[np.argsort(values[np.isfinite(values)], kind="stable")]
    before, after = sorted((int(order[0]), int(order[-1])))
    picked_from, level = (1, ALPHA) if pairs == 1 else (2 * pairs, ALPHA / pairs)
    if profile.ends and pairs > 1:
        across = profile.contrast(*profile.ends, metric)
        low, high = across.interval(level)
        if abs(across.value) >= _MOST_OF_THE_RANGE * abs(values[after] - values[before]) and low * high > 0:
            (before, after), picked_from, level = profile.ends, 2, ALPHA
    names = profile.levels[before], profile.levels[after]
    any_cause = f"Changing {the(profile.axis.label)} among the values tried" if level < ALPHA else ""
    if profile.axis.name == VARIANT and any_cause:
        any_cause = "The choice among the variants"
    shift = Shift(_cause(profile, *names), scope.measures[name], float(values[before]), float(values[after]), any_cause)
    claim = shift_claim(scope, profile.axis.name, shift, profile.contrast(before, after, metric))
    # A fit's errors hold the games' own noise too, which is about the rest of the variance.
    lasting = max(0.0, 2 * profile.unexplained(before, after, metric) - float(claim.estimate.variance()[0]))
    claim = replace(claim, picked_from=picked_from, level=level, lasting=lasting, more=claim.more | {"levels": names})
    return claim, (before, after)


def _cause(profile: Profile, before: str, after: str) -> str:
    if profile.axis.name == VARIANT:
        return f"Playing “{after}” instead of “{before}”"
    return f"Changing {the(profile.axis.label)} from {before} to {after}"


def interactions(scope: Scope, margins: Margins) -> Iterator[Claim]:
    """For each two keys and main metric, the two levels of each at which one key's effect most depends on the other."""
    for (one, other), crossing in margins.crossings.items():
        first, second = margins.profiles[one], margins.profiles[other]
        rows, columns = (sorted({levels[axis] for levels in crossing}) for axis in (0, 1))
        squares = [(*row, *column) for row in combinations(rows, 2) for column in combinations(columns, 2)]
        table = {levels: estimate.cases[0] for levels, estimate in crossing.items()}
        sizes = np.abs([table[b, d] - table[a, d] - table[b, c] + table[a, c] for a, b, c, d in squares])
        for metric, name in enumerate(scope.core):
            if np.isfinite(sizes[:, metric]).any():
                square = squares[int(np.nanargmax(sizes[:, metric]))]
                claim = _interaction(scope, (first, second), crossing, square, metric, name)
                yield replace(claim, picked_from=len(squares), level=ALPHA / len(squares))


def _interaction(
    scope: Scope, keys: tuple[Profile, Profile], crossing: Crossing, square: tuple[int, ...], metric: int, name: str
) -> Claim:
    (first, second), (a, b, c, d), measure = keys, square, scope.measures[name]
    here, there = (crossing[b, level][metric] - crossing[a, level][metric] for level in (c, d))

    def says(verdict: Verdict) -> str:
        pair = f"effect of {the(first.axis.label)} on {the(measure.label)}"
        if verdict.ruled_out:
            bound = phrases.rounded_up(verdict.bound, measure.unit)
            return f"The {pair} depends on {the(second.axis.label)} by no more than {bound}."
        state: Callable[[Estimate], str] = lambda each: phrases.stated(each, measure.unit, True, True)  # noqa: E731
        return (
            f"The {pair} {'depends' if verdict.established else 'may depend'} on {the(second.axis.label)}: "
            f"going from {first.levels[a]} to {first.levels[b]} changes it by {state(here)} "
            f"at {second.levels[c]}, and by {state(there)} at {second.levels[d]}."
        )

    return Claim(
        topic="interaction", subject=f"{first.axis.name} × {second.axis.name}", measure=measure, estimate=there - here,
        says=says, margin=scope.margin_for(name, crossing[a, c][metric].value), weight=0.7, change=True,
    )  # fmt: skip
