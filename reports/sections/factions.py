"""Each faction's result beside even, how that changes from variant to variant, and who beats whom."""

from collections.abc import Iterator
from dataclasses import replace

from ballast.experiments.findings.say.phrases import capital, sentences
from ballast.experiments.schema.figures import Metric
from ballast.experiments.schema.summary import Cell, Matchups
from ballast.reports import words
from ballast.reports.blocks import Chart, Column, Entry, Section, Table
from ballast.reports.charts.grids import Edge, grid
from ballast.reports.charts.rows import dots
from ballast.reports.sections.common import even_note, of_cells, row, scale_for, size
from ballast.reports.stored.study import Stored, spread
from ballast.sim.keys.sides import FACTIONS

_TOPIC, _PAIRS = "factions", "matchups"
_MOST_SERIES, _MOST_MATCHUPS, _MOST_COLUMNS = 7, 3, 5


def section(stored: Stored) -> Section | None:
    cells = stored.tables if stored.by_size else stored.few(_MOST_SERIES, [_TOPIC])
    cells = [cell for cell in cells if _measured(stored, cell)]
    if not cells:
        return None
    charts = [*_overview(stored), *(_standings(stored, cell) for cell in cells)]
    named = {cell for each in stored.about(_PAIRS) for cell in each.cells[:1]}
    named |= {each.cell for each in spread(stored.summary.matchups, _MOST_MATCHUPS)}
    charts += [_matchups(stored, each) for each in stored.summary.matchups if each.cell in named]
    intro = sentences(
        "Each figure counts only the games that the faction was in.",
        "It also shows how well these bots handle the faction, and people may do better.",
        of_cells(stored, cells),
    )
    return Section("Factions", "The factions", intro, charts, stored.about(_TOPIC, _PAIRS))


def _measured(stored: Stored, cell: Cell) -> dict[str, str]:
    """The metric of each faction that took part, the strongest first."""
    names = {each: stored.stakes.result(f"faction.{each}", cell) for each in stored.summary.factions}
    known = [(faction, name) for faction, name in names.items() if cell[name].value is not None]
    if cell.rivals == 1 and len(known) <= len(cell.side_wins) and len({cell[name].value for _, name in known}) == 1:
        return {}  # all are in the one team in every game, so nothing tells them apart
    return dict(sorted(known, key=lambda pair: -size(cell[pair[1]])))


def _scale_metric(stored: Stored, name: str) -> Metric:
    kind = stored.stakes.parts(name)[1]
    labels = {"edge": "edge over even", "score": "win rate" if stored.stakes.one_team else "score"}
    return replace(stored.metric(name), label=labels.get(kind, kind))


def _is_fixed(stored: Stored, cell: Cell) -> bool:
    written = next((rule.value for rule in stored.evidence.rules if rule.key == FACTIONS), None)
    return cell.rivals > 1 and bool(cell.changes.get(FACTIONS, written))


def _standings(stored: Stored, cell: Cell) -> Chart:
    names = _measured(stored, cell)
    first, *_ = names.values()
    metric, number = _scale_metric(stored, first), stored.number(cell)
    scale = scale_for(metric, stored.even(first, [cell]))
    caption = sentences("Each faction’s result, the highest first.", even_note(stored, first, [cell]))
    if cell.rivals == 1:
        scale = replace(scale, even=cell[stored.stakes.of_the_table].value, even_name="all games")
        caption = "The result with each faction at the table, the highest first."
    fixed = "The factions are fixed to their sides, so a faction’s strength cannot be told from its seat’s."
    ends = [f"{each} at {words.stated(cell[names[each]], metric)}" for each in spread(list(names), 2)]
    point = f"the factions run from {ends[-1]} to {ends[0]}" if ends[1:] else f"there is only {ends[0]}"
    rows = [[Entry(faction), words.entry(cell[name], metric)] for faction, name in names.items()]
    return Chart(
        capital(stored.where(cell) + point),
        caption,
        dots([row(faction, metric, cell[name]) for faction, name in names.items()], scale),
        Table("Factions", [Column("Faction"), words.column("", metric)], rows),
        sentences(words.unfinished_in([cell]), fixed * _is_fixed(stored, cell)),
        [f"{_TOPIC}@{number}", _TOPIC],
    )


