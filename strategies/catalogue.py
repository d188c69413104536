"""The one place that turns a name into a game or a bot."""

import importlib
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cache, lru_cache, partial
from pathlib import Path
from types import ModuleType
from typing import TYPE_CHECKING, Any

from ballast.sim.compile.cache import sources
from ballast.sim.engine.card_sets import ban_of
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
from ballast.strategies.forbidding import cards_in, verb_mask
from ballast.strategies.random_bot import random_bot
from ballast.strategies.roster import Bot, Briefing, Options, PlainBot, Roster, numeric_options
from ballast.strategies.search import search_bot
from ballast.strategies.training import options as training
from ballast.strategies.user_files import bot_in, roster_in

if TYPE_CHECKING:
    from ballast.strategies.training.trained import Trained

# Each game's module, which holds its ROSTER. It is imported only when the game is asked for.
GAMES = {"naval": "ballast.strategies.naval.roster", "partial-turn": "ballast.strategies.partial_turn.roster"}

# It stands for the bot until that is trained for a rule set, and plays at random where it is only being checked.
UNTRAINED = replace(plain_bots.RANDOM, name=training.NAME, about=training.ABOUT, options=training.TrainedOptions)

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
    banned: tuple[str, ...] = ()  # the names of cards
    # Of a bot that is to be trained: the one whose options it refits, and the one that it is to beat.
    base: "Entrant | None" = None
    target: "Entrant | None" = None
    trained: "Trained | None" = None  # once it is

    @property
    def needs_training(self) -> bool:
        return self.bot is UNTRAINED

    @property
    def trainings(self) -> int:
        """How many it needs for a series. A rival needs one for each of its target's."""
        usual = max(1, self.target.trainings) if self.target else training.TRAININGS
        return vars(self.options)["trainings"] or usual if self.needs_training else 0

    @property
    def is_plain(self) -> bool:
        """Whether it plays in plain Python, or is trained against a bot that does."""
        if self.needs_training:
            return not isinstance(self.game, Game) or any(each and each.is_plain for each in (self.base, self.target))
        return isinstance(self.bot, PlainBot)

    @property
    def action_steps(self) -> float:
        """`search` plays up to its budget of actions for each of its own."""
        if self.needs_training:
            return self.base.action_steps if self.base else UNTRAINED.action_steps if self.is_plain else 3.0
        return self.bot.action_steps * (getattr(self.options, "budget", 1) if self.bot.name == "search" else 1)

    def refitted(self, values: Mapping[str, float]) -> "Entrant":
        """With these options, and without blunders or forbidden verbs."""
        options = self.options.model_copy(update={**values, "blunder": 0.0, "forbid": None})
        return replace(self, options=options, forbidden=0)

    @property
    def trains_without(self) -> tuple[str, ...]:
        """A rival is trained under its ban of cards. For any other bot, a ban is only for play."""
        return self.banned if self.target else ()

    def taught(self, trained: "Trained") -> "Entrant":
        from ballast.strategies.training.playing import trained_bot

        base = (self.base.bot, self.base.options) if self.base else None
        return replace(self, bot=trained_bot(self.game, trained, self.options, base), target=None, trained=trained)

    def plays_as(self, other: "Entrant") -> bool:
        """Whether the two specs are names for one way of playing."""
        is_one_bot = self.bot is other.bot or self.bot.options is other.bot.options is training.TrainedOptions
        return is_one_bot and self.options == other.options

    def player(self, rules: Rules, sides: Iterable[int]) -> Player | PlainPlayer:
        """The bot made ready for these rules, on any of these sides (from 0)."""
        if self.bot is plain_bots.SEARCH and (bar := bar_to_search(self.game, rules)):
            raise InputError(f"search cannot play {self.game.title}: {bar}. Use random, or a bot of your own.")
        with within(f"Bot {self.spec}: forbid"):
            ban = ban_of(self.game, rules, self.banned)
        if isinstance(self.bot, PlainBot):
            begin = partial(self.bot.begin, Briefing(self.options, rules, None, tuple(sides)))
            return PlainPlayer(begin, self.options.blunder, self.forbidden, ban)
        assert isinstance(self.game, Game)
        with within(f"Bot {self.spec}"):
            memory = self.bot.first_memory(Briefing(self.options, rules, self.game.pack(rules), tuple(sides)))
        bot = self.bot
        return Player(bot.choose, memory, self.options.blunder, self.forbidden, bot.renewed, bot.tells_chances, ban)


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
    bots = {training.NAME: UNTRAINED} | bots_of(roster)
    if name not in bots and not is_code(name):
        raise unknown("bot", name, [*bots, *roster.levels])
    bot = bots.get(name) or bot_in(name, read_code(files, name), roster.game.name)
    with within(f"Bot {spec}"):
        options = build(bot.options, *(read_layer(bot.options, layer, files, "option") for layer in (settings, given)))
        forbidden = verb_mask(roster.game, options.forbid), cards_in(options.forbid)
        entrant = Entrant(spec, roster.game, bot, options, *forbidden)
        return _to_be_trained(roster, entrant, given.keys() | settings, files) if entrant.needs_training else entrant


