"""Every route that one unit can add to a plan, with the points that the plan leaves over and with further cards.

The routes form a tree that is grown breadth first. Each node is one leg more than its parent.
"""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record, layout
from ballast.sim.games.partial_turn.board import end_of_shot, hits_enemy, is_free
from ballast.sim.games.partial_turn.cards import FIRE_CARD, POINTS_OF, SHIELD_CARD, SUIT_OF, Suit
from ballast.sim.games.partial_turn.grid import FACINGS
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.sim.games.partial_turn.state import Verb
from ballast.sim.protocol import is_forbidden
from ballast.strategies.partial_turn.hands import FIRST_OF, MAX_PLAYS, playable
from ballast.strategies.partial_turn.plans import LEG, after_one_point, cover_in, is_last
from ballast.strategies.partial_turn.poses import ABSENT, POSES, cell_of, facing_of, pose_of
from ballast.strategies.partial_turn.shields import BARE
from ballast.strategies.partial_turn.survey import is_aimed

MAX_NODES = 1024
ROOT = 0

NODE = layout(gain=np.float32, parent=np.int16, used=np.int16, leg=LEG)
ROUTES = layout(
    count=np.int64,
    limit=np.int64,
    unit=np.int64,
    may_fire=np.bool_,
    cover=np.int64,
    # By the number of cards that the plan then uses: the best node, or ROOT if there is none, and its score.
    best=(np.int64, (MAX_PLAYS + 1,)),
    best_scores=(np.float64, (MAX_PLAYS + 1,)),
    nodes=(NODE, (MAX_NODES + 1,)),  # the one after the last is written before it is known to be wanted
    best_hands=(np.float32, (POSES,)),  # one more than the worth of the best hand with which a pose was reached, or 0
)


@kernel
def find_routes(mind: Record, rules: Record, seat: Record, plan: Record, unit: int, limit: int) -> None:
    """Grow the tree on `mind.board`, which holds every unit but this one, to at most `limit` nodes."""
    routes = mind.routes
    plant_root(mind, plan, unit, limit)
    parent = ROOT
    while parent < routes.count < routes.limit:
        if not is_last(routes.nodes[parent].leg.verb):
            add_children(mind, rules, seat, plan, parent)
        parent += 1
    for index in range(routes.count):
        routes.best_hands[routes.nodes[index].leg.pose] = 0.0


@inlined
def plant_root(mind: Record, plan: Record, unit: int, limit: int) -> None:
    routes, pose = mind.routes, plan.poses[unit]
    routes.count, routes.limit, routes.unit = 1, min(limit, MAX_NODES), unit
    routes.may_fire = pose != ABSENT and mind.board.units[mind.survey.side * MAX_UNITS + unit].may_fire
    routes.cover = cover_in(plan, unit)
    root = routes.nodes[ROOT]
    root.used, root.leg.pose, root.leg.slot, root.leg.verb = plan.used, pose, -1, Verb.PLAY
    routes.best_hands[pose] = mind.hand.worth_after[plan.used] + 1.0


@inlined
def add_children(mind: Record, rules: Record, seat: Record, plan: Record, parent: int) -> None:
    """First with each later slot that has points left, and then with each further card."""
    used, slot = mind.routes.nodes[parent].used, mind.routes.nodes[parent].leg.slot + 1
    places = playable(mind.hand, used)
    while slot < plan.slot_count or places:
        if slot < plan.slot_count:
            then_used, card, points = used, plan.cards[slot], plan.points_left[slot]
        else:
            place, places = FIRST_OF[places], places & places - 1
            card = mind.hand.cards[place]
            then_used, points = used | 1 << place, POINTS_OF[card]
        if points > 0:
            add_legs(mind, rules, seat, parent, then_used, slot, card, points)
        slot += slot < plan.slot_count


@inlined
def add_legs(
    mind: Record, rules: Record, seat: Record, parent: int, used: int, slot: int, card: int, points: int
) -> None:
    """Add a node for each thing that the unit can do with these points."""
    start = mind.routes.nodes[parent].leg.pose
    if card == FIRE_CARD:
        if start == ABSENT:
            add_reinforcements(mind, rules, used, slot)
        elif mind.routes.may_fire and is_aimed(mind.survey, start) and not is_forbidden(seat, Verb.FIRE):
            is_hit = hits_enemy(mind.board, rules, mind.survey.side, target_from(mind, rules, start))
            add_node(mind.routes, is_hit, parent, used, slot, card, Verb.FIRE, 1, start)
    elif card == SHIELD_CARD:
        is_wanted = start != ABSENT and mind.routes.cover == BARE and not is_forbidden(seat, Verb.SHIELD)
        add_node(mind.routes, is_wanted, parent, used, slot, card, Verb.SHIELD, 1, start)
    elif start != ABSENT and SUIT_OF[card] == Suit.MOVE:
        for verb in range(Verb.FORWARD, Verb.BACK + 1):
            pose = start
            for spent in range(1, 1 if is_forbidden(seat, verb) else points + 1):
                pose = after_one_point(pose, verb, card)
                if not is_free(mind.board, rules, cell_of(pose)):
                    break
                add_stop(mind, parent, used, slot, card, verb, spent, pose)
    elif start != ABSENT and not is_forbidden(seat, Verb.TURN):
        pose = start
        for spent in range(1, min(points + 1, FACINGS)):
            pose = after_one_point(pose, Verb.TURN, card)
            add_stop(mind, parent, used, slot, card, Verb.TURN, spent, pose)


@inlined
def target_from(mind: Record, rules: Record, pose: int) -> int:
    return end_of_shot(mind.board, rules, cell_of(pose), facing_of(pose))


@kernel
def add_reinforcements(mind: Record, rules: Record, used: int, slot: int) -> None:
    terms = rules.sides[mind.survey.side]
    for place in range(terms.base_size):
        if is_free(mind.board, rules, terms.base_cells[place]):
            for facing in range(FACINGS):
                add_stop(mind, ROOT, used, slot, FIRE_CARD, Verb.REINFORCE, 1, pose_of(terms.base_cells[place], facing))


@inlined
def add_stop(mind: Record, parent: int, used: int, slot: int, card: int, verb: int, points: int, pose: int) -> None:
    """Add a node, unless its pose has been reached with as good a hand left."""
    routes, hand_left = mind.routes, mind.hand.worth_after[used] + np.float32(1.0)
    if routes.count < routes.limit:
        is_wanted = (parent == ROOT) | (hand_left > routes.best_hands[pose])
        routes.best_hands[pose] = max(routes.best_hands[pose], hand_left)
        add_node(routes, is_wanted, parent, used, slot, card, verb, points, pose)


@inlined
def add_node(
    routes: Record, is_wanted: bool, parent: int, used: int, slot: int, card: int, verb: int, points: int, pose: int
) -> None:
    """The node is written either way, which costs less than a branch that the processor cannot foresee."""
    node = routes.nodes[routes.count]
    node.parent, node.used, leg = parent, used, node.leg
    leg.pose, leg.slot, leg.card, leg.unit, leg.verb, leg.points = pose, slot, card, routes.unit, verb, points
    routes.count += is_wanted & (routes.count < routes.limit)
