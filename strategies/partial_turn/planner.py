"""Planning a whole turn: the best routes of each unit alone, then the best of those with a further unit, and so on."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record, copy_record
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.sim.games.partial_turn.state import NO_UNIT, Verb
from ballast.sim.protocol import is_forbidden
from ballast.strategies.partial_turn.danger import mark_sightlines
from ballast.strategies.partial_turn.hands import MAX_PLAYS, SIZE_OF, holds, weigh_hand
from ballast.strategies.partial_turn.mind import MAX_PLANS
from ballast.strategies.partial_turn.plans import add_leg, begin_plan, cover_in
from ballast.strategies.partial_turn.poses import ABSENT, cell_of
from ballast.strategies.partial_turn.routes import ROOT, find_routes
from ballast.strategies.partial_turn.scores import score_routes
from ballast.strategies.partial_turn.shields import BARE, SHIELDED
from ballast.strategies.partial_turn.stakes import leave_summit_to_friends
from ballast.strategies.partial_turn.strikes import strike_worth
from ballast.strategies.partial_turn.survey import take_survey


@kernel
def make_plans(mind: Record, public: Record, private: Record, rules: Record, seat: Record) -> None:
    """Fill and rank `mind.plans`."""
    take_survey(mind.survey, public, private, rules, mind.weights)
    weigh_hand(mind, public, private, rules, seat)
    begin_plan(mind.plans[0], public, mind.hand)
    mind.plans[0].score += best_strike(mind, mind.plans[0], NO_UNIT, ABSENT, BARE, 0)
    mind.plan_count, mind.ranking[0] = 1, 0
    copy_record(mind.board, public)
    set_units(mind, mind.plans[0], False)
    units, positions_left = rules.sides[public.status.player].units, mind.weights.positions
    for routed in range(units):
        for place in range(pick_parents(mind, routed)):
            plan = mind.parents[place]
            for unit in range(units):
                if positions_left > 0 and can_route(plan, unit, rules, seat):
                    share = positions_left // (units - unit + 1) if routed == 0 else positions_left
                    positions_left -= extend(mind, rules, seat, plan, unit, share)


@inlined
def ranked_plan(mind: Record, rank: int) -> Record:
    return mind.plans[mind.ranking[rank]]


@kernel
def pick_parents(mind: Record, routed: int) -> int:
    """Set aside the best plans that have routed so many units and can take another, and return their number."""
    count = 0
    for rank in range(mind.plan_count):
        plan = ranked_plan(mind, rank)
        if count < mind.weights.breadth and SIZE_OF[plan.routed] == routed and not plan.shoots:
            copy_record(mind.parents[count], plan)
            count += 1
    return count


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
def set_units(mind: Record, plan: Record, present: bool) -> None:
    """Put the player's units on `mind.board` where a plan leaves them, or take them off."""
    for unit in range(MAX_UNITS):
        mind.board.occupant[cell_of(plan.poses[unit])] = mind.survey.side * MAX_UNITS + unit if present else NO_UNIT


@kernel
def mark_friends(mind: Record, rules: Record, plan: Record, routed: int, present: bool) -> None:
    for unit in range(MAX_UNITS):
        if unit != routed and plan.poses[unit] != ABSENT:
            mark_sightlines(mind.survey, rules, cell_of(plan.poses[unit]), cover_in(plan, unit), present)


@kernel
def extend(mind: Record, rules: Record, seat: Record, plan: Record, unit: int, limit: int) -> int:
    """Offer the plan with the unit's best route for each number of cards, and return the positions looked at."""
    set_units(mind, plan, True)
    mind.board.occupant[cell_of(plan.poses[unit])] = NO_UNIT
    mark_friends(mind, rules, plan, unit, True)
    if rules.hill_turns > 0:
        leave_summit_to_friends(mind.survey.stakes, plan, unit)
    find_routes(mind, rules, seat, plan, unit, limit)
    score_routes(mind, rules, seat.stream)
    mark_friends(mind, rules, plan, unit, False)
    set_units(mind, plan, False)
    for cards in range(MAX_PLAYS + 1):
        if mind.routes.best[cards] != ROOT:
            offer(mind, plan, mind.routes.best[cards])
    return int(mind.routes.count)


@kernel
def offer(mind: Record, parent: Record, last_node: int) -> None:
    """Rank the parent with the route that ends in this node. A full list drops its worst plan."""
    node = mind.routes.nodes[last_node]
    score = parent.gain + node.gain + mind.hand.worth_after[node.used]
    cover = SHIELDED if node.leg.verb == Verb.SHIELD else mind.routes.cover
    score += best_strike(mind, parent, node.leg.unit, node.leg.pose, cover, node.used)
    if mind.plan_count < MAX_PLANS:
        mind.ranking[mind.plan_count] = mind.plan_count
        mind.plan_count += 1
    elif score <= ranked_plan(mind, MAX_PLANS - 1).score:
        return
    rank = mind.plan_count - 1
    plan = ranked_plan(mind, rank)
    copy_record(plan, parent)
    add_route(plan, mind.routes, last_node)
    plan.score, plan.gain, plan.used = score, parent.gain + node.gain, node.used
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
        node = last_node
        while routes.nodes[node].parent != added:
            node = routes.nodes[node].parent
        add_leg(plan, routes.nodes[node].leg)
        added = node
