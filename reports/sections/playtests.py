"""Real games beside the bots': each group's figures, the nearest bot, and what could not be read."""

from collections.abc import Iterator

from ballast.experiments.findings.say.phrases import capital, counted
from ballast.experiments.schema.playtests import Candidate, Playtests
from ballast.reports import formatting
from ballast.reports.blocks import Chart, Column, Entry, Section, Table
from ballast.reports.charts.rows import Dots, Name, dots
from ballast.reports.inputs.study import StoredStudy
from ballast.reports.playtest_entries import group_table, groups_table, unread_table
from ballast.reports.sections.common import scale_for
from ballast.sim.keys.labels import the

_MOST_CHARTS, _MOST_ROWS, _FAR = 4, 12, 10
_RANKED = Column("Bot"), Column("Standing")


def sections(study: StoredStudy, found: Playtests) -> list[Section]:
    intro = (
        "Each version of the rules and each opponent stands apart. “Compatible” means only that these games do not "
        "contradict the bots, and “doubtful” that they would, were fewer figures tested. The gap that would show is "
        "about the smallest that so many games would find four times in five."
    )
    tables = [group_table(study.summary, found, group) for group in found.groups if group.comparisons]
    tables[:0] = [groups_table(found)] * (len(found.groups) > 1 or not tables)
    people = Section("People", "People beside bots", intro, [*_charts(study, found), *tables])
    return [people, *_nearest(found), *_reading(found)]


def _charts(study: StoredStudy, found: Playtests) -> Iterator[Chart]:
    """Of the figures that there are findings on. Bots that played other rules are not drawn."""
    names = dict.fromkeys(each.metric for each in study.summary.findings if each.metric in found.described)
    for name in list(filter(None, names))[:_MOST_CHARTS]:
        metric = found.described[name]
        pairs = [(group, each) for group in found.groups for each in group.comparisons if each.metric == name]
        rows = [
            Dots(
                Name(capital(group.name), counted(each.games, "game")),
                [group.metrics[name], each.bots if group.rules_known else None],
            )
            for group, each in pairs[:_MOST_ROWS]
        ]
        columns = [Column("Games"), Column("People", "", "figure"), Column("Bots", "", "figure")]
        table = [[Entry(row.name.text), *(formatting.entry(each, metric) for each in row.figures)] for row in rows]
        series = ["people", *["bots"] * any(row.figures[1] for row in rows)]
        yield Chart(
            f"{capital(the(metric.label))}: {' beside '.join(series)}",
            "A dot is a figure, and its bar the 95% interval.",
            dots(rows, scale_for(metric, 0.0 if metric.change else None), series),
            Table(capital(metric.label), columns, table),
            f"The first {_MOST_ROWS} of {len(pairs):,} groups are drawn." * (len(pairs) > _MOST_ROWS),
            [f"playtests:{name}"],
        )


def _nearest(found: Playtests) -> Iterator[Section]:
    if not (nearest := found.nearest):
        return
    tables, shows = [], ["playtests:None:nearest bot"]
    if ranked := nearest.choices:
        columns = [
            Column("Chance that it gave their choices", "", "number"),
            Column("Would play the same", "", "figure"),
        ]
        rows = [
            [
                *_standing(each, ranked),
                formatting.share(each.foretold),
                formatting.entry(each.agreement, formatting.PERCENT),
            ]
            for each in ranked
        ]
        note = (
            "The order goes by the chance that a bot gave a typical choice of theirs. A faultless bot may play the "
            "same more often and still be further off, as it would never make their slips."
        )
        tables.append(Table("By the people’s choices", [*_RANKED, *columns], rows, note, shows))
    if ranked := nearest.outcomes:
        rows = [[*_standing(each, ranked), _distance(each.distance or 0.0)] for each in ranked]
        note = "How far its games come out from the people’s, in standard errors. Up to 2 is well within chance."
        tables.append(Table("By the outcomes", [*_RANKED, Column("Distance", "", "number")], rows, note, shows))
    intro = "The nearest of the game’s levels and styles. It is the best stand-in at hand, not a copy of anyone."
    yield Section("Nearest", "The bot most like these people", intro, tables)


def _standing(candidate: Candidate, ranked: list[Candidate]) -> tuple[Entry, Entry]:
    told = "the nearest" if candidate is ranked[0] else "too close to tell" if candidate.close else "further off"
    return Entry(candidate.bot), Entry(told)


def _distance(distance: float) -> Entry:
    return Entry(f"{distance:.1f}" if distance <= _FAR else f"over {_FAR}", "", (round(distance, 3),))


def _reading(found: Playtests) -> Iterator[Section]:
    remarks = Table("How they were read", [Column("Remark")], [[Entry(each)] for each in found.remarks], page=200)
    if tables := [each for each in (unread_table(found), remarks) if each.rows]:
        yield Section("Logs", "Reading the logs", "Nothing is guessed, and whatever was left out is listed.", tables)
