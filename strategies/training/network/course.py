"""Training a net. In each round it plays some games while it learns from those of the round before."""

import os
from dataclasses import replace
from typing import Any

import numpy as np

from ballast.sim.compile.records import Array
from ballast.sim.game import Game
from ballast.sim.streams import derive
from ballast.strategies.training.arena import EFFORT_STEPS, Arena, Contender, Job
from ballast.strategies.training.network.fields import fields_of_view, view_layout
from ballast.strategies.training.network.learning import Experience, Lesson, Pupil
from ballast.strategies.training.network.net import Net
from ballast.strategies.training.network.players import can_look_ahead, hides
from ballast.strategies.training.network.practice import Practice, Stakes, practise
from ballast.strategies.training.network.small import Puzzle, Tree
from ballast.strategies.training.options import LEVELS
from ballast.strategies.training.trained import Stage, Trained


def E(n, d):
    return float(os.environ.get(n, d))


_ROUNDS = E("ROUNDS", 600)  # at effort 1
_SHARDS = 3  # jobs that play in a round
_FIRST_GAMES = 24
_VISITS = 50, 1000  # the games for each node of a small game, at the least and from effort 1, after which it stops
_TINY = 100  # positions, below which rounds are short
_EXPLORING = 0.0, 0.0, 0.5  # the sharpness in each job of a round, while a small game is being mapped
_SOLVING_RATES, _SOLVING_PASSES, _FEWEST_EXAMPLES = (3e-3, 2e-3, 1e-3, 5e-4, 2e-4), 60, 20_000
_RATES = 1.5e-3, 1e-4  # at the start and at the end
_LOOKING_RATES = 3e-3, 3e-4
_VARIETY = E("V0", 0.2), E("V1", 0.04)  # where it matters to be unpredictable
_OPEN_VARIETY = 0.3, 0.06
_RIVALS_VARIETY = E("X0", 0.1), E("X1", 0.01)
_LOYALTY, _DRIFT = 0.5, 0.05
_PASSES = 2
_LOOKAHEAD, _LOOK_STEPS = 24, 3.0  # the positions tried for a decision in practice, and the steps for each
_WARM = 0.5  # where along those courses a net begins that was trained for other rules
_SETTLING = E("SET", 0.7)  # the share of the training after which the weights are averaged
_SHARP, _SHARPEST = 3.0, 20.0
# Steps for a game and for an action, and further for a decision, for each of its facts and for each action on offer.
_COMPILED_STEPS, _PLAIN_STEPS = (1.0, 0.2, 6.0, 0.06, 0.25), (60.0, 20.0, 36.0, 0.5, 1.0)
_FIELD_STEPS = 0.008


def _study(_: Arena, __: Array, pupil: Pupil, seen: Experience, lesson: Lesson, looked_ahead: bool) -> Pupil:
    """Choices that came of looking ahead are better than the net's own, so it learns to make those."""
    return pupil.taught(seen, lesson, seen.choices()) if looked_ahead else pupil.taught(seen, lesson)


