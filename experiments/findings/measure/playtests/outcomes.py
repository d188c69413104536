"""Which bot's games come out most like the people's."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from scipy import special

from ballast.experiments.findings.measure.playtests.groups import Group
from ballast.experiments.findings.measure.playtests.pairs import Pair, Series
from ballast.experiments.schema.playtests import Candidate
from ballast.experiments.statistics.estimates import ALPHA

_APART = 6.0  # in squared standard errors: the nearest makes the outcomes about twenty times as likely
_ALSO = ("draw_rate", "mean_points")


@dataclass(frozen=True)
class Ranking:
    candidates: list[Candidate]  # the nearest first
    fits: bool  # whether even that one's outcomes are like the people's
    labels: list[str]  # of the figures that it goes by


def by_outcomes(pairs: Sequence[Pair], series: Mapping[str, Mapping[Group, Series]]) -> Ranking | None:
    """By the sum of the squared distances of each group's main figures from the bot's, in standard errors.

    If even the nearest is far off, the sums are scaled down by as much, so that a poor fit cannot single one out.
    """
    used, squares = [], []
    for pair in (each for each in pairs if each.is_main or each.measure.name in _ALSO):
        if series and pair.bots and all(pair.group in own for own in series.values()):
            theirs = [own[pair.group].games(pair.measure) for own in series.values()]
            found = np.array([pair.people.distance(each) ** 2 if each.games else np.nan for each in theirs])
            if not np.isnan(found).all() and (pair.is_main or np.nanmax(found)):
                used.append(pair)
                squares.append(np.nan_to_num(found, nan=np.nanmax(found)))  # a bot that finished no game has no score
    if not used or len(series) < 2:
        return None
    sums = np.sum(squares, axis=0)
    apart = _APART * max(1.0, sums.min() / len(used))
    candidates = [
        Candidate(bot=bot, close=bool(total - sums.min() < apart), distance=float(np.sqrt(total)))
        for total, bot in sorted(zip(sums, series, strict=True), key=lambda each: each[0])
    ]
    fits = bool(sums.min() <= special.chdtri(len(used), ALPHA / 5))
    return Ranking(candidates, fits, list(dict.fromkeys(pair.measure.label for pair in used)))
