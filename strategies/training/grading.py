"""How good a trained bot is: fresh games against other bots, and of its earlier levels."""

from collections import Counter
from dataclasses import replace
from itertools import islice
from typing import Any

import numpy as np

from ballast.sim.compile.records import Array
from ballast.sim.engine.compiled_loop import MOST_ACTIONS
from ballast.sim.engine.plain_loop import steps
from ballast.sim.engine.starting import new_match, opening
from ballast.sim.seating import Seeds
from ballast.strategies.training.arena import EFFORT_STEPS, Arena, Contender, Job, bout
from ballast.strategies.training.options import LEVELS, NAME, nested
from ballast.strategies.training.trained import Trained, Trial

_GROUPS, _FEWEST_GROUPS = 32, 8
_SHARE, _SHARE_OF_MAIN = 0.01, 0.04  # of the training's steps, for each trial and for the one that matters most
_STRETCH = 4  # times its share that a trial may take, to have all its groups
_MOST_GAMES = 4000
_FRESH = 1  # the space of deals; a training's are in another
_WATCHED_ACTIONS = 20_000


def _group(arena: Arena, stop: Array, one: Contender, other: Contender, seed: int, blocks: range) -> Any:
    """The mean gain, the share unfinished and the mean turns, with the number of games and of actions."""
    seeds, scoring = Seeds(seed, _FRESH), arena.played.scoring(arena.rules())
    own = bout(arena, stop, one, other, seeds, blocks)
    even = 0.0 if scoring.has_rivals else bout(arena, stop, other, other, seeds, blocks).rewards.mean()
    if stop[0]:
        return None
    gain = own.edges.mean() if scoring.has_rivals else own.rewards.mean() - even
    return float(gain), float(own.unfinished.mean()), float(own.turns.mean()), len(own.turns), own.actions


def _habits(arena: Arena, stop: Array, rival: Contender, target: Contender, seed: int) -> dict[str, Any]:
    """How often each of the two uses each verb in a hundred actions."""
    game, rules = arena.played, arena.rules()
    seating, verbs = arena.seating(rules), [Counter[int](), Counter[int]()]
    pair = [arena.player(each, rules) for each in (rival, target)]
    tables = [[0, *[1] * (seating.places - 1)]] if seating.places > 1 else [[0], [1]]
    for number, fixture in enumerate(seating.fixtures(Seeds(seed, _FRESH), range(250))):
        if stop[0] or (number >= _FEWEST_GROUPS and verbs[0].total() > _WATCHED_ACTIONS):
            break
        for table in tables:
            match = new_match(game, rules, *opening(game, fixture))
            for action in islice(steps(match, [pair[each] for each in table], fixture), MOST_ACTIONS):
                verbs[table[fixture["places"][match.player]]][match.verb(action)] += 1
    return {
        verb: tuple(round(100 * each[number] / max(1, each.total()), 2) for each in verbs)
        for number, verb in enumerate(game.verbs)
        if verb not in game.dormant(rules)
    }


class Grading:
    def __init__(self, arena: Arena, trained: Trained, effort: float, others: list[Contender]) -> None:
        """Every level meets the first of the others, which gives the learning curve."""
        self._trained, self._effort, top = trained, effort, len(LEVELS)
        self._meetings = [(top, each) for each in others] + [(level, others[0]) for level in range(1, top)]
        self._sizes: list[tuple[int, int]] = []  # of each meeting: its groups, and the blocks in each
        self._trials: list[Trial] = []
        self._habits: dict[str, Any] = {}
        self._costs = [
            (arena.ready(self._own(level)).action_steps + arena.ready(other).action_steps) / 2
            for level, other in self._meetings
        ]

    @property
    def progress(self) -> float:
        return len(self._trials) / len(self._meetings)

    def _own(self, level: int) -> Contender:
        base = self._trained.base
        return Contender(f"{NAME}:level={level},base={nested(base) if base else 'none'}", (), self._trained)

    def jobs(self, arena: Arena, cores: int = 1) -> list[Job]:
        """First a block of each meeting, to see how long its games are. Then a meeting in each round."""
        seed = self._trained.seed
        if not self._sizes:
            pilots = [Job(arena, _group, (self._own(at), other, seed, range(1))) for at, other in self._meetings]
            watched = self._own(len(LEVELS)), self._meetings[0][1], seed
            return pilots + [Job(arena, _habits, watched)] * bool(self._trained.against)
        (level, other), (groups, size) = self._meetings[len(self._trials)], self._sizes[len(self._trials)]
        ranges = (range(1 + size * group, 1 + size * (group + 1)) for group in range(groups))
        return [Job(arena, _group, (self._own(level), other, seed, blocks)) for blocks in ranges]

    def take(self, results: list[Any]) -> None:
        if not self._sizes:
            for number, (cost, (*_, games, actions)) in enumerate(zip(self._costs, results, strict=False)):
                steps = self._effort * EFFORT_STEPS * (_SHARE if number else _SHARE_OF_MAIN)
                blocks = min(steps / max(1.0, actions * cost), _MOST_GAMES / games)
                groups = min(_GROUPS, max(_FEWEST_GROUPS, int(_STRETCH * blocks)))
                self._sizes.append((groups, max(1, int(blocks // groups))))
            self._habits = results[-1] if self._trained.against else {}
            return
        (level, other), (gains, unfinished, turns, games, _) = self._meetings[len(self._trials)], np.array(results).T
        self._trials.append(
            Trial(
                against=other.spec, level=level, games=int(games[0]), gains=gains.round(6).tolist(),
                unfinished=round(float(unfinished.mean()), 6), turns=round(float(turns.mean()), 2),
            )
        )  # fmt: skip

    def result(self) -> Trained:
        return replace(self._trained, trials=self._trials, habits=self._habits)
