"""Where one card can take a lone unit, and from where it can shoot. A pose is a cell and a facing, as one number."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from ballast.sim.compile.records import Array
from ballast.sim.games.partial_turn.grid import FACINGS, GRID_CELLS, STEPS, Ground
from ballast.sim.games.partial_turn.maps import Map
from ballast.sim.games.partial_turn.names import suit_of

POSES = GRID_CELLS * FACINGS
# Routes are ordered by their cards, then their points, then the cards on which they back up. Each of these costs is
# more than a whole route can have of the next.
CARD, POINT, BACKING = 10**8, 10**4, 1
NO_POSE = -1
MOVE = "move"
QUARTERS = {"left": -1, "right": 1, "uturn": 2}  # clockwise, for each point


class Card(NamedTuple):
    """A card, or as much of one as a play spends."""

    suit: str
    points: int

    @classmethod
    def named(cls, name: str) -> "Card":
        suit = suit_of(name)
        return cls(suit, int(name.removeprefix(suit) or 1))

    @property
    def name(self) -> str:
        return f"{self.suit}{self.points}" if self.suit in (MOVE, "left", "right") else self.suit

    def covers(self, spent: "Card") -> bool:
        return self.suit == spent.suit and self.points >= spent.points


FIRE = Card("fire", 1)


class Play(NamedTuple):
    spent: Card
    cost: int
    pose: int  # that it leads to


class Ways(NamedTuple):
    """For each play, where it leads from every pose, and its cost."""

    ends: Array
    costs: Array

    def cheapest(self, poses: list[int]) -> Array:
        """The cost of reaching each pose from any of these. Each round plays one more card."""
        best, bettered = np.full(POSES, np.inf), np.array(poses, int)
        best[bettered] = 0
        while len(bettered):
            ends, before = self.ends[:, bettered], best.copy()
            can_play = ends != NO_POSE
            np.minimum.at(best, ends[can_play], (best[bettered] + self.costs[:, None])[can_play])
            bettered = np.flatnonzero(best < before)
        return best


def poses_on(cells: Iterable[int]) -> list[int]:
    return [cell * FACINGS + facing for cell in cells for facing in range(FACINGS)]


@dataclass(frozen=True)
class Driving:
    terrain: Map
    cards: tuple[Card, ...]  # one of each that the deck has, in rising order
    shot_range: int
    occupied: frozenset[int] = frozenset()

    def around(self, cells: Iterable[int]) -> "Driving":
        """The same with units standing on these cells."""
        return replace(self, occupied=self.occupied.union(cells))

    @cached_property
    def free(self) -> Array:
        free = (self.terrain.ground == Ground.FIELD) | (self.terrain.ground == Ground.FOREST)
        free[list(self.occupied)] = False
        return np.asarray(free)

    def lane(self, target: int) -> list[int]:
        """The poses from which a shot hits this cell."""
        poses = []
        for facing, step in enumerate(STEPS.tolist()):
            for cell in range(target - step, target - step * (self.shot_range + 1), -step):
                if self.free[cell]:
                    poses.append(cell * FACINGS + facing)
                if self.terrain.ground[cell] not in (Ground.FIELD, Ground.WATER) or cell in self.occupied:
                    break
        return poses

    def plays(self, pose: int) -> Iterator[Play]:
        """What one card can do from a pose."""
        return (Play(spent, cost, int(ends[pose])) for spent, cost, ends in self._plays if ends[pose] != NO_POSE)

    def costs_to(self, poses: list[int]) -> Array:
        """For each pose, the cost of the cheapest way from it to any of these, which is infinite if there is none."""
        return self.backwards.cheapest(poses)

    @cached_property
    def _plays(self) -> list[tuple[Card, int, Array]]:
        """For each way to spend a card, its cost and where it leads from every pose."""
        most = dict(self.cards)
        poses = np.array(poses_on(np.flatnonzero(self.free).tolist()), int)
        cells, facings = np.divmod(poses, FACINGS)
        plays = []
        for direction, extra in ((1, 0), (-1, BACKING)):
            going, at = poses, cells
            for points in range(1, most.get(MOVE, 0) + 1):
                at = at + direction * STEPS[going % FACINGS]
                going, at = going[self.free[at]], at[self.free[at]]
                ends = _table(going, at * FACINGS + going % FACINGS)
                plays.append((Card(MOVE, points), CARD + points * POINT + extra, ends))
        for suit, quarters in QUARTERS.items():
            for points in range(1, min(most.get(suit, 0), FACINGS - 1) + 1):
                turned = cells * FACINGS + (facings + quarters * points) % FACINGS
                plays.append((Card(suit, points), CARD + points * POINT, _table(poses, turned)))
        return sorted(plays, key=lambda play: play[1])

    @cached_property
    def forwards(self) -> Ways:
        ends = np.array([ends for *_, ends in self._plays], np.int16).reshape(-1, POSES)
        return Ways(ends, np.array([cost for _, cost, _ in self._plays], float))

    @cached_property
    def backwards(self) -> Ways:
        """No play leads from two poses to one, so each can be undone."""
        ends, costs = self.forwards
        starts, (plays, poses) = np.full_like(ends, NO_POSE), np.nonzero(ends != NO_POSE)
        starts[plays, ends[plays, poses]] = poses
        return Ways(starts, costs)


@lru_cache(maxsize=1024)
def cards_to_lane(driving: Driving, base: tuple[int, ...], target: int) -> dict[int, int]:
    """For each cell of a target's lanes that can be reached from a base, the fewest cards for a shot from there."""
    costs = costs_from_base(driving, base)
    return {pose // FACINGS: int(costs[pose] // CARD) + 1 for pose in driving.lane(target) if costs[pose] < np.inf}


@lru_cache(maxsize=64)
def costs_from_base(driving: Driving, base: tuple[int, ...]) -> Array:
    """For each pose, the cost of the cheapest way to it from any placing, which is infinite if there is none."""
    return driving.forwards.cheapest(poses_on(base))


def _table(starts: Array, ends: Array) -> Array:
    table = np.full(POSES, NO_POSE, np.int16)
    table[starts] = ends
    return table
