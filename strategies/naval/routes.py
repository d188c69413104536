"""Routes round obstacles: a flood over the empty cells, the whole board at a time."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.grid import DIRECTIONS, STEPS, forward
from ballast.sim.games.naval.kinds import MAX_SPEED
from ballast.sim.games.naval.lanes import low_halves, store
from ballast.sim.games.naval.state import EMPTY, Verb
from ballast.strategies.naval.areas import (
    ALL_COLUMNS,
    Area,
    beside,
    holds,
    in_line_with,
    in_rows,
    is_empty,
    only_cell,
    open_water,
)

NO_ROUTE = -1
_EVERY_DIRECTION = (1 << DIRECTIONS) - 1
assert MAX_SPEED == 3  # `find_route` keeps a wave for each step of the longest move


@kernel
def find_route(mind: Record, public: Record, rules: Record, start: int, verb: int, goal: int) -> int:
    """The steps from `start` to a cell from which to use this verb on the piece at `goal`, or NO_ROUTE.

    A move has no such piece: its goal is any empty cell of the strait.
    """
    ship = only_cell(start)
    free, nowhere = open_water(public, rules) | ship, in_rows(0, 0)
    posts = low_halves(rules.strait, 0) if verb == Verb.MOVE else _posts(mind, rules, verb, goal, free)
    steps, wave, last, second_last, third_last = 0, posts & free, nowhere, nowhere, nowhere
    while is_empty(wave & ship):
        wave, last, second_last, third_last = (wave | beside(wave)) & free, wave, last, second_last
        steps += 1
        if is_empty(wave - last):
            steps = NO_ROUTE
            break
    mind.route.steps = steps
    store(mind.route.nearer[0], 0, last)
    store(mind.route.nearer[1], 0, second_last)
    store(mind.route.nearer[2], 0, third_last)
    return steps


@inlined
def _posts(mind: Record, rules: Record, verb: int, goal: int, free: Area) -> Area:
    """The cells from which a verb reaches the goal, be they free or not."""
    if verb == Verb.ASK and rules.ask_directions[mind.side] != _EVERY_DIRECTION:  # then only forward
        post = goal - STEPS[forward(mind.side)]
        return only_cell(post) if rules.empty_sea.owner[post] == EMPTY else in_rows(0, 0)
    reach = reach_of(rules, verb)
    nearest = min(rules.blast_radius + 1, reach) if verb == Verb.LAUNCH else 1  # out of its own blast, if it can be
    return in_line_with(only_cell(goal), nearest, reach, free if verb == Verb.FIRE else in_rows(-1, ALL_COLUMNS))


@inlined
def reach_of(rules: Record, verb: int) -> int:
    if verb == Verb.FIRE:
        return int(rules.torpedo_range)
    if verb == Verb.LAUNCH:
        return int(rules.missile_range)
    return int(rules.flight_range) if verb == Verb.SCOUT else 1


@inlined
def steps_gained(route: Record, cell: int) -> int:
    """How much nearer to the goal a cell is than the route's start, up to the speed of the fastest ship."""
    gained = 0
    for back in range(MAX_SPEED):
        gained += holds(route.nearer[back], cell)
    return gained
