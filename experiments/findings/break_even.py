"""Where a score crosses even as a number is varied. Between the values tried it is taken as a straight line."""

import math
from collections import defaultdict
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from ballast.experiments.findings import phrases
from ballast.experiments.findings.claims import Finding, Status
from ballast.experiments.findings.scope import Scope
from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.estimates import ALPHA
from ballast.experiments.statistics.ledger import Ledger
from ballast.experiments.studies.grid import Axis, describe
from ballast.sim.records import Array
from ballast.sim.words import the

MOST_LINES = 12  # of one key, each with the other keys held still


def break_evens(scope: Scope, ledger: Ledger, axes: list[Axis], points: Array) -> Iterator[Finding]:
    if not scope.measures[scope.headline].score or scope.is_fixed(scope.headline):
        return
    for index, axis in enumerate(axes):
        numbers = axis.numbers
        if numbers is None or len(points) > MOST_LINES * len(axis):
            continue
        lines: dict[tuple[int, ...], list[tuple[float, Entry]]] = defaultdict(list)
        for point, entry in zip(points.tolist(), scope.entries, strict=True):
            lines[(*point[:index], *point[index + 1 :])].append((numbers[point[index]], entry))
        for line in lines.values():
            if len(line) > 1 and len(lines) <= MOST_LINES:
                yield from _along(scope, ledger, axis, sorted(line, key=lambda pair: pair[0]), len(points) * len(axes))


def crossings(places: Array, gaps: Array) -> list[float]:
    """Every place at which a broken line through these gaps is zero."""
    found = [float(place) for place in places[gaps == 0]]
    for (left, before), (right, after) in pairwise(zip(places, gaps, strict=True)):
        if before * after < 0:
            found.append(float(left + (right - left) * before / (before - after)))
    return sorted(found)


def _along(scope: Scope, ledger: Ledger, axis: Axis, line: list[tuple[float, Entry]], tests: int) -> Iterator[Finding]:
    """A finding only where the score is surely below even at one value and surely above it at another."""
    cells = ledger.summaries([entry for _, entry in line])
    scores = [(cell["metrics"].get(scope.headline, {}).get("value"), 1 / len(cell["bots"])) for cell in cells]
    if len({score > fair for score, fair in scores if score is not None}) < 2:
        return
    rows, unfinished = [], 0.0
    for (place, entry), sample in zip(line, ledger.samples(entry for _, entry in line), strict=True):
        score = sample[scope.headline]
        gaps = np.array([score.value, *score.sure_interval(ALPHA), *score.sure_interval(ALPHA / tests)]) - entry.fair
        if np.isfinite(gaps).all():
            rows.append([place, *gaps])
            unfinished = max(unfinished, score.unfinished)
    if len(rows) < 2:
        return
    places, values, lows, highs, sure_lows, sure_highs = np.array(rows).T
    if not (lows.max() > 0 > highs.min()) or not (even := crossings(places, values)):
        return
    edges = crossings(places, lows) + crossings(places, highs)
    low, high = (
        math.nan if lows[end] <= 0 <= highs[end] else pick(edges) for end, pick in ((0, min), (-1, max))
    )  # an end of the range that could itself be even leaves the interval open
    value, measure = even[len(even) // 2], scope.measures[scope.headline]
    digits = phrases.decimals(min(edges), max(edges), value)
    ends = [phrases.number(end, digits) if math.isfinite(end) else "beyond the values tried" for end in (low, high)]
    others = describe({key: each for key, each in line[0][1].cell.params.items() if key not in axis.params[0]})
    text = (
        f"{f'With {others}, ' if others else ''}{the(measure.label)} is even when {the(axis.label)} is about "
        f"{phrases.number(value, digits)} ({ends[0]} to {ends[1]}). "
        + ("It crosses even more than once in that range. " if len(even) > 1 else "")
        + phrases.unfinished_aside(unfinished, several=True)
    )
    text = phrases.capital(text)
    sure = sure_lows.max() > 0 > sure_highs.min()
    status, shown = Status.ESTABLISHED if sure else Status.UNCERTAIN, tuple(entry.index for _, entry in line)
    yield Finding("break_even", axis.name, measure.name, status, text, value, (low, high), 4.8 if sure else 1.0, shown)
