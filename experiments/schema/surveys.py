"""What a summary keeps of a map's survey."""

from dataclasses import dataclass

from ballast.experiments.schema.figures import Count, require
from ballast.sim.protocol import MAX_SIDES
from ballast.sim.scene import Board
from ballast.sim.survey import Survey, places_on


@dataclass(kw_only=True)
class MapSurvey:
    cell: Count  # whose rules were surveyed
    board: Board
    survey: Survey

    def __post_init__(self) -> None:
        rows, marks = self.board.rows, [mark for overlay in self.survey.overlays for mark in overlay.marks]
        require(len({len(row) for row in rows}) == 1 and bool(rows[0]), "a board is ragged")
        places = places_on(rows)
        fits = all(mark.cells and places.keys() >= set(mark.cells) and 0 <= mark.side <= MAX_SIDES for mark in marks)
        require(fits, "a survey does not fit its board")
