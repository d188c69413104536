"""The results of sides, starters and bots, each beside even."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ballast.experiments.findings.say.phrases import capital, sentences
from ballast.experiments.schema.summary import Cell
from ballast.experiments.statistics.measures import result_name
from ballast.reports import words
from ballast.reports.blocks import Chart
from ballast.reports.charts.rows import dots
from ballast.reports.endings import sides_named
from ballast.reports.sections import effects
from ballast.reports.sections.common import cell_table, even_note, extremes, of_cells, row, scale_for, scale_of
from ballast.reports.stored.study import Stored


def charts(stored: Stored, cells: Sequence[Cell], topics: Sequence[str]) -> Iterator[Chart]:
    tested = [each.metric for each in stored.about(*topics) if each.metric and stored.metric(each.metric).score]
    if not tested and stored.stakes.for_points and stored.summary.kind != "tournament":
        tested = [stored.stakes.result("first_player", cells[0])]
    names = [name for name in dict.fromkeys(tested) if name not in effects.charted(stored)]
    if len(stored.main) == 1:
        for kind in dict.fromkeys(stored.stakes.parts(name)[1] for name in names):
            yield _seats(stored, cells[0], [name for name in names if stored.stakes.parts(name)[1] == kind], kind)
    else:
        yield from (_by_series(stored, cells, name) for name in names)


def _seats(stored: Stored, cell: Cell, tested: Sequence[str], kind: str) -> Chart:
    """Partners have their team's score, so they share a row. Their points are their own."""
    first = stored.metric(tested[0])
    teams = cell.teams if cell.teams and first.unit == words.SCORE.unit else []
    labels = {name: capital(stored.metric(name).label) for name in tested}
    for team in teams or [[side] for side in range(1, len(cell.side_wins) + 1)]:
        own = [result_name(f"side_{side}", kind) for side in team]
        labels = {name: label for name, label in labels.items() if name not in own}
        if cell[own[0]].value is not None or own[0] in tested:
            labels[own[0]] = f"Team of {sides_named(team)}" if team[1:] else capital(stored.metric(own[0]).label)
    metric = replace(first, label={"edge": "edge over even"}.get(kind, kind or first.label))
    rows = [row(label, metric, cell[name]) for name, label in labels.items()]
    starts = "Moving first, apart from the side that is played." * (result_name("first_player", kind) in labels)
    return Chart(
        extremes(stored, [cell], tested[0]),
        sentences(starts, even_note(stored, tested[0], [cell])),
        dots(rows, scale_for(metric, stored.even(tested[0]))),
        cell_table(stored, [cell], list(labels)),
        words.unfinished_in([cell]),
        ["fairness", *(f"skill:{name}" for name in tested)],
    )


def _by_series(stored: Stored, cells: Sequence[Cell], name: str) -> Chart:
    """Each row has its own even, which moves with the number of rivals and with the games that all lose."""
    metric, cut = stored.metric(name), of_cells(stored, cells)
    cells = [cell for cell in cells if name in cell.metrics] or cells
    rows = [replace(row(stored.table_name(cell), metric, cell[name]), even=stored.even(name, [cell])) for cell in cells]
    return Chart(
        extremes(stored, stored.main, name),
        metric.meaning,
        dots(rows, scale_of(stored, name)),
        cell_table(stored, cells, [name]),
        sentences(words.unfinished_in(cells), cut),
        [f"fairness:{name}", f"skill:{name}"],
    )
