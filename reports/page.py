"""`report.html`, from a results folder's figures and evidence. It plays no game and computes no statistic."""

from collections.abc import Callable
from pathlib import Path
from typing import TYPE_CHECKING

from ballast.experiments.results.folder import EARLIER_REPORT, REPORT, STUDY
from ballast.experiments.results.opening import Opened
from ballast.experiments.running.parts import read_bytes
from ballast.reports.charts.canvas import house_style
from ballast.reports.inputs.reading import read_folder
from ballast.reports.rendering import render
from ballast.reports.sections import (
    audit,
    cards,
    effects,
    factions,
    leagues,
    lengths,
    outcomes,
    play,
    playtests,
    rules,
    setups,
    surveys,
    tables,
    targets,
    training,
    tuning,
)
from ballast.reports.sections.moves import moves
from ballast.reports.sections.replays import replays
from ballast.reports.sections.verdict import Links
from ballast.sim.inputs.shell import command
from ballast.sim.inputs.writing import discard, write_whole

if TYPE_CHECKING:
    from ballast.experiments.results.carrying_out import Outcome

_PARTIAL = b'<div class="partial"'
_EVIDENCE = (
    setups.mix, setups.rivals,
    tuning.section, effects.section, targets.section, cards.section, factions.section, leagues.section, audit.skill,
    audit.worth, audit.rulings, training.section, outcomes.section, lengths.section, play.pieces, surveys.section,
    play.boards,
)  # fmt: skip
_TALLEST_LEAD = 300
_KINDS = {"compare": "Comparison", "tune": "Tuning", "setups": "Set-ups"}


def report_on(outcome: "Outcome") -> Path | None:
    """The report of a run that has just ended, unless another program holds its file."""
    with outcome.outputs.writing(REPORT):
        return write_report(outcome.folder, outcome.opened)
    return None


def write_report(folder: Path, opened: Opened | None = None, warn: Callable[[str], None] = lambda _: None) -> Path:
    """Draw a folder's report and return its path. A file that cannot be read raises InputError, which names it."""
    study = read_folder(folder, opened)
    if study.gaps and _keep_earlier(folder):
        study.gaps.append(f"The last whole report is kept as {EARLIER_REPORT}.")
    for gap in study.gaps:
        warn(gap)
    real = study.summary.playtests
    with house_style():
        evidence = playtests.sections(study, real) if real else [each for build in _EVIDENCE if (each := build(study))]
    aside = (study.summary.cards.played if study.summary.cards else 0) + (e.games if (e := study.summary.setups) else 0)
    figures, components = tables.section(study), rules.variants(study)
    told = [each for each in study.summary.findings if not study.is_tabled(each)]
    links = Links([*evidence, figures, *filter(None, [components])], told)
    page = render(
        "report.html.j2",
        title=study.summary.title,
        study=study,
        kind=_KINDS.get(study.summary.kind, study.summary.kind.capitalize()),
        games=sum(cell.games for cell in study.summary.cells) + aside,
        told=told,
        links=links,
        lead=links.leading_chart(study.verdict, _TALLEST_LEAD),
        evidence=evidence,
        replays=replays(study),
        moves=moves(study, real) if real and real.reviews else None,
        figures=figures,
        components=components,
        sheet=rules.sheet(study),
        reproduce=command(["run", folder / STUDY]),
    )
    write_whole(folder / REPORT, page)
    if not study.gaps:
        discard(folder / EARLIER_REPORT)
    return folder / REPORT


def _keep_earlier(folder: Path) -> bool:
    """A partial report does not take the place of a whole one. Say whether there is such a one."""
    if (folder / REPORT).is_file() and _PARTIAL not in (page := read_bytes(folder / REPORT)):
        write_whole(folder / EARLIER_REPORT, page)
    return (folder / EARLIER_REPORT).is_file()
