"""How a net is taught a game. It follows from what the game declares, and never from which game it is."""

from dataclasses import dataclass
from typing import Any, Self

import numpy as np

from ballast.sim.game import AnyGame, Game
from ballast.strategies.training.network.fields import fields_of_view, view_layout
from ballast.strategies.training.network.learning import Experience, Lesson
from ballast.strategies.training.network.players import can_look_ahead

# Each pair is for the start of a training and for its end.
_RATES, _LOOKING_RATES = (1.5e-3, 1e-4), (6e-3, 4e-4)
_MIXED_VARIETY, _OPEN_VARIETY, _RIVALS_VARIETY = (0.2, 0.04), (0.3, 0.06), (0.1, 0.01)
_LOYALTY, _DRIFT = 0.5, 0.05
_LOOKAHEAD = 24  # the positions tried for a decision in practice
_SHARP, _SHARPEST = 3.0, 20.0
# Steps for a game and for an action, and further for a decision, for each of its facts and for each action on offer.
_COMPILED_STEPS, _PLAIN_STEPS = (1.0, 0.2, 6.0, 0.06, 0.25), (60.0, 20.0, 36.0, 0.7, 1.0)
_FIELD_STEPS, _LOOK_STEPS = 0.008, 3.0


@dataclass(frozen=True)
class Syllabus:
    is_rival: bool
    mixes: bool  # a rival could take advantage of a habit
    has_chance: bool
    lookahead: int
    passes: int  # over a round's decisions, which cost far more in plain Python
    steps: tuple[float, ...]

    @classmethod
    def of(cls, game: AnyGame[Any], targets_steps: float | None) -> Self:
        """`targets_steps` is what an action costs of the bot that it is to beat, if there is one."""
        is_compiled, lookahead = isinstance(game, Game), _LOOKAHEAD * can_look_ahead(game)
        fields = (game.budgeted_fields or len(fields_of_view(view_layout(game), 1))) if isinstance(game, Game) else 0
        more = 0, (targets_steps or 0) / 2, _FIELD_STEPS * fields + _LOOK_STEPS * lookahead, 0, 0
        steps = tuple(np.add(_COMPILED_STEPS if is_compiled else _PLAIN_STEPS, more).tolist())
        return cls(
            targets_steps is not None, game.has_hidden_facts, game.has_chance, lookahead, 1 if is_compiled else 2, steps
        )

    def cost(self, games: int, actions: int, seen: Experience) -> float:
        counts = games, actions, len(seen.decisions), len(seen.facts), len(seen.words)
        return sum(steps * count for steps, count in zip(self.steps, counts, strict=True))

    def lesson(self, progress: float, seed: int) -> Lesson:
        def now(ends: tuple[float, float]) -> float:
            return float(ends[0] * (ends[1] / ends[0]) ** progress)

        variety = _RIVALS_VARIETY if self.is_rival else _MIXED_VARIETY if self.mixes else _OPEN_VARIETY
        loyalty = _LOYALTY * (self.mixes and not self.is_rival)
        rate = now(_LOOKING_RATES if self.lookahead else _RATES)
        return Lesson(rate, now(variety), loyalty, _DRIFT, self.passes, seed)

    @property
    def sharpness(self) -> float:
        """It keeps to its chances where it must be unpredictable, and otherwise favours its best action."""
        return 1.0 if self.mixes and not self.is_rival else _SHARPEST if self.has_chance else _SHARP
