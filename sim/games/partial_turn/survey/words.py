"""Cells, routes and chances as a designer reads them."""

from collections.abc import Iterable
from fractions import Fraction

from ballast.sim.games.partial_turn.grid import COMPASS, FACINGS, STEPS, STRIDE, name_of
from ballast.sim.games.partial_turn.survey.driving import MOVE
from ballast.sim.games.partial_turn.survey.routes import Leg, Route
from ballast.sim.wording.terms import ENGLISH

_MOST_NAMED = 12


def in_order(cells: Iterable[int]) -> tuple[str, ...]:
    return tuple(map(name_of, sorted(set(cells), key=lambda cell: (cell % STRIDE, cell))))


def cells_named(cells: Iterable[int], last: str = "and") -> str:
    names = in_order(cells)
    if len(names) > _MOST_NAMED:
        names = (*names[: _MOST_NAMED - 2], f"{len(names) - _MOST_NAMED + 2} more cells")
    return ENGLISH.listed(names, last)


def placing(pose: int) -> str:
    return f"{name_of(pose // FACINGS)} facing {COMPASS[pose % FACINGS]}"


def in_steps(route: Route) -> str:
    """What a side does, such as "places a unit on c2 facing north and plays fire from c2"."""
    poses = [route.start, *(leg.pose for leg in route.legs)]
    plays = [_leg(before, leg) for before, leg in zip(poses, route.legs, strict=False)]
    plays.append(f"fire from {name_of(route.end // FACINGS)}")
    return f"places a unit on {placing(route.start)}, then plays {ENGLISH.listed(plays)}"


def _leg(before: int, leg: Leg) -> str:
    cell, facing = divmod(leg.pose, FACINGS)
    if leg.card.suit != MOVE:
        return f"{leg.card.name} to face {COMPASS[facing]}"
    is_forward = (cell - before // FACINGS) * STEPS[facing] > 0
    return f"{leg.card.name} to {'drive' if is_forward else 'back up'} to {name_of(cell)}"


def percent(chance: Fraction) -> str:
    """It never rounds to none or to all."""
    if chance < Fraction(1, 1000):
        return "under 0.1%"
    if Fraction(99, 100) < chance < 1:
        return "over 99%"
    return f"{float(chance):.{1 if chance < Fraction(1, 10) else 0}%}"
