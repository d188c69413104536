"""The search among maps. Each round tries a few new ones briefly, and gives more games to the likeliest so far.

It starts with single cells and allows more as it goes. Once a map meets the targets, only smaller edits are tried.
"""

import itertools
import math
from collections.abc import Sequence
from functools import partial

import numpy as np

from ballast.experiments.findings.judge.targets import standing
from ballast.experiments.tuning.candidates import half_width, outside
from ballast.experiments.tuning.choices import Choices
from ballast.experiments.tuning.maps.forecast import ROOM, Forecast
from ballast.experiments.tuning.maps.sketches import sketch
from ballast.experiments.tuning.maps.space import MapSpace
from ballast.experiments.tuning.maps.variations import busy_cells, variations
from ballast.experiments.tuning.racing import Race
from ballast.experiments.tuning.space import Point
from ballast.sim.compile.records import Array

TRIALS = 600  # by default
# Each look's games, the half-widths by which a map may then fail to clear its targets, and how many get it in a round.
LOOKS = ((128, 1.1, 12), (512, 0.6, 4), (1536, 0.3, 1), (4608, 0.3, 1), (13_824, 0.3, 1), (41_472, 0.3, 1))
_FEWEST_BLOCKS = 16
_SURE = 0.01  # the chance that an interval misses, for a map to count as found
_ALL_BUT_SURE = -0.75  # half-widths outside its targets
_POOL, _DRAWS, _UNGUIDED = 72, 600, 5  # playable maps to choose a round's from, tries at those, and blind choices
_PARENTS, _FINALISTS = 8, 2
_ROUNDS_TO_FULL_SIZE, _LAST_ROUNDS = 8, 3
_CELL_COST = 0.3  # in the logarithm of a map's chance


