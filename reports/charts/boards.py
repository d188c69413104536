"""The real board with things drawn on it: discs whose area follows a count, or the marks of a survey."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb

from ballast.reports.blocks import Key, Picture
from ballast.reports.charts.canvas import COLOURS, INK, MUTED, WIDTH, Canvas
from ballast.reports.inputs.evidence import PLAIN_GROUND, Board
from ballast.sim.scene import column_name
from ballast.sim.survey import Mark, places_on

_LEFT, _DEEPEST, _LARGEST_CELL = 22, 380, 44
_SWATCHES = {"area": "plus", "route": "line", "spot": "disc", "gate": "diamond"}
_AREA = "#c58bc0"  # unlike any terrain, as a side's blue would pass for water
_SIZES = 16  # discs of one size share their outline, which keeps the picture small


def _terrain(board: Board) -> tuple[Canvas, Axes, float]:
    """The bare board, and the size of a cell. On the axes, a cell is at its column and its row from the top."""
    height, width = len(board.rows), len(board.rows[0])
    cell = min((WIDTH - _LEFT - 6) / width, _DEEPEST / height, _LARGEST_CELL)
    left = _LEFT + (WIDTH - _LEFT - 6 - cell * width) / 2
    canvas = Canvas(cell * height + 22)
    axes = canvas.axes(left, 2, cell * width, cell * height)
    axes.set_axis_off()
    grounds = {sign: terrain.colour for sign, terrain in board.legend.items()}
    image = [[to_rgb(grounds.get(sign, PLAIN_GROUND)) for sign in row] for row in board.rows]
    axes.imshow(image, aspect="auto", interpolation="none")
    axes.autoscale(False)
    axes.hlines(np.arange(height - 1) + 0.5, -0.5, width - 0.5, "white", lw=0.8)
    axes.vlines(np.arange(width - 1) + 0.5, -0.5, height - 0.5, "white", lw=0.8)
    for row in range(0, height, math.ceil(13 / cell)):
        canvas.write(left - 5, 5.5 + cell * (height - row - 0.5), [str(row + 1)], 9.5, ha="right", color=MUTED)
    for column in range(0, width, math.ceil((13 if width <= 26 else 17) / cell)):
        canvas.write(left + cell * (column + 0.5), cell * height + 15, [column_name(column)], 9.5, ha="center", c=MUTED)
    return canvas, axes, cell


def board_map(board: Board, counts: Sequence[Sequence[int]], colour: str, largest: str) -> Picture:
    """`counts` is by row from the top, and `largest` says what the largest disc stands for."""
    canvas, axes, cell = _terrain(board)
    table = np.array(counts, float)
    sizes = np.ceil(np.sqrt(table / max(table.max(), 1)) * _SIZES)
    for size in np.unique(sizes[sizes > 0]):
        (rows, columns), part = np.nonzero(sizes == size), size / _SIZES
        axes.plot(columns, rows, "o", c=colour, ms=0.86 * cell * part, mew=0, alpha=0.3 + 0.7 * part**2, clip_on=False)
    return canvas.picture([Key(largest, colour, "disc"), *_terrain_keys(board)])


def marked_board(board: Board, marks: Sequence[Mark]) -> Picture:
    """Each side's routes and spots are shifted a little, so that two on one cell can both be seen."""
    canvas, axes, cell = _terrain(board)
    places, keys = places_on(board.rows), []
    sides = sorted({mark.side for mark in marks if mark.shape == "route"})
    shifts = {side: 0.2 * (number - (len(sides) - 1) / 2) for number, side in enumerate(sides)}
    for mark in marks:
        colour = _AREA if mark.shape == "area" else COLOURS[mark.side - 1] if mark.side else INK
        shift = shifts.get(mark.side, 0) * (mark.shape != "area")
        columns, rows = np.array([places[name] for name in mark.cells]).T + shift
        axes.plot(columns, rows, c=colour, **_style(mark, cell))
        label = f"{mark.label} of side {mark.side}" if mark.side in sides and mark.shape != "area" else mark.label
        keys.append(Key(label, colour, _SWATCHES[mark.shape]))
    for column, down in places.values():
        if (sign := board.rows[down][column]).isdigit():
            axes.text(column, down, sign, size=0.6 * cell, weight="bold", ha="center", va="center_baseline")
    return canvas.picture([*keys, *_terrain_keys(board)])


def _style(mark: Mark, cell: float) -> dict[str, Any]:
    styles: dict[str, dict[str, Any]] = {
        "area": {"ls": "", "marker": "P", "ms": 0.62 * cell, "mew": 0},
        "route": {"lw": max(0.07 * cell, 1.2), "marker": "s", "ms": 0.22 * cell, "mfc": "white", "markevery": [0]},
        "spot": {"ls": "", "marker": "o", "ms": 0.38 * cell, "mec": "white", "mew": 0.03 * cell},
        "gate": {"ls": "", "marker": "D", "ms": 0.3 * cell, "mew": 0},
    }
    return styles[mark.shape]


def _terrain_keys(board: Board) -> list[Key]:
    names: dict[str, list[str]] = {}
    for terrain in board.legend.values():
        names.setdefault(terrain.colour, []).append(terrain.name)
    return [Key(", ".join(each), ground) for ground, each in names.items()]
