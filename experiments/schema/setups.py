"""The layouts that a search for the best set-up gives, and how they did."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from ballast.experiments.schema.figures import Count, Figure, Share, require

TOPIC = "setups"


@dataclass(kw_only=True)
class Picture:
    """A sign for each cell, as the player sees them from the seat, front row first."""

    side: Count | None  # None where it serves both
    rows: Annotated[list[Annotated[str, Field(min_length=1)]], Field(min_length=1)]

    def __post_init__(self) -> None:
        require(len(set(map(len, self.rows))) == 1, "a layout is ragged")


@dataclass(kw_only=True)
class Layout:
    title: str
    file: str
    faces: list[Count]  # of the die, if it is one of the mix
    pictures: list[Picture]

    def titled(self) -> list[tuple[str, Picture]]:
        return [(f"{self.title}, as side {each.side}" if each.side else self.title, each) for each in self.pictures]


@dataclass(kw_only=True)
class Meeting(Figure):
    """The score of the first of two set-ups, on fresh games."""

    label: str
    cell: Count
    unfinished: Share


@dataclass(kw_only=True)
class SetUps:
    file: str  # that holds the whole mix
    mix: list[Layout]
    others: list[Layout]  # those that the findings name
    legend: dict[str, str]
    secrets: list[str]  # the signs of the pieces whose places a rival can know
    meetings: list[Meeting]
    tried: Count  # layouts
    games: Count  # that the search played
