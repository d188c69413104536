"""Each faction's result beside even, how that changes from variant to variant, and who beats whom."""

from collections.abc import Iterator
from dataclasses import replace

from ballast.experiments.findings.say.phrases import capital, sentences
from ballast.experiments.schema.figures import Metric
from ballast.experiments.schema.summary import Cell, Matchups
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Section, Table
from ballast.reports.charts.grids import Edge, grid
from ballast.reports.charts.rows import dots
from ballast.reports.inputs.study import StoredStudy, spread
from ballast.reports.sections.common import even_note, of_cells, row, scale_for, size
from ballast.sim.keys.sides import FACTIONS

_TOPIC, _PAIRS = "factions", "matchups"
_MOST_SERIES, _MOST_MATCHUPS, _MOST_COLUMNS = 7, 3, 5


def section(study: StoredStudy) -> Section | None:
    cells = study.tables if study.by_size else study.few(_MOST_SERIES, [_TOPIC])
    cells = [cell for cell in cells if _measured(study, cell)]
    if not cells:
        return None
    charts = [*_overview(study), *(_standings(study, cell) for cell in cells)]
    named = {cell for each in study.about(_PAIRS) for cell in each.cells[:1]}
    named |= {each.cell for each in spread(study.summary.matchups, _MOST_MATCHUPS)}
    charts += [_matchups(study, each) for each in study.summary.matchups if each.cell in named]
    intro = sentences(
        "Each figure counts only the games that the faction was in.",
        "It also shows how well these bots handle the faction, and people may do better.",
        of_cells(study, cells),
    )
    return Section("Factions", "The factions", intro, charts, study.about(_TOPIC, _PAIRS))


def _measured(study: StoredStudy, cell: Cell) -> dict[str, str]:
    """The metric of each faction that took part, the strongest first."""
    names = {each: study.stakes.result(f"faction.{each}", cell) for each in study.summary.factions}
    known = [(faction, name) for faction, name in names.items() if cell[name].value is not None]
    if cell.rivals == 1 and len(known) <= len(cell.side_wins) and len({cell[name].value for _, name in known}) == 1:
        return {}  # all are in the one team in every game, so nothing tells them apart
    return dict(sorted(known, key=lambda pair: -size(cell[pair[1]])))


def _scale_metric(study: StoredStudy, name: str) -> Metric:
    kind = study.stakes.parts(name)[1]
    labels = {"edge": "edge over even", "score": "win rate" if study.stakes.one_team else "score"}
    return replace(study.metric(name), label=labels.get(kind, kind))


def _is_fixed(study: StoredStudy, cell: Cell) -> bool:
    written = next((rule.value for rule in study.evidence.rules if rule.key == FACTIONS), None)
    return cell.rivals > 1 and bool(cell.changes.get(FACTIONS, written))


def _standings(study: StoredStudy, cell: Cell) -> Chart:
    names = _measured(study, cell)
    first, *_ = names.values()
    metric, number = _scale_metric(study, first), study.number(cell)
    scale = scale_for(metric, study.even(first, [cell]))
    caption = sentences("Each faction’s result, the highest first.", even_note(study, first, [cell]))
    if cell.rivals == 1:
        scale = replace(scale, even=cell[study.stakes.of_the_table].value, even_name="all games")
        caption = "The result with each faction at the table, the highest first."
    fixed = "The factions are fixed to their sides, so a faction’s strength cannot be told from its seat’s."
    ends = [f"{each} at {formatting.stated(cell[names[each]], metric)}" for each in spread(list(names), 2)]
    point = f"the factions run from {ends[-1]} to {ends[0]}" if ends[1:] else f"there is only {ends[0]}"
    rows = [[Entry(faction), formatting.entry(cell[name], metric)] for faction, name in names.items()]
    return Chart(
        capital(study.where(cell) + point),
        caption,
        dots([row(faction, metric, cell[name]) for faction, name in names.items()], scale),
        Table("Factions", [Column("Faction"), formatting.column("", metric)], rows),
        sentences(formatting.unfinished_in([cell]), fixed * _is_fixed(study, cell)),
        [f"{_TOPIC}@{number}", _TOPIC],
    )


