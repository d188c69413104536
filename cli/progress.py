"""How a run is going, on standard error."""

import threading
import time
from typing import Self

from rich.progress import BarColumn, Progress, SpinnerColumn, TextColumn, TimeRemainingColumn

from ballast.cli.terminal import console, say, warn
from ballast.experiments.running.runner import Watcher

_PATIENCE = 2  # seconds before a slow stage is worth a word
_LOG_SECONDS = 30  # between lines, where there is no terminal to draw a bar on


class Bar(Watcher):
    def __init__(self) -> None:
        out = console(errors=True)
        columns = SpinnerColumn(), TextColumn("{task.description}", markup=False), BarColumn(), TimeRemainingColumn()
        self._progress = Progress(
            *columns, console=out, transient=True, disable=not out.is_terminal, redirect_stdout=False
        )
        self._task = self._progress.add_task("", total=None)
        self._played = self._expected = 0
        self._logged: set[str] = set()
        self._logged_at = time.monotonic()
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

    def expect(self, games: int) -> None:
        self._word.cancel()
        self._expected += games
        self.advance(0)

    def advance(self, games: int) -> None:
        self._played += games
        text = f"{self._played:,} of {self._expected:,} games played"
        self._progress.update(self._task, description=text, completed=self._played, total=self._expected or None)
        if self._progress.disable and time.monotonic() - self._logged_at > _LOG_SECONDS:
            self._logged_at = time.monotonic()
            say(text, errors=True)
