"""A designer's own set-ups: grids of letters, as the player sees the home rows from the seat, front row first.

A file holds one grid, or several under headings that give each its side, its faces of a die, or both.
"""

import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import dropwhile

from ballast.sim.compile.records import Record
from ballast.sim.errors import InputError, quote, within
from ballast.sim.games.naval.grid import A1, STRIDE
from ballast.sim.games.naval.islands import ISLAND_SIGN
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.games.naval.state import NO_KIND
from ballast.strategies.drafting import FACES
from ballast.strategies.naval.home_grids import Grid, Row, home_of, read_grid, shores
from ballast.strategies.roster import Briefing

_SEPARATOR = re.compile(r"[,;\t]")
_WRAPPING = re.compile(r"|```\w*|sep=.")  # a blank line, or one that a chat or a spreadsheet has added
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


def read_mix(text: str, rules: NavalRules, side: int) -> list[tuple[Grid, int]]:
    """A side's grids, each with its number of faces of the die."""
    parts = [part for part in _parts(text, rules) if part.side in (None, side)]
    if not parts:
        raise InputError(f"it has no layout for side {side + 1}. Add one under the line “side {side + 1}”.")
    _check_faces(parts)
    mix = []
    for part in parts:
        with within(f"under line {part.line}" if part.line else ""):
            mix.append(
                (read_grid(_without_spacing(part, rules.board.home_rows), rules, side), len(part.faces) or FACES)
            )
    return mix


def _parts(text: str, rules: NavalRules) -> list[_Part]:
    parts = [_Part()]
    for number, line in enumerate(text.splitlines(), 1):
        if _WRAPPING.fullmatch(line.strip()) or _is_comment(line, rules):
            continue
        side, faces = _heading(number, line)
        if side is None and not faces:
            parts[-1].rows.append((number, _cells(line, rules.board.width)))
            continue
        last = parts[-1]
        if not any(any(cells) for _, cells in last.rows):  # a spreadsheet's empty rows round a heading
            last.rows.clear()
        if last.rows or (faces and last.faces) or (side is not None and last.side is not None):
            parts.append(last := _Part(last.side))
        last.side, last.faces, last.line = last.side if side is None else side, faces or last.faces, number
    return parts


def _without_spacing(part: _Part, home_rows: int) -> list[Row]:
    """A spreadsheet's row with nothing in it may be an empty back row, or only a gap before the next layout."""
    rows = list(part.rows)
    while (part.line or len(part.rows) > home_rows) and rows and not any(rows[-1][1]):
        rows.pop()
    if rows != part.rows and len(rows) < home_rows:
        raise InputError(
            f"line {part.rows[len(rows)][0]} could be an empty back row, or only a gap. "
            "Write . in it if it is a row, or else delete it."
        )
    return list(dropwhile(lambda row: not any(row[1]), rows))


def _is_comment(line: str, rules: NavalRules) -> bool:
    """It starts with #, and is no row that starts with an island."""
    if not line.strip().lstrip('"').startswith(ISLAND_SIGN):
        return False
    islands = [sign == ISLAND_SIGN for sign in _cells(line, rules.board.width)]
    return not (any(islands) and islands in shores(rules))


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
        raise InputError(f"line {line} needs a line such as “die 1-3” above it, or a # in front if it is a comment.")
    given = Counter(face for part in parts for face in part.faces)
    if wrong := [face for face in range(1, FACES + 1) if given[face] != 1]:
        fault = "more than one layout" if given[wrong[0]] else "no layout"
        raise InputError(f"a roll of {wrong[0]} has {fault}. Give each face of the die, from 1 to {FACES}, once.")


def _cells(line: str, width: int) -> list[str]:
    if _SEPARATOR.search(line):  # from a spreadsheet, which may leave out the empty cells at a row's end
        cells = [cell.strip(' "') for cell in _SEPARATOR.split(line)]
        return (cells + [""] * width)[:width] if not any(cells[width:]) else cells
    return list("".join(line.split()))
