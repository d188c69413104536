"""A tuning of many cards: one picture and one table for all their bans."""

from collections.abc import Sequence
from dataclasses import replace

from ballast.experiments.findings.say.phrases import sentences
from ballast.experiments.schema.summary import Aim, Finalist, Tuning
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Table
from ballast.reports.charts.rows import dots
from ballast.reports.inputs.study import StoredStudy
from ballast.reports.sections.common import MOST_ROWS, row, scale_for

_FEWEST_DRAWN = 6


def in_range(finalist: Finalist, aims: Sequence[Aim]) -> int:
    return sum(_is_met(finalist, aim) for aim in aims)


def _is_met(finalist: Finalist, aim: Aim) -> bool:
    return aim.metric in finalist.figures and finalist.figures[aim.metric].verdict == "met"


def bans(study: StoredStudy, tuning: Tuning, aims: Sequence[Aim]) -> Chart:
    """First those that still miss, then those that missed before, each from the largest ban down."""
    best, metric = tuning.finalists[tuning.recommended], study.metric(aims[0].metric)
    present = next(each for each in tuning.finalists if each.present)
    shown = [best, *[present] * (present is not best)]

    def order(aim: Aim) -> tuple[bool, bool, float]:
        before = present.figures.get(aim.metric)
        return _is_met(best, aim), _is_met(present, aim), -((before and before.value) or 0.0)

    rows, table = [], []
    for aim in sorted(aims, key=order):
        figures = [each.figures.get(aim.metric) for each in shown]
        mark = formatting.MARKS[figures[0].verdict] if figures[0] else ""
        rows.append(row(aim.card or "", metric, *figures, mark=mark))
        again = [(best.second or {}).get(aim.metric)] * bool(tuning.second_bot)
        stated = [formatting.entry(each, metric) for each in (*figures[::-1], *again)]
        table.append([Entry(aim.card or ""), Entry(formatting.wanted(aim, metric)), *stated, Entry(mark)])
    names = ["Ban"] if present is best else ["Before", "After"]
    names += [f"With {tuning.second_bot}"] * bool(tuning.second_bot)
    columns = [Column("Name"), Column("Should be"), *(Column(name, "", "figure") for name in names), Column("Target")]
    news = sum(not all(_is_met(each, aim) for each in shown) for aim in aims)
    drawn = min(max(news, _FEWEST_DRAWN), MOST_ROWS)
    alike = len({(aim.low, aim.high) for aim in aims}) == 1
    was = "" if present is best else f", against {in_range(present, aims):,} before"
    return Chart(
        f"{in_range(best, aims):,} of {len(aims):,} bans are shown to be in range{was}",
        sentences(
            "A ban is what a side loses when it alone may not use the thing named.",
            f"Each should be {formatting.wanted(aims[0], metric)}." if alike else "The table has each one’s range.",
        ),
        dots(
            rows[:drawn],
            scale_for(replace(metric, label="ban"), target=aims[0] if alike else None),
            ["after", "before"] * (present is not best),
        ),
        Table("Every ban", columns, table),
        sentences(
            f"{drawn} are drawn, and the table has all." * (len(rows) > drawn),
            formatting.unfinished_in(study.summary.cells[each.cell] for each in shown),
        ),
        ["bans", *(f"target:{aim.metric}" for aim in aims)],
    )
