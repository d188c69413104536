"""The tables of real games, in the words that the page and the terminal share."""

from ballast.experiments.findings.say.phrases import capital, counted, rounded_up, sentences
from ballast.experiments.schema.figures import Metric
from ballast.experiments.schema.playtests import Comparison, Group, Mistake, Playtests, Review
from ballast.experiments.schema.summary import Summary
from ballast.reports import formatting
from ballast.reports.blocks import Column, Entry, Table

_VERDICTS = {True: "compatible", False: "not compatible", None: "not tested"}
_COUNTS = {
    "resigned": "resigned", "unfinished": "unfinished", "no_result": "with no result", "hinted": "with hints",
    "taken_back": "with take-backs",
}  # fmt: skip
_OF_PEOPLE = (0, 1, 4)  # the columns of a group that no bots stand beside
_SECONDS = Metric(label="pace")


def group_table(summary: Summary, found: Playtests, group: Group, most: int | None = None) -> Table:
    """The main figures, and then those on which people and bots part the most clearly."""
    listed = sorted(group.comparisons, key=lambda e: (not e.main, e.compatible is not False, not e.doubtful, -e.games))
    columns = [Column("Figure"), Column("People", "", "figure"), Column("Bots", "", "figure"), Column("The two are")]
    columns += [Column("Real games", "", "number"), Column("Gap that would show")]
    rows, notes = [_row(found, group, each) for each in listed[:most]], [_counts(group)]
    if group.cell is None:
        columns, rows = [columns[at] for at in _OF_PEOPLE], [[row[at] for at in _OF_PEOPLE] for row in rows]
    else:
        games = counted(summary.cells[group.cell].games, "game")
        doubt = ", under rules that may not be this version’s" * (not group.rules_known)
        notes += [f"The bots’ figures are from {games} with {found.bot} in the people’s places{doubt}."]
    notes += [f"The report has all {len(listed):,} figures."] * (len(rows) < len(listed))
    return Table(f"{capital(group.name)}: {counted(group.games, 'game')}", columns, rows, sentences(*notes), page=8)


def _row(found: Playtests, group: Group, each: Comparison) -> list[Entry]:
    metric = found.described[each.metric]
    return [
        Entry(formatting.column(each.metric, metric).title),
        formatting.entry(group.metrics[each.metric], metric),
        formatting.entry(each.bots, metric),
        Entry("doubtful" if each.doubtful else _VERDICTS[each.compatible]),
        formatting.count(each.games),
        Entry(rounded_up(each.gap, metric.unit) if each.gap else formatting.NOTHING),
    ]


def _counts(group: Group) -> str:
    told = ", ".join(f"{getattr(group, key):,} {what}" for key, what in _COUNTS.items() if getattr(group, key))
    return f"Of these games: {told}." if told else ""


def groups_table(found: Playtests) -> Table:
    counts = {"games": "games"} | {k: what for k, what in _COUNTS.items() if any(getattr(e, k) for e in found.groups)}
    paces = list(dict.fromkeys(pace.where for group in found.groups for pace in group.paces))
    columns = [Column("Group"), *(Column(capital(what), "", "number") for what in counts.values())]
    columns += [Column(f"Seconds for a turn ({where})", "", "figure") for where in paces]
    rows = [
        [
            Entry(capital(group.name)),
            *(formatting.count(getattr(group, key)) for key in counts),
            *(formatting.entry(next((e for e in group.paces if e.where == where), None), _SECONDS) for where in paces),
        ]
        for group in found.groups
    ]
    return Table("All the real games", columns, rows, shows=["playtests:None:pace"])


def judged(review: Review) -> str:
    """How a record was searched, and that nothing was found if nothing was."""
    if not (review.moves or review.skipped):
        return "There was no move of a person’s own choosing to judge."
    looked = f"{review.judge} judged {counted(review.moves, 'move')}"
    looked += f", and had no time for {review.skipped:,} more" * bool(review.skipped)
    return f"{looked}." + " None clearly cost anything." * (not review.mistakes)


def doubts(review: Review) -> str:
    """What its costs' intervals leave out."""
    if not review.mistakes:
        return ""
    if review.judge == "random":
        return "This game has no better bot than random to play on from a move, so a cost is only a rough guide."
    if review.horizon:
        return (
            f"A cost rests on an estimate of who is winning {counted(review.horizon, 'turn')} later, whose error is "
            "not in its interval. Small and slow losses are often missed."
        )
    return ""


def _when(mistake: Mistake) -> str:
    return f"turn {mistake.turn:,}" if mistake.turn else "set-up"


def mistakes_table(review: Review) -> Table:
    columns = [Column("Move"), Column(capital(review.metric.label), "", "figure")]
    rows = [
        [
            Entry(capital(_when(each)), f"side {each.side}, {review.players[each.side - 1]}"),
            formatting.entry(each.cost, review.metric),
            Entry(each.played),
            Entry(each.better),
        ]
        for each in review.mistakes
    ]
    columns += [Column("Played"), Column("The judge prefers")]
    return Table(review.place, columns, rows, sentences(judged(review), doubts(review)))


def unread_table(found: Playtests) -> Table:
    rows = [
        [Entry(each.place), Entry("the whole row" if each.whole else "one value"), Entry(each.reason)]
        for each in found.unread
    ]
    return Table("What could not be read", [Column("Where"), Column("Left out"), Column("Why")], rows, page=200)
