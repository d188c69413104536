"""A designer's own set-up: a grid of letters, as the player sees the home rows from the seat, front row first."""

import re
from collections import Counter

from ballast.sim.errors import InputError, quote
from ballast.sim.games.naval.display import signs, words
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.games.naval.state import NO_KIND
from ballast.sim.keys.values import fold

EMPTY_SIGN = "."

_SEPARATOR = re.compile(r"[,;\t]")


def read_layout(text: str, rules: NavalRules, sides: tuple[int, ...]) -> list[int]:
    """The kind on each home cell, or NO_KIND, from the back left corner row by row. It must fit each side's fleet."""
    rows = _rows(text, rules.board.width)
    _check_shape(rows, rules)
    names = list(rules.pieces)
    letters = signs(names)
    kinds = {fold(letters[name]): kind for kind, name in enumerate(names)}
    kinds |= {fold(name): kind for kind, name in enumerate(names)} | {EMPTY_SIGN: NO_KIND}
    for number, cells in rows:
        for sign in cells:
            if fold(sign) not in kinds:
                legend = ", ".join(f"{letters[name]} {words(name)}" for name in rules.in_play())
                raise InputError(f"line {number} has the unknown sign {quote(sign)}. Use {legend}, or . for no piece.")
    layout = [kinds[fold(sign)] for _, cells in reversed(rows) for sign in cells]
    for side in sides:
        _check_fleet(Counter(names[kind] for kind in layout if kind != NO_KIND), rules, side)
    return layout + [NO_KIND] * (rules.board.width * rules.board.home_rows - len(layout))


def _rows(text: str, width: int) -> list[tuple[int, list[str]]]:
    """Each row's line number and signs. Lines that are blank or start with # are passed over."""
    lines = [(number, line) for number, line in enumerate(text.splitlines(), 1) if line.strip()[:1] not in ("", "#")]
    return [(number, _cells(line, width)) for number, line in lines]


def _cells(line: str, width: int) -> list[str]:
    if _SEPARATOR.search(line):  # from a spreadsheet, which may leave out the empty cells at a row's end
        cells = [cell.strip() or EMPTY_SIGN for cell in _SEPARATOR.split(line)]
        return cells + [EMPTY_SIGN] * (width - len(cells))
    return list("".join(line.split()))


def _check_shape(rows: list[tuple[int, list[str]]], rules: NavalRules) -> None:
    board = rules.board
    if len(rows) > board.home_rows:
        raise InputError(f"it has {len(rows)} rows, but board.home_rows is {board.home_rows}.")
    for number, cells in rows:
        if len(cells) != board.width:
            raise InputError(
                f"line {number} has {len(cells)} cells, but board.width is {board.width}. Write . for no piece."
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
        raise InputError(f"it does not fit {whose} fleet: {'; '.join(faults)}.")
