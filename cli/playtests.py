"""Real games beside the bots', for the terminal."""

from ballast.cli.terminal import print_table, say
from ballast.experiments.schema.playtests import Playtests
from ballast.experiments.schema.summary import Summary
from ballast.reports.blocks import Table
from ballast.reports.playtest_entries import group_table, mistakes_table

_MOST_GROUPS, _MOST_FIGURES = 8, 8


def print_playtests(summary: Summary, found: Playtests) -> None:
    for group in found.groups[:_MOST_GROUPS]:
        _print(group_table(summary, found, group), _MOST_FIGURES)
    if len(found.groups) > _MOST_GROUPS:
        say(f"\nThe report has all {len(found.groups):,} groups.", "dim")
    for review in found.reviews:
        _print(mistakes_table(review), opening="The costliest moves in ")
    if found.unread or found.remarks:
        say("\nReading the logs", "bold")
    for remark in found.remarks:
        say(remark)
    for each in found.unread:
        say(f"{'Not read' if each.whole else 'Read in part'}: {each.place}: {each.reason}")


def _print(table: Table, most: int | None = None, opening: str = "") -> None:
    say(f"\n{opening}{table.title}", "bold")
    rows = [[f"{text} ({aside})" if aside else text for text, aside, _ in row] for row in table.rows[:most]]
    if rows:
        print_table([each.title for each in table.columns], rows)
    more = f" The report has all {len(table.rows):,} figures." * (len(rows) < len(table.rows))
    if note := f"{table.note}{more}".strip():
        say(note, "dim")
