"""How long games last, and how the lead moves in them."""

from collections.abc import Iterator

from ballast.experiments.findings.say.phrases import sentences
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Section, Table
from ballast.reports.charts.rows import Name, courses, histograms
from ballast.reports.inputs.study import UNFINISHED, StoredStudy, spread
from ballast.reports.sections import leaders
from ballast.reports.sections.common import extremes, of_cells, size

_MOST_POINTS, _LISTED_POINTS = 200, 21


def section(study: StoredStudy) -> Section | None:
    if all(cell["turns"].value is None for cell in study.main):  # the game does not count them
        return None
    charts = [*_distributions(study), *leaders.charts(study), *_leads(study)]
    intro = "Length is counted in turns, those of all sides together."
    title = "How long it lasts" if study.stakes.one_team else "How long, and how close"
    return Section("Length", title, intro, charts, study.about(leaders.TOPIC, "length")) if charts else None


def _span(study: StoredStudy, name: str) -> str:
    figures = sorted((cell[name] for cell in study.main), key=size)
    ends = (formatting.entry(figure, study.metric(name)).text for figure in (*figures[:1], *figures[-1:]))
    return " to ".join(dict.fromkeys(ends))


def _distributions(study: StoredStudy) -> Iterator[Chart]:
    if not (details := study.evidence.cells):
        return
    cells, turns = [study.summary.cells[each.cell] for each in details], study.metric("turns")
    names = [Name(study.name(cell), f"mean {formatting.stated(cell['turns'], turns)}") for cell in cells]
    bars = [(each.lengths.start, each.lengths.step, each.lengths.games) for each in details]
    rows = [
        [
            Entry(name.text),
            formatting.count(start + step * bar),
            formatting.count(start + step * (bar + 1) - 1),
            formatting.count(games),
        ]
        for name, (start, step, counts) in zip(names, bars, strict=True)
        for bar, games in enumerate(counts)
    ]
    columns = [Column("Series"), *(Column(title, "", "number") for title in ("From turns", "To turns", "Games"))]
    cut_off = "Unfinished games count as far as they were played." * any(size(cell[UNFINISHED]) for cell in cells)
    yield Chart(
        f"With {formatting.line_up(cells[0]).text}, a game lasts {_span(study, 'turns')} turns on average",
        "How many games lasted how long.",
        histograms(names, bars, "Length of a game (turns)"),
        Table("Lengths", columns, rows, page=12),
        sentences(cut_off, of_cells(study, cells)),
        ["length:turns"],
    )


def _leads(study: StoredStudy) -> Iterator[Chart]:
    names, games, rows = [], [], []
    for replay in study.evidence.replays:
        if (film := replay.film) and film.has_standings:
            by_turn = list({frame.turn: frame.standing for frame in film.frames}.items())
            last = max(film.result.turns, 1)
            names.append(Name(replay.title, f"game {replay.id}, {formatting.counted(film.result.turns, 'turn')}"))
            games.append([(100 * turn / last, standing) for turn, standing in spread(by_turn, _MOST_POINTS)])
            rows += [
                [Entry(str(replay.id)), formatting.count(turn), Entry(" / ".join(f"{each:.2f}" for each in standing))]
                for turn, standing in spread(by_turn, _LISTED_POINTS)
            ]
    if not games:
        return
    columns = [Column("Game"), Column("Turn", "", "number"), Column("Standing of each side")]
    picture, note = (
        courses(names, games, "Part of the game played (%)"),
        "These are single games, each on its own scale.",
    )
    if study.stakes.one_team:
        caption = "How well things stood in the games chosen for replay. Higher is better, on public facts."
        yield Chart(
            "How single games went", caption, picture, Table("Standing over time", columns, rows, page=12), note
        )
    else:
        yield Chart(
            f"The lead changes hands {_span(study, 'lead_changes')} times in an average game",
            "The lead over time in the games chosen for replay. The highest line is ahead, on public facts.",
            picture,
            Table("The lead over time", columns, rows, page=12),
            f"{note} {extremes(study, study.main, 'lead_changes')}.",
        )
