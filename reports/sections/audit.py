"""What only an audit measures: skill and luck, the worth of pieces and actions, and the rulings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ballast.experiments.findings.say.phrases import capital, sentences
from ballast.experiments.schema.figures import Metric
from ballast.experiments.schema.summary import Score
from ballast.experiments.studies.grid import show
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Section, Table
from ballast.reports.charts.rows import Name, dots
from ballast.reports.inputs.study import StoredStudy
from ballast.reports.sections.common import ranked, row, scale_for, size


def skill(study: StoredStudy) -> Section | None:
    charts = [*_ladder(study), *_handicaps(study)]
    intro = "In a game of skill, each bot on the ladder beats the one below it."
    return Section("Skill", "Skill and luck", intro, charts, study.about("skill", "luck")) if charts else None


def worth(study: StoredStudy) -> Section | None:
    given, forbidden = "What one side gains when it alone is", "What a bot loses when it alone is"
    if study.stakes.one_team:
        given, forbidden = "What the table gains when it is", "What the table loses when it is"
    gifts = f"{given} given something.", f"{_stake(study)} gained", "{} is worth the most"
    verbs = f"{forbidden} forbidden an action.", f"{_stake(study)} lost", "The bot relies most on “{}”"
    charts = [
        *_changes(study, "worth", *gifts, "Nothing is shown to be worth having"),
        *_changes(study, "reliance", *verbs, "No action is shown to be needed"),
    ]
    intro = (
        "An action that nobody misses may not earn its rule. A piece worth far more than the rest may be too strong."
    )
    return (
        Section("Worth", "What things are worth", intro, charts, study.about("worth", "reliance")) if charts else None
    )


def rulings(study: StoredStudy) -> Section | None:
    if not (findings := study.about("ruling")):
        return None
    rows = []
    for each in findings:
        metric = formatting.as_change(study.metric(each.metric))
        change = formatting.entry(each, metric)
        rows.append([
            Entry(capital(each.label or ""), each.subject or ""), Entry(show(each.reading)),
            Entry(capital(study.metric(each.metric).label)),
            change._replace(text=sentences(change.text, formatting.unit_of(metric))),
            Entry(formatting.MARKS[each.mark]),
        ])  # fmt: skip
    columns = [Column("Ruling", kind="keyed"), Column("Other reading"), Column("Moves most")]
    columns += [Column("By", "", "figure"), Column("That it matters")]
    sure = sum(each.status == "established" for each in findings)
    title = f"Rulings shown to change the verdict: {sure or 'none'} of {len(findings)}"
    table = Table(title, columns, rows, formatting.unfinished(each.unfinished for each in findings), ["ruling"])
    intro = "Where a game’s source is silent, a ruling fills the gap. Each was played again with another reading."
    return Section("Rulings", "Rulings that matter", intro, [table], findings)


def _scale_of(study: StoredStudy, name: str) -> Metric:
    """A meeting of bots is a share of the wins, unless the summary says that it is a difference."""
    if not (metric := study.summary.metrics.get(name)) or not metric.change:
        return formatting.SCORE
    if not study.stakes.one_team:
        return replace(metric, label="points over even")
    return replace(metric, label=f"lead in {_stake(study)}")


def _stake(study: StoredStudy) -> str:
    return "points" if study.stakes.for_points else "win rate" if study.stakes.one_team else "score"


def _scores(
    title: str, caption: str, named: Sequence[tuple[str, Score]], metric: Metric, even: float | None, tag: str
) -> Chart:
    columns = [Column("Who"), formatting.column("", metric), Column("Unfinished", "", "number")]
    rows = [[Entry(name), formatting.entry(score, metric), formatting.share(score.unfinished)] for name, score in named]
    picture = dots([row(name, metric, score) for name, score in named], scale_for(metric, even))
    note = formatting.unfinished(score.unfinished for _, score in named)
    return Chart(title, caption, picture, Table(capital(tag.partition(":")[2] or tag), columns, rows), note, [tag])


def _ladder(study: StoredStudy) -> Iterator[Chart]:
    if rungs := [each for each in study.summary.ladder if each.value is not None]:
        metric = _scale_of(study, "skill")
        even, wins = (0.0, "do better") if metric.change else (0.5, "win")
        duels = [each for each in study.about("skill") if each.status == "established" and size(each) > even]
        title = f"The stronger bot is shown to {wins} in {len(duels)} of {formatting.counted(len(rungs), 'meeting')}"
        named = [(f"{each.bot} against {each.against}", each) for each in rungs]
        caption = f"The skill ladder: the {metric.label} of the bot that should be the stronger."
        yield _scores(title, caption, named, metric, even, "skill")


def _handicaps(study: StoredStudy) -> Iterator[Chart]:
    if helps := [each for each in study.summary.handicaps if each.value is not None]:
        chosen = [finding.cells for finding in study.about("skill") if finding.subject == "handicap"]
        nearest = next((each for each in helps if each.cells in chosen), helps[-1])
        title, named = f"The handicap nearest to even: {nearest.label}", [(each.label, each) for each in helps]
        metric = _scale_of(study, "handicap")
        caption = f"The {metric.label} of a novice among experts, with each help."
        even = 0.0 if metric.change else 1 / study.summary.cells[0].rivals  # a game that all lose counts as even here
        yield _scores(title, caption, named, metric, even, "skill:handicap")


def _changes(study: StoredStudy, topic: str, caption: str, label: str, title: str, otherwise: str) -> Iterator[Chart]:
    if findings := sorted(study.about(topic), key=lambda each: -size(each)):
        names = [Name(each.label or each.subject or "") for each in findings]
        metric = study.summary.metrics.get(findings[0].metric or "", formatting.SCORE)
        picture, table, note = ranked(findings, names, formatting.as_change(metric, label))
        sure = [n for n, each in enumerate(findings) if each.status == "established" and size(each) > 0]
        point = title.format(names[sure[0]].text) + ", of those established" * (sure[0] > 0) if sure else otherwise
        yield Chart(capital(point), caption, picture, table, note, [topic])
