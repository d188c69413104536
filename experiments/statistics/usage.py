"""How each card is used in one series: the sums of a census, as figures with intervals."""

import math
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Self

import numpy as np

from ballast.experiments.running.cells import Entry
from ballast.experiments.running.census import WHOLE_GAME, Census, Sum, Tally
from ballast.experiments.running.runner import Runner
from ballast.experiments.statistics.estimates import Case, Estimate, Shape, ratios
from ballast.sim.compile.records import Array

_GROUPS = 48
_JOB_GAMES = 120


class Usage:
    """Each figure is a row of them, with one for each of `names`."""

    def __init__(self, entry: Entry, blocks: int, names: Iterable[str], groups: int, tallies: Iterable[Tally]) -> None:
        self.entry, self._blocks, self._table = entry, blocks, np.zeros((groups, 4))
        found: dict[str, Array] = defaultdict(lambda: np.zeros((groups, WHOLE_GAME + 1, len(Sum))))
        self._together: Counter[tuple[str, str, bool]] = Counter()
        self._preferred: dict[tuple[str, str], Counter[int]] = defaultdict(Counter)
        for tally in tallies:
            self._table += tally.table
            self._together.update(tally.together)
            for (name, *place), amount in tally.sums.items():
                found[name][tuple(place)] += amount
            for (taken, passed, group), count in tally.preferred.items():
                self._preferred[taken, passed][group] += count
        self.names = list(dict.fromkeys([*names, *sorted(found)]))
        self.index = {name: at for at, name in enumerate(self.names)}
        self._sums = np.stack([found[name] for name in self.names], axis=-1)  # by group, stage, kind and card
        self._sums[:, WHOLE_GAME, : Sum.HAD] = self._sums[:, :WHOLE_GAME, : Sum.HAD].sum(axis=1)

    @classmethod
    def of(
        cls, runner: Runner, entry: Entry, games: int, names: Iterable[str], betters: Mapping[str, frozenset[str]]
    ) -> Self:
        """Its groups are a multiple of the trainings, so that each is played by one of them."""
        trainings, blocks = max(1, entry.trainings), entry.blocks_for(games)
        groups, step = math.ceil(_GROUPS / trainings) * trainings, entry.blocks_for(_JOB_GAMES)
        parts = [range(start, min(start + step, blocks)) for start in range(0, blocks, step)]
        return cls(
            entry, blocks, names, groups, runner.observe(entry, parts, lambda task: Census(task, groups, betters))
        )

    @property
    def games(self) -> int:
        return int(self._table[:, 0].sum())

    @property
    def unfinished(self) -> float:
        return float(self._table[:, 3].sum() / self.games)

    @property
    def mean_score(self) -> float:
        return round(float(self._table[:, 2].sum() / self._table[:, 1].sum()), 6)

    def count(self, kind: Sum) -> Array:
        return np.asarray(self._sums[:, WHOLE_GAME, kind].sum(axis=0))

    def _ratios(self, above: Array, below: Array, shape: Shape = Shape.SHARE) -> Estimate:
        played = self._table[:, 0]
        tops, bottoms = (np.broadcast_to(each, above.shape)[played > 0, None] for each in (above, below))
        found = ratios(tops.repeat(len(Case), 1), bottoms.repeat(len(Case), 1), shape, played, self._blocks, 0.0)
        return replace(found, trainings=max(1, self.entry.trainings))

    def seen(self) -> Estimate:
        return self._ratios(self._sums[:, WHOLE_GAME, Sum.SEEN], self._table[:, 1:2])

    def within_reach(self) -> Array:
        """The share of sides that held each or could have taken it."""
        return np.asarray(self.count(Sum.WITHIN_REACH) / self._table[:, 1].sum())

    def unused(self) -> Estimate:
        return self._ratios(self._sums[:, WHOLE_GAME, Sum.UNUSED], self._sums[:, WHOLE_GAME, Sum.WITHIN_REACH])

    def taken_in(self, stage: int) -> Estimate:
        return self._ratios(self._sums[:, stage, Sum.TAKES], self._sums[:, stage, Sum.OFFERS])

    @cached_property
    def taken(self) -> Estimate:
        return self.taken_in(WHOLE_GAME)

    @cached_property
    def is_dealt(self) -> Array:
        """Whether each is given to a side, and never passed over."""
        return np.asarray((self.count(Sum.COULD) == 0) & (self.count(Sum.DEALT) > 0))

    def holders(self, stage: int = WHOLE_GAME) -> tuple[Estimate, Estimate]:
        """The score of those who had it, and of those who could have. If it is only ever dealt, anyone could have."""
        sums, shape = self._sums, Shape.FREE if self.entry.scoring.for_points else Shape.SHARE
        so_far = sums[:, stage] if stage == WHOLE_GAME else sums[:, : stage + 1].sum(axis=1)
        is_dealt = self.is_dealt
        could = np.where(is_dealt, self._table[:, 1:2] - so_far[:, Sum.HAD], sums[:, stage, Sum.COULD])
        score = np.where(is_dealt, self._table[:, 2:3] - so_far[:, Sum.HAD_SCORE], sums[:, stage, Sum.COULD_SCORE])
        had = self._ratios(sums[:, stage, Sum.HAD_SCORE], sums[:, stage, Sum.HAD], shape)
        return had, self._ratios(score if shape == Shape.FREE else score.clip(0, could), could, shape)

    def preference(self, name: str, others: Collection[str]) -> Estimate:
        """Where it was on offer beside one of the others and either was taken, how often that was this one."""
        counts = np.zeros((2, len(self._table), 1))
        for other in others:
            for row, pair in enumerate(((name, other), (other, name))):
                for group, count in self._preferred.get(pair, {}).items():
                    counts[row, group] += count
        return self._ratios(counts[0], counts.sum(axis=0))[0]

    def affinity(self, one: str, other: str) -> float:
        """How far the sides with both outscore what the two add apart, weighted by how much that rests on.

        It only says which pairs are worth a test.
        """
        pair = min(one, other), max(one, other)
        both = np.array([self._together[*pair, False], self._together[*pair, True]])
        had = self._sums[:, WHOLE_GAME, Sum.HAD : Sum.COULD][..., [self.index[one], self.index[other]]].sum(axis=0).T
        first, second = had - both
        counts, scores = np.array([both, first, second, self._table[:, 1:3].sum(axis=0) - first - second - both]).T
        if counts.min() < 1:
            return 0.0
        return float((scores / counts) @ [1, -1, -1, 1] / math.sqrt((1 / counts).sum()))
