"""The bot that plays any game, badly."""

from typing import Any

from ballast.sim.compile.jit import specialise
from ballast.sim.engine.compiled_loop import any_action
from ballast.sim.game import Game
from ballast.strategies.roster import Bot

ABOUT = "Picks any legal action with equal chance. A floor to measure other bots against, not a model of play."


def random_bot(game: Game[Any]) -> Bot:
    return Bot(
        name="random",
        about=ABOUT,
        choose=specialise(any_action, {}, (game.state, game.packed)),
    )
