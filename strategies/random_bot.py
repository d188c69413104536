"""The bot that plays any game, badly."""

from typing import Any

from ballast.sim.compile.jit import generic, specialise
from ballast.sim.compile.records import Array, Record
from ballast.sim.game import Game
from ballast.sim.streams import below
from ballast.strategies.roster import Bot

ABOUT = "Picks any legal action with equal chance. A floor to measure other bots against, not a model of play."


@generic
def choose(public: Record, private: Record, rules: Record, actions: Array, seat: Record, memory: Array) -> int:
    return below(seat.stream, len(actions))


def random_bot(game: Game[Any]) -> Bot:
    return Bot(
        name="random",
        about=ABOUT,
        choose=specialise(choose, {}, (game.state, game.packed)),
    )
