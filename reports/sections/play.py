"""What goes on inside the games: a game's own metrics, and where on the board things happen."""

from collections.abc import Iterator, Sequence

from ballast.experiments.findings.say.phrases import capital
from ballast.experiments.schema.figures import Metric
from ballast.experiments.schema.summary import Cell
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Section, Table
from ballast.reports.charts.boards import board_map
from ballast.reports.charts.rows import Dots, Name, dots
from ballast.reports.inputs.evidence import Detail
from ballast.reports.inputs.study import StoredStudy, spread
from ballast.reports.sections.common import MOST_ROWS, scale_for, size
from ballast.sim.scene import cell_name, column_name

_FAMILY, _MOST_FAMILIES = 3, 4  # the fewest metrics that make a family worth drawing
_LAYERS = {
    "winning_shots": (
        "In these games, winning shots peak on {}",
        "Where the shots that won a game were fired from",
        "winning shots",
        "#5e3c99",
    ),
    "losses": ("In these games, losses peak on {}", "Where pieces were lost", "lost", "#a83a00"),
    "presence": ("In these games, traffic peaks on {}", "Where pieces came", "arrivals", "#08558a"),
}


def pieces(study: StoredStudy) -> Section | None:
    if not study.main:
        return None
    cells = _cells(study)
    families: dict[tuple[str, str], list[str]] = {}
    for name, metric in study.summary.metrics.items():
        if not metric.common and cells[0][name].value is not None:
            families.setdefault((name.partition(".")[0], metric.unit), []).append(name)
    large = sorted((names for names in families.values() if len(names) >= _FAMILY), key=len, reverse=True)
    charts = [_family(study, names, spread(cells, 2)) for names in large[:_MOST_FAMILIES]]
    intro = "What the pieces and cards did in these games. It shows how the bots use them, not what they are worth."
    return Section("Play", "Inside the games", intro, [*charts, _every_metric(study, cells, folded=bool(charts))])


def boards(study: StoredStudy) -> Section | None:
    details = [each for each in study.evidence.cells if each.board.rows]
    unlike = {tuple(each.board.rows): each for each in reversed(details)}
    chosen = (
        [each for each in details if unlike[tuple(each.board.rows)] is each] if len(unlike) > 1 else spread(details, 2)
    )
    charts = [chart for detail in chosen for chart in _maps(study, detail)]
    intro = "All sides’ pieces together, over all of a series’ games. A disc’s area follows its count."
    return Section("Board", "On the board", intro, charts) if charts else None


def _cells(study: StoredStudy) -> list[Cell]:
    detailed = [study.summary.cells[each.cell] for each in study.evidence.cells]
    return spread(detailed or study.main, 4)


def _family(study: StoredStudy, names: Sequence[str], cells: Sequence[Cell]) -> Chart:
    names = sorted(names, key=lambda name: -size(cells[0][name]))
    top, family = study.metric(names[0]), names[0].partition(".")[0]
    metric = Metric(label=family.replace("_", " "), unit=top.unit)
    rows = [
        Dots(
            Name(
                name.partition(".")[2].replace("_", " ") or name,
                " · ".join(formatting.stated(c[name], metric) for c in cells),
            ),
            [cell[name] for cell in cells],
        )
        for name in names[:MOST_ROWS]
    ]
    series = [study.name(cell) for cell in cells] if len(cells) > 1 else []
    where = f", with {series[0]}" if series and max(names, key=lambda n: size(cells[1][n])) != names[0] else ""
    title = f"{capital(metric.label)}: “{rows[0].name.text}” is highest{where}"
    table = _metrics_table(study, capital(metric.label), names, cells)
    return Chart(
        title,
        f"For “{rows[0].name.text}”: {top.meaning[:1].lower()}{top.meaning[1:]}",
        dots(rows, scale_for(metric), series),
        table,
    )


def _metrics_table(
    study: StoredStudy, title: str, names: Sequence[str], cells: Sequence[Cell], folded: bool = False
) -> Table:
    columns = [Column("Metric", kind="keyed"), *(Column(study.name(cell), "", "figure") for cell in cells)]
    rows = [
        [Entry(formatting.column(name, metric).title, name), *(formatting.entry(cell[name], metric) for cell in cells)]
        for name in names
        for metric in [study.metric(name)]
    ]
    return Table(title, columns, rows, folded=folded)


def _every_metric(study: StoredStudy, cells: Sequence[Cell], folded: bool) -> Table:
    names = [name for name in study.telling if any(cell[name].value is not None for cell in cells)]
    return _metrics_table(study, f"All {formatting.counted(len(names), 'metric')}", names, cells, folded)


def _maps(study: StoredStudy, detail: Detail) -> Iterator[Chart]:
    cell, height = study.summary.cells[detail.cell], len(detail.board.rows)
    for layer, (title, caption, noun, colour) in _LAYERS.items():
        sides = detail.heat.get(layer, [])
        counts = [[sum(each) for each in zip(*rows, strict=True)] for rows in zip(*sides, strict=True)]
        most = max(map(max, counts), default=0)
        if not most:
            continue
        down = next(number for number, each in enumerate(counts) if most in each)
        columns = [Column("Row"), *(Column(column_name(number), "", "number") for number in range(len(counts[0])))]
        rows = [[Entry(str(height - number)), *map(formatting.count, each)] for number, each in enumerate(counts)]
        where = f", with {study.name(cell)}" if len(study.main) > 1 else ""
        yield Chart(
            title.format(cell_name(counts[down].index(most), height - 1 - down)),
            f"{caption}{where}.",
            board_map(
                detail.board, counts, colour, f"largest: {most:,} {noun} in {formatting.counted(cell.games, 'game')}"
            ),
            Table(caption, columns, rows, page=height),
        )
