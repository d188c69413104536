"""Sheets of cards, each followed by the page of its backs."""

import math
from collections.abc import Iterator, Sequence
from functools import partial

from ballast.experiments.findings.say.phrases import counted
from ballast.reports.print.lettering import BOLD, Text
from ballast.reports.print.pages import Page, Paper, Part, check_pages, in_lots
from ballast.reports.print.pen import MIDDLE, Box, Pen
from ballast.sim.components.parts import Deck, PictureCard, TextCard
from ballast.sim.components.shapes import BLACK, GREY, WHITE, arc, corners, hatching, mirrored
from ballast.sim.errors import quote
from ballast.sim.wording.voice import Voice

WIDTH, HEIGHT = 63, 88  # a poker card
SMALLEST = 6  # points

_COLUMNS, _ROWS = 4, 2
_ON_A_SHEET = _COLUMNS * _ROWS
_EDGE = 4  # left clear for the scissors
_BACK_EDGE = 5  # and for a printer that shifts the second side
_LONGEST_IN_LINE = 24  # characters of a value that shares a line with its label


def card_parts(decks: Sequence[Deck], title: str, paper: Paper, say: Voice) -> Iterator[Part]:
    sizes = [sum(card.copies for card in deck.items) for deck in decks]
    pages = sum(2 * math.ceil(size / _ON_A_SHEET) for size in sizes)
    check_pages(pages, f"{sum(sizes):,} cards with their backs", "Print fewer copies, or a part of the list at a time.")
    for deck, size in zip(decks, sizes, strict=True):
        about = f"{deck.name}: " * bool(deck.name) + f"{counted(size, 'card')} of {WIDTH} × {HEIGHT} mm, with backs"
        yield Part(about, list(_pages(deck, title, paper.turned(), say)), is_two_sided=True)


def _pages(deck: Deck, title: str, paper: Paper, say: Voice) -> Iterator[Page]:
    cutting = say(
        "Print on both sides, flipping on the short edge. Cut from this side, along the marks. A card is {w} × {h} mm.",
        "Печатайте с двух сторон, переворот по короткому краю. Режьте по меткам с этой стороны. Карта — {w} × {h} мм.",
        w=WIDTH, h=HEIGHT,
    )  # fmt: skip
    backing = say(
        "This page belongs on the back of the one before it. Hold the sheet to the light: the marks should meet.",
        "Эта страница печатается на обороте предыдущей. Посмотрите лист на просвет: метки должны совпасть.",
    )
    left, top = (paper.width - _COLUMNS * WIDTH) / 2, (paper.height - _ROWS * HEIGHT) / 2
    places = [Box(left + x * WIDTH, top + y * HEIGHT, WIDTH, HEIGHT) for y in range(_ROWS) for x in range(_COLUMNS)]
    named = f" · {deck.name}" * bool(deck.name)
    for cards in in_lots([card for card in deck.items for _ in range(card.copies)], _ON_A_SHEET):
        fronts = places[: len(cards)]
        backs = [box._replace(x=paper.width - box.right) for box in fronts]
        yield Page(paper, say("Cards", "Карты") + named, cutting, partial(_fronts, deck, cards, fronts))
        yield Page(paper, say("Backs", "Рубашки") + named, backing, partial(_backs, title, deck, backs))


def _fronts(deck: Deck, cards: Sequence[PictureCard | TextCard], places: Sequence[Box], pen: Pen) -> None:
    pen.cut_marks(places)
    for card, box in zip(cards, places, strict=True):
        pen.frame(box)
        where = f"Card {quote(card.name)}" + f" of {deck.name}" * bool(deck.name)
        if isinstance(card, PictureCard):
            _picture_card(pen, card, box.inset(_EDGE), where)
        else:
            _text_card(pen, card, box.inset(_EDGE), where)


def _picture_card(pen: Pen, card: PictureCard, box: Box, where: str) -> None:
    for x in (box.x, box.right - 8):  # so that it shows in a hand that is fanned either way
        pen.picture(card.icon, x, box.y, 8)
        pen.sign(card.index, x + 4, box.y + 12.5, 20, BOLD)
    pen.picture(card.picture, box.x + (box.width - 40) / 2, box.y + 15, 40)
    pen.write([Text(card.name, font=BOLD)], box.part(0, 58, box.width, 8), (16, 10), where, MIDDLE)
    pen.write([Text(card.text)], box.part(0, 67, box.width, box.height - 67), (8.5, SMALLEST), where, MIDDLE)


def _text_card(pen: Pen, card: TextCard, box: Box, where: str) -> None:
    coin = 12
    if card.cost:
        pen.line(arc(box.x + coin / 2, box.y + coin / 2, coin / 2), 0.35)
        cost = Text(card.cost, font=BOLD, what="its cost")
        pen.write([cost], box.part(1, 2, coin - 2, coin - 4), (17, SMALLEST), where, MIDDLE, MIDDLE)
    indent = (coin + 2) * bool(card.cost)
    name = Text(card.name, font=BOLD, what="its name")
    pen.write([name], box.part(indent, 0, box.width - indent, coin), (13, SMALLEST), where, down=MIDDLE)
    pen.line(((box.x, box.y + coin + 2), (box.right, box.y + coin + 2)), 0.3)
    pen.write(_fields(card), box.part(0, coin + 4, box.width, box.height - coin - 4), (12, SMALLEST), where)


def _fields(card: TextCard) -> Iterator[Text]:
    for label, value in card.fields:
        what = f"its field {quote(label.lower())}"
        if is_brief(value):
            yield Text(f"{label}: {value}", gap=0.3, what=what)
        else:
            yield Text(label, 0.7, BOLD, gap=0.8, what=what)
            yield Text(value, 0.9, what=what)


def is_brief(value: str) -> bool:
    return len(value) <= _LONGEST_IN_LINE and "\n" not in value


def _backs(title: str, deck: Deck, places: Sequence[Box], pen: Pen) -> None:
    """No line runs along a cut, where a small shift would mark some cards and not others."""
    pen.cut_marks(places)
    for place in places:
        box = place.inset(_BACK_EDGE)
        lines = hatching((box.width + box.height) / 37, box.width, box.height, weight=0.12)
        pen.picture(lines + mirrored(lines, box.width), box.x, box.y, 1)
        pen.frame(box, 0.4, BLACK)
        plate = box.part(4, box.height / 2 - 12, box.width - 8, 24)
        pen.line(corners(plate.x, plate.y, plate.right, plate.bottom), 0.3, GREY, WHITE)
        texts = [
            Text(title, 0.7 if deck.name else 1, BOLD, what="the game’s title"),
            Text(deck.name, font=BOLD, gap=0.2, what="the list’s name"),
        ]
        pen.write(texts, plate.inset(2), (14, SMALLEST), "The cards’ backs", MIDDLE, MIDDLE)
