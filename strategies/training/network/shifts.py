"""A round of a net's training, cut into a shift of equal length for each core.

The round's games all have deals of their own, so the cuts may follow the clock and still change nothing in the net.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from itertools import pairwise

import numpy as np

from ballast.sim.compile.records import Array
from ballast.strategies.training.arena import Arena, Job
from ballast.strategies.training.network.learning import Pupil
from ballast.strategies.training.network.practice import Drill, Practice, practise

_MOST_SHIFTS = 4  # as the net travels with each
_MEMORY = 0.8  # of the times of earlier rounds
_TRAVEL = 1.5e-9  # seconds for each byte of its net, that a pupil takes to reach a worker and come back

# Each round takes and frees some tables, whose pages Linux would have to hand out afresh every time. Its allocator
# keeps that much memory at hand once it has seen a larger block freed.
np.empty(24 << 20, np.uint8)


@dataclass(frozen=True)
class Shift:
    pupil: Pupil | None
    practices: list[Practice]
    seconds: tuple[float, float]  # of learning and of practice


class Rota:
    def __init__(self) -> None:
        self._learning = self._practice = 0.0  # seconds, of late

    def jobs(self, arena: Arena, learn: Callable[[], Pupil] | None, drills: list[Drill], cores: int) -> list[Job]:
        """The drills are of one size. The last job has the lesson, which takes longest to send, and fewer games."""
        size, shifts = drills[0].games, min(cores, _MOST_SHIFTS)
        games = size * len(drills)
        lesson = games * self._learning / self._practice if learn and self._practice else 0.0
        ends = np.linspace(0, min(games, (games + lesson) * (1 - 1 / shifts)), shifts).tolist()
        *others, last = (_between(drills, start, end) for start, end in pairwise([*map(round, ends), games]))
        work = [*((None, each) for each in others), (learn, last)]
        return [Job(arena, _work, each) for each in work if any(each)]

    def note(self, shifts: list[Shift]) -> None:
        journey = _TRAVEL * pupil.net.table.nbytes if (pupil := shifts[-1].pupil) else 0.0
        self._learning = _MEMORY * self._learning + shifts[-1].seconds[0] + journey
        self._practice = _MEMORY * self._practice + sum(each.seconds[1] for each in shifts)


def _between(drills: list[Drill], start: int, end: int) -> list[Drill]:
    """The games between two places, when those of all the drills are counted in turn."""
    size = drills[0].games
    parts = (range(max(0, start - at * size), min(size, end - at * size)) for at in range(len(drills)))
    return [replace(drill, part=part) for drill, part in zip(drills, parts, strict=True) if part]


def _work(arena: Arena, stop: Array, learn: Callable[[], Pupil] | None, drills: list[Drill]) -> Shift | None:
    began = time.thread_time()
    pupil, learnt, practices = learn() if learn else None, time.thread_time(), []
    for drill in drills:
        if stop[0] or not (practice := practise(arena, stop, drill)):
            return None
        practices.append(practice)
    return Shift(pupil, practices, (learnt - began, time.thread_time() - learnt))
