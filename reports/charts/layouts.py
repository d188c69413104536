"""A layout as a player copies it: a sign on each cell, with the rows and columns counted."""

from collections.abc import Mapping, Sequence

from matplotlib.collections import PolyCollection

from ballast.reports.blocks import Key, Picture
from ballast.reports.charts.canvas import COLOURS, INK, MUTED, TRACK, WIDTH, Canvas

_EDGE, _TOP, _LARGEST_CELL = 6, 18, 34
_EMPTY, _PIECE, _BLOCKED = ".", "#cfe3f3", "#b9b29f"
_SECRETS = (COLOURS[1], INK)


def layout_map(rows: Sequence[str], legend: Mapping[str, str], secrets: Sequence[str]) -> Picture:
    """A sign that is neither a piece nor a dot is ground on which nothing can stand."""
    height, width = len(rows), len(rows[0])
    cell = min((WIDTH - 2 * _EDGE) / width, _LARGEST_CELL)
    left, canvas = (WIDTH - cell * width) / 2, Canvas(_TOP + cell * height + 18)
    axes = canvas.axes(left, _TOP, cell * width, cell * height)
    axes.set(xlim=(0, width), ylim=(height, 0))
    axes.set_axis_off()
    dark = {sign: colour for sign, colour in zip(secrets, _SECRETS, strict=False) if sign in legend}
    colours = dict.fromkeys(legend, _PIECE) | dark | {_EMPTY: TRACK}
    cells = [(x, y, sign) for y, row in enumerate(rows) for x, sign in enumerate(row)]
    boxes = [[(x, y), (x + 1, y), (x + 1, y + 1), (x, y + 1)] for x, y, _ in cells]
    fills = [colours.get(sign, _BLOCKED) for _, _, sign in cells]
    axes.add_collection(PolyCollection(boxes, facecolors=fills, edgecolors="white", linewidths=1), autolim=False)
    size = min(14.0, 0.66 * cell)
    for x, y, sign in (each for each in cells if each[2] in legend):
        at = left + cell * (x + 0.5), _TOP + cell * (y + 0.5) + 0.36 * size
        canvas.write(*at, [sign], size, ha="center", color="white" if sign in dark else INK)
    canvas.write(WIDTH / 2, 12, ["↑ towards the enemy"], 10.5, ha="center", color=MUTED)
    for x in range(0, width, 1 if cell > 14 else 2):
        canvas.write(left + cell * (x + 0.5), _TOP + cell * height + 12, [str(x + 1)], 9, ha="center", color=MUTED)
    blocked = [Key("no piece can stand here", _BLOCKED)] * (_BLOCKED in fills)
    return canvas.picture([*(Key(legend[sign], colour) for sign, colour in dark.items()), *blocked])
