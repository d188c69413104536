"""A first run compiles on two cores: this process takes a bundled game's bots, and another its loop and its rules.

Numba compiles one thing at a time in a process. The other only fills the cache, so if it fails, that work is done here.
"""

import subprocess
import sys
from contextlib import ExitStack, suppress
from typing import Any

from ballast.experiments.running.tasks import Task
from ballast.sim.compile.cache import cache_root
from ballast.sim.engine.compiled import Player, engine_for
from ballast.sim.engine.starting import new_match
from ballast.sim.game import Game
from ballast.strategies.catalogue import find_game


def compile_bots(task: Task) -> None:
    """If any of them is missing from the cache, the loop is there too by the time that this returns."""
    from numba.core import event

    game, others = find_game(task.game), list[subprocess.Popen[bytes]]()
    if task.game.code is not None or not (isinstance(game, Game) and cache_root()):
        return

    class Listener(event.Listener):  # type: ignore[misc]
        def on_start(self, _event: Any) -> None:
            if not others:
                with suppress(OSError):
                    others.append(ending.enter_context(_start(task.game.name)))
                    ending.callback(others[0].kill)

        def on_end(self, _event: Any) -> None:
            pass

    with ExitStack() as ending, event.install_listener("numba:compile", Listener()):
        engine_for(game).choosers([each for each in task.seat()[1] if isinstance(each, Player)])
        for other in others:
            other.wait()


def _start(name: str) -> subprocess.Popen[bytes]:
    line, silent = [sys.executable, "-P", "-m", __name__, name], subprocess.DEVNULL
    return subprocess.Popen(line, stdin=silent, stdout=silent, stderr=silent)


def _compile_rules(name: str) -> None:
    """The loop, and then the kernels that a replay calls."""
    game = find_game(name)
    assert isinstance(game, Game)
    engine_for(game).warm(())
    match = new_match(game, game.rules(), 0, 0)
    match.standing(0)
    match.apply(match.legal()[0])


if __name__ == "__main__":
    _compile_rules(sys.argv[1])
