"""Where one card can take a lone unit, and from where it can shoot. A pose is a cell and a facing, as one number."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from ballast.sim.compile.records import Array
from ballast.sim.games.partial_turn.grid import FACINGS, GRID_CELLS, STEPS, Ground
from ballast.sim.games.partial_turn.maps import Map

POSES = GRID_CELLS * FACINGS
CARD = 10_000  # a card's cost beside a point's, which is 1: more than any route's points, so they only break ties
NO_POSE = -1
MOVE = "move"
QUARTERS = {"left": -1, "right": 1, "uturn": 2}  # clockwise, for each point


class Card(NamedTuple):
    """A card, or as much of one as a play spends."""

    suit: str
    points: int

    @classmethod
    def named(cls, name: str) -> "Card":
        suit = name.rstrip("123456789")
        return cls(suit, int(name.removeprefix(suit) or 1))

    @property
    def name(self) -> str:
        return f"{self.suit}{self.points}" if self.suit in (MOVE, "left", "right") else self.suit

    def covers(self, spent: "Card") -> bool:
        return self.suit == spent.suit and self.points >= spent.points


FIRE = Card("fire", 1)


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

    def plays(self, pose: int) -> Iterator[tuple[Card, int]]:
        """What one card can spend from a pose, and the pose that it leads to."""
        return ((spent, int(ends[pose])) for spent, ends in self._plays if ends[pose] != NO_POSE)

    def costs_from(self, poses: list[int]) -> Array:
        """For each pose, the cost of the cheapest way to it from any of these, which is infinite if there is none."""
        return _cheapest(self._graph, poses)

    def costs_to(self, poses: list[int]) -> Array:
        return _cheapest(self._graph.T, poses)

    @cached_property
    def _plays(self) -> list[tuple[Card, Array]]:
        """For each way to spend a card, where it leads from every pose."""
        most = dict(self.cards)
        poses = np.array(poses_on(np.flatnonzero(self.free).tolist()), int)
        cells, facings = np.divmod(poses, FACINGS)
        plays = []
        for direction in (1, -1):
            going, at = poses, cells
            for points in range(1, most.get(MOVE, 0) + 1):
                at = at + direction * STEPS[going % FACINGS]
                going, at = going[self.free[at]], at[self.free[at]]
                plays.append((Card(MOVE, points), _table(going, at * FACINGS + going % FACINGS)))
        for suit, quarters in QUARTERS.items():
            for points in range(1, min(most.get(suit, 0), FACINGS - 1) + 1):
                turned = cells * FACINGS + (facings + quarters * points) % FACINGS
                plays.append((Card(suit, points), _table(poses, turned)))
        return sorted(plays, key=lambda play: play[0].points)

    @cached_property
    def _graph(self) -> Any:
        from scipy.sparse import csr_array  # slow to import, and not needed to play

        ends = np.array([ends for _, ends in self._plays], int).reshape(-1, POSES)
        plays, starts = np.nonzero(ends != NO_POSE)
        costs = np.array([CARD + spent.points for spent, _ in self._plays], float)[plays]
        # Of two plays with the same effect, such as left1 and right3, the first is the cheaper.
        edges, first = np.unique(starts * POSES + ends[plays, starts], return_index=True)
        return csr_array((costs[first], np.array(np.divmod(edges, POSES), np.int32)), shape=(POSES, POSES))


def _table(starts: Array, ends: Array) -> Array:
    table = np.full(POSES, NO_POSE, np.int16)
    table[starts] = ends
    return table


def _cheapest(graph: Any, poses: list[int]) -> Array:
    from scipy.sparse.csgraph import dijkstra

    return np.asarray(dijkstra(graph, indices=poses, min_only=True)) if poses else np.full(POSES, np.inf)
