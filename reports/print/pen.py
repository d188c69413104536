"""Drawing on a page, in millimetres from its top left corner."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ballast.reports.print.lettering import BOLD, LEADING, PLAIN, Text, Unfit, fit, width_of
from ballast.sim.components.shapes import BLACK, GREY, Label, Picture, Point

HAIRLINE = 0.12
CUT_MARK = 3.0  # how far the marks reach beyond what is cut out
LEFT, MIDDLE, RIGHT = 0.0, 0.5, 1.0
TOP, BOTTOM = LEFT, RIGHT

_CAPITALS = 0.73  # their height, as a share of the size of type
_DESCENT = 0.26


class Box(NamedTuple):
    x: float
    y: float
    width: float
    height: float

    @property
    def right(self) -> float:
        return self.x + self.width

    @property
    def bottom(self) -> float:
        return self.y + self.height

    def part(self, x: float, y: float, width: float, height: float) -> "Box":
        return Box(self.x + x, self.y + y, width, height)

    def inset(self, by: float) -> "Box":
        return self.part(by, by, self.width - 2 * by, self.height - 2 * by)


class Pen:
    """What it cannot write it leaves out and notes in `faults`, so that one message can name them all."""

    def __init__(self, canvas: Canvas, height: float, faults: dict[str, None]) -> None:
        self.canvas, self.height, self.faults = canvas, height, faults
        canvas.setLineJoin(1)

    def at(self, x: float, y: float) -> Point:
        return x * mm, (self.height - y) * mm

    def line(
        self, points: Sequence[Point], weight: float = HAIRLINE, ink: float = BLACK, fill: float | None = None
    ) -> None:
        path = self.canvas.beginPath()
        path.moveTo(*self.at(*points[0]))
        for point in points[1:]:
            path.lineTo(*self.at(*point))
        if fill is not None:
            path.close()
            self.canvas.setFillGray(fill)
        self._take(weight, ink)
        self.canvas.drawPath(path, fill=int(fill is not None))

    def dashes(self, start: Point, end: Point) -> None:
        self.canvas.setDash(2, 2)
        self.line((start, end))
        self.canvas.setDash()

    def frame(self, box: Box, weight: float = HAIRLINE, ink: float = GREY) -> None:
        self._take(weight, ink)
        self.canvas.rect(*self.at(box.x, box.bottom), box.width * mm, box.height * mm)

    def cut_marks(self, boxes: Iterable[Box]) -> None:
        """Outside a block of things that touch, in line with every cut."""
        edges = [(round(value, 3) for value in (box.x, box.right, box.y, box.bottom)) for box in boxes]
        lefts, rights, tops, bottoms = zip(*edges, strict=True)
        for x in sorted({*lefts, *rights}):
            for y, way in ((min(tops), -1), (max(bottoms), 1)):
                self.line(((x, y + way * 0.7), (x, y + way * CUT_MARK)), 0.2)
        for y in sorted({*tops, *bottoms}):
            for x, way in ((min(lefts), -1), (max(rights), 1)):
                self.line(((x + way * 0.7, y), (x + way * CUT_MARK, y)), 0.2)

    def picture(self, picture: Picture, x: float, y: float, size: float) -> None:
        for each in picture:
            if isinstance(each, Label):
                self.sign(each.text, x + each.x * size, y + each.y * size, each.size * size * mm, BOLD, each.ink)
            else:
                points = [(x + across * size, y + down * size) for across, down in each.points]
                self.line(points, each.weight * size, each.ink, each.fill)

    def sign(self, words: str, x: float, y: float, size: float, font: str = PLAIN, ink: float = BLACK) -> None:
        """A few characters that are known to fit, by their middle."""
        self._letter(words, x - width_of(words, font, size) / 2, y + _CAPITALS * size / mm / 2, font, size, ink)

    def sign_upwards(self, words: str, x: float, y: float, size: float) -> None:
        self.canvas.saveState()
        self.canvas.translate(*self.at(x, y))
        self.canvas.rotate(90)
        self.sign(words, 0, self.height, size)
        self.canvas.restoreState()

    def write(
        self, texts: Iterable[Text], box: Box, sizes: tuple[float, float], where: str,
        across: float = LEFT, down: float = TOP,
    ) -> None:  # fmt: skip
        """In the largest type between the two sizes that fits the box."""
        try:
            lines = fit(tuple(texts), round(box.width, 3), round(box.height, 3), *sizes)
        except Unfit as unfit:
            self.faults[f"{where}: {unfit.what or 'the text'} {unfit}."] = None
            return
        for words, font, size, bottom in lines:
            x = box.x + across * (box.width - width_of(words, font, size))
            y = box.y + down * (box.height - lines[-1].bottom) + bottom - _DESCENT * size / mm
            self._letter(words, x, y, font, size, BLACK)

    def _letter(self, words: str, x: float, y: float, font: str, size: float, ink: float) -> None:
        self.canvas.setFillGray(ink)
        self.canvas.setFont(font, size, size * LEADING)
        self.canvas.drawString(*self.at(x, y), words)

    def _take(self, weight: float, ink: float) -> None:
        self.canvas.setLineWidth(weight * mm)
        self.canvas.setStrokeGray(ink)
