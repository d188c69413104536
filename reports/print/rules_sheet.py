"""The rules in two columns, on at most two pages."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import zip_longest
from typing import Any
from xml.sax.saxutils import escape

from reportlab.lib.colors import Color
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.platypus import Flowable, Paragraph, Table

from ballast.reports.print.lettering import BOLD, PLAIN, Unfit, load_font, width_of
from ballast.reports.print.pages import Page, Paper, Part, in_lots
from ballast.reports.print.pen import Pen
from ballast.sim.components.shapes import GREY
from ballast.sim.errors import quote
from ballast.sim.inputs.files import Warn
from ballast.sim.wording.parts import RulesSheet, Section
from ballast.sim.wording.voice import Voice

SMALLEST = 7.5  # points
_TRIES = ((1, 10), (1, 9.5), (1, 9), (2, 10), (2, 9.5), (2, 9), (2, 8.5), (2, 8), (2, SMALLEST))  # pages, and type
_MOST_CHARACTERS = 30_000  # more than two pages could hold
_GUTTER = 6
_PADDING = 2  # points, beside the text of a table's cell

Column = list[tuple[Flowable, float]]  # each with the depth of its foot, in points


def rules_part(sheet: RulesSheet, paper: Paper, say: Voice, warn: Warn) -> Part:
    """Its text must be drawable. If it is too long, its largest tables give way. Raises Unfit."""
    load_font()
    sections, left_off = list(sheet.sections), []
    while not (pages := _pages(replace(sheet, sections=tuple(sections)), paper, say)):
        largest = max(sections, key=lambda each: _length(each.rows))
        if not largest.rows:
            raise Unfit(f"is too long for two pages, even in {SMALLEST:g}-point type")
        note = say("This table is too long for the sheet.", "Эта таблица не поместилась на листе.")
        sections[sections.index(largest)] = Section(largest.title, (*largest.paragraphs, note))
        left_off.append(largest.title)
    for title in left_off:
        warn(f"The rules sheet leaves off its table {quote(title)}, which would take it past two pages.")
    return Part("The rules", pages)


def _length(rows: Iterable[Sequence[str]]) -> int:
    return sum(len(text) + 1 for row in rows for text in row)


def _pages(sheet: RulesSheet, paper: Paper, say: Voice) -> list[Page]:
    """None, if two are too few."""
    body = paper.body()
    width = (body.width - _GUTTER) / 2
    length = sum(_length([each.paragraphs, *each.rows]) for each in sheet.sections)
    for most, size in _TRIES if length <= _MOST_CHARACTERS else ():
        if columns := _pour(list(_story(sheet, width, size)), width * mm, (body.height - 1) * mm, 2 * most):
            advice = say(
                "Read this before the first game, and keep it on the table.",
                "Прочитайте перед первой партией и держите под рукой.",
            )
            title, pairs = say("Rules", "Правила"), in_lots(columns, 2)
            return [Page(paper, title, advice, partial(_draw, pair, paper, width)) for pair in pairs]
    return []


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
            tables = (_table(section, width, each) for each in (max(SMALLEST, size - 1), SMALLEST))
            table = next(filter(None, tables), None)
            yield from [table] if table else (_paragraph(_run_on(section.header, row), text) for row in section.rows)


def _run_on(header: Sequence[str], row: Sequence[str]) -> str:
    """A row of a table that is too wide for a column."""
    cells = zip_longest(header[1:], row[1:], fillvalue="")
    return f"{row[0]} — " + "; ".join(f"{name}: {cell}" if name else cell for name, cell in cells if cell)


def _paragraph(words: str, style: ParagraphStyle) -> Paragraph:
    """A word that is wider than the column runs on into the next line."""
    return Paragraph(escape(words).replace("\n", "<br/>"), style)


def _table(section: Section, width: float, size: float) -> Table | None:
    """None if its words are too wide."""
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
        return None
    wants = [(high - low) ** 0.7 + 1 for low, high in zip(least, most, strict=True)]
    widths = [low + (width * mm - sum(least)) * want / sum(wants) for low, want in zip(least, wants, strict=True)]
    everywhere = (0, 0), (-1, -1)
    style: list[Any] = [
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
            flowable.drawOn(pen.canvas, *pen.at(body.x + number * (width + _GUTTER), body.y + foot / mm))
