"""Pools of worker processes. A worker takes longer to start than many a run takes, so a pool waits for the next run."""

import gc
import importlib
import multiprocessing.util
import os
import signal
import sys
import threading
import time
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from joblib.externals.loky import BrokenProcessPool, ProcessPoolExecutor

WAIT_SECONDS = 60.0  # for the next run


class Pool:
    def __init__(self, jobs: int, environment: dict[str, str] | None) -> None:
        self._inherited, self._made_at = _inherited(), time.time()
        self._workers = ProcessPoolExecutor(jobs, initializer=_serve, initargs=(os.getpid(),), env=environment)
        self._unfinished: set[Future[Any]] = set()
        self._has_started = False

    def submit(self, *call: Any) -> "Future[Any]":
        future: Future[Any] = self._workers.submit(*call)
        self._unfinished.add(future)
        self._has_started = True
        return future

    def result(self, future: "Future[Any]", seconds: float) -> Any:
        """One that fails stays unfinished, as it may have left its worker in any state."""
        result = future.result(seconds)
        self._unfinished.discard(future)
        return result

    @property
    def is_idle(self) -> bool:
        return self._has_started and not self._unfinished

    def is_as_new(self) -> bool:
        """Whether its workers still answer, and have what new ones would have."""
        if self._inherited != _inherited() or _last_edit() >= self._made_at:
            return False
        try:
            return self._workers.submit(bool, 1).result(1.0) is True
        except (BrokenProcessPool, TimeoutError):
            return False

    def close(self) -> None:
        self._workers.shutdown(kill_workers=True)


_WAITING: dict[int, tuple[Pool, threading.Timer]] = {}  # by the number of workers
_LOCK = threading.Lock()
if sys.platform != "win32":
    os.register_at_fork(after_in_child=_WAITING.clear)


@contextmanager
def hired(jobs: int, environment: dict[str, str] | None = None) -> Iterator[Pool]:
    """A pool for one run alone. It is killed afterwards, unless all that it was given came back."""
    # A child of `multiprocessing` could not end while it had workers.
    may_wait = environment is None and multiprocessing.parent_process() is None
    pool = _taken(jobs) if may_wait else None
    if pool and not pool.is_as_new():
        pool.close()
        pool = None
    pool = pool or Pool(jobs, environment)
    try:
        yield pool
    finally:
        if not (may_wait and pool.is_idle and _left_waiting(jobs, pool)):
            pool.close()


def dismiss(jobs: int | None = None) -> None:
    """End the waiting pool of so many workers, or all of them."""
    for each in [jobs] if jobs else list(_WAITING):
        if pool := _taken(each):
            pool.close()


def _taken(jobs: int) -> Pool | None:
    with _LOCK:
        if jobs not in _WAITING:
            return None
        pool, timer = _WAITING.pop(jobs)
    timer.cancel()
    return pool


def _left_waiting(jobs: int, pool: Pool) -> bool:
    with _LOCK:
        if jobs in _WAITING:
            return False
        timer = threading.Timer(WAIT_SECONDS, dismiss, (jobs,))
        timer.daemon, _WAITING[jobs] = True, (pool, timer)
        timer.start()
    return True


def _inherited() -> list[object]:
    """What a worker that started now would take from this process."""
    found: list[object] = [dict(os.environ), list(sys.path)]
    with suppress(OSError):
        found += [Path.cwd(), Path().stat().st_ino, os.fstat(1).st_ino, os.fstat(2).st_ino]  # where it works and prints
    if sys.platform == "linux":
        found.append(os.sched_getaffinity(0))
    return found


def _last_edit() -> float:
    """Of any library that this process has imported. A user's own files travel with each task."""
    latest = 0.0
    for module in list(sys.modules.values()):
        with suppress(OSError, TypeError, KeyError):
            latest = max(latest, os.path.getmtime(vars(module)["__file__"]))  # noqa: PTH204 (there are thousands)
    return latest


def _serve(parent: int) -> None:
    """Leave Ctrl-C to the parent, do not outlive it, and do not keep it waiting as it ends."""

    def watch() -> None:
        while os.getppid() == parent:
            time.sleep(1)
        os._exit(1)

    signal.signal(signal.SIGINT, signal.SIG_IGN)
    if os.name == "posix":
        threading.Thread(target=watch, daemon=True).start()
    multiprocessing.util.Finalize(None, os._exit, (0,), exitpriority=0)
    # The libraries stay to the end, so the collector of garbage need never go through them.
    gc.disable()
    importlib.import_module("ballast.experiments.running.futures")
    gc.freeze()
    gc.enable()
