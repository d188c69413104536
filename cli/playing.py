"""What the commands that play do, and the verdict that they print."""

import textwrap
import webbrowser
from pathlib import Path
from typing import Any

import typer
from rich.text import Text

from ballast.cli.terminal import console, say

NOT_MET = 3

_MARKS = {
    "established": ("found", "bold green"),
    "ruled_out": ("ruled out", "blue"),
    "uncertain": ("uncertain", "yellow"),
    "measured": ("measured", "dim"),
    "met": ("met", "bold green"),
    "missed": ("missed", "bold red"),
    "undecided": ("undecided", "yellow"),
}
_MARK_WIDTH = 11


def play(study: Any, options: dict[str, Any], out: str | None, jobs: Any, cluster: str | None, open_it: bool) -> None:
    from ballast.cli.progress import Bar
    from ballast.experiments.results.conduct import conduct
    from ballast.experiments.studies.reading import read_study

    with Bar() as bar:
        checked = read_study(study, options, bar.warn)
        outcome = conduct(checked, None if out is None else Path(out), jobs, cluster, bar, with_films=True)
        bar.stage("Drawing the report")
        from ballast.reports.page import write_report

        report = write_report(outcome.folder)
    print_verdict(outcome.summary)
    _offer(report, open_it)
    if outcome.stopped_by:
        step = outcome.summary["next"][0]
        say(f"Stopped. The games played so far are kept. {step['why']}\n  {step['command']}", errors=True)
        raise outcome.stopped_by
    if checked.strict and not outcome.summary["targets_met"]:
        say("Not every target is met.", errors=True)
        raise typer.Exit(NOT_MET)


def show_report(folder: Path, open_it: bool) -> None:
    from ballast.reports.page import write_report

    _offer(write_report(folder), open_it)


def _offer(report: Path, open_it: bool) -> None:
    say(f"Report: {report}")
    if open_it and not webbrowser.open(report.resolve().as_uri()):
        say("No browser could be started. Open that file by hand.", errors=True)


def print_verdict(summary: dict[str, Any]) -> None:
    say(summary["title"] + (" (partial)" if summary["partial"] else ""), "bold")
    say(summary["question"] + "\n")
    out = console()
    for finding in (summary["findings"][index] for index in summary["verdict"]):
        mark, style = _MARKS[finding.get("verdict", finding["status"])]
        width = max(30, min(out.width, 120) - _MARK_WIDTH)
        lines = textwrap.wrap(finding["text"], width) if out.is_terminal else [finding["text"]]
        say(Text.assemble((mark.ljust(_MARK_WIDTH), style), f"\n{' ' * _MARK_WIDTH}".join(lines)))
    say("\nBrackets hold 95% intervals. These are bots’ games, not playtests.", "dim")
    for note in summary["notes"]:
        say(f"Note: {note}")
    for step in summary["next"][:1]:
        say(f"Next: {step['why']}\n  {step['command']}")
