"""Judging where a score crosses even. Between the values tried it is taken as a straight line."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from ballast.experiments.findings.judge.judgement import Ends, Judgement, View
from ballast.experiments.findings.measure.effects import BreakEven
from ballast.experiments.statistics.estimates import ALPHA, Estimate
from ballast.sim.compile.records import Array


def judge_break_even(effect: BreakEven, alpha: float) -> Judgement:
    """It is established where the score is surely below even at one value, and surely above it at another."""
    sure = _bracket(_sides(effect, effect.scores, alpha / effect.picked_from))
    sides = _sides(effect, effect.scores, ALPHA)
    bracket = sure or _bracket(sides)
    assert bracket
    views = []
    for bot, scores in effect.again.items():
        theirs = _sides(effect, scores, ALPHA / 2 / len(effect.again))
        denies = any(theirs[at] == -sides[at] and abs(scores[at].value - effect.null) > effect.margin for at in bracket)
        agrees = False if denies else True if all(theirs[at] == sides[at] for at in bracket) else None
        if any(each.known for each in scores):
            views.append(View(bot, *_crossing(effect, scores, slice(None)), agrees))
    value, ends = _crossing(effect, effect.scores, slice(bracket[0], bracket[1] + 1))
    return Judgement(effect, "established" if sure else "uncertain", value, ends, views=views, bracket=bracket)


def _sides(effect: BreakEven, scores: Sequence[Estimate], alpha: float) -> list[int]:
    """For each value: 1 if the score is clearly above even, -1 if below, and otherwise 0."""
    ends = [each.sure_interval(alpha) for each in scores]
    return [int(low > effect.null) - int(high < effect.null) for low, high in ends]


def _bracket(sides: Sequence[int]) -> tuple[int, int] | None:
    clear = [at for at, side in enumerate(sides) if side]
    return next(((one, other) for one, other in pairwise(clear) if sides[one] != sides[other]), None)


def _crossing(effect: BreakEven, scores: Sequence[Estimate], part: slice) -> tuple[float, Ends]:
    """Its interval is where the ends of the scores' intervals cross, and is open if it reaches the end of the range."""
    places = np.array(effect.places)[part]
    values, lows, highs = (
        np.array([(each.value, *each.sure_interval(ALPHA)) for each in scores])[part] - effect.null
    ).T
    even, edges = _zeros(places, values), _zeros(places, lows) + _zeros(places, highs)
    if not even or not edges:
        return even[len(even) // 2] if even else math.nan, (math.nan, math.nan)
    low, high = (math.nan if lows[at] <= 0 <= highs[at] else pick(edges) for at, pick in ((0, min), (-1, max)))
    return even[len(even) // 2], (low, high)


def _zeros(places: Array, gaps: Array) -> list[float]:
    """Every place at which a broken line through these gaps is zero."""
    found = [float(place) for place in places[gaps == 0]]
    for (left, before), (right, after) in pairwise(zip(places, gaps, strict=True)):
        if before * after < 0:
            found.append(float(left + (right - left) * before / (before - after)))
    return sorted(found)
