"""The search for many cards at once: each that is out of its range is moved by its own number, and no other is."""

from collections import Counter
from collections.abc import Collection, Mapping, Sequence
from functools import partial

import numpy as np

from ballast.experiments.findings.judge.targets import standing
from ballast.experiments.findings.measure.effects import Reading
from ballast.experiments.tuning.candidates import outside
from ballast.experiments.tuning.choices import Choices
from ballast.experiments.tuning.dials import Dial, is_nearer, miss_of
from ballast.experiments.tuning.looking import GAMES, Looks
from ballast.experiments.tuning.racing import Race
from ballast.experiments.tuning.space import Point, Space

TRIALS = 20  # by default; most searches end by themselves after a handful
_GLANCE = 2  # looks, which find the worst cards
_MOST_REFUSALS = 2  # of tries to undo a card's change


class Steering:
    enumerated = False

    def __init__(
        self, race: Race[Space], dials: Mapping[str, Sequence[Dial]], trials: int, seed: int, choices: Choices
    ) -> None:
        """`dials` holds each card's, under the metric of its ban."""
        self.race, self.space, self.dials, self.trials, self.choices = race, race.space, dials, trials, choices
        self.random = np.random.default_rng(seed)
        self.names = [target.metric for target in race.targets]
        self._suspects: dict[str, None] = {}  # those that have clearly missed at some time
        self._looks: dict[Point, Looks] = {}
        self._proposals = 0

    @property
    def could_go_on(self) -> bool:
        return len(self.race) >= self.trials

    def run(self) -> list[Point]:
        """The finalists: the least change, and where that leaves cards at an edge, one that moves those too."""
        self.race.most = self.trials
        start, points = self._settled(self.space.home), []
        if self.race.admits(start):
            point = self._undone(self._brought_in(start), start)
            wrong = self._wrong(point, self.names)
            points = list(dict.fromkeys([point, *([] if wrong else [self._with_room(point)])]))
        for each in points:
            self.race.tried[each].readings = list(self._read(each, self.names).values())
        self.race.experimenter.runner.watcher.search(len(self.race), len(self.race))
        return points

    def plateau(self, point: Point) -> None:
        """No neighbours are played."""

    def influence(self) -> list[float]:
        return []

    def _brought_in(self, point: Point) -> Point:
        """While cards are on the move only their bans are played. When they rest, all are."""
        visits: Counter[Point] = Counter()
        while visits[point] < 2:
            visits[point] += 1
            places = self._turns(point, list(self._suspects))
            if not places:
                self._read(point, self.names, _GLANCE)
                places = self._turns(point, list(self._suspects)) or self._turns(point, self.names)
            if not places or not self._can_try(moved := self._moved(point, places)):
                break
            point = moved
        return point

    def _turns(self, point: Point, names: Sequence[str]) -> dict[int, int]:
        """A new place on the axis of each of these cards that should move."""
        wrong, places = self._wrong(point, names), dict[int, int]()
        for name in names:
            while dial := self._dial(name):
                at, place = self._turn(point, name, dial, name in wrong)
                places |= {dial.axis: place} if place != at else {}
                if place != at or not dial.spent:
                    break
        return places

    def _turn(self, point: Point, name: str, dial: Dial, is_wrong: bool) -> tuple[int, int]:
        at, home = (int(self.space.ranks[dial.axis][each[dial.axis]]) for each in (point, self.space.home))
        dial.seen[at] = self._read(point, [name])[name]
        allows = partial(self._allows, point, dial.axis)
        if is_wrong:
            # With another number still to turn, this one stays where it ends, as it may take both.
            return at, dial.onward(at, home if dial is self.dials[name][-1] else at, allows)
        back = dial.homeward(at, home)
        return at, back if back != at and len(self.race) + 2 <= self.trials and allows(back) else at

    def _dial(self, name: str) -> Dial | None:
        return next((dial for dial in self.dials.get(name, ()) if not dial.spent), None)

    def _read(self, point: Point, names: Sequence[str], most: int = len(GAMES)) -> dict[str, Reading]:
        """Only a card that has missed gets the last look, as it is costly and a second finalist can do without it."""
        if (looks := self._looks.get(point)) is None:
            looks = self._looks[point] = Looks(self.race, self.race.tried[point])
        looks.take(names, min(most, len(GAMES) - 1))
        self._suspects |= dict.fromkeys(filter(looks.misses, names))
        looks.take([name for name in names if name in self._suspects], most)
        return {name: looks.readings[name] for name in names}

    def _wrong(self, point: Point, names: Sequence[str]) -> list[str]:
        """A card is left alone until it clearly misses. From then on it must clearly meet its target."""
        readings = self._read(point, names)
        known = (name for name, reading in readings.items() if reading.estimate.known)
        return [name for name in known if name in self._suspects and standing(readings[name]) != "met"]

    def _undone(self, point: Point, start: Point) -> Point:
        """Mending one card may mend another. So cards are put back one at a time, the least at fault first."""
        wrong, refusals = set(self._wrong(point, self.names)), 0
        at_home, now = self._looks[start].readings, self._looks[point].readings
        for name in sorted(self._changed(point), key=lambda name: miss_of(at_home[name])):
            if refusals == _MOST_REFUSALS or (name in wrong and is_nearer(now[name], at_home[name])):
                continue
            home = {dial.axis: self.space.ranks[dial.axis][self.space.home[dial.axis]] for dial in self.dials[name]}
            undone = self._moved(point, home)
            looks = ([name], list(self._suspects), self.names)
            if self._can_try(undone) and all(wrong.issuperset(self._wrong(undone, names)) for names in looks):
                point = undone
            else:
                refusals += 1
        return point

    def _changed(self, point: Point) -> Collection[str]:
        home = self.space.home
        return [name for name, dials in self.dials.items() if any(point[e.axis] != home[e.axis] for e in dials)]

    def _with_room(self, point: Point) -> Point:
        places = {}
        for name, reading in self._read(point, self.names).items():
            is_at_edge = reading.estimate.known and outside(reading) > -reading.margin / 4
            if is_at_edge and standing(reading) != "met" and (dial := self._dial(name)):
                places[dial.axis] = self._turn(point, name, dial, True)[1]
        moved = self._moved(point, places)
        return moved if self._can_try(moved) else point

    def _can_try(self, point: Point) -> bool:
        return (point in self.race or len(self.race) < self.trials) and self.race.admits(point)

    def _allows(self, point: Point, axis: int, place: int) -> bool:
        return self.race.is_legal(self.space.nearest(self._placed(point, {axis: place}), self.random, [axis]))

    def _placed(self, point: Point, places: Mapping[int, int]) -> Point:
        levels = {axis: int(np.flatnonzero(self.space.ranks[axis] == place)[0]) for axis, place in places.items()}
        return tuple(levels.get(axis, level) for axis, level in enumerate(point))

    def _moved(self, point: Point, places: Mapping[int, int]) -> Point:
        return self._settled(self._placed(point, places), places)

    def _settled(self, point: Point, keep: Collection[int] = ()) -> Point:
        self._proposals += 1
        return self.choices.settle(f"move {self._proposals}", [self.space.nearest(point, self.random, keep)])[0]
