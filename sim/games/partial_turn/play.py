"""The course of a game: set-up, what each action does, and the end."""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record
from ballast.sim.games.partial_turn.board import add_unit, end_of_shot, is_shielded, move_unit, remove_unit, side_hit
from ballast.sim.games.partial_turn.cards import NO_CARD, POINTS_OF, QUARTERS_OF, SUIT_OF
from ballast.sim.games.partial_turn.grid import FACINGS, GRID_CELLS, NOWHERE, STEPS, STRIDE
from ballast.sim.games.partial_turn.house import first_holder, has_house_rules, house_standing, keep_house
from ballast.sim.games.partial_turn.piles import deal, discard, discard_hand, draw, shuffle_new_deck
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.sim.games.partial_turn.state import MOST_SIDES, NO_UNIT, Reason, Verb
from ballast.sim.protocol import (
    NOBODY,
    Heat,
    Outcome,
    finish,
    note_contact,
    note_heat,
    note_kill,
    subject_of,
    target_of,
    verb_of,
)


@kernel
def start(state: Record, rules: Record, chance: Record) -> None:
    public = state.public
    for cell in range(GRID_CELLS):
        public.occupant[cell] = NO_UNIT
    for side in range(public.status.sides):
        public.sides[side].to_place = rules.sides[side].units
        public.sides[side].known_card = NO_CARD
    public.holder = first_holder(public, rules)
    shuffle_new_deck(state, rules, chance)
    give_turn(public, rules, public.status.first)


@kernel
def apply(state: Record, rules: Record, action: int, chance: Record, tally: Record) -> None:
    verb = verb_of(action)
    if verb == Verb.PLAY:
        play_card(state, subject_of(action), tally)
    elif verb == Verb.END:
        end_turn(state, rules, chance, tally)
    elif verb == Verb.PLACE:
        place(state, rules, subject_of(action), target_of(action), chance, tally)
    else:
        spend_point(state, rules, action, chance, tally)


@inlined
def give_turn(public: Record, rules: Record, side: int) -> None:
    public.status.player = side
    turn = public.turn
    turn.played = turn.points = 0
    turn.allowance = rules.sides[side].max_cards
    turn.card = NO_CARD
    turn.has_killed = False


@inlined
def side_after(public: Record, side: int) -> int:
    return side + 1 if side + 1 < public.status.sides else 0


