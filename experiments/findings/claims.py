"""Claims, and judging them together.

A study may establish something that is not so at most 5% of the time, however many claims it tests (Bonferroni's
rule). Half of that chance goes to the few main claims and half to the rest, so that they do not drown the main ones.
"""

import math
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any

from ballast.experiments.findings import phrases
from ballast.experiments.statistics.estimates import ALPHA, MANY_UNFINISHED, Estimate, critical, figure
from ballast.experiments.statistics.measures import SHARE, Measure

SHARE_MARGIN = 0.03
RELATIVE_MARGIN = 0.05

_LEAST_OF_AN_EFFECT = 1.1


class Status(StrEnum):
    ESTABLISHED = "established"
    RULED_OUT = "ruled_out"
    UNCERTAIN = "uncertain"
    MEASURED = "measured"  # a plain figure or remark, which tests nothing


@dataclass
class Finding:
    topic: str
    subject: str | None
    metric: str | None
    status: Status
    text: str
    value: float = math.nan
    ends: tuple[float, float] = (math.nan, math.nan)
    importance: float = 0.0  # orders the findings; from about 1 up, it belongs on the first screen
    cells: tuple[int, ...] = ()  # those that show it, where they are few
    more: dict[str, Any] = field(default_factory=dict)

    @property
    def growth(self) -> float:
        """How many times longer a run that settled it would be, or infinity."""
        needed = self.more.get("games_needed")
        return 1 + needed / self.more["games"] if needed else math.inf

    def written(self) -> dict[str, Any]:
        return {
            "topic": self.topic,
            "subject": self.subject,
            "metric": self.metric,
            "established": self.status == Status.ESTABLISHED,
            **figure(self.value, *self.ends),
            "text": self.text,
            "status": self.status.value,
            "cells": list(self.cells),
            **self.more,
        }


@dataclass(frozen=True, kw_only=True)
class Claim:
    """That a figure differs from `null`. `says` words it for a verdict; the judge adds why, where it is uncertain."""

    topic: str
    subject: str | None
    measure: Measure
    estimate: Estimate
    says: Callable[["Verdict"], str]
    margin: float  # the smallest difference that matters
    null: float = 0.0
    above: bool = False  # only a figure above `null` counts
    beyond_margin: bool = False  # only a difference larger than the margin counts
    main: bool = False
    asked: bool = False  # it is the very question of the study, so it leads whatever its answer
    picked_from: float = 1  # the claims that it was chosen among, after seeing the figures
    level: float = ALPHA  # the chance that its interval misses: less, where it was chosen or looked at repeatedly
    lasting: float = 0.0  # the part of its variance that more games would not shrink, but only more samples
    weight: float = 1.0  # how much its like matters to a designer
    scale: float | None = None  # the size of a difference that is large for its like; by default ten margins
    cells: tuple[int, ...] = ()
    more: dict[str, Any] = field(default_factory=dict)
    change: bool = False  # the figure is a difference, so a share's is in points
    again: "Opinion | None" = None


@dataclass(frozen=True)
class Opinion:
    """The same figure, as another bot plays."""

    bot: str
    estimate: Estimate


@dataclass(frozen=True)
class Verdict:
    status: Status
    value: float
    ends: tuple[float, float]
    bound: float  # no difference from the null is larger than this

    @property
    def established(self) -> bool:
        return self.status == Status.ESTABLISHED

    @property
    def ruled_out(self) -> bool:
        return self.status == Status.RULED_OUT


def default_margin(measure: Measure, typical: float) -> float:
    return SHARE_MARGIN if measure.unit == SHARE else RELATIVE_MARGIN * (abs(typical) if typical else 1.0)


def judge(claims: Iterable[Claim]) -> list[Finding]:
    claims = [claim for claim in claims if claim.estimate.known]
    sizes = {main: sum(claim.main == main for claim in claims) for main in (True, False)}
    share = ALPHA / max(1, sum(size > 0 for size in sizes.values()))
    return [_finding(claim, share / sizes[claim.main] / claim.picked_from) for claim in claims]


def _clears(claim: Claim, ends: tuple[float, float]) -> bool:
    reach = claim.margin if claim.beyond_margin else 0.0
    return ends[0] > claim.null + reach or (not claim.above and ends[1] < claim.null - reach)


def verdict_on(claim: Claim, alpha: float) -> Verdict:
    estimate, is_share = claim.estimate, claim.measure.unit == SHARE
    low, high = _sure(claim, claim.level)
    bound = high - claim.null if claim.above else max(high - claim.null, claim.null - low)
    if _clears(claim, _sure(claim, alpha)):
        status = Status.ESTABLISHED
    else:
        status = Status.RULED_OUT if bound <= claim.margin else Status.UNCERTAIN
    low, high = estimate.interval(claim.level)
    if is_share and math.isfinite(low) and abs(estimate.value) <= 1:
        low, high = max(low, -1.0 if claim.change else min(0.0, estimate.value)), min(high, 1.0)
    return Verdict(status, estimate.value, (low, high), bound)


