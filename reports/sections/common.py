"""Charts that several sections draw."""

from collections.abc import Sequence

from ballast.experiments.findings.phrases import capital
from ballast.experiments.statistics.measures import SHARE
from ballast.reports import words
from ballast.reports.blocks import Column, Entry, Picture, Table
from ballast.reports.charts.canvas import Scale
from ballast.reports.charts.rows import Dots, Name, dots
from ballast.reports.stored.study import UNFINISHED, Stored
from ballast.reports.stored.summary import Cell, Figure, Finding, Metric
from ballast.sim.words import the

MOST_ROWS, MOST_CELLS = 24, 12
NOT_ESTABLISHED = "not established"


def scale_for(metric: Metric, even: float | None = None, target: Figure | None = None) -> Scale:
    label, ends = words.scale_label(metric), (target.low, target.high) if target else None
    if metric.change:
        return Scale(label, words.factor(metric), 0.0, "no change", ends)
    return Scale(label, words.factor(metric), even, "even", ends, 0.0, 1.0 if metric.unit == SHARE else None)


def scale_of(stored: Stored, name: str) -> Scale:
    return scale_for(stored.metric(name), stored.even(name), stored.targets.get(name))


def row(name: str, metric: Metric, *figures: Figure | None, mark: str = "") -> Dots:
    return Dots(Name(name, words.sentences(words.stated(figures[0], metric), mark and f" {mark}")), figures)


def size(figure: Figure | None) -> float:
    return (figure.value if figure else None) or 0.0


def of_cells(stored: Stored, shown: Sequence[object]) -> str:
    total = len(stored.main)
    return f"{len(shown)} of the {total:,} cells are drawn." if len(shown) < total else ""


def cell_table(stored: Stored, cells: Sequence[Cell], names: Sequence[str]) -> Table:
    """Some metrics of some cells, with the unfinished share beside any score."""
    names = list(dict.fromkeys([*names, *[UNFINISHED] * any(stored.metric(name).score for name in names)]))
    columns = [Column("Cell"), *(words.column(name, stored.metric(name)) for name in names)]
    rows = [[Entry(stored.name(cell)), *(words.entry(cell[n], stored.metric(n)) for n in names)] for cell in cells]
    return Table(capital(stored.metric(names[0]).label), columns, rows)


def ranked(findings: Sequence[Finding], names: Sequence[Name], metric: Metric) -> tuple[Picture, Table, str]:
    """Findings that each measure a change, in the order given: a picture, its table and a note. An aside is a key."""
    second = next((each.second_opinion.bot for each in findings if each.second_opinion), None)
    rows = [
        Dots(
            Name(f"{name.text} ({name.aside})" if name.aside else name.text, words.stated(each, metric)),
            [each, *([each.second_opinion] if second else [])],
            hollow=each.status != "established",
        )
        for each, name in zip(findings[:MOST_ROWS], names, strict=False)
    ]
    series = ["main bot", f"second bot, {second}"] if second else []
    scores = any(each.unfinished is not None for each in findings)
    columns = [Column("What", kind="keyed"), Column(words.scale_label(metric), "", "figure"), Column("Finding")]
    columns += [Column(f"With {second}", "", "figure")] * bool(second) + [Column("Unfinished", "", "number")] * scores
    table = [
        [Entry(name.text, name.aside), words.entry(each, metric), Entry(words.MARKS[each.status])]
        + [words.entry(each.second_opinion, metric)] * bool(second)
        + [words.share(each.unfinished)] * scores
        for each, name in zip(findings, names, strict=True)
    ]
    more = f"The first {MOST_ROWS} of {len(findings):,} are drawn." if len(findings) > MOST_ROWS else ""
    note = words.sentences(words.unfinished(each.unfinished for each in findings), more)
    return dots(rows, scale_for(metric), series, NOT_ESTABLISHED), Table(capital(metric.label), columns, table), note


def extremes(stored: Stored, cells: Sequence[Cell], name: str) -> str:
    """A title that gives a metric's lowest and highest figure."""
    metric = stored.metric(name)
    known = sorted((cell[name] for cell in cells if cell[name].value is not None), key=size)
    if not known:
        return f"{capital(the(metric.label))} could not be measured"
    low, high = words.stated(known[0], metric), words.stated(known[-1], metric)
    return f"{capital(the(metric.label))} {f'is {low}' if low == high else f'runs from {low} to {high}'}"
