"""Judging the claim that a figure differs from its null value."""

import math
from dataclasses import replace

from ballast.experiments.findings.judge.judgement import Ends, Judgement, View, stated_ends, sure_ends
from ballast.experiments.findings.measure.effects import Effect, Opinion, Peer
from ballast.experiments.schema.findings import Status
from ballast.experiments.statistics.estimates import ALPHA, MANY_UNFINISHED, critical

_ROUNDING = 1e-9
_LIKE_LENGTHS = 2  # margins within which two bots' plain figures count as the same


def judge_claim(effect: Effect, alpha: float) -> Judgement:
    """`alpha` is its part of the study's chance of establishing a falsehood, and of ruling out a truth.

    A claim can be wrongly ruled out at one end only, and only if the one peer that is really off passes too. So its
    bound needs neither both tails nor any allowance for the choice among peers.
    """
    estimate, loose = effect.estimate, min(ALPHA, 2 * alpha)
    reach = [_reach(effect, each, loose) for each in (_as_peer(effect), *effect.peers)]
    bound = math.inf if any(map(math.isnan, reach)) else max(reach)
    status: Status = "ruled_out" if bound <= effect.margin else "uncertain"
    if _way(effect, sure_ends(estimate, alpha / effect.picked_from, effect.measure.score)):
        status = "established"
    needed = _games_needed(effect, alpha / effect.picked_from, loose) if status == "uncertain" else None
    judged = Judgement(effect, status, estimate.value, stated_ends(effect, estimate, effect.level), bound, needed)
    return replace(judged, views=[_view(judged, each, alpha) for each in effect.opinions])


def judge_figure(effect: Effect) -> Judgement:
    """A plain figure. Another bot disagrees if its own is clearly another, and by enough to matter."""
    views, near = [], _LIKE_LENGTHS * effect.margin
    for each in effect.opinions:
        gap = each.estimate - effect.estimate
        low, high = gap.interval(ALPHA / len(effect.opinions))
        differs = abs(gap.value) > near and low * high > 0
        agrees = False if differs else True if -near <= low and high <= near else None
        views.append(View(each.bot, each.estimate.value, stated_ends(effect, each.estimate, ALPHA), agrees))
    ends = stated_ends(effect, effect.estimate, ALPHA)
    return Judgement(effect, "measured", effect.estimate.value, ends, views=views)


def _as_peer(effect: Effect) -> Peer:
    return Peer(effect.estimate, effect.null, effect.margin, effect.measure.score)


def _reach(effect: Effect, peer: Peer, alpha: float) -> float:
    """How far from its null a figure could be, in the direction that counts and on the scale of the effect's margin."""
    low, high = (end - peer.null for end in sure_ends(peer.estimate, alpha, peer.score))
    farthest = high if effect.side > 0 else -low if effect.side < 0 else max(high, -low)
    return farthest * (effect.margin / peer.margin if peer.margin else 1.0)


def _way(effect: Effect, ends: Ends) -> int:
    """1 or -1 if an interval lies clear of the null on a side that counts, and otherwise 0."""
    room = (effect.margin if effect.beyond_margin else 0.0) + _ROUNDING
    way = 1 if ends[0] > effect.null + room else -1 if ends[1] < effect.null - room else 0
    return way if way * effect.side >= 0 else 0


def _view(own: Judgement, opinion: Opinion, alpha: float) -> View:
    """Another bot disagrees if its figure is clearly another, and leads to another conclusion.

    That it finds what the study's own bot does not is a claim like any other, and must meet the same standard.
    """
    effect, theirs, score = own.effect, opinion.estimate, own.effect.measure.score
    doubt = alpha / len(effect.opinions)
    low, high = sure_ends(theirs - effect.estimate, doubt if own.own == "established" else ALPHA, score)
    differs, gap = low > _ROUNDING or high < -_ROUNDING, theirs.value - effect.null
    finds = bool(_way(effect, sure_ends(theirs, doubt / effect.picked_from, score))) and abs(gap) > effect.margin
    if own.own == "established":
        own_way = 1 if own.value > effect.null else -1
        supports = _way(effect, sure_ends(theirs, ALPHA, score)) == own_way
        # What is surely too small to matter is not denied by being absent, but only by being large.
        opposes = finds if own.slight else not supports and own_way * gap <= effect.margin
    else:
        reach = _reach(effect, replace(_as_peer(effect), estimate=theirs), ALPHA)
        supports, opposes = own.own == "ruled_out" and reach <= effect.margin, finds
    agrees = False if opposes and differs else True if supports else None
    return View(opinion.bot, theirs.value, stated_ends(effect, theirs, ALPHA), agrees, opinion.entries)


def _games_needed(effect: Effect, strict: float, loose: float) -> int | None:
    """The further games in each series that would settle it, if the figure stayed where it is. None if none would."""
    estimate = effect.estimate
    unsure = effect.measure.score and estimate.unfinished > MANY_UNFINISHED
    gaps = [(each - effect.null) * (effect.side or 1) for each in (estimate.cases if unsure else [estimate.value])]
    nearest = max(min(gaps), 0 if effect.side else -max(gaps), 0) - (effect.margin if effect.beyond_margin else 0)
    farthest = max(gaps) if effect.side else max(map(abs, gaps))
    freedom = estimate.freedom if effect.lasting else math.inf
    error_needed = max(nearest / critical(strict, freedom), (effect.margin - farthest) / critical(loose, freedom))
    error = math.sqrt(float(estimate.variance()[0]))
    lasting = effect.lasting + estimate.of_trainings
    if error_needed <= math.sqrt(lasting) or not math.isfinite(error) or estimate.freedom < 1:
        return None
    needed = estimate.games * (error**2 - error_needed**2) / (error_needed**2 - lasting)
    return math.ceil(max(needed, estimate.games / 4, 100)) if needed < 1e9 else None
