"""A figure laid out in pixels, its colours, and text made to fit.

Every chart is as wide as a phone. Margins are worked out here from the text, as matplotlib's own layout would
triple the time. Text stays text in the SVG, so the reader's fonts draw names in any script.
"""

import io
import re
import unicodedata
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

import matplotlib
from matplotlib.axes import Axes
from matplotlib.figure import Figure as Sheet
from matplotlib.ticker import MaxNLocator

from ballast.reports.blocks import Key, Picture

WIDTH, TYPE, SMALL, LINE = 380, 12.0, 10.5, 15
INK, MUTED, RULE, TRACK, TARGET = "#1c2733", "#55616e", "#d5dae0", "#f1f3f5", "#c4e6d8"
# Okabe and Ito's colours, which stay apart under the common kinds of colour blindness. A violet stands in for
# their yellow, which is too pale for a line. There is one for each side, and board.css has the same hues.
COLOURS = ("#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#5e3c99", "#1c2733")
# A marker, and its class in a legend.
SHAPES = (
    ("o", "disc"), ("s", "square"), ("D", "diamond"), ("^", "peak"),
    ("v", "valley"), ("P", "plus"), ("X", "cross"), (">", "arrow"),
)  # fmt: skip

_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none", "svg.hashsalt": "ballast", "text.parse_math": False, "font.size": SMALL,
    "font.sans-serif": ["Helvetica", "Arial", "Liberation Sans", "DejaVu Sans"], "text.color": INK,
    "axes.edgecolor": RULE, "axes.facecolor": "none", "axes.axisbelow": True, "grid.color": TRACK,
    "xtick.color": RULE, "ytick.color": RULE, "xtick.labelcolor": MUTED, "ytick.labelcolor": MUTED,
    "axes.spines.top": False, "axes.spines.right": False, "lines.solid_capstyle": "butt", "axes.titley": 1.0,
}  # fmt: skip
_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")


@dataclass(frozen=True)
class Scale:
    """An axis of figures, in the units that are shown."""

    label: str
    factor: float = 1.0
    even: float | None = None  # a line to judge by: a fair score, or no change
    even_name: str = "even"
    target: tuple[float | None, float | None] | None = None
    target_name: str = "target"
    floor: float | None = None
    ceiling: float | None = None
    spans: tuple[float, ...] = ()  # values that it reaches, however far the figures are from them

    def limits(self, values: Sequence[float]) -> tuple[float, float]:
        """Room for these stored values, the line, and as much of the target as does not squash them."""
        shown = [*values, *self.spans, *([] if self.even is None else [self.even])] or [0.0, 1.0]
        low, high = min(shown), max(shown)
        ends = sorted((end for end in self.target or () if end is not None), key=lambda end: abs(end - low))
        for rank, end in enumerate(ends):
            if rank == 0 or max(end - high, low - end) <= 2 * (high - low):
                low, high = min(low, end), max(high, end)
        pad = max((high - low) * 0.08, abs(high) * 1e-4) if high - low > 1e-9 else abs(high) * 0.1 or 0.01
        low = low - pad if self.floor is None or low < self.floor else max(low - pad, self.floor - pad / 3)
        high = high + pad if self.ceiling is None or high > self.ceiling else min(high + pad, self.ceiling + pad / 3)
        return low * self.factor, high * self.factor

    def band(self, limits: tuple[float, float]) -> tuple[float, float]:
        low, high = self.target or (None, None)
        return (
            limits[0] if low is None else max(low * self.factor, limits[0]),
            limits[1] if high is None else min(high * self.factor, limits[1]),
        )

    def keys(self) -> list[Key]:
        line = [] if self.even is None else [Key(self.even_name, INK, "dashes")]
        return [*line, *([Key(self.target_name, TARGET)] if self.target else [])]


class Canvas:
    """Places count from the top left."""

    def __init__(self, height: float) -> None:
        self.height = round(height)
        self.sheet = Sheet(figsize=(WIDTH / 72, self.height / 72), dpi=72)

    def axes(self, left: float, top: float, width: float, height: float) -> Axes:
        bottom = 1 - (top + height) / self.height
        axes = self.sheet.add_axes((left / WIDTH, bottom, width / WIDTH, height / self.height))
        for axis in (axes.xaxis, axes.yaxis):
            axis.set_label_coords(0, 0)  # or every tick is measured, to place a label that there never is
        return axes

    def write(self, x: float, y: float, lines: Sequence[str], size: float = TYPE, **style: Any) -> None:
        """`y` is the first line's baseline."""
        for number, line in enumerate(lines):
            self.sheet.text(x / WIDTH, 1 - (y + number * (size + 3)) / self.height, line, size=size, **style)

    def label_below(self, lines: Sequence[str], middle: float = WIDTH / 2) -> None:
        reach = max((width_of(line) for line in lines), default=0) / 2
        self.write(min(middle, WIDTH - reach), self.height - LINE * len(lines) + 10, lines, ha="center", color=MUTED)

    def picture(self, legend: Sequence[Key] = ()) -> Picture:
        text = io.StringIO()
        self.sheet.savefig(text, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type")))
        svg = text.getvalue()
        return Picture(re.sub(r">\n\s*<", "><", svg[svg.index("<svg") :]), self.height, legend)


@contextmanager
def house_style() -> Iterator[None]:
    """Draw within this. It sets a user's own matplotlib settings aside, and puts them back."""
    with matplotlib.rc_context(), warnings.catch_warnings():
        matplotlib.rcdefaults()
        matplotlib.rcParams.update(_STYLE)
        warnings.filterwarnings("ignore", message=".*(missing from|does not support).*")
        yield


def ticks(limits: tuple[float, float], most: int = 5, whole: bool = False) -> tuple[list[float], list[str]]:
    found = MaxNLocator(most, steps=[1, 2, 5, 10], integer=whole, min_n_ticks=3 - whole).tick_values(*limits)
    places = [float(each) for each in found if limits[0] <= each <= limits[1]]
    return places, [f"{round(each, 9) + 0.0:,.8g}".replace("-", "−") for each in places]


def width_of(text: str, size: float = TYPE) -> float:
    """A little more than the common sans-serif fonts need."""
    return size * sum(map(_ems, text))


def _ems(sign: str) -> float:
    if sign in "WM@%—…ЖШЩЮФМЫ" or unicodedata.east_asian_width(sign) in "WF":
        return 1.03
    if sign in " .,:;'’|!ijlft()[]/Ir-":
        return 0.34
    return 0.86 if sign in "mwжшщюфмы" else 0.76 if sign.isupper() else 0.58


def wrapped(text: str, width: float, most: int = 2, size: float = TYPE) -> list[str]:
    """At most so many lines. What does not fit is cut from the middle, as like names mostly differ at an end."""
    rest, lines = _NOT_IN_XML.sub(" ", text).strip(), list[str]()
    while len(lines) < most - 1 and (fits := _fitting(rest, width, size)) < len(rest):
        space = rest.rfind(" ", 0, fits + 1)
        cut = space if space > 0 else max(fits, 1)
        lines, rest = [*lines, rest[:cut]], rest[cut:].lstrip()
    if _fitting(rest, width, size) < len(rest):
        half = (width - width_of("…", size)) / 2
        rest = f"{rest[: _fitting(rest, half, size)]}…{rest[len(rest) - _fitting(rest[::-1], half, size) :]}"
    return [*lines, rest]


def _fitting(text: str, width: float, size: float) -> int:
    for count, sign in enumerate(text):
        width -= size * _ems(sign)
        if width < -1e-6:
            return count
    return len(text)
