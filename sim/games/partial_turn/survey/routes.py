"""Routes from a base to a shot: the shortest with any cards of the deck, and those that an opening hand allows."""

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple

from ballast.sim.compile.records import Array
from ballast.sim.games.partial_turn.grid import FACINGS, STRIDE
from ballast.sim.games.partial_turn.survey.driving import CARD, FIRE, Card, Driving, poses_on
from ballast.sim.games.partial_turn.survey.hands import Need, Opening

MOST_TRIED = 1_000  # parts of routes; only a turn of very many cards, of which the deck has few copies, comes near it
MOST_LISTED = 5_000  # parts of routes, on the way to one chance


class Leg(NamedTuple):
    card: Card
    points: int  # that are spent
    pose: int  # after it
    cost: int


class Route(NamedTuple):
    """A placing, and the cards that take the unit to where a fire card hits the target."""

    start: int
    legs: tuple[Leg, ...]
    target: int

    @property
    def cards(self) -> list[Card]:
        return [*(leg.card for leg in self.legs), FIRE]

    @property
    def points(self) -> int:
        return sum(leg.points for leg in self.legs)

    @property
    def end(self) -> int:
        return self.legs[-1].pose if self.legs else self.start

    def cells(self) -> list[int]:
        """Those that the unit stands on, in order."""
        cells = [self.start // FACINGS]
        for leg in self.legs:
            cells += _after(cells[-1], leg.pose // FACINGS)
        return cells

    def crossed(self) -> set[int]:
        """The cells on which no other unit may stand."""
        return {*self.cells(), *_after(self.end // FACINGS, self.target)} - {self.target}


def _after(cell: int, last: int) -> range:
    step = (STRIDE if abs(last - cell) >= STRIDE else 1) * (1 if last > cell else -1)
    return range(cell + step, last + step, step)


@dataclass(frozen=True)
class Aim:
    """The ways to a shot at one cell."""

    driving: Driving
    target: int

    def around(self, cells: tuple[int, ...]) -> "Aim":
        return aim_at(self.driving.around(cells), self.target)

    @cached_property
    def costs(self) -> Array:
        return self.driving.costs_to(self.driving.lane(self.target))

    def shortest(self, base: tuple[int, ...]) -> Route | None:
        """The route of fewest cards, and then of fewest points, if every card of the deck is at hand when wanted."""
        start = pose = min(poses_on(base), key=self.costs.__getitem__)
        if FIRE not in self.driving.cards or self.costs[start] == float("inf"):
            return None
        legs = []
        while self.costs[pose]:
            spent, cost, pose = min(self.driving.plays(pose), key=lambda play: play.cost + self.costs[play.pose])
            legs.append(Leg(next(card for card in self.driving.cards if card.covers(spent)), spent.points, pose, cost))
        return Route(start, tuple(legs), self.target)

    def in_one_turn(self, base: tuple[int, ...], opening: Opening) -> Route | None:
        """The shortest route whose cards can all be in the opening hand and be played at once. It is an A* search."""
        if FIRE not in opening.choices([]):
            return None
        starts = [pose for pose in poses_on(base) if self._is_within(pose, opening.allowance - 1)]
        queue, tried = sorted(self._ranked(Route(pose, (), self.target)) for pose in starts), set[tuple[Any, ...]]()
        while queue and len(tried) < MOST_TRIED:
            *_, route = heapq.heappop(queue)
            if not self.costs[route.end]:
                return route
            if (key := (route.end, *sorted(route.cards))) not in tried:
                tried.add(key)
                for longer in self._longer(route, opening):
                    heapq.heappush(queue, self._ranked(longer))
        return None

    def needs(self, start: int, allowance: int) -> list[Need] | None:
        """What each shot from a placing spends in one turn, or None if there are too many to list."""
        found, work = set[Need](), 0
        ways: set[tuple[int, Need]] = {(start, (FIRE,))}
        for left in reversed(range(allowance)):
            found |= {need for pose, need in ways if not self.costs[pose]}
            if (work := work + len(ways)) > MOST_LISTED:
                return None
            ways = {
                (end, tuple(sorted((*need, spent))))
                for pose, need in ways
                if self.costs[pose]
                for spent, _, end in self.driving.plays(pose)
                if self._is_within(end, left - 1)
            }
        return sorted(found)

    def _is_within(self, pose: int, cards: int) -> bool:
        return bool(self.costs[pose] < (cards + 1) * CARD)

    def _longer(self, route: Route, opening: Opening) -> Iterator[Route]:
        choices = opening.choices(route.cards)
        for spent, cost, pose in self.driving.plays(route.end):
            if self._is_within(pose, opening.allowance - len(route.legs) - 2):
                for card in opening.worth_trying(choices, spent):
                    yield route._replace(legs=(*route.legs, Leg(card, spent.points, pose, cost)))

    def _ranked(self, route: Route) -> tuple[float, float, Route]:
        left = float(self.costs[route.end])
        return sum(leg.cost for leg in route.legs) + left, left, route


@lru_cache(maxsize=64)
def aim_at(driving: Driving, target: int) -> Aim:
    """The variants of a study mostly share a map and the values of their cards, and so these."""
    return Aim(driving, target)
