"""The playtest sheet: a table to fill in by hand."""

from functools import partial

from ballast.reports.print.lettering import BOLD, Text, width_of
from ballast.reports.print.pages import Page, Paper, Part
from ballast.reports.print.pen import MIDDLE, Box, Pen
from ballast.reports.rulebook.playtest_sheet import PlaytestSheet
from ballast.sim.components.shapes import BLACK
from ballast.sim.wording.voice import Voice

_HEADINGS, _ROW, _HINT = 11, 10, 4.2
_PADDING, _SMALLEST = 0.8, 5.5  # round a heading, and its type in points
_HINT_LINE = 150  # characters


def log_part(sheet: PlaytestSheet, paper: Paper, say: Voice) -> Part:
    advice = say(
        "Print as many as you need, and fill them in by hand.", "Напечатайте, сколько нужно, и заполняйте от руки."
    )
    page = Page(paper.turned(), sheet.title, advice, partial(_draw, sheet, paper.turned().body().inset(0.5)))
    return Part("A playtest sheet, whose columns `ballast playtests` reads", [page])


def _widths(sheet: PlaytestSheet, whole: float) -> list[float]:
    """Each column has room for its heading, however many there are, and a share of what is left."""
    least = [max(width_of(word, BOLD, _SMALLEST) for word in each.heading.split()) for each in sheet.columns]
    unit = (whole - sum(least) - 2 * _PADDING * len(least)) / sum(column.width for column in sheet.columns)
    return [low + 2 * _PADDING + column.width * unit for low, column in zip(least, sheet.columns, strict=True)]


def _draw(sheet: PlaytestSheet, body: Box, pen: Pen) -> None:
    where = "The playtest sheet"
    hint_lines = sum(1 + len(hint) // _HINT_LINE for hint in sheet.hints)
    rows = int(max(body.height - _HEADINGS - hint_lines * _HINT, body.height / 2) // _ROW)
    x = body.x
    for column, width in zip(sheet.columns, _widths(sheet, body.width), strict=True):
        head, heading = Box(x, body.y, width, _HEADINGS), Text(column.heading, font=BOLD, what="a heading")
        pen.write([heading], head.inset(_PADDING), (8.5, _SMALLEST), where, MIDDLE, MIDDLE)
        for row in range(rows):
            pen.frame(head.part(0, _HEADINGS + row * _ROW, head.width, _ROW), 0.2)
        pen.frame(head, 0.35, BLACK)
        x = head.right
    top = _HEADINGS + rows * _ROW + 2
    hints = (Text(hint, gap=0.2, what="the text under the table") for hint in sheet.hints)
    pen.write(hints, body.part(0, top, body.width, body.height - top), (8.5, 6), where)
