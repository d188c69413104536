"""A heat map of figures, each written in its box with its interval where there is room."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from matplotlib.colors import LinearSegmentedColormap, Normalize, to_hex

from ballast.reports.blocks import Entry, Key, Picture
from ballast.reports.charts.canvas import LINE, MUTED, SMALL, WIDTH, Canvas, Scale, ticks, width_of, wrapped

_BLUES, _ORANGES = ["#f2f5f7", "#aed3ec", "#62aadb", "#08558a"], ["#f2f5f7", "#f6cba6", "#eb975a", "#a84700"]
_WIDEST_NAME, _DEEPEST, _LEAST_REACH, _TINY = 104, 340, 0.1, 9.0
_WRITTEN_ROWS = 14


@dataclass(frozen=True)
class Edge:
    label: str
    names: Sequence[str]


def grid(rows: Edge, columns: Edge, boxes: Mapping[tuple[int, int], Entry], scale: Scale) -> Picture:
    """`boxes` is by row and column. The colours span the intervals too, so that noise does not look like a pattern."""
    boxes = {place: box for place, box in boxes.items() if box.numbers}
    left = min(max(width_of(name, SMALL) for name in rows.names), _WIDEST_NAME) + 10
    across = (WIDTH - left - 10) / len(columns.names)
    written = len(rows.names) <= _WRITTEN_ROWS and all(
        width_of(_ends(box), _TINY) <= across - 1 and width_of(box.text.rstrip("*")) <= across + 2
        for box in boxes.values()
    )
    down = max(36, min(56, 170 / len(rows.names))) if written else min(30, _DEEPEST / len(rows.names))
    above, below = wrapped(rows.label, WIDTH - 8), wrapped(columns.label, WIDTH - 16, 3)
    top, depth = LINE * len(above) + 6, down * len(rows.names)
    feet, upright = _feet(columns.names, across)
    foot = max(13.5 * len(lines) if upright else width_of(lines[0], SMALL) for lines in feet.values()) + 10
    canvas = Canvas(top + depth + foot + LINE * len(below))
    canvas.write(4, 12, above, color=MUTED)
    canvas.label_below(below, left + across * len(columns.names) / 2)
    for row in range(0, len(rows.names), math.ceil(15 / down)):
        lines = wrapped(rows.names[row], left - 10, max(1, int(down // 14)), SMALL)
        canvas.write(left - 6, top + down * (row + 0.5) + 10.5 - 6.75 * len(lines), lines, SMALL, ha="right")
    for number, lines in feet.items():
        x = left + across * (number + 0.5)
        if upright:
            canvas.write(x, top + depth + 14, lines, SMALL, ha="center")
        else:
            canvas.write(x + 3, top + depth + 5, lines, SMALL, ha="right", rotation=90, rotation_mode="anchor")

    shades = len(_BLUES) - written  # text could not be read on the darkest
    steps = _BLUES[:shades] if scale.even is None else [*reversed(_ORANGES[1:shades]), *_BLUES[:shades]]
    colours, norm = LinearSegmentedColormap.from_list("", steps), _range(list(boxes.values()), scale)
    image = np.ones((len(rows.names), len(columns.names), 4))
    if boxes:
        image[tuple(zip(*boxes, strict=True))] = colours(norm(np.array([box.numbers[0] for box in boxes.values()])))
    axes = canvas.axes(left, top, across * len(columns.names), depth)
    axes.set_axis_off()
    axes.imshow(image, aspect="auto", interpolation="none")
    if min(across, down) > 8:
        axes.hlines(np.arange(len(rows.names) - 1) + 0.5, -0.5, len(columns.names) - 0.5, "white", lw=1 + written)
        axes.vlines(np.arange(len(columns.names) - 1) + 0.5, -0.5, len(rows.names) - 0.5, "white", lw=1 + written)
    for (row, number), box in boxes.items() if written else ():
        x, y = left + across * (number + 0.5), top + down * (row + 0.5)
        canvas.write(x, y - 1, [box.text], ha="center", weight="bold")
        canvas.write(x, y + 11, [_ends(box)], _TINY, ha="center")
    places, texts = ticks((float(norm.vmin or 0) * scale.factor, float(norm.vmax or 0) * scale.factor))
    legend = [Key(text, to_hex(colours(norm(x / scale.factor)))) for x, text in zip(places, texts, strict=True)]
    return canvas.picture([Key(f"{scale.label}:", "", "none"), *legend])


def _ends(box: Entry) -> str:
    return box.aside if "−" in box.aside else box.aside.replace(" to ", "–")


def _range(boxes: Sequence[Entry], scale: Scale) -> Normalize:
    numbers = [number for box in boxes for number in box.numbers if number is not None] or [0.0]
    if scale.even is None:
        return Normalize(min(numbers), max(*numbers, min(numbers) + 1e-6))
    reach = max(_LEAST_REACH, *(abs(number - scale.even) for number in numbers))
    return Normalize(scale.even - reach, scale.even + reach)


def _feet(names: Sequence[str], across: float) -> tuple[dict[int, list[str]], bool]:
    """The columns' names that there is room for, and whether they stand upright or must be turned."""
    longest = max(width_of(word, SMALL) for name in names for word in name.split() or [""])
    if longest <= across - 2 or across > 70:
        return {number: wrapped(name, across - 2, 3, SMALL) for number, name in enumerate(names)}, True
    if max(width_of(name, SMALL) for name in names) < 30 and across < 30:
        numbers = range(0, len(names), math.ceil((longest + 8) / across))
        return {number: wrapped(names[number], 30, 1, SMALL) for number in numbers}, True
    numbers = range(0, len(names), math.ceil(14 / across))
    return {number: wrapped(names[number], _WIDEST_NAME, 1, SMALL) for number in numbers}, False
