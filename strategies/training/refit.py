"""Refitting a bot's numeric options by play.

Each try nudges all the options at once, both ways, and plays the two against one opponent on the same deals. The
options then move towards whichever did better, and back towards where they began while it does worse than its base
against some style.
"""

import copy
import math
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from ballast.sim.compile.records import Array
from ballast.sim.keys.values import Number, Whole
from ballast.sim.seating import Seeds
from ballast.sim.streams import derive
from ballast.strategies.catalogue import Entrant
from ballast.strategies.roster import numeric_options
from ballast.strategies.training.arena import EFFORT_STEPS, Arena, Bout, Contender, Job, bouts
from ballast.strategies.training.options import LEVELS
from ballast.strategies.training.pool import BASE, SELF, Pool
from ballast.strategies.training.trained import Stage, Trained

_TRIES = 16  # in a round
_MOST_TRIES = 2500  # at effort 1; a game that is quick to play is done sooner
_FEWEST_GAMES, _MOST_GAMES = 4, 128  # for each way of a try
_TRY_STEPS = 4000  # what it costs to make a try's bots ready
_NUDGE = 0.35
_RATES = 0.13, 0.015  # at the start and at the end, where a large one would only keep the options wandering
_SETTLING = 0.7  # the share of the training after which the options are averaged
_SELVES = 12
_HOMING = 0.5  # of the way back in a round, for each win that it is behind by


@dataclass(frozen=True)
class Dials:
    """Options on a scale on which a step multiplies a large value and adds to a small one."""

    kinds: dict[str, Number | Whole]
    units: Array

    @classmethod
    def of(cls, entrant: Entrant) -> "Dials":
        given = numeric_options(entrant.bot)
        kinds = {name: _sensible(kind, getattr(entrant.options, name)) for name, kind in given.items()}
        sizes = [abs(getattr(entrant.options, name)) for name in kinds]
        usual = float(np.median([each for each in sizes if each] or [1.0]))
        units = [
            max(size / 2 or min(usual / 5, (kind.high - kind.low) / 5), isinstance(kind, Whole), 1e-9)
            for size, kind in zip(sizes, kinds.values(), strict=True)
        ]
        return cls(kinds, np.array(units))

    def place(self, options: dict[str, Any]) -> Array:
        return np.asarray(np.arcsinh([options[name] for name in self.kinds] / self.units))

    def within(self, place: Array) -> Array:
        low, high = (self.place({name: getattr(kind, end) for name, kind in self.kinds.items()}) for end in _ENDS)
        return np.clip(place, low, high)

    def options(self, place: Array) -> dict[str, float]:
        return {
            name: min(kind.high, max(kind.low, round(value) if isinstance(kind, Whole) else float(f"{value:.4g}")))
            for (name, kind), value in zip(self.kinds.items(), (np.sinh(place) * self.units).tolist(), strict=True)
        }


_ENDS = "low", "high"
_NO_LIMIT, _TIMES = -(10**9), 10


def _sensible(kind: Number | Whole, value: float) -> Number | Whole:
    """A function's options have no stated range. One above zero may be a count or a divisor, so it stays there."""
    if kind.low > _NO_LIMIT or value <= 0:
        return kind
    return Whole(1, _TIMES * int(value)) if isinstance(kind, Whole) else Number(value / 1000, kind.high)