def _to_be_trained(roster: Roster, entrant: Entrant, given: set[str], files: Files) -> Entrant:
    options: Any = entrant.options
    named = options.base not in (training.AUTO, None)
    base = find_bot(roster, training.unnested(options.base), files) if named else None
    if base and not can_be_refitted(base):
        raise InputError(f"base: {base.spec} has no numeric options to refit. To learn from nothing, give base=none.")
    if options.file:
        if fixed := sorted(given & {"effort", "impatience", "against", "trainings"}):
            raise InputError(f"{fixed[0]} is for a training, and the bot in a file is trained already. Leave one out.")
        return _from_file(roster, entrant, base, files)
    target = find_bot(roster, training.unnested(options.against), files) if options.against else None
    if options.base == training.AUTO and target and target.bot.options is training.TrainedOptions:
        base = target.base
    elif options.base == training.AUTO:
        usual = (
            find_bot(roster, each, files)
            for each in (default_bot(roster), *(bot.name for bot in roster.bots))
            if name_in(each) != training.NAME
        )
        base = target if target and can_be_refitted(target) else next(filter(can_be_refitted, usual), None)
    return replace(entrant, base=base, target=target)


def can_be_refitted(entrant: Entrant) -> bool:
    return entrant.bot.name not in ("search", training.NAME) and bool(numeric_options(entrant.bot))


def _from_file(roster: Roster, entrant: Entrant, base: Entrant | None, files: Files) -> Entrant:
    """A file is data, so it cannot bring in code or other files: a base that needs any must be named beside it."""
    from ballast.strategies.training.trained import read_trained

    trained = read_trained(vars(entrant.options)["file"])
    if trained.game != roster.game.name:
        raise InputError(f"The file is a bot for {quote(trained.game)}, and not for {roster.game.name}.")
    if trained.base and not base:
        if name_in(trained.base) not in (*bots_of(roster), *roster.levels) or ":" in trained.base:
            raise InputError(f"The file refits {quote(trained.base)}. Add base={training.nested(trained.base)}.")
        base = find_bot(roster, trained.base, files)
    return replace(entrant, base=base if trained.base else None).taught(trained)


@lru_cache(maxsize=1024)
def entrants(game: Origin, bots: tuple[str, ...], files: tuple[tuple[str, str], ...]) -> tuple[Entrant, ...]:
    found = {spec: find_bot(find_roster(game), spec, Files(texts=dict(files))) for spec in set(bots)}
    return tuple(found[spec] for spec in bots)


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


def default_bot(roster: Roster) -> str:
    """A game with no bots of its own is played at random, which is fast; `search` is there on request."""
    return roster.game.default_bot or ("heuristic" if "heuristic" in bots_of(roster) else "random")


def with_option(spec: str, option: str, value: str) -> str:
    """A spec with one option set. What is to be forbidden is added to what it has."""
    options = split_spec(spec)[1]
    options[option] = f"{options[option]}+{value}" if option == "forbid" and option in options else value
    return f"{name_in(spec)}:{','.join(f'{key}={each}' for key, each in options.items())}"
