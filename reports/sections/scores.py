"""The results of sides, starters and bots, each beside even."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ballast.experiments.findings.say.phrases import capital, sentences
from ballast.experiments.schema.summary import Cell
from ballast.experiments.statistics.measures import result_name
from ballast.reports import formatting
from ballast.reports.blocks import Chart
from ballast.reports.charts.rows import dots
from ballast.reports.endings import sides_named
from ballast.reports.inputs.study import StoredStudy
from ballast.reports.sections import effects
from ballast.reports.sections.common import cell_table, even_note, extremes, of_cells, row, scale_for, scale_of


def charts(study: StoredStudy, cells: Sequence[Cell], topics: Sequence[str]) -> Iterator[Chart]:
    tested = [each.metric for each in study.about(*topics) if each.metric and study.metric(each.metric).score]
    if not tested and study.stakes.for_points and study.summary.kind != "tournament":
        tested = [study.stakes.result("first_player", cells[0])]
    names = [name for name in dict.fromkeys(tested) if name not in effects.charted(study)]
    if len(study.main) == 1:
        for kind in dict.fromkeys(study.stakes.parts(name)[1] for name in names):
            yield _seats(study, cells[0], [name for name in names if study.stakes.parts(name)[1] == kind], kind)
    else:
        yield from (_by_series(study, cells, name) for name in names)


def _seats(study: StoredStudy, cell: Cell, tested: Sequence[str], kind: str) -> Chart:
    """Partners have their team's score, so they share a row. Their points are their own."""
    first = study.metric(tested[0])
    teams = cell.teams if cell.teams and first.unit == formatting.SCORE.unit else []
    labels = {name: capital(study.metric(name).label) for name in tested}
    for team in teams or [[side] for side in range(1, len(cell.side_wins) + 1)]:
        own = [result_name(f"side_{side}", kind) for side in team]
        labels = {name: label for name, label in labels.items() if name not in own}
        if cell[own[0]].value is not None or own[0] in tested:
            labels[own[0]] = f"Team of {sides_named(team)}" if team[1:] else capital(study.metric(own[0]).label)
    metric = replace(first, label={"edge": "edge over even"}.get(kind, kind or first.label))
    rows = [row(label, metric, cell[name]) for name, label in labels.items()]
    starts = "Moving first, apart from the side that is played." * (result_name("first_player", kind) in labels)
    return Chart(
        extremes(study, [cell], tested[0]),
        sentences(starts, even_note(study, tested[0], [cell])),
        dots(rows, scale_for(metric, study.even(tested[0]))),
        cell_table(study, [cell], list(labels)),
        formatting.unfinished_in([cell]),
        ["fairness", *(f"skill:{name}" for name in tested)],
    )


def _by_series(study: StoredStudy, cells: Sequence[Cell], name: str) -> Chart:
    """Each row has its own even, which moves with the number of rivals and with the games that all lose."""
    metric, cut = study.metric(name), of_cells(study, cells)
    cells = [cell for cell in cells if name in cell.metrics] or cells
    rows = [replace(row(study.table_name(cell), metric, cell[name]), even=study.even(name, [cell])) for cell in cells]
    return Chart(
        extremes(study, study.main, name),
        metric.meaning,
        dots(rows, scale_of(study, name)),
        cell_table(study, cells, [name]),
        sentences(formatting.unfinished_in(cells), cut),
        [f"fairness:{name}", f"skill:{name}"],
    )
