"""`report.html`, from a results folder's three JSON files. It plays no game and computes no statistic."""

from pathlib import Path

from ballast.experiments.kinds.steps import command
from ballast.experiments.results.folder import REPORT, STUDY
from ballast.experiments.running.disk import write_whole
from ballast.reports.charts.canvas import house_style
from ballast.reports.rendering import render
from ballast.reports.sections import (
    audit,
    effects,
    factions,
    leagues,
    lengths,
    outcomes,
    play,
    rules,
    tables,
    targets,
    tuning,
)
from ballast.reports.sections.replays import replays
from ballast.reports.sections.verdict import Links
from ballast.reports.stored.reading import read_folder

_EVIDENCE = (
    tuning.section, effects.section, targets.section, factions.section, leagues.section, audit.skill, audit.worth,
    audit.rulings, outcomes.section, lengths.section, play.pieces, play.boards,
)  # fmt: skip
_TALLEST_LEAD = 300
_KINDS = {"sweep": "Sweep", "compare": "Comparison", "tournament": "Tournament", "audit": "Audit", "tune": "Tuning"}


def write_report(folder: Path) -> Path:
    """Draw a folder's report and return its path. A file that cannot be read raises InputError, which names it."""
    stored = read_folder(folder)
    with house_style():
        evidence = [section for build in _EVIDENCE if (section := build(stored))]
    figures, components = tables.section(stored), rules.variants(stored)
    links = Links([*evidence, figures, *filter(None, [components])], stored.summary.findings)
    page = render(
        "report.html.j2",
        title=stored.summary.title,
        stored=stored,
        kind=_KINDS.get(stored.summary.kind, stored.summary.kind),
        games=sum(cell.games for cell in stored.summary.cells),
        links=links,
        lead=links.leading_chart(stored.verdict, _TALLEST_LEAD),
        evidence=evidence,
        replays=replays(stored),
        figures=figures,
        components=components,
        sheet=rules.sheet(stored),
        reproduce=command(["run", (folder / STUDY).as_posix()]),
    )
    write_whole(folder / REPORT, page)
    return folder / REPORT
