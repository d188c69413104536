"""Information-set Monte Carlo search, for any game. `search.py` binds the names below to a game and its guide.

Each round samples a world that agrees with the bot's view, tries every remaining action in that same world with the
same luck, and plays on from there. In those rollouts each side again acts on its own view alone, so the bot never
counts on knowing later what it cannot know. The worse half of the actions is dropped at even steps of the budget.
"""

import math
from typing import Any

from ballast.sim.compile.jit import generic, kernel
from ballast.sim.compile.records import Array, Record, as_record, copy_record
from ballast.sim.engine.compiled_loop import copy_bytes, drop_forbidden
from ballast.sim.protocol import NOBODY, Outcome, winners_of
from ballast.sim.result import DRAWN
from ballast.sim.streams import below, next_bits, shuffle

MEMORY: Any = None
legal: Any = None
apply: Any = None
sample: Any = None
standing: Any = None
shortlist: Any = None
adopt: Any = None
policy: Any = None
evaluate: Any = None
points: Any = None
FOR_POINTS = False

_WORLDS_TO_CALL_ALIKE = 12  # actions that end the same in this many worlds are not worth more of the budget


@generic
def choose(public: Record, private: Record, rules: Record, actions: Array, seat: Record, memory: Array) -> int:
    mind = as_record(memory, MEMORY)
    return int(adopt(mind.advisor, best_pick(public, private, rules, actions, seat, mind), actions, mind.advisor))


@generic
def best_pick(public: Record, private: Record, rules: Record, actions: Array, seat: Record, mind: Record) -> int:
    count = shortlist(public, private, rules, actions, seat, mind.advisor, mind.picks[: mind.width])
    if count == 1:
        return int(mind.picks[0])
    for rank in range(count):
        mind.gains[rank] = mind.squares[rank] = 0.0
    mind.work = mind.worlds = 0
    steps = max(1, math.ceil(math.log2(count - 1)) + 1)
    for step in range(steps):
        while mind.worlds == 0 or mind.work * steps < mind.budget * (step + 1):
            try_in_one_world(public, private, rules, actions, seat, mind, count)
            if mind.worlds == _WORLDS_TO_CALL_ALIKE and all_alike(mind, count):
                return int(mind.picks[0])
        sort_challengers(mind, count)
        count = 1 + count // 2
    return int(mind.picks[1] if challenger_is_better(mind) else mind.picks[0])


@generic
def try_in_one_world(
    public: Record, private: Record, rules: Record, actions: Array, seat: Record, mind: Record, count: int
) -> None:
    """Add to each pick what it gains over the first, which is the advisor's own choice."""
    sample(public, private, rules, seat.stream, mind.world)
    luck = next_bits(seat.stream)
    baseline = 0.0
    for rank in range(count):
        value = roll_out(rules, actions, mind.picks[rank], seat, mind, luck)
        if rank == 0:
            baseline = value
        mind.gains[rank] += value - baseline
        mind.squares[rank] += (value - baseline) ** 2
    mind.worlds += 1


@generic
def roll_out(rules: Record, actions: Array, pick: int, seat: Record, mind: Record, luck: Any) -> float:
    """The player's score, or its estimate at the horizon, after this pick in the sampled world.

    A game for points is played to its end, as only its end says what they come to.
    """
    state = mind.trial
    copy_record(state, mind.world)
    status = state.public.status
    me, last_turn = status.player, status.turns + mind.horizon
    mind.chance.position = luck
    for side in range(status.sides):
        mind.seats[side].stream.position = next_bits(mind.chance)
        mind.seats[side].forbidden = seat.forbidden if side == me else 0
        mind.seats[side].bans = seat.bans if side == me else 0
        for index in range(mind.seats[side].bans):
            mind.seats[side].banned[index] = seat.banned[index]
        copy_bytes(mind.policies[side], mind.fresh_policy)
    action = actions[adopt(mind.advisor, pick, actions, mind.policies[me])]
    while True:
        apply(state, rules, action, mind.chance, mind.tally)
        mind.work += 1
        if status.player == NOBODY or (status.turns >= last_turn and not FOR_POINTS):
            break
        action = policy_action(state, rules, mind)
    if status.player != NOBODY or status.outcome == Outcome.UNFINISHED:
        return 0.0 if FOR_POINTS else team_estimate(state, rules, mind, me)
    if FOR_POINTS:
        return team_points(state, rules, mind.teams, me)
    return float(mind.rewards[DRAWN if status.outcome == Outcome.DRAW else winners_of(status), me])


