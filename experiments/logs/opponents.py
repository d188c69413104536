"""Which bots played a row's game, under whatever names its cells give them."""

from collections.abc import Mapping
from dataclasses import dataclass

from ballast.experiments.logs.columns import NAMING
from ballast.experiments.logs.players import winners_in
from ballast.experiments.logs.request import ANY_BOT, Request
from ballast.experiments.logs.words import NO, NOBODY, PEOPLE, YES, is_bot, plain, without_bot
from ballast.sim.errors import InputError, quote

BOT = "bot"  # what every cell calls a game's only bot, once they have been made to agree


@dataclass(frozen=True)
class Opponents:
    named: Mapping[str, str]  # the bot that each name in `texts` stands for, by its plain words
    texts: Mapping[str, str]  # the row's cells by field
    is_declared: bool  # a bot is named for having played, and not only for having started or won

    @property
    def bots(self) -> tuple[str, ...]:
        return tuple(sorted(set(self.named.values())))


def opponents_in(texts: Mapping[str, str], request: Request) -> Opponents:
    def names(field: str) -> list[str]:
        text = texts.get(field, "")
        return [text] if "=" in text else winners_in(text)  # a bot's options may have commas between them

    seats = [text for field, text in texts.items() if field.startswith("player.")]
    if len(everyone := seats + names("players")) > 1 and all(map(is_bot, everyone)):
        raise InputError(f"Only bots played it: {quote(', '.join(everyone))}. Bots’ games are not playtests.")
    rivals = list(filter(request.is_bot_opponent, names("opponent")))
    lists = [list(filter(is_bot, seats)), list(filter(is_bot, names("players"))), rivals]
    naming = [field for field in texts if field in (*NAMING, "winner", "result") or field.startswith("player.")]
    mentioned = [name for field in naming for name in names(field) if is_bot(name) and len(name.split()) < 4]
    column = texts.get("bot", "no")
    own = [] if plain(column) in NO | NOBODY | PEOPLE else [BOT if plain(column) in YES else column]
    declared = [*own, *(name for each in lists for name in each), *[BOT] * ("bot_side" in texts)]
    if max(map(len, lists)) > 1:
        named = {plain(name): _one([*own, name], request) for each in lists for name in each}
        return Opponents(named, texts, True)
    if not (declared or mentioned):
        return Opponents({}, texts, False)
    # An outcome may be prose, such as “bot lost”, so it is the bot only where it is no more than the bot's name.
    aliases = {ANY_BOT, *map(request.bot_named, [*declared, *filter(is_bot, names("first"))])}

    def agreed(name: str) -> str:
        return BOT if request.bot_named(name) in aliases and (without_bot(name) or is_bot(name)) else name

    cells = {}
    for field, text in texts.items():
        kind, _, whose = field.partition(".")
        cells[f"{kind}.{BOT}" if kind == "points" and (is_bot(whose) or agreed(whose) == BOT) else field] = text
    for field in (field for field in naming if BOT in map(agreed, names(field)) and "?" not in texts[field]):
        cells[field] = ", ".join(map(agreed, names(field)))
    return Opponents({BOT: _one(declared or mentioned[:1], request)}, cells, bool(declared))


def _one(names: list[str], request: Request) -> str:
    """All that a row calls one bot, such as `Hal bot` in its seat and `casual` as its level."""
    return " ".join(dict.fromkeys(bot for bot in map(request.bot_named, names) if bot != ANY_BOT)) or ANY_BOT