def _solve(_: Arena, __: Array, pupil: Pupil, puzzle: Puzzle, seed: int) -> Pupil:
    positions, aims = puzzle.solved()
    passes = max(_SOLVING_PASSES, _FEWEST_EXAMPLES // len(positions.decisions))
    for number, rate in enumerate(_SOLVING_RATES):
        pupil = pupil.taught(positions, Lesson(rate, 0.0, 0.0, 0.0, passes, seed + number, meetings=1), aims)
    return pupil


class NetCourse:
    def __init__(
        self, arena: Arena, blank: Trained, effort: float, start: Trained | None, target: Contender | None
    ) -> None:
        game, is_rival = arena.played, bool(blank.against)
        self._blank, self._target, self._effort = blank, target, effort
        net = start.stages[-1].weights if start else Net.fresh(blank.seed)
        self._pupil = Pupil(net, np.zeros((0, 2)), net.table)
        self._stages = list(start.stages[:-1]) if start and not is_rival else []
        self._from = _WARM if self._stages else 0.0
        self._scoring, self._has_chance, self._mixes = game.scoring(arena.rules()), game.has_chance, hides(game)
        self._passes, self._steps = (
            (1, np.array(_COMPILED_STEPS)) if isinstance(game, Game) else (_PASSES, np.array(_PLAIN_STEPS))
        )
        if isinstance(game, Game):
            self._steps[2] += _FIELD_STEPS * len(fields_of_view(view_layout(game), 1))
        self._lookahead = _LOOKAHEAD * can_look_ahead(game)
        if self._lookahead:
            self._steps[2] += _LOOK_STEPS * self._lookahead
        if target:
            self._steps[1] += arena.ready(target).action_steps / 2
        self._stakes = Stakes()
        self._seen: Experience | None = None
        self._rounds = self._decisions = self._averaged = 0
        self._spent, self._a_game, self._mean = 0.0, 0.0, self._pupil.net.table
        self._tree: Tree | None = Tree(self._scoring.sides)  # while the game may be small
        self._is_solved = False

    @property
    def progress(self) -> float:
        return 1.0 if self._is_solved else min(self._practised, 0.99 if self._is_mapping else 1.0)

    @property
    def _practised(self) -> float:
        if self._rounds and not self._decisions:  # there is nothing to choose
            return 1.0
        enough = max(_VISITS[0], _VISITS[1] * min(1.0, self._effort))
        mapped = self._tree.games_for_a_node / enough if self._tree else 0.0
        return min(1.0, max(self._spent / self._effort / EFFORT_STEPS, mapped))

    @property
    def _is_mapping(self) -> bool:
        """Once it has its earlier levels, a net has no more to learn from a game that can be solved."""
        return bool(self._tree and self._tree.is_known and len(self._stages) == len(LEVELS) - 1)

    def _between(self, ends: tuple[float, float]) -> float:
        return float(ends[0] * (ends[1] / ends[0]) ** (self._from + (1 - self._from) * self.progress))

    def jobs(self, arena: Arena) -> list[Job]:
        seeds = (derive(self._blank.seed, self._rounds, np.arange(_SHARDS + 1)) >> np.uint64(1)).tolist()
        if not self._rounds:  # at random, to see what is at stake
            return [Job(arena, practise, (Net.fresh(0), self._target, self._stakes, seeds[0], _FIRST_GAMES))]
        if self._tree and self._practised == 1:
            return [Job(arena, _solve, (self._pupil, self._tree.puzzle(), seeds[0]))]
        is_tiny = self._tree and self._tree.size < _TINY
        steps = EFFORT_STEPS / _ROUNDS * min(1.0, self._effort) ** 0.5 * (0.25 if is_tiny else 1)
        games, same = max(1, round(steps / _SHARDS / self._a_game)), (self._pupil.net, self._target, self._stakes)
        ways = [(each, 0) for each in _EXPLORING] if self._is_mapping else [(1.0, self._lookahead)] * _SHARDS
        jobs = [Job(arena, practise, (*same, seed, games, *way)) for seed, way in zip(seeds[1:], ways, strict=True)]
        if self._seen is None or self._is_mapping:
            return jobs
        variety = _RIVALS_VARIETY if self._target else _VARIETY if self._mixes else _OPEN_VARIETY
        loyalty = _LOYALTY * (self._mixes and not self._target)
        lesson = Lesson(
            self._between(_LOOKING_RATES if self._lookahead else _RATES),
            self._between(variety),
            loyalty,
            _DRIFT,
            self._passes,
            seeds[0],
        )
        return [Job(arena, _study, (self._pupil, self._seen, lesson, self._lookahead > 0)), *jobs]

    def take(self, results: list[Any]) -> None:
        if isinstance(results[0], Pupil):
            self._pupil, *results = results
        if results:
            self._note(results)
        else:
            self._is_solved, self._mean = True, self._pupil.net.table

    def _note(self, practices: list[Practice]) -> None:
        seen, rewards = (
            Experience.joined([e.experience for e in practices]),
            np.concatenate([e.rewards for e in practices]),
        )
        actions = sum(each.actions for each in practices)
        counts = len(rewards), actions, len(seen.decisions), len(seen.facts), len(seen.words)
        spent = float(self._steps @ counts)
        self._spent, self._a_game = self._spent + spent, max(spent / len(rewards), 1.0)
        if self._rounds:
            self._seen = None if self._is_mapping else seen
            for each in practices:
                self._tree = self._tree and self._tree.grown(each.experience, each.worths)
        else:
            self._size_up(rewards, any(each.at_once for each in practices))
        self._rounds, self._decisions = self._rounds + 1, self._decisions + len(seen.decisions)
        self._keep()

    def _size_up(self, rewards: Array, at_once: bool) -> None:
        middle, spread = 1 / max(2, len(self._scoring.teams)), 0.5
        if self._scoring.for_points:
            middle, spread = float(rewards.mean()), float(rewards.std()) or 1.0
        self._stakes = Stakes(middle, spread, self._blank.impatience)
        self._mixes = (self._mixes or at_once) and self._scoring.has_rivals

    def _keep(self) -> None:
        net = self._pupil.net
        while len(self._stages) < len(LEVELS) - 1 and self._practised >= LEVELS[len(self._stages)]:
            self._stages.append(Stage.of(net))
        self._averaged += self.progress >= _SETTLING
        mean = np.concatenate([self._mean, net.table[len(self._mean) :]])
        self._mean = mean + (net.table - mean) / np.float32(max(1, self._averaged))

    def result(self) -> Trained:
        """It keeps to its chances where a rival could take advantage of a habit, and otherwise favours its best."""
        sharpness = 1.0 if self._mixes and not self._target else _SHARPEST if self._has_chance else _SHARP
        last = Stage.of(Net(self._mean, self._pupil.net.slots))
        return replace(self._blank, stages=[*self._stages, last], sharpness=sharpness)
