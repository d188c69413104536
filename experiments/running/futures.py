"""Executors that hand tasks to other processes, and keep a window of them in flight."""

import gc
import os
import signal
import threading
import time
from abc import abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from itertools import islice
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from joblib import cpu_count
from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

from ballast.experiments.running.executors import Executor
from ballast.experiments.running.parcels import Parcel
from ballast.experiments.running.post import Inbox, Post
from ballast.experiments.running.tasks import Task, Work
from ballast.sim.compile.records import Array
from ballast.sim.engine.alarms import Alarm
from ballast.sim.errors import CodeFailed, PlayError
from ballast.sim.inputs.code import codes_among
from ballast.sim.inputs.user_code import is_code
from ballast.strategies.catalogue import Origin

POLL_SECONDS = 0.1


class FileWanted(Exception):
    """A task's code asked for a file that was not sent. It is played where the originals are, which records it."""


def play_afar(task: Work) -> Any:
    codes = codes_among([task.game.code, *dict(task.files).values()])
    try:
        return task.run()
    finally:
        if any(code.readings.failure for code in codes):
            raise FileWanted from None


def _play_and_reply(task: Work, file: Path) -> Parcel:
    return Parcel(play_afar(task), file)


Guard = Callable[[float | None], AbstractContextManager[None]]  # watches a worker's thread, given the limit


@dataclass(frozen=True)
class _Watched:
    work: Work
    guard: Guard
    limit: float | None

    @property
    def game(self) -> Origin:
        return self.work.game

    @property
    def files(self) -> tuple[tuple[str, str], ...]:
        return self.work.files

    def run(self, stop: Array | None = None) -> Any:
        is_own = is_code(self.game.name) or codes_among(dict(self.files).values())
        with self.guard(self.limit) if is_own else nullcontext():
            return self.work.run(stop)


class Windowed(Executor):
    guard: Guard

    @abstractmethod
    def alarms(self) -> Iterable[Alarm]:
        """What the guards have sent since it was last asked."""

    @abstractmethod
    def window(self) -> int:
        """How many tasks to keep in flight."""

    @abstractmethod
    def submit(self, task: Work) -> Any: ...

    @abstractmethod
    def collect(self, task: Work, future: Any) -> Any:
        """The result, or TimeoutError after POLL_SECONDS."""

    def warm(self, task: Task) -> None:
        """Workers compile for themselves, and those on one machine share a cache."""

    def run(self, tasks: Iterator[Work]) -> Iterator[Any]:
        flying: deque[tuple[_Watched, Any, int]] = deque()
        played_here, watched = 0, (_Watched(task, self.guard, self.watch.limit) for task in tasks)
        while not self.stop[0]:
            more = islice(watched, max(0, self.window() - len(flying)))
            flying.extend((task, self.submit(task), played_here) for task in more)
            if not flying:
                return
            task, future, sent_after = flying[0]
            try:
                done = self.collect(task, future)
            except TimeoutError:
                self._pass_on_alarms()
                continue
            except FileWanted:
                if sent_after < played_here:  # the file may have been read since
                    flying[0] = task, self.submit(task), played_here
                    continue
                done, played_here = task.work.run(self.stop), played_here + 1
            flying.popleft()
            yield done

    def _pass_on_alarms(self) -> None:
        for alarm in self.alarms():
            if alarm.is_last:
                raise CodeFailed(alarm.text)
            self.watch.tell(alarm)


class Processes(Windowed):
    """For games and bots in plain Python, which hold the interpreter's lock."""

    def __init__(self, jobs: int | None, environment: dict[str, str] | None = None) -> None:
        super().__init__()
        self.jobs = jobs or int(cpu_count())
        folder = Path(self.resources.enter_context(TemporaryDirectory(prefix="ballast-", ignore_cleanup_errors=True)))
        self.guard, self._inbox = Post(folder), Inbox(folder)
        self._pool = ProcessPoolExecutor(self.jobs, initializer=_serve, initargs=(os.getpid(),), env=environment)
        self.resources.callback(self._pool.shutdown, kill_workers=True)
        self._folder, self._free = folder, list[Path]()  # of the files that parcels go in
        self._files: dict[Any, Path] = {}  # by future

    def alarms(self) -> Iterable[Alarm]:
        return self._inbox.read(self.watch.limit)

    def window(self) -> int:
        return 2 * self.jobs + 1  # what the pool's queue holds; it fails noisily if it is killed with more

    def submit(self, task: Work) -> Any:
        file = self._free.pop() if self._free else self._folder / f"{len(self._files)}.parcel"
        try:
            future = self._pool.submit(_play_and_reply, Parcel(task, file), file)
        except BrokenProcessPool:
            raise _died() from None
        self._files[future] = file
        return future

    def collect(self, task: Work, future: Any) -> Any:
        try:
            result = future.result(POLL_SECONDS)
        except BrokenProcessPool:
            if self.stop[0]:
                return None
            raise _died() from None
        self._free.append(self._files.pop(future))
        return result


def _died() -> PlayError:
    return PlayError("A worker process died. If a file of your own is playing, `ballast check FILE` may show why.")


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, and do not outlive it."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
    gc.freeze()  # the libraries stay to the end, so the collector of garbage need never go through them
