"""The map that a tuning mended or drew, as it is stored."""

from dataclasses import dataclass
from typing import Annotated

from pydantic import Field

from ballast.experiments.schema.figures import Figure, Standing, require


@dataclass(kw_only=True)
class Ground:
    name: str
    colour: str | None = None


@dataclass(kw_only=True)
class Showing:
    """One bot's figures on fresh seeds, by metric. It has none for a map that it did not play."""

    bot: str
    before: dict[str, Figure]
    after: dict[str, Figure]
    standing: Standing  # on all the targets together, afterwards


@dataclass(kw_only=True)
class Redrawn:
    key: str
    file: str  # of the results folder, which holds the map
    before: list[str]  # its rows, north first; a new map has none
    after: Annotated[list[str], Field(min_length=1)]
    locked: list[str]  # cells
    legend: dict[str, Ground]
    metrics: list[str]  # those to show for each bot
    bots: list[Showing]

    def __post_init__(self) -> None:
        is_rectangle = len(set(map(len, self.before + self.after))) == 1 and bool(self.after[0])
        require(is_rectangle and len(self.before) in (0, len(self.after)), "its maps differ in shape")

    @property
    def changed(self) -> set[tuple[int, int]]:
        """Each redrawn cell's row from the top, and its column."""
        rows = enumerate(zip(self.before, self.after, strict=False))
        return {(row, column) for row, (old, new) in rows for column in range(len(old)) if old[column] != new[column]}
