"""Whether the bots' figure is compatible with the people's, on one budget of error for all of a study's groups."""

import math
from bisect import bisect_left
from collections.abc import Sequence
from dataclasses import dataclass

from ballast.experiments.findings.judge.budget import shared_out
from ballast.experiments.findings.measure.playtests.pairs import Pair
from ballast.experiments.statistics.estimates import ALPHA
from ballast.experiments.statistics.few_games import Few
from ballast.experiments.statistics.measures import SHARE, TURNS
from ballast.strategies.review.intervals import exact_share

_SHARE_WORTH_FINDING, _PART_WORTH_FINDING, _SPREADS_WORTH_FINDING = 0.1, 0.2, 0.5
_MOST_GAMES = 10_000


@dataclass(frozen=True, eq=False)
class Verdict:
    pair: Pair
    compatible: bool | None = None  # None if it was not tested
    doubtful: bool = False  # compatible, but only once the other tests and any unfinished games are allowed for
    gap: float | None = None  # the smallest that these games would usually reveal
    needed: tuple[float, int] | None = None  # a gap worth finding, and the games that would usually reveal it


def judge_pairs(pairs: Sequence[Pair], seed: int) -> list[Verdict]:
    """A test that has too few games to fail, whatever they show, takes no part of the budget (Tarone's rule)."""
    tested = [each for each in pairs if each.tier and each.figure.low is not None]
    able = [each for each in tested if each.theirs and each.people.can_differ(each.theirs, ALPHA)]
    alphas = shared_out(each.tier for each in able)
    levels = dict.fromkeys(tested, ALPHA) | {each: alphas[each.tier] for each in able if each.tier}
    return [_judge(each, levels[each], seed) if each in levels else Verdict(each) for each in pairs]


def _judge(pair: Pair, alpha: float, seed: int) -> Verdict:
    """The two intervals must be apart, and so many of the bots' own games must seldom give the people's figure.

    The second keeps the rate of false alarms where a figure is too lopsided for any interval from few games.
    """
    people, bots, theirs = pair.people, pair.bots, pair.theirs
    assert bots and theirs
    ends = bots.sure_interval(alpha) if pair.measure.score else bots.interval(alpha)
    if math.isnan(sum(ends)):
        return Verdict(pair)
    differs = _are_apart(people.sure_interval(alpha), ends) and people.chance_among(theirs, seed) <= alpha
    if pair.fixed is not None:  # a game of any other length is then rarer than the bots' games can show
        odd = int((people.above != pair.fixed * people.below).sum())
        differs |= _are_apart(exact_share(odd, people.games, alpha), exact_share(0, theirs.games, alpha))
    doubtful = not differs and _are_apart(people.interval(ALPHA), bots.interval(ALPHA))
    needed = _needed(people, theirs, _worth_finding(pair, theirs), alpha) if pair.is_main and not differs else None
    gap = people.gap_from(theirs, alpha)
    if gap and pair.measure.unit != SHARE:  # games that were all alike have a wider interval than their spread gives
        gap = max(gap, people.value - people.interval(alpha)[0])
    is_absurd = pair.measure.unit == TURNS and (gap or 0) > 2 * theirs.value
    return Verdict(pair, not differs, doubtful, None if is_absurd else gap, needed)


def _are_apart(one: tuple[float, float], other: tuple[float, float]) -> bool:
    return one[0] > other[1] or other[0] > one[1]


def _worth_finding(pair: Pair, theirs: Few) -> float:
    if pair.measure.unit == SHARE:
        return _SHARE_WORTH_FINDING
    size = _SPREADS_WORTH_FINDING * theirs.spread if pair.measure.change else _PART_WORTH_FINDING * abs(theirs.value)
    return float(f"{size:.1g}")


def _needed(people: Few, theirs: Few, gap: float, alpha: float) -> tuple[float, int] | None:
    """None if there are enough already, or if no table could play as many."""
    counts = range(people.games, _MOST_GAMES)
    found = bisect_left(counts, True, key=lambda games: 0 < (people.gap_from(theirs, alpha, games) or 0) <= gap)
    return (gap, counts[found]) if 0 < found < len(counts) else None
