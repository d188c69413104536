"""Real games beside the bots', for the terminal."""

from ballast.cli.terminal import print_table, say
from ballast.experiments.schema.playtests import Playtests, Review
from ballast.experiments.schema.summary import Summary
from ballast.reports.playtest_entries import doubts, group_table, judged, mistakes_table

_MOST_GROUPS, _MOST_FIGURES, _MOST_IN_FULL = 6, 5, 3


def print_playtests(summary: Summary, found: Playtests) -> None:
    groups = [each for each in found.groups if each.comparisons]
    for group in groups[:_MOST_GROUPS]:
        table = group_table(summary, found, group, _MOST_FIGURES)
        say(f"\n{table.title}", "bold")
        rows = [[f"{text} ({aside})" if aside else text for text, aside, _ in row] for row in table.rows]
        print_table([each.title for each in table.columns], rows)
        if table.note:
            say(table.note, "dim")
    if len(groups) > _MOST_GROUPS:
        say(f"\nThe report has all {len(found.groups):,} groups.", "dim")
    if found.reviews:
        _print_moves(found.reviews)
    if found.unread or found.remarks:
        say("\nReading the logs", "bold")
    for remark in found.remarks:
        say(remark)
    for each in found.unread:
        say(f"{'Not read' if each.whole else 'Read in part'}: {each.place}: {each.reason}")


def _print_moves(reviews: list[Review]) -> None:
    most = None if len(reviews) <= _MOST_IN_FULL else 1
    say(f"\nThe costliest move{'' if most else 's'} of each record", "bold")
    for review in reviews:
        if not review.mistakes:
            say(f"{review.place}: {judged(review)}")
        for move, cost, played, better in mistakes_table(review).rows[:most]:
            where = f"{review.place}, {move.text.lower()}, {move.aside}"
            say(f"{where}. {review.metric.label.capitalize()}: {cost.text} ({cost.aside}).")
            say(f"  Played: {played.text}\n  {review.judge} prefers: {better.text}")
    for doubt in dict.fromkeys(filter(None, map(doubts, reviews))):
        say(doubt, "dim")
    say(f"The report shows {'up to three for each, and ' * bool(most)}the games.", "dim")
