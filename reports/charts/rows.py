"""Charts with a row for each thing compared. Its name stands above it, so that a long one has room."""

from collections.abc import Sequence
from dataclasses import dataclass

from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection

from ballast.experiments.schema.figures import Figure
from ballast.reports.blocks import Key, Picture
from ballast.reports.charts.canvas import (
    COLOURS,
    INK,
    LINE,
    MUTED,
    SHAPES,
    SMALL,
    TARGET,
    TRACK,
    WIDTH,
    Canvas,
    Scale,
    ticks,
    width_of,
    wrapped,
)  # fmt: skip

EDGE, _GAP, _LANE = 14, 8, 11
Box = tuple[float, float, float, float]  # left, right, top, bottom
_STROKES = (("-", "line"), ("--", "dashes"), (":", "dotted"), ("-.", "dashes")) * 2  # for each side, and in a legend


@dataclass(frozen=True)
class Name:
    text: str
    aside: str = ""  # at the right: the figure in words


def _lines(name: Name, room: float) -> list[str]:
    """The aside shares the name's last line, or else takes one more."""
    lines = wrapped(name.text, room, 2)
    return [*lines, ""] if name.aside and width_of(lines[-1]) + width_of(name.aside, SMALL) > room else lines


class Rows:
    """One pair of axes, whose y is in pixels from the top, and the strip of it that each row may draw in."""

    def __init__(
        self, names: Sequence[Name], depth: float, label: str, limits: tuple[float, float], whole: bool = False
    ):
        room = WIDTH - 2 * EDGE
        texts = [_lines(name, room) for name in names]
        self.strips: list[tuple[float, float]] = []
        y = 0.0
        for lines in texts:
            y += LINE * len(lines) + 2
            self.strips.append((y, y + depth))
            y += depth + _GAP
        below, y = wrapped(label, room, 3), max(y - _GAP / 2, 1)
        self.canvas = Canvas(y + 24 + LINE * len(below))
        self.axes: Axes = self.canvas.axes(EDGE, 0, room, y)
        self.axes.set_xticks(*ticks(limits, whole=whole))
        self.axes.set(xlim=limits, ylim=(y, 0))
        self.axes.yaxis.set_visible(False)
        self.axes.spines["left"].set_visible(False)
        self.canvas.label_below(below)
        for name, lines, (top, _) in zip(names, texts, self.strips, strict=True):
            self.canvas.write(EDGE, top - 5 - LINE * (len(lines) - 1), lines)
            self.canvas.write(WIDTH - EDGE, top - 5, [name.aside], SMALL, ha="right", color=MUTED)

    def fill(self, boxes: Sequence[Box], colour: str, hatch: str | None = None) -> None:
        corners = [[(left, top), (right, top), (right, bottom), (left, bottom)] for left, right, top, bottom in boxes]
        edge = "white" if hatch else "none"
        self.axes.add_collection(
            PolyCollection(corners, facecolors=colour, edgecolors=edge, linewidths=0, hatch=hatch), autolim=False
        )

    def across(self, left: float, right: float, colour: str) -> None:
        self.fill([(left, right, *strip) for strip in self.strips], colour)


@dataclass(frozen=True)
class Dots:
    name: Name
    figures: Sequence[Figure | None]  # one for each series
    hollow: bool = False
    even: float | None = None  # the row's own, where the scale has none


