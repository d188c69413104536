"""What every reader is asked for, and what it gives back."""

from collections.abc import Callable, Hashable, Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, TypeVar

from ballast.experiments.logs.logged import Logged, Unread
from ballast.experiments.logs.rule_sets import RuleSets
from ballast.experiments.logs.words import RESIGNED, is_bot, is_level, plain, without_bot
from ballast.sim import table_record
from ballast.sim.errors import InputError, quote
from ballast.sim.game import AnyGame
from ballast.sim.wording.voice import LANGUAGES
from ballast.strategies.catalogue import GAMES, bots_of, find_roster, name_in

T = TypeVar("T")

MAX_GAMES = 10_000  # in one source
MOST_TURNS = 100_000
ANY_BOT = "a bot"  # one that has no name
_LONGEST_LIST = 20


@dataclass(frozen=True)
class Entry:
    """One row, play or record."""

    identity: Hashable  # the same wherever this game is given again
    game: Logged | None
    unread: tuple[Unread, ...] = ()
    age: tuple[int | str, ...] = ()  # of two with one identity, the greater is the later


@dataclass
class Faults:
    """The values of one game that could not be read."""

    place: str
    reasons: list[str] = field(default_factory=list)

    def attempt(self, read: Callable[..., T], *arguments: object) -> T | None:
        try:
            return read(*arguments)
        except InputError as error:
            self.reasons.append(str(error))
            return None

    def unread(self) -> tuple[Unread, ...]:
        return tuple(Unread(self.place, reason, is_whole=False) for reason in self.reasons)


@dataclass
class Request:
    game: AnyGame[Any]
    rule_sets: RuleSets
    name: str | None
    columns: Mapping[str, str]  # a heading for each field in its proper spelling; an empty one turns the field off
    skipped: tuple[str, ...]  # headings
    remarks: list[str] = field(default_factory=list)
    # An option need suit only one source, so whether each was used is told after the last.
    has_used_name: bool = False
    headings: dict[str, None] = field(default_factory=dict)
    used_headings: set[str] = field(default_factory=set)

    @cached_property
    def _bots(self) -> set[str]:
        return set(map(plain, bots_of(find_roster(self.game.name)))) if self.game.name in GAMES else set()

    @cached_property
    def endings(self) -> dict[str, str]:
        """The game's name for each word that says how a game ended, those of its playtest sheets among them."""
        tell = self.game.rulebook
        noted = (
            [each for language in LANGUAGES for each in tell(self.rule_sets.rules, language).endings] if tell else []
        )
        words = {plain(each.word): each.reason for each in noted} | {plain(name): name for name in self.game.reasons}
        return dict.fromkeys(RESIGNED, table_record.RESIGNED) | words

    def is_bot_opponent(self, name: str) -> bool:
        """An opponent may also be one by a level, or by the name of a bundled game's bot."""
        return is_bot(name, is_opponent=True) or plain(name_in(name)) in self._bots

    def bot_named(self, name: str) -> str:
        """One spelling for each bot. `Casual` and `AI (casual)` are both `casual`, and `CPU` is just a bot."""
        spelled, bare = " ".join(name.casefold().split()), without_bot(name)
        if "=" not in name and (is_level(bare) or bare in self._bots):
            return bare.replace(" ", "-")
        return spelled if bare else ANY_BOT

    def pick(self, place: str, names: Iterable[str]) -> str:
        """Which of the games that a source holds is meant."""
        known = {plain(each): each for each in names}
        wanted = [self.name] if self.name else [self.game.name, self.game.title]
        self.has_used_name = True
        if found := next((known[plain(each)] for each in wanted if plain(each) in known), None):
            return found
        if not self.name and len(known) == 1:
            return next(iter(known.values()))
        fault = f"has no game named {quote(self.name)}" if self.name else "holds several games"
        like = sorted(known, key=lambda each: not any(plain(word) in each for word in wanted))
        raise InputError(f"{place} {fault}. Pick one with --name: {listed(quote(known[each]) for each in like)}.")


def listed(names: Iterable[str]) -> str:
    texts = list(dict.fromkeys(names))
    more = len(texts) - _LONGEST_LIST
    return ", ".join(texts[:_LONGEST_LIST]) + f" and {more:,} more" * (more > 0)


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'s' * (count != 1)}"


def check_count(place: str, count: int, noun: str, limit: int = MAX_GAMES) -> None:
    if count > limit:
        raise InputError(f"{place} has {count:,} {noun}, which is more than the limit of {limit:,}.")
