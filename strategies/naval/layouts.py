"""A designer's own set-ups: grids of letters, as the player sees the home rows from the seat, front row first.

A file holds one grid, or several under headings that give each its side, its faces of a die, or both.
"""

import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

from ballast.sim.compile.records import Record
from ballast.sim.errors import InputError, quote, within
from ballast.sim.games.naval.display import board, signs, words
from ballast.sim.games.naval.grid import A1, STRIDE
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.games.naval.state import NO_KIND
from ballast.sim.keys.values import fold
from ballast.strategies.naval.habits import FACES
from ballast.strategies.roster import Briefing

EMPTY_SIGN, ISLAND_SIGN = ".", "#"
ISLAND = NO_KIND - 1

Grid = tuple[int, ...]  # a kind, NO_KIND or ISLAND for each home cell, from the back left corner row by row
Row = tuple[int, list[str]]  # a line's number and its signs

_SEPARATOR = re.compile(r"[,;\t]")
_SIDE = re.compile(r"side\W*(\d{1,9})\W*", re.IGNORECASE)
_DIE = re.compile(r"(?:(?:die|dice|on|roll|faces?)[\s:]*)*((?:\d{1,9}(?:[\s,;:.\-–—]|or|and|to)*)+)", re.IGNORECASE)
_RUN = re.compile(r"(\d+)(?:\s*(?:[-–—]|\.\.|to)\s*(\d+))?", re.IGNORECASE)
_LONGEST_HEADING = 40


@dataclass
class _Part:
    """A grid with its headings. One that names no side is for both."""

    side: int | None = None
    faces: list[int] = field(default_factory=list)
    rows: list[Row] = field(default_factory=list)
    line: int = 0  # of its last heading


def learn_habits(mind: Record, briefing: Briefing) -> None:
    """Write a bot's own habit, and what it knows of its enemy's, into its memory."""
    rules, enemies = briefing.rules, [1 - side for side in briefing.sides]
    for option, memory, sides in (("layout", "habits", briefing.sides), ("knows", "known", enemies)):
        text = getattr(briefing.options, option)
        for side in sides if text is not None else ():
            with within(option):
                _remember(mind[memory][side], read_mix(text, rules, side), home_of(rules, side))


def _remember(habit: Record, mix: Sequence[tuple[Grid, int]], home: Sequence[tuple[int, int]]) -> None:
    habit["count"] = len(mix)
    for index, (grid, faces) in enumerate(mix):
        pieces = [(A1 + row * STRIDE + column, k) for (column, row), k in zip(home, grid, strict=True) if k > NO_KIND]
        drawn = habit["layouts"][index]
        drawn["faces"] = faces
        drawn["cells"][: len(pieces)], drawn["kinds"][: len(pieces)] = zip(*pieces, strict=True)


def home_of(rules: NavalRules, side: int) -> list[tuple[int, int]]:
    """The board's column and row for each cell of a grid."""
    rows = board(rules).rows
    width, height = len(rows[0]), len(rows)
    cells = [(column, row) for row in range(rules.board.home_rows) for column in range(width)]
    return [(width - 1 - column, height - 1 - row) for column, row in cells] if side else cells


def empty_grid(rules: NavalRules, side: int) -> Grid:
    rows = board(rules).rows[::-1]
    return tuple(ISLAND if rows[row][column] == ISLAND_SIGN else NO_KIND for column, row in home_of(rules, side))


def spell_grid(grid: Grid, rules: NavalRules) -> list[str]:
    letters, width = signs(rules.pieces), len(grid) // rules.board.home_rows
    sign = dict(enumerate(letters[name] for name in rules.pieces)) | {NO_KIND: EMPTY_SIGN, ISLAND: ISLAND_SIGN}
    return ["".join(sign[kind] for kind in grid[start : start + width]) for start in range(0, len(grid), width)][::-1]


def read_mix(text: str, rules: NavalRules, side: int) -> list[tuple[Grid, int]]:
    """A side's grids, each with its number of faces of the die."""
    parts = [part for part in _parts(text, rules) if part.side in (None, side)]
    if not parts:
        raise InputError(f"it has no layout for side {side + 1}. Add one under the line “side {side + 1}”.")
    _check_faces(parts)
    mix = []
    for part in parts:
        with within(f"under line {part.line}" if part.line else ""):
            mix.append((_grid(part.rows, rules, side), len(part.faces) or FACES))
    return mix