class Mending:
    enumerated = False

    def __init__(self, race: Race[MapSpace], starts: Sequence[Point], trials: int, seed: int, choices: Choices) -> None:
        self.race, self.space, self.starts = race, race.space, starts
        self.trials, self.seed, self.choices = trials, seed, choices
        self._looks: dict[Point, int] = {}  # that each has had
        self._found: list[Point] = []  # the fewest cells first
        self._round = 0

    @property
    def could_go_on(self) -> bool:
        return len(self.race) >= self.trials

    def plateau(self, point: Point) -> None:
        """No neighbours are played."""

    def run(self) -> list[Point]:
        """The finalists, the fewest cells first, or else the nearest."""
        self.race.most, idle = self.trials, 0
        if self.space.allows_present and self.race.admits(self.space.home):
            while self._is_hopeful(self.space.home):
                self._look([self.space.home])
        while idle < _LAST_ROUNDS and self._most() >= max(1, self.space.change(self.starts[0])):
            found, new = len(self._found), self._play_round()
            is_winding_up = self._found or (not new and self._most() == self.space.most)
            idle = idle + 1 if is_winding_up and len(self._found) == found else 0
        self.race.experimenter.runner.watcher.search(len(self.race), len(self.race))
        return self.choices.settle_once("finalists", self._finalists)

    def _finalists(self) -> list[Point]:
        """A map with fewer cells than any found comes first, if many games have left it all but sure."""
        if not self._found:
            return self._nearest(_FINALISTS)
        fewer = [each for each, had in self._looks.items() if had > 3 and self.space.change(each) <= self._most()]
        close = [each for each in fewer if self.race.tried[each].is_within(_ALL_BUT_SURE)]
        return [*self._likeliest(close, 1), *self._found][:_FINALISTS]

    def _most(self) -> int:
        """The largest change that is now worth trying."""
        if self._found:
            return int(self.space.change(self._found[0])) - 1
        if self.space.is_new:
            return self.space.most
        grown = math.ceil(self.space.most * (self._round // 2 * 2 + 2) / _ROUNDS_TO_FULL_SIZE)
        return min(self.space.most, max(1 if self._round < 2 else grown, len(self.starts[0])))

    def _play_round(self) -> list[Point]:
        new = self.choices.settle_once(f"round {self._round}", self._proposed)
        self._look([point for point in new if self.race.admits(point)])
        for look in range(1, len(LOOKS)):
            if hopeful := [each for each, had in self._looks.items() if had == look and self._is_hopeful(each)]:
                likeliest = partial(self._likeliest, hopeful, LOOKS[look][2])
                self._look(self.choices.settle_once(f"round {self._round}, look {look + 1}", likeliest))
        self._round += 1
        return new

    def _look(self, points: Sequence[Point]) -> None:
        """The next look at maps that have all had as many."""
        if points:
            look = self._looks.get(points[0], 0)
            blocks = max(self.race.tried[points[0]].own.blocks_for(LOOKS[look][0]), _FEWEST_BLOCKS * 3**look)
            self.race.look(points, blocks, LOOKS[look][1] if points[0] else 1.0)
            self._looks |= dict.fromkeys(points, look + 1)
            sure = [each for each in points if look and self.race.tried[each].meets(_SURE)]
            self._found = sorted([*self._found, *sure], key=self.space.change)

    def _is_hopeful(self, point: Point) -> bool:
        """Whether it could still meet the targets with fewer cells than any found, and more games would show it."""
        had, held = self._looks.get(point, 0), self.race.tried[point].held
        if had == len(LOOKS) or self.space.change(point) > self._most():
            return False
        slack, room = (LOOKS[had - 1][1], ROOM) if point else (1.0, 0.0)  # the present map has the benefit of the doubt
        could_meet = all(outside(each) + room * each.margin <= slack * half_width(each) for each in held)
        doubtful = [each for each in held if standing(each, _SURE) != "met"]
        is_blurred = had < 2 or any(half_width(each) > each.margin / 2.5 for each in doubtful)
        return not had or (could_meet and is_blurred)

    def _forecast(self, points: Sequence[Point]) -> Forecast:
        most_played = sorted(self._looks, key=self._looks.__getitem__)[-_PARENTS:]
        return Forecast(self.space, self.race.tried, points, self._busy(most_played))

    def _busy(self, points: Sequence[Point]) -> Array:
        tried = (self.race.tried[each] for each in points if each in self.race.tried)
        return busy_cells(self.space, self.race.experimenter.measurer.store, tried)

    def _likeliest(self, points: Sequence[Point], count: int) -> list[Point]:
        chance = self._forecast(points).log_chance if points else {}
        return sorted(points, key=lambda each: _CELL_COST * self.space.change(each) - chance[each])[:count]

    def _nearest(self, count: int) -> list[Point]:
        tried = list(self.race.tried)
        return sorted(tried, key=self._forecast(tried).miss.__getitem__)[:count] if tried else []

    def _proposed(self) -> list[Point]:
        """First what was found with one edit left out, then the likeliest of a pool, and a few of it at random."""
        random, count = np.random.default_rng([self.seed, self._round]), LOOKS[0][2]
        if len(self.race) >= self.trials:
            return []
        lesser = [each for found in self._found[:1] for each in itertools.combinations(found, len(found) - 1)]
        pool = self._pool(random)
        guided = self._likeliest(pool, count - _UNGUIDED)
        points = dict.fromkeys([*filter(self._is_new, lesser), *guided, *pool])
        return list(points)[: min(count, self.trials - len(self.race))]

    def _pool(self, random: np.random.Generator) -> list[Point]:
        starts = [self.starts[at] for at in random.permutation(len(self.starts))[: _POOL // 3]]
        best = [*self._found[:1], *self._nearest(_PARENTS), starts[0]]
        parents = {each: self._busy([each]) for each in best}
        sketches = [sketch(self.space, random) for _ in range(_POOL // 3 * self.space.is_new)]
        varied = itertools.islice(variations(self.space, parents, self._most(), random), _DRAWS)
        drawn = dict.fromkeys([*starts, *sketches, *varied])
        pool = list(itertools.islice(filter(self._is_new, drawn), _POOL))
        return [pool[at] for at in random.permutation(len(pool))]

    def _is_new(self, point: Point) -> bool:
        return point not in self.race and self.space.change(point) <= self._most() and self.space.is_playable(point)
