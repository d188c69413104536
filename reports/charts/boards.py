"""Counts on the real board: the terrain, and on each cell a disc whose area follows its count."""

import math
from collections.abc import Sequence

import numpy as np
from matplotlib.colors import to_rgb

from ballast.reports.blocks import Key, Picture
from ballast.reports.charts.canvas import MUTED, WIDTH, Canvas
from ballast.reports.inputs.evidence import PLAIN_GROUND, Board
from ballast.sim.scene import column_name

_LEFT, _DEEPEST, _LARGEST_CELL = 22, 380, 44
_SIZES = 16  # discs of one size share their outline, which keeps the picture small


def board_map(board: Board, counts: Sequence[Sequence[int]], colour: str, largest: str) -> Picture:
    """`counts` is by row from the top, and `largest` says what the largest disc stands for."""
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
    table = np.array(counts, float)
    sizes = np.ceil(np.sqrt(table / max(table.max(), 1)) * _SIZES)
    for size in np.unique(sizes[sizes > 0]):
        (rows, columns), part = np.nonzero(sizes == size), size / _SIZES
        axes.plot(columns, rows, "o", c=colour, ms=0.86 * cell * part, mew=0, alpha=0.3 + 0.7 * part**2, clip_on=False)
    names: dict[str, list[str]] = {}
    for terrain in board.legend.values():
        names.setdefault(terrain.colour, []).append(terrain.name)
    legend = [Key(", ".join(each), ground) for ground, each in names.items()]
    return canvas.picture([Key(largest, colour, "disc"), *legend])
