"""Every route that one unit can add to a plan, with the points that the plan leaves over and with further cards.

The routes form a tree that is grown breadth first. Each node is one leg more than its parent.
"""

import numpy as np

from ballast.sim.jit import inlined, kernel
from ballast.sim.partial_turn.board import end_of_shot, hits_enemy, is_free, side_hit
from ballast.sim.partial_turn.cards import FIRE_CARD, POINTS_OF, SUIT_OF, Suit
from ballast.sim.partial_turn.grid import FACINGS
from ballast.sim.partial_turn.rules import MAX_UNITS
from ballast.sim.partial_turn.state import NO_UNIT, Verb
from ballast.sim.protocol import is_forbidden
from ballast.sim.records import Record, copy_record, layout
from ballast.sim.streams import uniform
from ballast.strategies.partial_turn.hands import MAX_PLAYS, SIZE_OF, holds
from ballast.strategies.partial_turn.plans import LEG, after_one_point
from ballast.strategies.partial_turn.poses import ABSENT, POSES, cell_of, facing_of, pose_of
from ballast.strategies.partial_turn.strikes import strike_worth
from ballast.strategies.partial_turn.survey import menace_of, pose_worth, risk_at

MAX_NODES = 1024
ROOT = 0

_WIN = 1e6
_SIDE_OUT = 3.0  # in kills
_SPARE_CARD = 0.02  # in kills, for each card of the allowance that a shot leaves

NODE = layout(gain=np.float32, parent=np.int16, used=np.int16, leg=LEG)
ROUTES = layout(
    count=np.int64,
    limit=np.int64,
    unit=np.int64,
    may_fire=np.bool_,
    worth_before=np.float64,
    # By the number of cards that the plan then uses: the best node, or ROOT if there is none, and its score.
    best=(np.int64, (MAX_PLAYS + 1,)),
    best_scores=(np.float64, (MAX_PLAYS + 1,)),
    nodes=(NODE, (MAX_NODES,)),
    best_hands=(np.float32, (POSES,)),  # one more than the worth of the best hand with which a pose was reached, or 0
)


@kernel
def find_routes(mind: Record, rules: Record, seat: Record, plan: Record, unit: int, limit: int) -> None:
    """Grow the tree on `mind.board`, which holds every unit but this one, to at most `limit` nodes."""
    routes, hand = mind.routes, mind.hand
    plant_root(mind, rules, plan, unit, limit)
    parent = ROOT
    while parent < routes.count < routes.limit:
        used, next_slot = routes.nodes[parent].used, routes.nodes[parent].leg.slot + 1
        for slot in range(next_slot, plan.slot_count):
            if plan.points_left[slot] > 0:
                add_legs(mind, rules, seat, parent, used, slot, plan.cards[slot], plan.points_left[slot])
        for place in range(hand.count if SIZE_OF[used] < hand.allowance else 0):
            card = hand.cards[place]
            has_spare_twin = place > 0 and hand.cards[place - 1] == card and not holds(used, place - 1)
            if not holds(used, place) and not has_spare_twin:
                slot = max(next_slot, plan.slot_count)
                add_legs(mind, rules, seat, parent, used | 1 << place, slot, card, POINTS_OF[card])
        parent += 1
    for index in range(routes.count):
        routes.best_hands[routes.nodes[index].leg.pose] = 0.0


@inlined
def plant_root(mind: Record, rules: Record, plan: Record, unit: int, limit: int) -> None:
    routes, pose = mind.routes, plan.poses[unit]
    routes.count, routes.limit, routes.unit = 1, min(limit, MAX_NODES), unit
    routes.may_fire = pose != ABSENT and mind.board.units[mind.survey.side * MAX_UNITS + unit].may_fire
    copy_record(mind.survey.unit, mind.survey.tempers[unit])
    routes.worth_before = worth_absent(mind, rules) if pose == ABSENT else pose_worth(mind.survey, pose)
    for cards in range(MAX_PLAYS + 1):
        routes.best[cards], routes.best_scores[cards] = ROOT, -np.inf
    root = routes.nodes[ROOT]
    root.used, root.leg.pose, root.leg.slot, root.leg.verb = plan.used, pose, -1, Verb.PLAY
    routes.best_hands[pose] = mind.hand.worth_after[plan.used] + 1.0


@kernel
def worth_absent(mind: Record, rules: Record) -> float:
    """A destroyed unit is worth `reinforce` less than one in the best pose of its base, were that safe."""
    terms, best = rules.sides[mind.survey.side], -np.inf
    for place in range(terms.base_size):
        for facing in range(FACINGS):
            pose = pose_of(terms.base_cells[place], facing)
            best = max(best, pose_worth(mind.survey, pose) + risk_at(mind.survey, pose))
    return float(best - mind.weights.reinforce)


