"""Where to look next: Optuna's tree-structured Parzen estimator, asked and told."""

import warnings
from collections.abc import Container

import numpy as np
import optuna
from optuna.distributions import BaseDistribution, CategoricalDistribution, IntDistribution

from ballast.experiments.tuning.space import Point, Space

_RANDOM_TRIALS = 10
_ATTEMPTS = 8


class Proposer:
    """Optuna works on each axis's levels in rising order, and is told of the candidate that was really tried."""

    def __init__(self, space: Space, seed: int) -> None:
        self.space, self.random = space, np.random.default_rng(seed)
        self._ranges: dict[str, BaseDistribution] = {
            str(index): IntDistribution(0, len(axis) - 1) if axis.numbers else CategoricalDistribution(range(len(axis)))
            for index, axis in enumerate(space.axes)
        }
        verbosity = optuna.logging.get_verbosity()
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        with warnings.catch_warnings():
            warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)
            sampler = optuna.samplers.TPESampler(
                seed=seed % 2**32, multivariate=True, n_startup_trials=_RANDOM_TRIALS, constant_liar=False
            )
        self._study = optuna.create_study(sampler=sampler)
        optuna.logging.set_verbosity(verbosity)

    def ask(self, known: Container[Point]) -> Point:
        """A new candidate, or a known one if no other turns up."""
        point = self._suggested()
        for attempt in range(_ATTEMPTS):
            if point not in known:
                break
            fresh = [each for each in self.space.neighbours(point, self.random) if each not in known]
            point = (
                fresh[self.random.integers(len(fresh))] if fresh else self.anywhere() if attempt else self._suggested()
            )
        return point

    def anywhere(self) -> Point:
        return self.space.nearest(tuple(int(self.random.integers(len(axis))) for axis in self.space.axes), self.random)

    def tell(self, point: Point, loss: float) -> None:
        params = {str(index): int(self.space.ranks[index][level]) for index, level in enumerate(point)}
        self._study.add_trial(optuna.trial.create_trial(params=params, distributions=self._ranges, value=loss))

    def _suggested(self) -> Point:
        trial = self._study.ask(self._ranges)
        self._study.tell(trial, state=optuna.trial.TrialState.FAIL)  # which the sampler ignores
        levels = (np.flatnonzero(ranks == trial.params[str(index)])[0] for index, ranks in enumerate(self.space.ranks))
        return self.space.nearest(tuple(int(level) for level in levels), self.random)
