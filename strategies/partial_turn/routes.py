"""Every route that one unit can add to a plan, with the points that the plan leaves over and with further cards.

The routes form a tree that is grown breadth first. Each node is one leg more than its parent. The legs of many parents
are written out and then sifted, which costs less than asking of each leg a question that the processor cannot foresee.
"""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record, layout
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.strategies.partial_turn.hands import MAX_PLAYS
from ballast.strategies.partial_turn.lanes import LANES
from ballast.strategies.partial_turn.legs import MOST_CHILDREN, add_children, add_reinforcements
from ballast.strategies.partial_turn.nodes import ROOT, SURE, pose_in, stem_of, used_in
from ballast.strategies.partial_turn.plans import cover_in
from ballast.strategies.partial_turn.poses import ABSENT, POSES
from ballast.strategies.partial_turn.sources import SOURCES, note_leftovers

MAX_NODES = 1024

_BEST = layout(score=np.float64, gain=np.float32, node=np.int32)
ROUTES = layout(
    count=np.int64,
    unit=np.int64,
    may_fire=np.bool_,
    cover=np.int64,
    sources=SOURCES,
    obstacles=(np.int64, (LANES,)),  # terrain, and every unit but this one
    targets=(np.int64, (LANES,)),  # the rivals' units and flags
    best=(_BEST, (MAX_PLAYS + 1,)),  # by the number of cards that the plan then uses; the node is ROOT if there is none
    nodes=(np.int64, (MAX_NODES + MOST_CHILDREN,)),
    best_hands=(np.float32, (POSES,)),  # one more than the worth of the best hand with which a pose was reached, or 0
)


@kernel
def find_routes(mind: Record, rules: Record, seat: Record, plan: Record, unit: int, most: int) -> None:
    """Grow the tree on `mind.board`, which holds every unit but this one, to at most so many nodes."""
    routes, limit = mind.routes, max(1, min(most, MAX_NODES))
    plant_root(mind, seat, plan, unit)
    parent, count, end = ROOT, ROOT + 1, ROOT + 1  # the nodes from `count` to `end` are yet to be sifted
    if plan.poses[unit] == ABSENT:
        parent, end = ROOT + 1, add_reinforcements(mind, rules)
    while count < limit:
        while parent < count and end < limit and can_grow(mind, parent):
            end = add_children(mind, rules, seat, parent, end)
            parent += 1
        if end == count:
            break
        count = end = sift(routes, mind.hand, count, end)
    routes.count = min(count, limit)
    for index in range(count):
        routes.best_hands[pose_in(routes.nodes[index])] = 0.0


@inlined
def plant_root(mind: Record, seat: Record, plan: Record, unit: int) -> None:
    routes, pose = mind.routes, plan.poses[unit]
    routes.unit, routes.cover = unit, cover_in(plan, unit)
    routes.may_fire = pose != ABSENT and mind.board.units[mind.survey.side * MAX_UNITS + unit].may_fire
    note_leftovers(routes.sources, seat, plan)
    routes.nodes[ROOT] = stem_of(ROOT, plan.used) + pose
    routes.best_hands[pose] = mind.hand.worth_after[plan.used] + 1.0


@inlined
def can_grow(mind: Record, parent: int) -> bool:
    """From this node or a later one. Where every leg takes a card, no later node has used fewer."""
    return bool(mind.routes.sources.leftovers | mind.hand.playable[used_in(mind.routes.nodes[parent])])


@inlined
def sift(routes: Record, hand: Record, count: int, end: int) -> int:
    """Drop each new node whose pose has been reached with as good a hand left, and return the new count."""
    for index in range(count, end):
        node = routes.nodes[index]
        hand_left, best = hand.worth_after[used_in(node)] + np.float32(1.0), routes.best_hands[pose_in(node)]
        routes.best_hands[pose_in(node)] = max(best, hand_left)
        routes.nodes[count] = node
        count += (hand_left > best) | (node & SURE != 0)
    return count
