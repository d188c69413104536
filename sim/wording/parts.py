"""What a rulebook is made of, and the wording that every game's shares."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from ballast.sim.engine.narration import listed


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


class Term(NamedTuple):
    """One rule in a few words, to be set beside the usual one."""

    label: str
    value: str
    bears: bool = True  # on play, under the other rules
    whole: object = None  # what is compared, where the words leave something out
    missing: str = "none"  # the usual value, if the usual rules have no such term


def section(title: str, *paragraphs: str) -> Section:
    return Section(title, tuple(filter(None, paragraphs)))


def when(holds: object, text: str) -> str:
    return text if holds else ""


def many(number: int, noun: str, plural: str = "") -> str:
    return f"{number:,} {noun if number == 1 else plural or f'{noun}s'}"


def up_to(number: int, noun: str) -> str:
    return when(number > 1, "up to ") + many(number, noun)


def yes_or_no(holds: object) -> str:
    return "yes" if holds else "no"


def by_side(values: Sequence[object]) -> str:
    """One value if the sides share it, and otherwise each side's."""
    if len(set(values)) == 1:
        return str(values[0])
    return listed([f"{value} for side {side}" for side, value in enumerate(values, 1)])


def starter(first: int | None) -> Term:
    return Term("Who starts", f"side {first}" if first else "any side")


def sentences(*parts: str) -> str:
    return " ".join(filter(None, parts))
