"""What spoils play on a map, in words."""

from collections.abc import Iterator, Mapping
from itertools import combinations

import numpy as np

from ballast.sim.games.partial_turn.display import counted
from ballast.sim.games.partial_turn.grid import FACINGS, name_of
from ballast.sim.games.partial_turn.hill import drives_to
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.games.partial_turn.survey.driving import FIRE, Driving, costs_from_base, poses_on
from ballast.sim.games.partial_turn.survey.first_turn import FirstTurn, Shot, shortest
from ballast.sim.games.partial_turn.survey.routes import Route
from ballast.sim.games.partial_turn.survey.words import cells_named, in_steps, percent
from ballast.sim.survey import Fault

Routes = Mapping[tuple[int, int], Route | None]  # by the side that shoots and its rival, from 0


def faults_of(rules: PartialTurnRules, driving: Driving, routes: Routes, brief: bool) -> Iterator[Fault]:
    yield from _apart(driving)
    if FIRE not in driving.cards:  # of which the rules themselves warn
        return
    first_turn = FirstTurn(rules, driving)
    for (side, rival), route in routes.items():
        sides, flag = (side + 1, rival + 1), f"side {rival + 1}’s flag"
        if route is None:
            yield Fault("no_shot", sides, f"Side {side + 1} can never shoot {flag}: {_why_not(driving, rival)}.")
        elif shot := first_turn.at_flag(side, rival):
            when = f"on its first turn {shot.opening.proviso}".strip()
            text = f"Side {side + 1} can shoot {flag} {when}. It {in_steps(shot.route)}."
            yield Fault("first_turn", sides, text + ("" if brief else _odds(shot)))
    for side, own in enumerate(rules.terms()):
        if example := shortest(shots := first_turn.at_units(side)):
            text = _unsafe(side, own.units, driving.terrain.bases[side], shots) + _example(example)
            yield Fault("unsafe_base", (side + 1,), text + ("" if brief else _odds(example)))


def _apart(driving: Driving) -> Iterator[Fault]:
    bases = driving.terrain.bases
    for side, rival in combinations(range(len(bases)), 2):
        if np.isinf(costs_from_base(driving, bases[side])[poses_on(bases[rival])]).all():
            is_barred = drives_to(driving.terrain, bases[rival])[side] is None
            why = "no way over field and forest joins their bases" if is_barred else "the deck lacks the cards for it"
            text = f"Sides {side + 1} and {rival + 1} cannot reach each other: {why}."
            yield Fault("apart", (side + 1, rival + 1), text)


def _why_not(driving: Driving, rival: int) -> str:
    cells = [pose // FACINGS for pose in driving.lane(driving.terrain.flags[rival])]
    if not cells:
        return "no cell has a line of fire to it"
    return f"it can be shot only from {cells_named(cells, 'or')}, and no unit can get there and face it"


def _unsafe(side: int, units: int, base: tuple[int, ...], shots: list[Shot]) -> str:
    safe = set(base) - {shot.route.target for shot in shots}
    where = f"every cell of its base but {cells_named(safe)}" if safe else "every cell of its base"
    return f"Side {side + 1} cannot place {counted(units, 'unit')} safely: {where} can be shot before its first turn. "


def _example(shot: Shot) -> str:
    proviso = f" {shot.opening.proviso}" if shot.opening.proviso else ""
    return f"To hit {name_of(shot.route.target)}{proviso}, side {shot.side + 1} {in_steps(shot.route)}."


def _odds(shot: Shot) -> str:
    chance = shot.chance()
    if chance is None:
        return " That is if no other unit is in the way."
    return f" From that placing, {percent(chance)} of opening hands have such a shot, if no other unit is in the way."
