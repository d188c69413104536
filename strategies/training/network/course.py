"""Training a net. In each round it plays some games while it learns from those of the round before."""

from dataclasses import replace
from functools import partial
from typing import Any

import numpy as np

from ballast.sim.compile.records import Array
from ballast.sim.streams import derive
from ballast.strategies.training.arena import EFFORT_STEPS, Arena, Contender, Job
from ballast.strategies.training.network.learning import Experience, Lesson, Pupil
from ballast.strategies.training.network.net import Net
from ballast.strategies.training.network.practice import Drill, Practice, Stakes
from ballast.strategies.training.network.shifts import Rota
from ballast.strategies.training.network.small import Puzzle, Tree
from ballast.strategies.training.network.syllabus import Syllabus
from ballast.strategies.training.options import LEVELS
from ballast.strategies.training.trained import Stage, Trained

_ROUNDS = 600  # at effort 1
_DRILLS = 3  # in a round
_FIRST_GAMES = 24
_VISITS = 50, 1000  # the games for each node of a small game, at the least and from effort 1, after which it stops
_TINY = 100  # positions, below which rounds are short
_EXPLORING = 0.0, 0.0, 0.5  # the sharpness in each drill of a round, while a small game is being mapped
_WARM = 0.5  # where in the syllabus a net begins that was trained for other rules
_SETTLING = 0.7  # the share of the training after which the weights are averaged


def _study(pupil: Pupil, seen: Experience, lesson: Lesson, looked_ahead: bool) -> Pupil:
    """Choices that came of looking ahead are better than the net's own, so it learns to make those."""
    return pupil.taught(seen, lesson, seen.choices()) if looked_ahead else pupil.taught(seen, lesson)


def _solve(_: Arena, __: Array, pupil: Pupil, puzzle: Puzzle, seed: int) -> Pupil:
    return puzzle.taught_to(pupil, seed)


class NetCourse:
    def __init__(
        self, arena: Arena, blank: Trained, effort: float, start: Trained | None, target: Contender | None,
        banned: tuple[str, ...] = (),
    ) -> None:  # fmt: skip
        self._blank, self._target, self._effort, self._banned = blank, target, effort, banned
        self._scoring, self._stakes = arena.played.scoring(arena.rules()), Stakes()
        self._syllabus = Syllabus.of(arena.played, arena.ready(target).action_steps if target else None)
        net = start.stages[-1].weights if start else Net.fresh(blank.seed)
        self._pupil, self._mean = Pupil(net, np.zeros((0, 2)), net.table), net.table.copy()
        self._stages = list(start.stages[:-1]) if start and not target else []
        self._from = _WARM if self._stages else 0.0
        self._seen: Experience | None = None
        self._rounds = self._decisions = self._averaged = 0
        self._spent = self._a_game = 0.0
        self._tree: Tree | None = Tree(self._scoring.sides)  # while the game may be small
        self._is_solved, self._rota = False, Rota()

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

    def jobs(self, arena: Arena, cores: int = 1) -> list[Job]:
        seed, *seeds = (derive(self._blank.seed, self._rounds, np.arange(_DRILLS + 1)) >> np.uint64(1)).tolist()
        if not self._rounds:  # at random, to see what is at stake
            drill = Drill(Net.fresh(0), self._target, self._stakes, seed, _FIRST_GAMES)
            return self._rota.jobs(arena, None, [drill], cores)
        if self._tree and self._practised == 1:
            return [Job(arena, _solve, (self._pupil, self._tree.puzzle(), seed))]
        is_tiny, lookahead = self._tree and self._tree.size < _TINY, self._syllabus.lookahead
        steps = EFFORT_STEPS / _ROUNDS * min(1.0, self._effort) ** 0.5 * (0.25 if is_tiny else 1)
        games, same = max(1, round(steps / _DRILLS / self._a_game)), (self._pupil.net, self._target, self._stakes)
        ways = [(each, 0) for each in _EXPLORING] if self._is_mapping else [(1.0, lookahead)] * _DRILLS
        drills = [Drill(*same, each, games, *way, self._banned) for each, way in zip(seeds, ways, strict=True)]
        if self._seen is None or self._is_mapping:
            return self._rota.jobs(arena, None, drills, cores)
        lesson = self._syllabus.lesson(self._from + (1 - self._from) * self.progress, seed)
        return self._rota.jobs(arena, partial(_study, self._pupil, self._seen, lesson, lookahead > 0), drills, cores)

    def take(self, results: list[Any]) -> None:
        if isinstance(results[0], Pupil):
            self._pupil, self._is_solved, self._mean = results[0], True, results[0].net.table
            return
        self._pupil = results[-1].pupil or self._pupil
        self._rota.note(results)
        self._note([practice for shift in results for practice in shift.practices])

    def _note(self, practices: list[Practice]) -> None:
        seen = Experience.joined([each.experience for each in practices])
        rewards = np.concatenate([each.rewards for each in practices])
        spent = self._syllabus.cost(len(rewards), sum(each.actions for each in practices), seen)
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
        self._syllabus = replace(self._syllabus, mixes=(self._syllabus.mixes or at_once) and self._scoring.has_rivals)

    def _keep(self) -> None:
        net = self._pupil.net
        while len(self._stages) < len(LEVELS) - 1 and self._practised >= LEVELS[len(self._stages)]:
            self._stages.append(Stage.of(net))
        self._averaged += self.progress >= _SETTLING
        if len(self._mean) < len(net.table):
            self._mean = np.concatenate([self._mean, net.table[len(self._mean) :]])
        gap = net.table - self._mean
        self._mean += np.divide(gap, np.float32(self._averaged), out=gap) if self._averaged > 1 else gap

    def result(self) -> Trained:
        last = Stage.of(Net(self._mean, self._pupil.net.slots))
        return replace(self._blank, stages=[*self._stages, last], sharpness=self._syllabus.sharpness)
