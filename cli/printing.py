"""What `print` does."""

from collections.abc import Sequence
from pathlib import Path
from typing import Any

from ballast.cli.surveys import warnings_of
from ballast.cli.terminal import print_table, say, warn
from ballast.experiments.findings.say.phrases import counted
from ballast.experiments.kinds.tuner import RULES
from ballast.experiments.results.folder import STUDY, mend
from ballast.experiments.results.opening import open_folder
from ballast.experiments.running.cells import rules_of
from ballast.experiments.studies.reading import read_study
from ballast.experiments.studies.study import Study
from ballast.reports.print.document import as_pdf, parts_to_cut, parts_to_read
from ballast.reports.print.pages import PAPERS, Paper, Part
from ballast.reports.print.prototypes import components_of
from ballast.reports.print.reprints import inventory, missing_from
from ballast.reports.rulebook.book import rules_sheet
from ballast.sim.components.parts import Components
from ballast.sim.errors import InputError, unknown
from ballast.sim.inputs.files import is_file
from ballast.sim.inputs.shell import quoted, typed
from ballast.sim.inputs.writing import write_whole
from ballast.sim.keys.values import fold
from ballast.sim.wording.voice import Voice


def print_game(game: str, layers: list[Any], paper_name: str, language: str, changed: Path | None, out: Path) -> None:
    if fold(paper_name) not in PAPERS:
        raise unknown("paper", paper_name, PAPERS)
    _check_out(out)
    paper, voice = PAPERS[fold(paper_name)], Voice(fold(language))
    if changed:
        _print_changes(game, layers, changed, paper, voice, out)
        return
    study = _read(game, layers)
    components = _components(study, voice)
    parts = parts_to_cut(components, paper, voice)
    parts += parts_to_read(study.origin, rules_of(study), paper, voice, warn)
    _write(components.title, parts, paper, voice, out)


def _check_out(out: Path) -> None:
    if out.is_dir():
        raise InputError(f"--out cannot be {out}, which is a folder. Name a file, such as {out / 'game.pdf'}.")
    if out.suffix.casefold() != ".pdf":
        raise InputError(f"--out cannot be {out}: it takes a file whose name ends in .pdf.")
    for parent in filter(is_file, out.parents):
        raise InputError(f"--out cannot be {out}, as {parent} is a file and not a folder.")


def _read(game: str, layers: list[Any]) -> Study:
    study = read_study({"game": game, "rules": layers}, warn=warn)
    for warning in warnings_of(study.played, rules_of(study)):
        warn(warning)
    return study


def _components(study: Study, voice: Voice) -> Components:
    components = components_of(study.played, rules_of(study), voice)
    if components.is_empty():
        raise InputError(
            f"{study.played.title} has nothing to cut out: it has no board, and no card list with any copies. "
            "Cards are printed from a `ballast.Sheet` in a game’s rules, and a board from its `board`."
        )
    return components


def _print_changes(game: str, layers: list[Any], folder: Path, paper: Paper, voice: Voice, out: Path) -> None:
    """From the rules that a tuning began with to those that it gave, with any others laid over them."""
    _check_tuning(folder, read_study({"game": game}, warn=lambda _: None))
    before = read_study({"game": game, "rules": [str(folder / STUDY)]}, warn=lambda _: None)
    after = _read(game, [str(folder / RULES), *layers])
    old, new = _components(before, voice), _components(after, voice)
    added, removed = missing_from(old, new), missing_from(new, old)
    if added.is_empty():
        nothing = "Nothing that is cut out has changed" if removed.is_empty() else "There is nothing new to print"
        say(f"{nothing}, so no file was written.")
    else:
        _write(added.title, parts_to_cut(added, paper, voice), paper, voice, out)
    for heading, things in (("Take out of the old set", removed), ("Put in", added)):
        if lines := inventory(things):
            say(f"\n{heading}", "bold")
            say("\n".join(f"  {line}" for line in lines))
    if added.decks or added.fleets:
        say("\nUse the same paper as before, or players will know the new ones from behind.")
    old_rules, new_rules = (rules_sheet(each.origin, rules_of(each), voice.language) for each in (before, after))
    if old_rules != new_rules:
        whole = f"--rules {quoted(typed(folder / RULES))}"
        say(f"\nThe rules sheet has changed. For the whole game with the new one, give {whole} in place of --changed.")


def _check_tuning(folder: Path, study: Study) -> None:
    summary = open_folder(folder).summary
    if summary.get("kind") != "tune":
        raise InputError(f"--changed takes the results of `ballast tune`, and {folder} holds another kind of study.")
    if summary.get("game") != study.played.name:
        raise InputError(f"{folder} holds a tuning of {summary.get('game')}, not of {study.played.name}.")
    if not summary.get("tuning"):
        raise InputError(f"The tuning in {folder} has no answer yet. {mend(folder, 'run it')}")
    for name in (STUDY, RULES):
        if not is_file(folder / name):
            raise InputError(f"{folder / name} is missing. {mend(folder)}")
    if not summary["tuning"].get("success"):
        warn(f"The rules in {folder} are the nearest that the tuning found. They are not shown to meet every target.")


def _write(title: str, parts: Sequence[Part], paper: Paper, voice: Voice, out: Path) -> None:
    content = as_pdf(title, parts, voice)
    out.parent.mkdir(parents=True, exist_ok=True)
    write_whole(out, content)
    rows, last = [], 0
    for part in parts:
        first, last = last + 1, last + len(part.pages)
        how = "both sides, flipped on the short edge" if part.is_two_sided else "one side"
        rows.append((f"{first}–{last}" if last > first else first, part.about, how))
    say(f"{title}: {counted(last, 'page')} of {paper.name}", "bold")
    print_table(("Pages", "Contents", "Print on"), rows)
    say("\nPrint at actual size (100%), not “fit to page”, and check the ruler at the foot of a page.")
    say(f"File: {out}")
