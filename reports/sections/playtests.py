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

_MOST_CHARTS, _MOST_ROWS = 4, 12


def sections(study: StoredStudy, found: Playtests) -> list[Section]:
    intro = (
        "Each version of the rules and each opponent stands apart. “Compatible” means only that these games do not "
        "contradict the bots, and “doubtful” that they would, were fewer figures tested. The gap that would show is "
        "about the smallest that so many games would find four times in five."
    )
    tables = [group_table(study.summary, found, group) for group in found.groups if group.comparisons]
    tables += [groups_table(found)] * (len(found.groups) > 1 or not tables)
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
    if nearest.choices:
        columns = [Column("Bot"), Column("Would have played the same", "", "figure"), Column("Beside the nearest")]
        rows = [
            [Entry(e.bot), formatting.entry(e.agreement, formatting.PERCENT), _standing(e, nearest.choices)]
            for e in nearest.choices
        ]
        note = "They are in order of how well they foretell the people’s slips as well as their best moves."
        tables.append(Table("By the people’s choices", columns, rows, note, shows))
    if nearest.outcomes:
        columns = [Column("Bot"), Column("Distance", "", "number"), Column("Beside the nearest")]
        rows = [
            [
                Entry(each.bot),
                Entry(f"{each.distance or 0:.1f}", "", (each.distance,)),
                _standing(each, nearest.outcomes),
            ]
            for each in nearest.outcomes
        ]
        note = "How far its games come out from the people’s. A distance of 2 or less is well within chance."
        tables.append(Table("By the outcomes", columns, rows, note, shows))
    intro = "The nearest of the game’s levels and styles. It is the best stand-in at hand, not a copy of anyone."
    yield Section("Nearest", "The bot most like these people", intro, tables)


def _standing(candidate: Candidate, ranked: list[Candidate]) -> Entry:
    return Entry("the nearest" if candidate is ranked[0] else "too close to tell" if candidate.close else "further off")


def _reading(found: Playtests) -> Iterator[Section]:
    remarks = Table("How they were read", [Column("Remark")], [[Entry(each)] for each in found.remarks], page=200)
    if tables := [each for each in (unread_table(found), remarks) if each.rows]:
        yield Section("Logs", "Reading the logs", "Nothing is guessed, and whatever was left out is listed.", tables)
