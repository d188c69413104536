"""The part of a tuning that shows a mended or a new map."""

from ballast.experiments.findings.say.phrases import capital, counted, listed, sentences
from ballast.experiments.schema.redrawn import Redrawn
from ballast.experiments.schema.summary import Tuning
from ballast.reports import redrawn_entries
from ballast.reports.blocks import Chart, Column, Entry, Table
from ballast.reports.charts.redrawn import before_and_after
from ballast.reports.inputs.study import StoredStudy

_CELLS_NAMED = 6


def blocks(study: StoredStudy, tuning: Tuning, redrawn: Redrawn) -> list[Chart | Table]:
    columns, rows = redrawn_entries.tabled(redrawn, study.summary.metrics)
    title = "Each bot’s figures" + ", before and after" * bool(redrawn.before)
    return [_maps(tuning, redrawn), Table(title, columns, rows, redrawn_entries.remark(redrawn), page=100)]


def _maps(tuning: Tuning, redrawn: Redrawn) -> Chart:
    changes = tuning.finalists[tuning.recommended].changes if redrawn.before else []
    if changes:
        title = f"{'Redraw' if tuning.success else 'The nearest map differs in'} {counted(len(changes), 'cell')}"
        rows = [[Entry(each.label), Entry(str(each.before)), Entry(str(each.after))] for each in changes]
        table = Table("The cells to redraw", [Column("Cell"), Column("Before"), Column("After")], rows)
    else:
        which = "present" if redrawn.before else "new"
        title = f"The {which} map {'meets the targets' if tuning.success else 'that comes nearest'}"
        table = Table("The map", [Column("Rows, north first")], [[Entry(row)] for row in redrawn.after], page=100)
    caption = sentences(
        f"{listed([each.text for each in changes], _CELLS_NAMED)}." * bool(changes),
        capital(f"the map is in {redrawn.file}, beside this report."),
    )
    return Chart(title, caption, before_and_after(redrawn), table, shows=["tuning"])
