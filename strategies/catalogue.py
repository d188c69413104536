"""The one place that turns a name into a game or a bot."""

import importlib
import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from types import ModuleType
from typing import Any

from ballast.sim.compile.cache import sources
from ballast.sim.engine.compiled import Player
from ballast.sim.engine.match import PlainPlayer
from ballast.sim.errors import InputError, quote, unknown, within
from ballast.sim.game import AnyGame, Game
from ballast.sim.games.openspiel import game as openspiel
from ballast.sim.games.openspiel.library import is_openspiel, version
from ballast.sim.inputs.code import read_code
from ballast.sim.inputs.files import Files
from ballast.sim.inputs.user_code import is_code
from ballast.sim.keys.overlay import build, read_layer
from ballast.sim.keys.params import Rules
from ballast.sim.keys.values import fold
from ballast.sim.plain import bar_to_search
from ballast.sim.seating import Seating
from ballast.strategies import plain_bots
from ballast.strategies.random_bot import random_bot
from ballast.strategies.roster import Bot, Briefing, Options, PlainBot, Roster
from ballast.strategies.search import search_bot
from ballast.strategies.user_files import bot_in, roster_in

# Each game's module, which holds its ROSTER. It is imported only when the game is asked for.
GAMES = {"naval": "ballast.strategies.naval.roster", "partial-turn": "ballast.strategies.partial_turn.roster"}

_FILE_SPEC = re.compile(r"\s*([^=]*?\.py)\s*(?::(.*))?", re.IGNORECASE | re.DOTALL)


@dataclass(frozen=True)
class Origin:
    """Enough to find a game in any process: a bundled game's name, or a file's name and its `Code`."""

    name: str
    code: str | None = None


@dataclass(frozen=True, eq=False)
class Entrant:
    """A bot with its options read, but not yet fitted to a rule set."""

    spec: str
    game: AnyGame[Any]
    bot: Bot | PlainBot
    options: Options
    forbidden: int

    def plays_as(self, other: "Entrant") -> bool:
        """Whether the two specs are names for one way of playing."""
        return (self.bot, self.options) == (other.bot, other.options)

    def player(self, rules: Rules, sides: Iterable[int]) -> Player | PlainPlayer:
        """The bot made ready for these rules, on any of these sides (from 0)."""
        if self.bot is plain_bots.SEARCH and (bar := bar_to_search(self.game, rules)):
            raise InputError(f"search cannot play {self.game.title}: {bar}. Use random, or a bot of your own.")
        if isinstance(self.bot, PlainBot):
            begin = partial(self.bot.begin, Briefing(self.options, rules, None, tuple(sides)))
            return PlainPlayer(begin, self.options.blunder, self.forbidden)
        assert isinstance(self.game, Game)
        with within(f"Bot {self.spec}"):
            memory = self.bot.first_memory(Briefing(self.options, rules, self.game.pack(rules), tuple(sides)))
        return Player(self.bot.choose, memory, self.options.blunder, self.forbidden)


def players_of(line_up: Sequence[Entrant], rules: Rules, seating: Seating) -> list[Player | PlainPlayer]:
    """The player for each place. A bot that takes the same sides in several places is made ready once."""
    seated = [(entrant, seating.sides_of(place)) for place, entrant in enumerate(line_up)]
    ready = {(entrant, sides): entrant.player(rules, sides) for entrant, sides in dict.fromkeys(seated)}
    return [ready[each] for each in seated]


def origin_of(game: object, files: Files | None = None) -> Origin:
    """Find a game by its name or its file's path, running none of its code."""
    if isinstance(game, Origin):
        return game
    if is_openspiel(game):
        return Origin(openspiel.proper_name(str(game)))
    if is_code(game):
        return Origin(str(game).strip(), read_code(files or Files(), str(game).strip()))
    names = {fold(name): name for name in GAMES}
    if fold(game) not in names:
        others = "A game of your own is a file that ends in .py. One of OpenSpiel’s is openspiel:NAME."
        raise InputError(f"{unknown('game', game, GAMES)} {others}")
    return Origin(names[fold(game)])