class Refit:
    def __init__(
        self, arena: Arena, blank: Trained, effort: float, start: Trained | None, fixed: list[Contender],
        banned: tuple[str, ...] = (),
    ) -> None:  # fmt: skip
        """`fixed` are the opponents that never change: a rival's target, or else the base and the styles."""
        assert blank.base
        base, seating = arena.entrant(blank.base), arena.seating(arena.rules())
        self._blank, self._dials, self._fixed, self._banned = blank, Dials.of(base), fixed, banned
        self._block, self._cost = seating.block_size, base.action_steps
        self._place = self._dials.place(vars(base.options) | (start.stages[-1].options if start else {}))
        self._stages = list(start.stages[:-1]) if start and not blank.against else []
        self._budget, self._most_tries = effort * EFFORT_STEPS, effort * _MOST_TRIES
        self._selves, self._settled = [self._place], list[Array]()
        self._home, scoring = self._dials.place(vars(base.options)), seating.scoring
        alone = bool(blank.against) or not scoring.has_rivals
        self._pool = Pool(len(fixed) - 1, alone, scoring.for_points, self._budget / 1000)
        self._pool_after, self._by_edge = self._pool, scoring.for_points and scoring.has_rivals
        self._rounds, self._squares = 0, 0.0
        self._plan: list[tuple[int, Array | None]] = []  # each job's opponent, and its nudge unless it is a check

    @property
    def progress(self) -> float:
        return min(1.0, max(self._pool.spent / self._budget, self._rounds * _TRIES / self._most_tries))

    def _contender(self, place: Array) -> Contender:
        return Contender(self._blank.base or "", tuple(self._dials.options(place).items()), banned=self._banned)

    def jobs(self, arena: Arena, cores: int = 1) -> list[Job]:
        random, a_game = np.random.default_rng([self._blank.seed, self._rounds]), self._pool.a_game()
        games = np.clip(EFFORT_STEPS / _MOST_TRIES / 2 / a_game, _FEWEST_GAMES, _MOST_GAMES)
        blocks, jobs = np.maximum(1, np.rint(games / self._block)).astype(int), []
        seeds = [Seeds(each) for each in (derive(self._blank.seed, self._rounds, np.arange(_TRIES + 1)) >> 1).tolist()]
        self._plan, self._pool_after = [], copy.deepcopy(self._pool)  # a round that is stopped must leave no mark
        for each in seeds[:_TRIES]:
            whom = self._pool_after.next_up(2 * blocks * self._block * a_game)
            nudge = random.choice([-_NUDGE, _NUDGE], len(self._place)) * random.uniform(0.6, 1.4)
            ways = [self._contender(self._place + way * nudge) for way in (1, -1)]
            jobs.append(Job(arena, bouts, (ways, self._opponent(whom, random), each, range(blocks[whom]))))
            self._plan.append((whom, nudge))
        if check := self._pool.to_check(self._rounds):
            style, ways = check[0], [self._contender(self._place), *self._fixed[: check[1]]]
            jobs.append(Job(arena, bouts, (ways, self._opponent(style, random), seeds[-1], range(3 * blocks[style]))))
            self._plan.append((style, None))
        return jobs

    def _opponent(self, whom: int, random: np.random.Generator) -> Contender:
        if whom >= BASE:
            return self._fixed[whom - BASE]
        return self._contender(self._place if whom == SELF else self._selves[random.integers(len(self._selves))])

    def take(self, results: list[list[Bout]]) -> None:
        self._pool, pull, leads = self._pool_after, np.zeros(len(self._place)), []
        for (whom, nudge), ways in zip(self._plan, results, strict=True):
            worths = [(e.edges if self._by_edge else e.rewards) - self._blank.impatience * e.turns for e in ways]
            steps = sum(each.actions for each in ways) * self._cost + _TRY_STEPS
            self._pool.spend(whom, sum(map(len, worths)), steps)
            if nudge is None:
                self._pool.check(whom, *worths)
            else:
                leads.append(float((worths[0] - worths[1]).sum()))
                pull += leads[-1] * nudge
        self._place = self._place + _HOMING * self._pool.behind().max() * (self._home - self._place)
        self._rounds += 1
        rate = _RATES[0] + (_RATES[1] - _RATES[0]) * self.progress
        self._squares += (np.square(leads).mean() - self._squares) * max(0.05, 1 / self._rounds)
        self._place = self._dials.within(self._place + rate * pull / (math.sqrt(self._squares) or 1))
        if self.progress * _SELVES >= len(self._selves):
            self._selves.append(self._place)
        if self.progress >= _SETTLING:
            self._settled.append(self._place)
        while len(self._stages) < len(LEVELS) - 1 and self.progress >= LEVELS[len(self._stages)]:
            self._stages.append(Stage(options=self._dials.options(self._place)))

    def result(self) -> Trained:
        last = Stage(options=self._dials.options(np.mean(self._settled, axis=0)))
        return replace(self._blank, stages=[*self._stages, last])
