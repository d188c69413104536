"""A map before and after it was redrawn, side by side, with the cells that differ ringed."""

import math
from collections.abc import Sequence

from matplotlib.colors import to_rgb
from matplotlib.patches import Rectangle

from ballast.experiments.schema.redrawn import Redrawn
from ballast.reports.blocks import Key, Picture
from ballast.reports.charts.canvas import COLOURS, INK, MUTED, WIDTH, Canvas
from ballast.reports.inputs.evidence import PLAIN_GROUND, Terrain
from ballast.sim.scene import cell_name, column_name

_MARGIN, _TOP, _DEEPEST, _LARGEST_CELL = 20, 20, 250, 34
_RING = COLOURS[1]


def before_and_after(redrawn: Redrawn) -> Picture:
    maps = {"Before": redrawn.before, "After": redrawn.after} if redrawn.changed else {"": redrawn.after}
    height, width, room = len(redrawn.after), len(redrawn.after[0]), WIDTH / len(maps)
    cell = min((room - _MARGIN - 4) / width, _DEEPEST / height, _LARGEST_CELL)
    canvas, legend = Canvas(_TOP + cell * height + 20), _legend(redrawn)
    for number, (title, rows) in enumerate(maps.items()):
        left = room * number + _MARGIN + (room - _MARGIN - 4 - cell * width) / 2
        canvas.write(left + cell * width / 2, _TOP - 7, [title], ha="center")
        _draw(canvas, left, cell, rows, redrawn)
    keys = [Key(f"{each.name} ({sign})", each.colour) for sign, each in legend.items() if not sign.isdigit()]
    marks = [Key("redrawn", _RING, "ring")] * bool(redrawn.changed) + [Key("locked", MUTED, "hatched")] * bool(
        redrawn.locked
    )
    return canvas.picture([*marks, *keys])


def _legend(redrawn: Redrawn) -> dict[str, Terrain]:
    return {sign: Terrain(name=each.name, colour=each.colour or "") for sign, each in redrawn.legend.items()}


def _draw(canvas: Canvas, left: float, cell: float, rows: Sequence[str], redrawn: Redrawn) -> None:
    height, width, locked = len(rows), len(rows[0]), set(redrawn.locked)
    grounds = {sign: each.colour for sign, each in _legend(redrawn).items()}
    axes = canvas.axes(left, _TOP, cell * width, cell * height)
    axes.set_axis_off()
    axes.imshow(
        [[to_rgb(grounds.get(sign, PLAIN_GROUND)) for sign in row] for row in rows], aspect="auto", interpolation="none"
    )
    axes.autoscale(False)
    axes.hlines([row + 0.5 for row in range(height - 1)], -0.5, width - 0.5, "white", lw=0.8)
    axes.vlines([column + 0.5 for column in range(width - 1)], -0.5, height - 0.5, "white", lw=0.8)
    for down, line in enumerate(rows):
        for across, sign in enumerate(line):
            if sign != next(iter(grounds), None):
                axes.text(across, down, sign, size=0.6 * cell, c=INK, ha="center", va="center_baseline")
            if cell_name(across, height - 1 - down) in locked:
                axes.add_patch(
                    Rectangle((across - 0.5, down - 0.5), 1, 1, fill=False, hatch="////", ec=MUTED, lw=0, alpha=0.45)
                )
    for down, across in sorted(redrawn.changed):
        axes.plot(across, down, "o", ms=cell * 1.05, mfc="none", mec=_RING, mew=max(1.2, cell / 9), clip_on=False)
    for row in range(0, height, math.ceil(12 / cell)):
        canvas.write(left - 4, _TOP + 3.5 + cell * (height - row - 0.5), [str(row + 1)], 9.5, ha="right", color=MUTED)
    for column in range(0, width, math.ceil(13 / cell)):
        canvas.write(
            left + cell * (column + 0.5), _TOP + cell * height + 13, [column_name(column)], 9.5, ha="center", c=MUTED
        )
