"""What a map comes to before any game is played on it."""

from collections.abc import Iterator
from dataclasses import asdict, replace

from ballast.experiments.findings.say.phrases import capital
from ballast.experiments.schema.surveys import MapSurvey
from ballast.reports.blocks import Chart, Column, Entry, Section, Table
from ballast.reports.charts.boards import marked_board
from ballast.reports.inputs.evidence import Board, Exhibit, Terrain
from ballast.reports.inputs.study import StoredStudy
from ballast.reports.sections.rules import exhibit_table

_MARKS = (Column("Mark"), Column("Side"), Column("Cells"))


def section(study: StoredStudy) -> Section | None:
    surveys = study.summary.surveys
    blocks = [block for each in surveys for block in _blocks(each, _variant(study, each))]
    intro = "Worked out from the map and the rules, without playing. A route begins at its square."
    if any(_variant(study, each) for each in surveys):
        intro += " Each survey holds for the variant that it names."
    if any(any(row) for each in study.evidence.cells for side in each.heat.get("winning_shots", ()) for row in side):
        intro += " The next section shows where the games that were played were decided."
    return Section("Map", "What the map comes to", intro, blocks) if blocks else None


def _variant(study: StoredStudy, kept: MapSurvey) -> str:
    if len(study.summary.surveys) == 1 and not any(cell.params for cell in study.main):
        return ""
    return study.rules_name(study.summary.cells[kept.cell]) or "the present rules"


def _blocks(kept: MapSurvey, variant: str) -> Iterator[Chart | Table]:
    survey, whose = kept.survey, f" · {variant}" * bool(variant)
    legend = {sign: Terrain(**asdict(terrain)) for sign, terrain in kept.board.legend.items()}
    board = Board(rows=list(kept.board.rows), legend=legend)
    if survey.table:
        table = exhibit_table(Exhibit(**asdict(survey.table)), survey.table.title + whose)
        yield replace(table, lead=" ".join([*(fault.text for fault in survey.faults), *survey.remarks]))
    for overlay in survey.overlays:
        rows = [
            [Entry(capital(mark.label)), Entry(str(mark.side or "")), Entry(", ".join(mark.cells))]
            for mark in overlay.marks
        ]
        picture = marked_board(board, overlay.marks)
        yield Chart(overlay.title + whose, overlay.note, picture, Table(overlay.title, _MARKS, rows))
