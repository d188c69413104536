"""The tree that a net grows when it looks ahead: which branch to follow, what is proved, and what to play."""

import math

import numpy as np

from ballast.sim.compile.jit import kernel
from ballast.sim.compile.records import Array, Record, layout

MOST_BRANCHES = 8192
# An action in the tree. `total` adds up what it gave the side that took it, and its own branches lie side by side.
BRANCH = layout(
    action=np.int32, chance=np.float32, total=np.float32, visits=np.int32, parent=np.int16, first=np.int16,
    count=np.int16, side=np.int8, is_proved=np.bool_, result=np.float32,
)  # fmt: skip
_CURIOSITY = 1.0
_GREED = 10.0
_NEAR = 0.7  # of the best action's visits, from which another is as good
_ALMOST_LOST, _ALMOST_WON = -0.99, 0.99  # the ends of what an action may come to that is not proved


@kernel
def most_promising(tree: Array, at: int) -> int:
    usual, reach = mean_below(tree, at), _CURIOSITY * math.sqrt(max(1, tree[at].visits))
    best, best_promise = tree[at].first, -math.inf
    for index in range(tree[at].first, tree[at].first + tree[at].count):
        branch = tree[index]
        promise = worth_of(branch, usual) + (0.0 if branch.is_proved else reach * branch.chance / (1 + branch.visits))
        if promise > best_promise:
            best, best_promise = index, promise
    return int(best)


@kernel
def mean_below(tree: Array, at: int) -> float:
    total, visits = 0.0, 0
    for index in range(tree[at].first, tree[at].first + tree[at].count):
        if not tree[index].is_proved:
            total, visits = total + tree[index].total, visits + tree[index].visits
    return total / max(visits, 1)


@kernel
def worth_of(branch: Record, usual: float) -> float:
    """An action that has not been tried is taken to be as good as those that have."""
    return float(branch.result if branch.is_proved else branch.total / branch.visits if branch.visits else usual)


@kernel
def prove(tree: Array, at: int, teams: Array) -> None:
    """An action is proved once a reply is proved to win, or all are proved."""
    first, best, are_all_proved = tree[at].first, -math.inf, True
    for index in range(first, first + tree[at].count):
        best = max(best, tree[index].result) if tree[index].is_proved else best
        are_all_proved = are_all_proved and tree[index].is_proved
    if are_all_proved or best > _ALMOST_WON:
        tree[at].is_proved, tree[at].result = True, best if teams[tree[at].side] == teams[tree[first].side] else -best


@kernel
def lean_to_the_best(tree: Array, chances: Array) -> None:
    """For practice, in which the tree is too small for its visits to tell much."""
    usual, total = mean_below(tree, 0), 0.0
    for index in range(len(chances)):
        branch = tree[1 + index]
        chances[index] = math.sqrt(branch.chance) * math.exp(_GREED * worth_of(branch, usual))
        total += chances[index]
    for index in range(len(chances)):
        chances[index] /= total


@kernel
def keep_to_the_best(tree: Array, chances: Array) -> None:
    """Among the actions that were tried most, leaving out any that is proved to be worse than another."""
    least, most, total = -math.inf, 0.0, 0.0
    for index in range(len(chances)):
        least = max(least, tree[1 + index].result if tree[1 + index].is_proved else _ALMOST_LOST)
    for index in range(len(chances)):
        branch = tree[1 + index]
        chances[index] = (branch.visits + 0.01) * ((branch.result if branch.is_proved else _ALMOST_WON) >= least)
        most = max(most, chances[index])
    for index in range(len(chances)):
        chances[index] *= chances[index] >= _NEAR * most
        total += chances[index]
    for index in range(len(chances)):
        chances[index] /= total
