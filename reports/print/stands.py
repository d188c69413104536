"""Pieces that fold like a roof and stand: one face is named, and the other is the same on all of a side's."""

from collections.abc import Sequence
from functools import partial

from ballast.experiments.findings.say.phrases import counted
from ballast.reports.print.lettering import BOLD, Text
from ballast.reports.print.pages import Page, Paper, Part, in_lots
from ballast.reports.print.pen import CUT_MARK, MIDDLE, Box, Pen
from ballast.sim.components.parts import Fleet, Stand
from ballast.sim.errors import quote
from ballast.sim.wording.voice import Voice

WIDTH, FACE = 22, 23  # opened to 60°, it covers just that much of a cell
SMALLEST = 5  # points

_COLUMNS, _ROWS = 8, 5
_BADGES = 7
_BAND = WIDTH / (_BADGES + 1)


def fleet_part(fleet: Fleet, paper: Paper, say: Voice) -> Part:
    advice = say(
        "Print on one side of stiff paper. Cut out each row whole, fold it along the dashes with the print outside, "
        "and then snip it into pieces. Stand each like a steep roof: its name towards you, and the blank to the enemy.",
        "Печатайте на плотной бумаге, с одной стороны. Вырежьте ряд целиком, согните по пунктиру рисунком наружу и "
        "разрежьте на фишки. Ставьте их узким домиком: названием к себе, пустой стороной к противнику.",
    )
    stands = [stand for stand in fleet.items for _ in range(stand.copies)]
    left, top = (paper.width - _COLUMNS * WIDTH) / 2, paper.body().y + CUT_MARK + 1
    places = [Box(left + x * WIDTH, top + y * 2 * FACE, WIDTH, 2 * FACE) for y in range(_ROWS) for x in range(_COLUMNS)]
    pages = [
        Page(paper, fleet.name, advice, partial(_sheet, fleet, some, places[: len(some)]))
        for some in in_lots(stands, len(places))
    ]
    return Part(f"{fleet.name}: {counted(len(stands), 'folding piece')}, best on stiff paper", pages)


def _sheet(fleet: Fleet, stands: Sequence[Stand], places: Sequence[Box], pen: Pen) -> None:
    pen.cut_marks(places)
    for stand, box in zip(stands, places, strict=True):
        fold = box.y + FACE
        pen.frame(box)
        pen.dashes((box.x, fold), (box.right, fold))
        for badge in range(_BADGES):
            for y in (fold - _BAND - 0.2, fold + 0.2):
                pen.picture(fleet.badge, box.x + (badge + 0.5) * _BAND, y, _BAND)
        _face(pen, stand, Box(box.x + 1, fold + _BAND + 0.4, WIDTH - 2, FACE - _BAND - 1.2))


def _face(pen: Pen, stand: Stand, box: Box) -> None:
    where, name = f"Piece {quote(stand.name)}", Text(stand.name, font=BOLD, what="its name")
    if stand.picture:
        pen.write([name], box.part(0, 1, box.width, 5), (8, SMALLEST), where, MIDDLE, MIDDLE)
        pen.picture(stand.picture, box.x + box.width / 2 - 6, box.y + 6.3, 12)
        return
    number = Text(stand.number, 2 if len(stand.number) < 5 else 1.1, BOLD, what="its number")
    notes = (Text(note, 0.85, what="the list of what it can do") for note in stand.notes)
    pen.write([name, number, *notes], box, (8, SMALLEST), where, MIDDLE, MIDDLE)
