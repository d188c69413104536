"""What a hand is worth, and so what it costs to play each set of its cards.

A set of the cards in hand is a number with a bit for each, which indexes the tables here.
"""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, layout
from ballast.sim.games.partial_turn.cards import (
    CARD_KINDS,
    FIRE_CARD,
    MAX_VALUE,
    POINTS_OF,
    QUARTERS_OF,
    SHIELD_CARD,
    SUIT_OF,
    Suit,
)
from ballast.sim.games.partial_turn.grid import FACINGS
from ballast.sim.games.partial_turn.state import Verb
from ballast.sim.protocol import is_banned, is_forbidden, make_action
from ballast.strategies.bit_sets import first_members
from ballast.strategies.partial_turn.options import Weights
from ballast.strategies.partial_turn.shields import HELD, SECOND_FIRE, SPARE

MAX_HELD = 10  # of a larger hand it plans with this many, the best of each suit
MAX_PLAYS = 7  # the most cards in one plan
SIZE_OF = np.array([cards.bit_count() for cards in range(1 << MAX_HELD)], np.int8)
FIRST_OF = first_members(MAX_HELD)

_WAYS_TO_TURN = np.array([0.0, 0.4, 0.2, 0.4])  # how often each number of quarter turns is the one needed
# By card and quarter turns clockwise: whether the card's points can make that turn.
_CAN_TURN = np.array(
    [
        np.isin(np.arange(FACINGS), np.arange(points + 1) * quarters % FACINGS)
        for points, quarters in zip(POINTS_OF, QUARTERS_OF, strict=True)
    ]
)

HAND = layout(
    worths=(np.float64, (CARD_KINDS,)),  # of each card, as the first of its kind
    # What a card yet to be drawn adds, on average, to a hand without its kind.
    fresh_fire=np.float64,
    fresh_move=np.float64,
    fresh_turn=np.float64,
    fresh_shield=np.float64,
    second_fire=np.float64,  # as a share of the first
    shields_wanted=np.int64,  # the shield cards that are not spare
    count=np.int64,
    allowance=np.int64,
    cards=(np.int8, (MAX_HELD,)),  # in falling order, so the best of a suit is first
    twins=np.int64,  # the set of those that are the same as the card before
    # For each set that a plan uses: the set with the best discards added, and what the hand is then worth.
    with_discards=(np.int16, (1 << MAX_HELD,)),
    worth_after=(np.float32, (1 << MAX_HELD,)),
)


def price_cards(hand: Record, copies: Array, weights: Weights) -> None:
    """A long move is worth more than a short one, and a card of a scarce type more than one of a common type."""
    moves, fires, turns = SUIT_OF == Suit.MOVE, SUIT_OF == Suit.FIRE, QUARTERS_OF > 0
    mean_move = np.average(POINTS_OF, weights=copies * moves) if copies[moves].any() else 1.0
    kinds = (
        (moves, weights.hold_move * np.sqrt(POINTS_OF / mean_move), 0.25),
        (fires, weights.hold_fire, 0.25),
        (turns, weights.hold_turn, 0.5),
    )
    for is_of_kind, worth, usual_share in kinds:
        share = max(copies[is_of_kind].sum() / copies.sum(), usual_share / 4)
        hand["worths"] += is_of_kind * worth * np.sqrt(usual_share / share)
    hand["worths"][SHIELD_CARD] = HELD * weights.kill
    fresh = weights.fresh_card * hand["worths"] * copies / copies.sum()
    hand["fresh_fire"], hand["fresh_move"] = fresh[fires].sum(), fresh[moves].sum()
    hand["fresh_turn"] = (fresh * (_CAN_TURN * _WAYS_TO_TURN).sum(axis=1))[turns].sum()
    hand["fresh_shield"] = fresh[SHIELD_CARD]


@inlined
def holds(cards: int, place: int) -> bool:
    return bool(cards >> place & 1)


@inlined
def playable(hand: Record, used: int) -> int:
    """The set of the cards that a plan could add to these. Of twins, it holds only the first that is unused."""
    return int(((1 << hand.count) - 1) & ~used & (~hand.twins | used << 1)) if SIZE_OF[used] < hand.allowance else 0


@kernel
def next_of_suit(hand: Record, used: int, suit: int) -> int:
    """The set of just one card of this suit that a plan could add to these, or the empty set."""
    for place in range(hand.count):
        if holds(playable(hand, used), place) and SUIT_OF[hand.cards[place]] == suit:
            return 1 << place
    return 0