@generic
def team_points(state: Record, rules: Record, teams: Array, me: int) -> float:
    total, members = 0.0, 0
    for side in range(state.public.status.sides):
        if teams[side] == teams[me]:
            total, members = total + points(state, rules, side), members + 1
    return total / members


@generic
def team_estimate(state: Record, rules: Record, mind: Record, me: int) -> float:
    """A team stands as its best side does. With no rivals that is its estimate, and otherwise its part of the total."""
    if mind.team_count == state.public.status.sides > 1:
        return float(evaluate(state, rules, me))
    own = total = 0.0
    for team in range(mind.team_count):
        best = 0.0
        for side in range(state.public.status.sides):
            if mind.teams[side] == team:
                best = max(best, standing(state.public, rules, side))
        own, total = best if team == mind.teams[me] else own, total + best
    return own if mind.team_count == 1 else own / total if total > 0 else float(1.0 / mind.team_count)


@generic
def policy_action(state: Record, rules: Record, mind: Record) -> int:
    side = state.public.status.player
    seat, actions = mind.seats[side], mind.actions
    count = legal(state, rules, actions)
    if seat.forbidden | seat.bans != 0:
        count = drop_forbidden(seat, actions, count)
    if count == 1:
        return int(actions[0])
    return int(actions[policy(state.public, state.private[side], rules, actions[:count], seat, mind.policies[side])])


@generic
def all_alike(mind: Record, count: int) -> bool:
    spread = 0.0
    for rank in range(count):
        spread += mind.squares[rank]
    return spread == 0


@generic
def sort_challengers(mind: Record, count: int) -> None:
    """Order the picks after the first by their gains, best first. Equals keep the shortlist's order."""
    for end in range(2, count):
        for rank in range(end, 1, -1):
            if mind.gains[rank] <= mind.gains[rank - 1]:
                break
            swap_with_previous(mind.picks, rank)
            swap_with_previous(mind.gains, rank)
            swap_with_previous(mind.squares, rank)


@kernel
def swap_with_previous(items: Array, index: int) -> None:
    items[index], items[index - 1] = items[index - 1], items[index]


@generic
def challenger_is_better(mind: Record) -> bool:
    """Whether the best other action beats the advisor's by more standard errors than the bot's caution.

    The error is taken about zero, so a gain seen in n worlds can never count as more than √n of them.
    """
    return bool(mind.gains[1] > mind.caution * math.sqrt(mind.squares[1]))


@generic
def any_actions(
    public: Record, private: Record, rules: Record, actions: Array, seat: Record, memory: Array, picks: Array
) -> int:
    """The shortlist of a game without a guide: as many actions as fit, drawn at random."""
    count = min(len(actions), len(picks))
    for index in range(len(actions)):
        slot = index if index < count else below(seat.stream, index + 1)
        if slot < count:
            picks[slot] = index
    shuffle(seat.stream, picks, count)
    return count


@generic
def pick_is_action(advisor: Array, pick: int, actions: Array, memory: Array) -> int:
    """For a guide whose picks are single actions."""
    return pick


@generic
def share_of_standing(state: Record, rules: Record, side: int) -> float:
    """The evaluation of a game without a guide."""
    total = 0.0
    for each in range(state.public.status.sides):
        total += standing(state.public, rules, each)
    return float(standing(state.public, rules, side) / total if total > 0 else 1.0 / state.public.status.sides)
