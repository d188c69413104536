"""A board, cut into parts of whole cells that each fit a page, and its legend."""

import math
from dataclasses import dataclass
from functools import partial

from ballast.reports.print.extras import Strip, legend_strips, stack
from ballast.reports.print.lettering import BOLD, PLAIN, width_of
from ballast.reports.print.pages import Page, Paper, Part, check_pages
from ballast.reports.print.pen import Box, Pen
from ballast.sim.components.parts import Field
from ballast.sim.components.shapes import BLACK, WHITE, corners
from ballast.sim.scene import cell_name, column_name
from ballast.sim.wording.voice import Voice

_RIM = 6  # round a part, for its coordinates or the words on how to join it
_JOIN_MARK = 1.8
_CELL_NAME = 5.5  # points


@dataclass(frozen=True)
class Tiling:
    field: Field
    paper: Paper

    @property
    def size(self) -> tuple[int, int]:
        """The columns and rows of the board."""
        return max(map(len, self.field.rows)), len(self.field.rows)

    @property
    def room(self) -> tuple[int, int]:
        """And of a page."""
        body = self.paper.body().inset(_RIM)
        return int(body.width // self.field.cell), int(body.height // self.field.cell)

    @property
    def across(self) -> int:
        return math.ceil(self.size[0] / self.room[0])

    @property
    def count(self) -> int:
        return self.across * math.ceil(self.size[1] / self.room[1])

    def cells(self, tile: int) -> tuple[range, range]:
        """Its columns, and its rows from the top."""
        down, along = divmod(tile, self.across)
        wide, high = self.room
        return range(self.size[0])[along * wide :][:wide], range(self.size[1])[down * high :][:high]

    def box(self, tile: int) -> Box:
        columns, rows = self.cells(tile)
        return self.paper.body().part(_RIM, _RIM, len(columns) * self.field.cell, len(rows) * self.field.cell)

    def legend(self) -> list[Strip]:
        """As it goes under the bottom left part. It is empty if there is no room."""
        box, body = self.box(self.count - self.across), self.paper.body()
        strips = legend_strips(self.field, body.width if self.across == 1 else box.width)
        return strips if box.bottom + _RIM + sum(strip.height for strip in strips) <= body.bottom else []


def field_part(field: Field, paper: Paper, say: Voice) -> tuple[Part, list[Strip]]:
    """Also gives the legend, if there is no room for it under the board."""
    ways = Tiling(field, paper), Tiling(field, paper.turned())
    tiling = min(ways, key=lambda each: (each.count, not each.legend()))
    check_pages(tiling.count, "A board of {:,} by {:,} cells".format(*tiling.size), "Make it smaller.")
    legend, corner = tiling.legend(), tiling.count - tiling.across
    pages = [_page(tiling, tile, legend if tile == corner else [], say) for tile in range(tiling.count)]
    about = "The board: {} by {} cells of {:g} mm".format(*tiling.size, field.cell)
    joined = f", in {tiling.count} parts to join" * (tiling.count > 1)
    return Part(about + joined, pages), [] if legend else legend_strips(field, paper.body().width)


def _page(tiling: Tiling, tile: int, legend: list[Strip], say: Voice) -> Page:
    title, advice = tiling.field.name, say("A cell is {n} mm wide. ", "Сторона клетки — {n} мм. ", n=tiling.field.cell)
    if tiling.count == 1:
        advice += say("Play on this page as it is.", "Играйте прямо на этом листе.")
    else:
        title += say(", part {n} of {all}", ", часть {n} из {all}", n=tile + 1, all=tiling.count)
        advice += say("Print on one side. ", "Печатайте с одной стороны. ") + _order(tiling, say)
        advice += say(
            " Cut along each edge that is marked ✂, and glue it over its neighbour so that the triangles meet.",
            " Отрежьте поля со знаком ✂ и наклейте край на соседнюю часть так, чтобы треугольники сошлись.",
        )
    return Page(tiling.paper, title, advice, partial(_draw, tiling, tile, legend, say))


def _order(tiling: Tiling, say: Voice) -> str:
    if tiling.across == 1:
        return say("The parts go from top to bottom.", "Части идут сверху вниз.")
    return say(
        "The parts go from left to right, {n} to a row.", "Части идут слева направо, по {n} в ряд.", n=tiling.across
    )


def _draw(tiling: Tiling, tile: int, legend: list[Strip], say: Voice, pen: Pen) -> None:
    box = tiling.box(tile)
    _cells(pen, tiling, tile)
    _coordinates(pen, tiling, tile)
    _joins(pen, tiling, tile, say)
    stack(legend, tiling.paper.body()._replace(y=box.bottom + _RIM), pen)


def _cells(pen: Pen, tiling: Tiling, tile: int) -> None:
    field, (columns, rows), box = tiling.field, tiling.cells(tile), tiling.box(tile)
    for down, row in enumerate(rows):
        for along, grounds in enumerate(field.rows[row][columns.start : columns.stop]):
            cell = box.part(along * field.cell, down * field.cell, field.cell, field.cell)
            for ground in grounds:
                pen.picture(field.legend[ground].picture, cell.x, cell.y, field.cell)
            name = cell_name(columns[along], len(field.rows) - 1 - row)
            tag = cell.part(1.2, 1.2, width_of(name, PLAIN, _CELL_NAME) + 0.6, 2.4)
            pen.line(corners(tag.x, tag.y, tag.right, tag.bottom), ink=WHITE, fill=WHITE)
            pen.sign(name, tag.x + tag.width / 2, tag.y + tag.height / 2, _CELL_NAME, ink=0.3)
            pen.frame(cell, 0.25, BLACK)


def _coordinates(pen: Pen, tiling: Tiling, tile: int) -> None:
    """Along the edges that are the whole board's."""
    (columns, rows), box, cell = tiling.cells(tile), tiling.box(tile), tiling.field.cell
    width, height = tiling.size
    for y in [box.y - _RIM / 2] * (0 in rows) + [box.bottom + _RIM / 2] * (height - 1 in rows):
        for along, column in enumerate(columns):
            pen.sign(column_name(column), box.x + (along + 0.5) * cell, y, 9, BOLD)
    for x in [box.x - _RIM / 2] * (0 in columns) + [box.right + _RIM / 2] * (width - 1 in columns):
        for down, row in enumerate(rows):
            pen.sign(str(height - row), x, box.y + (down + 0.5) * cell, 9 if height < 100 else 7, BOLD)


def _joins(pen: Pen, tiling: Tiling, tile: int, say: Voice) -> None:
    """A part is cut at its right and lower edges, which then lie on its neighbours' margins."""
    box, cell, across = tiling.box(tile), tiling.field.cell, tiling.across

    def words(other: int) -> str:
        if other > tile:
            return say("✂ to part {n}", "✂ к части {n}", n=other + 1)
        return say("glue part {n} here", "сюда — часть {n}", n=other + 1)

    for x, way, other in ((box.x, -1, tile - 1), (box.right, 1, tile + 1)):
        if other // across == tile // across:
            pen.sign_upwards(words(other), x + way * _RIM / 2, box.y + box.height / 2, 7.5)
            for y in (box.y + cell / 2, box.bottom - cell / 2):
                pen.line(((x, y - _JOIN_MARK), (x - way * _JOIN_MARK, y), (x, y + _JOIN_MARK)), fill=BLACK)
            for y, out in ((box.y, -1), (box.bottom, 1)):
                pen.line(((x, y), (x, y + out * (_RIM - 1))), 0.2)
    for y, way, other in ((box.y, -1, tile - across), (box.bottom, 1, tile + across)):
        if 0 <= other < tiling.count:
            pen.sign(words(other), box.x + box.width / 2, y + way * _RIM / 2, 7.5)
            for x in (box.x + cell / 2, box.right - cell / 2):
                pen.line(((x - _JOIN_MARK, y), (x, y - way * _JOIN_MARK), (x + _JOIN_MARK, y)), fill=BLACK)
            for x, out in ((box.x, -1), (box.right, 1)):
                pen.line(((x, y), (x + out * (_RIM - 1), y)), 0.2)
