"""Every pair of some bots under one rule set: who beats whom, ratings, the equilibrium mix, and dominance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from typing import Any

import numpy as np

from ballast.experiments.findings.measure.effects import Dominance, Duel, Peer, Tier
from ballast.experiments.findings.measure.scope import Scope
from ballast.experiments.running.cells import Cell, Entry
from ballast.experiments.schema import summary
from ballast.experiments.schema.figures import Figure, plain
from ballast.experiments.statistics import ratings
from ballast.experiments.statistics.estimates import ALPHA, Estimate, figure
from ballast.experiments.statistics.measures import SHARE, Measure
from ballast.experiments.statistics.samples import Sample
from ballast.sim.compile.records import Array

DUEL = Measure("bot_1_score", "score", "One bot’s score against another; a half is even.", SHARE, score=True)


def duel_cells(base: Cell, one: str, other: str, sides: int) -> list[Cell]:
    """With more than two sides, each bot plays alone against a table of the other."""
    pairs = [(one, other)] if sides == 2 else [(one, other), (other, one)]
    return [replace(base, bots=(alone, *[rest] * (sides - 1)), rotate=True) for alone, rest in pairs]


def duel_score(samples: Sequence[Sample]) -> Estimate:
    """The first bot's score in `duel_cells`, on a scale where a half is even."""
    scores = [sample["bot_1_score"] for sample in samples]
    return scores[0] if len(scores) == 1 else (scores[0] - scores[1]) * 0.5 + 0.5


def league_cells(base: Cell, bots: Sequence[str], sides: int) -> list[Cell]:
    return [cell for one, other in combinations(bots, 2) for cell in duel_cells(base, one, other, sides)]


def _turned(score: Estimate) -> Estimate:
    return replace(score * -1 + 1, shape=score.shape, blocks=score.blocks)


def duel(scope: Scope, one: str, other: str, samples: Sequence[Sample], place: str = "") -> Duel:
    """`samples` are of the two bots' `duel_cells`, in which either may be the first."""
    entries = [each.entry for each in samples]

    def read(samples: Sequence[Sample]) -> Estimate:
        return duel_score(samples) if entries[0].cell.bots[0] == one else _turned(duel_score(samples))

    return Duel(
        topic="skill", subject=one, against=other, measure=DUEL, estimate=read(samples), players="", null=0.5,
        tier=Tier.MAIN, margin=scope.margin_for(DUEL.name), entries=entries, read=read, place=place,
        opinions=scope.opinions(entries, read),
        parts=[(each.entry.cell.bots[0], each[DUEL.name]) for each in samples if len(samples) > 1],
    )  # fmt: skip


def stored_score(score: Estimate, entries: Sequence[Entry]) -> summary.Score:
    stored = summary.Score(unfinished=plain(score.unfinished), cells=[entry.index for entry in entries])
    return stored.at(score.value, *np.clip(score.interval(), 0, 1))


@dataclass(frozen=True)
class League:
    bots: Sequence[str]
    samples: Sequence[Sample]  # of `league_cells`
    place: str = ""  # the variant, if there are several

    def meeting(self, one: int, other: int) -> Sequence[Sample]:
        pairs = list(combinations(range(len(self.bots)), 2))
        size = len(self.samples) // len(pairs)
        return self.samples[pairs.index((min(one, other), max(one, other))) * size :][:size]

    def score(self, one: int, other: int) -> Estimate:
        score = duel_score(self.meeting(one, other))
        return score if one < other else _turned(score)

    def _duel(self, scope: Scope, one: int, other: int) -> Duel:
        return duel(scope, self.bots[one], self.bots[other], self.meeting(one, other), self.place)

    def duels(self, scope: Scope) -> list[Duel]:
        """Each meeting, from the side of whichever bot scored more."""
        pairs = combinations(range(len(self.bots)), 2)
        return [self._duel(scope, *(pair[::-1] if self.score(*pair).value < 0.5 else pair)) for pair in pairs]

    def _worst(self, one: int, end: int) -> tuple[float, int]:
        """A bot's worst meeting, judged at the low (0) or the high (1) end of what its games allow, and its rival."""
        others = [other for other in range(len(self.bots)) if other != one]
        ends = [self.score(one, other).sure_interval(ALPHA)[end] for other in others]
        return min(zip(np.nan_to_num(ends, nan=end).tolist(), others, strict=True))

    def strongest(self, among: Sequence[str]) -> tuple[int, int]:
        """The bot whose worst meeting is the best, and its rival in that meeting.

        Meetings are judged at their lowest if that shows a bot to beat all. If not, they are judged at their highest,
        so that one clear defeat settles the question, however many of a bot's other games were left unfinished.
        """
        places = [self.bots.index(bot) for bot in among]
        end = 0 if max(self._worst(one, 0)[0] for one in places) > 0.5 else 1
        best = max(places, key=lambda one: self._worst(one, end)[0])
        return best, self._worst(best, end)[1]

    def dominance(self, scope: Scope, styles: Sequence[str] | None = None) -> Dominance:
        """Whether any bot beats every other, or any of these styles does. It is told of the bot that did best."""
        size, among = range(len(self.bots)), styles or self.bots
        scores = {pair: float(np.nan_to_num(self.score(*pair).value, nan=0.5)) for pair in permutations(size, 2)}
        lowest = [min(scores[one, other] for other in size if other != one) for one in size]
        best = int(np.argmax(lowest))
        leads_all = lowest[best] > 0.5
        closest = self._duel(scope, best, self._worst(best, 0 if leads_all else 1)[1])
        # A leader that is no style denies every style by holding its own against each.
        defends = leads_all and self.bots[best] not in among
        places = [self.bots.index(bot) for bot in among]
        pairs = [(best, one) if defends else (one, self._worst(one, 1)[1]) for one in places]
        peers = [Peer(self.score(*pair), 0.5, closest.margin, True) for pair in pairs]
        told = replace(closest, topic="dominance", side=-1 if defends else 1, picked_from=len(among), peers=peers)
        return Dominance(**vars(told), leads_all=leads_all, of_styles=styles is not None)

    def table(self, params: dict[str, Any], seed: int) -> summary.League:
        size = range(len(self.bots))
        scores = [[None if one == other else self._stored(one, other) for other in size] for one in size]
        table = summary.League(params=params, bots=list(self.bots), scores=scores)
        if all(sample.games for sample in self.samples):
            draws = ratings.tables({pair: self.score(*pair) for pair in combinations(size, 2)}, len(size), seed)
            games = min(sample.games for sample in self.samples)
            table.ratings = _spread(np.array([ratings.ratings(each, games) for each in draws]))
            table.mix = _spread(np.array([ratings.equilibrium(each) for each in draws]))
        return table

    def _stored(self, one: int, other: int) -> summary.Score:
        return stored_score(self.score(one, other), [sample.entry for sample in self.meeting(one, other)])


def _spread(draws: Array) -> list[Figure]:
    lows, highs = np.quantile(draws[1:], [ALPHA / 2, 1 - ALPHA / 2], axis=0)
    return [
        figure(value, min(low, value), max(high, value)) for value, low, high in zip(draws[0], lows, highs, strict=True)
    ]
