"""The opponents of a bot that is being refitted, and how its games are shared among them.

They are its present self, its earlier selves, the bot that it began as and the game's styles, so that it does not learn
to beat only itself. A style against which it does worse than its base gets more of the games. A rival's only opponent
is its target.
"""

import numpy as np

from ballast.sim.compile.records import Array

SELF, EARLIER, BASE, STYLES = range(4)
_SHARES = 0.15, 0.15, 0.45, 0.25  # of the steps: for those three, and for all the styles
_WORRY = 200.0  # a style's share grows by this many times what it is behind by, in wins
_BASES_GAMES, _RECALLED_GAMES = 600, 150  # against a style, by which its base and it are judged


class Pool:
    def __init__(self, styles: int, alone: bool, for_points: bool, first_guess: float) -> None:
        """Where it is `alone`, every game is against the one in its base's place."""
        usual = [*_SHARES[:STYLES], *[_SHARES[STYLES] / max(1, styles)] * styles]
        self._shares = np.array([1e-9, 1e-9, 1.0] if alone else usual)
        self._for_points, self._first_guess = for_points, first_guess
        self._steps, self._games, self._clocks, self._checked, self._recent = np.zeros((5, len(self._shares)))
        self._bases = np.zeros((3, len(self._shares)))  # its base's games, their worths, and the squares of those

    @property
    def spent(self) -> float:
        return float(self._steps.sum())

    def a_game(self) -> Array:
        """The steps that one takes, against each."""
        return np.where(self._games > 0, self._steps / np.maximum(self._games, 1), self._first_guess)

    def behind(self) -> Array:
        """How much worse than its base it has lately done against each. Points are put on the scale of wins."""
        _, mean, square = self._bases / np.maximum(self._bases[0], 1)
        spread = 2 * np.sqrt(np.maximum(square - mean**2, 1e-12)) if self._for_points else 1.0
        trust = self._checked / (self._checked + _RECALLED_GAMES)
        return np.asarray(trust * np.clip((mean - self._recent) / spread, 0, 0.5))

    def next_up(self, steps: Array) -> int:
        """Whose turn it is, given the steps that a try against each will take."""
        whom = int(np.argmin(self._clocks + 1 / self._shares))
        self._clocks[whom] += steps[whom] / self._shares[whom] / (1 + _WORRY * self.behind()[whom])
        return whom

    def to_check(self, number: int) -> tuple[int, bool] | None:
        """The style that it meets as it is in this round, and whether its base should too."""
        if len(self._shares) <= STYLES:
            return None
        style = STYLES + number % (len(self._shares) - STYLES)
        return style, bool(self._bases[0, style] < _BASES_GAMES)

    def spend(self, whom: int, games: int, steps: float) -> None:
        self._steps[whom] += steps
        self._games[whom] += games

    def check(self, style: int, own: Array, bases: Array | None = None) -> None:
        """From the worths of those games."""
        self._checked[style] += len(own)
        recalled = min(self._checked[style], max(_RECALLED_GAMES, len(own)))
        self._recent[style] += (own.mean() - self._recent[style]) * len(own) / recalled
        if bases is not None:
            self._bases[:, style] += len(bases), bases.sum(), np.square(bases).sum()
