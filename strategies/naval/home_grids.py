"""One side's home rows as a grid of letters, as the player sees them from the seat, front row first."""

from collections import Counter
from collections.abc import Sequence

from ballast.sim.errors import InputError, quote
from ballast.sim.games.naval.display import signs, words
from ballast.sim.games.naval.islands import ISLAND_SIGN
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.games.naval.state import LAND, NO_KIND
from ballast.sim.keys.values import fold

EMPTY_SIGN = "."

Grid = tuple[int, ...]  # a kind, NO_KIND or LAND for each home cell, from the back left corner row by row
Row = tuple[int, list[str]]  # a line's number and its signs


def home_of(rules: NavalRules, side: int) -> list[tuple[int, int]]:
    """The board's column and row for each cell of a grid."""
    width, height = rules.board.width, rules.board.height
    cells = [(column, row) for row in range(rules.board.home_rows) for column in range(width)]
    return [(width - 1 - column, height - 1 - row) for column, row in cells] if side else cells


def empty_grid(rules: NavalRules, side: int) -> Grid:
    islands = rules.chart().islands
    return tuple(LAND if cell in islands else NO_KIND for cell in home_of(rules, side))


def shores(rules: NavalRules) -> list[list[bool]]:
    """For each home row of either side, which of its cells are islands."""
    return [[kind == LAND for kind in row] for side in range(2) for row in _rows(empty_grid(rules, side), rules)]


def spell_grid(grid: Grid, rules: NavalRules) -> list[str]:
    letters = signs(rules.pieces)
    sign = dict(enumerate(letters[name] for name in rules.pieces)) | {NO_KIND: EMPTY_SIGN, LAND: ISLAND_SIGN}
    return ["".join(sign[kind] for kind in row) for row in _rows(grid, rules)]


def _rows(grid: Grid, rules: NavalRules) -> list[Grid]:
    return [grid[start : start + rules.board.width] for start in range(0, len(grid), rules.board.width)][::-1]


def read_grid(rows: Sequence[Row], rules: NavalRules, side: int) -> Grid:
    grid, names, letters = list(empty_grid(rules, side)), list(rules.pieces), signs(rules.pieces)
    width = rules.board.width
    _check_shape(rows, width, rules.board.home_rows)
    kinds = {fold(letters[name]): kind for kind, name in enumerate(names)}
    kinds |= {fold(name): kind for kind, name in enumerate(names)} | {EMPTY_SIGN: NO_KIND, ISLAND_SIGN: LAND}
    for row, (number, cells) in enumerate(rows):
        for column, sign in enumerate(cells):
            kind, cell = kinds.get(fold(sign or EMPTY_SIGN)), (len(rows) - 1 - row) * width + column
            if kind is None:
                legend = ", ".join(f"{letters[name]} {words(name)}" for name in rules.in_play())
                raise InputError(f"line {number} has the unknown sign {quote(sign)}. Use {legend}, or . for no piece.")
            if kind != NO_KIND and (kind == LAND) != (grid[cell] == LAND):
                ground = "an island" if grid[cell] == LAND else "no island"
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
        whose = "the" if rules.has_equal_fleets() else f"side {side + 1}'s"
        apart = (
            ""
            if rules.has_equal_fleets()
            else " Each side’s layout can stand under a line of its own, such as “side 2”."
        )
        raise InputError(f"it does not fit {whose} fleet: {'; '.join(faults)}.{apart}")
