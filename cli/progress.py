"""How a run is going, on standard error."""

import threading
import time
from collections.abc import Callable
from typing import Self

from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeRemainingColumn

from ballast.cli.terminal import console, say, warn
from ballast.experiments.running.runner import Watcher

_PATIENCE = 2  # seconds before a slow stage is worth a word
_FIRST_LINE, _LONGEST_GAP = 3, 60  # seconds; the gap between lines doubles from the one to the other
_FEWEST_REPORTS, _SHORTEST_SPAN = 8, 1  # the tasks, and the seconds of them, below which a pace says nothing


def duration(seconds: float) -> str:
    """A guess at a time, no more exact than it deserves."""
    if seconds < 7.5:
        return "a few seconds"
    if seconds < 57.5:
        return f"about {5 * round(seconds / 5)} seconds"
    for unit, size, most in (("minute", 60, 90), ("hour", 3600, 48)):
        if seconds < size * most:
            count = round(seconds / size)
            return f"about {count} {unit}{'s' * (count > 1)}"
    return f"about {round(seconds / 86400):,} days"


class Log:
    """Progress in words, for when there is no terminal to draw a bar on.

    A study plans its games in rounds, and never says which is the last. So a line speaks only of those planned so far.
    """

    def __init__(self, clock: Callable[[], float]) -> None:
        self._clock = clock
        self._rounds = self._size = self._done = self._played = 0  # `_size` and `_done` are of the present round
        self._reports: list[tuple[float, int]] = []  # the time and `_done` as each of the round's tasks ended
        self._due = self._began = 0.0
        self._search: tuple[int, int] | None = None
        self._gap = _FIRST_LINE

    def expect(self, games: int) -> None:
        if not games:
            return
        if not self._rounds:
            self._began = self._clock()
            self._due = self._began + self._gap
        self._rounds, self._size, self._done, self._reports = self._rounds + 1, games, 0, []

    def search(self, tried: int, most: int) -> None:
        self._search = (tried, most) if tried < most else None

    def advance(self, games: int) -> str | None:
        """A line, if one is due."""
        self._done, self._played, now = self._done + games, self._played + games, self._clock()
        self._reports.append((now, self._done))
        if now < self._due:
            return None
        self._gap = min(2 * self._gap, _LONGEST_GAP)
        self._due = now + self._gap
        if self._search and self._search[0]:
            tried, most = self._search
            left = duration((now - self._began) * (most - tried) / tried)
            return (
                f"{tried:,} of at most {most:,} rule sets are tried: {100 * tried // most}% done. "
                f"If it tries them all, the search has {left} left, and then the finalists are played."
            )
        state = f"{100 * self._done // self._size}% done"
        if self._done < self._size:
            state += self._time_left()
        if self._rounds == 1:
            return f"{self._played:,} of the {self._size:,} games planned so far are played: {state}."
        return (
            f"{self._played:,} games are played. The latest {self._size:,} are {state}. "
            "More may follow, so the total is not known yet."
        )

    def _time_left(self) -> str:
        """From the later half of the round's tasks, as the first ones wait for code to load and workers to start."""
        (then, before), (now, done) = self._reports[(len(self._reports) - 1) // 2], self._reports[-1]
        if len(self._reports) < _FEWEST_REPORTS or now - then < _SHORTEST_SPAN:
            return "; it is too soon to say how long is left"
        return f", with {duration((now - then) * (self._size - done) / (done - before))} left"


class TrainingLog:
    """How long some trainings have left: by their steps at first, and then by their pace on this machine."""

    def __init__(self, clock: Callable[[], float], done: float) -> None:
        self._clock, self._gap = clock, 5 * _FIRST_LINE
        self._marks = [(clock(), done)]
        self._due = 0.0

    def state(self, bots: int, done: float, due: float, cores: int) -> tuple[str, bool]:
        """A line, and whether it is time to print one."""
        now, what = self._clock(), f"Training {bots:,} bot{'s' * (bots > 1)}" if bots else "Trying the trained bots"
        self._marks += [(now, done)] * (done > self._marks[-1][1])
        then, before = self._marks[len(self._marks) // 2]
        is_known = len(self._marks) >= _FEWEST_REPORTS and done > before and now - then > _SHORTEST_SPAN
        left = duration((due - done) * ((now - then) / (done - before) if is_known else 1 / cores))
        text = f"{what}: {100 * done / due:.0f}% done, with {left} left."
        if now < self._due:
            return text, False
        text = text if self._due else f"{what} should take {left} on {cores:,} core{'s' * (cores > 1)}."
        self._due, self._gap = now + self._gap, min(2 * self._gap, _LONGEST_GAP)
        return text, True


class Bar(Watcher):
    def __init__(self, clock: Callable[[], float] = time.monotonic) -> None:
        out = console(errors=True)
        columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn(), TimeRemainingColumn()
        self._progress = Progress(
            *columns, console=out, transient=True, disable=not out.is_terminal, redirect_stdout=False
        )
        self._task = self._progress.add_task("", total=None)
        self._played = self._expected = self._foreseen = 0
        self._share = 0.0
        self._logged: set[str] = set()
        self._log, self._clock = Log(clock), clock
        self._training: TrainingLog | None = None
        self._word = threading.Timer(0, lambda: None)

    def __enter__(self) -> Self:
        if not self._progress.disable:
            self._progress.start()
        return self

    def __exit__(self, *_: object) -> None:
        self._word.cancel()
        if not self._progress.disable:
            self._progress.stop()

    def warn(self, text: str) -> None:
        warn(text)

    def stage(self, text: str, slow: bool = False) -> None:
        self._progress.update(self._task, description=text)
        self._word.cancel()
        if slow and self._progress.disable:
            self._word = threading.Timer(_PATIENCE, self._log_once, [text])
            self._word.start()

    def _log_once(self, text: str) -> None:
        if text not in self._logged:
            self._logged.add(text)
            say(text, errors=True)

    def search(self, tried: int, most: int) -> None:
        self._log.search(tried, most)

    def train(self, bots: int, done: float, due: float, cores: int) -> None:
        self._word.cancel()
        if done >= due:
            self._training = None
            self._progress.reset(self._task, total=None)
            return
        is_first, self._training = not self._training, self._training or TrainingLog(self._clock, done)
        text, is_due = self._training.state(bots, done, due, cores)
        self._progress.update(self._task, description=text, completed=done, total=due)
        if is_due and (is_first or self._progress.disable) and due > _PATIENCE:
            say(text, errors=True)

    def first_figures(self, text: str) -> None:
        say(text, errors=True)

    def foresee(self, share: float) -> None:
        self._share = share

    def expect(self, games: int) -> None:
        """Games that were foreseen are counted already."""
        self._word.cancel()
        counted, more = min(games, self._foreseen), int(self._share * games)
        games, self._foreseen, self._share = games - counted + more, self._foreseen - counted + more, 0.0
        self._expected += games
        self._log.expect(games)
        self.advance(0)

    def advance(self, games: int) -> None:
        self._played += games
        text = f"{self._played:,} of {self._expected:,} games played"
        self._progress.update(self._task, description=text, completed=self._played, total=self._expected or None)
        if self._progress.disable and games and (line := self._log.advance(games)):
            say(line, errors=True)
