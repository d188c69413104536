"""A trained bot, made ready to play."""

from dataclasses import replace
from typing import Any

from ballast.sim.compile.records import Record
from ballast.sim.defaults import fill
from ballast.sim.errors import InputError
from ballast.sim.game import AnyGame
from ballast.strategies.roster import Bot, Briefing, Options, PlainBot, numeric_options
from ballast.strategies.training.network.players import net_bot
from ballast.strategies.training.options import ABOUT, LEVELS, NAME, TrainedOptions
from ballast.strategies.training.trained import Trained


def trained_bot(
    game: AnyGame[Any], trained: Trained, options: Any, base: tuple[Bot | PlainBot, Options] | None
) -> Bot | PlainBot:
    """At the level that its options ask for. Looking ahead would hide how little an early level has learnt."""
    stage, is_last = trained.stages[options.level - 1], options.level == len(LEVELS)
    if base:
        bot = _refitted(*base, stage.options)
    else:
        bot = net_bot(game, stage.weights, trained.sharpness if is_last else 1.0, options.lookahead * is_last)
    return replace(bot, name=NAME, about=ABOUT, options=TrainedOptions)


def _refitted(bot: Bot | PlainBot, options: Options, values: dict[str, float]) -> Bot | PlainBot:
    kinds = numeric_options(bot)
    if lacking := [name for name in values if name not in kinds]:
        raise InputError(
            f"It was trained with the option {lacking[0]}, which {bot.name} does not have. Train it again."
        )
    own = options.model_copy(update={name: kinds[name].read(name, value) for name, value in values.items()})
    if isinstance(bot, PlainBot):
        return replace(bot, begin=lambda briefing, random: bot.begin(replace(briefing, options=own), random))

    def prepare(mind: Record, briefing: Briefing) -> None:
        if bot.prepare:
            bot.prepare(mind, replace(briefing, options=own))
        else:
            fill(mind, own)

    return replace(bot, prepare=prepare)
