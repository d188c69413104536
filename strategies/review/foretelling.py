"""From a bot's guesses to the chance that it gives each choice, with a blunder rate of any size.

A person who differs from a bot may have slipped, or may have another idea. Ideas show where there is room for them,
and slips anywhere. So slips are counted only at *clear* choices, where every copy of every bot did the same. At the
other choices each bot is allowed as many departures as suit it best, which leaves a blunderer no advantage.
"""

from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ballast.sim.compile.records import Array
from ballast.strategies.review.intervals import Figure, rate_of

LEAST_SLIPS = 0.005  # allowed to every bot, so that no one choice can rule it out
_FITTED = 3  # numbers for each bot. Each costs it one in the logarithm, as Akaike's criterion has it.
_ROUNDS = 200


@dataclass(frozen=True)
class Choices:
    """An entry for each choice that was looked at."""

    game: Array  # numbered from 0, with none left out
    even: Array  # one over the number of legal actions
    is_clear: Array

    def by_game(self, values: Array) -> Array:
        return np.bincount(self.game, values)

    @property
    def counts(self) -> Array:
        return np.bincount(self.game)


@dataclass(frozen=True)
class Foretelling:
    """One bot's guesses, as columns."""

    choices: Choices
    share: Array
    later: Array
    covered: Array

    def agreement(self, blunder: float) -> Figure:
        chances = (1 - blunder) * self.share + blunder * self.choices.even
        return rate_of(self.choices.by_game(chances), self.choices.counts)

    @cached_property
    def slips(self) -> Figure | None:
        """The clear choices that it missed, over those that it would miss if all were made at random."""
        is_clear, by_game = self.choices.is_clear, self.choices.by_game
        at_random = by_game(is_clear * (1 - self.covered))
        return rate_of(by_game(is_clear & (self.share + self.later == 0)), at_random) if at_random.any() else None

    def logarithms(self, blunder: float) -> Array:
        """For each game, that of the chance of its choices."""
        (reordered, departures), blunder = self._habits, min(1.0, max(blunder, LEAST_SLIPS))
        astray = np.where(self.choices.is_clear, blunder, max(blunder, departures))
        chances = (1 - astray) * ((1 - reordered) * self.share + reordered * self.later) + astray * self.choices.even
        return self.choices.by_game(np.log(chances) - _FITTED / len(chances))

    @cached_property
    def _habits(self) -> tuple[float, float]:
        """How often people take its actions in another order, and how often they leave it at an open choice."""
        is_open = ~self.choices.is_clear
        reordered, astray = 0.1, np.full(len(is_open), 0.5)
        for _ in range(_ROUNDS):  # of expectation and maximisation
            parts = (1 - astray) * (1 - reordered) * self.share, (1 - astray) * reordered * self.later
            total = parts[0] + parts[1] + astray * self.choices.even
            now, later = parts[0] / total, parts[1] / total
            reordered = float(later.sum() / (now.sum() + later.sum() + 1))
            rest = np.bincount(is_open, 1 - now - later, 2) / np.maximum(np.bincount(is_open, minlength=2), 1)
            astray = np.maximum(rest, LEAST_SLIPS)[is_open.astype(int)]
        return reordered, float(rest[1])
