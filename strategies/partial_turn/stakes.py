"""What our house rules put at stake in a position: the hill, and the verdict as the deck runs out."""

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Record, layout
from ballast.sim.games.partial_turn.board import owner_of
from ballast.sim.games.partial_turn.grid import GRID_CELLS
from ballast.sim.games.partial_turn.house import ground_at, has_house_rules, hill_turns_left, is_rival_on_hill, verdict
from ballast.sim.games.partial_turn.rules import MAX_UNITS
from ballast.sim.games.partial_turn.state import NO_UNIT
from ballast.strategies.partial_turn.charts import cards_to_hill
from ballast.strategies.partial_turn.floods import seed_shots_at
from ballast.strategies.partial_turn.poses import cell_of, cells_in_use

STAKES = layout(
    apply=np.bool_,  # whether any house rule is in force
    climb=np.float64,  # for each card nearer to the hill
    taking=np.float64,  # for ending the turn with a unit on the hill
    summit=np.float64,  # the same for the unit being routed: nothing where a friend is there already
    ousting=np.float64,  # for shooting an enemy on the hill
    watch=np.float64,
    drive=np.float64,  # multiplies advance and hunt
    nerve=np.float64,  # multiplies its calm
    is_hill=(np.int8, (GRID_CELLS,)),
    ground=(np.float32, (GRID_CELLS,)),  # what a unit that outlives the round here gains for the verdict
)

_WINNING_TURN = 1e5  # less than a winning shot, which is as sure and comes sooner
_NEXT_TURN = 0.25  # what a shot next turn is worth, as a share of one now


@kernel
def weigh_stakes(stakes: Record, public: Record, rules: Record, weights: Record) -> None:
    stakes.apply = has_house_rules(rules)
    stakes.drive = stakes.nerve = 1.0
    if rules.hill_turns > 0:
        weigh_hill(stakes, public, rules, weights)
    if rules.passes > 0:
        weigh_verdict(stakes, public, rules, weights)


@inlined
def weigh_hill(stakes: Record, public: Record, rules: Record, weights: Record) -> None:
    """The holder can wait for the others. They want the hill the more, the fewer turns the holder still needs."""
    me, holder = public.status.player, public.holder
    is_blocked = is_rival_on_hill(public, rules, me)
    for cell in range(cells_in_use(rules)):
        stakes.is_hill[cell] = rules.is_hill[cell]
    if holder == me:
        stakes.climb, stakes.taking, stakes.ousting = 0.0, weights.garrison, 0.0
        stakes.drive = 1.0 - weights.settle
    else:
        urge = 1.0 + weights.contest / hill_turns_left(public, rules, holder)
        prize = _WINNING_TURN if hill_turns_left(public, rules, me) == 1 and weights.hill > 0 else urge * weights.hill
        stakes.climb = urge * weights.climb
        stakes.taking, stakes.ousting = 0.0 if is_blocked else prize, urge * weights.hill
    stakes.summit, stakes.watch = stakes.taking, weights.watch


@inlined
def weigh_verdict(stakes: Record, public: Record, rules: Record, weights: Record) -> None:
    """The leader sits tighter as the deck runs out. The others grow bold, and make for ground if that would do."""
    me, leader, late = public.status.player, verdict(public), lateness(public, rules)
    own, best = public.claims[me], public.claims[leader]
    is_level = public.sides[me].unit_count == public.sides[leader].unit_count and own.hill_turns == best.hill_turns
    per_step = weights.ground * (1.0 + late) if is_level and leader != me else 0.0
    for cell in range(cells_in_use(rules)):
        stakes.ground[cell] = per_step * min(ground_at(public, rules, me, cell), best.ground + 1) if per_step else 0.0
    if leader == me:
        stakes.drive = min(stakes.drive, 1.0 - weights.settle * late)
    elif public.holder != me or hill_turns_left(public, rules, me) * public.status.sides > turns_to_go(public, rules):
        stakes.nerve = 1.0 / (1.0 + weights.desperation * late**3)
        stakes.drive = 1.0


@inlined
def cards_to_go(public: Record, rules: Record) -> int:
    """About how many more cards will be drawn before the verdict."""
    return int(max(0, (rules.passes - public.passes - 1) * cards_in_a_pass(public) + public.deck_size))


@inlined
def cards_in_a_pass(public: Record) -> int:
    return int(max(1, public.deck_size + public.discard_count))


@inlined
def turns_to_go(public: Record, rules: Record) -> float:
    return float(cards_to_go(public, rules) / max(1, rules.sides[public.status.player].draw))


@kernel
def lateness(public: Record, rules: Record) -> float:
    """From 0 at the deal to 1 when the last pass through the deck is over."""
    return float(1.0 - cards_to_go(public, rules) / (rules.passes * cards_in_a_pass(public)))


@inlined
def stake_at(stakes: Record, charts: Record, pose: int) -> float:
    cell = cell_of(pose)
    worth = stakes.summit * stakes.is_hill[cell] + stakes.ground[cell]
    return float(worth - stakes.climb * cards_to_hill(charts, pose))


@inlined
def leave_summit_to_friends(stakes: Record, plan: Record, routed: int) -> None:
    """One unit on the hill is enough."""
    stakes.summit = stakes.taking
    for unit in range(MAX_UNITS):
        if unit != routed and stakes.is_hill[cell_of(plan.poses[unit])]:
            stakes.summit = 0.0


@kernel
def seed_watch(survey: Record, public: Record, rules: Record) -> None:
    """Add to the flood of pressure the shots at the hill: at an enemy there, or at one that may come."""
    stakes = survey.stakes
    for cell in range(cells_in_use(rules)):
        if stakes.is_hill[cell]:
            is_enemy = public.occupant[cell] != NO_UNIT and owner_of(public.occupant[cell]) != survey.side
            worth = stakes.watch + _NEXT_TURN * stakes.ousting * is_enemy
            seed_shots_at(survey.flood, survey.pressure, rules, cell, worth)
