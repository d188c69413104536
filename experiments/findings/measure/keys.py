"""What changing a key does to each metric, and where two keys depend on each other."""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import combinations

import numpy as np

from ballast.experiments.findings.measure.effects import Interaction, Named, Opinion, Peer, Shift, Tier
from ballast.experiments.findings.measure.scope import Scope
from ballast.experiments.statistics.estimates import ALPHA, Estimate
from ballast.experiments.statistics.margins import Margins, Profile
from ballast.experiments.statistics.samples import Sample
from ballast.experiments.studies.changes import Difference
from ballast.sim.compile.records import Array

_MOST_OF_THE_RANGE = 0.7
_LEVELS_KEPT = 12  # of a key with more, only the two that are compared


def _shift(scope: Scope, subject: str, name: str, change: Estimate, levels: Sequence[Named]) -> Shift:
    typical = max(1.0, *(abs(each.value) for _, each in levels if each.known))
    tier = Tier.ASKED if name == scope.asked else Tier.MAIN if name in scope.core else Tier.OTHER
    return Shift(
        topic="effect", subject=subject, measure=scope.measures[name], estimate=change, players=scope.main.name,
        tier=tier, margin=scope.margin_for(name, typical), change=True, levels=levels,
    )  # fmt: skip


def shift_between(
    scope: Scope, subject: str, name: str, pair: Sequence[Sample], differences: Sequence[Difference]
) -> Shift | None:
    """What some changes do to a metric, from a series without them and one with them."""

    def read(samples: Sequence[Sample]) -> Estimate:
        return samples[1][name] - samples[0][name]

    if not (change := read(pair)).known:
        return None
    entries, levels = [each.entry for each in pair], [("before", pair[0][name]), ("after", pair[1][name])]
    shift = _shift(scope, subject, name, change, levels)
    return replace(shift, differences=differences, entries=entries, opinions=scope.opinions(entries, read))


def shifts(scope: Scope, margins: Margins, panel: Mapping[str, Margins]) -> Iterator[Shift]:
    position = {name: index for index, name in enumerate(scope.measures)}
    for number, profile in enumerate(margins.profiles):
        values = profile.values()
        for name in scope.tested:
            column = values[:, position[name]]
            if np.isfinite(column).sum() < 2 or (name not in scope.core and not np.nan_to_num(column).any()):
                continue
            shift, pair = _along(scope, profile, name, position[name], column)
            again = [Opinion(bot, each.profiles[number].contrast(*pair, position[name])) for bot, each in panel.items()]
            yield replace(shift, opinions=[each for each in again if each.estimate.known])


def _along(scope: Scope, profile: Profile, name: str, metric: int, values: Array) -> tuple[Shift, tuple[int, int]]:
    """The change from end to end of a scale where that tells the story, or else between the levels farthest apart."""
    order = [int(each) for each in np.argsort(values, kind="stable") if np.isfinite(values[each])]
    pairs, (before, after) = math.comb(len(order), 2), sorted((order[0], order[-1]))
    picked_from, level = (1, ALPHA) if pairs == 1 else (2 * pairs, ALPHA / pairs)
    if profile.ends and pairs > 1:
        across = profile.contrast(*profile.ends, metric)
        low, high = across.interval(level)
        if abs(across.value) >= _MOST_OF_THE_RANGE * abs(values[after] - values[before]) and low * high > 0:
            (before, after), picked_from, level = profile.ends, 2, ALPHA
    shown = sorted(order) if len(order) <= _LEVELS_KEPT else [before, after]
    if len(profile.levels) == len(scope.entries) and profile.misfit is None:  # each level is one series
        means = [each[name] for each in scope.main.kept([scope.entries[index] for index in shown])]
    else:
        means = [profile.means[index][metric] for index in shown]
    levels = [(profile.levels[index], mean) for index, mean in zip(shown, means, strict=True)]
    shift = _shift(scope, profile.axis.name, name, profile.contrast(before, after, metric), levels)
    # A fit's errors hold the games' own noise too, which is about the rest of the variance.
    lasting = max(0.0, 2 * profile.unexplained(before, after, metric) - float(shift.estimate.variance()[0]))
    peers = [Peer(each, 0.0, shift.margin, shift.measure.score) for each in _widest(profile, metric, order)]
    pair = shown.index(before), shown.index(after)
    shift = replace(shift, picked_from=picked_from, level=level, lasting=lasting)
    return replace(shift, axis=profile.axis, pair=pair, peers=peers), (before, after)


def _widest(profile: Profile, metric: int, order: Sequence[int]) -> list[Estimate]:
    """The contrasts that could be largest: among the lowest and highest levels, and the one that is least known."""
    vaguest = max(order, key=lambda level: float(profile.means[level].variance()[0, metric]))
    levels = dict.fromkeys([*order[:2], *order[-2:], vaguest])
    return [profile.contrast(one, other, metric) for one, other in combinations(levels, 2)]


def interactions(scope: Scope, margins: Margins, panel: Mapping[str, Margins]) -> Iterator[Interaction]:
    """For each two keys and main metric, the two levels of each at which one key's effect most depends on the other."""
    for keys, crossing in margins.crossings.items():
        rows, columns = (sorted({levels[axis] for levels in crossing}) for axis in (0, 1))
        squares = [(*row, *column) for row in combinations(rows, 2) for column in combinations(columns, 2)]
        table = {levels: estimate.cases[0] for levels, estimate in crossing.items()}
        sizes = np.abs([table[b, d] - table[a, d] - table[b, c] + table[a, c] for a, b, c, d in squares])
        first, second = (margins.profiles[key] for key in keys)
        for metric, name in enumerate(scope.core):
            if not np.isfinite(sizes[:, metric]).any():
                continue
            a, b, c, d = square = squares[int(np.nanargmax(sizes[:, metric]))]
            here, there = _steps(margins, keys, square, metric)
            again = {bot: _steps(each, keys, square, metric) for bot, each in panel.items()}
            opinions = [Opinion(bot, other - one) for bot, (one, other) in again.items()]
            yield Interaction(
                topic="interaction", subject=f"{first.axis.name} × {second.axis.name}", measure=scope.measures[name],
                estimate=there - here, players=scope.main.name, tier=Tier.OTHER, change=True,
                margin=scope.margin_for(name, crossing[a, c][metric].value), picked_from=len(squares),
                level=ALPHA / len(squares), opinions=[each for each in opinions if each.estimate.known],
                axes=(first.axis, second.axis), steps=(first.levels[a], first.levels[b]),
                parts=((second.levels[c], here), (second.levels[d], there)),
            )  # fmt: skip


def _steps(margins: Margins, keys: tuple[int, int], square: tuple[int, ...], metric: int) -> list[Estimate]:
    (a, b, c, d), crossing = square, margins.crossings[keys]
    return [crossing[b, level][metric] - crossing[a, level][metric] for level in (c, d)]
