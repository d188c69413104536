"""Charts that several sections draw."""

from collections.abc import Sequence

from ballast.experiments.findings.say.phrases import capital, sentences
from ballast.experiments.schema.figures import Figure, Metric, Range
from ballast.experiments.schema.findings import Finding
from ballast.experiments.schema.summary import Cell
from ballast.experiments.statistics.measures import POINTS, SHARE
from ballast.reports import formatting
from ballast.reports.blocks import Column, Entry, Picture, Table
from ballast.reports.charts.canvas import Scale
from ballast.reports.charts.rows import Dots, Name, dots
from ballast.reports.inputs.study import UNFINISHED, StoredStudy
from ballast.sim.keys.labels import the

MOST_ROWS, MOST_CELLS, MOST_OPINIONS = 24, 12, 3
NOT_ESTABLISHED = "not established"


def scale_for(metric: Metric, even: float | None = None, target: Range | None = None) -> Scale:
    """A difference that has an `even` is a distance from it, and any other a change."""
    label, ends = formatting.scale_label(metric), (target.low, target.high) if target else None
    if metric.change:
        return Scale(label, formatting.factor(metric), 0.0, "no change" if even is None else "even", ends)
    if metric.unit == POINTS:
        return Scale(label, 1, even, "even", ends)
    ceiling = 1.0 if metric.unit == SHARE else None
    return Scale(label, formatting.factor(metric), even, "even", ends, floor=0.0, ceiling=ceiling)


def scale_of(study: StoredStudy, name: str) -> Scale:
    return scale_for(study.metric(name), study.even(name), study.targets.get(name))


def even_note(study: StoredStudy, name: str, cells: Sequence[Cell]) -> str:
    """What even is, where a reader would not guess it."""
    metric, even = study.metric(name), study.even(name, cells)
    if even is None:
        return ""
    if metric.change:
        what = "the points less the mean of the table" if metric.unit == POINTS else "the score less an even share"
        return f"An edge is {what}, so 0 is even."
    if metric.unit == POINTS:
        return "Even is the mean of the table." if even else "The points add up to nothing, so 0 is even."
    return "Even is lowered by the games that all lose." * any(cell.losses for cell in cells)


def row(name: str, metric: Metric, *figures: Figure | None, mark: str = "") -> Dots:
    return Dots(Name(name, sentences(formatting.stated(figures[0], metric), mark and f" {mark}")), figures)


def size(figure: Figure | None) -> float:
    return (figure.value if figure else None) or 0.0


def of_cells(study: StoredStudy, shown: Sequence[object]) -> str:
    total = len(study.main)
    return f"{len(shown)} of the {total:,} series are drawn." if len(shown) < total else ""


def cell_table(study: StoredStudy, cells: Sequence[Cell], names: Sequence[str]) -> Table:
    """Some metrics of some cells, with the unfinished share beside any score."""
    names = list(dict.fromkeys([*names, *[UNFINISHED] * any(study.metric(name).score for name in names)]))
    columns = [Column("Series"), *(formatting.column(name, study.metric(name)) for name in names)]
    rows = [
        [Entry(study.table_name(cell)), *(formatting.entry(cell[n], study.metric(n)) for n in names)] for cell in cells
    ]
    return Table(capital(study.metric(names[0]).label), columns, rows)


def ranked(findings: Sequence[Finding], names: Sequence[Name], metric: Metric) -> tuple[Picture, Table, str]:
    """Findings that each measure a change, in the order given: a picture, its table and a note. An aside is a key."""
    theirs = [{one.bot: one for one in each.opinions or filter(None, [each.second_opinion])} for each in findings]
    bots = list(dict.fromkeys(bot for opinions in theirs for bot in opinions))[:MOST_OPINIONS]
    rows = [
        Dots(
            Name(f"{name.text} ({name.aside})" if name.aside else name.text, formatting.stated(each, metric)),
            [each, *map(opinions.get, bots)],
            hollow=each.status != "established",
        )
        for each, name, opinions in zip(findings[:MOST_ROWS], names, theirs, strict=False)
    ]
    series = ["the study’s own bots", *bots] if bots else []
    scores = any(each.unfinished is not None for each in findings)
    columns = [Column("What", kind="keyed"), Column(formatting.scale_label(metric), "", "figure"), Column("Finding")]
    columns += [*(Column(f"With {bot}", "", "figure") for bot in bots), *[Column("Unfinished", "", "number")] * scores]
    table = [
        [Entry(name.text, name.aside), formatting.entry(each, metric), Entry(formatting.MARKS[each.mark])]
        + [formatting.entry(opinions.get(bot), metric) for bot in bots]
        + [formatting.share(each.unfinished)] * scores
        for each, name, opinions in zip(findings, names, theirs, strict=True)
    ]
    more = f"The first {MOST_ROWS} of {len(findings):,} are drawn." if len(findings) > MOST_ROWS else ""
    note = sentences(formatting.unfinished(each.unfinished for each in findings), more)
    return dots(rows, scale_for(metric), series, NOT_ESTABLISHED), Table(capital(metric.label), columns, table), note


def extremes(study: StoredStudy, cells: Sequence[Cell], name: str) -> str:
    """A title that gives a metric's lowest and highest figure."""
    metric = study.metric(name)
    known = sorted((cell[name] for cell in cells if cell[name].value is not None), key=size)
    if not known:
        return f"{capital(the(metric.label))} could not be measured"
    low, high = formatting.stated(known[0], metric), formatting.stated(known[-1], metric)
    stays, moves = ("are", "run") if formatting.is_plural(metric) else ("is", "runs")
    course = f"{stays} {low}" if low == high else f"{moves} from {low} to {high}"
    unit = f", in {formatting.unit_of(metric)}" if metric.change and formatting.unit_of(metric) else ""
    return f"{capital(the(metric.label))} {course}{unit}"
