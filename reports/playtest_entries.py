"""The tables of real games, in the words that the page and the terminal share."""

from ballast.experiments.findings.say.phrases import capital, counted, rounded_up, sentences
from ballast.experiments.schema.playtests import Comparison, Group, Playtests, Review
from ballast.experiments.schema.summary import Summary
from ballast.reports import formatting
from ballast.reports.blocks import Column, Entry, Table

_VERDICTS = {True: "compatible", False: "not compatible", None: "not tested"}


def group_table(summary: Summary, found: Playtests, group: Group) -> Table:
    columns = [Column("Figure"), Column("People", "", "figure"), Column("Real games", "", "number")]
    rows = [
        [
            Entry(formatting.column(each.metric, found.described[each.metric]).title),
            formatting.entry(group.metrics[each.metric], found.described[each.metric]),
            formatting.count(each.games),
            *(_beside(found, each) if group.cell is not None else ()),
        ]
        for each in group.comparisons
    ]
    note = ""
    if group.cell is not None:
        cell = summary.cells[group.cell]
        columns += [Column("Bots", "", "figure"), Column("The two are"), Column("Gap that would show")]
        note = f"The bots’ figures are from {counted(cell.games, 'game')} by {formatting.line_up(cell).text}"
        note += "." if group.rules_known else ", under rules that may not be this version’s."
    return Table(
        f"{capital(group.name)}: {counted(group.games, 'game')}", columns, rows, sentences(_counts(group), note)
    )


def _beside(found: Playtests, each: Comparison) -> list[Entry]:
    metric = found.described[each.metric]
    gap = rounded_up(each.gap, metric.unit) if each.gap else "none" if each.compatible else formatting.NOTHING
    return [formatting.entry(each.bots, metric), Entry(_VERDICTS[each.compatible]), Entry(gap)]


def _counts(group: Group) -> str:
    counts = {
        "resigned": group.resigned, "unfinished": group.unfinished, "with no result": group.no_result,
        "with hints": group.hinted, "with take-backs": group.taken_back,
    }  # fmt: skip
    told = ", ".join(f"{count:,} {what}" for what, count in counts.items() if count)
    return f"Of these games: {told}." if told else ""


def judged(review: Review) -> str:
    """How a record was searched, and that nothing was found if nothing was."""
    looked = f"{review.judge} judged {counted(review.moves, 'move')}"
    looked += f", and had no time for {review.skipped:,} more" * bool(review.skipped)
    return f"{looked}." + " None clearly cost anything." * (not review.mistakes)


def mistakes_table(review: Review) -> Table:
    columns = [Column("Turn"), Column("Who"), Column("Played"), Column("The judge prefers")]
    columns += [Column(formatting.scale_label(review.metric), "", "figure")]
    cost = formatting.PERCENT if review.metric.change else review.metric
    rows = [
        [
            Entry(f"{each.turn:,}" if each.turn else "set-up"),
            Entry(f"side {each.side}, {review.players[each.side - 1]}"),
            Entry(each.played),
            Entry(each.better),
            formatting.entry(each.cost, cost),
        ]
        for each in review.mistakes
    ]
    return Table(review.place, columns, rows, judged(review))


def unread_table(found: Playtests) -> Table:
    rows = [
        [Entry(each.place), Entry("the whole row" if each.whole else "one value"), Entry(each.reason)]
        for each in found.unread
    ]
    return Table("What could not be read", [Column("Where"), Column("Left out"), Column("Why")], rows, page=200)
