"""The rules in two columns, on at most two pages."""

from collections.abc import Iterator, Sequence
from functools import partial
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph, Table

from ballast.reports.print.lettering import BOLD, PLAIN, Unfit, drawable, width_of
from ballast.reports.print.pages import Page, Paper, Part, in_lots
from ballast.reports.print.pen import Pen
from ballast.sim.components.shapes import GREY
from ballast.sim.errors import quote
from ballast.sim.wording.parts import RulesSheet, Section
from ballast.sim.wording.voice import Voice

SMALLEST = 7.5  # points
_TRIES = ((1, 10), (1, 9.5), (1, 9), (2, 10), (2, 9.5), (2, 9), (2, 8.5), (2, 8), (2, SMALLEST))  # pages, and type
_MOST_CHARACTERS = 40_000  # twice what two pages could hold
_GUTTER, _INDENT = 6, 3
_PADDING = 2  # points, beside the text of a table's cell

Column = list[tuple[Flowable, float]]  # each with the depth of its foot, in points


def rules_part(sheet: RulesSheet, paper: Paper, say: Voice) -> Part:
    """Raises Unfit."""
    body = paper.body()
    width = (body.width - _GUTTER) / 2 - _INDENT
    length = sum(len(text) for each in sheet.sections for texts in (each.paragraphs, *each.rows) for text in texts)
    for most, size in _TRIES if length <= _MOST_CHARACTERS else ():
        try:
            columns = _pour(list(_story(sheet, width, size)), width * mm, (body.height - 1) * mm, 2 * most)
        except Unfit:
            if size == SMALLEST:
                raise
            continue
        if columns:
            advice = say(
                "Read this before the first game, and keep it on the table.",
                "Прочитайте перед первой партией и держите под рукой.",
            )
            pages = [
                Page(paper, say("Rules", "Правила"), advice, partial(_draw, pair, paper, width))
                for pair in in_lots(columns, 2)
            ]
            return Part("The rules", pages)
    raise Unfit(f"is too long for two pages, even in {SMALLEST:g}-point type")


def _story(sheet: RulesSheet, width: float, size: float) -> Iterator[Flowable]:
    text = ParagraphStyle(
        "text", fontName=PLAIN, fontSize=size, leading=1.24 * size, spaceBefore=0.35 * size, allowWidows=0
    )
    heading = ParagraphStyle("heading", text, fontName=BOLD, fontSize=1.12 * size, leading=1.3 * size, spaceBefore=size)
    yield _paragraph(sheet.title, ParagraphStyle("title", heading, fontSize=1.8 * size, leading=2.1 * size))
    for section in sheet.sections:
        yield _paragraph(section.title, heading)
        yield from (_paragraph(each, text) for each in section.paragraphs)
        if section.rows:
            yield _table(section, width, max(SMALLEST, size - 1))


def _paragraph(words: str, style: ParagraphStyle) -> Paragraph:
    """A word that is wider than the column runs on into the next line."""
    return Paragraph(escape(drawable(words)).replace("\n", "<br/>"), style)


def _table(section: Section, width: float, size: float) -> Table:
    plain = ParagraphStyle("cell", fontName=PLAIN, fontSize=size, leading=1.2 * size)
    rows = [(section.header, ParagraphStyle("head", plain, fontName=BOLD))] * bool(section.header)
    rows += [(row, plain) for row in section.rows]
    cells = [[_paragraph(words, style) for words in row] for row, style in rows]

    def widest(column: int, whole: bool) -> float:
        pieces = (
            (piece, style)
            for row, style in rows
            for piece in ([row[column]] if whole and style is plain else row[column].split(" "))
        )
        return max(width_of(piece, style.fontName, size) for piece, style in pieces) * mm + 2 * _PADDING + 0.1

    least, most = ([widest(column, whole) for column in range(len(cells[0]))] for whole in (False, True))
    if sum(least) > width * mm:
        raise Unfit(f"has a table, {quote(section.title)}, whose words are too wide for a column")
    wants = [(high - low) ** 0.7 + 1 for low, high in zip(least, most, strict=True)]
    widths = [low + (width * mm - sum(least)) * want / sum(wants) for low, want in zip(least, wants, strict=True)]
    everywhere = (0, 0), (-1, -1)
    style = [
        ("FONT", *everywhere, PLAIN),  # or the file would name a font that it does not hold
        ("VALIGN", *everywhere, "TOP"),
        ("LINEBELOW", *everywhere, 0.3, Color(GREY, GREY, GREY)),
        *((f"{side}PADDING", *everywhere, _PADDING) for side in ("LEFT", "RIGHT")),
        *((f"{side}PADDING", *everywhere, 1.5) for side in ("TOP", "BOTTOM")),
    ]
    return Table(cells, widths, style=style, repeatRows=int(bool(section.header)), spaceBefore=size / 3)


def _pour(story: list[Flowable], width: float, height: float, most: int) -> list[Column]:
    """No columns, if it needs more than that many. A heading stays with what follows it."""
    columns: list[Column] = [[]]
    while story and len(columns) <= most:
        column, flowable = columns[-1], story.pop(0)
        top = column[-1][1] + flowable.getSpaceBefore() if column else 0
        if (foot := top + flowable.wrap(width, height)[1]) <= height:
            column.append((flowable, foot))
            continue
        if len(pieces := flowable.split(width, height - top)) > 1:
            column.append((pieces[0], top + pieces[0].wrap(width, height)[1]))
            story[:0] = pieces[1:]
        else:
            story[:0] = [column.pop()[0], flowable] if column and _is_heading(column[-1][0]) else [flowable]
        columns.append([])
    return [] if story else columns


def _is_heading(flowable: Flowable) -> bool:
    return isinstance(flowable, Paragraph) and flowable.style.name == "heading"


def _draw(columns: Sequence[Column], paper: Paper, width: float, pen: Pen) -> None:
    body = paper.body()
    for number, column in enumerate(columns):
        for flowable, foot in column:
            flowable.drawOn(pen.canvas, *pen.at(body.x + _INDENT + number * (width + _GUTTER), body.y + foot / mm))
