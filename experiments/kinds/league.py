"""Every pair of some bots under one rule set: who beats whom, ratings, the equilibrium mix, and dominance."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import combinations, permutations
from typing import Any

import numpy as np

from ballast.experiments.findings import phrases
from ballast.experiments.findings.claims import SHARE_MARGIN, Claim, Finding, Status, Verdict
from ballast.experiments.running.cells import Cell
from ballast.experiments.statistics import ratings
from ballast.experiments.statistics.estimates import ALPHA, Estimate, Shape, figure, plain
from ballast.experiments.statistics.measures import SHARE, Measure
from ballast.experiments.statistics.samples import Sample
from ballast.sim.records import Array

DUEL = Measure("bot_1_score", "score", "One bot’s score against another; a half is even.", SHARE, score=True)
_IN_THE_MIX = 0.005
_WALKOVER = 0.95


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


@dataclass(frozen=True)
class League:
    bots: Sequence[str]
    samples: Sequence[Sample]  # of `league_cells`
    where: str = ""  # the variant, if there are several

    def duel(self, one: int, other: int) -> Sequence[Sample]:
        pairs = list(combinations(range(len(self.bots)), 2))
        size = len(self.samples) // len(pairs)
        return self.samples[pairs.index((min(one, other), max(one, other))) * size :][:size]

    def score(self, one: int, other: int) -> Estimate:
        score = duel_score(self.duel(one, other))
        return score if one < other else replace(score * -1 + 1, shape=score.shape, blocks=score.blocks)

    def claim(self, one: int, other: int) -> Claim:
        """That one of two bots is the stronger, worded for whichever scored more."""
        if self.score(one, other).value < 0.5:
            one, other = other, one
        return skill_claim(self.bots[one], self.bots[other], self.score(one, other), self.duel(one, other), self.where)

    def pair_claims(self) -> list[Claim]:
        """A walkover is the least news."""
        claims = [self.claim(*pair) for pair in combinations(range(len(self.bots)), 2)]
        return [replace(claim, weight=0.25 if claim.estimate.value > _WALKOVER else 0.6) for claim in claims]

    def strongest(self, among: Sequence[str]) -> tuple[int, int]:
        """The bot whose worst meeting is the best, and its rival in that meeting.

        Meetings are judged at their lowest if that shows a bot to beat all. If not, they are judged at their highest,
        so that one clear defeat settles the question, however many of a bot's other games were left unfinished.
        """
        size = range(len(self.bots))
        ends = {(one, other): self.score(one, other).sure_interval(ALPHA) for one, other in permutations(size, 2)}

        def by_end(end: int, unknown: float) -> tuple[float, int, int]:
            scores = {pair: float(np.nan_to_num(ends[pair][end], nan=unknown)) for pair in ends}
            worst = [min((scores[one, other], one, other) for other in size if other != one) for one in size]
            return max((each for each in worst if self.bots[each[1]] in among), key=lambda each: each[0])

        lowest = by_end(0, 0.0)
        return (lowest if lowest[0] > 0.5 else by_end(1, 1.0))[1:]

    def dominance(self, among: Sequence[str], noun: str) -> Claim:
        best, rival = self.strongest(among)
        name, rival_name = self.bots[best], self.bots[rival]

        def says(verdict: Verdict) -> str:
            score = f"{phrases.with_interval(verdict.value, verdict.ends, SHARE)} against {rival_name}"
            score += _on_what_scale(self.duel(best, rival))
            if verdict.established:
                return f"{self.where}{name} beats every other bot: even at worst it scores {score}."
            lead = f"No {noun} beats everything" if verdict.ruled_out else f"One {noun} may beat everything"
            return f"{self.where}{lead}: the nearest, {name}, scores {score}."

        return Claim(
            topic="dominance", subject=name, measure=DUEL, estimate=self.score(best, rival), says=says, null=0.5,
            margin=SHARE_MARGIN, above=True, main=True, picked_from=len(among), weight=1.4,
            cells=tuple(sample.entry.index for sample in self.duel(best, rival)),
        )  # fmt: skip

    def written(self, seed: int) -> dict[str, Any]:
        size = range(len(self.bots))
        table: dict[str, Any] = {
            "bots": list(self.bots),
            "scores": [[None if one == other else self._entry(one, other) for other in size] for one in size],
            "ratings": None,
            "mix": None,
        }
        if all(sample.games for sample in self.samples):
            draws = ratings.tables({pair: self.score(*pair) for pair in combinations(size, 2)}, len(size), seed)
            games = min(sample.games for sample in self.samples)
            table["ratings"] = _spread(np.array([ratings.ratings(each, games) for each in draws]))
            table["mix"] = _spread(np.array([ratings.equilibrium(each) for each in draws]))
        return table

    def _entry(self, one: int, other: int) -> dict[str, Any]:
        score = self.score(one, other)
        ends = score.interval() if score.shape == Shape.SHARE else np.clip(score.interval(), 0, 1)
        cells = [sample.entry.index for sample in self.duel(one, other)]
        return figure(score.value, *ends) | {"unfinished": plain(score.unfinished), "cells": cells}


def _on_what_scale(samples: Sequence[Sample]) -> str:
    """With more than two sides a meeting's score is made of two, which a reader must be told."""
    if len(samples) == 1:
        return ""
    parts = [f"{each.entry.cell.bots[0]} {phrases.stated(each['bot_1_score'], SHARE)}" for each in samples]
    fair = phrases.amount(samples[0].entry.fair, SHARE)
    return f" on a scale where 50% is even. Alone at a table of the other, where even is {fair}: {' and '.join(parts)}"


def skill_claim(one: str, other: str, score: Estimate, samples: Sequence[Sample], where: str = "") -> Claim:
    def says(verdict: Verdict) -> str:
        stated = phrases.with_interval(verdict.value, verdict.ends, SHARE)
        stated += _on_what_scale(samples)
        if verdict.ruled_out:
            bound = phrases.rounded_up(verdict.bound, SHARE)
            return f"{where}{one} and {other} are even to within {bound}: {one} scores {stated}."
        verb = ("beats" if verdict.value > 0.5 else "loses to") if verdict.established else "may or may not beat"
        return f"{where}{one} {verb} {other}, scoring {stated}."

    cells = tuple(sample.entry.index for sample in samples)
    return Claim(
        topic="skill", subject=one, measure=DUEL, estimate=score, says=says, null=0.5, margin=SHARE_MARGIN, main=True,
        cells=cells, scale=0.5, more={"against": other},
    )  # fmt: skip


def mix_remark(table: dict[str, Any], where: str = "") -> list[Finding]:
    """Where no one bot is best, how often a player who could not be outguessed would choose each."""
    shares = zip(table["bots"], table["mix"] or (), strict=False)
    parts = [
        f"{bot} {phrases.with_interval(share['value'], (share['low'], share['high']), SHARE)}"
        for bot, share in sorted(shares, key=lambda pair: -pair[1]["value"])
        if share["value"] > _IN_THE_MIX
    ]
    text = f"{where}The mix that nothing beats is {phrases.listed(parts, 8)}."
    return [Finding("mix", None, None, Status.MEASURED, text, importance=1.5)] if len(parts) > 1 else []


def _spread(draws: Array) -> list[dict[str, float | None]]:
    lows, highs = np.quantile(draws[1:], [ALPHA / 2, 1 - ALPHA / 2], axis=0)
    return [
        figure(value, min(low, value), max(high, value)) for value, low, high in zip(draws[0], lows, highs, strict=True)
    ]
