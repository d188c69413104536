"""Whether a lead runs away: the score of whoever is ahead, at each stage of a game."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ballast.experiments.findings.say.phrases import capital, sentences
from ballast.experiments.schema.figures import Figure, Metric
from ballast.experiments.schema.summary import Cell
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Table
from ballast.reports.charts.lines import lines
from ballast.reports.inputs.study import StoredStudy
from ballast.reports.sections.common import even_note, of_cells, scale_for, size
from ballast.sim.engine.compiled_loop import STAGES

TOPIC = "runaway"
_MOST_SERIES, _HALFWAY = 3, 50
_SCORE = Metric(label="score of the leader", unit=formatting.SCORE.unit, score=True)


def charts(study: StoredStudy) -> Iterator[Chart]:
    """Series share a chart if they share what is even."""
    cells = [cell for cell in study.few(_MOST_SERIES, [TOPIC]) if _stages(study, cell)]
    groups: dict[float | None, list[Cell]] = {}
    for cell in cells:
        groups.setdefault(study.even(f"leader.{next(iter(_stages(study, cell)))}", [cell]), []).append(cell)
    for even, group in groups.items():
        yield _chart(study, group, even, of_cells(study, cells))


def _stages(study: StoredStudy, cell: Cell) -> dict[int, Figure]:
    figures = {stage: cell[f"leader.{stage}"] for stage in STAGES if study.metric(f"leader.{stage}").common}
    return {stage: figure for stage, figure in figures.items() if figure.value is not None}


def _chart(study: StoredStudy, cells: Sequence[Cell], even: float | None, cut: str) -> Chart:
    curves = [_stages(study, cell) for cell in cells]
    stage = min((stage for curve in curves for stage in curve), key=lambda stage: abs(stage - _HALFWAY))
    figures = sorted((curve[stage] for curve in curves if stage in curve), key=size)
    scores = " to ".join(dict.fromkeys(formatting.stated(each, _SCORE) for each in (figures[0], figures[-1])))
    when = "halfway" if stage == _HALFWAY else f"{stage}% of the way"
    where = study.where(cells[0]) * (len(cells) == 1)
    rows = [
        [Entry(study.name(cell)), Entry(f"{at}%", "", (at,)), formatting.entry(figure, _SCORE)]
        for cell, curve in zip(cells, curves, strict=True)
        for at, figure in curve.items()
    ]
    names = [study.name(cell) for cell in cells] if len(cells) > 1 else []
    series = [list(curve.items()) for curve in curves]
    scale = replace(scale_for(_SCORE, even), spans=(1.0,))
    return Chart(
        capital(f"{where}whoever leads {when} through goes on to score {scores}"),
        "How often the side that is ahead goes on to win, in games in which one is. A line that is near 100% early "
        "means that the rest of the game changes little; one that stays near even, that the start hardly counts.",
        lines(series, names, "Part of the game’s turns played (%)", scale, None),
        Table(
            "The leader’s score", [Column("Series"), Column("Stage", "", "number"), formatting.column("", _SCORE)], rows
        ),
        sentences(formatting.unfinished_in(cells), even_note(study, f"leader.{stage}", cells), cut),
        [*(f"{TOPIC}@{study.number(cell)}" for cell in cells), TOPIC],
    )
