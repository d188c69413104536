"""`trained` against OpenSpiel's MCTS at Connect Four, where the MCTS has at least as long for a move."""

import math
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from ballast.strategies.training.arena import Arena, Contender
from ballast.strategies.training.options import NAME
from ballast.strategies.training.trained import read_trained
from benchmarks import exact
from benchmarks.common import BALLAST, EXAMPLES, timed_command
from benchmarks.speed.measuring import Row, on_cores
from benchmarks.training import arena_of, percent

GAME = EXAMPLES / "connect_four.py"
GAMES, TRIAL_GAMES = 400, 20
_FIRST_GUESS = 300  # simulations
_MARGIN = 1.05  # in the MCTS's favour, so that the games seldom need playing again


def duel(scratch: Path) -> Iterator[Row]:
    file = scratch / "duellist.json"
    timed_command(*BALLAST, "train", GAME, "--out", file)
    with on_cores(1):
        row = at_equal_time(arena_of(GAME), Contender(NAME, (), read_trained(file.read_text())), GAMES)
    yield row


def at_equal_time(arena: Arena, bot: Contender, games: int) -> Row:
    """Two short trials set the simulations. If the MCTS still took less time, all is played again with more."""
    simulations, trials = _FIRST_GUESS, [TRIAL_GAMES] * 2
    exact.against_openspiel(arena, bot, "connect_four", exact.mcts, 1)  # which loads the compiled code
    while True:
        count, ours, theirs = trials.pop() if trials else games, exact.Clock(), exact.Clock()
        opponent = partial(exact.mcts, simulations=simulations)
        scores = exact.against_openspiel(arena, bot, "connect_four", opponent, count, (ours, theirs))
        if count == games and theirs.mean >= ours.mean:
            break
        simulations = math.ceil(simulations * _MARGIN * ours.mean / theirs.mean)
    times = f"{1e3 * ours.mean:.2f} ms a move, against {1e3 * theirs.mean:.2f} ms for {simulations:,} simulations"
    return "Connect Four: `trained` against OpenSpiel’s MCTS", f"{games} games; {times}", percent(scores)
