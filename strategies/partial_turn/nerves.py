"""What a bot keeps from turn to turn: how long it has waited, and how long each rival has sat sifting cards.

Whoever comes within reach first is usually shot, so careful sides stand off until one's caution wears thin.
"""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record, layout
from ballast.sim.games.partial_turn.board import owner_of, steps_between
from ballast.sim.games.partial_turn.grid import NOWHERE
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.sim.games.partial_turn.state import MOST_SIDES

NERVES = layout(
    turns=np.int64,  # when it last looked
    waited=np.float64,  # turns
    beset=np.float64,  # the same, each counted by its provocation
    cells=(np.int64, (MOST_SIDES * MAX_UNITS,)),  # where it last saw each unit
    moved_in=(np.int64, (MOST_SIDES,)),  # the turn in which it last found that a side had moved
)

_HOME = 0.25  # a unit is at home within this share of the way between the flags, and in the field from twice as far
_SOBERED = 0.3  # the share of its impatience that outlasts the loss of a unit
_ROUNDS_TO_SIFT = 6.0  # by then a side that only discards has about the best hand that it will get


@kernel
def look_round(nerves: Record, public: Record, rules: Record, daring: float) -> None:
    status = public.status
    nerves.waited += status.turns - nerves.turns
    nerves.beset += (status.turns - nerves.turns) * provocation(public, rules, daring)
    nerves.turns = status.turns
    for number in range(status.sides * MAX_UNITS):
        cell = public.units[number].cell
        if cell == nerves.cells[number]:
            continue
        nerves.cells[number] = cell
        if cell != NOWHERE:
            nerves.moved_in[owner_of(number)] = status.turns
        elif owner_of(number) == status.player:
            nerves.waited *= _SOBERED
            nerves.beset *= _SOBERED


@inlined
def calm_after(turns: float, patience: float) -> float:
    """1 at first, a half after `patience` turns, and next to nothing after three times as many."""
    return float(0.5 ** (turns / patience) ** 2)


@inlined
def sifted(nerves: Record, public: Record, side: int) -> float:
    """From 0 for a side that has just spent cards on moving to 1 for one that has long stood still."""
    return float(min(1.0, (nerves.turns - nerves.moved_in[side]) / public.status.sides / _ROUNDS_TO_SIFT))


@inlined
def provocation(public: Record, rules: Record, daring: float) -> float:
    """How far a turn of waiting counts towards staking the last unit, from 0 to 1.

    Not at all against a rival with a unit to spare, whose place it is to attack, and little against one at home.
    """
    me = public.status.player
    if public.status.sides > 2:
        return 1.0
    if public.sides[1 - me].unit_count > 1:
        return 0.0
    share = daring
    for number in range((1 - me) * MAX_UNITS, (2 - me) * MAX_UNITS):
        if public.units[number].cell != NOWHERE:
            share = max(share, way_gone(rules, 1 - me, public.units[number].cell, me) / _HOME - 1.0)
    return min(1.0, share)


@inlined
def way_gone(rules: Record, side: int, cell: int, rival: int) -> float:
    """How much nearer a cell is to a rival's flag than the side's own flag is, as a share of the whole way."""
    goal = rules.sides[rival].flag
    return 1.0 - steps_between(cell, goal) / steps_between(rules.sides[side].flag, goal)
