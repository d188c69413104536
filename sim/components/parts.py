"""The things that can be printed. Lengths are in millimetres, and texts are in the language that was asked for."""

from collections.abc import Mapping
from dataclasses import dataclass

from ballast.sim.components.shapes import Picture

COUNTER = 25  # the side of a full-sized counter
COUNTER_CELL = 27  # which leaves a millimetre all round it


@dataclass(frozen=True, kw_only=True)
class Item:
    """Something of which there are copies. Two that differ only in `copies` look alike."""

    name: str
    copies: int


@dataclass(frozen=True, kw_only=True)
class PictureCard(Item):
    index: str  # for the corners, under the icon
    icon: Picture
    picture: Picture
    text: str


@dataclass(frozen=True, kw_only=True)
class TextCard(Item):
    cost: str
    fields: tuple[tuple[str, str], ...]  # each one's label and value


@dataclass(frozen=True, kw_only=True)
class Stand(Item):
    """A folded piece. All of this is on its owner's face."""

    number: str = ""
    picture: Picture = ()  # in place of a number
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class Counter(Item):
    picture: Picture
    size: float = COUNTER


@dataclass(frozen=True, kw_only=True)
class Track(Item):
    """Boxes on which a marker keeps a count from nought."""

    last: int
    marker: Picture
    copies: int = 1


@dataclass(frozen=True)
class Deck:
    name: str  # for its backs; none if the game has no other
    items: tuple[PictureCard | TextCard, ...]


@dataclass(frozen=True)
class Fleet:
    name: str
    badge: Picture  # repeated along the fold of every piece
    items: tuple[Stand, ...]


@dataclass(frozen=True)
class Ground:
    name: str
    picture: Picture = ()


@dataclass(frozen=True)
class Field:
    """A board. Each cell names the grounds that are drawn on it, one over another."""

    name: str
    cell: float
    rows: tuple[tuple[tuple[str, ...], ...], ...]  # the last row first, so that a1 is at the bottom left
    legend: Mapping[str, Ground]


@dataclass(frozen=True)
class Components:
    title: str
    decks: tuple[Deck, ...] = ()
    field: Field | None = None
    fleets: tuple[Fleet, ...] = ()
    counters: tuple[Counter, ...] = ()
    tracks: tuple[Track, ...] = ()

    def is_empty(self) -> bool:
        return self == Components(self.title)
