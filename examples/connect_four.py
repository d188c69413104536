"""Connect Four: drop a disc into a column in turn, and four in a line win."""

from typing import Annotated

import numpy as np

import ballast
from ballast import NOBODY, Outcome, Whole, finish, kernel, layout, make_action, subject_of

WIDEST = 12
DROP = 0
LINE, FULL_BOARD = 0, 1


class ConnectRules(ballast.Rules):
    columns: Annotated[int, Whole(2, WIDEST, label="number of columns", meaning="The board's width.")] = 7
    rows: Annotated[int, Whole(2, 12, label="number of rows", meaning="The board's height.")] = 6
    line: Annotated[int, Whole(2, 5, label="length of a line", meaning="Discs in a row that win.")] = 4

    def check(self) -> None:
        if self.columns * (self.rows + 1) > 63:
            raise ballast.InputError("columns × (rows + 1) can be at most 63, the bits that hold a side's discs.")


# Each side's discs are the bits of one number, a column after another, with a spare bit on top of each column so that
# no line runs from one column into the next. A line is then found with a few shifts.
PUBLIC = layout(status=ballast.STATUS, discs=(np.int64, (2,)), heights=(np.int8, (WIDEST,)))


@kernel
def start(state, rules, chance):
    pass


@kernel
def legal(state, rules, actions):
    count = 0
    for column in range(rules.columns):
        actions[count] = make_action(DROP, column, 0)
        count += state.public.heights[column] < rules.rows
    return count


@kernel
def has_line(discs, rules):
    """The steps between neighbouring bits are: up, down-right, right and up-right."""
    for step in (1, rules.rows, rules.rows + 1, rules.rows + 2):
        starts = discs
        for _ in range(rules.line - 1):
            starts &= starts >> step
        if starts:
            return True
    return False


@kernel
def apply(state, rules, action, chance, tally):
    public, status, column = state.public, state.public.status, subject_of(action)
    public.discs[status.player] |= 1 << (column * (rules.rows + 1) + public.heights[column])
    public.heights[column] += 1
    status.turns += 1
    if has_line(public.discs[status.player], rules):
        finish(status, Outcome.WIN, status.player, LINE)
    elif status.turns == rules.columns * rules.rows:
        finish(status, Outcome.DRAW, NOBODY, FULL_BOARD)
    else:
        status.player = 1 - status.player


def columns_of(public, rules):
    """Each column's discs from the bottom up, as the numbers of their sides."""
    second, tall = int(public.discs[1]), rules.rows + 1
    heights = public.heights[: rules.columns].tolist()
    return [[1 + (second >> (column * tall + row) & 1) for row in range(top)] for column, top in enumerate(heights)]


def scene(state, viewer, rules):
    columns = enumerate(columns_of(state.public, rules))
    discs = [(ballast.cell_name(column, row), side) for column, sides in columns for row, side in enumerate(sides)]
    return ballast.Scene(tuple(ballast.Token(cell, side, "o", "disc") for cell, side in discs))


def narrate(before, action, after, viewer, rules):
    column = ballast.split_action(action)[1]
    cell = ballast.cell_name(column, int(before.public.heights[column]))
    line = f" and makes a line of {rules.line}" if after.public.status.outcome == Outcome.WIN else ""
    return f"Side {before.public.status.player + 1} drops a disc onto {cell}{line}."


GAME = ballast.Game(
    name="connect-four",
    title="Connect Four",
    rules=ConnectRules,
    verbs=("drop",),
    reasons={"line": "A side made a line.", "full_board": "The board filled up."},
    has_chance=False,
    state=ballast.state_layout(PUBLIC),
    max_actions=WIDEST,
    start=start,
    legal=legal,
    apply=apply,
    spell=lambda action, rules: f"drop {ballast.split_action(action)[1] + 1}",
    view=lambda public, private, side, rules: {"side": side + 1, "columns": columns_of(public, rules)},
    board=lambda rules: ballast.Board(("." * rules.columns,) * rules.rows, {".": ballast.Terrain("slot", "#e8eef7")}),
    scene=scene,
    narrate=narrate,
)