@kernel
def add_legs(
    mind: Record, rules: Record, seat: Record, parent: int, used: int, slot: int, card: int, points: int
) -> None:
    """Add a node for each thing that the unit can do with these points."""
    start = mind.routes.nodes[parent].leg.pose
    if card == FIRE_CARD:
        if start == ABSENT:
            add_reinforcements(mind, rules, seat, used, slot)
        elif mind.routes.may_fire and not is_forbidden(seat, Verb.FIRE):
            add_shot(mind, rules, parent, used, slot)
    elif start != ABSENT and mind.routes.nodes[parent].leg.verb != Verb.FIRE:
        # One call in a loop, since every copy that is inlined here adds seconds to the compiling.
        is_move = SUIT_OF[card] == Suit.MOVE
        for verb in range(Verb.FORWARD if is_move else Verb.TURN, (Verb.BACK if is_move else Verb.TURN) + 1):
            add_run(mind, rules, seat, parent, used, slot, card, verb, points if is_move else min(points, FACINGS - 1))


@inlined
def add_run(
    mind: Record, rules: Record, seat: Record, parent: int, used: int, slot: int, card: int, verb: int, points: int
) -> None:
    """Add a stop after each point spent on this verb, unless the pose has been reached with as good a hand left."""
    pose, hand_left = mind.routes.nodes[parent].leg.pose, mind.hand.worth_after[used] + np.float32(1.0)
    for spent in range(1, 1 if is_forbidden(seat, verb) else points + 1):
        pose = after_one_point(pose, verb, card)
        if not is_free(mind.board, rules, cell_of(pose)):
            break
        if parent == ROOT or hand_left > mind.routes.best_hands[pose]:
            add_stop(mind, seat, parent, used, slot, card, verb, spent, pose)


@kernel
def add_reinforcements(mind: Record, rules: Record, seat: Record, used: int, slot: int) -> None:
    terms = rules.sides[mind.survey.side]
    for place in range(terms.base_size):
        if is_free(mind.board, rules, terms.base_cells[place]):
            for facing in range(FACINGS):
                pose = pose_of(terms.base_cells[place], facing)
                add_stop(mind, seat, ROOT, used, slot, FIRE_CARD, Verb.REINFORCE, 1, pose)


@kernel
def add_stop(
    mind: Record, seat: Record, parent: int, used: int, slot: int, card: int, verb: int, points: int, pose: int
) -> None:
    routes = mind.routes
    if routes.count < routes.limit:
        routes.best_hands[pose] = max(routes.best_hands[pose], mind.hand.worth_after[used] + np.float32(1.0))
        worth = pose_worth(mind.survey, pose) + mind.weights.whim * uniform(seat.stream)
        add_node(mind, parent, used, slot, card, verb, points, pose, worth)


@kernel
def add_shot(mind: Record, rules: Record, parent: int, used: int, slot: int) -> None:
    survey, before = mind.survey, mind.routes.nodes[parent].leg
    target = end_of_shot(mind.board, rules, cell_of(before.pose), facing_of(before.pose))
    if before.verb == Verb.FIRE or not hits_enemy(mind.board, rules, survey.side, target):
        return
    if mind.routes.count < mind.routes.limit:
        worth = pose_worth(survey, before.pose) + mind.weights.escape * risk_at(survey, before.pose)
        worth += shot_worth(mind, rules, target) + mind.weights.kill * _SPARE_CARD * (
            mind.hand.allowance - SIZE_OF[used]
        )
        add_node(mind, parent, used, slot, FIRE_CARD, Verb.FIRE, 1, before.pose, worth)


@inlined
def shot_worth(mind: Record, rules: Record, target: int) -> float:
    board = mind.board
    number = board.occupant[target]
    if number == NO_UNIT or (board.sides[side_hit(board, rules, target)].unit_count == 1 and not rules.reinforcements):
        return _WIN if mind.survey.rival_count == 1 else _SIDE_OUT * max(1.0, float(mind.weights.kill))
    return float(mind.weights.kill * (1.0 + menace_of(mind.survey, board.units[number])))


@inlined
def add_node(
    mind: Record, parent: int, used: int, slot: int, card: int, verb: int, points: int, pose: int, worth: float
) -> None:
    routes = mind.routes
    node = routes.nodes[routes.count]
    node.gain, node.parent, node.used = worth - routes.worth_before, parent, used
    leg = node.leg
    leg.pose, leg.slot, leg.card, leg.unit, leg.verb, leg.points = pose, slot, card, routes.unit, verb, points
    score = worth + mind.hand.worth_after[used] + strike_worth(mind.survey, mind.hand, pose, used)
    if score > routes.best_scores[SIZE_OF[used]]:
        routes.best[SIZE_OF[used]], routes.best_scores[SIZE_OF[used]] = routes.count, score
    routes.count += 1