def _parts(text: str, rules: NavalRules) -> list[_Part]:
    parts = [_Part()]
    for number, line in _lines(text, rules):
        side, faces = _heading(number, line)
        if side is None and not faces:
            parts[-1].rows.append((number, _cells(line, len(empty_grid(rules, 0)) // rules.board.home_rows)))
            continue
        last = parts[-1]
        if not _has_signs(last):  # a spreadsheet's empty rows round a heading
            last.rows.clear()
        if last.rows or (faces and last.faces) or (side is not None and last.side is not None):
            parts.append(last := _Part(last.side))
        last.side, last.faces, last.line = last.side if side is None else side, faces or last.faces, number
    return parts


def _has_signs(part: _Part) -> bool:
    return any(sign != EMPTY_SIGN for _, cells in part.rows for sign in cells)


def _lines(text: str, rules: NavalRules) -> Iterator[tuple[int, str]]:
    """A line that starts with # is a comment, unless it is a row that starts with an island."""
    grids = [spell_grid(empty_grid(rules, side), rules) for side in range(2)]
    shores = {tuple(sign == ISLAND_SIGN for sign in row) for grid in grids for row in grid}
    for number, line in enumerate(text.splitlines(), 1):
        is_row = tuple(sign == ISLAND_SIGN for sign in _cells(line, len(grids[0][0]))) in shores
        if line.strip() and (is_row or not line.strip().lstrip('"').startswith(ISLAND_SIGN)):
            yield number, line


def _heading(number: int, line: str) -> tuple[int | None, list[int]]:
    """The side, from 0, and the faces that a line names. A row of the grid names neither."""
    text = line.strip(' ,;\t"')
    named = _SIDE.match(text)
    rest = text[named.end() :] if named else text
    die = _DIE.fullmatch(rest) if len(rest) <= _LONGEST_HEADING else None
    if not die and not (named and not rest):
        return None, []
    if named and int(named[1]) not in (1, 2):
        raise InputError(f"line {number} names side {named[1]}, but the sides are 1 and 2.")
    runs = [(int(low), int(high or low)) for low, high in _RUN.findall(die[1] if die else "")]
    if not all(1 <= low <= high <= FACES for low, high in runs):
        raise InputError(f"line {number} has {quote(text)}, but a die has the faces 1 to {FACES}, as in “die 1-3”.")
    return int(named[1]) - 1 if named else None, [face for low, high in runs for face in range(low, high + 1)]


def _check_faces(parts: Sequence[_Part]) -> None:
    if len(parts) == 1 and not parts[0].faces:
        return
    if bare := [part for part in parts if not part.faces]:
        line = bare[0].rows[0][0] if bare[0].rows else bare[0].line
        raise InputError(f"it has several layouts, so line {line} needs a line such as “die 1-3” above it.")
    given = Counter(face for part in parts for face in part.faces)
    if wrong := [face for face in range(1, FACES + 1) if given[face] != 1]:
        fault = "more than one layout" if given[wrong[0]] else "no layout"
        raise InputError(f"a roll of {wrong[0]} has {fault}. Give each face of the die, from 1 to {FACES}, once.")


def _cells(line: str, width: int) -> list[str]:
    if _SEPARATOR.search(line):  # from a spreadsheet, which may leave out the empty cells at a row's end
        cells = [cell.strip(' "') or EMPTY_SIGN for cell in _SEPARATOR.split(line)]
        return cells + [EMPTY_SIGN] * (width - len(cells))
    return list("".join(line.split()))


def _grid(rows: Sequence[Row], rules: NavalRules, side: int) -> Grid:
    grid, names, letters = list(empty_grid(rules, side)), list(rules.pieces), signs(rules.pieces)
    width = len(grid) // rules.board.home_rows
    _check_shape(rows, width, rules.board.home_rows)
    kinds = {fold(letters[name]): kind for kind, name in enumerate(names)}
    kinds |= {fold(name): kind for kind, name in enumerate(names)} | {EMPTY_SIGN: NO_KIND, ISLAND_SIGN: ISLAND}
    for row, (number, cells) in enumerate(rows):
        for column, sign in enumerate(cells):
            kind, cell = kinds.get(fold(sign)), (len(rows) - 1 - row) * width + column
            if kind is None:
                legend = ", ".join(f"{letters[name]} {words(name)}" for name in rules.in_play())
                raise InputError(f"line {number} has the unknown sign {quote(sign)}. Use {legend}, or . for no piece.")
            if kind != NO_KIND and (kind == ISLAND) != (grid[cell] == ISLAND):
                ground = "an island" if grid[cell] == ISLAND else "no island"
                raise InputError(
                    f"line {number} has {sign} in column {column + 1}, where side {side + 1} has {ground}."
                )
            grid[cell] = grid[cell] if kind == NO_KIND else kind
    _check_fleet(Counter(names[kind] for kind in grid if kind > NO_KIND), rules, side)
    return tuple(grid)


def _check_shape(rows: Sequence[Row], width: int, home_rows: int) -> None:
    for number, cells in rows:
        if len(cells) != width:
            raise InputError(
                f"line {number} has {len(cells)} cells, but board.width is {width}. Write . for no piece, "
                "and start a comment with #."
            )
    if len(rows) > home_rows:
        raise InputError(
            f"it has {len(rows)} rows, but board.home_rows is {home_rows}. If they are several layouts, put a line "
            "such as “die 1-3” above each."
        )


def _check_fleet(drawn: Counter[str], rules: NavalRules, side: int) -> None:
    fleet, letters = rules.fleet(side), signs(rules.pieces)
    faults = [
        f"{words(name)} ({letters[name]}) {drawn[name]} drawn, {count} in the fleet"
        for name, count in fleet.items()
        if drawn[name] != count
    ]
    if faults:
        whose = "the" if rules.is_even() else f"side {side + 1}'s"
        apart = "" if rules.is_even() else " Each side’s layout can stand under a line of its own, such as “side 2”."
        raise InputError(f"it does not fit {whose} fleet: {'; '.join(faults)}.{apart}")


def read_layout(text: str, rules: NavalRules, sides: tuple[int, ...]) -> list[int]:
    return [list(read_mix(text, rules, side)[0][0]) for side in sides][0]
