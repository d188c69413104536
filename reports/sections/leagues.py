"""Who beats whom: the table of meetings, the ratings, and the mix of styles that nothing beats."""

from collections.abc import Iterator, Sequence

from ballast.experiments.findings.say.phrases import listed
from ballast.experiments.schema.figures import Figure, Metric
from ballast.experiments.schema.summary import League, Score
from ballast.experiments.statistics.estimates import MANY_UNFINISHED
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Picture, Section, Table
from ballast.reports.charts.canvas import Scale
from ballast.reports.charts.grids import Edge, grid
from ballast.reports.charts.rows import dots
from ballast.reports.inputs.study import StoredStudy, spread
from ballast.reports.sections.common import MOST_ROWS, row, scale_for, size

_MOST_LEAGUES = 6
_IN_THE_MIX = 0.005
_RATING = Metric(label="rating, on the Elo scale")
_CHOSEN = Metric(label="share of games in which to play so", unit=formatting.PERCENT.unit)

Meetings = dict[tuple[int, int], Score]  # by the two bots' places in order of rating


def section(study: StoredStudy) -> Section | None:
    leagues = [league for league in study.summary.leagues if _is_played(league)]
    if not leagues:
        return None
    intro = "Every pair of bots meets, each taking every side and starting equally often."
    if study.stakes.one_team:
        intro = "There are no rivals, so each bot plays the whole table by itself, and their results are compared."
    if len(leagues) > _MOST_LEAGUES:
        intro += f" {_MOST_LEAGUES} of the {len(leagues):,} variants are drawn; the table of series has them all."
    charts = [chart for league in spread(leagues, _MOST_LEAGUES) for chart in _charts(study, league)]
    topics = ("dominance", "mix", *["skill"] * (study.summary.kind == "tournament"))
    return Section(
        "Styles", "Who does best" if study.stakes.one_team else "Who beats whom", intro, charts, study.about(*topics)
    )


def _is_played(league: League) -> bool:
    return any(score and score.value is not None for scores in league.scores for score in scores)


def _charts(study: StoredStudy, league: League) -> Iterator[Chart]:
    where = f" With {study.worded(league.params)}." if league.params else ""
    order = sorted(range(len(league.bots)), key=lambda bot: -size(league.ratings[bot]) if league.ratings else bot)
    bots = [league.bots[bot] for bot in order]
    meetings = {
        (down, across): score
        for down, one in enumerate(order)
        for across, other in enumerate(order)
        if (score := league.scores[one][other])
    }
    note = formatting.unfinished(score.unfinished for score in meetings.values())
    yield _matrix(study, bots, meetings, league.metric, where, note)
    if league.ratings:
        scale = Scale(formatting.scale_label(_RATING), even=0, even_name="average")
        picture, table = _by_bot(bots, [league.ratings[bot] for bot in order], _RATING, scale)
        caption = f"An unfinished game counts half here. A lead of 200 is a score of about 76%.{where}"
        yield Chart(f"In these games, {bots[0]} rates highest", caption, picture, table, note)
    if league.mix:
        figures = [league.mix[bot] for bot in order]
        used = [bot for bot, figure in zip(bots, figures, strict=True) if size(figure) > _IN_THE_MIX]
        title = f"In these games, the best mix is {listed(used, 5)}{' alone' * (len(used) == 1)}"
        caption = f"How often a player who could not be outguessed would choose each way of playing.{where}"
        yield Chart(title, caption, *_by_bot(bots, figures, _CHOSEN, scale_for(_CHOSEN)), note, ["mix"])


def _matrix(
    study: StoredStudy, bots: Sequence[str], meetings: Meetings, difference: Metric | None, where: str, note: str
) -> Chart:
    metric, apart = difference or formatting.SCORE, study.stakes.one_team
    boxes = {place: formatting.entry(score, metric) for place, score in meetings.items()}
    columns = [Column("Bot"), Column("Beside" if apart else "Against"), formatting.column("", metric)]
    columns.append(Column("Unfinished", "", "number"))
    rows = [
        [Entry(bots[down]), Entry(bots[across]), box, formatting.share(meetings[down, across].unfinished)]
        for (down, across), box in boxes.items()
    ]
    for place, score in meetings.items():
        if (score.unfinished or 0) > MANY_UNFINISHED:
            boxes[place] = boxes[place]._replace(text=f"{boxes[place].text}*")
    if any(box.text.endswith("*") for box in boxes.values()):
        note += f" A * marks a meeting with over {MANY_UNFINISHED:.0%} unfinished, which could change its score."
    cells = {cell for score in meetings.values() for cell in score.cells}
    title = f"No {'style' if study.summary.kind == 'audit' else 'bot'} is shown to beat every other"
    for finding in study.about("dominance", *["skill"] * (len(bots) == 2 and study.summary.kind == "tournament")):
        if finding.status == "established" and cells & set(finding.cells):
            title = f"{finding.subject} beats {'every other bot' if len(bots) > 2 else 'its rival'}"
    caption = "The score of each row’s bot against each column’s; 50% is even."
    if difference:
        caption = f"How much better each row’s bot does than each column’s; 0 is even. {difference.meaning}".strip()
    edges = Edge("Bot" if difference else "Score of", bots), Edge(columns[1].title, bots)
    return Chart(
        title,
        caption + where,
        grid(*edges, boxes, scale_for(metric, 0 if difference else 0.5)),
        Table("Meetings", columns, rows),
        note,
        [f"{topic}@{cell}" for topic in ("skill", "dominance") for cell in sorted(cells)],
    )


def _by_bot(bots: Sequence[str], figures: Sequence[Figure], metric: Metric, scale: Scale) -> tuple[Picture, Table]:
    pairs = list(zip(bots, figures, strict=True))
    rows = [[Entry(bot), formatting.entry(figure, metric)] for bot, figure in pairs]
    table = Table(formatting.scale_label(metric), [Column("Bot"), formatting.column("", metric)], rows)
    return dots([row(bot, metric, figure) for bot, figure in pairs[:MOST_ROWS]], scale), table
