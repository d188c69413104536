"""From a table of scores to ratings and to the mix of bots that nothing beats. A table holds row against column."""

import numpy as np

from ballast.experiments.statistics.estimates import Case, Estimate
from ballast.sim.compile.records import Array

ELO = 400 / np.log(10)
DRAWS = 400


def equilibrium(scores: Array) -> Array:
    """The mix of rows that scores at least a half against every column, for one table or each of a stack."""
    size = scores.shape[-1]
    stack = scores.reshape(-1, size, size)
    mixes = np.array((stack + np.eye(size) > 0.5).all(axis=2), float)  # a row that beats all is the whole mix
    if len(others := np.flatnonzero(~mixes.any(axis=1))):
        mixes[others] = _best_mixes(stack[others])
    return mixes.reshape(scores.shape[:-1])


def _best_mixes(stack: Array) -> Array:
    """One linear programme serves every table, as setting one up takes far longer than solving it."""
    from scipy.optimize import linprog  # slow to import
    from scipy.sparse import block_diag

    count, size, _ = stack.shape
    worst_cases = block_diag(np.concatenate([0.5 - stack.transpose(0, 2, 1), np.ones((count, size, 1))], axis=2))
    total = np.array([[*[1.0] * size, 0.0]])
    bounds = ([(0, 1)] * size + [(None, None)]) * count
    totals, aim = block_diag([total] * count), np.tile(total[0] - 1, count)
    solved = linprog(aim, worst_cases, np.zeros(count * size), totals, np.ones(count), bounds)
    mixes: Array = np.clip(solved.x.reshape(count, -1)[:, :size], 0, 1) + 0.0  # which turns a negative zero into zero
    return mixes


def ratings(scores: Array, games: int) -> Array:
    """Bradley–Terry strengths on the Elo scale, averaging zero, for one table or each of a stack.

    One drawn game for each pair keeps them finite.
    """
    shares = (scores * games + 0.5) / (games + 1)
    strengths = np.zeros(scores.shape[:-1])
    for _ in range(200):  # Newton's method, in short steps
        expected = 1 / (1 + np.exp(strengths[..., None, :] - strengths[..., None]))
        spread = expected * (1 - expected)
        slopes = spread.sum(axis=-1, keepdims=True) * np.eye(scores.shape[-1]) - spread
        step = (np.linalg.pinv(slopes, hermitian=True) @ (shares - expected).sum(axis=-1, keepdims=True))[..., 0]
        strengths += step / np.maximum(1.0, np.abs(step).max(axis=-1, keepdims=True))
        if np.abs(step).max() < 1e-7:
            break
    rated: Array = ELO * (strengths - strengths.mean(axis=-1, keepdims=True))
    return rated


def tables(pairs: dict[tuple[int, int], Estimate], size: int, seed: int) -> Array:
    """The table as measured, then many that the same games could as well have given. Unfinished games count half."""
    random = np.random.default_rng(seed)
    luck = random.standard_normal((DRAWS, max(len(estimate.influence) for estimate in pairs.values())))
    found = np.full((DRAWS + 1, size, size), 0.5)
    both = [Case.LEAST, Case.MOST]
    for (row, column), estimate in pairs.items():
        influence, own = estimate.influence[:, both].mean(axis=1), estimate.own[both].mean()
        errors = luck[:, : len(influence)] @ influence + np.sqrt(own) * random.standard_normal(DRAWS)
        found[:, row, column] = np.clip(estimate.cases[both].mean() + np.concatenate([[0], errors]), 0, 1)
        found[:, column, row] = 1 - found[:, row, column]
    return found
