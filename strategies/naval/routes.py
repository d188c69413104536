"""Routes round obstacles: a flood over the empty cells, a whole row of them at a time."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.naval.grid import COLUMN, DIRECTIONS, ROW, STEPS
from ballast.sim.games.naval.state import EDGE, EMPTY, Verb, has
from ballast.strategies.naval.dangers import is_marked
from ballast.strategies.naval.mind import WAVES

NO_ROUTE = -1


@kernel
def find_route(mind: Record, public: Record, rules: Record, start: int, verb: int, goal: int) -> int:
    """The steps from `start` to a cell from which to use this verb on the piece at `goal`, or NO_ROUTE.

    A move has no such piece: its goal is any empty cell of the strait.
    """
    route, whole_row = mind.route, (1 << rules.width) - 1
    for row in range(rules.height):
        route.free[row + 1] = whole_row & ~(
            public.fleets[0].rows[row] | public.fleets[1].rows[row] | rules.islands[row]
        )
        route.waves[0, row + 1] = 0
    route.free[ROW[start] + 1] |= 1 << COLUMN[start]
    if verb == Verb.MOVE:
        for row in range(rules.height):
            route.waves[0, row + 1] = rules.strait[row] & route.free[row + 1]
    else:
        _mark_posts(mind, public, rules, start, verb, goal)
    steps = 0
    while not is_marked(route.waves[steps % WAVES], start):
        wave, following = route.waves[steps % WAVES], route.waves[(steps + 1) % WAVES]
        steps, grown = steps + 1, 0
        for row in range(1, rules.height + 1):
            cells = (wave[row] | wave[row] << 1 | wave[row] >> 1 | wave[row - 1] | wave[row + 1]) & route.free[row]
            grown |= cells ^ wave[row]
            following[row] = cells
        if grown == 0:
            steps = NO_ROUTE
            break
    route.steps = steps
    return steps


@inlined
def _mark_posts(mind: Record, public: Record, rules: Record, start: int, verb: int, goal: int) -> None:
    reach = max(1, reach_of(rules, verb))
    for direction in range(DIRECTIONS):
        if verb == Verb.ASK and not has(rules.ask_directions[mind.side], direction):
            continue
        post = goal
        for distance in range(1, reach + 1):
            post -= int(STEPS[direction])
            owner = EMPTY if post == start else public.sea.owner[post]
            if owner == EDGE or (owner != EMPTY and verb == Verb.FIRE):
                break
            in_own_blast = verb == Verb.LAUNCH and distance <= rules.blast_radius and distance < reach
            if owner == EMPTY and not in_own_blast:
                mind.route.waves[0, ROW[post] + 1] |= 1 << COLUMN[post]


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
    for back in range(1, min(route.steps + 1, WAVES)):
        gained += is_marked(route.waves[(route.steps - back) % WAVES], cell)
    return gained
