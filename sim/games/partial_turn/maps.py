"""Reading and checking a map's text."""

import textwrap
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import combinations

import numpy as np

from ballast.sim.compile.records import Array
from ballast.sim.errors import InputError, quote
from ballast.sim.games.partial_turn.grid import GRID_CELLS, STRIDE, Ground, cell_at, name_of
from ballast.sim.protocol import MAX_BOARD

FLAG_SIGNS = "1234"
GROUND_SIGNS = {".": Ground.FIELD, "~": Ground.WATER, "^": Ground.FOREST, "#": Ground.WALL}
MAX_BASE = 8

_AROUND = tuple(up * STRIDE + across for up in (-1, 0, 1) for across in (-1, 0, 1) if up or across)


@dataclass(frozen=True, eq=False)
class Map:
    rows: tuple[str, ...]  # north first
    ground: Array  # by cell of the grid
    flags: tuple[int, ...]  # each side's cell
    bases: tuple[tuple[int, ...], ...]  # each side's cells

    @cached_property
    def even_when_turned(self) -> bool:
        """Whether turning the map round puts every side in the place of the next."""
        return self._passes_sides_on(self._signs())

    @cached_property
    def even_when_mirrored(self) -> bool:
        """Whether some mirror puts every side in the place of the next."""
        return self._passes_sides_on(self._signs().T)

    def _signs(self) -> Array:
        return np.array([list(row) for row in self.rows])

    def _passes_sides_on(self, image: Array) -> bool:
        flags = FLAG_SIGNS[: len(self.flags)]
        next_side = str.maketrans(flags, flags[1:] + flags[0])
        wanted = [list(row.translate(next_side)) for row in self.rows]
        return any(np.rot90(image, quarters).tolist() == wanted for quarters in range(4))


@lru_cache(maxsize=256)
def read_map(text: str) -> Map:
    """The map that a text draws. Its errors count rows from the top, as the text is read."""
    rows = tuple(textwrap.dedent(text).splitlines())
    _check_signs(rows)
    _check_shape(rows)
    ground = np.full(GRID_CELLS, Ground.WALL, np.int8)
    for cell, sign in _cells(rows):
        ground[cell] = GROUND_SIGNS.get(sign, Ground.FLAG)
    flags = _find_flags(rows)
    bases = tuple(
        tuple(flag + step for step in _AROUND if ground[flag + step] in (Ground.FIELD, Ground.FOREST)) for flag in flags
    )
    _check_bases_apart(bases)
    return Map(rows, ground, flags, bases)


def _cells(rows: tuple[str, ...]) -> Iterator[tuple[int, str]]:
    for row, line in enumerate(reversed(rows)):
        for column, sign in enumerate(line):
            yield cell_at(column, row), sign


def _check_signs(rows: tuple[str, ...]) -> None:
    for number, line in enumerate(rows, 1):
        for place, sign in enumerate(line, 1):
            if sign not in GROUND_SIGNS and sign not in FLAG_SIGNS:
                raise InputError(
                    f"map: row {number} from the top has the unknown sign {quote(sign)} in column {place}. "
                    "A map takes . (field), ~ (water), ^ (forest), # (wall) and the flags 1 to 4, with nothing between."
                )


def _check_shape(rows: tuple[str, ...]) -> None:
    widths = [len(line) for line in rows]
    width = max(dict.fromkeys(widths), key=widths.count, default=0)
    for number, line in enumerate(rows, 1):
        if len(line) != width:
            raise InputError(
                f"map: row {number} from the top, {quote(line)}, has {len(line)} cells, "
                f"but row {widths.index(width) + 1} has {width}. All rows must be equally long."
            )
    if max(width, len(rows)) > MAX_BOARD:
        raise InputError(f"map is {width} cells wide and {len(rows)} high: it can be at most {MAX_BOARD} each way.")


def _find_flags(rows: tuple[str, ...]) -> tuple[int, ...]:
    found = sorted((sign, cell) for cell, sign in _cells(rows) if sign in FLAG_SIGNS)
    signs = "".join(sign for sign, _ in found)
    if len(signs) < 2 or not FLAG_SIGNS.startswith(signs):
        listed = ", ".join(signs[:10]) + (", …" if len(signs) > 10 else "")
        has = {0: "no flag", 1: f"only the flag {listed}"}.get(len(signs), f"the flags {listed}")
        raise InputError(f"map has {has}: it needs two to four, one for each side, numbered from 1 without a gap.")
    return tuple(cell for _, cell in found)


def _check_bases_apart(bases: tuple[tuple[int, ...], ...]) -> None:
    for (side, base), (rival, other) in combinations(enumerate(bases, 1), 2):
        if shared := set(base) & set(other):
            raise InputError(
                f"map: the bases of sides {side} and {rival} share {name_of(min(shared))}. "
                "No field or forest may lie next to two flags."
            )
