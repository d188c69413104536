"""Units on the board: where they may go, and what their shots hit."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.partial_turn.grid import NOWHERE, STEPS, STRIDE, Ground
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.sim.games.partial_turn.state import NO_UNIT
from ballast.sim.protocol import NOBODY


@inlined
def owner_of(unit: int) -> int:
    return unit // MAX_UNITS


@inlined
def steps_between(cell: int, other: int) -> int:
    return abs(cell // STRIDE - other // STRIDE) + abs(cell % STRIDE - other % STRIDE)


@inlined
def is_enterable(rules: Record, cell: int) -> bool:
    return bool((rules.ground[cell] == Ground.FIELD) | (rules.ground[cell] == Ground.FOREST))


@inlined
def is_free(public: Record, rules: Record, cell: int) -> bool:
    return is_enterable(rules, cell) & bool(public.occupant[cell] == NO_UNIT)


@inlined
def is_open(rules: Record, cell: int) -> bool:
    """Whether the terrain lets a shot pass."""
    return bool((rules.ground[cell] == Ground.FIELD) | (rules.ground[cell] == Ground.WATER))


@inlined
def end_of_shot(public: Record, rules: Record, cell: int, facing: int) -> int:
    """The last cell that a shot from here reaches."""
    for _ in range(rules.shot_range):
        cell += STEPS[facing]
        if not is_open(rules, cell) or public.occupant[cell] != NO_UNIT:
            break
    return cell


@inlined
def side_hit(public: Record, rules: Record, cell: int) -> int:
    """The side whose unit or flag a shot ending here hits, or NOBODY. The flag of a side that is out is a wall."""
    if public.occupant[cell] != NO_UNIT:
        return owner_of(public.occupant[cell])
    if rules.ground[cell] == Ground.FLAG:
        for side in range(public.status.sides):
            if rules.sides[side].flag == cell and not public.sides[side].is_out:
                return side
    return NOBODY


@inlined
def hits_enemy(public: Record, rules: Record, side: int, cell: int) -> bool:
    victim = side_hit(public, rules, cell)
    return victim != NOBODY and victim != side


@inlined
def is_shielded(public: Record, cell: int) -> bool:
    return bool(public.occupant[cell] != NO_UNIT and public.units[public.occupant[cell]].has_shield)


@kernel
def add_unit(public: Record, side: int, cell: int, facing: int, may_fire: bool) -> None:
    """Put one of the side's absent units on a free cell."""
    number = side * MAX_UNITS
    while public.units[number].cell != NOWHERE:
        number += 1
    unit = public.units[number]
    unit.cell = cell
    unit.facing = facing
    unit.may_fire = may_fire
    public.occupant[cell] = number
    public.sides[side].unit_count += 1


@kernel
def remove_unit(public: Record, cell: int) -> None:
    number = public.occupant[cell]
    public.units[number].cell = NOWHERE
    public.units[number].has_shield = False
    public.occupant[cell] = NO_UNIT
    public.sides[owner_of(number)].unit_count -= 1


@inlined
def move_unit(public: Record, cell: int, destination: int) -> None:
    number = public.occupant[cell]
    public.occupant[cell] = NO_UNIT
    public.occupant[destination] = number
    public.units[number].cell = destination
