"""How long games last, and how the lead moves in them."""

from collections.abc import Iterator

from ballast.experiments.findings.say.phrases import sentences
from ballast.reports import words
from ballast.reports.blocks import Chart, Column, Entry, Section, Table
from ballast.reports.charts.rows import Name, courses, histograms
from ballast.reports.sections import leaders
from ballast.reports.sections.common import extremes, of_cells, size
from ballast.reports.stored.study import UNFINISHED, Stored, spread

_MOST_POINTS, _LISTED_POINTS = 200, 21


def section(stored: Stored) -> Section | None:
    if all(cell["turns"].value is None for cell in stored.main):  # the game does not count them
        return None
    charts = [*_distributions(stored), *leaders.charts(stored), *_leads(stored)]
    intro = "Length is counted in turns, those of all sides together."
    title = "How long it lasts" if stored.stakes.one_team else "How long, and how close"
    return Section("Length", title, intro, charts, stored.about(leaders.TOPIC, "length")) if charts else None


def _span(stored: Stored, name: str) -> str:
    figures = sorted((cell[name] for cell in stored.main), key=size)
    ends = (words.entry(figure, stored.metric(name)).text for figure in (*figures[:1], *figures[-1:]))
    return " to ".join(dict.fromkeys(ends))


def _distributions(stored: Stored) -> Iterator[Chart]:
    if not (details := stored.evidence.cells):
        return
    cells, turns = [stored.summary.cells[each.cell] for each in details], stored.metric("turns")
    names = [Name(stored.name(cell), f"mean {words.stated(cell['turns'], turns)}") for cell in cells]
    bars = [(each.lengths.start, each.lengths.step, each.lengths.games) for each in details]
    rows = [
        [
            Entry(name.text),
            words.count(start + step * bar),
            words.count(start + step * (bar + 1) - 1),
            words.count(games),
        ]
        for name, (start, step, counts) in zip(names, bars, strict=True)
        for bar, games in enumerate(counts)
    ]
    columns = [Column("Series"), *(Column(title, "", "number") for title in ("From turns", "To turns", "Games"))]
    cut_off = "Unfinished games count as far as they were played." * any(size(cell[UNFINISHED]) for cell in cells)
    yield Chart(
        f"With {words.line_up(cells[0]).text}, a game lasts {_span(stored, 'turns')} turns on average",
        "How many games lasted how long.",
        histograms(names, bars, "Length of a game (turns)"),
        Table("Lengths", columns, rows, page=12),
        sentences(cut_off, of_cells(stored, cells)),
        ["length:turns"],
    )


def _leads(stored: Stored) -> Iterator[Chart]:
    names, games, rows = [], [], []
    for replay in stored.evidence.replays:
        if (film := replay.film) and film.has_standings:
            by_turn = list({frame.turn: frame.standing for frame in film.frames}.items())
            last = max(film.result.turns, 1)
            names.append(Name(replay.title, f"game {replay.id}, {words.counted(film.result.turns, 'turn')}"))
            games.append([(100 * turn / last, standing) for turn, standing in spread(by_turn, _MOST_POINTS)])
            rows += [
                [Entry(str(replay.id)), words.count(turn), Entry(" / ".join(f"{each:.2f}" for each in standing))]
                for turn, standing in spread(by_turn, _LISTED_POINTS)
            ]
    if not games:
        return
    columns = [Column("Game"), Column("Turn", "", "number"), Column("Standing of each side")]
    picture, note = (
        courses(names, games, "Part of the game played (%)"),
        "These are single games, each on its own scale.",
    )
    if stored.stakes.one_team:
        caption = "How well things stood in the games chosen for replay. Higher is better, on public facts."
        yield Chart(
            "How single games went", caption, picture, Table("Standing over time", columns, rows, page=12), note
        )
    else:
        yield Chart(
            f"The lead changes hands {_span(stored, 'lead_changes')} times in an average game",
            "The lead over time in the games chosen for replay. The highest line is ahead, on public facts.",
            picture,
            Table("The lead over time", columns, rows, page=12),
            f"{note} {extremes(stored, stored.main, 'lead_changes')}.",
        )