def _overview(study: StoredStudy) -> Iterator[Chart]:
    """All variants on one scale, which takes the distance from even where they differ in what is even."""
    played = [cell for cell in study.tables if _measured(study, cell) and (cell.rivals > 1 or study.stakes.one_team)]
    if len(played) < 2:
        return
    names = {each: study.stakes.result(f"faction.{each}", played[0]) for each in study.summary.factions}
    if study.even(next(iter(names.values())), played) is None and not study.stakes.one_team:
        names = {faction: study.stakes.edge_of(name) or "" for faction, name in names.items()}
        if not all(names.values()):
            return
    first, cells = next(iter(names.values())), spread(played, _MOST_COLUMNS)
    metric, axes = _scale_metric(study, first), study.summary.axes
    boxes = {
        (y, x): formatting.entry(c[name], metric) for y, name in enumerate(names.values()) for x, c in enumerate(cells)
    }
    columns = Edge("Series", [study.name(cell) for cell in cells])
    if study.by_size:
        columns = Edge("Number of players", [str(len(cell.side_wins)) for cell in cells])
    elif len(axes) == 1 and len(axes[0].levels) == len(study.main):
        columns = Edge(formatting.axis_label(axes[0]), [axes[0].levels[cell.point[0]] for cell in cells if cell.point])
    rows = [
        [Entry(faction), Entry(study.table_name(cell)), formatting.entry(cell[name], metric)]
        for faction, name in names.items()
        for cell in spread(played, 1000 // len(names))
    ]
    cut = f"{len(cells)} of the {len(played):,} series are drawn." * (len(cells) < len(played))
    yield Chart(
        _title(study),
        sentences("Each faction’s result.", even_note(study, first, played)),
        grid(Edge("Faction", list(names)), columns, boxes, scale_for(metric, study.even(first, played))),
        Table(
            "Factions by variant", [Column("Faction"), Column("Series"), formatting.column("", metric)], rows, page=12
        ),
        sentences(formatting.unfinished_in(played), cut),
        [f"{_TOPIC}:{name}:{faction}" for faction, name in names.items()],
    )


def _title(study: StoredStudy) -> str:
    title = f"The factions, {'by the number of players' if study.by_size else 'variant by variant'}"
    worst = next((each.subject for each in study.about(_TOPIC) if each.problem), None)
    return f"{title}: look first at {worst}" if worst else title


def _matchups(study: StoredStudy, table: Matchups) -> Chart:
    cell, metric, names = study.summary.cells[table.cell], table.metric, table.factions
    figures = {
        (down, across): figure
        for down, scores in enumerate(table.scores)
        for across, figure in enumerate(scores)
        if figure and figure.value is not None
    }
    boxes = {place: formatting.entry(figure, metric) for place, figure in figures.items()}
    rows = [[Entry(names[down]), Entry(names[across]), box] for (down, across), box in boxes.items()]
    point = "no two factions met as rivals"
    if figures:
        down, across = max(figures, key=lambda place: size(figures[place]))
        point = f"the most one-sided match-up in these games is {names[down]} against {names[across]}"
    even = f"{'0' if metric.change else '50%'} is even."
    return Chart(
        capital(study.where(cell) + point),
        sentences("Each row’s faction against each column’s.", metric.meaning, even),
        grid(Edge("Faction", names), Edge("Against", names), boxes, scale_for(metric, 0 if metric.change else 0.5)),
        Table("Match-ups", [Column("Faction"), Column("Against"), formatting.column("", metric)], rows),
        sentences(
            formatting.unfinished_in([cell]), "With so many pairs, one may stand out by luck." * (len(names) > 3)
        ),
        [f"{_PAIRS}@{table.cell}", _PAIRS],
    )
