"""How good the bots are that the study trained."""

from collections.abc import Iterator

from ballast.experiments.findings.say.phrases import capital
from ballast.experiments.schema.summary import Score, Training
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Section, Table
from ballast.reports.charts.lines import lines
from ballast.reports.charts.rows import dots
from ballast.reports.inputs.study import StoredStudy
from ballast.reports.sections.common import row, scale_for

_DRAWN = 2
_INTRO = (
    "A figure is only as true as the bot behind it. These bots trained themselves for the rules in force, and were "
    "then tried on fresh games. The first training of each is shown. One that started from another variant’s "
    "bot has that one’s first two levels."
)


def section(study: StoredStudy) -> Section | None:
    if not (trainings := study.summary.trainings):
        return None
    blocks: list[Chart | Table] = [chart for each in trainings[:_DRAWN] for chart in _charts(study, each)]
    blocks += [_all(study)] * (len(trainings) > _DRAWN)
    return Section("Training", "How good the trained bots are", _INTRO, blocks, study.about("exploit", "training"))


def _name(study: StoredStudy, training: Training) -> str:
    cell = study.summary.cells[training.cells[0]]
    return training.bot + (f", with {study.worded(cell.params)}" if cell.params else "")


def _charts(study: StoredStudy, training: Training) -> Iterator[Chart]:
    metric, name, against = training.metric, _name(study, training), training.curve[0].against
    scale, cells = scale_for(metric, training.even), training.cells
    tags = [f"{topic}@{cell}" for topic in ("training", "exploit") for cell in cells[:1]]
    stages = [(100 * share, score) for share, score in zip(training.shares, training.curve, strict=True)]
    first, last = (formatting.stated(score, metric) for score in (training.curve[0], training.curve[-1]))
    yield Chart(
        f"As {name} trained, its {metric.label} against {against} went from {first} to {last}",
        f"The learning curve, at the three levels that it keeps. {metric.meaning}",
        lines([stages], [name], "Share of its training, %", scale, None),
        _table(
            training,
            "Share of its training",
            [(f"{share:g}%", score) for share, score in ((round(e, 1), s) for e, s in stages)],
        ),
        shows=tags * (len(training.scores) == 1),
    )
    if len(training.scores) > 1:
        named = [(f"against {each.against}", each) for each in training.scores]
        yield Chart(
            f"{name} has learnt little" if not training.learnt else f"How {name} fares against other bots",
            metric.meaning,
            dots([row(text, metric, score) for text, score in named], scale),
            _table(training, "Opponent", named),
            shows=tags,
        )


def _table(training: Training, what: str, named: list[tuple[str, Score]]) -> Table:
    metric = training.metric
    columns = [Column(what), formatting.column("", metric), Column("Unfinished", "", "number")]
    rows = [[Entry(name), formatting.entry(score, metric), formatting.share(score.unfinished)] for name, score in named]
    return Table(capital(metric.label), columns, rows)


def _all(study: StoredStudy) -> Table:
    rows = [
        [
            Entry(_name(study, each)), Entry(each.scores[0].against), formatting.entry(each.scores[0], each.metric),
            Entry("" if each.learnt else "It has learnt little."),
        ]
        for each in study.summary.trainings
    ]  # fmt: skip
    columns = [
        Column("Bot"),
        Column("Against"),
        formatting.column("", study.summary.trainings[0].metric),
        Column("Note"),
    ]
    return Table("Every trained bot", columns, rows, shows=["training"])
