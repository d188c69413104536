"""The one place that turns a name into a game or a bot."""

import importlib
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from types import ModuleType
from typing import Any

from ballast.sim.engine import Player
from ballast.sim.errors import InputError, quote, unknown, within
from ballast.sim.files import Files
from ballast.sim.game import Game
from ballast.sim.overlay import build, read_layer
from ballast.sim.params import Rules
from ballast.sim.values import fold
from ballast.strategies.random_bot import random_bot
from ballast.strategies.roster import Bot, Briefing, Options, Roster
from ballast.strategies.search import search_bot

# Each game's module, which holds its ROSTER. It is imported only when the game is asked for.
GAMES = {"naval": "ballast.strategies.naval.roster", "partial-turn": "ballast.strategies.partial_turn.roster"}


@dataclass(frozen=True, eq=False)
class Entrant:
    """A bot with its options read, but not yet fitted to a rule set."""

    spec: str
    game: Game[Any]
    bot: Bot
    options: Options
    forbidden: int

    def player(self, rules: Rules, sides: Iterable[int]) -> Player:
        """The bot made ready for these rules, on any of these sides (from 0)."""
        with within(f"Bot {self.spec}"):
            memory = self.bot.first_memory(Briefing(self.options, rules, self.game.pack(rules), tuple(sides)))
        return Player(self.bot.choose, memory, self.options.blunder, self.forbidden)


def _module_of(game: object) -> ModuleType:
    modules = {fold(name): module for name, module in GAMES.items()}
    if fold(game) not in modules:
        raise unknown("game", game, GAMES)
    return importlib.import_module(modules[fold(game)])


def find_roster(game: object) -> Roster:
    roster: Roster = _module_of(game).ROSTER
    return roster


def source_of(game: object) -> Path:
    """The file that declares a game's roster."""
    return Path(str(_module_of(game).__file__))


def find_game(game: object) -> Game[Any]:
    return find_roster(game).game


@cache
def bots_of(roster: Roster) -> dict[str, Bot]:
    return {bot.name: bot for bot in (random_bot(roster.game), *roster.bots, search_bot(roster.game, roster.guide))}


def find_bot(roster: Roster, spec: object, files: Files | None = None) -> Entrant:
    """The bot that a spec such as `heuristic` or `heuristic:blunder=0.1,forbid=fire+join` names."""
    if not isinstance(spec, str):
        raise InputError(f"A bot is named by text such as heuristic:blunder=0.1, not by {quote(spec)}.")
    name, given = split_spec(spec)
    settings: dict[str, str] = {}
    if name in roster.levels:
        name, settings = split_spec(roster.levels[name])
    bots = bots_of(roster)
    if name not in bots:
        raise unknown("bot", name, [*bots, *roster.levels])
    bot = bots[name]
    with within(f"Bot {spec}"):
        options = build(bot.options, *(read_layer(bot.options, layer, files, "option") for layer in (settings, given)))
        return Entrant(spec.strip(), roster.game, bot, options, _verb_mask(roster.game, options.forbid))


def split_spec(spec: str) -> tuple[str, dict[str, str]]:
    """A spec's name, and its options as they were typed."""
    name, _, rest = spec.partition(":")
    options: dict[str, str] = {}
    for item in rest.split(",") if rest.strip() else ():
        key, equals, value = item.partition("=")
        if not equals:
            raise InputError(f"Bot {spec}: {quote(item)} is not an option. Write them as name:key=value,key=value.")
        if fold(key) in options:
            raise InputError(f"Bot {spec}: {key.strip()} is given twice. Keep one.")
        options[fold(key)] = value.strip()
    return fold(name), options


def _verb_mask(game: Game[Any], forbid: str | None) -> int:
    mask = 0
    for verb in forbid.split("+") if forbid is not None else ():
        if fold(verb) not in game.verbs:
            raise InputError(f"forbid: {unknown('verb', verb, game.verbs)}")
        mask |= 1 << game.verbs.index(fold(verb))
    return mask


def default_bot(roster: Roster) -> str:
    """A game with no bots of its own is played at random, which is fast; `search` is there on request."""
    return "heuristic" if "heuristic" in bots_of(roster) else "random"


def with_option(spec: str, option: str, value: str) -> str:
    """A spec with one option set. Verbs to forbid are added to those that it has."""
    options = split_spec(spec)[1]
    options[option] = f"{options[option]}+{value}" if option == "forbid" and option in options else value
    return f"{spec.partition(':')[0].strip()}:{','.join(f'{key}={each}' for key, each in options.items())}"
