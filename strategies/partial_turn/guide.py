"""What the heuristic lends to `search`: whole plans to choose among, and a guess at who is winning."""

import math

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, as_record, copy_record, layout
from ballast.sim.games.partial_turn.cards import SHIELD_CARD
from ballast.sim.games.partial_turn.grid import NOWHERE
from ballast.sim.games.partial_turn.house import has_house_rules, hill_turns_left, verdict
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.sim.games.partial_turn.state import Verb
from ballast.sim.protocol import verb_of
from ballast.strategies.partial_turn.heuristic import choose
from ballast.strategies.partial_turn.mind import MIND, prepare
from ballast.strategies.partial_turn.nerves import way_gone
from ballast.strategies.partial_turn.odds import longest_move
from ballast.strategies.partial_turn.planner import make_plans
from ballast.strategies.partial_turn.plans import NOT_ON_OFFER, PLAN, scripted_choice, write_script
from ballast.strategies.partial_turn.ranking import ranked_plan
from ballast.strategies.partial_turn.shields import has_shields, shields_of
from ballast.strategies.partial_turn.stakes import lateness
from ballast.strategies.roster import Briefing

MAX_CANDIDATES = 16  # a pick below this is a candidate plan; any other is this much more than an action's index

# The mind comes first, so that an advisor's memory also reads as a mind's.
ADVISOR = layout(mind=MIND, candidates=(PLAN, (MAX_CANDIDATES,)))

_TEMPERS = (1.0, 0.1, 4.0)  # factors on wariness: its own plans, then bold and careful ones

# What adds to the logarithm of a side's odds. Rounded from a logistic fit to the heuristic's games against itself.
_PER_LOG_OF_UNITS = 1.4
_PER_REACH = 1.3
_PER_NEARNESS = 2.3
# The same for shields and under the house rules. These are estimates, not fitted.
_UNITS_PER_SHIELD = 0.35  # and half as much for a card that a unit is waiting for
_PER_HILL_TURNS = 1.5  # for all that are needed
_PER_HOLDING = 3.0  # over the root of the turns still needed
_PER_VERDICT = 3.0  # for leading when the deck is spent


def prepare_advisor(advisor: Record, briefing: Briefing) -> None:
    prepare(advisor["mind"], briefing)


@kernel
def shortlist(
    public: Record, private: Record, rules: Record, actions: Array, seat: Record, memory: Array, picks: Array
) -> int:
    """Plans when there is one to make, and otherwise just what the heuristic would do."""
    advisor, count = as_record(memory, ADVISOR), 0
    if verb_of(actions[0]) != Verb.PLACE and scripted_choice(advisor.mind.script, public, actions) == NOT_ON_OFFER:
        count = gather_plans(advisor, public, private, rules, actions, seat, min(len(picks), MAX_CANDIDATES))
    for pick in range(count):
        picks[pick] = pick
    if count == 0:
        picks[0] = MAX_CANDIDATES + choose(public, private, rules, actions, seat, memory)
    return max(1, count)


@kernel
def gather_plans(
    advisor: Record, public: Record, private: Record, rules: Record, actions: Array, seat: Record, room: int
) -> int:
    """Share the room among the tempers, each giving its best plans that are new and that can begin."""
    mind, wariness, count = advisor.mind, advisor.mind.weights.wariness, 0
    for temper in range(len(_TEMPERS)):
        mind.weights.wariness = wariness * _TEMPERS[temper]
        make_plans(mind, public, private, rules, seat, only_best=False)
        for rank in range(mind.plan_count):
            plan = ranked_plan(mind, rank)
            if count * len(_TEMPERS) < room * (temper + 1) and is_new(advisor, plan, count):
                copy_record(advisor.candidates[count], plan)
                count += follow(advisor, count, actions, mind) != NOT_ON_OFFER
    mind.weights.wariness = wariness
    mind.script.count = 0
    return count


@kernel
def is_new(advisor: Record, plan: Record, count: int) -> bool:
    """Plans that leave the units alike count as one, whichever cards they spend."""
    for index in range(count):
        other = advisor.candidates[index]
        differs = other.shoots != plan.shoots or other.shielded != plan.shielded
        for unit in range(MAX_UNITS):
            differs |= other.poses[unit] != plan.poses[unit]
        if not differs:
            return False
    return True


@kernel
def follow(advisor: Record, pick: int, actions: Array, mind: Record) -> int:
    write_script(mind.script, advisor.candidates[pick], advisor.mind.hand, advisor.mind.board)
    return scripted_choice(mind.script, advisor.mind.board, actions)


@kernel
def adopt(advisor_memory: Array, pick: int, actions: Array, memory: Array) -> int:
    if pick >= MAX_CANDIDATES:
        return pick - MAX_CANDIDATES
    return follow(as_record(advisor_memory, ADVISOR), pick, actions, as_record(memory, MIND))


@kernel
def evaluate(state: Record, rules: Record, side: int) -> float:
    total = 0.0
    for each in range(state.public.status.sides):
        total += strength_of(state, rules, each)
    return strength_of(state, rules, side) / total


@kernel
def strength_of(state: Record, rules: Record, side: int) -> float:
    own = state.public.sides[side]
    if own.is_out:
        return 0.0
    units = (own.unit_count + rules.sides[side].units) / 2 if rules.reinforcements else own.unit_count
    if has_shields(rules):
        worn = shields_of(state.public, side)
        units += _UNITS_PER_SHIELD * (worn + min(own.unit_count - worn, state.private[side].hand[SHIELD_CARD]) / 2)
    reach = longest_move(state.private[side].hand) / max(1, longest_move(rules.copies))
    near = nearness(state.public, rules, side)
    strength = math.exp(_PER_LOG_OF_UNITS * math.log(units) + _PER_REACH * reach + _PER_NEARNESS * near)
    return strength * math.exp(house_edge(state.public, rules, side)) if has_house_rules(rules) else strength


@kernel
def house_edge(public: Record, rules: Record, side: int) -> float:
    edge = _PER_HILL_TURNS * public.claims[side].hill_turns / max(1, rules.hill_turns)
    if public.holder == side:
        edge += _PER_HOLDING / math.sqrt(max(1, hill_turns_left(public, rules, side)))
    if rules.passes > 0 and verdict(public) == side:
        edge += _PER_VERDICT * lateness(public, rules) ** 2
    return float(edge)


@inlined
def nearness(public: Record, rules: Record, side: int) -> float:
    """How near the side's foremost unit is to an enemy flag: 0 from as far as its own flag, and 1 on top of it."""
    best = 0.0
    for rival in range(public.status.sides):
        if rival == side or public.sides[rival].is_out:
            continue
        for number in range(side * MAX_UNITS, (side + 1) * MAX_UNITS):
            if public.units[number].cell != NOWHERE:
                best = max(best, way_gone(rules, side, public.units[number].cell, rival))
    return best
