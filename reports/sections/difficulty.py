"""How a lone team fares: by who plays, by the rules that were varied, and by the number of players."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ballast.experiments.findings.say.phrases import capital, sentences
from ballast.experiments.schema.figures import Figure
from ballast.experiments.schema.summary import Cell
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Table
from ballast.reports.charts.canvas import Scale
from ballast.reports.charts.lines import lines
from ballast.reports.charts.rows import dots
from ballast.reports.inputs.study import StoredStudy, line_up
from ballast.reports.sections import keys
from ballast.reports.sections.common import MOST_CELLS, cell_table, extremes, of_cells, row, scale_of

_TAGS = ["difficulty"]


def charts(study: StoredStudy) -> Iterator[Chart]:
    name, cells = study.stakes.of_the_table, [cell for cell in study.tables if cell.rivals == 1]
    if not any(cell[name].value is not None for cell in cells):
        return
    if len(study.main) == 1:
        if len(cells) > 1:
            yield _by_series(study, name, cells)
        if study.main[0].rivals == 1 and (len(cells) == 1 or any(each.opinions for each in study.about(*_TAGS))):
            yield _by_bot(study, name, study.main[0])
    elif chart := _by_table_size(study, name, cells):
        yield chart
    elif len(study.summary.axes) != 1 or name != study.summary.headline:  # or else the sweep's own chart is this one
        yield _by_series(study, name, [cell for cell in study.few(MOST_CELLS, _TAGS) if cell.rivals == 1] or cells[:1])


def _scale(study: StoredStudy, name: str) -> Scale:
    """A win rate is judged between never and always, as it has no even."""
    return replace(scale_of(study, name), spans=() if study.stakes.for_points else (0.0, 1.0))


def _by_bot(study: StoredStudy, name: str, cell: Cell) -> Chart:
    metric, figures = study.metric(name), dict[str, Figure]({line_up(cell): cell[name]})
    for finding in study.about("difficulty"):
        figures |= {each.bot: each for each in finding.opinions if finding.metric == name and each.bot not in figures}
    rows = [[Entry(bot), formatting.entry(figure, metric)] for bot, figure in figures.items()]
    title, size = extremes(study, [cell], name), f" and {study.table_name(cell)}" * study.by_size
    return Chart(
        f"With {line_up(cell)}{size}, {title[:1].lower()}{title[1:]}",
        sentences(metric.meaning, "Each row is another way of playing." * (len(figures) > 1)),
        dots([row(bot, metric, figure) for bot, figure in figures.items()], _scale(study, name)),
        Table(capital(metric.label), [Column("Played by"), formatting.column(name, metric)], rows),
        formatting.unfinished_in([cell]),
        _TAGS,
    )


def _by_series(study: StoredStudy, name: str, cells: Sequence[Cell]) -> Chart:
    metric = study.metric(name)
    return Chart(
        extremes(study, study.tables, name),
        metric.meaning,
        dots([row(study.table_name(cell), metric, cell[name]) for cell in cells], _scale(study, name)),
        cell_table(study, cells, [name]),
        sentences(formatting.unfinished_in(cells), of_cells(study, cells) * study.stakes.one_team),
        _TAGS,
    )


def _by_table_size(study: StoredStudy, name: str, cells: Sequence[Cell]) -> Chart | None:
    """A line for each number of players, if one key sets that and the only other is a scale."""
    axes, sizes = study.summary.axes, sorted({len(cell.side_wins) for cell in cells})
    if len(axes) != 2 or len(sizes) < 2:
        return None
    for index, axis in enumerate(axes):
        placed = {(len(cell.side_wins), cell.point[index]): cell[name] for cell in cells if cell.point}
        if axis.numbers and len(placed) == len(cells) > len(sizes):
            series = [[(axis.numbers[at], each) for (n, at), each in placed.items() if n == size] for size in sizes]
            if min(map(len, series)) > 1:
                names = [formatting.counted(size, "player") for size in sizes]
                return Chart(
                    extremes(study, cells, name),
                    f"{study.metric(name).meaning} Where the bands part, the number of players matters.",
                    lines(series, names, formatting.axis_label(axis), _scale(study, name), None),
                    keys.table(study, name, cells),
                    formatting.unfinished_in(cells),
                    _TAGS,
                )
    return None
