"""Opening a results folder for a report."""

from pathlib import Path
from typing import Any, TypeVar, cast

from pydantic import ValidationError

from ballast.experiments.results.folder import EVIDENCE, RUN, SUMMARY, mend, read_json, remedy
from ballast.experiments.results.opening import Opened, open_folder
from ballast.experiments.schema.adapting import adapter
from ballast.experiments.schema.summary import Summary
from ballast.reports.inputs.evidence import Evidence
from ballast.reports.inputs.run import Run
from ballast.reports.inputs.study import StoredStudy
from ballast.sim.errors import InputError

T = TypeVar("T")


def read_folder(folder: Path, opened: Opened | None = None) -> StoredStudy:
    """A file that cannot be trusted raises InputError. What is merely missing becomes one of the `gaps`."""
    opened = opened or open_folder(folder)
    run, summary = _checked(folder, RUN, opened.run, Run), _checked(folder, SUMMARY, opened.summary, Summary)
    gaps = list(opened.gaps)
    if summary.partial and not gaps:
        gaps.append("This run was stopped before its end, so these figures come from only part of its games.")
    elif not run.complete and not gaps:
        way = remedy(folder).told("carry on")
        gaps.append(f"A later run in this folder did not end. These figures are from before it. {way}")
    try:
        _ = opened.parts
    except InputError as error:
        gaps.append(f"The stored games do not back these figures in full: {error}")
    evidence = None if opened.counted else _evidence(opened, summary, gaps)
    evidence = evidence or Evidence(rules=[], exhibits=[], variants=[], cells=[], replays=[])
    return StoredStudy(folder, run, summary, evidence, gaps)


def _evidence(opened: Opened, summary: Summary, gaps: list[str]) -> Evidence | None:
    folder, path, fault = opened.folder, opened.folder / EVIDENCE, "is missing"
    if opened.evidence or path.exists():
        evidence = _checked(folder, EVIDENCE, opened.evidence or read_json(folder, EVIDENCE), Evidence)
        if evidence.games in (None, opened.run.get("games", sum(cell.games for cell in summary.cells))):
            if any(cell >= len(summary.cells) for cell in evidence.named_cells()):
                raise InputError(f"{path} names cells that {SUMMARY} does not hold. {mend(folder)}")
            return evidence
        fault = "is out of date"
    gaps.append(f"{path} {fault}, and with it the boards, replays and rule sheet. {mend(folder)}")
    return None


def shaped(content: Any, shape: type[T], damaged: str) -> T:
    try:
        return cast(T, adapter(cast(Any, shape)).validate_python(content))
    except ValidationError as error:
        fault = error.errors(include_url=False, include_input=False)[0]
        place, cause = ".".join(map(str, fault["loc"]))[:120], fault["msg"].removeprefix("Value error, ")
        cause = "it should be an object" if fault["type"] == "dataclass_type" else cause[:1].lower() + cause[1:]
        raise InputError(f"{damaged} ({f'{place}: ' if place else ''}{cause}).") from None


def _checked(folder: Path, name: str, content: Any, shape: type[T]) -> T:
    try:
        return shaped(content, shape, f"{folder / name} is damaged")
    except InputError as error:
        raise InputError(f"{error} {mend(folder)}") from None
