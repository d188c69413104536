"""Figures against a number that many of them share, with those that matter named."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, product

import numpy as np
from matplotlib.axes import Axes

from ballast.experiments.schema.figures import Figure
from ballast.reports.blocks import Key, Picture
from ballast.reports.charts.canvas import COLOURS, INK, SHAPES, SMALL, Scale, width_of, wrapped
from ballast.reports.charts.lines import frame
from ballast.reports.charts.rows import Box

MOST_NAMED = 12
_DEPTH, _LONGEST_NAME, _APART = 236, 120, 7
_PLAIN = "#6b7886"
_LOOKS = tuple((COLOURS[colour], *SHAPES[shape]) for colour, shape in ((1, 3), (6, 2), (0, 4), (7, 1)))
_LIFTS = sorted(range(-130, 131, 13), key=lambda lift: (abs(lift), lift))


@dataclass(frozen=True)
class Point:
    name: str
    place: float
    figure: Figure
    kind: int | None = None  # which of the kinds that are marked
    move: tuple[float, Figure] | None = None  # another place, and its figure there
    sure: bool = True  # of the move


def scatter(points: Sequence[Point], kinds: Sequence[str], moves: Sequence[str], label: str, scale: Scale) -> Picture:
    """`moves` says what the arrow of a sure move means, and that of any other."""
    spots = [spot for each in points for spot in ((each.place, each.figure), each.move) if spot]
    ends = [end for _, each in spots for end in (each.value, each.low, each.high) if end is not None]
    places = sorted({place for place, _ in spots})
    step = min((high - low for low, high in pairwise(places)), default=1.0)
    pad = max(step * 0.6, (places[-1] - places[0]) * 0.05)
    span, limits = (places[0] - pad, places[-1] + pad), scale.limits([*ends, *filter(None, scale.target or ())])
    canvas, axes = frame(span, limits, label, scale, _DEPTH, all(place % 1 == 0 for place in places))
    beside = _side_by_side(points, 0.6 * step, _APART * (span[1] - span[0]) / axes.bbox.width)
    placed = list(zip(beside, points, strict=True))
    legend = []
    for kind in (None, *range(len(kinds))):
        colour, marker, shape = (_PLAIN, *SHAPES[0]) if kind is None else _LOOKS[kind]
        if some := [(x, each.figure) for x, each in placed if each.kind == kind]:
            _marks(axes, some, scale, colour, marker, kind is not None)
            legend.append(Key("no fault shown" if kind is None else kinds[kind], colour, shape))
    for x, each in placed:
        if each.move:
            colour = _PLAIN if each.kind is None else _LOOKS[each.kind][0]
            _marks(axes, [each.move], scale, colour, "o", True, "white")
            start, end = (x, _height(each.figure, scale)), (each.move[0], _height(each.move[1], scale))
            line = {"arrowstyle": "->", "color": colour, "ls": "-" if each.sure else ":", "shrinkA": 5, "shrinkB": 5}
            axes.annotate("", end, start, arrowprops=line | {"lw": 1.0})
    for sure, name in zip((True, False), moves, strict=True):
        if any(each.move and each.sure == sure for each in points):
            legend.append(Key(name, INK, "ring" if sure else "dotted"))
    _name(axes, placed, scale)
    return canvas.picture([*legend, *scale.keys()])


def _height(figure: Figure, scale: Scale) -> float:
    return (figure.value or 0.0) * scale.factor


def _side_by_side(points: Sequence[Point], room: float, apart: float) -> list[float]:
    """Points at one place are spread about it, so that their intervals do not hide each other."""
    sharing: dict[float, list[int]] = {}
    for number, each in enumerate(points):
        sharing.setdefault(each.place, []).append(number)
    places = [0.0] * len(points)
    for place, numbers in sharing.items():
        gap = min(apart, room / len(numbers))
        slots = sorted((slot - (len(numbers) - 1) / 2 for slot in range(len(numbers))), key=abs)
        for number, slot in zip(numbers, slots, strict=True):
            places[number] = place + slot * gap
    return places


def _marks(
    axes: Axes, spots: Sequence[tuple[float, Figure]], scale: Scale, colour: str, mark: str, bold: bool, face: str = ""
) -> None:
    table = np.array([(x, each.value, each.low, each.high) for x, each in spots], float)
    places, (values, lows, highs) = table[:, 0], table[:, 1:].T * scale.factor
    axes.vlines(places, lows, highs, colour, lw=1.5 if bold else 1, alpha=0.9 if bold else 0.6, zorder=2 + bold)
    axes.plot(places, values, mark, c=colour, mfc=face or colour, ms=6 if bold else 3, mew=1.2, zorder=2.5 + bold)


def _name(axes: Axes, placed: Sequence[tuple[float, Point]], scale: Scale) -> None:
    """Each name goes as near to its point as it can without covering a name or a marked point. Places are pixels."""
    spots = [(x, each.figure, each.kind is not None) for x, each in placed]
    spots += [(*each.move, True) for _, each in placed if each.move]
    pixels = axes.transData.transform([(x, _height(figure, scale)) for x, figure, _ in spots])
    taken: list[Box] = [(x - 4, x + 4, y + 4, y - 4) for (x, y), spot in zip(pixels, spots, strict=True) if spot[2]]
    named = [(pixel, *pair) for pixel, pair in zip(pixels, placed, strict=False) if pair[1].kind is not None]
    for (x, y), place, each in named[:MOST_NAMED]:
        (text,) = wrapped(each.name, _LONGEST_NAME, 1, SMALL)
        away = -1 if each.move and each.move[0] > each.place else 1  # from its arrow
        options = [
            (abs(lift) + 20 * _covered(box, pixels) + 6 * (side != away) + 1000 * _clashes(box, taken), side, lift, box)
            for side, lift, box in _boxes(axes, x, y, width_of(text, SMALL))
        ]
        _, side, lift, box = min(options)
        taken.append(box)
        leader = {"arrowstyle": "-", "color": INK, "lw": 0.5, "shrinkA": 0, "shrinkB": 3, "relpos": (side < 0, 0.5)}
        axes.annotate(
            text, (place, _height(each.figure, scale)), (side * 8, lift), textcoords="offset points",
            ha="left" if side > 0 else "right", va="center", arrowprops=leader if lift else None, zorder=5,
            bbox={"fc": "white", "ec": "none", "alpha": 0.75, "pad": 0.6},
        )  # fmt: skip


def _boxes(axes: Axes, x: float, y: float, width: float) -> Iterator[tuple[int, int, Box]]:
    for lift, side in product(_LIFTS, (1, -1)):
        left, right = sorted((x + 8 * side, x + (8 + width) * side))
        if axes.bbox.x0 <= left and right <= axes.bbox.x1 + 14 and axes.bbox.y0 <= y + lift <= axes.bbox.y1:
            yield side, lift, (left, right, y + lift + 6, y + lift - 6)


def _covered(box: Box, pixels: np.ndarray) -> int:
    (left, right, top, bottom), (xs, ys) = box, pixels.T
    return int(np.count_nonzero((left - 2 < xs) & (xs < right + 2) & (bottom - 2 < ys) & (ys < top + 2)))


def _clashes(box: Box, taken: Sequence[Box]) -> int:
    return sum(
        box[0] < right and left < box[1] and box[3] < top and bottom < box[2] for left, right, top, bottom in taken
    )
