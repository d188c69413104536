"""The deck, the hands and the discard pile: dealing, drawing, and imagining the cards that a side cannot see."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record, clear_record, copy_record
from ballast.sim.games.partial_turn.cards import CARD_KINDS, NO_CARD
from ballast.sim.streams import below, shuffle


@kernel
def shuffle_new_deck(state: Record, rules: Record, chance: Record) -> None:
    size = 0
    for card in range(CARD_KINDS):
        for _ in range(rules.copies[card]):
            state.hidden.deck[size] = card
            size += 1
    state.public.deck_size = size
    shuffle(chance, state.hidden.deck, size)


@inlined
def opening_hand(public: Record, rules: Record, side: int) -> int:
    has_own = side == public.status.first and rules.first_hand > 0
    return int(rules.first_hand if has_own else rules.sides[side].opening)


@kernel
def deal(state: Record, rules: Record, chance: Record) -> None:
    public, status = state.public, state.public.status
    for side in range(status.sides):
        card = rules.sides[side].opening_card
        if card != NO_CARD:
            bring_to_top(state, card, chance)
            take_top_card(state, side)
            public.sides[side].known_card = card
    for place in range(status.sides):
        side = (status.first + place) % status.sides
        while public.sides[side].hand_size < opening_hand(public, rules, side):
            take_top_card(state, side)


@kernel
def bring_to_top(state: Record, card: int, chance: Record) -> None:
    """Swap the top card with a random copy of this one.

    The deck stays fairly shuffled, and nearly as the same seed leaves it without an opening card.
    """
    deck, top = state.hidden.deck, state.public.deck_size - 1
    chosen = copies = 0
    for place in range(top + 1):
        if deck[place] == card:
            copies += 1
            if below(chance, copies) == 0:
                chosen = place
    deck[chosen], deck[top] = deck[top], deck[chosen]


@inlined
def take_top_card(state: Record, side: int) -> None:
    public = state.public
    public.deck_size -= 1
    state.private[side].hand[state.hidden.deck[public.deck_size]] += 1
    public.sides[side].hand_size += 1


@kernel
def draw(state: Record, side: int, count: int, chance: Record, tally: Record) -> None:
    """Draw that many cards, or as many as the deck and the discard pile hold."""
    public = state.public
    for _ in range(min(count, public.deck_size + public.discard_count)):
        if public.deck_size == 0:
            reshuffle(state, chance)
            tally.counts.reshuffles += 1
        take_top_card(state, side)


@kernel
def reshuffle(state: Record, chance: Record) -> None:
    public = state.public
    for place in range(public.discard_count):
        state.hidden.deck[place] = public.discards[place]
    for card in range(CARD_KINDS):
        public.discarded[card] = 0
    public.deck_size = public.discard_count
    public.discard_count = 0
    public.passes += 1
    shuffle(chance, state.hidden.deck, public.deck_size)


@inlined
def discard(state: Record, side: int, card: int) -> None:
    public = state.public
    state.private[side].hand[card] -= 1
    public.sides[side].hand_size -= 1
    if public.sides[side].known_card == card:
        public.sides[side].known_card = NO_CARD
    public.discards[public.discard_count] = card
    public.discard_count += 1
    public.discarded[card] += 1


@kernel
def discard_hand(state: Record, side: int) -> None:
    for card in range(CARD_KINDS):
        for _ in range(state.private[side].hand[card]):
            discard(state, side, card)


@inlined
def unseen_copies(public: Record, private: Record, rules: Record, card: int) -> int:
    """How many of a card are in the deck or in other hands than this one."""
    return int(rules.copies[card] - public.discarded[card] - private.hand[card])


@kernel
def sample(public: Record, private: Record, rules: Record, stream: Record, state: Record) -> None:
    """Deal the cards that the player cannot see afresh, leaving each rival the opening card that it must still hold."""
    me, deck = public.status.player, state.hidden.deck
    clear_record(state)
    copy_record(state.public, public)
    copy_record(state.private[me], private)
    size = 0
    for card in range(CARD_KINDS):
        copies = unseen_copies(public, private, rules, card)
        for side in range(public.status.sides):
            if side != me and public.sides[side].known_card == card:
                state.private[side].hand[card] = 1
                copies -= 1
        for _ in range(copies):
            deck[size] = card
            size += 1
    shuffle(stream, deck, size)
    for side in range(public.status.sides):
        rival = public.sides[side]
        for _ in range(0 if side == me else rival.hand_size - (rival.known_card != NO_CARD)):
            size -= 1
            state.private[side].hand[deck[size]] += 1