@kernel
def weigh_hand(mind: Record, public: Record, private: Record, rules: Record, seat: Record) -> None:
    hand, turn, side = mind.hand, public.turn, public.status.player
    pick_cards(hand, private, seat, public.sides[side].hand_size)
    shields = mind.survey.shields
    hand.shields_wanted = 0 if is_forbidden(seat, Verb.SHIELD) else shields.own_bare
    hand.second_fire = max(mind.weights.more_fire, SECOND_FIRE * (shields.on_rivals > 0))
    most = min(turn.allowance - turn.played, hand.count, MAX_PLAYS)
    fewest = most if is_forbidden(seat, Verb.END) else min(most, max(0, rules.min_cards - turn.played))
    hand.allowance = fewest if is_forbidden(seat, Verb.PLAY) else most
    room = rules.sides[side].limit - public.sides[side].hand_size
    for played in range((1 << hand.count) - 1, -1, -1):
        size = SIZE_OF[played]
        if size > hand.allowance:
            continue
        draws = max(0, min(rules.sides[side].draw, room + size))
        worth = mind.survey.thrift * worth_without(hand, mind.weights, played, draws) if size >= fewest else -np.inf
        hand.worth_after[played] = worth
        hand.with_discards[played] = played
        for place in range(hand.count if size < hand.allowance else 0):
            more = played | 1 << place
            if hand.worth_after[more] > hand.worth_after[played]:
                hand.worth_after[played] = hand.worth_after[more]
                hand.with_discards[played] = hand.with_discards[more]


@kernel
def pick_cards(hand: Record, private: Record, seat: Record, hand_size: int) -> None:
    """List the hand. One that is too large gives up its lowest cards of the suits that it has most of."""
    per_suit = MAX_HELD
    while hand_size > MAX_HELD and list_cards(hand, private, seat, per_suit) > MAX_HELD:
        per_suit -= 1
    hand.count, hand.twins = list_cards(hand, private, seat, per_suit), 0
    for place in range(1, hand.count):
        hand.twins |= (hand.cards[place] == hand.cards[place - 1]) << place


@kernel
def list_cards(hand: Record, private: Record, seat: Record, per_suit: int) -> int:
    """A banned card is left out, so that no plan counts on it."""
    count = of_suit = 0
    for card in range(CARD_KINDS - 1, -1, -1):
        if card >= FIRE_CARD or POINTS_OF[card] == MAX_VALUE:
            of_suit = 0
        copies = min(private.hand[card], per_suit - of_suit)
        if copies > 0 and is_banned(seat, make_action(Verb.PLAY, card, 0)):
            continue
        for place in range(count, min(count + copies, MAX_HELD)):
            hand.cards[place] = card
        count += copies
        of_suit += copies
    return count


@inlined
def worth_without(hand: Record, weights: Record, played: int, draws: int) -> float:
    """What the other cards are worth together, with so many drawn afresh."""
    worth, fire_share, move_share = 0.0, 1.0, 1.0
    right_share = half_share = left_share = 1.0
    more_fire, shields_wanted = hand.second_fire, hand.shields_wanted
    for place in range(hand.count):
        if holds(played, place):
            shields_wanted -= hand.cards[place] == SHIELD_CARD
            continue
        card = hand.cards[place]
        if card == FIRE_CARD:
            worth += hand.worths[card] * fire_share
            fire_share, more_fire = fire_share * more_fire, weights.more_fire
        elif card == SHIELD_CARD:
            worth += hand.worths[card] * (1.0 if shields_wanted > 0 else SPARE)
            shields_wanted -= 1
        elif SUIT_OF[card] == Suit.MOVE:
            worth += hand.worths[card] * move_share
            move_share *= weights.more_move
        else:
            if can_turn(card, 1):
                worth += hand.worths[card] * _WAYS_TO_TURN[1] * right_share
                right_share *= weights.more_turn
            if can_turn(card, 2):
                worth += hand.worths[card] * _WAYS_TO_TURN[2] * half_share
                half_share *= weights.more_turn
            if can_turn(card, 3):
                worth += hand.worths[card] * _WAYS_TO_TURN[3] * left_share
                left_share *= weights.more_turn
    turn_share = right_share * _WAYS_TO_TURN[1] + half_share * _WAYS_TO_TURN[2] + left_share * _WAYS_TO_TURN[3]
    fresh = hand.fresh_fire * fire_share + hand.fresh_move * move_share + hand.fresh_turn * turn_share
    fresh += hand.fresh_shield * (1.0 if shields_wanted > 0 else SPARE)
    return float(worth + draws * fresh)


@inlined
def can_turn(card: int, clockwise: int) -> bool:
    return bool(_CAN_TURN[card, clockwise])
