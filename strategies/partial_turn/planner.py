"""Planning a whole turn: the best routes of each unit alone, then the best of those with a further unit, and so on."""

import numpy as np

from ballast.sim.compile.jit import kernel
from ballast.sim.compile.records import Record, copy_record
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.sim.games.partial_turn.state import NO_UNIT, Verb
from ballast.sim.protocol import is_forbidden
from ballast.strategies.partial_turn.danger import mark_sightlines
from ballast.strategies.partial_turn.hand_worth import weigh_hand
from ballast.strategies.partial_turn.hands import MAX_PLAYS, holds
from ballast.strategies.partial_turn.lanes import LANES, flip_cell
from ballast.strategies.partial_turn.nodes import ROOT
from ballast.strategies.partial_turn.plans import begin_plan, cover_in
from ballast.strategies.partial_turn.poses import ABSENT, cell_of
from ballast.strategies.partial_turn.ranking import best_strike, least_to_add, offer, pick_parents, score_to_beat
from ballast.strategies.partial_turn.routes import find_routes
from ballast.strategies.partial_turn.scores import score_routes
from ballast.strategies.partial_turn.shields import BARE
from ballast.strategies.partial_turn.sources import note_hand
from ballast.strategies.partial_turn.stakes import leave_summit_to_friends
from ballast.strategies.partial_turn.survey import is_enemy, take_survey


@kernel
def make_plans(mind: Record, public: Record, private: Record, rules: Record, seat: Record, only_best: bool) -> None:
    """Fill and rank `mind.plans`. If only the best is wanted, some that cannot lead to it are left out."""
    take_survey(mind.survey, public, private, rules, mind.weights)
    weigh_hand(mind, public, private, rules, seat)
    begin_plan(mind.plans[0], public, mind.hand)
    mind.plans[0].score += best_strike(mind, mind.plans[0], NO_UNIT, ABSENT, BARE, 0)
    mind.plan_count, mind.ranking[0] = 1, 0
    note_hand(mind.routes.sources, seat, mind.hand)
    set_board(mind, public, rules)
    units, positions_left = rules.sides[public.status.player].units, mind.weights.positions
    for routed in range(units):
        for place in range(pick_parents(mind, routed)):
            plan = mind.parents[place]
            for unit in range(units):
                if positions_left > 0 and can_route(plan, unit, rules, seat):
                    share = positions_left // (units - unit + 1) if routed == 0 else positions_left
                    bar = score_to_beat(mind, routed + 1, units) if only_best else -np.inf
                    positions_left -= extend(mind, rules, seat, plan, unit, share, bar)


@kernel
def can_route(plan: Record, unit: int, rules: Record, seat: Record) -> bool:
    """Of the destroyed units only the first can come back, as in the game."""
    if plan.poses[unit] != ABSENT:
        return not holds(plan.routed, unit)
    for earlier in range(unit):
        if plan.poses[earlier] == ABSENT:
            return False
    return bool(rules.reinforcements and not is_forbidden(seat, Verb.REINFORCE))


@kernel
def set_board(mind: Record, public: Record, rules: Record) -> None:
    """Leave only the rivals on `mind.board` and in the lanes."""
    routes, survey = mind.routes, mind.survey
    copy_record(mind.board, public)
    set_units(mind, mind.plans[0], False)
    for lane in range(LANES):
        routes.obstacles[lane], routes.targets[lane] = survey.charts.terrain.barriers[lane], 0
    for number in range(public.status.sides * MAX_UNITS):
        if is_enemy(survey, public, number):
            flip_cell(routes.obstacles, survey.charts.terrain, public.units[number].cell)
            flip_cell(routes.targets, survey.charts.terrain, public.units[number].cell)
    for rival in range(survey.rival_count):
        flip_cell(routes.targets, survey.charts.terrain, rules.sides[survey.rivals[rival]].flag)


@kernel
def set_units(mind: Record, plan: Record, present: bool) -> None:
    """Put the player's units on `mind.board` where a plan leaves them, or take them off."""
    for unit in range(MAX_UNITS):
        mind.board.occupant[cell_of(plan.poses[unit])] = mind.survey.side * MAX_UNITS + unit if present else NO_UNIT


@kernel
def mark_friends(mind: Record, plan: Record, routed: int, present: bool) -> None:
    for unit in range(MAX_UNITS):
        if unit != routed and plan.poses[unit] != ABSENT:
            mark_sightlines(mind.survey, cell_of(plan.poses[unit]), cover_in(plan, unit), present)
            flip_cell(mind.routes.obstacles, mind.survey.charts.terrain, cell_of(plan.poses[unit]))


@kernel
def extend(mind: Record, rules: Record, seat: Record, plan: Record, unit: int, limit: int, bar: float) -> int:
    """Offer the plan with the unit's best route for each number of cards, and return the positions looked at."""
    set_units(mind, plan, True)
    mind.board.occupant[cell_of(plan.poses[unit])] = NO_UNIT
    mark_friends(mind, plan, unit, True)
    if rules.hill_turns > 0:
        leave_summit_to_friends(mind.survey.stakes, plan, unit)
    find_routes(mind, rules, seat, plan, unit, limit)
    score_routes(mind, rules, seat.stream, least_to_add(mind, plan, unit, bar))
    mark_friends(mind, plan, unit, False)
    set_units(mind, plan, False)
    for cards in range(MAX_PLAYS + 1):
        if mind.routes.best[cards].node != ROOT:
            offer(mind, plan, mind.routes.best[cards])
    return int(mind.routes.count)
