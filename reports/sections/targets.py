"""Each of the designer's targets, against the cells."""

from collections import Counter

from ballast.experiments.findings.say.phrases import sentences
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Section
from ballast.reports.charts.rows import dots
from ballast.reports.inputs.study import StoredStudy
from ballast.reports.sections.common import MOST_CELLS, cell_table, of_cells, row, scale_of
from ballast.sim.keys.labels import the

_INTRO = (
    "A target is met if the whole interval lies inside it, missed if all of it lies outside, and otherwise undecided. "
    "Among many checks, one that only just clears the line stays undecided too."
)


def section(study: StoredStudy) -> Section | None:
    if study.summary.tuning or not study.main or not study.targets:
        return None
    charts = [_chart(study, name) for name in study.targets]
    leading = {each.metric: each for each in reversed(study.about("target"))}
    return Section("Targets", "Your targets", _INTRO, charts, list(reversed(leading.values())))


def tally(study: StoredStudy, name: str) -> str:
    """How a target fared over several cells."""
    counts = Counter(cell.targets.get(name, "undecided") for cell in study.main)
    parts = [f"{word} in {counts[word]:,}" for word in ("met", "missed", "undecided") if counts[word]]
    return f"{', '.join(parts)} of {len(study.main):,} series" if len(study.main) > 1 else ""


def _chart(study: StoredStudy, name: str) -> Chart:
    metric, cells = study.metric(name), study.few(MOST_CELLS, ["target"])
    verdicts = [cell.targets.get(name, "undecided") for cell in cells]
    rows = [
        row(study.name(cell), metric, cell[name], mark=formatting.MARKS[verdict])
        for cell, verdict in zip(cells, verdicts, strict=True)
    ]
    return Chart(
        f"The target for {the(metric.label)} is {tally(study, name) or verdicts[0]}",
        f"It should be {formatting.wanted(study.targets[name], metric)}.",
        dots(rows, scale_of(study, name)),
        cell_table(study, cells, [name]),
        sentences(formatting.unfinished_in(cells) * metric.score, of_cells(study, cells)),
        [f"target:{name}"],
    )
