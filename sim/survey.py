"""What a game can tell of its map without playing, as plain data. Sides are numbered from 1, and cells are named."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Literal, Protocol

from ballast.sim.scene import Exhibit, cell_name


@dataclass(frozen=True)
class Distance:
    """How far one side is from striking at another's goal. Both figures are None if it never can."""

    side: int
    rival: int
    plays: int | None  # the fewest, such as cards
    steps: int | None  # a finer measure, such as the points that those cards spend


@dataclass(frozen=True)
class Fault:
    """Something that spoils play on a map."""

    kind: str
    sides: tuple[int, ...]  # with `kind`, it tells the same fault in two variants
    text: str


@dataclass(frozen=True)
class Mark:
    """Cells that are drawn on the board: an area, a route from its first cell on, single spots, or gates."""

    shape: Literal["area", "route", "spot", "gate"]
    label: str
    side: int  # whose it is, or 0
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Overlay:
    """One drawing of the board. Later marks lie on top."""

    title: str
    note: str
    marks: tuple[Mark, ...]


@dataclass(frozen=True)
class Survey:
    distances: tuple[Distance, ...]
    faults: tuple[Fault, ...]  # none if the map is fit for play
    remarks: tuple[str, ...] = ()  # what is uneven, and where games will be decided
    table: Exhibit | None = None  # the distances for people, with what they assume
    overlays: tuple[Overlay, ...] = ()


def places_on(rows: Sequence[str]) -> dict[str, tuple[int, int]]:
    """Each cell's column, and its row from the top."""
    return {
        cell_name(column, len(rows) - 1 - down): (column, down)
        for down, row in enumerate(rows)
        for column in range(len(row))
    }


class Surveyor(Protocol):
    def __call__(self, rules: Any, brief: bool = False) -> Survey:
        """A brief survey is quick enough for every variant: it has only the distances, and the faults in short."""
