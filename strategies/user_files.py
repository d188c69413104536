"""What a user's file declares: a game with its bots, or one bot."""

import inspect
from functools import cache
from typing import Any

from ballast.sim.errors import InputError, quote, unknown
from ballast.sim.game import AnyGame, Game
from ballast.sim.inputs.user_code import explain, load_module
from ballast.sim.keys.overlay import default_of
from ballast.sim.keys.params import Rules
from ballast.sim.keys.values import fold
from ballast.sim.plain import PlainGame, Position, Simultaneous
from ballast.strategies.plain_bots import bot_from
from ballast.strategies.roster import Bot, PlainBot, Roster

FOR_ANY_GAME = ("random", "search", "trained")  # the bots that the catalogue adds


@cache
def roster_in(name: str, text: str) -> Roster:
    """From `GAME`, and from `BOTS`, `STYLES` and `LEVELS` where the file has them."""
    declared = vars(load_module(name, text))
    game = declared.get("GAME")
    if not isinstance(game, Game | PlainGame):
        raise InputError(
            f"{name} declares no game. It needs `GAME = ballast.Game(…)` or `GAME = ballast.PlainGame(…)`."
        )
    _check_game(name, game)
    bots = tuple(_own_bot(name, game, each) for each in declared.get("BOTS", ()))
    styles, levels = tuple(declared.get("STYLES", ())), dict(declared.get("LEVELS", {}))
    roster = Roster(game=game, bots=bots, styles=styles, levels=levels)
    _check_default_bot(name, roster)
    return roster


def _check_game(name: str, game: AnyGame[Any]) -> None:
    if not (inspect.isclass(game.rules) and issubclass(game.rules, Rules)):
        raise InputError(f"{name}: the game’s rules must be a subclass of ballast.Rules, not {quote(game.rules)}.")
    try:
        default_of(game.rules).check()
    except Exception as error:
        raise InputError(f"The default rules cannot be used. {explain(error, name)}") from None
    if not game.verbs or isinstance(game.verbs, str) or any(verb != fold(verb) for verb in game.verbs):
        raise InputError(f"{name}: verbs must be a tuple of lower-case words, not {quote(game.verbs)}.")
    if not isinstance(game.reasons, dict) or not game.reasons:
        raise InputError(
            f"{name}: reasons must be a dict of each ending’s name and meaning, not {quote(game.reasons)}."
        )
    if isinstance(game, PlainGame) and game.hides and getattr(game.start, "imagine", None) is Position.imagine:
        at_once = inspect.isclass(game.start) and issubclass(game.start, Simultaneous)
        raise InputError(
            f"{name}: a game that hides anything needs its own `imagine`, or `search` would see it all."
            + " If its only secrets are the choices that sides make at once, leave `hides` out." * at_once
        )


def _check_default_bot(name: str, roster: Roster) -> None:
    """It may come with options, or be a file, and those are read when it is asked for."""
    spec = roster.game.default_bot
    if spec is not None and not isinstance(spec, str):
        example = getattr(spec, "__name__", "heuristic")
        raise InputError(f'{name}: default_bot takes a bot’s name in quotes, such as "{example}".')
    known = [*FOR_ANY_GAME, *(bot.name for bot in roster.bots), *roster.levels]
    if spec is not None and fold(spec.partition(":")[0]) not in known and ".py" not in spec.casefold():
        cause = unknown("bot", spec.partition(":")[0], known)
        raise InputError(f"{name}: default_bot names no bot. {cause} A bot of your own must be listed in BOTS.")


def _own_bot(name: str, game: AnyGame[Any], bot: Any) -> Bot | PlainBot:
    if inspect.isfunction(bot):
        return bot_from(bot, fold(bot.__name__), name, bot.__doc__)
    if not (isinstance(bot, Bot) and isinstance(game, Game)):
        raise InputError(f"{name}: BOTS takes functions, and for a compiled game also ballast.Bot, not {quote(bot)}.")
    return bot


@cache
def bot_in(name: str, text: str, game: str) -> PlainBot:
    module = load_module(name, text)
    choose, meant_for = getattr(module, "choose", None), getattr(module, "GAME", game)
    if not inspect.isfunction(choose):
        raise InputError(f"{name} declares no bot. It needs a function `choose(view, legal)` that returns an action.")
    if fold(meant_for) != fold(game):
        raise InputError(f"{name} is a bot for {quote(meant_for)}, as its GAME says, and not for {game}.")
    return bot_from(choose, name, name, choose.__doc__ or module.__doc__)