@inlined
def note_cell(tally: Record, layer: int, side: int, cell: int) -> None:
    note_heat(tally, layer, side, cell % STRIDE - 1, cell // STRIDE - 1)


@kernel
def place(state: Record, rules: Record, cell: int, facing: int, chance: Record, tally: Record) -> None:
    """Place a unit and pass on to the next side that has one left. After the last, deal."""
    public, side = state.public, state.public.status.player
    add_unit(public, side, cell, facing, True)
    note_cell(tally, Heat.PRESENCE, side, cell)
    public.sides[side].to_place -= 1
    for _ in range(public.status.sides):
        side = side_after(public, side)
        if public.sides[side].to_place > 0:
            give_turn(public, rules, side)
            return
    deal(state, rules, chance)
    give_turn(public, rules, public.status.first)


@inlined
def play_card(state: Record, card: int, tally: Record) -> None:
    turn = state.public.turn
    discard(state, state.public.status.player, card)
    turn.played += 1
    turn.card = card
    turn.points = POINTS_OF[card]
    tally.counts.played[card] += 1


@inlined
def spend_point(state: Record, rules: Record, action: int, chance: Record, tally: Record) -> None:
    public, turn, side = state.public, state.public.turn, state.public.status.player
    verb, cell = verb_of(action), subject_of(action)
    tally.counts.used[turn.card] += turn.points == POINTS_OF[turn.card]
    tally.counts.points_spent[SUIT_OF[turn.card]] += 1
    turn.points -= 1
    if verb == Verb.REINFORCE:
        add_unit(public, side, cell, target_of(action), False)
        note_cell(tally, Heat.PRESENCE, side, cell)
        tally.counts.reinforcements += 1
        return
    unit = public.units[public.occupant[cell]]
    if verb == Verb.TURN:
        unit.facing = (unit.facing + QUARTERS_OF[turn.card]) % FACINGS
    elif verb == Verb.SHIELD:
        unit.has_shield = True
    elif verb == Verb.FIRE:
        hit(state, rules, end_of_shot(public, rules, cell, unit.facing), chance, tally)
        if public.status.player == NOBODY:
            note_cell(tally, Heat.WINNING_SHOTS, side, cell)
    else:
        move_unit(public, cell, cell + STEPS[unit.facing] * (1 if verb == Verb.FORWARD else -1))
        note_cell(tally, Heat.PRESENCE, side, unit.cell)


@kernel
def hit(state: Record, rules: Record, cell: int, chance: Record, tally: Record) -> None:
    """Destroy the enemy unit or flag on this cell, or the unit's shield if it has one."""
    public, turn, shooter = state.public, state.public.turn, state.public.status.player
    victim = side_hit(public, rules, cell)
    note_contact(tally, public.status.turns + 1)
    if public.occupant[cell] == NO_UNIT:
        tally.counts.flags_shot += 1
        put_out(state, victim, Reason.FLAG)
        return
    if is_shielded(public, cell):
        public.units[public.occupant[cell]].has_shield = False
        tally.counts.shields_hit += 1
        return
    remove_unit(public, cell)
    note_cell(tally, Heat.LOSSES, victim, cell)
    note_kill(tally, shooter)
    tally.counts.kills += 1
    tally.counts.chained_kills += turn.has_killed
    turn.has_killed = True
    if public.sides[victim].unit_count == 0 and not rules.reinforcements:
        put_out(state, victim, Reason.UNITS)
    if public.status.player != NOBODY:
        draw(state, shooter, rules.bonus, chance, tally)
        if rules.bonus_extends_turn:
            turn.allowance += rules.bonus


@kernel
def put_out(state: Record, side: int, reason: int) -> None:
    """Take a side out of the game, which the player wins if no other rival is left."""
    public, status = state.public, state.public.status
    public.sides[side].is_out = True
    if public.holder == side:
        public.holder = status.player
    for number in range(side * MAX_UNITS, (side + 1) * MAX_UNITS):
        if public.units[number].cell != NOWHERE:
            remove_unit(public, public.units[number].cell)
    discard_hand(state, side)
    if sides_left(public) == 1:
        status.turns += 1
        finish(status, Outcome.WIN, status.player, reason)


@inlined
def sides_left(public: Record) -> int:
    count = 0
    for side in range(public.status.sides):
        count += not public.sides[side].is_out
    return count


@inlined
def end_turn(state: Record, rules: Record, chance: Record, tally: Record) -> None:
    public, status, side = state.public, state.public.status, state.public.status.player
    terms = rules.sides[side]
    draw(state, side, min(terms.draw, terms.limit - public.sides[side].hand_size), chance, tally)
    for number in range(side * MAX_UNITS, (side + 1) * MAX_UNITS):
        public.units[number].may_fire = True
    following = side_after(public, side)
    while public.sides[following].is_out:
        following = side_after(public, following)
    give_turn(public, rules, following)
    status.turns += 1
    if has_house_rules(rules):
        keep_house(public, rules, side)
    if status.turns == rules.turn_limit and status.player != NOBODY:
        finish(status, Outcome.UNFINISHED, NOBODY, Reason.TURN_LIMIT)


@inlined
def pieces_of(public: Record, side: int) -> int:
    """Its units and its flag. A side that is out has neither."""
    return int(public.sides[side].unit_count + (not public.sides[side].is_out))


@kernel
def pieces_in_house(public: Record, rules: Record, side: int) -> float:
    return 0.0 if public.sides[side].is_out else pieces_of(public, side) + house_standing(public, rules, side)


@kernel
def standing(public: Record, rules: Record, side: int) -> float:
    """The side's share of the units and flags that are still in the game, with what the house rules add."""
    if has_house_rules(rules):
        total = 0.0
        for each in range(public.status.sides):
            total += pieces_in_house(public, rules, each)
        return pieces_in_house(public, rules, side) / total
    pieces = 0
    for each in range(MOST_SIDES):
        pieces += pieces_of(public, each) * (each < public.status.sides)
    return pieces_of(public, side) / pieces
