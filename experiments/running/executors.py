"""What plays tasks. An executor changes how soon the rows come, and never what they are."""

import threading
from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import FIRST_COMPLETED, Future, wait
from contextlib import ExitStack, nullcontext
from itertools import islice
from queue import SimpleQueue
from typing import Any, Self

import numpy as np

from ballast.experiments.running.second_core import compile_bots
from ballast.experiments.running.tasks import Task, Work, warm
from ballast.sim.engine import watchdog
from ballast.sim.engine.watchdog import Watch, watching
from ballast.sim.errors import PlayError

_AHEAD = 3  # unfinished tasks for each thread, so that it plays on while rows are stored
_UNTAKEN = 32  # tasks for each thread, finished or not, which bounds the rows that can wait behind a slow one
_GLANCE = 0.1  # seconds; on Windows, Ctrl-C is heard only between waits


class Executor(ABC):
    task_seconds = 0.25  # enough to hide the cost of a task, and little enough that an interruption loses little
    jobs = 1  # the tasks that it can play at once

    def __init__(self) -> None:
        self.stop = np.zeros(1, np.uint8)  # set to end play at once
        self.resources = ExitStack()
        self.watch = watchdog.current()  # of the thread that made it, whose limit and ears its tasks share
        self.before_keeping: Callable[[], None] = lambda: None  # records the files that the games read

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.stop[0] = 1
        self.resources.close()

    @abstractmethod
    def warm(self, task: Task) -> None:
        """Compile what the task needs, or load it from the cache."""

    @abstractmethod
    def run(self, tasks: Iterator[Work]) -> Iterator[Any]:
        """Each task's result in order, taking tasks only as there is room. None is a task that was stopped."""


class Threads(Executor):
    """Kernels release the interpreter's lock, so threads use every core and share one compiled copy."""

    def __init__(self, jobs: int | None) -> None:
        super().__init__()
        self.jobs = jobs or _cores()
        self._queue: SimpleQueue[tuple[Work, Future[Any]] | None] = SimpleQueue()
        for _ in range(self.jobs):  # not the library's pool, which lets no one exit while a kernel runs on
            threading.Thread(target=self._work, daemon=True).start()
            self.resources.callback(self._queue.put, None)

    def warm(self, task: Task) -> None:
        if self.jobs > 1:
            compile_bots(task)
        warm(task, task.seat()[1])

    def run(self, tasks: Iterator[Work]) -> Iterator[Any]:
        sent: deque[Future[Any]] = deque()
        try:
            while self._send(tasks, sent):
                if not sent[0].done():
                    wait([each for each in sent if each is sent[0] or not each.done()], _GLANCE, FIRST_COMPLETED)
                elif isinstance(done := sent.popleft().result(), PlayError):
                    raise done
                else:
                    yield done
        except (GeneratorExit, PlayError):
            self.stop[0] = 1
            while wait(sent, _GLANCE).not_done:
                pass
            raise
        finally:
            for each in sent:
                each.cancel()

    def _send(self, tasks: Iterator[Work], sent: deque[Future[Any]]) -> bool:
        """As many as there is room for. Say whether any result is still to be taken."""
        room = min(_AHEAD * self.jobs - sum(not each.done() for each in sent), _UNTAKEN * self.jobs - len(sent))
        for task in islice(tasks, room):
            sent.append(Future())
            self._queue.put((task, sent[-1]))
        return bool(sent)

    def _work(self) -> None:
        for task, outcome in iter(self._queue.get, None):
            if outcome.set_running_or_notify_cancel():
                try:
                    outcome.set_result(self._play(task))
                except BaseException as error:
                    outcome.set_exception(error)

    def _play(self, task: Work) -> Any:
        """A failure waits for its turn, so that the games before it are kept and the same game is always blamed."""
        watch = Watch(self.watch.tell, self.watch.limit, self.stop)
        try:
            with nullcontext() if task.game.code is None else watching(watch):
                return None if self.stop[0] else task.run(self.stop)
        except PlayError as failure:
            return None if self.stop[0] else failure


def _cores() -> int:
    from joblib import cpu_count  # which knows a container's limit, but is slow to import

    return int(cpu_count())
