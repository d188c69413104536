"""The actions on offer.

An action is often written and then counted only if it is legal: in random play, that is faster than a branch.
"""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record
from ballast.sim.games.partial_turn.board import end_of_shot, hits_enemy, is_free
from ballast.sim.games.partial_turn.cards import SUIT_OF, Suit
from ballast.sim.games.partial_turn.grid import FACINGS, NOWHERE, STEPS
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.sim.games.partial_turn.state import Verb
from ballast.sim.protocol import make_action


@kernel
def legal(state: Record, rules: Record, actions: Array) -> int:
    public, turn, side = state.public, state.public.turn, state.public.status.player
    if public.sides[side].to_place > 0:
        return offer_base(public, rules, Verb.PLACE, actions, 0)
    count = offer_points(public, rules, actions) if turn.points > 0 else 0
    if turn.played < turn.allowance:
        for kind in range(rules.kind_count):
            card = rules.kinds[kind]
            actions[count] = make_action(Verb.PLAY, card, 0)
            count += state.private[side].hand[card] != 0
    actions[count] = make_action(Verb.END, 0, 0)
    may_end = (turn.played >= rules.min_cards) | (public.sides[side].hand_size == 0)
    return int(count + may_end)


@inlined
def offer_points(public: Record, rules: Record, actions: Array) -> int:
    """What a point of the card in play can be spent on."""
    side, suit, count = public.status.player, SUIT_OF[public.turn.card], 0
    for number in range(MAX_UNITS):
        unit = public.units[side * MAX_UNITS + number]
        if unit.cell == NOWHERE:
            continue
        if suit == Suit.MOVE:
            actions[count] = make_action(Verb.FORWARD, unit.cell, 0)
            count += is_free(public, rules, unit.cell + STEPS[unit.facing])
            actions[count] = make_action(Verb.BACK, unit.cell, 0)
            count += is_free(public, rules, unit.cell - STEPS[unit.facing])
        elif suit == Suit.SHIELD:
            actions[count] = make_action(Verb.SHIELD, unit.cell, 0)
            count += not unit.has_shield
        elif suit != Suit.FIRE:
            actions[count] = make_action(Verb.TURN, unit.cell, 0)
            count += 1
        elif unit.may_fire and hits_enemy(public, rules, side, end_of_shot(public, rules, unit.cell, unit.facing)):
            actions[count] = make_action(Verb.FIRE, unit.cell, 0)
            count += 1
    if suit == Suit.FIRE and rules.reinforcements and public.sides[side].unit_count < rules.sides[side].units:
        return offer_base(public, rules, Verb.REINFORCE, actions, count)
    return count


@kernel
def offer_base(public: Record, rules: Record, verb: int, actions: Array, count: int) -> int:
    """Add an action for each facing on each free cell of the player's base, and return the new count."""
    terms = rules.sides[public.status.player]
    for place in range(terms.base_size):
        if is_free(public, rules, terms.base_cells[place]):
            for facing in range(FACINGS):
                actions[count] = make_action(verb, terms.base_cells[place], facing)
                count += 1
    return count
