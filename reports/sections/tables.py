"""Every cell and every finding, as tables to sort, filter and download."""

from ballast.experiments.findings.say.phrases import capital
from ballast.experiments.schema.summary import Cell
from ballast.experiments.studies.grid import VARIANT, show
from ballast.reports import words
from ballast.reports.blocks import Column, Entry, Section, Table
from ballast.reports.stored.study import MAIN, SECOND, UNFINISHED, Stored

MOST_CELLS = 20_000
MOST_FIGURES = 60_000  # past this, the lesser metrics are left to summary.csv
_MOST_KEYS = 12


def section(stored: Stored) -> Section:
    intro = "A series is the games of one variant of the rules, played by one line-up of bots."
    return Section("Tables", "All the figures", intro, [_cells(stored)])


def _cells(stored: Stored) -> Table:
    summary = stored.summary
    listed = [(n, c) for n, c in enumerate(summary.cells) if summary.kind != "tune" or c.role in (MAIN, SECOND)]
    cells = [cell for _, cell in listed[:MOST_CELLS]]
    measured = {name for cell in cells for name in cell.metrics}.intersection(stored.telling)
    moved = [each.metric for each in stored.verdict if each.metric in measured and each.metric]
    leading = list(dict.fromkeys([summary.headline, UNFINISHED, "turns", *stored.targets, *moved]))[:6]
    if any(len(set(cell.bots)) > 1 for cell in cells):
        leading = list(dict.fromkeys([leading[0], stored.stakes.result("bot_1", cells[0]), *leading]))
    every = [name for name in dict.fromkeys([*leading, *summary.metrics]) if name in measured]
    names = every[: max(MOST_FIGURES // max(len(cells), 1), 4)]
    metrics = [stored.metric(name) for name in names]
    columns, described = _descriptions(stored, cells)
    columns = [Column("Series", "cell", "number"), *columns, Column("Games", "games", "number")]
    columns += [words.column(name, each, name not in leading) for name, each in zip(names, metrics, strict=True)]
    rows = [
        [Entry(str(number), "", (number,)), *lead, words.count(cell.games)]
        + [words.entry(cell.metrics.get(name), metric) for name, metric in zip(names, metrics, strict=True)]
        for (number, cell), lead in zip(listed, described, strict=False)
    ]
    note = ""
    if len(names) < len(every) or len(cells) < len(listed):
        note = f"This table holds {len(cells):,} series and {len(names)} of {len(every)} metrics; summary.csv has all."
    return Table("Series", columns, rows, note, ["cells"])


def _descriptions(stored: Stored, cells: list[Cell]) -> tuple[list[Column], list[list[Entry]]]:
    """The columns that tell cells apart, and each cell's entries in them."""
    axes, keys = stored.summary.axes, list(dict.fromkeys(key for cell in cells for key in cell.params))
    if axes and all(cell.point for cell in cells):
        columns = [words.axis_column(axis) for axis in axes]
        rows = [[words.level_entry(*pair) for pair in zip(axes, cell.point or (), strict=True)] for cell in cells]
    elif stored.summary.kind == "audit" or len(keys) > _MOST_KEYS:
        columns, rows = [Column("Changes")], [[Entry(stored.worded(cell.params) or words.NOTHING)] for cell in cells]
    else:
        columns = [Column(capital(stored.label(key)), "" if key == VARIANT else key) for key in keys]
        rows = [[Entry(show(c.params[key]) if key in c.params else words.NOTHING) for key in keys] for c in cells]
    roles = len({cell.role for cell in cells}) > 1
    columns += [Column("Bots", "bots"), *[Column("Played for", "role")] * roles]
    for row, cell in zip(rows, cells, strict=True):
        row += [words.line_up(cell), *[Entry(cell.role.replace("_", " "))] * roles]
    return columns, rows
