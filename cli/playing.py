"""What the commands that play do, and the verdict that they print."""

import textwrap
import webbrowser
from pathlib import Path
from typing import TYPE_CHECKING, Any

import typer
from rich.text import Text

from ballast.cli.collecting import importing
from ballast.cli.terminal import console, print_table, say, warn

if TYPE_CHECKING:
    from ballast.experiments.schema.cards import CardTable
    from ballast.experiments.schema.summary import Summary

OUT_OF_DATE, NOT_MET = 1, 3

_COLOURS = {
    "established": "bold green", "ruled_out": "blue", "uncertain": "yellow", "measured": "dim", "depends": "magenta",
    "met": "bold green", "missed": "bold red", "undecided": "yellow",
}  # fmt: skip
_MARK_WIDTH, _MOST_CARDS, _LONGEST_NAME = 13, 30, 28


def play(study: Any, options: dict[str, Any], out: str | None, jobs: Any, cluster: str | None, open_it: bool) -> None:
    with importing():
        from ballast.cli.progress import Bar
        from ballast.experiments.results.carrying_out import carry_out
        from ballast.experiments.studies.reading import read_study

    with Bar() as bar:
        checked = read_study(study, options, bar.warn)
        outcome = carry_out(checked, None if out is None else Path(out), jobs, cluster, bar, with_films=True)
        bar.stage("Drawing the report")
        with importing():
            from ballast.reports.page import report_on

        report = report_on(outcome)
    print_verdict(outcome.summary)
    if report:
        _offer(report, open_it)
    for warning in outcome.outputs.warnings():
        warn(warning)
    if outcome.stopped_by:
        step = outcome.summary.next[0]
        say(f"Stopped. The games played so far are kept. {step.why}\n  {step.command}", errors=True)
        raise outcome.stopped_by
    if checked.strict and not outcome.summary.targets_met:
        say("Not every target is met.", errors=True)
        raise typer.Exit(NOT_MET)
    if outcome.outputs.held:
        raise typer.Exit(OUT_OF_DATE)  # so that no script goes on to read old figures


def show_report(folder: Path, open_it: bool) -> None:
    with importing():
        from ballast.experiments.results.opening import open_folder
        from ballast.reports.page import write_report

    opened = open_folder(folder)
    _offer(write_report(folder, opened, warn), open_it)
    for step in opened.summary["next"] if opened.gaps else ():
        say(f"Next: {step['why']}\n  {step['command']}")


def _offer(report: Path, open_it: bool) -> None:
    say(f"Report: {report}")
    if open_it and not webbrowser.open(report.resolve().as_uri()):
        say("No browser could be started. Open that file by hand.", errors=True)


def print_verdict(summary: "Summary") -> None:
    from ballast.experiments.schema.findings import MARKS

    say(summary.title + (" (partial)" if summary.partial else ""), "bold")
    say(summary.question)
    out, indent = console(), " " * _MARK_WIDTH
    for heading, findings in summary.first_screen():
        say(f"\n{heading}".rstrip() if heading else "", "bold")
        for each in findings:
            width = max(30, min(out.width, 120) - _MARK_WIDTH)
            lines = textwrap.wrap(each.text, width) if out.is_terminal else [each.text]
            mark = MARKS[each.mark].lower().ljust(_MARK_WIDTH), _COLOURS[each.mark]
            say(Text.assemble(mark, f"\n{indent}".join([*lines, *filter(None, [each.command])])))
    if summary.cards and summary.cards.rows:
        print_cards(summary.cards)
    if summary.setups:
        from ballast.cli.setups import print_mix

        print_mix(summary.setups)
    if summary.tuning and summary.tuning.redrawn:
        from ballast.cli.redrawn import print_redrawn

        print_redrawn(summary, summary.tuning.redrawn)
    if summary.playtests:
        from ballast.cli.playtests import print_playtests

        print_playtests(summary, summary.playtests)
    whose = "People’s games and bots’ are never pooled" if summary.playtests else "These are bots’ games, not playtests"
    say(f"\nBrackets hold 95% intervals. {whose}.", "dim")
    for note in summary.notes:
        say(f"Note: {note}")
    for step in summary.next:
        say(f"Next: {step.why}\n  {step.command}")


def print_cards(table: "CardTable") -> None:
    from ballast.reports.card_entries import tabled

    rows, noun = table.rows[:_MOST_CARDS], table.noun
    columns, lines = tabled(table, rows, ("name", "cost", "price", "taken", "ban", "fault"))
    texts = [[f"{text} ({aside})" if aside else text for text, aside, _ in line] for line in lines]
    say()
    print_table([each.title for each in columns], [[_shortened(name), *rest] for name, *rest in texts])
    more = f" The report has all {len(table.rows):,} {noun}s." * (len(rows) < len(table.rows))
    say(f"A ban is what {table.banned} loses when it alone may not use the {noun}.{more}", "dim")
    if table.sheets:
        say(f"A copy of your list with new prices is beside the report: {', '.join(table.sheets)}")


def _shortened(name: str) -> str:
    """From the middle, as like names mostly differ at an end."""
    half = _LONGEST_NAME // 2
    return name if len(name) <= _LONGEST_NAME else f"{name[:half]}…{name[1 - half :]}"
