"""From a table of scores to ratings and to the mix of bots that nothing beats. A table holds row against column."""

import numpy as np

from ballast.experiments.statistics.estimates import Case, Estimate
from ballast.sim.compile.records import Array

ELO = 400 / np.log(10)
DRAWS = 400


def equilibrium(scores: Array) -> Array:
    """The mix of rows that scores at least a half against every column."""
    size = len(scores)
    beats_all = (scores + np.eye(size) > 0.5).all(axis=1)
    if beats_all.any():
        return np.array(beats_all, float)
    from scipy.optimize import linprog  # slow to import

    worst_case = np.hstack([-(scores - 0.5).T, np.ones((size, 1))])
    total = np.array([[*[1.0] * size, 0.0]])
    bounds = [(0, 1)] * size + [(None, None)]
    solved = linprog(total[0] - 1, worst_case, np.zeros(size), total, [1.0], bounds)
    mix: Array = np.clip(solved.x[:size], 0, 1) + 0.0  # which turns a negative zero into zero
    return mix


def ratings(scores: Array, games: int) -> Array:
    """Bradley–Terry strengths on the Elo scale, averaging zero. One drawn game for each pair keeps them finite."""
    shares = (scores * games + 0.5) / (games + 1)
    strengths = np.zeros(len(scores))
    for _ in range(200):  # Newton's method, in short steps
        expected = 1 / (1 + np.exp(strengths[None, :] - strengths[:, None]))
        spread = expected * (1 - expected)
        step = np.linalg.pinv(np.diag(spread.sum(axis=1)) - spread, hermitian=True) @ (shares - expected).sum(axis=1)
        strengths += step / max(1.0, np.abs(step).max())
        if np.abs(step).max() < 1e-7:
            break
    rated: Array = ELO * (strengths - strengths.mean())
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
