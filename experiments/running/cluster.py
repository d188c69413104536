"""Playing on the workers of a Dask scheduler. Tasks and rows travel whole, so no disk is shared."""

import logging
import time
from collections.abc import Callable
from concurrent.futures import CancelledError
from dataclasses import dataclass
from typing import Any

import numba

from ballast.experiments.running.futures import POLL_SECONDS, Windowed, play_afar
from ballast.experiments.running.tasks import Work, engine_stamp
from ballast.sim.errors import InputError, PlayError
from ballast.strategies.catalogue import Origin

try:
    import distributed
except ImportError:
    raise InputError('--cluster needs Dask. In Ballast’s folder, run: pip install ".[cluster]"') from None

CONNECT_SECONDS = 5
_RECOUNT_SECONDS = 2
_MOST_DEATHS = 5


def stamp_of(game: Origin) -> str:
    return f"engine {engine_stamp(game)} on Numba {numba.__version__}"


def play_if_alike(stamp: str, task: Work) -> Any:
    """Checked with every task, as a worker may join at any time."""
    if stamp_of(task.game) != stamp:
        raise InputError(_other_code(distributed.get_worker().address, stamp_of(task.game), stamp))
    return play_afar(task)


def _other_code(worker: str, theirs: object, ours: str) -> str:
    has = theirs if isinstance(theirs, str) else f"no Ballast that can play this game ({theirs!r})"
    return (
        f"The worker at {worker} runs other code: it has {has}, and this machine has {ours}. Install the same on both."
    )


@dataclass
class _Flight:
    future: Any
    deaths: int = 0


class Cluster(Windowed):
    task_seconds = 1.0  # a scheduler handles only so many tasks a second

    def __init__(self, address: str, game: Origin, warn: Callable[[str], None]) -> None:
        super().__init__()
        self.address, self._warn, self._stamp = address, warn, stamp_of(game)
        self.jobs, self._counted_at = 1, 0.0
        chatter = logging.getLogger("distributed.client")
        self.resources.callback(chatter.setLevel, chatter.level)
        chatter.setLevel(logging.CRITICAL)
        try:
            self._client = distributed.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (OSError, ValueError, TypeError, distributed.comm.CommClosedError):
            self.resources.close()
            raise InputError(
                f"No Dask scheduler answered at {address} within {CONNECT_SECONDS} seconds. "
                "Check the address, as in tcp://HOST:8786, and that `dask scheduler` is running there."
            ) from None
        self.resources.callback(self._client.close, timeout=2)
        for worker, theirs in self._client.run(stamp_of, game, on_error="return").items():
            if theirs != self._stamp:
                self.resources.close()
                raise InputError(_other_code(worker, theirs, self._stamp))

    def window(self) -> int:
        if time.monotonic() - self._counted_at > _RECOUNT_SECONDS:
            had, self._counted_at = self.jobs, time.monotonic()
            self.jobs = sum(self._reaching(self._client.nthreads).values())
            if had and not self.jobs:
                self._warn(f"The scheduler at {self.address} has no workers. Waiting for one to join.")
        return 3 * max(1, self.jobs)

    def submit(self, task: Work) -> _Flight:
        return _Flight(self._reaching(lambda: self._client.submit(play_if_alike, self._stamp, task, pure=False)))

    def collect(self, task: Work, future: _Flight) -> Any:
        try:
            done = self._reaching(lambda: self._result(future.future))
        except distributed.KilledWorker:
            future.future, future.deaths = self.submit(task).future, future.deaths + 1
            if future.deaths == _MOST_DEATHS:
                raise PlayError("Every worker that is given one of these games dies. See the workers’ logs.") from None
            raise TimeoutError from None
        except InputError as refusal:
            raise PlayError(str(refusal)) from None
        return done

    def _result(self, future: Any) -> Any:
        """Only the wait is timed, so that a slow transfer of rows is not begun again and again."""
        with self._client.as_current():
            distributed.wait(future, POLL_SECONDS)
        return future.result()

    def _reaching(self, call: Callable[[], Any]) -> Any:
        try:
            if self._client.status != "running":
                raise CancelledError
            return call()
        except TimeoutError:
            raise
        except (OSError, CancelledError, distributed.client.ClosedClientError):
            raise PlayError(f"The scheduler at {self.address} was lost.") from None
