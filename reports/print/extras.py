"""The small things, which share pages: counters, tracks with their markers, and a board's legend."""

import itertools
import math
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from typing import NamedTuple

from ballast.experiments.findings.say.phrases import capital, listed
from ballast.reports.print.lettering import BOLD, PLAIN, Text
from ballast.reports.print.pages import Page, Paper, Part, in_lots
from ballast.reports.print.pen import CUT_MARK, MIDDLE, Box, Pen
from ballast.sim.components.parts import Components, Counter, Field, Ground, Track
from ballast.sim.components.shapes import BLACK
from ballast.sim.errors import quote
from ballast.sim.wording.voice import Voice

_CAPTION, _GAP = 5, 3
_STEP, _MARKER = 14, 12  # a track's box, and what stands on it
_STEPS_IN_A_ROW = 12
_LONGEST_RUN = 35  # a longer count has a row for each digit
_SAMPLE, _ENTRY = 11, 39  # in a legend


class Strip(NamedTuple):
    height: float
    draw: Callable[[Pen, float, float], None]  # from its top left corner


def extras_part(components: Components, legend: Sequence[Strip], paper: Paper, say: Voice) -> Part:
    body = paper.body()
    counters = [strip for counter in components.counters for strip in _counter_strips(counter, body.width)]
    tracks = [_track_strip(track, body.width, say) for track in components.tracks]
    kinds = {("counters", "жетоны"): counters, ("tracks", "счётчики"): tracks, ("legend", "обозначения"): legend}
    held = [names for names, strips in kinds.items() if strips]
    title = capital(", ".join(say(*names) for names in held))
    advice = say("Print on one side. ", "Печатайте с одной стороны. ")
    if counters:
        advice += say(
            "Glue the counters to card, and cut along the marks. ", "Наклейте жетоны на картон и вырежьте по меткам. "
        )
    if tracks:
        advice += say(
            "Cut out the markers beside each track, and start them on 0.",
            "Вырежьте маркеры рядом со счётчиками и поставьте их на 0.",
        )
    lots: list[list[Strip]] = []
    for strip in (*counters, *tracks, *legend):
        if not lots or sum(each.height for each in lots[-1]) + strip.height > body.height:
            lots.append([])
        lots[-1].append(strip)
    pages = [Page(paper, title, advice, partial(stack, strips, body)) for strips in lots]
    return Part(capital(listed([english for english, _ in held])), pages)


def stack(strips: Sequence[Strip], box: Box, pen: Pen) -> None:
    y = box.y
    for strip in strips:
        strip.draw(pen, box.x, y)
        y += strip.height


def _counter_strips(counter: Counter, width: float) -> Iterator[Strip]:
    def draw(count: int, pen: Pen, x: float, y: float) -> None:
        pen.write([Text(counter.name, font=BOLD)], Box(x, y, width, _CAPTION), (8.5, 6), "A counter’s name")
        left, top, size = x + CUT_MARK + 1, y + _CAPTION + CUT_MARK, counter.size
        boxes = [Box(left + number * size, top, size, size) for number in range(count)]
        pen.cut_marks(boxes)
        for box in boxes:
            pen.picture(counter.picture, box.x, box.y, size)
            pen.frame(box, 0.2, BLACK)

    for row in in_lots(range(counter.copies), int((width - 2 * CUT_MARK - 2) // counter.size)):
        yield Strip(_CAPTION + counter.size + 2 * CUT_MARK + _GAP, partial(draw, len(row)))


def _track_strip(track: Track, width: float, say: Voice) -> Strip:
    caption = say("{name} (up to {n})", "{name} (до {n})", name=track.name, n=track.last)
    if track.last <= _LONGEST_RUN:
        length = math.ceil((track.last + 1) / math.ceil((track.last + 1) / _STEPS_IN_A_ROW))
        rows, markers = list(in_lots(range(track.last + 1), length)), 1
    else:
        top = next(place for place in itertools.count() if track.last // 10**place < _STEPS_IN_A_ROW)
        rows = [range(0, track.last + 1, 10**top), *(range(0, 10 ** (n + 1), 10**n) for n in reversed(range(top)))]
        markers = len(rows)
        caption += say(". Keep a marker in each row, and add them up.", ". По маркеру в ряду; числа складываются.")

    def draw(pen: Pen, x: float, y: float) -> None:
        pen.write([Text(caption, font=BOLD)], Box(x, y, width, _CAPTION), (8.5, 6), "A track’s name")
        top = y + _CAPTION + CUT_MARK
        for down, row in enumerate(rows):
            for along, number in enumerate(row):
                box = Box(x + 1 + along * _STEP, top + down * _STEP, _STEP, _STEP)
                pen.frame(box, 0.25, BLACK)
                words = Text(str(number), font=BOLD if number == track.last else PLAIN)
                pen.write([words], box.inset(1), (12, 5), "A track", MIDDLE, MIDDLE)
        cut = [Box(x + width - _MARKER - CUT_MARK - 1, top + n * _MARKER, _MARKER, _MARKER) for n in range(markers)]
        pen.cut_marks(cut)
        for box in cut:
            pen.picture(track.marker, box.x, box.y, _MARKER)
            pen.frame(box)

    return Strip(_CAPTION + CUT_MARK + len(rows) * _STEP + _GAP, draw)


def legend_strips(field: Field, width: float) -> list[Strip]:
    """Of the grounds that the board has, if there is more than one."""
    used = {ground for row in field.rows for cell in row for ground in cell}
    grounds = [ground for key, ground in field.legend.items() if key in used and len(used) > 1]

    def draw(row: Sequence[Ground], pen: Pen, x: float, y: float) -> None:
        for number, ground in enumerate(row):
            sample = Box(x + 1 + number * _ENTRY, y + 2, _SAMPLE, _SAMPLE)
            pen.picture(ground.picture, sample.x, sample.y, _SAMPLE)
            pen.frame(sample, 0.2, BLACK)
            beside = sample.part(_SAMPLE + 1.5, 0, _ENTRY - _SAMPLE - 3, _SAMPLE)
            pen.write(
                [Text(ground.name, what="its name")], beside, (8, 5.5), f"Terrain {quote(ground.name)}", down=MIDDLE
            )

    return [Strip(_SAMPLE + 2.5, partial(draw, row)) for row in in_lots(grounds, int(width // _ENTRY))]
