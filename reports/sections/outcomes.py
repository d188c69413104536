"""Who wins, and how games end."""

from collections.abc import Iterator, Sequence

from ballast.experiments.findings.say.phrases import capital, sentences
from ballast.experiments.schema.summary import Cell
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Key, Section, Table
from ballast.reports.charts.canvas import COLOURS
from ballast.reports.charts.rows import Name, stacks
from ballast.reports.inputs.study import MAIN, SECOND, UNFINISHED, StoredStudy
from ballast.reports.sections import difficulty, scores, shares
from ballast.reports.sections.common import cell_table, of_cells, size

_MOST_BARS = 8
_SENSIBLE = (MAIN, SECOND, "dominance", "exploit")  # the roles in which bots play their best, by the study’s rules


def section(study: StoredStudy) -> Section | None:
    if not study.main:
        return None
    topics = ("fairness", "completion", *["skill"] * (study.summary.kind in ("sweep", "compare")))
    cells = study.few(_MOST_BARS, topics)
    sensible = [cell for cell in study.summary.cells if cell.role in _SENSIBLE and cell.unfinished]
    worst = sorted(sensible, key=lambda cell: -size(cell[UNFINISHED]))[:1]
    cells += [cell for cell in worst if cell not in cells]
    own = [cell for cell in cells if cell.role == MAIN] or study.main[:1]
    blocks: list[Chart | Table] = [*difficulty.charts(study)]
    if rivals := [cell for cell in own if cell.rivals > 1]:
        blocks += scores.charts(study, rivals, topics)
    if not study.stakes.for_points or any(cell.unfinished for cell in cells):
        blocks.append(shares.chart(study, cells))
    return Section("Outcomes", *_heading(study), [*blocks, *_endings(study, own)], study.about("difficulty", *topics))


def _heading(study: StoredStudy) -> tuple[str, str]:
    if study.stakes.for_points:
        title = "How many points" if study.stakes.one_team else "Who gains, and how"
        return title, "This game is played for points, so a result is the mean points of the finished games."
    if study.stakes.one_team:
        return (
            "How hard it is",
            "There are no rivals, so nothing is even: how often the table should win is your choice.",
        )
    split = "a draw or a shared win" if any(cell.shared for cell in study.main) else "a draw"
    return "Who wins, and how", sentences(
        f"A score is a share of the finished games, {split} split evenly.",
        "Partners each have their team’s score." * any(cell.teams for cell in study.main),
        "An unfinished game is never counted as a draw.",
    )


def _endings(study: StoredStudy, cells: Sequence[Cell]) -> Iterator[Chart | Table]:
    reasons = [each for each in study.run.game.reasons if any(size(cell[f"ending.{each}"]) for cell in study.main)]
    if len(reasons) > 1:
        sizes = [[size(cell[f"ending.{reason}"]) for reason in reasons] for cell in cells]
        parts = [
            Key(reason.replace("_", " "), COLOURS[(number + 2) % len(COLOURS)], "hatched" if number % 2 else "box")
            for number, reason in enumerate(reasons)
        ]
        leaders = {parts[each.index(max(each))].text for each in sizes}
        title = f"The commonest ending is “{leaders.pop()}”" if len(leaders) == 1 else "The commonest ending varies"
        picture = stacks([Name(study.name(cell)) for cell in cells], sizes, parts, "Share of all games (%)")
        table = cell_table(study, cells, [f"ending.{reason}" for reason in reasons])
        yield Chart(title, "Why the games stopped.", picture, table, of_cells(study, cells))
    rows, ends = [], ("Lowest share", "Highest share") if len(study.main) > 1 else ("Share of games",)
    for reason, meaning in study.run.game.reasons.items():
        figures = sorted((cell[f"ending.{reason}"] for cell in study.main), key=size)
        shown = [formatting.entry(figure, formatting.PERCENT) for figure in (figures[0], figures[-1])[: len(ends)]]
        examples = ", ".join(map(str, study.evidence.endings.get(reason, ()))) or formatting.NOTHING
        rows.append([Entry(capital(reason.replace("_", " ")), meaning), *shown, Entry(examples)])
    columns = [Column("Ending"), *(Column(title, "", "figure") for title in ends), Column("Example game ids")]
    note = f"To see one: {study.command('replay', 'ID')}"
    yield Table("Every ending, with games to look at", columns, rows, note, ["completion"])
