"""Which attacks a side has."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record
from ballast.sim.games.naval.grid import COLUMN, DIRECTIONS, NOWHERE, ROW, STEPS, steps_between
from ballast.sim.games.naval.pieces import shots_left
from ballast.sim.games.naval.state import EDGE, EMPTY, Verb, Weapon, has
from ballast.sim.protocol import make_action


@inlined
def may_ask(public: Record, rules: Record, side: int, cell: int, direction: int) -> bool:
    return bool(public.sea.owner[cell + STEPS[direction]] == 1 - side and has(rules.ask_directions[side], direction))


@inlined
def first_piece_in_line(sea: Record, cell: int, direction: int, reach: int) -> int:
    """The first cell that is not empty within reach along a row or column, or NOWHERE."""
    for _ in range(reach):
        cell += int(STEPS[direction])
        if sea.owner[cell] != EMPTY:
            return cell
    return NOWHERE


@inlined
def is_in_torpedo_range(fleet: Record, rules: Record, cell: int) -> bool:
    """Whether the fleet has a piece in line with the cell and near enough, if nothing were in the way."""
    row, column = ROW[cell], COLUMN[cell]
    return bool((fleet.rows[row] & rules.torpedo_reach[column]) | (fleet.columns[column] & rules.torpedo_reach[row]))


@inlined
def may_scout(rules: Record, cell: int, target: int) -> bool:
    return bool(target != NOWHERE and steps_between(cell, target) <= rules.flight_range)


@inlined
def has_attack(public: Record, private: Record, rules: Record, side: int) -> bool:
    if public.contacts > 0 and _has_ask(public, private, rules, side):
        return True
    for index in range(private.armed.count):
        piece = private.armed.pieces[index]
        if _could_shoot(public, private, rules, side, piece) and _has_shot(public, private, rules, side, piece):
            return True
    return False


@inlined
def list_attacks(public: Record, private: Record, rules: Record, side: int, actions: Array, count: int) -> int:
    """Add the side's attacks after the first `count` actions."""
    if public.contacts > 0:
        count = _add_asks(public, private, rules, side, actions, count)
    for index in range(private.armed.count):
        piece = private.armed.pieces[index]
        if _could_shoot(public, private, rules, side, piece):
            count = _add_shots(public, private, rules, side, piece, actions, count)
    return count


@inlined
def _could_shoot(public: Record, private: Record, rules: Record, side: int, piece: int) -> bool:
    """A quick test that rules out most armed ships in most turns."""
    if rules.aloft and has(rules.aloft, private.kind[piece]):
        return True
    return is_in_torpedo_range(public.fleets[1 - side], rules, public.fleets[side].cell[piece])


@kernel
def _has_ask(public: Record, private: Record, rules: Record, side: int) -> bool:
    for index in range(private.ships.count):
        cell = public.fleets[side].cell[private.ships.pieces[index]]
        for direction in range(DIRECTIONS):
            if may_ask(public, rules, side, cell, direction):
                return True
    return False


@kernel
def _add_asks(public: Record, private: Record, rules: Record, side: int, actions: Array, count: int) -> int:
    for index in range(private.ships.count):
        cell = public.fleets[side].cell[private.ships.pieces[index]]
        for direction in range(DIRECTIONS):
            if may_ask(public, rules, side, cell, direction):
                actions[count] = make_action(Verb.ASK, cell, cell + STEPS[direction])
                count += 1
    return count


@kernel
def _has_shot(public: Record, private: Record, rules: Record, side: int, piece: int) -> bool:
    fleet = public.fleets[side]
    cell = fleet.cell[piece]
    if shots_left(fleet, private, rules, piece, Weapon.TORPEDO) > 0:
        for direction in range(DIRECTIONS):
            if public.sea.owner[first_piece_in_line(public.sea, cell, direction, rules.torpedo_range)] == 1 - side:
                return True
    if shots_left(fleet, private, rules, piece, Weapon.FLIGHT) > 0:
        for enemy in range(rules.fleet_size[1 - side]):
            if may_scout(rules, cell, public.fleets[1 - side].cell[enemy]):
                return True
    return shots_left(fleet, private, rules, piece, Weapon.MISSILE) > 0  # every board has a cell to aim at


@kernel
def _add_shots(
    public: Record, private: Record, rules: Record, side: int, piece: int, actions: Array, count: int
) -> int:
    fleet, sea = public.fleets[side], public.sea
    cell = fleet.cell[piece]
    if shots_left(fleet, private, rules, piece, Weapon.TORPEDO) > 0:
        for direction in range(DIRECTIONS):
            target = first_piece_in_line(sea, cell, direction, rules.torpedo_range)
            actions[count] = make_action(Verb.FIRE, cell, target)
            count += sea.owner[target] == 1 - side
    if shots_left(fleet, private, rules, piece, Weapon.MISSILE) > 0:
        for direction in range(DIRECTIONS):
            for distance in range(1, rules.missile_range + 1):
                target = cell + distance * STEPS[direction]
                if sea.owner[target] == EDGE:
                    break
                actions[count] = make_action(Verb.LAUNCH, cell, target)
                count += 1
    if shots_left(fleet, private, rules, piece, Weapon.FLIGHT) > 0:
        for enemy in range(rules.fleet_size[1 - side]):
            target = public.fleets[1 - side].cell[enemy]
            actions[count] = make_action(Verb.SCOUT, cell, target)
            count += may_scout(rules, cell, target)
    return count
