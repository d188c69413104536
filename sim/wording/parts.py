"""What a rulebook is made of, and the wording that every game's shares."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeVar

from ballast.sim.wording.terms import Term
from ballast.sim.wording.voice import Voice

R = TypeVar("R")


@dataclass(frozen=True)
class Section:
    title: str
    paragraphs: tuple[str, ...] = ()
    header: tuple[str, ...] = ()  # of a table that follows them
    rows: tuple[tuple[str, ...], ...] = ()


@dataclass(frozen=True)
class RulesSheet:
    title: str
    sections: tuple[Section, ...]


class Ending(NamedTuple):
    """A way to decide a game, as players note it on a playtest sheet."""

    reason: str  # the game's own name for it
    word: str
    can_happen: bool = True  # under the rules in force


@dataclass(frozen=True)
class Rulebook:
    """A bundled game's rules in force, in one language."""

    title: str
    on_screen: tuple[Section, ...]
    on_paper: tuple[Section, ...]  # the same, with what the program would do done by hand
    terms: tuple[Term, ...]
    endings: tuple[Ending, ...]
    has_draws: bool


def section(title: str, *paragraphs: str) -> Section:
    return Section(title, tuple(filter(None, paragraphs)))


def filled(sections: Iterable[Section]) -> tuple[Section, ...]:
    return tuple(each for each in sections if each.paragraphs or each.rows)


def both_ways(parts: Sequence[Callable[[R, Voice], Section]], rules: R, language: str) -> Iterator[tuple[Section, ...]]:
    """The sections for a screen, and then those for paper."""
    return (filled(part(rules, Voice(language, on_paper)) for part in parts) for on_paper in (False, True))


def when(holds: object, text: str) -> str:
    return text if holds else ""


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))


def who_starts(first: int | None, say: Voice) -> str:
    if first:
        return say("Side {side} starts.", "Начинает сторона {side}.", side=first)
    return say.by_hand("Draw lots for who starts.", "Кому начинать, решает жребий.")


def with_tracks(say: Voice) -> str:
    return say.by_hand(
        "There are also tracks to keep count on, whose markers start at zero.",
        "Есть также счётчики; в начале игры их маркеры стоят на нуле.",
    )


def giving_up(say: Voice) -> str:
    """It follows the limits of a simulated game, which are no rules."""
    return say.by_hand(
        "That is no rule for your table: play on as long as you like, and note a game that you give up as unfinished.",
        "За столом это не правило: играйте сколько хотите, а брошенную партию запишите как недоигранную.",
    )
