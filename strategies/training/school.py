"""Carrying out orders for trained bots, side by side, and keeping the bots and the trainings in progress."""

import pickle
import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import Any

from ballast.sim.compile.cache import cache_root
from ballast.sim.errors import InputError
from ballast.sim.inputs.writing import discard, write_whole
from ballast.strategies.training.arena import Course, Job
from ballast.strategies.training.orders import Order
from ballast.strategies.training.trained import Trained, read_trained

SUFFIX = ".json"
SAVE_SECONDS = 5.0
_AT_ONCE = 12  # courses, which bounds the memory

Run = Callable[[Iterator[Job]], Iterable[Any]]  # gives each job's result in order, and None for one that was stopped
Tell = Callable[[int, float, float], None]  # hears the number of bots in training, and the seconds of work done and due


def one_by_one(jobs: Iterator[Job]) -> Iterator[Any]:
    return (job.run() for job in jobs)


class School:
    """A bot is looked for in `folder`, if there is one, and then in the cache. The cache may be lost at any time."""

    def __init__(
        self,
        run: Run = one_by_one,
        tell: Tell = lambda *_: None,
        folder: Path | None = None,
        cores: Callable[[], int] = lambda: 1,
    ) -> None:
        self._run, self._tell, self._folder, self._cores = run, tell, folder, cores
        self._cache = (root := cache_root()) and root / "trained"
        self.ready: dict[str, Trained] = {}

    def ensure(self, orders: Sequence[Order]) -> None:
        """Raises KeyboardInterrupt if a job was stopped. Either way, what is in progress is kept in the cache."""
        waiting: dict[str, Order] = {}
        for order in orders:
            self._queue(order, waiting)
        bots, due = sum(not each.grade for each in waiting.values()), sum(each.seconds for each in waiting.values())
        going: dict[Order, Course] = {}
        saved_at = time.monotonic()
        try:
            while waiting or going:
                can_start = [each for each in waiting.values() if all(one.key in self.ready for one in each.needs)]
                going |= {waiting.pop(each.key): self._begin(each) for each in can_start[: _AT_ONCE - len(going)]}
                left = [each.seconds * (1 - course.progress) for each, course in going.items()]
                self._tell(bots, due - sum(left) - sum(each.seconds for each in waiting.values()), due)
                self._round(going)
                if time.monotonic() - saved_at > SAVE_SECONDS:
                    saved_at = self._save(going)
        finally:
            self._save(going)
        if due:
            self._tell(bots, due, due)

    def _queue(self, order: Order, waiting: dict[str, Order]) -> None:
        todo = [order]
        while todo:
            order = todo.pop()
            if order.key not in waiting and not self._find(order.key):
                waiting[order.key] = order
                todo += order.needs

    def _find(self, key: str) -> bool:
        for folder in filter(None, (self._folder, self._cache)):
            with suppress(OSError, InputError, UnicodeError):
                if key not in self.ready:
                    self.ready[key] = read_trained((folder / f"{key}{SUFFIX}").read_text(encoding="ascii"))
        return key in self.ready

    def _begin(self, order: Order) -> Course:
        with suppress(Exception):  # whatever is wrong with what was saved, the training can start again
            assert self._cache
            course: Course = pickle.loads((self._cache / f"{order.key}.going").read_bytes())
            return course
        return order.course(self.ready)

    def _round(self, going: dict[Order, Course]) -> None:
        cores = self._cores()
        # Where there are more courses than cores, only the last need be cut up for the cores to finish together.
        uncut = len(going) - cores + 1 if len(going) > cores else 0
        jobs = {each: going[each].jobs(each.arena, 1 if at < uncut else cores) for at, each in enumerate(going)}
        results = list(self._run(job for some in jobs.values() for job in some))
        if len(results) < sum(map(len, jobs.values())) or any(each is None for each in results):
            raise KeyboardInterrupt
        for order, some in jobs.items():
            course = going.pop(order)  # so that it is not saved if Ctrl-C comes halfway through the change
            course.take(results[: len(some)])
            del results[: len(some)]
            if course.progress < 1:
                going[order] = course
            else:
                self.ready[order.key] = read_trained(course.result().text)
                self._write(f"{order.key}{SUFFIX}", self.ready[order.key].text.encode(), f"{order.key}.going")

    def _save(self, going: dict[Order, Course]) -> float:
        for order, course in going.items():
            self._write(f"{order.key}.going", pickle.dumps(course))
        return time.monotonic()

    def _write(self, name: str, content: bytes, replaces: str | None = None) -> None:
        """Another run may be writing the same, and a full disk or a file that is held only costs the caching."""
        if not self._cache:
            return
        with suppress(OSError):
            self._cache.mkdir(exist_ok=True)
            write_whole(self._cache / name, content)
            if replaces:
                discard(self._cache / replaces)