def dots(rows: Sequence[Dots], scale: Scale, series: Sequence[str] = (), hollow: str = "") -> Picture:
    """Figures as dots on their intervals. `hollow` is what an open dot means."""
    lanes = max((len(row.figures) for row in rows), default=1)
    known = [each for row in rows for each in row.figures if each]
    evens = [row.even if scale.even is None else scale.even for row in rows]
    ends = [*evens, *(end for each in known for end in (each.value, each.low, each.high))]
    limits = scale.limits([end for end in ends if end is not None])
    chart = Rows([row.name for row in rows], _LANE * lanes + 4, scale.label, limits)
    chart.across(*limits, TRACK)
    if scale.target:
        chart.across(*scale.band(limits), TARGET)
    marks = [(even * scale.factor, *strip) for even, strip in zip(evens, chart.strips, strict=True) if even is not None]
    if marks:
        places, tops, bottoms = zip(*marks, strict=True)
        chart.axes.vlines(places, tops, bottoms, INK, "dashed", linewidth=1)
    for row, (top, _) in zip(rows, chart.strips, strict=True):
        for lane, figure in enumerate(row.figures):
            if figure and figure.value is not None:
                y, colour = top + 2 + _LANE * (lane + 0.5), COLOURS[lane]
                if figure.low is not None and figure.high is not None:
                    chart.axes.plot([figure.low * scale.factor, figure.high * scale.factor], [y, y], c=colour, lw=2.2)
                face = "white" if row.hollow and lane == 0 else colour
                marker = SHAPES[lane][0]
                chart.axes.plot(
                    figure.value * scale.factor, y, marker, c=colour, mfc=face, ms=6.5 - (lane > 0), mew=1.5
                )
    legend = [Key(name, COLOURS[lane], SHAPES[lane][1]) for lane, name in enumerate(series)]
    legend += [Key(hollow, COLOURS[0], "ring")] if hollow and any(row.hollow for row in rows) else []
    legend += [Key(scale.even_name, INK, "dashes")] if marks and scale.even is None else []
    return chart.canvas.picture([*legend, *scale.keys()])


def stacks(names: Sequence[Name], shares: Sequence[Sequence[float]], parts: Sequence[Key], label: str) -> Picture:
    """Bars out of 100%. `shares` has a row for each name, and in it a share for each part."""
    chart = Rows(names, 15, label, (0, 100))
    chart.across(0, 100, TRACK)
    for number, part in enumerate(parts):
        spans = [(100 * sum(row[:number]), 100 * sum(row[: number + 1])) for row in shares]
        boxes = [(*span, *strip) for span, strip in zip(spans, chart.strips, strict=True) if span[1] > span[0]]
        chart.fill(boxes, part.colour, "////" if part.shape == "hatched" else None)
        chart.fill([(left - 0.2, left + 0.2, top, bottom) for left, _, top, bottom in boxes if left], "white")
    drawn = [part for number, part in enumerate(parts) if any(row[number] for row in shares)]
    return chart.canvas.picture(drawn if len(parts) > 1 else ())


def histograms(names: Sequence[Name], bars: Sequence[tuple[int, int, Sequence[int]]], label: str) -> Picture:
    """Distributions on one scale, each given as its first whole value, the values in a bar, and the bars' counts."""
    limits = min(start for start, _, _ in bars) - 1.0, float(max(start + step * len(n) for start, step, n in bars))
    chart = Rows(names, max(38, 150 / len(bars)), label, limits, whole=True)
    for (start, step, counts), (top, bottom) in zip(bars, chart.strips, strict=True):
        height, edge = (bottom - top - 2) / max(*counts, 1), start - 0.5
        boxes = [
            (edge + step * (bar + 0.05), edge + step * (bar + 0.95), bottom - max(height * count, 1), bottom)
            for bar, count in enumerate(counts)
            if count
        ]
        chart.fill([(*limits, top, bottom)], TRACK)
        chart.fill(boxes, COLOURS[0])
    return chart.canvas.picture()


def courses(names: Sequence[Name], games: Sequence[Sequence[tuple[float, Sequence[float]]]], label: str) -> Picture:
    """For each game, a line for each side, from pairs of a place from 0 to 100 and every side's standing there."""
    chart = Rows(names, max(52, 150 / len(games)), label, (0, 100))
    chart.across(0, 100, TRACK)
    for course, (top, bottom) in zip(games, chart.strips, strict=True):
        places, sides = [place for place, _ in course], list(zip(*(each for _, each in course), strict=True))
        low, high = min(map(min, sides)), max(map(max, sides))
        middle, stretch = (low + high) / 2, (bottom - top - 8) / max(high - low, 0.1)
        for side, values in enumerate(sides):
            heights = [(top + bottom) / 2 - (value - middle) * stretch for value in values]
            chart.axes.plot(places, heights, c=COLOURS[side], ls=_STROKES[side][0], lw=1.5, drawstyle="steps-post")
    most = max(len(course[0][1]) for course in games)
    return chart.canvas.picture([Key(f"side {side + 1}", COLOURS[side], _STROKES[side][1]) for side in range(most)])
