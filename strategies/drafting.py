"""What a game offers so that its best set-up can be sought: layouts to draw, to vary and to spell for its bots."""

from collections.abc import Callable, Hashable, Mapping, Sequence
from dataclasses import dataclass
from random import Random
from typing import Any, Protocol, TypeVar

from ballast.strategies.roster import Roster

FACES = 6  # of the die that picks a layout

Layout = TypeVar("Layout", bound=Hashable)


class Drafter(Protocol[Layout]):
    """The layouts of one rule set. A layout serves whichever side its bot sits on, and means nothing to the search."""

    trait: str  # a well-known way of setting up, whose worth is asked, such as "a sealed corner"
    trait_means: str
    own_option: str  # of the bots: the layouts to set up by
    knowing_option: str  # and those that the enemy is known to use
    known: str  # what that tells a bot, such as "where the fort and the mines stand"

    def draw(self, random: Random) -> Layout: ...

    def vary(self, layout: Layout, random: Random) -> Layout: ...

    def disguise(self, layout: Layout, random: Random) -> Layout:
        """One that looks the same to a rival, but has its secrets elsewhere."""

    def has_trait(self, layout: Layout) -> bool: ...

    def spell(self, mix: Sequence[tuple[Layout, Sequence[int]]]) -> str:
        """The text that the bots' options read, for these layouts with their faces of the die. It has no commas."""

    def pictures(self, layout: Layout) -> Mapping[int | None, Sequence[str]]:
        """A sign for each cell, row by row, for each side from 1, or for None if the sides are alike."""

    def legend(self) -> Mapping[str, str]:
        """What the signs of pieces mean."""

    def secrets(self) -> Sequence[str]:
        """The signs of those whose places a rival can know."""


@dataclass(frozen=True, eq=False, kw_only=True)
class DraftingRoster(Roster):
    """The roster of a game for two whose sides set up in secret."""

    drafter: Callable[[Any], Drafter[Any]]  # from the rules


def faces_in_words(faces: Sequence[int], dash: str = "–") -> str:
    """Of faces that follow one another."""
    return f"{faces[0]}{dash}{faces[-1]}" if len(faces) > 1 else str(faces[0])
