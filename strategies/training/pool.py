"""The opponents of a bot that is being refitted, and how its games are shared among them.

They are its present self, its earlier selves, the bot that it began as and the game's styles, so that it does not learn
to beat only itself. A style against which it does worse than its base gets more of the games. A rival's only opponent
is its target.
"""

import numpy as np

from ballast.sim.compile.records import Array

SELF, EARLIER, BASE, STYLES = range(4)
_SHARES = 0.15, 0.15, 0.4, 0.3  # of the steps: for those three, and for all the styles
_WORRY = 50.0  # a style's share grows by this many times what it is behind by, in wins
_YARDSTICK_GAMES = 600  # of its base against each style
_RECALLED_GAMES = 300  # against a style, by which it is judged


class Pool:
    def __init__(self, styles: int, alone: bool, for_points: bool, first_guess: float) -> None:
        """Where it is `alone`, every game is against the one in its base's place."""
        self._shares = np.array(
            [1e-9, 1e-9, 1.0] if alone else [*_SHARES[:STYLES], *[_SHARES[STYLES] / max(1, styles)] * styles]
        )
        self._for_points, self._first_guess = for_points, first_guess
        self._steps, self._games, self._clocks, self._recent = np.zeros((4, len(self._shares)))
        self._bases = np.zeros((3, len(self._shares)))  # its base's games, their rewards, and the squares of those

    @property
    def spent(self) -> float:
        return float(self._steps.sum())

    def a_game(self) -> Array:
        """The steps that one takes, against each."""
        return np.where(self._games > 0, self._steps / np.maximum(self._games, 1), self._first_guess)

    def behind(self) -> Array:
        """How much worse than its base it has lately done against each. Points are put on the scale of wins."""
        games, (_, mean, square) = self._bases[0], self._bases / np.maximum(self._bases[0], 1)
        spread = 2 * np.sqrt(np.maximum(square - mean**2, 1e-12)) if self._for_points else 1.0
        trust = np.minimum(games, self._games) / (np.minimum(games, self._games) + 50)
        return np.asarray(trust * np.clip((mean - self._recent) / spread, 0, 0.5))

    def next_up(self, steps: Array) -> int:
        """Whose turn it is, given the steps that a try against each will take."""
        whom = int(np.argmin(self._clocks + 1 / self._shares))
        self._clocks[whom] += steps[whom] / self._shares[whom] / (1 + _WORRY * self.behind()[whom])
        return whom

    def unmeasured(self) -> int | None:
        """A style that its base should meet again."""
        games = self._bases[0, STYLES:]
        return STYLES + int(games.argmin()) if games.min(initial=np.inf) < _YARDSTICK_GAMES else None

    def note(self, whom: int, rewards: Array, steps: float, of_base: bool) -> None:
        self._steps[whom] += steps
        self._games[whom] += len(rewards)
        if of_base:
            self._bases[:, whom] += len(rewards), rewards.sum(), np.square(rewards).sum()
        else:
            recalled = min(self._games[whom] - self._bases[0, whom], max(_RECALLED_GAMES, len(rewards)))
            self._recent[whom] += (rewards.mean() - self._recent[whom]) * len(rewards) / recalled
