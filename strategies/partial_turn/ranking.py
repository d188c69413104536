"""The list of plans, best first: what gets onto it, and which are extended."""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record, copy_record
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.sim.games.partial_turn.state import Verb
from ballast.strategies.partial_turn.hands import SIZE_OF
from ballast.strategies.partial_turn.mind import MAX_PLANS
from ballast.strategies.partial_turn.nodes import (
    FIRST_CARD,
    FIRST_SLOT,
    ROOT,
    parent_in,
    points_in,
    pose_in,
    source_in,
    used_in,
    verb_in,
)
from ballast.strategies.partial_turn.plans import add_leg, cover_in
from ballast.strategies.partial_turn.scores import ROUNDING
from ballast.strategies.partial_turn.shields import SHIELDED
from ballast.strategies.partial_turn.strikes import strike_worth


@inlined
def ranked_plan(mind: Record, rank: int) -> Record:
    return mind.plans[mind.ranking[rank]]


@kernel
def pick_parents(mind: Record, routed: int) -> int:
    """Set aside the best plans that have routed so many units and can take another, and return their number."""
    count = 0
    for rank in range(mind.plan_count):
        plan = ranked_plan(mind, rank)
        if count < mind.weights.breadth and can_be_parent(plan, routed):
            copy_record(mind.parents[count], plan)
            count += 1
    return count


@inlined
def can_be_parent(plan: Record, routed: int) -> bool:
    return bool(SIZE_OF[plan.routed] == routed and not plan.shoots)


@kernel
def score_to_beat(mind: Record, routed: int, units: int) -> float:
    """What a plan that has routed so many units must score to be the best, or to be picked as a parent.

    Before the last two units any plan counts, as it could crowd a later parent out of the list.
    """
    if routed == units:
        return float(ranked_plan(mind, 0).score)
    count = 0
    for rank in range(mind.plan_count if routed == units - 1 else 0):
        count += can_be_parent(ranked_plan(mind, rank), routed)
        if count == mind.weights.breadth:
            return float(ranked_plan(mind, rank).score)
    return -np.inf


@kernel
def least_to_add(mind: Record, plan: Record, routed: int, bar: float) -> float:
    """No route that adds less can take the plan over the bar, even if another unit is sure of its strike."""
    strike = 0.0
    for unit in range(MAX_UNITS):
        if unit != routed and mind.survey.sites[plan.poses[unit]].is_near:
            strike = mind.survey.strike
    sizes = 1.0 + abs(bar) + abs(plan.gain) + mind.hand.worth_after[0] + mind.survey.strike
    return float(bar - plan.gain - strike - ROUNDING * sizes)


@kernel
def offer(mind: Record, parent: Record, route: Record) -> None:
    """Rank the parent with one of the best routes. A full list drops its worst plan."""
    node, gain = mind.routes.nodes[route.node], parent.gain + route.gain
    used, cover = used_in(node), SHIELDED if verb_in(node) == Verb.SHIELD else mind.routes.cover
    score = gain + mind.hand.worth_after[used] + best_strike(mind, parent, mind.routes.unit, pose_in(node), cover, used)
    if mind.plan_count < MAX_PLANS:
        mind.ranking[mind.plan_count] = mind.plan_count
        mind.plan_count += 1
    elif score <= ranked_plan(mind, MAX_PLANS - 1).score:
        return
    rank = mind.plan_count - 1
    plan = ranked_plan(mind, rank)
    copy_record(plan, parent)
    add_route(plan, mind.routes, route.node)
    plan.score, plan.gain, plan.used = score, gain, used
    while rank > 0 and score > ranked_plan(mind, rank - 1).score:
        mind.ranking[rank], mind.ranking[rank - 1] = mind.ranking[rank - 1], mind.ranking[rank]
        rank -= 1


@kernel
def best_strike(mind: Record, plan: Record, routed: int, pose: int, cover: int, used: int) -> float:
    """Of the plan's units, with one of them taken on to this pose and cover."""
    best = 0.0
    for unit in range(MAX_UNITS):
        at = pose if unit == routed else plan.poses[unit]
        under = cover if unit == routed else cover_in(plan, unit)
        best = max(best, strike_worth(mind.survey, mind.hand, at, under, used))
    return best


@kernel
def add_route(plan: Record, routes: Record, last_node: int) -> None:
    """Add the legs from the root to this node. Nodes know only their parents, so each is found from the end."""
    added = ROOT
    while added != last_node:
        index = last_node
        while parent_in(routes.nodes[index]) != added:
            index = parent_in(routes.nodes[index])
        node, added = routes.nodes[index], index
        source = source_in(node)
        slot = source - FIRST_SLOT if source < FIRST_CARD else plan.slot_count
        add_leg(
            plan, slot, routes.sources.each[source].card, routes.unit, verb_in(node), points_in(node), pose_in(node)
        )
