"""Paper, what every page has at its head and foot, and binding pages into a file."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from io import BytesIO
from typing import NamedTuple, TypeVar

from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas

from ballast.reports.print.lettering import BOLD, PLAIN, Text, load_font
from ballast.reports.print.pen import BOTTOM, RIGHT, Box, Pen
from ballast.sim.errors import InputError
from ballast.sim.wording.voice import Voice

T = TypeVar("T")

MARGIN = 7.0  # which nothing is drawn in
MOST_PAGES = 200

_HEAD, _FOOT = 11.0, 7.0
_RULER = 100
_MOST_FAULTS = 30


class Paper(NamedTuple):
    name: str
    width: float
    height: float

    def turned(self) -> "Paper":
        return Paper(self.name, self.height, self.width)

    def body(self) -> Box:
        """What the head and the foot leave."""
        return Box(MARGIN, MARGIN + _HEAD, self.width - 2 * MARGIN, self.height - 2 * MARGIN - _HEAD - _FOOT)


PAPERS = {"a4": Paper("A4", 210, 297), "letter": Paper("Letter", 215.9, 279.4)}


@dataclass(frozen=True)
class Page:
    paper: Paper
    title: str
    advice: str  # what to do with it
    draw: Callable[[Pen], None]


@dataclass(frozen=True)
class Part:
    """Pages that are printed alike."""

    about: str  # for the terminal, so in English
    pages: Sequence[Page]
    is_two_sided: bool = False


def in_lots(items: Sequence[T], size: int) -> Iterator[Sequence[T]]:
    return (items[start : start + size] for start in range(0, len(items), size))


def check_pages(count: int, cause: str, remedy: str) -> None:
    if count > MOST_PAGES:
        raise InputError(f"{cause} would take {count:,} pages, and a file may have {MOST_PAGES}. {remedy}")


def bind(title: str, pages: Sequence[Page], say: Voice) -> bytes:
    """The same pages give the same bytes. Raises InputError, which names all that cannot be printed."""
    load_font()
    file = BytesIO()
    canvas = Canvas(
        file,
        invariant=1,
        pageCompression=1,
        initialFontName=PLAIN,  # type: ignore[arg-type]  # the stubs take it for a number
        lang=say.language,
    )
    canvas.setTitle(title)
    canvas.setCreator("Ballast")
    canvas.setAuthor("")
    canvas.setSubject("")
    canvas.setViewerPreference("PrintScaling", "None")
    faults: dict[str, None] = {}
    for number, page in enumerate(pages, 1):
        canvas.setPageSize((page.paper.width * mm, page.paper.height * mm))
        pen = Pen(canvas, page.paper.height, faults)
        _head(pen, page, say("Page {n} of {all}", "Стр. {n} из {all}", n=number, all=len(pages)))
        _foot(pen, page.paper, title, say)
        page.draw(pen)
        canvas.showPage()
    if faults:
        more = [f"And {len(faults) - _MOST_FAULTS:,} more."] * (len(faults) > _MOST_FAULTS)
        told = "".join(f"\n  {fault}" for fault in [*list(faults)[:_MOST_FAULTS], *more])
        raise InputError(f"No file was written, as some text cannot be printed whole. Shorten or change it.{told}")
    canvas.save()
    return file.getvalue()


def _head(pen: Pen, page: Page, number: str) -> None:
    body = page.paper.body()
    pen.write([Text(page.title, font=BOLD)], Box(MARGIN, MARGIN, body.width - 30, 4), (9, 6), "A page’s heading")
    pen.write([Text(number)], Box(body.right - 30, MARGIN, 30, 4), (8, 8), "A page’s number", RIGHT)
    pen.write([Text(page.advice)], Box(MARGIN, MARGIN + 3.8, body.width, _HEAD - 4), (7.5, 6), "A page’s advice")


def _foot(pen: Pen, paper: Paper, title: str, say: Voice) -> None:
    left, base = MARGIN + 0.2, paper.height - MARGIN - 0.2
    pen.line(((left, base), (left + _RULER, base)), 0.2)
    for tick in range(0, _RULER + 1, 10):
        pen.line(((left + tick, base), (left + tick, base - (1.3 if tick % 50 else 2.2))), 0.2)
    check = say(
        "This ruler is {n} mm long. If it is not, print again on {paper} at actual size (100%).",
        "Длина линейки — {n} мм. Если нет, печатайте на {paper} в масштабе 100%.",
        n=_RULER, paper=paper.name,
    )  # fmt: skip
    pen.write([Text(check)], Box(left, base - 5.2, _RULER + 5, 3), (6.5, 6), "The ruler")
    room = Box(left + _RULER + 10, base - 5.5, paper.body().right - left - _RULER - 10, 5.5)
    pen.write([Text(title, what="its title")], room, (8, 6), "The game", RIGHT, BOTTOM)
