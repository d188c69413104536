"""Positions in the middle of a game, and what a bot does with its turn there."""

import numpy as np

import ballast
from ballast.sim.games.partial_turn.board import add_unit, remove_unit
from ballast.sim.games.partial_turn.cards import CARD_KINDS, CARD_NAMES
from ballast.sim.games.partial_turn.grid import FACING_NAMES, cell_at
from ballast.sim.games.partial_turn.state import NO_UNIT
from tests.sim.partial_turn.positions import drawn

# The flags stand on a1 and h9, where each can be shot along its row only.
YARD = ".......2 .......# ........ ........ ........ ........ ........ #....... 1......."


def scene(*sides, hand, rows=YARD, rules=None, top="", discards=""):
    """Side 1 to play with this hand. A side is given as 'c2 n, a1 e shield', and `top` has the next cards drawn."""
    table = ballast.new_game("partial-turn", {"map": drawn(rows)} | (rules or {}))
    while table.legal()[0].startswith("place"):
        table.play(table.legal()[0])
    match = table._match
    _stand(match.state.public, sides)
    _deal(match, *([CARD_NAMES.index(card) for card in cards.split()] for cards in (hand, top, discards)))
    table._legal = None
    return table


def _stand(public, sides):
    for cell in np.flatnonzero(public.occupant != NO_UNIT).tolist():
        remove_unit(public, cell)
    for side, places in enumerate(sides):
        for name, facing, *shield in (place.split() for place in places.split(",") if place):
            cell = cell_at(ord(name[0]) - ord("a"), int(name[1:]) - 1)
            add_unit(public, side, cell, FACING_NAMES.index(facing), True)
            public.units[public.occupant[cell]].has_shield = bool(shield)


def _deal(match, hand, top, discards):
    """The rivals get five each of the cards that are left."""
    state, public = match.state, match.state.public
    left = np.array(match.rules.copies()) - np.bincount([*hand, *top, *discards], minlength=CARD_KINDS)
    deck = np.random.default_rng(0).permutation(np.repeat(np.arange(CARD_KINDS), left)).tolist()
    for side in range(match.rules.side_count()):
        cards = [deck.pop() for _ in range(5)] if side else hand
        state.private[side].hand[:] = np.bincount(cards, minlength=CARD_KINDS)
        public.sides[side].hand_size = len(cards)
    deck += top[::-1]
    state.hidden.deck[: len(deck)], public.deck_size = deck, len(deck)
    public.discards[: len(discards)], public.discard_count = discards, len(discards)
    public.discarded[:] = np.bincount(np.array(discards, int), minlength=CARD_KINDS)


def turn_of(table, spec="heuristic", seed=1):
    """The actions of one whole turn of side 1."""
    bot, actions = table.bot(spec, 1, seed), []
    while table.player == 1:
        actions.append(bot.choose())
        table.play(actions[-1])
    return actions


def cells_of(table, side):
    return {cell for cell, unit in table.view(1)["units"].items() if unit["owner"] == side}
