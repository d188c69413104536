"""What a hand is worth, and so what it costs to play each set of its cards."""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record
from ballast.sim.games.partial_turn.cards import POINTS_OF, QUARTERS_OF, SHIELD_CARD, SUIT_OF, Suit
from ballast.sim.games.partial_turn.grid import FACINGS
from ballast.sim.games.partial_turn.state import Verb
from ballast.sim.protocol import is_forbidden
from ballast.strategies.partial_turn.hands import FITS, MAX_PLAYS, SIZE_OF, USES, Use, pick_cards
from ballast.strategies.partial_turn.options import Weights
from ballast.strategies.partial_turn.shields import HELD, SECOND_FIRE, SPARE

_WAYS_TO_TURN = np.array([0.0, 0.4, 0.2, 0.4])  # how often each number of quarter turns is the one needed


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
    hand["fresh_turn"] = (fresh * (FITS[:, :FACINGS] * _WAYS_TO_TURN).sum(axis=1))[turns].sum()
    hand["fresh_shield"] = fresh[SHIELD_CARD]
    hand["prices"] = hand["worths"][:, None] * FITS * np.r_[1.0, _WAYS_TO_TURN[1:], 1.0]


@kernel
def weigh_hand(mind: Record, public: Record, private: Record, rules: Record, seat: Record) -> None:
    hand, turn, side = mind.hand, public.turn, public.status.player
    pick_cards(hand, private, seat, public.sides[side].hand_size)
    shields = mind.survey.shields
    hand.shields_wanted = 0 if is_forbidden(seat, Verb.SHIELD) else shields.own_bare
    set_shares(hand, mind.weights, max(mind.weights.more_fire, SECOND_FIRE * (shields.on_rivals > 0)))
    weigh_kept(hand)
    most = min(turn.allowance - turn.played, hand.count, MAX_PLAYS)
    fewest = most if is_forbidden(seat, Verb.END) else min(most, max(0, rules.min_cards - turn.played))
    hand.allowance = fewest if is_forbidden(seat, Verb.PLAY) else most
    room, whole = rules.sides[side].limit - public.sides[side].hand_size, (1 << hand.count) - 1
    for kept in range(whole + 1):
        played = whole - kept
        size = SIZE_OF[played]
        if size > hand.allowance:
            continue
        draws = max(0, min(rules.sides[side].draw, room + size))
        worth = mind.survey.thrift * (hand.kept_worths[kept] + draws * fresh_worth(hand, kept))
        further = kept if size < hand.allowance else 0
        hand.playable[played] = further & (~hand.twins | played << 1)  # of twins, only the first that is unused
        add_discards(hand, played, worth if size >= fewest else -np.inf, further)


@inlined
def set_shares(hand: Record, weights: Record, second_fire: float) -> None:
    move = turn = fire = 1.0
    for earlier in range(hand.count + 1):
        shares = hand.shares[earlier]
        shares[Use.MOVE], shares[Use.FIRE] = move, fire
        shares[Use.RIGHT] = shares[Use.ABOUT] = shares[Use.LEFT] = turn
        move, turn = move * weights.more_move, turn * weights.more_turn
        fire *= weights.more_fire if earlier else second_fire


@inlined
def next_share(hand: Record, kept: int, use: int) -> float:
    """What a further card with this use counts for, beside these."""
    return float(hand.shares[SIZE_OF[kept & hand.fit_for[use]], use])


@inlined
def weigh_kept(hand: Record) -> None:
    """Each set is worth what it is without its last card, and what that card adds. Shields are first in a hand."""
    hand.kept_worths[0], place = 0.0, 0
    for kept in range(1, 1 << hand.count):
        place += kept >> place + 1
        card, others = hand.cards[place], kept - (1 << place)
        as_shield = hand.worths[SHIELD_CARD] * (1.0 if hand.shields_wanted > place else SPARE)
        worth = hand.kept_worths[others] + as_shield * (card == SHIELD_CARD)
        for use in range(USES):
            worth += hand.prices[card, use] * next_share(hand, others, use)
        hand.kept_worths[kept] = worth


@inlined
def fresh_worth(hand: Record, kept: int) -> float:
    """What a card that is yet to be drawn adds to these, on average."""
    turn_share = 0.0
    for quarters in range(1, FACINGS):
        turn_share += next_share(hand, kept, quarters) * _WAYS_TO_TURN[quarters]
    fresh = hand.fresh_fire * next_share(hand, kept, Use.FIRE) + hand.fresh_move * next_share(hand, kept, Use.MOVE)
    fresh += hand.fresh_turn * turn_share
    return float(fresh + hand.fresh_shield * (1.0 if hand.shields_wanted > hand.shields else SPARE))


@inlined
def add_discards(hand: Record, played: int, worth: float, further: int) -> None:
    """A set of cards costs no more than the best of those with one card more, which have been weighed already."""
    hand.with_discards[played] = played
    best, best_worth = played, np.float32(worth)
    while further:
        more, further = played | further & -further, further & further - 1
        best = more if hand.worth_after[more] > best_worth else best
        best_worth = max(best_worth, hand.worth_after[more])
    hand.worth_after[played], hand.with_discards[played] = best_worth, hand.with_discards[best]
