"""The course of a search: find rules that meet the targets, walk them back towards the present ones, pick finalists."""

import numpy as np

from ballast.experiments.tuning.choices import Choices
from ballast.experiments.tuning.proposing import Proposer
from ballast.experiments.tuning.racing import PLATEAU_STAGES, Race
from ballast.experiments.tuning.space import Point, Space

BATCH = 4  # candidates played side by side; fixed, so that the number of cores changes nothing
FINALISTS = 3
ENOUGH_FOUND = 4
NEIGHBOURS = 6

_CHANGE_WEIGHT = 0.3  # the loss for changing every key as far as it goes
_SPIKE_COST = 0.5  # a candidate whose neighbours all miss counts as this much more of a change
_ILLEGAL = 1e6


class Search:
    def __init__(self, race: Race[Space], trials: int, seed: int, choices: Choices) -> None:
        self.race, self.space, self.trials, self.choices = race, race.space, trials, choices
        self.proposer = Proposer(self.space, seed)
        self.random = self.proposer.random
        self._neighbours: dict[Point, list[Point]] = {}

    @property
    def enumerated(self) -> bool:
        return self.space.listed is not None and len(self.space.listed) <= self.trials

    @property
    def could_go_on(self) -> bool:
        return not self.enumerated

    def run(self) -> list[Point]:
        """The finalists, the most likely first."""
        self.race.most = len(self.space.listed or ()) if self.enumerated else self.trials
        if self.enumerated:
            points = sorted(self.space.listed or (), key=self.space.change)
            for start in range(0, len(points), BATCH):
                self.race.run(points[start : start + BATCH])
        else:
            self.explore(ENOUGH_FOUND)
            self._walk_back()
        for point in self._by_change()[: 2 * FINALISTS]:
            near = self._near(point)
            self.race.run([each for each in near if each not in self.race][: self._left()], PLATEAU_STAGES)
        self.race.experimenter.runner.watcher.search(len(self.race), len(self.race))
        return self._finalists()

    def explore(self, enough: int) -> None:
        """Until that many candidates surely meet the targets. Once one does, a quarter of the trials are held back."""
        batch = self.choices.settle("start", [self.space.nearest(self.space.home, self.random)])
        while batch:
            self.race.run(batch)
            for point in batch:
                self.proposer.tell(point, self._loss(point))
            found, batch = len(self.race.sure()), []
            room = self._left() - (self.trials // 4 if found else 0)
            if found >= enough or (found and self.space.change(self._by_change()[0]) == 0):
                return
            for _ in range(min(BATCH, room)):
                batch.append(self.proposer.ask({*self.race.tried, *self.race.skipped, *batch}))
            batch = self.choices.settle(f"after {len(self.race)}", batch)
            batch = [point for point in dict.fromkeys(batch) if point not in self.race]

    def _left(self) -> int:
        return max(0, self.trials - len(self.race))

    def _loss(self, point: Point) -> float:
        if point not in self.race.tried:
            return _ILLEGAL
        loss = self.race.tried[point].loss(self.race.gaps)
        return loss + _CHANGE_WEIGHT * self.space.change(point) / len(self.space.axes)

    def _by_change(self) -> list[Point]:
        return sorted(self.race.sure(), key=lambda point: (self.space.change(point), self._loss(point)))

    def _walk_back(self) -> None:
        walked: set[Point] = set()
        while self._left() and (start := next((each for each in self._by_change()[:2] if each not in walked), None)):
            walked.add(start)
            steps = self.choices.settle(f"back from {start}", self.space.homeward(start, self.random))
            steps = [each for each in steps if each not in self.race]
            while steps and self._left() and start in self._by_change()[:2]:
                count = min(BATCH, self._left())
                self.race.run(steps[:count])
                steps = steps[count:]

    def _near(self, point: Point) -> list[Point]:
        if point not in self._neighbours:
            near = self.space.neighbours(point, self.random)
            some = [near[index] for index in self.random.permutation(len(near))[:NEIGHBOURS]]
            self._neighbours[point] = self.choices.settle(f"near {point}", some)
        return self._neighbours[point]

    def plateau(self, point: Point) -> float | None:
        """The share of its neighbours, among those tried, that also lie within the targets."""
        tried = [self.race.tried[each] for each in self._near(point) if each in self.race.tried]
        return float(np.mean([each.is_within(0) for each in tried])) if tried else None

    def _cost(self, point: Point) -> float:
        change, plateau = self.space.change(point), self.plateau(point)
        return change + _SPIKE_COST * (1 - (0.5 if plateau is None else plateau)) if change else 0.0

    def _finalists(self) -> list[Point]:
        """Those that surely meet the targets, or else the nearest, and the best for each target."""
        tried = self.race.tried
        sure = sorted(self._by_change()[: 2 * FINALISTS], key=self._cost)
        nearest = sorted(tried, key=lambda point: (point not in self.race.standing, self._loss(point)))
        if sure or not tried:
            return list(dict.fromkeys([*sure, *(each for each in nearest if each in self.race.standing)]))[:FINALISTS]
        targets = range(len(self.race.targets))
        misses = {point: tried[point].misses(self.race.gaps) for point in nearest}
        champions = [min(nearest, key=lambda point: round(misses[point][index], 1)) for index in targets]
        return list(dict.fromkeys([*nearest[:FINALISTS], *champions]))[: 2 * FINALISTS]

    def influence(self) -> list[float]:
        """Each axis's share in moving the targets' figures, from a straight-line fit to the trials. A rough guide."""
        points = [point for point, each in self.race.tried.items() if all(r.estimate.known for r in each.readings)]
        if len(points) < 2:
            return []
        columns = [
            (ranks / max(1, len(axis) - 1))[:, None] if axis.numbers else np.eye(len(axis))
            for axis, ranks in zip(self.space.axes, self.space.ranks, strict=True)
        ]
        design = np.hstack([column[levels] for column, levels in zip(columns, np.array(points).T, strict=True)])
        design -= design.mean(axis=0)
        values = np.array([self.race.tried[point].scaled() for point in points])
        fit = np.linalg.solve(design.T @ design + 0.1 * np.eye(design.shape[1]), design.T @ values)
        parts = np.split(fit, np.cumsum([column.shape[1] for column in columns])[:-1])
        reach = np.array([np.ptp(column @ part, axis=0).sum() for column, part in zip(columns, parts, strict=True)])
        return list((reach / reach.sum()).tolist()) if reach.sum() > 1e-9 else []
