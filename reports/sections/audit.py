"""What only an audit measures: skill and luck, the worth of pieces and actions, and the rulings."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from ballast.experiments.findings.say.phrases import capital, sentences
from ballast.experiments.schema.figures import Metric
from ballast.experiments.schema.summary import Score
from ballast.experiments.studies.grid import show
from ballast.reports import words
from ballast.reports.blocks import Chart, Column, Entry, Section, Table
from ballast.reports.charts.rows import Name, dots
from ballast.reports.sections.common import ranked, row, scale_for, size
from ballast.reports.stored.study import Stored


def skill(stored: Stored) -> Section | None:
    charts = [*_ladder(stored), *_handicaps(stored)]
    intro = "In a game of skill, each bot on the ladder beats the one below it."
    return Section("Skill", "Skill and luck", intro, charts, stored.about("skill", "luck")) if charts else None


def worth(stored: Stored) -> Section | None:
    given, forbidden = "What one side gains when it alone is", "What a bot loses when it alone is"
    if stored.stakes.one_team:
        given, forbidden = "What the table gains when it is", "What the table loses when it is"
    gifts = f"{given} given something.", f"{_stake(stored)} gained", "{} is worth the most"
    verbs = f"{forbidden} forbidden an action.", f"{_stake(stored)} lost", "The bot relies most on “{}”"
    charts = [
        *_changes(stored, "worth", *gifts, "Nothing is shown to be worth having"),
        *_changes(stored, "reliance", *verbs, "No action is shown to be needed"),
    ]
    intro = (
        "An action that nobody misses may not earn its rule. A piece worth far more than the rest may be too strong."
    )
    return (
        Section("Worth", "What things are worth", intro, charts, stored.about("worth", "reliance")) if charts else None
    )


def rulings(stored: Stored) -> Section | None:
    if not (findings := stored.about("ruling")):
        return None
    rows = []
    for each in findings:
        metric = words.as_change(stored.metric(each.metric))
        change = words.entry(each, metric)
        rows.append([
            Entry(capital(each.label or ""), each.subject or ""), Entry(show(each.reading)),
            Entry(capital(stored.metric(each.metric).label)),
            change._replace(text=sentences(change.text, words.unit_of(metric))), Entry(words.MARKS[each.mark]),
        ])  # fmt: skip
    columns = [Column("Ruling", kind="keyed"), Column("Other reading"), Column("Moves most")]
    columns += [Column("By", "", "figure"), Column("That it matters")]
    sure = sum(each.status == "established" for each in findings)
    title = f"Rulings shown to change the verdict: {sure or 'none'} of {len(findings)}"
    table = Table(title, columns, rows, words.unfinished(each.unfinished for each in findings), ["ruling"])
    intro = "Where a game’s source is silent, a ruling fills the gap. Each was played again with another reading."
    return Section("Rulings", "Rulings that matter", intro, [table], findings)


def _scale_of(stored: Stored, name: str) -> Metric:
    """A meeting of bots is a share of the wins, unless the summary says that it is a difference."""
    if not (metric := stored.summary.metrics.get(name)) or not metric.change:
        return words.SCORE
    if not stored.stakes.one_team:
        return replace(metric, label="points over even")
    return replace(metric, label=f"lead in {_stake(stored)}")


def _stake(stored: Stored) -> str:
    return "points" if stored.stakes.for_points else "win rate" if stored.stakes.one_team else "score"


def _scores(
    title: str, caption: str, named: Sequence[tuple[str, Score]], metric: Metric, even: float | None, tag: str
) -> Chart:
    columns = [Column("Who"), words.column("", metric), Column("Unfinished", "", "number")]
    rows = [[Entry(name), words.entry(score, metric), words.share(score.unfinished)] for name, score in named]
    picture = dots([row(name, metric, score) for name, score in named], scale_for(metric, even))
    note = words.unfinished(score.unfinished for _, score in named)
    return Chart(title, caption, picture, Table(capital(tag.partition(":")[2] or tag), columns, rows), note, [tag])


def _ladder(stored: Stored) -> Iterator[Chart]:
    if rungs := [each for each in stored.summary.ladder if each.value is not None]:
        metric = _scale_of(stored, "skill")
        even, wins = (0.0, "do better") if metric.change else (0.5, "win")
        duels = [each for each in stored.about("skill") if each.status == "established" and size(each) > even]
        title = f"The stronger bot is shown to {wins} in {len(duels)} of {words.counted(len(rungs), 'meeting')}"
        named = [(f"{each.bot} against {each.against}", each) for each in rungs]
        caption = f"The skill ladder: the {metric.label} of the bot that should be the stronger."
        yield _scores(title, caption, named, metric, even, "skill")


def _handicaps(stored: Stored) -> Iterator[Chart]:
    if helps := [each for each in stored.summary.handicaps if each.value is not None]:
        chosen = [finding.cells for finding in stored.about("skill") if finding.subject == "handicap"]
        nearest = next((each for each in helps if each.cells in chosen), helps[-1])
        title, named = f"The handicap nearest to even: {nearest.label}", [(each.label, each) for each in helps]
        metric = _scale_of(stored, "handicap")
        caption = f"The {metric.label} of a novice among experts, with each help."
        even = 0.0 if metric.change else 1 / stored.summary.cells[0].rivals  # a game that all lose counts as even here
        yield _scores(title, caption, named, metric, even, "skill:handicap")


def _changes(stored: Stored, topic: str, caption: str, label: str, title: str, otherwise: str) -> Iterator[Chart]:
    if findings := sorted(stored.about(topic), key=lambda each: -size(each)):
        names = [Name(each.label or each.subject or "") for each in findings]
        metric = stored.summary.metrics.get(findings[0].metric or "", words.SCORE)
        picture, table, note = ranked(findings, names, words.as_change(metric, label))
        sure = [n for n, each in enumerate(findings) if each.status == "established" and size(each) > 0]
        point = title.format(names[sure[0]].text) + ", of those established" * (sure[0] > 0) if sure else otherwise
        yield Chart(capital(point), caption, picture, table, note, [topic])
