"""`report.html`, from a results folder's three JSON files."""

from html import escape
from pathlib import Path

from ballast.experiments.results.folder import SUMMARY, read_json
from ballast.experiments.running.disk import write_whole

REPORT = "report.html"


def write_report(folder: Path) -> Path:
    summary = read_json(folder, SUMMARY)
    items = "".join(f"<li>{escape(finding['text'])}</li>" for finding in summary["findings"])
    write_whole(
        folder / REPORT, f'<!doctype html><meta charset="utf-8"><h1>{escape(summary["title"])}</h1><ul>{items}</ul>'
    )
    return folder / REPORT
