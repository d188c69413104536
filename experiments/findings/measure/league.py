"""Every pair of some bots under one rule set: who beats whom, ratings, the equilibrium mix, and dominance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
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
from ballast.experiments.statistics.measures import MEAN_POINTS, POINTS, SHARE, WIN_RATE, Measure
from ballast.experiments.statistics.samples import Sample
from ballast.sim.compile.records import Array
from ballast.sim.result import Scoring

_FAR = 1e18  # where a meeting with no figure could lie


def duel_measure(scoring: Scoring) -> Measure:
    """Rivals for the win have a score, of which a half is even. Any other meeting is a difference."""
    if not scoring.has_rivals:
        name, unit, what = (MEAN_POINTS, POINTS, "points") if scoring.for_points else (WIN_RATE, SHARE, "win rate")
        meaning = f"The {what} of a table of one bot, less that of a table of another."
        return Measure(name, f"lead in {what}", meaning, unit, score=True, change=True)
    if scoring.for_points:
        meaning = "One bot’s points against another, over the mean of their table."
        return Measure("bot_1_points", "points over even", meaning, POINTS, score=True, change=True)
    return Measure("bot_1_score", "score", "One bot’s score against another; a half is even.", SHARE, score=True)


def duel_even(scoring: Scoring) -> float:
    return 0.0 if duel_measure(scoring).change else 0.5


def duel_cells(base: Cell, one: str, other: str, scoring: Scoring) -> list[Cell]:
    """A bot plays a whole team. With more than two teams, or only one, each bot has a series of its own.

    In it, the bot plays alone against a table of the other, or has the table to itself.
    """
    teams = len(scoring.teams)
    pairs = [(one, other)] if teams == 2 else [(one, other), (other, one)]
    return [replace(base, bots=(alone, *[rest] * (teams - 1)), rotate=True) for alone, rest in pairs]


def duel_score(samples: Sequence[Sample]) -> Estimate:
    """The first bot's figure in `duel_cells`."""
    scoring, scores = samples[0].entry.scoring, [sample.result("bot_1") for sample in samples]
    if len(scores) == 1:
        return scores[0]
    return (scores[0] - scores[1]) * (0.5 if scoring.has_rivals else 1) + duel_even(scoring)


def league_cells(base: Cell, bots: Sequence[str], scoring: Scoring) -> list[Cell]:
    return [cell for one, other in combinations(bots, 2) for cell in duel_cells(base, one, other, scoring)]


def _turned(score: Estimate, even: float) -> Estimate:
    return replace(score * -1 + 2 * even, shape=score.shape, blocks=score.blocks)


def duel(scope: Scope, one: str, other: str, samples: Sequence[Sample], place: str = "") -> Duel:
    """`samples` are of the two bots' `duel_cells`, in which either may be the first."""
    entries = [each.entry for each in samples]
    measure, even = duel_measure(entries[0].scoring), duel_even(entries[0].scoring)

    ordered = sorted(samples, key=lambda each: each.entry.cell.bots[0] != one)

    def read(samples: Sequence[Sample]) -> Estimate:
        return duel_score(samples) if entries[0].cell.bots[0] == one else _turned(duel_score(samples), even)

    return Duel(
        topic="skill", subject=one, against=other, measure=measure, estimate=read(samples), players="", null=even,
        tier=Tier.MAIN, margin=scope.margin_for(measure.name), entries=entries, read=read, place=place,
        opinions=scope.opinions(entries, read), change=measure.change,
        with_losses=not measure.change and any(each.totals["losses"] for each in samples),
        parts=[(each.entry.cell.bots[0], each.result("bot_1")) for each in ordered if len(samples) > 1],
    )  # fmt: skip


def stored_score(score: Estimate, entries: Sequence[Entry]) -> summary.Score:
    stored = summary.Score(unfinished=plain(score.unfinished), cells=[entry.index for entry in entries])
    return stored.at(score.value, *duel_measure(entries[0].scoring).within(score.interval()))


