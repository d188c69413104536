"""What shields are worth, on a bot's own units and on its rivals', and which lanes to a flag a rival's shield closes.

The worths are shares of the bot's other weights, so they follow a style or a training with no options of their own.
"""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record, layout
from ballast.sim.games.partial_turn.board import is_open, is_shielded, owner_of, steps_between
from ballast.sim.games.partial_turn.cards import SHIELD_CARD
from ballast.sim.games.partial_turn.grid import FACINGS, STEPS, STRIDE
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.sim.games.partial_turn.state import MOST_SIDES

BARE, SHIELDED = 0, 1
OPEN_LANE = 0

# Rounded from duels of the heuristic with itself, with four shield cards in the default deck.
_WORN = 0.04  # in kills, for a shield on a unit; more makes it too shy of being shot at
_FOREMOST = 0.1  # in kills, added as that unit comes to aim at a flag
HELD = 0.04  # in kills, for the card
SPARE = 0.1  # of that, for a card that no unit is waiting for
STRIPPED = 0.5  # of what a unit's destruction would be worth, for shooting only its shield away
SECOND_FIRE = 0.8  # of the first fire card's worth, while a rival has a shield
_THROUGH = 0.15  # of a shot at a flag, where a rival's shield is in the way

SHIELDS = layout(
    kill=np.float64,  # the weight
    own_bare=np.int64,  # units
    on_rivals=np.int64,
    closed_at=(np.int8, (MOST_SIDES, FACINGS)),  # by a flag and the facing of a shot at it: the cells from the flag
    flags=(np.int16, (MOST_SIDES,)),
)


@inlined
def has_shields(rules: Record) -> bool:
    return bool(rules.copies[SHIELD_CARD] > 0)


@kernel
def shields_of(public: Record, side: int) -> int:
    count = 0
    for number in range(side * MAX_UNITS, (side + 1) * MAX_UNITS):
        count += public.units[number].has_shield
    return count


@kernel
def look_at_shields(shields: Record, public: Record, rules: Record, weights: Record) -> None:
    me, shields.kill = public.status.player, weights.kill
    shields.own_bare, shields.on_rivals = public.sides[me].unit_count - shields_of(public, me), 0
    for side in range(public.status.sides):
        if side != me:
            shields.on_rivals += shields_of(public, side)
            shields.flags[side] = rules.sides[side].flag
            for facing in range(FACINGS):
                shields.closed_at[side, facing] = first_shield(public, rules, rules.sides[side].flag, facing)


@inlined
def first_shield(public: Record, rules: Record, flag: int, facing: int) -> int:
    """How far from a flag the nearest rival's shield stands in the lane of a shot with this facing."""
    cell = flag - STEPS[facing]
    while not (is_shielded(public, cell) and owner_of(public.occupant[cell]) != public.status.player):
        if not is_open(rules, cell):
            return OPEN_LANE
        cell -= STEPS[facing]
    return steps_between(cell, flag)


@kernel
def share_of_lane(shields: Record, rival: int, cell: int, facing: int) -> float:
    """What is left of a shot at a rival's flag with this facing, for a unit that enters the lane from this cell."""
    flag, closed_at = shields.flags[rival], shields.closed_at[rival, facing]
    along = cell % STRIDE - flag % STRIDE if abs(STEPS[facing]) == 1 else cell // STRIDE - flag // STRIDE
    return _THROUGH if closed_at != OPEN_LANE and abs(along) > closed_at else 1.0


@inlined
def shield_worth(shields: Record, cards_to_flag: float, danger: float) -> float:
    """For a shield on a unit, which it keeps unless it is shot at. What it saves just now is counted with the risk."""
    return float(shields.kill * (_WORN + _FOREMOST / (1.0 + cards_to_flag)) * (1.0 - danger))
