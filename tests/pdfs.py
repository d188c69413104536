"""Reading a printed game back, in millimetres from a page's top left corner."""

import functools
import tempfile
from contextlib import redirect_stderr, redirect_stdout
from io import BytesIO, StringIO
from pathlib import Path

import pdfplumber

from ballast.cli.options import rule_layers
from ballast.cli.printing import print_game

MM = 72 / 25.4


@functools.cache
def printed(game, *sets, paper="a4", language="en"):
    """The pages, which tests share as they are slow to read."""
    with tempfile.TemporaryDirectory() as folder, redirect_stdout(StringIO()), redirect_stderr(StringIO()):
        print_game(str(game), rule_layers([], list(sets)), paper, language, None, Path(folder) / "game.pdf")
        return pages_of(Path(folder) / "game.pdf")


def pages_of(path):
    return pdfplumber.open(BytesIO(Path(path).read_bytes())).pages


def headed(pages, *starts):
    """Those whose heading starts in one of these ways."""
    return [page for page in pages if "".join(char["text"] for char in page.chars[:30]).startswith(starts)]


def edges(thing):
    return tuple(round(thing[edge] / MM, 2) for edge in ("x0", "top", "x1", "bottom"))


def boxes(page, width, height):
    return [
        edges(rect)
        for rect in page.rects
        if not rect["fill"] and abs(rect["width"] / MM - width) < 0.01 and abs(rect["height"] / MM - height) < 0.01
    ]


def inside(things, box):
    left, top, right, bottom = (edge * MM for edge in box)
    return [
        each
        for each in things
        if left <= each["x0"] and each["x1"] <= right and top <= each["top"] and each["bottom"] <= bottom
    ]


def text_in(page, box):
    return " ".join(pdfplumber.utils.extract_text(inside(page.chars, box), use_text_flow=True).split())


def drawing_in(page, box):
    """What is drawn there, wherever on a page that is."""
    return tuple(
        (
            each["non_stroking_color"] if each["fill"] else None,
            *(round(a - b) for a, b in zip(edges(each), 2 * box[:2], strict=True)),
        )
        for each in inside(page.curves + page.lines + page.rects, box)
    )


def card_texts(pages):
    return [text_in(page, box) for page in headed(pages, "Cards", "Карты") for box in boxes(page, 63, 88)]


def piece_texts(pages, side):
    fleet = headed(pages, f"Side {side}’s fleet", f"Флот стороны {side}")
    return [text_in(page, box) for page in fleet for box in boxes(page, 22, 46)]


def rules_text(pages):
    return " ".join(text_in(page, (0, 18, 300, page.height / MM - 14)) for page in headed(pages, "Rules", "Правила"))
