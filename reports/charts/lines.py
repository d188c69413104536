"""A figure against a number, as a line in the band of its intervals."""

from collections.abc import Sequence

import numpy as np
from matplotlib.axes import Axes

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
    WIDTH,
    Canvas,
    Scale,
    ticks,
    width_of,
    wrapped,
)  # fmt: skip
from ballast.reports.inputs.study import spread

_DEPTH, _RIGHT = 170, 18
_MARKED_POINTS, _MOST_POINTS = 25, 400

Line = Sequence[tuple[float, Figure]]


def lines(series: Sequence[Line], names: Sequence[str], label: str, scale: Scale, crossing: float | None) -> Picture:
    """`crossing` is the place at which the first line is even, if it has one."""
    drawn = [spread(sorted(line, key=lambda point: point[0]), _MOST_POINTS) for line in series]
    tables = [np.array([(x, each.value, each.low, each.high) for x, each in line], float) for line in drawn]
    whole = np.concatenate(tables)
    limits = scale.limits(whole[:, 1:][np.isfinite(whole[:, 1:])].tolist())
    first, last = whole[:, 0].min(), whole[:, 0].max()
    span = first - (pad := (last - first) * 0.04 or 1), last + pad
    canvas, axes = frame(span, limits, label, scale, _DEPTH, bool((whole[:, 0] % 1 == 0).all()))
    for number, table in enumerate(tables):
        places, (values, lows, highs) = table[:, 0], table[:, 1:].T * scale.factor
        axes.fill_between(places, lows, highs, color=COLOURS[number], alpha=0.2, lw=0)
        marker = SHAPES[number][0] if len(places) <= _MARKED_POINTS else ""
        axes.plot(places, values, c=COLOURS[number], ls="--" if number else "-", lw=1.8, marker=marker, ms=4.5)
    legend = [Key(name, COLOURS[number], SHAPES[number][1]) for number, name in enumerate(names)]
    if crossing is not None and scale.even is not None:
        axes.plot(crossing, scale.even * scale.factor, "o", c=INK, mfc="white", ms=8, mew=1.5)
        legend.append(Key("break-even", INK, "ring"))
    return canvas.picture([*legend, Key("95% interval", "#cce3f0"), *scale.keys()])


def frame(
    span: tuple[float, float], limits: tuple[float, float], label: str, scale: Scale, depth: int, whole: bool
) -> tuple[Canvas, Axes]:
    """Empty axes with their labels, band and line. `label` names the places along `span`."""
    marks, above, below = ticks(limits), wrapped(scale.label, WIDTH - 8), wrapped(label, WIDTH - 16, 3)
    left, top = max((width_of(text, SMALL) for text in marks[1]), default=0) + 12, LINE * len(above) + 8
    canvas = Canvas(top + depth + 24 + LINE * len(below))
    axes = canvas.axes(left, top, WIDTH - left - _RIGHT, depth)
    canvas.write(4, 12, above, color=MUTED)
    canvas.label_below(below, (left + WIDTH - _RIGHT) / 2)
    axes.set_yticks(*marks)
    axes.set_xticks(*ticks(span, 7 if span[1] < 10_000 else 4, whole))
    axes.set(xlim=span, ylim=limits)
    axes.grid(axis="y")
    if scale.target:
        axes.axhspan(*scale.band(limits), color=TARGET, lw=0, zorder=0)
    if scale.even is not None:
        axes.axhline(scale.even * scale.factor, c=INK, ls="dashed", lw=1)
    return canvas, axes
