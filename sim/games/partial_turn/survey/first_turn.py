"""Shots that can be fired in a side's first turn: at a flag, or at units that have nowhere safe to be placed."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from itertools import combinations, islice

from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.games.partial_turn.survey.driving import Driving, cards_to_lane
from ballast.sim.games.partial_turn.survey.hands import Opening, openings
from ballast.sim.games.partial_turn.survey.routes import Aim, Route, aim_at


@dataclass(frozen=True)
class Shot:
    side: int  # from 0, as is the victim
    victim: int
    route: Route
    aim: Aim
    opening: Opening

    def chance(self) -> Fraction | None:
        """That the opening hand holds cards for some shot at this target from this placing, if it can be counted."""
        needs = self.aim.needs(self.route.start, self.opening.allowance)
        return None if needs is None else self.opening.chance(needs)


class FirstTurn:
    """Every shot that it finds leaves room in the bases for all the other units to stand out of its way."""

    def __init__(self, rules: PartialTurnRules, driving: Driving) -> None:
        self._driving, self._bases, self._first = driving, driving.terrain.bases, rules.first
        self._units = [own.units for own in rules.terms()]
        self._openings = openings(rules)

    def at_flag(self, side: int, victim: int) -> Shot | None:
        flag = self._driving.terrain.flags[victim]
        return self._shot(side, victim, aim_at(self._driving, flag)) if self._near([side], flag) else None

    def at_units(self, victim: int) -> list[Shot]:
        """A shot at each cell of a base that is under fire, if too few safe cells are left for the side's units."""
        base, rivals = self._bases[victim], list(self._playing_before(victim))
        near = {cell: sides for cell in base if (sides := self._near(rivals, cell))}
        spare = len(base) - self._units[victim]
        if len(near) <= spare:
            return []
        aims = {cell: aim_at(self._driving.around([cell]), cell) for cell in near}
        shots = (filter(None, (self._shot(side, victim, aims[cell]) for side in near[cell])) for cell in near)
        found = [shot for each in shots for shot in islice(each, 1)]
        return found if len(found) > spare else []

    def _playing_before(self, victim: int) -> Iterator[int]:
        count = len(self._bases)
        side = (victim + 1) % count if self._first is None else self._first - 1
        while side != victim:
            yield side
            side = (side + 1) % count

    def _near(self, sides: list[int], target: int) -> list[int]:
        """Those whose turn has enough cards for the shot, the nearest first. It ignores which cards they are."""
        lanes = {side: cards_to_lane(self._driving, self._bases[side], target) for side in sides}
        cards = {side: min(lane.values()) for side, lane in lanes.items() if lane}
        return sorted((side for side in cards if cards[side] <= self._openings[side].allowance), key=cards.__getitem__)

    def _shot(self, side: int, victim: int, aim: Aim) -> Shot | None:
        route = aim.in_one_turn(self._bases[side], self._openings[side])
        if route is None:
            return None
        for other, (base, units) in enumerate(zip(self._bases, self._units, strict=True)):
            if other != side and len(set(base) - route.crossed()) < units:
                placings = (each for each in combinations(base, units) if aim.target in each or aim.target not in base)
                return shortest(self._shot(side, victim, aim.around(each)) for each in placings)
        return Shot(side, victim, route, aim, self._openings[side])


def shortest(shots: Iterable[Shot | None]) -> Shot | None:
    return min(filter(None, shots), key=lambda shot: (len(shot.route.legs), shot.route.points), default=None)
