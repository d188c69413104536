"""The font, what it can draw, and making text fit a box."""

import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import matplotlib
from reportlab.lib.units import mm
from reportlab.lib.utils import simpleSplit
from reportlab.pdfbase.pdfmetrics import registerFont, stringWidth
from reportlab.pdfbase.ttfonts import TTFont

from ballast.sim.errors import quote

PLAIN, BOLD = "DejaVuSans", "DejaVuSans-Bold"
LEADING = 1.2
STAND_IN = "□"

_STEP = 0.25  # points, between the sizes that are tried
_UNSEEN = dict.fromkeys(map(ord, "\u00ad\u200b\u200c\u200d\u200e\u200f\u2060\ufe0e\ufe0f\ufeff"))
_RIGHT_TO_LEFT = ("R", "AL", "AN", "RLE", "RLO", "RLI")
_ACCENTS = range(0x300, 0x370)
_LAST_SIGN = 0xFFFC  # ReportLab writes a faulty table of characters for those beyond 16 bits


class Unfit(Exception):
    """Text that cannot be printed as it stands. The message goes on from the text's name."""

    def __init__(self, why: str, what: str = "") -> None:
        super().__init__(why)
        self.what = what


class Text(NamedTuple):
    """A paragraph, which is broken into lines at its spaces."""

    words: str
    scale: float = 1  # of the box's size of type
    font: str = PLAIN
    gap: float = 0  # lines left empty above it
    what: str = ""  # its name in a message


class Line(NamedTuple):
    words: str
    font: str
    size: float
    bottom: float  # from the top of the first


@cache
def load_font() -> frozenset[int]:
    """Gives the characters that both weights have."""
    folder = Path(matplotlib.get_data_path()) / "fonts" / "ttf"
    plain, bold = (TTFont(name, str(folder / f"{name}.ttf")) for name in (PLAIN, BOLD))
    registerFont(plain)
    registerFont(bold)
    return frozenset(plain.face.charToGlyph) & frozenset(bold.face.charToGlyph)


def width_of(words: str, font: str, size: float) -> float:
    load_font()
    return stringWidth(words, font, size) / mm


def drawable(words: str, what: str = "") -> str:
    """The text as it is to be drawn. Raises Unfit if any of it would come out as a box, or wrongly."""
    words, flaws = patched(words)
    if flaws:
        raise Unfit(f"has {flaws[0]}", what)
    return words


def patched(words: str) -> tuple[str, list[str]]:
    """The text with a stand-in for each character that cannot be drawn, and those characters, each with the reason."""
    words = unicodedata.normalize("NFC", words.translate(_UNSEEN))
    signs, flaws = list(words), []
    for place, (before, sign) in enumerate(zip(f" {words}", words, strict=False)):
        if not sign.isspace() and (flaw := _flaw(sign, before)):
            signs[place] = STAND_IN
            flaws.append(f"{quote(sign)} (U+{ord(sign):04X}), {flaw}")
    return "".join(signs), flaws


def _flaw(sign: str, before: str) -> str:
    kind = unicodedata.category(sign)
    if unicodedata.bidirectional(sign) in _RIGHT_TO_LEFT:
        return "of a script that runs from right to left, which would come out backwards"
    if ord(sign) not in load_font() or ord(sign) > _LAST_SIGN or kind.startswith("C"):
        return "which cannot be drawn in the font, DejaVu Sans"
    if kind.startswith("M") and not (ord(sign) in _ACCENTS and before.islower()):
        return "a mark that would not sit rightly on its letter"
    return ""


@lru_cache(maxsize=256)
def fit(texts: tuple[Text, ...], width: float, height: float, largest: float, smallest: float) -> tuple[Line, ...]:
    """The lines in the largest type that fits. No scale takes a text below the smallest size. Raises Unfit."""
    texts = tuple(each._replace(words=drawable(each.words, each.what)) for each in texts if each.words)
    lines = tuple(_lines(texts, width, 0, smallest))
    _check(texts, lines, width, height, smallest)
    for step in range(round((largest - smallest) / _STEP) + 1):
        larger = tuple(_lines(texts, width, largest - step * _STEP, smallest))
        if all(line.bottom <= height and width_of(*line[:3]) <= width for line in larger):
            return larger
    return lines


def _lines(texts: Sequence[Text], width: float, size: float, smallest: float) -> Iterator[Line]:
    bottom = 0.0
    for text in texts:
        own = max(size * text.scale, smallest)
        bottom += text.gap * own / mm * bool(bottom)
        for paragraph in text.words.splitlines():
            for words in simpleSplit(paragraph, text.font, own, width * mm) or [""]:
                bottom += own * LEADING / mm * (1 if words else 0.5)
                yield Line(words, text.font, own, bottom)


def _check(texts: Sequence[Text], lines: Sequence[Line], width: float, height: float, size: float) -> None:
    for text in texts:
        for word in text.words.split():
            if width_of(word, text.font, size) > width:
                raise Unfit(f"has the word {quote(word)}, which is too wide even in {size:g}-point type", text.what)
    if lines and lines[-1].bottom > height:
        room = sum(line.bottom <= height for line in lines)
        longest = max(texts, key=lambda text: len(text.words))
        raise Unfit(
            f"is too long: even in {size:g}-point type, {len(lines):,} lines are needed and {room} fit", longest.what
        )
