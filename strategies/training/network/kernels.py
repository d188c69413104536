"""A net at play in a compiled game. `players.py` binds the names below to a game.

Where nothing is hidden and nothing left to chance, it also looks ahead: a tree grows one position at a time, towards the
actions that the net favours and that have done well, and each new position is judged by the net.
"""

import math
from typing import Any

import numpy as np

from ballast.sim.compile.jit import generic, kernel
from ballast.sim.compile.records import Array, Record, as_record, copy_record, layout
from ballast.sim.protocol import NOBODY, Outcome, winners_of
from ballast.sim.result import DRAWN
from ballast.sim.streams import uniform
from ballast.strategies.training.network.fields import read_facts, read_words
from ballast.strategies.training.network.net import draw, look, weigh

MIND: Any = None
VIEW: Any = None
RECALLS = LOOKS_AHEAD = False
legal: Any = None
apply: Any = None
sample: Any = None

MOST_BRANCHES = 8192
# An action in the tree. `total` adds up what it gave the side that took it, and its own branches lie side by side.
BRANCH = layout(
    action=np.int32, chance=np.float32, total=np.float32, visits=np.int32, parent=np.int16, first=np.int16,
    count=np.int16, side=np.int8,
)  # fmt: skip
_CURIOSITY = 2.0
_DOUBT = 0.2  # the share of its first choice that is spread at random, so that games differ and no action goes untried
_NEAR = 0.7  # of the best action's visits, from which another is as good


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
def see(mind: Record, public: Record, private: Record, recalled: Array, facts: Array) -> int:
    view = as_record(mind.sight, VIEW)
    copy_record(view.public, public)
    copy_record(view.private, private)
    return read_facts(mind.sight, mind.fields, public.status.player, recalled, facts)


@generic
def judge(mind: Record, public: Record, private: Record, actions: Array, sharpness: float) -> float:
    """Give the position's value, and leave the actions' chances in the mind."""
    count = see(mind, public, private, mind.recalled, mind.facts)
    value = look(mind.table, mind.rows, mind.facts[:count], mind.layers)
    read_words(actions, mind.words)
    weigh(mind.table, mind.rows, mind.words[: len(actions)], mind.layers, sharpness, mind.chances)
    return value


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
    tree[0].visits, mind.grown = 1, 1
    branch_out(mind, 0, actions, public.status.player)
    for _ in range(mind.lookahead):
        sample(public, private, rules, seat.stream, mind.trial)
        grow(mind, rules, seat)
    most, total = 0, 0
    for index in range(count):
        most = max(most, tree[1 + index].visits)
    for index in range(count):
        mind.chances[index] = tree[1 + index].visits * (tree[1 + index].visits >= _NEAR * most)
        total += int(mind.chances[index])
    for index in range(count):
        mind.chances[index] /= total


@generic
def grow(mind: Record, rules: Record, seat: Record) -> None:
    tree, state, at = mind.tree, mind.trial, 0
    status = state.public.status
    while status.player != NOBODY and tree[at].count > 0:
        at = most_promising(tree, at)
        apply(state, rules, tree[at].action, seat.stream, mind.tally)
    value, side = 0.0, status.player
    if side != NOBODY:
        actions = mind.actions[: legal(state, rules, mind.actions)]
        value = min(1.0, max(-1.0, judge(mind, state.public, state.private[side], actions, 1.0)))
        if mind.grown + len(actions) <= MOST_BRANCHES:
            branch_out(mind, at, actions, side)
    tree[0].visits += 1
    while at != 0:
        mover = tree[at].side
        if side != NOBODY:
            tree[at].total += value if mind.teams[mover] == mind.teams[side] else -value / mind.rivals
        elif status.outcome != Outcome.UNFINISHED:
            tree[at].total += mind.rewards[DRAWN if status.outcome == Outcome.DRAW else winners_of(status), mover]
        tree[at].visits += 1
        at = tree[at].parent


@generic
def branch_out(mind: Record, at: int, actions: Array, side: int) -> None:
    mind.tree[at].first, mind.tree[at].count = mind.grown, len(actions)
    for index in range(len(actions)):
        branch = mind.tree[mind.grown + index]
        branch.action, branch.side, branch.parent = actions[index], side, at
        branch.chance = (1 - _DOUBT) * mind.chances[index] + _DOUBT / len(actions)
        branch.total = branch.visits = branch.count = 0
    mind.grown += len(actions)


@kernel
def most_promising(tree: Array, at: int) -> int:
    """An action that has not been tried is taken to be as good as those that have."""
    first, last = tree[at].first, tree[at].first + tree[at].count
    total, visits = 0.0, 0
    for index in range(first, last):
        total, visits = total + tree[index].total, visits + tree[index].visits
    usual, reach = total / max(visits, 1), _CURIOSITY * math.sqrt(visits + 1)
    best, best_promise = first, -math.inf
    for index in range(first, last):
        branch = tree[index]
        mean = branch.total / branch.visits if branch.visits else usual
        promise = mean + reach * branch.chance / (1 + branch.visits)
        if promise > best_promise:
            best, best_promise = index, promise
    return int(best)