@dataclass(frozen=True)
class League:
    bots: Sequence[str]
    samples: Sequence[Sample]  # of `league_cells`
    place: str = ""  # the variant, if there are several

    @cached_property
    def even(self) -> float:
        return duel_even(self.samples[0].entry.scoring)

    def meeting(self, one: int, other: int) -> Sequence[Sample]:
        pairs = list(combinations(range(len(self.bots)), 2))
        size = len(self.samples) // len(pairs)
        return self.samples[pairs.index((min(one, other), max(one, other))) * size :][:size]

    def score(self, one: int, other: int) -> Estimate:
        score = duel_score(self.meeting(one, other))
        return score if one < other else _turned(score, self.even)

    def _duel(self, scope: Scope, one: int, other: int) -> Duel:
        return duel(scope, self.bots[one], self.bots[other], self.meeting(one, other), self.place)

    def duels(self, scope: Scope) -> list[Duel]:
        """Each meeting, from the side of whichever bot scored more."""
        pairs = combinations(range(len(self.bots)), 2)
        return [self._duel(scope, *(pair[::-1] if self.score(*pair).value < self.even else pair)) for pair in pairs]

    def _worst(self, one: int, end: int) -> tuple[float, int]:
        """A bot's worst meeting, judged at the low (0) or the high (1) end of what its games allow, and its rival."""
        others = [other for other in range(len(self.bots)) if other != one]
        ends = [self.score(one, other).sure_interval(ALPHA)[end] for other in others]
        return min(zip(np.nan_to_num(ends, nan=_FAR if end else -_FAR).tolist(), others, strict=True))

    def strongest(self, among: Sequence[str]) -> tuple[int, int]:
        """The bot whose worst meeting is the best, and its rival in that meeting.

        Meetings are judged at their lowest if that shows a bot to beat all. If not, they are judged at their highest,
        so that one clear defeat settles the question, however many of a bot's other games were left unfinished.
        """
        places = [self.bots.index(bot) for bot in among]
        end = 0 if max(self._worst(one, 0)[0] for one in places) > self.even else 1
        best = max(places, key=lambda one: self._worst(one, end)[0])
        return best, self._worst(best, end)[1]

    def dominance(self, scope: Scope, styles: Sequence[str] | None = None) -> Dominance:
        """Whether any bot beats every other, or any of these styles does. It is told of the bot that did best."""
        size, among = range(len(self.bots)), styles or self.bots
        scores = {pair: float(np.nan_to_num(self.score(*pair).value, nan=self.even)) for pair in permutations(size, 2)}
        lowest = [min(scores[one, other] for other in size if other != one) for one in size]
        best = int(np.argmax(lowest))
        leads_all = lowest[best] > self.even
        closest = self._duel(scope, best, self._worst(best, 0 if leads_all else 1)[1])
        # A leader that is no style denies every style by holding its own against each.
        defends = leads_all and self.bots[best] not in among
        places = [self.bots.index(bot) for bot in among]
        pairs = [(best, one) if defends else (one, self._worst(one, 1)[1]) for one in places]
        peers = [Peer(self.score(*pair), self.even, closest.margin, True) for pair in pairs]
        told = replace(closest, topic="dominance", side=-1 if defends else 1, picked_from=len(among), peers=peers)
        return Dominance(**vars(told), leads_all=leads_all, of_styles=styles is not None)

    def table(self, params: dict[str, Any], seed: int) -> summary.League:
        size = range(len(self.bots))
        scores = [[None if one == other else self._stored(one, other) for other in size] for one in size]
        table = summary.League(params=params, bots=list(self.bots), scores=scores)
        scoring, meetings = self.samples[0].entry.scoring, {pair: self.score(*pair) for pair in combinations(size, 2)}
        if (measure := duel_measure(scoring)).change:
            table.metric = measure.described()
            # The best mix is the same on any scale, so the differences are shrunk to fit that of a score.
            reach = np.abs([each.sure_interval(ALPHA) for each in meetings.values()]).max()
            if not (scoring.has_rivals and reach > 0):
                return table
            meetings = {pair: each * (0.25 / reach) + 0.5 for pair, each in meetings.items()}
        if all(sample.games for sample in self.samples):
            draws, games = ratings.tables(meetings, len(size), seed), min(sample.games for sample in self.samples)
            table.ratings = None if table.metric else _spread(ratings.ratings(draws, games))
            table.mix = _spread(ratings.equilibrium(draws))
        return table

    def _stored(self, one: int, other: int) -> summary.Score:
        return stored_score(self.score(one, other), [sample.entry for sample in self.meeting(one, other)])


def _spread(draws: Array) -> list[Figure]:
    lows, highs = np.quantile(draws[1:], [ALPHA / 2, 1 - ALPHA / 2], axis=0)
    return [
        figure(value, min(low, value), max(high, value)) for value, low, high in zip(draws[0], lows, highs, strict=True)
    ]