def _module_of(origin: Origin) -> ModuleType:
    return importlib.import_module(GAMES[origin.name])


@cache
def _openspiel_roster(name: str) -> Roster:
    return Roster(game=openspiel.game_named(name))


def find_roster(game: object) -> Roster:
    origin = origin_of(game)
    if is_openspiel(origin.name):
        return _openspiel_roster(origin.name)
    roster: Roster = _module_of(origin).ROSTER if origin.code is None else roster_in(origin.name, origin.code)
    return roster


def code_of(origin: Origin) -> list[str]:
    """The texts of the files that make a game and its own bots."""
    if is_openspiel(origin.name):
        return [version(), *sources(Path(openspiel.__file__))]
    return sources(Path(str(_module_of(origin).__file__))) if origin.code is None else [origin.code]


def find_game(game: object) -> AnyGame[Any]:
    return find_roster(game).game


@cache
def bots_of(roster: Roster) -> dict[str, Bot | PlainBot]:
    game = roster.game
    weakest, strongest = (
        (random_bot(game), search_bot(game, roster.guide))
        if isinstance(game, Game)
        else (plain_bots.RANDOM, plain_bots.SEARCH)
    )
    return {bot.name: bot for bot in (weakest, *roster.bots, strongest)}


def find_bot(roster: Roster, spec: object, files: Files | None = None) -> Entrant:
    """The bot that a spec such as `heuristic:blunder=0.1,forbid=fire+join` or `my_bot.py` names."""
    if not isinstance(spec, str | Path):
        raise InputError(f"A bot is named by text such as heuristic:blunder=0.1, not by {quote(spec)}.")
    spec, files = str(spec).strip(), files or Files()
    name, given = split_spec(spec)
    settings: dict[str, str] = {}
    if name in roster.levels:
        name, settings = split_spec(roster.levels[name])
    bots = bots_of(roster)
    if name not in bots and not is_code(name):
        raise unknown("bot", name, [*bots, *roster.levels])
    bot = bots.get(name) or bot_in(name, read_code(files, name), roster.game.name)
    with within(f"Bot {spec}"):
        options = build(bot.options, *(read_layer(bot.options, layer, files, "option") for layer in (settings, given)))
        return Entrant(spec, roster.game, bot, options, _verb_mask(roster.game, options.forbid))


def name_in(spec: str) -> str:
    """A spec's name or its file's path, which may have a colon of its own."""
    found = _FILE_SPEC.fullmatch(spec)
    return found[1] if found else fold(spec.partition(":")[0])


def split_spec(spec: str) -> tuple[str, dict[str, str]]:
    """A spec's name, and its options as they were typed."""
    found = _FILE_SPEC.fullmatch(spec)
    rest = (found[2] or "") if found else spec.partition(":")[2]
    options: dict[str, str] = {}
    for item in rest.split(",") if rest.strip() else ():
        key, equals, value = item.partition("=")
        if not equals:
            raise InputError(f"Bot {spec}: {quote(item)} is not an option. Write them as name:key=value,key=value.")
        if fold(key) in options:
            raise InputError(f"Bot {spec}: {key.strip()} is given twice. Keep one.")
        options[fold(key)] = value.strip()
    return name_in(spec), options


def _verb_mask(game: AnyGame[Any], forbid: str | None) -> int:
    mask = 0
    for verb in forbid.split("+") if forbid is not None else ():
        if fold(verb) not in game.verbs:
            raise InputError(f"forbid: {unknown('verb', verb, game.verbs)}")
        mask |= 1 << game.verbs.index(fold(verb))
    return mask


def default_bot(roster: Roster) -> str:
    """A game with no bots of its own is played at random, which is fast; `search` is there on request."""
    return roster.game.default_bot or ("heuristic" if "heuristic" in bots_of(roster) else "random")


def with_option(spec: str, option: str, value: str) -> str:
    """A spec with one option set. Verbs to forbid are added to those that it has."""
    options = split_spec(spec)[1]
    options[option] = f"{options[option]}+{value}" if option == "forbid" and option in options else value
    return f"{name_in(spec)}:{','.join(f'{key}={each}' for key, each in options.items())}"
