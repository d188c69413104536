"""Who wins, and how games end."""

from collections.abc import Iterator, Sequence

from ballast.experiments.findings.say.phrases import capital, listed, sentences
from ballast.experiments.schema.summary import Cell
from ballast.reports import words
from ballast.reports.blocks import Chart, Column, Entry, Key, Section, Table
from ballast.reports.charts.canvas import COLOURS, INK
from ballast.reports.charts.rows import Name, dots, stacks
from ballast.reports.sections import effects
from ballast.reports.sections.common import cell_table, extremes, of_cells, row, scale_for, scale_of, size
from ballast.reports.stored.study import MAIN, SECOND, UNFINISHED, Stored

_MOST_BARS = 8
_SENSIBLE = (MAIN, SECOND, "dominance")  # the roles in which bots play as well as they can, under the study’s rules
_DRAWN = Key("drawn", "#b9c0c8")
_NEVER_ENDED = Key("unfinished", INK, "hatched")


def section(stored: Stored) -> Section | None:
    if not stored.main:
        return None
    topics = ("fairness", "completion", *["skill"] * (stored.summary.kind in ("sweep", "compare")))
    cells = stored.few(_MOST_BARS, topics)
    sensible = [cell for cell in stored.summary.cells if cell.role in _SENSIBLE and cell.unfinished]
    worst = sorted(sensible, key=lambda cell: -size(cell[UNFINISHED]))[:1]
    cells += [cell for cell in worst if cell not in cells]
    own = [cell for cell in cells if cell.role == MAIN] or stored.main[:1]
    blocks: list[Chart | Table] = [*_scores(stored, own, topics), _outcomes(stored, cells), *_endings(stored, own)]
    intro = (
        "A score is a share of the finished games, a draw split evenly. An unfinished game is never counted as a draw."
    )
    return Section("Outcomes", "Who wins, and how", intro, blocks, stored.about(*topics))


def _scores(stored: Stored, cells: Sequence[Cell], topics: Sequence[str]) -> Iterator[Chart]:
    tested = [each.metric for each in stored.about(*topics) if each.metric and stored.metric(each.metric).score]
    names = [name for name in dict.fromkeys(tested) if name not in effects.charted(stored)]
    if names and len(stored.main) == 1:
        cell = cells[0]
        names = list(dict.fromkeys([*names, *(f"side_{side + 1}_score" for side in range(len(cell.side_wins)))]))
        rows = [row(capital(stored.metric(name).label), words.SCORE, cell[name]) for name in names]
        picture = dots(rows, scale_for(words.SCORE, 1 / len(cell.side_wins)))
        title, table = extremes(stored, cells, names[0]), cell_table(stored, cells, names)
        caption = "Moving first, apart from the side that is played."
        yield Chart(
            title,
            caption,
            picture,
            table,
            words.unfinished_in(cells),
            ["fairness", "skill:bot_1_score"][: len(topics) - 1],
        )
        return
    for name in names:
        metric = stored.metric(name)
        picture = dots([row(stored.name(cell), metric, cell[name]) for cell in cells], scale_of(stored, name))
        note = sentences(words.unfinished_in(cells), of_cells(stored, cells))
        title, table = extremes(stored, stored.main, name), cell_table(stored, cells, [name])
        yield Chart(title, metric.meaning, picture, table, note, [f"fairness:{name}", f"skill:{name}"])


def _outcomes(stored: Stored, cells: Sequence[Cell]) -> Chart:
    by_bot, most = any(len(set(cell.bots)) > 1 for cell in cells), max(len(cell.side_wins) for cell in cells)
    winners = [f"{'bot' if by_bot else 'side'} {number + 1}" for number in range(most)]
    if by_bot and len({tuple(cell.bots) for cell in cells}) == 1 and len(set(cells[0].bots)) == most:
        winners = cells[0].bots
    parts = [
        *(Key(f"{name} won", colour) for name, colour in zip(winners, COLOURS, strict=False)),
        _DRAWN,
        _NEVER_ENDED,
    ]
    counts = [[*[*(c.wins if by_bot else c.side_wins), *[0] * most][:most], c.draws, c.unfinished] for c in cells]
    shares = [[count / cell.games for count in each] for cell, each in zip(cells, counts, strict=True)]
    asides = [f"unfinished {words.stated(cell[UNFINISHED], words.PERCENT)}" * bool(cell.unfinished) for cell in cells]
    names = [Name(stored.name(cell), aside) for cell, aside in zip(cells, asides, strict=True)]
    columns = [Column("Series"), *(Column(part.text, "", "number") for part in parts)]
    rows = [[Entry(name.text), *map(words.count, each)] for name, each in zip(names, counts, strict=True)]
    worst = max((cell[UNFINISHED] for cell in (*stored.main, *cells)), key=size)
    title = f"{'Up to ' * (len(cells) > 1)}{words.stated(worst, words.PERCENT)} of games never end"
    players = listed(list(dict.fromkeys(bot for cell in cells for bot in cell.bots)))
    return Chart(
        title if size(worst) else f"With {players}, every game came to an end",
        "The outcomes of all games." + " Bots are numbered as they are named." * winners[0].startswith("bot "),
        stacks(names, shares, parts, "Share of all games (%)"),
        Table("Outcomes, in games", columns, rows),
        of_cells(stored, cells),
        ["completion", "fairness"],
    )


def _endings(stored: Stored, cells: Sequence[Cell]) -> Iterator[Chart | Table]:
    reasons = [each for each in stored.run.game.reasons if any(size(cell[f"ending.{each}"]) for cell in stored.main)]
    if len(reasons) > 1:
        shares = [[size(cell[f"ending.{reason}"]) for reason in reasons] for cell in cells]
        parts = [
            Key(reason.replace("_", " "), COLOURS[(number + 2) % len(COLOURS)], "hatched" if number % 2 else "box")
            for number, reason in enumerate(reasons)
        ]
        leaders = {parts[each.index(max(each))].text for each in shares}
        title = f"The commonest ending is “{leaders.pop()}”" if len(leaders) == 1 else "The commonest ending varies"
        picture = stacks([Name(stored.name(cell)) for cell in cells], shares, parts, "Share of all games (%)")
        table = cell_table(stored, cells, [f"ending.{reason}" for reason in reasons])
        yield Chart(title, "Why the games stopped.", picture, table, of_cells(stored, cells))
    rows, ends = [], ("Lowest share", "Highest share") if len(stored.main) > 1 else ("Share of games",)
    for reason, meaning in stored.run.game.reasons.items():
        figures = sorted((cell[f"ending.{reason}"] for cell in stored.main), key=size)
        shown = [words.entry(figure, words.PERCENT) for figure in (figures[0], figures[-1])[: len(ends)]]
        examples = ", ".join(map(str, stored.evidence.endings.get(reason, ()))) or words.NOTHING
        rows.append([Entry(capital(reason.replace("_", " ")), meaning), *shown, Entry(examples)])
    columns = [Column("Ending"), *(Column(title, "", "figure") for title in ends), Column("Example game ids")]
    yield Table("Every ending, with games to look at", columns, rows, f"To see one: {stored.command('replay', 'ID')}")
