"""Judging a target: met if the whole interval is inside, missed if it is all outside, and otherwise undecided."""

import math

from ballast.experiments.findings.judge.judgement import Ends, Judgement, View, stated_ends, sure_ends
from ballast.experiments.findings.measure.effects import Opinion, Reading
from ballast.experiments.findings.measure.targets import bounds
from ballast.experiments.schema.figures import Standing
from ballast.experiments.schema.findings import Status
from ballast.experiments.statistics.estimates import ALPHA, MANY_UNFINISHED

_STATUS: dict[Standing, Status] = {"met": "established", "missed": "ruled_out", "undecided": "uncertain"}


def standing(reading: Reading, alpha: float = ALPHA, figure: Reading | Opinion | None = None) -> Standing:
    """Of the reading's own figure, or of another bot's."""
    figure, (low, high) = figure or reading, bounds(reading.target)
    exact = figure.exact if alpha == ALPHA else None
    start, end = exact or sure_ends(figure.estimate, alpha, reading.measure.score)
    return "met" if low <= start and end <= high else "missed" if end < low or start > high else "undecided"


def judge_target(reading: Reading, alpha: float) -> Judgement:
    """A target can be wrongly met at one of its ends only, so meeting it needs only one tail."""
    met = standing(reading, min(ALPHA, 2 * alpha)) == "met"
    own: Standing = "met" if met else "missed" if standing(reading, min(ALPHA, alpha)) == "missed" else "undecided"
    theirs = [standing(reading, ALPHA / len(reading.opinions), each) for each in reading.opinions]
    leaning = next((each for each in (standing(reading), *theirs) if each != "undecided"), None)
    views = [
        View(each.bot, each.estimate.value, _ends(reading, each), _agrees(own, leaning, found), each.entries)
        for each, found in zip(reading.opinions, theirs, strict=True)
    ]
    needed = _games_needed(reading, min(ALPHA, 2 * alpha)) if own == "undecided" else None
    ends = _ends(reading, reading)
    return Judgement(reading, _STATUS[own], reading.estimate.value, ends, needed=needed, views=views, standing=own)


def shortfall(judged: Judgement) -> float:
    """How far outside its target a figure lies, in margins. Unlike a standing, it does not reward a wide interval."""
    assert isinstance(judged.effect, Reading)
    low, high = bounds(judged.effect.target)
    values = [judged.value, *(each.value for each in judged.views if each.agrees is False)]
    gap = max(0.0, low - min(values), max(values) - high) if math.isfinite(judged.value) else math.inf
    return gap / (judged.effect.margin or 1.0)


def _agrees(own: Standing, leaning: Standing | None, theirs: Standing) -> bool | None:
    return None if theirs == "undecided" else False if theirs != leaning else True if theirs == own else None


def _ends(reading: Reading, figure: Reading | Opinion) -> Ends:
    return figure.exact or stated_ends(reading, figure.estimate, ALPHA)


def _games_needed(reading: Reading, alpha: float) -> int | None:
    estimate = reading.estimate
    if not estimate.known or (reading.measure.score and estimate.unfinished > MANY_UNFINISHED):
        return None
    (low, high), room = estimate.interval(alpha), min(abs(estimate.value - end) for end in bounds(reading.target))
    lasting = estimate.of_trainings and estimate.of_trainings / float(estimate.variance()[0])  # no games shrink it
    too_wide = ((high - low) / 2 / room) ** 2 if room else math.inf
    if not lasting * too_wide < 1:
        return None
    needed = estimate.games * (too_wide - 1) / (1 - lasting * too_wide)
    return math.ceil(max(needed, estimate.games / 4)) if needed < 1e8 else None
