"""The maps that a tuning may try. Each is a set of edits to one drawing: the present map, or a blank sheet."""

import textwrap
from collections.abc import Iterable
from dataclasses import dataclass, replace

import numpy as np

from ballast.experiments.running.cells import Cell, rules_of
from ballast.experiments.studies.changes import Difference
from ballast.experiments.studies.study import Study
from ballast.experiments.tuning.maps.locks import cell_names, locked_cells
from ballast.experiments.tuning.space import Point
from ballast.sim.drawing import Drawing
from ballast.sim.errors import InputError, unknown
from ballast.sim.keys.params import parameters
from ballast.sim.survey import Survey


class CellChange(Difference):
    """Its label is the cell's name, and its values are kinds of ground."""

    def doing(self) -> str:
        return f"{self.label}: {self.before} becomes {self.after}"


class NewMap(Difference):
    def doing(self) -> str:
        return f"drawing {self.after}"


@dataclass(frozen=True)
class Inspection:
    """What can be told of a map without playing on it."""

    faults: tuple[str, ...]
    survey: Survey | None = None
    is_legal: bool = True


class MapSpace:
    """A point holds its edits in rising order. An edit is one number for a cell, counted as one reads, and its sign."""

    home: Point = ()

    def __init__(self, study: Study) -> None:
        self.study, self.is_new = study, bool(study.draw)
        self.key, self.drawing = _drawing_of(study)
        self.ground, self.signs = "".join(self.drawing.ground), "".join([*self.drawing.ground, self.drawing.homes])
        self.rows = self._blank() if self.is_new else self._present()
        self.width, self.height, self.names = len(self.rows[0]), len(self.rows), cell_names(self.rows)
        self.drawn, self.locked = "".join(self.rows), locked_cells(study.lock, self.rows, self.drawing.ground)
        self.free = [cell for cell, sign in enumerate(self.drawn) if sign in self.ground and cell not in self.locked]
        if not self.free:
            raise InputError(f"No cell of {self.key} is left to redraw. Only unlocked {self.ground} can be.")
        self.most = min(study.edit.get(self.key, len(self.free)), len(self.free))  # edits in one point
        self._inspected: dict[Point, Inspection] = {}

    def _blank(self) -> list[str]:
        width, height = map(int, self.study.draw[self.key].split("x"))
        return [self.ground[0] * width] * height

    def _present(self) -> list[str]:
        """With its key unset, the board is open ground, but for what the game itself puts there."""
        rules = rules_of(self.study)
        text = next(each.value for each in parameters(rules) if each.key == self.key)
        if isinstance(text, str):
            rows = textwrap.dedent(text).strip("\n").splitlines()
        else:
            board = self.study.played.board(rules).rows
            rows = ["".join(sign if sign in self.signs else self.ground[0] for sign in row) for row in board]
        if len(set(map(len, rows))) != 1:
            raise InputError(f"{self.key} cannot be redrawn, as it is not a drawing with rows of one length.")
        return rows

    def __contains__(self, point: Point) -> bool:
        cells = self.cells_of(point)
        is_ordered = list(point) == sorted(point) and len(cells) == len(point) <= self.most
        return is_ordered and cells.keys() <= set(self.free)

    def cells_of(self, point: Point) -> dict[int, str]:
        """The new sign of each cell that it changes."""
        return {edit // len(self.signs): self.signs[edit % len(self.signs)] for edit in point}

    def point_of(self, cells: Iterable[tuple[int, str]]) -> Point:
        """From cells with signs. Of two for one cell, the later counts."""
        changed = ((cell, sign) for cell, sign in dict(cells).items() if sign != self.drawn[cell])
        return tuple(sorted(int(cell) * len(self.signs) + self.signs.index(sign) for cell, sign in changed))

    def rows_at(self, point: Point) -> list[str]:
        cells = self.cells_of(point)
        signs = "".join(cells.get(at, sign) for at, sign in enumerate(self.drawn))
        return [signs[start : start + self.width] for start in range(0, len(signs), self.width)]

    def text_at(self, point: Point) -> str:
        return "".join(f"{row}\n" for row in self.rows_at(point))

    def cell_at(self, point: Point, base: Cell) -> Cell:
        if not point:
            return base
        words = ", ".join(f"{each.label} {each.after}" for each in self.changes(point))
        text = self.text_at(point)
        return replace(base, params={self.key: text if self.is_new else words}, changes={self.key: text})

    def changes(self, point: Point) -> list[Difference]:
        if self.is_new:
            return [NewMap(self.key, self.key, None, f"a new map of {self.width} by {self.height} cells")]
        names, cells = self.drawing.ground, self.cells_of(point)
        return [CellChange(self.key, self.names[at], names[self.drawn[at]], names[cells[at]]) for at in cells]

    def change(self, point: Point) -> float:
        """The cells redrawn. One new map is as good as another."""
        return 1 if self.is_new else len(point)

    @property
    def allows_present(self) -> bool:
        return not self.is_new and self.is_playable(self.home)

    def is_playable(self, point: Point) -> bool:
        return not self.inspect(point).faults

    def inspect(self, point: Point) -> Inspection:
        if point not in self._inspected:
            self._inspected[point] = self._inspection(point)
        return self._inspected[point]

    def _inspection(self, point: Point) -> Inspection:
        if self.is_new and self._is_symmetric(point):
            return Inspection(("It is symmetric.",), is_legal=False)
        try:
            rules = rules_of(self.study, {self.key: self.text_at(point)} if point else {})
        except InputError as error:
            return Inspection((str(error),), is_legal=False)
        survey = self.study.played.survey(rules, brief=True) if self.study.played.survey else None
        return Inspection(tuple(each.text for each in survey.faults) if survey else (), survey)

    def _is_symmetric(self, point: Point) -> bool:
        """Under any turn or mirror, with one side's home as good as another's."""
        kinds = np.array([[self.ground.find(sign) for sign in row] for row in self.rows_at(point)])
        images = [np.rot90(each, turns) for each in (kinds, kinds.T) for turns in range(4)]
        return any(np.array_equal(kinds, image) for image in images[1:])


def _drawing_of(study: Study) -> tuple[str, Drawing]:
    game, asked = study.played, [*study.edit, *study.draw]
    if len(asked) > 1:
        raise InputError("One tuning mends one map or draws one. Give a single --edit or --draw.")
    if study.vary or study.together or study.constraints:
        raise InputError(
            "A map and other keys cannot be tuned in one run. Tune the keys first, and then mend the map with "
            "--rules and that run’s rules.yaml; or fix them with --set."
        )
    if not game.drawings:
        raise InputError(f"{game.title} declares no `drawings`, so it has no map to redraw.")
    if asked[0] not in game.drawings:
        raise unknown("drawing", asked[0], game.drawings)
    if not isinstance(drawing := game.drawings[asked[0]], Drawing):
        raise InputError(f"drawings: {asked[0]} needs a ballast.Drawing.")
    return asked[0], drawing
