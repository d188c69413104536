"""Our house rules, which give a side a reason to come out: the hill, and the verdict when the deck is spent."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.partial_turn.board import steps_between
from ballast.sim.games.partial_turn.grid import NOWHERE
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.sim.games.partial_turn.state import Reason
from ballast.sim.protocol import NOBODY, Outcome, finish

# What counts towards a side's standing, in pieces.
_FOR_ALL_HILL_TURNS = 2.0
_FOR_LEADING = 0.25


@inlined
def has_house_rules(rules: Record) -> bool:
    return bool(rules.hill_turns > 0 or rules.passes > 0)


@inlined
def first_holder(public: Record, rules: Record) -> int:
    """The side that starts last. Were the hill nobody's, each side would wait to shoot the first to step on it."""
    status = public.status
    return int((status.first + status.sides - 1) % status.sides) if rules.hill_turns > 0 else NOBODY


@kernel
def keep_house(public: Record, rules: Record, side: int) -> None:
    """After this side's turn, when the next has the move: count for the hill, and then see to the deck."""
    status = public.status
    if rules.hill_turns > 0:
        count_hill_turn(public, rules, side)
        if hill_turns_left(public, rules, side) == 0:
            finish(status, Outcome.WIN, side, Reason.HILL)
            return
    if rules.passes > 0:
        mark_ground(public, rules, status.player)
        if public.passes >= rules.passes:
            finish(status, Outcome.WIN, verdict(public), Reason.DECK)


@inlined
def count_hill_turn(public: Record, rules: Record, side: int) -> None:
    """A side that has the hill to itself takes it, and holds it from anywhere until a rival does the same."""
    if is_on_hill(public, rules, side) and not is_rival_on_hill(public, rules, side):
        public.holder = side
    public.claims[side].hill_turns += public.holder == side


@inlined
def hill_turns_left(public: Record, rules: Record, side: int) -> int:
    return int(rules.hill_turns - public.claims[side].hill_turns)


@kernel
def is_on_hill(public: Record, rules: Record, side: int) -> bool:
    found = False
    for number in range(side * MAX_UNITS, (side + 1) * MAX_UNITS):
        found |= rules.is_hill[public.units[number].cell] > 0
    return found


@kernel
def is_rival_on_hill(public: Record, rules: Record, side: int) -> bool:
    found = False
    for rival in range(public.status.sides):
        found |= rival != side and is_on_hill(public, rules, rival)
    return found


@kernel
def ground_at(public: Record, rules: Record, side: int, cell: int) -> int:
    """The most steps by which a cell is nearer to a rival's flag than the side's own flag is."""
    ground = 0
    for rival in range(public.status.sides):
        if rival != side and not public.sides[rival].is_out:
            goal = rules.sides[rival].flag
            ground = max(ground, steps_between(rules.sides[side].flag, goal) - steps_between(cell, goal))
    return ground


@kernel
def mark_ground(public: Record, rules: Record, side: int) -> None:
    """Ground counts as a side's turn begins, so that a dash gains none unless the unit outlives the answer."""
    claim = public.claims[side]
    for number in range(side * MAX_UNITS, (side + 1) * MAX_UNITS):
        cell = public.units[number].cell
        ground = 0 if cell == NOWHERE else ground_at(public, rules, side, cell)
        if ground > claim.ground:
            claim.ground, claim.ground_turn = ground, public.status.turns


@kernel
def verdict(public: Record) -> int:
    """The side that would win if the deck were spent now. Of sides level in everything, it is the last to start."""
    leader = NOBODY
    for place in range(public.status.sides):
        side = (public.status.first + place) % public.status.sides
        if not public.sides[side].is_out and (leader == NOBODY or not is_behind(public, side, leader)):
            leader = side
    return leader


@inlined
def is_behind(public: Record, side: int, rival: int) -> bool:
    own, other = public.claims[side], public.claims[rival]
    if public.sides[side].unit_count != public.sides[rival].unit_count:
        return bool(public.sides[side].unit_count < public.sides[rival].unit_count)
    if own.hill_turns != other.hill_turns:
        return bool(own.hill_turns < other.hill_turns)
    if own.ground != other.ground:
        return bool(own.ground < other.ground)
    return bool(own.ground_turn > other.ground_turn)


@kernel
def house_standing(public: Record, rules: Record, side: int) -> float:
    """What the house rules add to a side's pieces. Nobody leads for the verdict before it has gained any ground."""
    claim = public.claims[side]
    worth = _FOR_ALL_HILL_TURNS * claim.hill_turns / max(1, rules.hill_turns)
    return float(worth + _FOR_LEADING * (rules.passes > 0 and claim.ground > 0 and verdict(public) == side))
