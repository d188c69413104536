"""Each of the designer's targets, against the cells."""

from collections import Counter

from ballast.experiments.findings.say.phrases import sentences
from ballast.reports import words
from ballast.reports.blocks import Chart, Section
from ballast.reports.charts.rows import dots
from ballast.reports.sections.common import MOST_CELLS, cell_table, of_cells, row, scale_of
from ballast.reports.stored.study import Stored
from ballast.sim.keys.labels import the

_INTRO = (
    "A target is met if the whole interval lies inside it, missed if all of it lies outside, and otherwise undecided."
)


def section(stored: Stored) -> Section | None:
    if stored.summary.tuning or not stored.main or not stored.targets:
        return None
    charts = [_chart(stored, name) for name in stored.targets]
    leading = {each.metric: each for each in reversed(stored.about("target"))}
    return Section("Targets", "Your targets", _INTRO, charts, list(reversed(leading.values())))


def tally(stored: Stored, name: str) -> str:
    """How a target fared over several cells."""
    counts = Counter(cell.targets.get(name, "undecided") for cell in stored.main)
    parts = [f"{word} in {counts[word]:,}" for word in ("met", "missed", "undecided") if counts[word]]
    return f"{', '.join(parts)} of {len(stored.main):,} series" if len(stored.main) > 1 else ""


def _chart(stored: Stored, name: str) -> Chart:
    metric, cells = stored.metric(name), stored.few(MOST_CELLS, ["target"])
    verdicts = [cell.targets.get(name, "undecided") for cell in cells]
    rows = [
        row(stored.name(cell), metric, cell[name], mark=words.MARKS[verdict])
        for cell, verdict in zip(cells, verdicts, strict=True)
    ]
    return Chart(
        f"The target for {the(metric.label)} is {tally(stored, name) or verdicts[0]}",
        f"It should be {words.wanted(stored.targets[name], metric)}.",
        dots(rows, scale_of(stored, name)),
        cell_table(stored, cells, [name]),
        sentences(words.unfinished_in(cells) * metric.score, of_cells(stored, cells)),
        [f"target:{name}"],
    )
