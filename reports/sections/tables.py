"""Every cell and every finding, as tables to sort, filter and download."""

from ballast.experiments.findings.say.phrases import capital
from ballast.experiments.schema.summary import Cell
from ballast.experiments.studies.grid import VARIANT, show
from ballast.reports import formatting
from ballast.reports.blocks import Column, Entry, Section, Table
from ballast.reports.inputs.study import MAIN, SECOND, UNFINISHED, StoredStudy

MOST_CELLS = 20_000
MOST_FIGURES = 60_000  # past this, the lesser metrics are left to summary.xlsx
_MOST_KEYS = 12


def section(study: StoredStudy) -> Section:
    intro = "A series is the games of one variant of the rules, played by one line-up of bots."
    return Section(
        "Tables", "All the bots’ figures" if study.summary.playtests else "All the figures", intro, [_cells(study)]
    )


def _cells(study: StoredStudy) -> Table:
    summary = study.summary
    listed = [(n, c) for n, c in enumerate(summary.cells) if summary.kind != "tune" or c.role in (MAIN, SECOND)]
    cells = [cell for _, cell in listed[:MOST_CELLS]]
    measured = {name for cell in cells for name in cell.metrics}.intersection(study.telling)
    moved = [each.metric for each in study.verdict if each.metric in measured and each.metric]
    leading = list(dict.fromkeys([summary.headline, UNFINISHED, "turns", *study.targets, *moved]))[:6]
    if any(len(set(cell.bots)) > 1 for cell in cells):
        leading = list(dict.fromkeys([leading[0], study.stakes.result("bot_1", cells[0]), *leading]))
    every = [name for name in dict.fromkeys([*leading, *summary.metrics]) if name in measured]
    names = every[: max(MOST_FIGURES // max(len(cells), 1), 4)]
    metrics = [study.metric(name) for name in names]
    columns, described = _descriptions(study, cells)
    columns = [Column("Series", "cell", "number"), *columns, Column("Games", "games", "number")]
    columns += [formatting.column(name, each, name not in leading) for name, each in zip(names, metrics, strict=True)]
    rows = [
        [Entry(str(number), "", (number,)), *lead, formatting.count(cell.games)]
        + [formatting.entry(cell.metrics.get(name), metric) for name, metric in zip(names, metrics, strict=True)]
        for (number, cell), lead in zip(listed, described, strict=False)
    ]
    note = ""
    if len(names) < len(every) or len(cells) < len(listed):
        note = f"This table holds {len(cells):,} series and {len(names)} of {len(every)} metrics. {study.where_all}"
    return Table("Series", columns, rows, note, ["cells"])


def _descriptions(study: StoredStudy, cells: list[Cell]) -> tuple[list[Column], list[list[Entry]]]:
    """The columns that tell cells apart, and each cell's entries in them."""
    axes, keys = study.summary.axes, list(dict.fromkeys(key for cell in cells for key in cell.params))
    if axes and all(cell.point for cell in cells):
        columns = [formatting.axis_column(axis) for axis in axes]
        rows = [[formatting.level_entry(*pair) for pair in zip(axes, cell.point or (), strict=True)] for cell in cells]
    elif study.summary.kind == "audit" or len(keys) > _MOST_KEYS:
        columns, rows = (
            [Column("Changes")],
            [[Entry(study.worded(cell.params) or formatting.NOTHING)] for cell in cells],
        )
    else:
        columns = [Column(capital(study.label(key)), "" if key == VARIANT else key) for key in keys]
        rows = [[Entry(show(c.params[key]) if key in c.params else formatting.NOTHING) for key in keys] for c in cells]
    roles = len({cell.role for cell in cells}) > 1
    columns += [Column("Bots", "bots"), *[Column("Played for", "role")] * roles]
    for row, cell in zip(rows, cells, strict=True):
        row += [formatting.line_up(cell), *[Entry(cell.role.replace("_", " "))] * roles]
    return columns, rows
