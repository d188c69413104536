"""A net at play in a compiled game. `players.py` binds the names below to a game.

Where nothing is hidden and nothing left to chance, it also looks ahead: a tree grows one position at a time, towards
the actions that the net favours and that have done well, and each new position is judged by the net. Between two teams,
an action whose result has been proved counts as that result.
"""

from typing import Any

import numpy as np

from ballast.sim.compile.jit import generic, kernel
from ballast.sim.compile.records import Array, Record, as_record, copy_record
from ballast.sim.protocol import NOBODY, Outcome, winners_of
from ballast.sim.result import DRAWN
from ballast.sim.streams import uniform
from ballast.strategies.training.network.fields import read_facts, read_words
from ballast.strategies.training.network.memo import is_of, note_for, write_down
from ballast.strategies.training.network.net import draw, look, weigh
from ballast.strategies.training.network.tree import (
    MOST_BRANCHES,
    keep_to_the_best,
    lean_to_the_best,
    most_promising,
    prove,
)

MIND: Any = None
VIEW: Any = None
RECALLS = LOOKS_AHEAD = False
legal: Any = None
apply: Any = None
sample: Any = None

_DOUBT = 0.2  # the share of its first choice that is spread at random, so that games differ and no action goes untried


@generic
def choose(public: Record, private: Record, rules: Record, actions: Array, seat: Record, memory: Array) -> int:
    mind = as_record(memory, MIND)
    looks_ahead = LOOKS_AHEAD and mind.lookahead > 0
    judge(mind, public, private, actions, 1.0 if looks_ahead else mind.sharpness)
    if LOOKS_AHEAD and looks_ahead:
        look_ahead(mind, public, private, rules, actions, seat)
    choice = draw(mind.chances, len(actions), uniform(seat.stream))
    if RECALLS:
        recall(mind.recalled, actions[choice])
    return choice


@generic
def take_in(mind: Record, public: Record, private: Record) -> None:
    view = as_record(mind.sight, VIEW)
    copy_record(view.public, public)
    copy_record(view.private, private)


@generic
def see(mind: Record, public: Record, private: Record, recalled: Array, facts: Array) -> int:
    take_in(mind, public, private)
    return read_facts(mind.sight, mind.fields, public.status.player, recalled, facts)


@generic
def judge(mind: Record, public: Record, private: Record, actions: Array, sharpness: float) -> float:
    """Give the position's value, and leave the actions' chances in the mind."""
    count = see(mind, public, private, mind.recalled, mind.facts)
    value = look(mind.table, mind.rows, mind.facts[:count], mind.layers)
    read_words(actions, mind.words)
    weigh(mind.table, mind.rows, mind.words[: len(actions)], mind.layers, sharpness, mind.chances)
    return value


@generic
def judged(mind: Record, public: Record, private: Record, actions: Array) -> Record:
    """The memo's note of a position, which is judged only if it has none."""
    take_in(mind, public, private)
    sight = mind.sight.view(np.uint64)
    note = note_for(mind.memo, sight)
    if not is_of(note, sight, actions):
        write_down(note, sight, actions, judge(mind, public, private, actions, 1.0), mind.chances)
    return note


@kernel
def recall(recalled: Array, action: int) -> None:
    for ago in range(len(recalled) - 1, 0, -1):
        recalled[ago] = recalled[ago - 1]
    recalled[0] = action


@generic
def look_ahead(mind: Record, public: Record, private: Record, rules: Record, actions: Array, seat: Record) -> None:
    """Put the chances that the tree gives in place of the net's own."""
    tree, count = mind.tree, len(actions)
    for index in range(count):
        mind.chances[index] += _DOUBT * (2 * uniform(seat.stream) / count - mind.chances[index])
    tree[0].is_proved, tree[0].visits, mind.grown = False, 0, 1
    branch_out(mind, 0, actions, mind.chances, public.status.player)
    sample(public, private, rules, seat.stream, mind.trial)
    try_endings(mind, 0, rules, seat)
    for _ in range(mind.lookahead):
        if not tree[0].is_proved:
            sample(public, private, rules, seat.stream, mind.trial)
            grow(mind, rules, seat)
    if mind.sharpness > 1:
        keep_to_the_best(tree, mind.chances[:count])
    else:
        lean_to_the_best(tree, mind.chances[:count])


@generic
def grow(mind: Record, rules: Record, seat: Record) -> None:
    tree, state, at = mind.tree, mind.trial, 0
    status = state.public.status
    while tree[at].count > 0 and not tree[at].is_proved:
        at = most_promising(tree, at)
        apply(state, rules, tree[at].action, seat.stream, mind.tally)
    value, side = 0.0, status.player
    if tree[at].is_proved:
        value, side = tree[at].result, tree[at].side
    elif side != NOBODY:
        actions = mind.actions[: legal(state, rules, mind.actions)]
        note = judged(mind, state.public, state.private[side], actions)
        value = min(1.0, max(-1.0, note.value))
        if mind.grown + len(actions) <= MOST_BRANCHES:
            branch_out(mind, at, actions, note.chances, side)
            try_endings(mind, at, rules, seat)
            value, side = (tree[at].result, tree[at].side) if tree[at].is_proved else (value, side)
    tree[0].visits += 1
    while at != 0:
        mover, gain = tree[at].side, 0.0
        if side != NOBODY:
            gain = value if mind.teams[mover] == mind.teams[side] else -value / mind.rivals
        else:
            gain = reward_of(mind, status, mover)
        tree[at].total += gain
        tree[at].visits += 1
        if tree[at].is_proved:
            prove(tree, tree[at].parent, mind.teams)
        at = tree[at].parent


@generic
def reward_of(mind: Record, status: Record, side: int) -> float:
    won = DRAWN if status.outcome == Outcome.DRAW else winners_of(status)
    return 0.0 if status.outcome == Outcome.UNFINISHED else float(mind.rewards[won, side])


@generic
def try_endings(mind: Record, at: int, rules: Record, seat: Record) -> None:
    """Prove the actions that end the game at once, which costs far less than judging a position."""
    if mind.rivals == 1:
        for index in range(mind.tree[at].first, mind.tree[at].first + mind.tree[at].count):
            branch, status = mind.tree[index], mind.after.public.status
            copy_record(mind.after, mind.trial)
            apply(mind.after, rules, branch.action, seat.stream, mind.tally)
            if status.player == NOBODY:
                branch.is_proved, branch.result = True, reward_of(mind, status, branch.side)
        prove(mind.tree, at, mind.teams)


@generic
def branch_out(mind: Record, at: int, actions: Array, chances: Array, side: int) -> None:
    mind.tree[at].first, mind.tree[at].count = mind.grown, len(actions)
    for index in range(len(actions)):
        branch = mind.tree[mind.grown + index]
        branch.action, branch.side, branch.parent = actions[index], side, at
        branch.chance = (1 - _DOUBT) * chances[index] + _DOUBT / len(actions)
        branch.total = branch.visits = branch.count = branch.is_proved = 0
    mind.grown += len(actions)
