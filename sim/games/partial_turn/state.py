"""The records that the kernels work on: the state, the packed rules and the counts."""

from enum import IntEnum

import numpy as np

from ballast.sim.compile.records import Record, layout, new_record
from ballast.sim.games.partial_turn.cards import CARD_KINDS, CARD_NAMES, MAX_DECK, NO_CARD, Suit
from ballast.sim.games.partial_turn.grid import FACINGS, GRID_CELLS
from ballast.sim.games.partial_turn.maps import MAX_BASE
from ballast.sim.games.partial_turn.rules import MAX_UNITS, PartialTurnRules
from ballast.sim.protocol import MAX_BOARD, STATUS, state_layout

MOST_SIDES = 4


class Verb(IntEnum):
    """The subject of `PLAY` is a card, and of the others a cell. The target of `PLACE` and `REINFORCE` is a facing."""

    PLACE = 0
    PLAY = 1
    FORWARD = 2
    BACK = 3
    TURN = 4
    FIRE = 5
    REINFORCE = 6
    END = 7
    SHIELD = 8


class Reason(IntEnum):
    FLAG = 0
    UNITS = 1
    TURN_LIMIT = 2
    HILL = 3
    DECK = 4


NO_UNIT = -1
MAX_ACTIONS = CARD_KINDS + 2 * MAX_UNITS + MAX_BASE * FACINGS + 1

UNIT = layout(cell=np.int16, facing=np.int8, may_fire=np.bool_, has_shield=np.bool_)

# What all know of one side. `known_card` is its opening card, which the rules give away, until it plays such a card.
SIDE = layout(hand_size=np.int16, unit_count=np.int8, to_place=np.int8, known_card=np.int8, is_out=np.bool_)

# The turn in progress. `card` is the card in play and `points` what is left of it.
TURN = layout(played=np.int32, allowance=np.int32, card=np.int8, points=np.int8, has_killed=np.bool_)

# What a side has to show under the house rules. `ground_turn` is when it last gained ground.
CLAIM = layout(ground_turn=np.int32, hill_turns=np.int16, ground=np.int16)

PUBLIC = layout(
    status=STATUS,
    turn=TURN,
    sides=(SIDE, (MOST_SIDES,)),
    units=(UNIT, (MOST_SIDES * MAX_UNITS,)),  # MAX_UNITS places for each side in turn
    deck_size=np.int16,
    discard_count=np.int16,
    discarded=(np.int16, (CARD_KINDS,)),  # the copies of each card in the discard pile
    discards=(np.int8, (MAX_DECK,)),  # the same pile in order, oldest first
    occupant=(np.int8, (GRID_CELLS,)),
    holder=np.int8,  # of the hill; NOBODY only where there is none
    passes=np.int32,  # through the deck, each of which ended with a reshuffle
    claims=(CLAIM, (MOST_SIDES,)),
)
PRIVATE = layout(hand=(np.int16, (CARD_KINDS,)))  # the copies of each card
HIDDEN = layout(deck=(np.int8, (MAX_DECK,)))  # the top card is the last
STATE = state_layout(PUBLIC, PRIVATE, MOST_SIDES, HIDDEN)
BUDGETED_FIELDS = 1703  # the numbers in a view, but for those of the extra cards

TERMS = layout(
    units=np.int8,
    opening=np.int8,
    limit=np.int8,
    max_cards=np.int8,
    draw=np.int8,
    opening_card=np.int8,
    flag=np.int16,
    base_size=np.int16,
    base_cells=(np.int16, (MAX_BASE,)),
)
PACKED = layout(
    turn_limit=np.int32,
    first_hand=np.int8,  # 0 where the side that starts has no opening hand of its own
    min_cards=np.int8,
    bonus=np.int8,
    bonus_extends_turn=np.bool_,
    reinforcements=np.bool_,
    shot_range=np.int8,
    rows=np.int8,
    kind_count=np.int8,
    kinds=(np.int8, (CARD_KINDS,)),  # the cards that the deck has any of
    copies=(np.int16, (CARD_KINDS,)),
    sides=(TERMS, (MOST_SIDES,)),
    ground=(np.int8, (GRID_CELLS,)),
    hill_turns=np.int16,  # 0 where there is no hill
    passes=np.int16,  # 0 where the deck ends no game
    is_hill=(np.int8, (GRID_CELLS,)),
)

COUNTS = layout(
    played=(np.int32, (CARD_KINDS,)),
    used=(np.int32, (CARD_KINDS,)),  # played, and at least one point spent
    points_spent=(np.int32, (len(Suit),)),
    kills=np.int32,
    chained_kills=np.int32,
    flags_shot=np.int32,
    reinforcements=np.int32,
    reshuffles=np.int32,
    shields_hit=np.int32,
)


def pack(rules: PartialTurnRules) -> Record:
    packed, terrain, copies = new_record(PACKED), rules.terrain(), rules.copies()
    kinds = np.flatnonzero(copies)
    packed["turn_limit"] = rules.limits.turns
    packed["first_hand"] = rules.hand.first_player or 0
    packed["min_cards"] = rules.turn.min_cards
    packed["bonus"] = rules.bonus.cards
    packed["bonus_extends_turn"] = rules.bonus.extends_turn
    packed["reinforcements"] = rules.reinforcements
    packed["shot_range"] = rules.shot.range or MAX_BOARD
    packed["rows"] = len(terrain.rows)
    packed["kind_count"] = len(kinds)
    packed["kinds"][: len(kinds)] = kinds
    packed["copies"] = copies
    packed["ground"] = terrain.ground
    packed["hill_turns"] = rules.house.hill or 0
    packed["passes"] = rules.house.passes or 0
    packed["is_hill"][list(rules.hill())] = True
    for side, (own, flag, base) in enumerate(zip(rules.terms(), terrain.flags, terrain.bases, strict=True)):
        card = NO_CARD if own.opening_card is None else CARD_NAMES.index(own.opening_card)
        cells = base + (0,) * (MAX_BASE - len(base))
        packed["sides"][side] = own.units, own.opening, own.limit, own.max_cards, own.draw, card, flag, len(base), cells
    return packed
