"""The survey of a map: its distances, faults and drawings."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import permutations

from ballast.sim.games.partial_turn.display import counted
from ballast.sim.games.partial_turn.grid import FACINGS, name_of
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.games.partial_turn.survey.crossings import crossings
from ballast.sim.games.partial_turn.survey.driving import Driving, cards_to_lane
from ballast.sim.games.partial_turn.survey.faults import Routes, faults_of
from ballast.sim.games.partial_turn.survey.hands import deck_of
from ballast.sim.games.partial_turn.survey.remarks import Cells, on_distances, on_key_cells, on_lanes
from ballast.sim.games.partial_turn.survey.routes import Route, aim_at
from ballast.sim.games.partial_turn.survey.words import cells_named, in_order, placing
from ballast.sim.protocol import MAX_BOARD
from ballast.sim.scene import Exhibit
from ballast.sim.survey import Distance, Mark, Overlay, Survey

_HEADER = ("Side", "Shoots at", "Cards", "Placed on", "Fires from", "Cards played")
_ASSUMED = (
    "These are the fewest cards, the fire card among them, for one unit from the best placing in its base. They assume "
    "that no other unit is in the way and that any card of this deck is at hand. A higher card does as well. "
    "Distances are not win rates: how much they matter depends on how the sides defend."
)
_MOST_CARDS_NAMED = 10


def survey(rules: PartialTurnRules, brief: bool = False) -> Survey:
    cards = tuple(sorted(deck_of(rules)))
    driving, routes = _routes(Driving(rules.terrain(), cards, rules.shot.range or MAX_BOARD))
    distances = tuple(
        Distance(side + 1, rival + 1, *((len(route.cards), route.points) if route else (None, None)))
        for (side, rival), route in routes.items()
    )
    faults = tuple(faults_of(rules, driving, routes, brief))
    if brief:
        return Survey(distances, faults)
    terrain = driving.terrain
    lanes = [{pose // FACINGS for pose in driving.lane(flag)} for flag in terrain.flags]
    nearest = {pair: _nearest(driving, pair[0], route) for pair, route in routes.items() if route}
    gates = {(side, rival): crossings(driving, terrain.bases[side], lanes[rival]) for side, rival in nearest}
    remarks = (*on_distances(routes), on_lanes(lanes, terrain.bases), *on_key_cells(nearest, gates))
    table = Exhibit("Cards to a shot at a flag", _HEADER, tuple(_rows(routes)), _ASSUMED)
    overlays = tuple(
        _overlay(side, flag, lanes[side], routes, nearest, gates) for side, flag in enumerate(terrain.flags)
    )
    return Survey(distances, faults, remarks, table, overlays)


@lru_cache(maxsize=16)
def _routes(driving: Driving) -> tuple[Driving, Routes]:
    """The `Driving` comes back too, as the one that is cached has its ways ready."""
    aims, bases = [aim_at(driving, flag) for flag in driving.terrain.flags], driving.terrain.bases
    pairs = permutations(range(len(bases)), 2)
    return driving, {(side, rival): aims[rival].shortest(bases[side]) for side, rival in pairs}


def _rows(routes: Routes) -> Iterator[tuple[str, ...]]:
    for (side, rival), route in routes.items():
        yield str(side + 1), f"flag {rival + 1}", *(_described(route) if route else ("no way", "", "", ""))


def _described(route: Route) -> tuple[str, ...]:
    names = [card.name for card in route.cards]
    shown = names if len(names) <= _MOST_CARDS_NAMED else [*names[: _MOST_CARDS_NAMED - 2], "…", names[-1]]
    return str(len(names)), placing(route.start), name_of(route.end // FACINGS), ", ".join(shown)


def _nearest(driving: Driving, side: int, route: Route) -> list[int]:
    """The cells from which a side can fire with as few cards as on its shortest route."""
    cards = cards_to_lane(driving, driving.terrain.bases[side], route.target)
    return [cell for cell, count in cards.items() if count == len(route.cards)]


def _overlay(victim: int, flag: int, lane: set[int], routes: Routes, nearest: Cells, gates: Cells) -> Overlay:
    """A flag's firing lanes, and each rival's shortest way into them."""
    ways, spots, notes = [], [], []
    for (side, rival), route in routes.items():
        if rival == victim and route is None:
            notes.append(f"Side {side + 1} can never shoot it.")
        elif rival == victim and route:
            cells, cut, cards = nearest[side, rival], gates[side, rival], counted(len(route.cards), "card")
            ways.append(Mark("route", "shortest route", side + 1, tuple(map(name_of, route.cells()))))
            spots.append(Mark("spot", "nearest firing cells", side + 1, in_order(cells)))
            notes.append(f"Side {side + 1} needs {cards} to fire from {cells_named(cells, 'or')}.")
            notes += [f"All its routes pass {cells_named(cut, 'or')}."] * bool(cut)
    passed = in_order(cell for (_, rival), cells in gates.items() if rival == victim for cell in cells)
    marks = [Mark("area", "firing lanes", victim + 1, in_order(lane)), *ways, Mark("gate", "crossings", 0, passed)]
    title = f"Side {victim + 1}’s flag on {name_of(flag)} can be shot from {counted(len(lane), 'cell')}"
    return Overlay(title, " ".join(notes), tuple(mark for mark in [*marks, *spots] if mark.cells))