def _sure(claim: Claim, alpha: float) -> tuple[float, float]:
    return claim.estimate.sure_interval(alpha) if claim.measure.score else claim.estimate.interval(alpha)


def _finding(claim: Claim, alpha: float) -> Finding:
    verdict, estimate = verdict_on(claim, alpha), claim.estimate
    sentences, more = [claim.says(verdict)], dict(claim.more)
    if claim.measure.score or (claim.topic != "completion" and estimate.unfinished > MANY_UNFINISHED):
        if claim.measure.name != "unfinished_rate":
            sentences.append(phrases.unfinished_aside(estimate.unfinished, several=len(claim.cells) != 1))
        more["unfinished"] = estimate.unfinished
    if verdict.status == Status.UNCERTAIN:
        needed = _games_needed(claim, verdict, alpha)
        more |= {"games": estimate.games, "games_needed": needed}
        sentences.append(_why_uncertain(claim, needed))
    if claim.again and claim.again.estimate.known:
        more["second_opinion"] = opinion = _second_opinion(claim, claim.again, verdict)
        sentences.append(_word_on(claim, claim.again, verdict, opinion["agrees"]))
    size = min(1.0, abs(verdict.value - claim.null) / (claim.scale or 10 * claim.margin))
    worth = {Status.ESTABLISHED: 1 + 2 * size, Status.RULED_OUT: 0.7, Status.UNCERTAIN: 0.6 + size / 2}
    importance = claim.weight * worth[verdict.status]
    if claim.topic == "effect" and not claim.asked:  # what did change comes before what may have
        floor = _LEAST_OF_AN_EFFECT + importance / 10
        importance = max(importance, floor) if verdict.established else min(importance, _LEAST_OF_AN_EFFECT)
    return Finding(
        claim.topic, claim.subject, claim.measure.name, verdict.status, " ".join(filter(None, sentences)),
        verdict.value, verdict.ends, importance, claim.cells, more,
    )  # fmt: skip


def _games_needed(claim: Claim, verdict: Verdict, alpha: float) -> int | None:
    """The further games in each cell that would settle it, if the figure stayed where it is. None if none would."""
    estimate, distances = claim.estimate, [verdict.value - claim.null]
    if claim.measure.score and estimate.unfinished > MANY_UNFINISHED:
        distances = list(estimate.cases - claim.null)
    nearest = max(min(distances), 0 if claim.above else -max(distances), 0)
    farthest = max(distances) if claim.above else max(map(abs, distances))
    nearest -= claim.margin if claim.beyond_margin else 0
    freedom = estimate.freedom if claim.lasting else math.inf
    error_needed = max(nearest / critical(alpha, freedom), (claim.margin - farthest) / critical(claim.level, freedom))
    error = math.sqrt(float(estimate.variance()[0]))
    if error_needed <= math.sqrt(claim.lasting) or not math.isfinite(error) or estimate.freedom < 1:
        return None
    needed = estimate.games * (error**2 - error_needed**2) / (error_needed**2 - claim.lasting)
    return math.ceil(max(needed, estimate.games / 4, 100))


def _why_uncertain(claim: Claim, needed: int | None) -> str:
    if needed is not None and needed < 1e9:
        return f"Too few games to tell; about {phrases.about(needed)} more for each cell would."
    if claim.measure.score and claim.estimate.unfinished > MANY_UNFINISHED:
        return "Those could change the answer, so more games will not settle it."
    return "Too few samples to tell; more games alone would not do." if claim.lasting else "Too few games to tell."


def _verdict_of(again: Opinion, claim: Claim) -> Verdict:
    return verdict_on(replace(claim, estimate=again.estimate, level=ALPHA), ALPHA)


def _second_opinion(claim: Claim, again: Opinion, verdict: Verdict) -> dict[str, Any]:
    """The bots disagree where their figures clearly differ, in the conclusion or by more than twice the size."""
    low, high = (again.estimate - claim.estimate).interval()
    other = _verdict_of(again, claim)
    same_way = (other.value - claim.null) * (verdict.value - claim.null) > 0
    if verdict.established:
        smaller, larger = sorted(abs(each.value - claim.null) for each in (verdict, other))
        supports = other.established and same_way
        opposes = not supports or (larger > 2 * smaller and larger - smaller > claim.margin)
    else:
        opposes = other.established and abs(other.value - claim.null) > claim.margin
        supports = verdict.ruled_out and other.ruled_out
    agrees = False if opposes and (low > 0 or high < 0) else True if supports else None
    return {"bot": again.bot, "agrees": agrees, **figure(other.value, *other.ends)}


def _word_on(claim: Claim, again: Opinion, verdict: Verdict, agrees: bool | None) -> str:
    other = _verdict_of(again, claim)
    stated = phrases.with_interval(other.value, other.ends, claim.measure.unit, claim.change)
    stated = f"+{stated}" if claim.change and other.value > 0 else stated
    if agrees is None:
        return f"A second bot, {again.bot}, leaves it open, at {stated}." if verdict.established else ""
    return f"A second bot, {again.bot}, {'agrees' if agrees else 'disagrees'}, at {stated}."