def _overview(stored: Stored) -> Iterator[Chart]:
    """All variants on one scale, which takes the distance from even where they differ in what is even."""
    played = [cell for cell in stored.tables if _measured(stored, cell) and (cell.rivals > 1 or stored.stakes.one_team)]
    if len(played) < 2:
        return
    names = {each: stored.stakes.result(f"faction.{each}", played[0]) for each in stored.summary.factions}
    if stored.even(next(iter(names.values())), played) is None and not stored.stakes.one_team:
        names = {faction: stored.stakes.edge_of(name) or "" for faction, name in names.items()}
        if not all(names.values()):
            return
    first, cells = next(iter(names.values())), spread(played, _MOST_COLUMNS)
    metric, axes = _scale_metric(stored, first), stored.summary.axes
    boxes = {(y, x): words.entry(c[name], metric) for y, name in enumerate(names.values()) for x, c in enumerate(cells)}
    columns = Edge("Series", [stored.name(cell) for cell in cells])
    if stored.by_size:
        columns = Edge("Number of players", [str(len(cell.side_wins)) for cell in cells])
    elif len(axes) == 1 and len(axes[0].levels) == len(stored.main):
        columns = Edge(words.axis_label(axes[0]), [axes[0].levels[cell.point[0]] for cell in cells if cell.point])
    rows = [
        [Entry(faction), Entry(stored.table_name(cell)), words.entry(cell[name], metric)]
        for faction, name in names.items()
        for cell in spread(played, 1000 // len(names))
    ]
    cut = f"{len(cells)} of the {len(played):,} series are drawn." * (len(cells) < len(played))
    yield Chart(
        _title(stored),
        sentences("Each faction’s result.", even_note(stored, first, played)),
        grid(Edge("Faction", list(names)), columns, boxes, scale_for(metric, stored.even(first, played))),
        Table("Factions by variant", [Column("Faction"), Column("Series"), words.column("", metric)], rows, page=12),
        sentences(words.unfinished_in(played), cut),
        [f"{_TOPIC}:{name}:{faction}" for faction, name in names.items()],
    )


def _title(stored: Stored) -> str:
    title = f"The factions, {'by the number of players' if stored.by_size else 'variant by variant'}"
    worst = next((each.subject for each in stored.about(_TOPIC) if each.problem), None)
    return f"{title}: look first at {worst}" if worst else title


def _matchups(stored: Stored, table: Matchups) -> Chart:
    cell, metric, names = stored.summary.cells[table.cell], table.metric, table.factions
    figures = {
        (down, across): figure
        for down, scores in enumerate(table.scores)
        for across, figure in enumerate(scores)
        if figure and figure.value is not None
    }
    boxes = {place: words.entry(figure, metric) for place, figure in figures.items()}
    rows = [[Entry(names[down]), Entry(names[across]), box] for (down, across), box in boxes.items()]
    point = "no two factions met as rivals"
    if figures:
        down, across = max(figures, key=lambda place: size(figures[place]))
        point = f"the most one-sided match-up in these games is {names[down]} against {names[across]}"
    even = f"{'0' if metric.change else '50%'} is even."
    return Chart(
        capital(stored.where(cell) + point),
        sentences("Each row’s faction against each column’s.", metric.meaning, even),
        grid(Edge("Faction", names), Edge("Against", names), boxes, scale_for(metric, 0 if metric.change else 0.5)),
        Table("Match-ups", [Column("Faction"), Column("Against"), words.column("", metric)], rows),
        sentences(words.unfinished_in([cell]), "With so many pairs, one may stand out by luck." * (len(names) > 3)),
        [f"{_PAIRS}@{table.cell}", _PAIRS],
    )
