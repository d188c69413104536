"""The legs that can follow a node of the tree, written after the nodes that there are.

More are often written than are counted, which costs less than a branch that the processor cannot foresee.
"""

from numba.cpython.unsafe.numbers import trailing_zeros

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record
from ballast.sim.games.partial_turn.board import end_of_shot, hits_enemy, is_free
from ballast.sim.games.partial_turn.cards import MAX_VALUE
from ballast.sim.games.partial_turn.grid import FACINGS
from ballast.sim.games.partial_turn.maps import MAX_BASE
from ballast.sim.games.partial_turn.state import Verb
from ballast.sim.protocol import is_forbidden
from ballast.strategies.partial_turn.lanes import gap_ahead
from ballast.strategies.partial_turn.nodes import LAST, ONE_POINT, ROOT, SURE, SWEPT, VERB, pose_in, stem_of, used_in
from ballast.strategies.partial_turn.poses import HALF_TURN, cell_of, facing_of, pose_of, stride_of, turned
from ballast.strategies.partial_turn.shields import BARE
from ballast.strategies.partial_turn.sources import MAX_SOURCES, Kind, sources_after

MOST_CHILDREN = MAX_SOURCES * max(MAX_BASE * FACINGS, 2 * MAX_VALUE)
_USUAL_MOVE = 4  # few moves have both the points and the room for more cells


@inlined
def add_children(mind: Record, rules: Record, seat: Record, parent: int, end: int) -> int:
    """Write from `end` on a node for each thing that the unit can do next, and return the new end."""
    routes, node = mind.routes, mind.routes.nodes[parent]
    if node & LAST:
        return end
    start, stem, untried = pose_in(node), stem_of(parent, used_in(node)), sources_after(routes.sources, mind.hand, node)
    way = mind.survey.charts.terrain.ways[start]
    untried &= ~(routes.sources.of_kind[Kind.FIRE] * (gap_ahead(routes.targets, way) >= way.sight))
    while untried:
        source, untried = routes.sources.each[trailing_zeros(untried)], untried & untried - 1
        if source.kind == Kind.MOVE:
            end = add_moves(mind, source, stem + source.mark, start, end)
        elif source.kind == Kind.TURN:
            end = add_turns(routes.nodes, source, stem + source.mark, start, end)
        else:
            verb = Verb.FIRE if source.kind == Kind.FIRE else Verb.SHIELD
            routes.nodes[end] = (stem | LAST | SURE) + source.mark + verb * VERB + ONE_POINT + start
            end += can_end_with(mind, rules, seat, verb, start)
    return end


@inlined
def add_moves(mind: Record, source: Record, stem: int, start: int, end: int) -> int:
    routes, ways, stride = mind.routes, mind.survey.charts.terrain.ways, stride_of(start)
    front, rear = gap_ahead(routes.obstacles, ways[start]), gap_ahead(routes.obstacles, ways[turned(start, HALF_TURN)])
    ahead, behind = min(source.forward, front), min(source.back, rear)
    standing = stem + start + SWEPT * (ahead + behind == front + rear)
    write_run(routes.nodes, end, standing + Verb.FORWARD * VERB, stride, ahead)
    write_run(routes.nodes, end + ahead, standing + Verb.BACK * VERB, -stride, behind)
    return int(end + ahead + behind)


@inlined
def write_run(nodes: Array, end: int, standing: int, stride: int, cells: int) -> None:
    for spent in range(1, MAX_VALUE + 1):
        nodes[end + spent - 1] = standing + spent * (ONE_POINT + stride)
        if spent == _USUAL_MOVE and cells <= _USUAL_MOVE:
            break


@inlined
def add_turns(nodes: Array, source: Record, stem: int, start: int, end: int) -> int:
    quarters, turns = source.quarters, source.turns
    for spent in range(1, FACINGS):
        nodes[end + spent - 1] = stem + Verb.TURN * VERB + spent * ONE_POINT + turned(start, spent * quarters)
    return int(end + turns)


@kernel
def can_end_with(mind: Record, rules: Record, seat: Record, verb: int, pose: int) -> bool:
    """With a shield, or with a shot that hits."""
    if is_forbidden(seat, verb):
        return False
    if verb == Verb.SHIELD:
        return bool(mind.routes.cover == BARE)
    return bool(mind.routes.may_fire) & hits_enemy(mind.board, rules, mind.survey.side, target_from(mind, rules, pose))


@kernel
def target_from(mind: Record, rules: Record, pose: int) -> int:
    return end_of_shot(mind.board, rules, cell_of(pose), facing_of(pose))


@kernel
def add_reinforcements(mind: Record, rules: Record) -> int:
    """Write the children of the root for a unit that is absent, and return their end."""
    nodes, sources, terms, end = mind.routes.nodes, mind.routes.sources, rules.sides[mind.survey.side], ROOT + 1
    stem = stem_of(ROOT, used_in(nodes[ROOT])) + Verb.REINFORCE * VERB + ONE_POINT
    fires = sources_after(sources, mind.hand, nodes[ROOT]) & sources.of_kind[Kind.FIRE]
    while fires:
        mark, fires = sources.each[trailing_zeros(fires)].mark, fires & fires - 1
        for place in range(terms.base_size):
            if is_free(mind.board, rules, terms.base_cells[place]):
                for facing in range(FACINGS):
                    nodes[end] = stem + mark + pose_of(terms.base_cells[place], facing)
                    end += 1
    return end
