"""A study from start to finish: check it, claim its folder, play what is missing, and write what it shows."""

import importlib
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ballast.experiments.kinds.base import Kind
from ballast.experiments.kinds.steps import Step, again
from ballast.experiments.results import folder as names
from ballast.experiments.results.claim import claim
from ballast.experiments.results.evidence import gather
from ballast.experiments.results.opening import CARRY_ON, Opened
from ballast.experiments.results.outputs import Outputs
from ballast.experiments.results.records import Recorder
from ballast.experiments.results.repeating import unrepeatable
from ballast.experiments.results.summary import as_data, as_json, summarise
from ballast.experiments.results.table import as_csv
from ballast.experiments.results.upkeep import RunFiles
from ballast.experiments.results.workbook import as_workbook
from ballast.experiments.running.cells import Cells
from ballast.experiments.running.executors import Executor, Threads
from ballast.experiments.running.futures import Processes
from ballast.experiments.running.runner import Runner, Watcher
from ballast.experiments.running.stock import DAMAGED
from ballast.experiments.running.store import Store
from ballast.experiments.schema.summary import Summary
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.studies.study import Study
from ballast.sim.engine.alarms import ENDLESS, LIMIT, SECONDS, WAY_OUT
from ballast.sim.errors import CodeFailed, PlayError
from ballast.sim.inputs.code import codes_among
from ballast.sim.inputs.shell import typed
from ballast.sim.keys.values import Whole

JOBS = Whole(1, 1024, optional=True)


@dataclass(frozen=True)
class Outcome:
    opened: Opened  # the folder as it would be if no file were held
    outputs: Outputs
    summary: Summary
    stopped_by: BaseException | None  # what ended play early, to be raised once the partial results are shown

    @property
    def folder(self) -> Path:
        return self.outputs.folder


def plan(study: Study) -> Kind:
    """Each kind is imported when it is asked for, as some need slow libraries."""
    name = "mend" if study.edit or study.draw else study.kind  # a tuning of a map
    kind: type[Kind] = getattr(importlib.import_module(f"ballast.experiments.kinds.{name}"), name.title())
    return kind(study)


def carry_out(
    study: Study, out: Path | None, jobs: int | None, cluster: str | None, watcher: Watcher, with_films: bool
) -> Outcome:
    jobs = JOBS.read("jobs", jobs)
    watcher.stage("Checking the study")
    kind = plan(study)
    for warning in kind.cells.warnings:
        watcher.warn(warning)
    run_files = RunFiles(kind)
    name = study.title or "-".join(
        [study.played.name, study.kind, *study.vary, *study.change, *study.edit, *study.draw]
    )
    with (
        executor_for(kind.cells, jobs, cluster, watcher) as executor,
        claim(out, name, run_files) as folder,
    ):
        run_files.begin(outputs := Outputs(folder))
        store = Store(folder / names.GAMES, run_files.schema, stamp=lambda: run_files.stamp)
        executor.before_keeping, store.before_writing = run_files.update, run_files.before_storing
        for part, fault in store.set_aside.items():
            told = "was damaged" if fault == DAMAGED else fault
            watcher.warn(f"{part} {told}. It has been set aside, and any games that are missing will be played again.")
        measurer = Measurer(store, kind.measures)
        stopped_by = _play(kind, Experimenter(Runner(kind.cells, store, executor, watcher), measurer))
        watcher.stage("Working out the figures")
        summary, data, evidence = _write_results(kind, measurer, outputs, stopped_by, with_films, watcher)
        run = run_files.end(stopped_by is None, store.games)
        return Outcome(Opened(folder, run, data, evidence=evidence), outputs, summary, stopped_by)


def executor_for(cells: Cells, jobs: int | None, cluster: str | None, watcher: Watcher) -> Executor:
    if cells.plain:
        watcher.warn(f"Plain Python plays far more slowly than compiled code: {', '.join(cells.plain)}.")
    if cluster is None:
        return Processes(jobs) if cells.plain else Threads(jobs)
    from ballast.experiments.running.cluster import Cluster  # Dask is an extra

    watcher.stage("Reaching the cluster")
    return Cluster(cluster, cells.study.origin, watcher.warn)


def _play(kind: Kind, experimenter: Experimenter) -> BaseException | None:
    try:
        try:
            kind.play(experimenter)
        finally:
            experimenter.measurer.store.flush()
    except (KeyboardInterrupt, PlayError) as cause:
        return cause
    return None


def _write_results(
    kind: Kind,
    measurer: Measurer,
    outputs: Outputs,
    stopped_by: BaseException | None,
    with_films: bool,
    watcher: Watcher,
) -> tuple[Summary, dict[str, Any], dict[str, Any]]:
    """The summary comes last, so that it is never newer than the files that go with it."""
    conclusion, partial = kind.conclude(measurer, typed(outputs.folder)), stopped_by is not None
    if stopped_by:
        note = "This run was stopped before its end, so these figures come from only part of its games."
        conclusion = replace(conclusion, notes=[note], step=_way_on(kind, outputs, stopped_by), files={})
    else:
        conclusion = replace(conclusion, notes=[*unrepeatable(kind.cells, measurer.store), *conclusion.notes])
    summary = summarise(kind, conclusion, measurer, partial)
    files = {**conclusion.files, **(conclusion.step.files if conclusion.step else {})}
    for name, text in (files | (kind.cells.tutor.unkept if kind.cells.tutor else {})).items():
        outputs.write(name, text)
    recorder = Recorder(kind.cells, measurer.store, watcher.warn, may_play=not partial)
    evidence = gather(kind, measurer, recorder, with_films and not partial) | {"games": measurer.store.games}
    with outputs.writing(names.RECORDS):
        recorder.write(outputs.folder)
    data = as_data(summary)
    outputs.write(names.EVIDENCE, as_json(evidence))
    outputs.write(names.TABLE, as_csv(data["cells"]))
    outputs.write(names.WORKBOOK, as_workbook(data))
    outputs.write(names.SUMMARY, as_json(data))
    return summary, data, evidence


def _way_on(kind: Kind, outputs: Outputs, stopped_by: BaseException) -> Step:
    study = kind.study
    files = [(code.readings.name, file) for code in codes_among(study.files.values()) for file in code.sources()]
    blamed, file = max(
        (each for each in files if each[1] in str(stopped_by)), key=lambda e: len(e[1]), default=("", "")
    )
    blamed, file = (study.game, study.game) if ENDLESS in str(stopped_by) else (blamed, file)
    if not (isinstance(stopped_by, CodeFailed) and blamed):
        games = ("--games", str(study.games)) if study.games and names.STUDY in outputs.held else ()
        return Step(CARRY_ON, again(typed(outputs.folder), *games, "--out", typed(outputs.folder)))
    if WAY_OUT in str(stopped_by):
        why = f"Mend {file}, and play it into a new folder. If it is only slow, carry on here with a longer limit."
        longer, folder = f"{min(10 * (study.time_limit or LIMIT), SECONDS.high):g}", typed(outputs.folder)
        return Step(why, again(folder, "--time-limit", longer, "--out", folder))
    why = f"Mend {file} and check it. Then play it into a new folder, as this one belongs to the old code."
    is_game = blamed == study.game
    return Step(why, ("check", study.game_path) if is_game else ("check", blamed, "--game", study.game_path))
