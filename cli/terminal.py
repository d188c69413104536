"""Printing. Everything goes through `Text`, as rich would read a designer's `[x]` as markup."""

from collections.abc import Iterable, Mapping, Sequence

from rich.console import Console
from rich.table import Table
from rich.text import Text

from ballast.sim.scene import Board, Exhibit, Scene, cell_name, column_name

_PIPED_WIDTH = 400  # so that a line of a table stays one line for `grep`
_WIDEST = 48
_CONTROLS = dict.fromkeys({*range(0x20), *range(0x7F, 0xA0)} - {0x09, 0x0A}, "?")  # a terminal would obey them
_ARROWS = {"n": "↑", "e": "→", "s": "↓", "w": "←", None: ""}
_SIDE_COLOURS = ("blue", "red", "green", "magenta", "yellow", "cyan", "medium_purple1", "bold")


def console(errors: bool = False) -> Console:
    found = Console(stderr=errors, highlight=False)
    return found if found.is_terminal else Console(stderr=errors, highlight=False, width=_PIPED_WIDTH)


def say(text: str | Text = "", style: str = "", errors: bool = False) -> None:
    shown = text.copy() if isinstance(text, Text) else Text(text, style)
    shown.plain = shown.plain.translate(_CONTROLS)
    console(errors).print(shown, soft_wrap=True)


def warn(text: str) -> None:
    say(f"Warning: {text}", "yellow", errors=True)


def print_table(header: Sequence[str], rows: Iterable[Sequence[object]]) -> None:
    table = Table(box=None, pad_edge=False, header_style="bold")
    for index, name in enumerate(header):
        table.add_column(
            Text(name), no_wrap=index == 0, overflow="fold", max_width=_WIDEST if name == "Takes" else None
        )
    for row in rows:
        table.add_row(*(Text("" if value is None else str(value)) for value in row))
    out = console()
    for line in out.render_lines(table, pad=False):
        text = Text.assemble(*((segment.text, segment.style or "") for segment in line))
        text.rstrip()
        say(text)


def print_exhibit(exhibit: Exhibit) -> None:
    say(f"\n{exhibit.title}", "bold")
    print_table(exhibit.header, exhibit.rows)
    if exhibit.note:
        say(exhibit.note)


def print_board(board: Board, scene: Scene | None = None) -> None:
    """A piece shows as its side, its sign and the way it faces."""
    signs = {
        token.cell: (f"{token.side}{token.sign.removeprefix(str(token.side))}{_ARROWS[token.facing]}", token.side)
        for token in (scene.tokens if scene else ())
    }
    print_signs(board, signs)
    for note in (*scene.notes, *(group.in_words() for group in scene.groups)) if scene else ():
        say(note)


def print_signs(board: Board, signs: Mapping[str, tuple[str, int]]) -> None:
    """The board, with these signs on their cells. Each has the colour of a side, or is bold if its side is 0."""
    width = max([2, *(len(sign) for sign, _ in signs.values())]) + 1
    for number, row in zip(range(len(board.rows), 0, -1), board.rows, strict=True):
        line = Text(f"{number:>2} ")
        for column, terrain in enumerate(row):
            sign, side = signs.get(cell_name(column, number - 1), (terrain, None))
            line.append(sign.rjust(width), "dim" if side is None else _SIDE_COLOURS[side - 1] if side else "bold")
        say(line)
    if board.rows:
        say("   " + "".join(column_name(column).rjust(width) for column in range(len(board.rows[0]))))
