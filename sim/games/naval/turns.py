"""The course of a game: who chooses among what, and how it ends.

A step in which a side has no choice is passed over, and leaves the same state as `done` or `end` would have.
"""

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record
from ballast.sim.games.naval.fights import has_join, join, list_joins, settle
from ballast.sim.games.naval.house import favourite, has_house_rules, hold_strait, holder, quiet_spell, with_countdown
from ballast.sim.games.naval.moves import has_move, list_moves, move
from ballast.sim.games.naval.pieces import narrow, show
from ballast.sim.games.naval.placing import deploy, list_placings, next_to_place, place
from ballast.sim.games.naval.state import FORT, MINE, NO_KIND, Phase, Reason, Verb, enrol, has
from ballast.sim.games.naval.targets import has_attack, list_attacks
from ballast.sim.games.naval.weapons import explode, fire, launch, scout, strike_mine
from ballast.sim.protocol import NOBODY, Outcome, finish, make_action, note_contact, subject_of, target_of, verb_of


@kernel
def legal(state: Record, rules: Record, actions: Array) -> int:
    """Moves come first, then attacks; `end` or `done` is last."""
    public = state.public
    side, phase = public.status.player, public.phase
    private = state.private[side]
    if phase == Phase.SET_UP:
        return list_placings(private, rules, side, actions)
    if phase >= Phase.DEFENDER_GROUPS:
        count = list_joins(public, private, rules, side, actions)
        actions[count] = make_action(Verb.DONE, 0, 0)
        return count + 1
    count = list_moves(public, private, rules, side, actions) if phase == Phase.TURN else 0
    count = list_attacks(public, private, rules, side, actions, count)
    if phase == Phase.AFTER_MOVE:
        actions[count] = make_action(Verb.END, 0, 0)
        count += 1
    return count


@kernel
def apply(state: Record, rules: Record, action: int, chance: Record, tally: Record) -> None:
    public = state.public
    side, verb = public.status.player, verb_of(action)
    if verb == Verb.MOVE:
        move(state, rules, side, subject_of(action), target_of(action), tally)
        if rules.move_and_attack and has_attack(public, state.private[side], rules, side):
            public.phase = Phase.AFTER_MOVE
            return
    elif verb == Verb.PLACE:
        _set_up(state, rules, side, action, tally)
        return
    elif verb == Verb.JOIN or verb == Verb.DONE:
        if verb == Verb.JOIN:
            join(state, side, public.sea.piece[target_of(action)])
        if not _fight_on(state, rules, verb == Verb.DONE, tally):
            return
    elif verb != Verb.END and not _attack(state, rules, side, action, tally):
        return
    _end_turn(state, rules)


@inlined
def standing(public: Record, rules: Record, side: int) -> float:
    """A side's strength afloat, as a share of the stronger starting fleet's, and any house rule's countdown."""
    share = float(public.fleets[side].strength * rules.per_strength)
    return with_countdown(public, rules, side, share) if has_house_rules(rules) else share


@kernel
def _set_up(state: Record, rules: Record, side: int, action: int, tally: Record) -> None:
    place(state.private[side], subject_of(action), target_of(action))
    if next_to_place(state.private[side]) != NO_KIND:
        return
    if side == 0:
        state.public.status.player = 1
    else:
        for each in range(2):
            deploy(state, rules, each, tally)
        _begin_turn(state, rules, state.public.status.first)


@kernel
def _attack(state: Record, rules: Record, side: int, action: int, tally: Record) -> bool:
    """Carry out an attack, and say whether the turn is over: a fight may wait for a choice."""
    verb, ship, target = verb_of(action), state.public.sea.piece[subject_of(action)], target_of(action)
    note_contact(tally, state.public.status.turns + 1)
    if verb == Verb.ASK:
        return _ask(state, rules, side, ship, state.public.sea.piece[target], tally)
    if verb == Verb.FIRE:
        fire(state, rules, side, ship, target, tally)
    elif verb == Verb.LAUNCH:
        launch(state, rules, side, ship, target, tally)
    else:
        scout(state, rules, side, ship, target, tally)
    return True


@kernel
def _ask(state: Record, rules: Record, side: int, asker: int, asked: int, tally: Record) -> bool:
    public, kind = state.public, state.private[1 - side].kind[asked]
    tally.counts.asks += 1
    narrow(public.fleets[side], asker, rules.ships)
    if kind == FORT:
        show(state, 1 - side, asked)
        public.fleets[1 - side].fort_fallen = True
    elif kind == MINE:
        strike_mine(state, rules, side, asker, asked, tally)
    elif has(rules.exploders, kind):
        explode(state, rules, side, asker, asked, tally)
    else:
        enrol(public.fleets[side].group, asker)
        join(state, 1 - side, asked)
        public.phase = Phase.DEFENDER_GROUPS
        return _fight_on(state, rules, False, tally)
    return True


@kernel
def _fight_on(state: Record, rules: Record, said_done: bool, tally: Record) -> bool:
    """Take a fight to its next choice or to its end, and say whether it is over."""
    public, attacker = state.public, state.public.mover
    if public.phase == Phase.DEFENDER_GROUPS:
        if not said_done and has_join(public, state.private[1 - attacker], rules, 1 - attacker):
            public.status.player = 1 - attacker
            return False
        public.phase, said_done = Phase.ATTACKER_GROUPS, False
        show(state, attacker, public.fleets[attacker].group.pieces[0])
    if not said_done and has_join(public, state.private[attacker], rules, attacker):
        public.status.player = attacker
        return False
    settle(state, rules, tally)
    return True


@inlined
def _end_turn(state: Record, rules: Record) -> None:
    public, status = state.public, state.public.status
    first, second = public.fleets[0], public.fleets[1]
    status.turns += 1
    public.phase = Phase.TURN
    if first.fort_fallen or second.fort_fallen:
        _defeat(status, first.fort_fallen, second.fort_fallen, Reason.FORT)
    elif first.ships == 0 or second.ships == 0:
        _defeat(status, first.ships == 0, second.ships == 0, Reason.FLEET)
    elif has_house_rules(rules) and _ends_by_house_rule(public, rules):
        return
    elif status.turns >= rules.turn_limit:
        finish(status, Outcome.UNFINISHED, NOBODY, Reason.TURN_LIMIT)
    elif quiet_spell(public) >= rules.quiet_limit:
        finish(status, Outcome.UNFINISHED, NOBODY, Reason.STALLED)
    else:
        _begin_turn(state, rules, 1 - public.mover)


@kernel
def _ends_by_house_rule(public: Record, rules: Record) -> bool:
    if rules.strait_turns > 0 and hold_strait(public, rules):
        finish(public.status, Outcome.WIN, holder(public), Reason.STRAIT)
    elif 0 < rules.verdict_turns <= quiet_spell(public):
        finish(public.status, Outcome.WIN, favourite(public), Reason.VERDICT)
    else:
        return False
    return True


@kernel
def _defeat(status: Record, first_loses: bool, second_loses: bool, reason: int) -> None:
    if first_loses and second_loses:
        finish(status, Outcome.DRAW, NOBODY, reason)
    else:
        finish(status, Outcome.WIN, 1 if first_loses else 0, reason)


@inlined
def _begin_turn(state: Record, rules: Record, side: int) -> None:
    public, private = state.public, state.private[side]
    public.phase = Phase.TURN
    public.mover = public.status.player = side
    if not has_move(public, private, side) and not has_attack(public, private, rules, side):
        finish(public.status, Outcome.WIN, 1 - side, Reason.BLOCKED)
