"""`summary.json`."""

import json
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from ballast.experiments.kinds.base import Conclusion, Kind
from ballast.experiments.results.surveys import surveys_of
from ballast.experiments.results.trainings import trainings_of
from ballast.experiments.running.cells import MAIN
from ballast.experiments.schema.adapting import adapter
from ballast.experiments.schema.findings import LEARNT_LITTLE, NO_MODEL
from ballast.experiments.schema.summary import Step, Summary
from ballast.experiments.statistics.measurer import Measurer
from ballast.sim.inputs.shell import command
from ballast.sim.keys.sides import factions_of

SOME_POINTS = (
    "Some games ended without points, so every figure on points is only of the games that gave them. "
    "To count all, give points at every ending."
)


def summarise(kind: Kind, conclusion: Conclusion, measurer: Measurer, partial: bool) -> Summary:
    study, findings, step = kind.study, conclusion.findings, conclusion.step
    if findings and kind.is_about_bots and all(study.is_random(bot) for bot in kind.bots):
        findings[0].text = f"{NO_MODEL} {findings[0].text}"
    verdict, trainings = list(range(conclusion.leading or min(1, len(findings)))), list(trainings_of(kind))
    own = [each for each in trainings if any(kind.cells.entries[cell].cell.role == MAIN for cell in each[0].cells)]
    weak = [found for training, found in own if not training.learnt]
    if findings and weak and kind.is_about_bots:
        findings[0].text = f"{LEARNT_LITTLE} {findings[0].text}"
    for found in filter(None, (each[1] for each in trainings)):
        verdict += [len(findings)] * any(found is each for each in (weak or [one[1] for one in own])[:1])
        findings = [*findings, found]
    for entry, cell in zip(kind.cells.entries, measurer.summaries(kind.cells.entries), strict=True):
        cell.trained = kind.cells.tutor.files(entry) if kind.cells.tutor else {}
        cell.point, cell.name = kind.place(entry.index)
    idle = _idle(kind, conclusion, measurer)
    for figures in (*measurer.summaries(kind.cells.entries), *conclusion.sections.get("margins", ())):
        figures.metrics = {name: each for name, each in figures.metrics.items() if name not in idle}
    lacks_points = any(each.lacks_points for each in measurer.kept(kind.cells.entries))
    return replace(
        heading(kind),
        partial=partial,
        targets_met=conclusion.targets_met and not partial if kind.targets else None,
        verdict=verdict,
        trainings=[each[0] for each in trainings],
        notes=[*kind.cells.warnings, *kind.panel.notes, *conclusion.notes, *[SOME_POINTS] * lacks_points],
        next=[Step(why=step.why, command=command(step.arguments))] if step else [],
        metrics={name: measure.described() for name, measure in kind.described_measures().items() if name not in idle},
        panel=[each.name for each in kind.panel.players()],
        surveys=surveys_of(kind),
        findings=findings,
        cells=measurer.summaries(kind.cells.entries),
        **conclusion.sections,
    )


def heading(kind: Kind) -> Summary:
    """What can be said before any game is played."""
    study = kind.study
    return Summary(
        game=study.played.name,
        kind=study.kind,
        title=study.title or f"{study.played.title}: {study.kind}",
        question=kind.question,
        seed=study.seed,
        partial=True,
        headline=kind.scope.headline,
        scored_by="points" if kind.scope.for_points else "wins",
        targets_met=False if kind.targets else None,
        verdict=[],
        notes=list(kind.cells.warnings),
        next=[],
        metrics={},
        factions=list(factions_of(study.played.rules)),
        axes=kind.written_axes(),
        findings=[],
        cells=[],
    )


def _idle(kind: Kind, conclusion: Conclusion, measurer: Measurer) -> set[str]:
    """The metrics that have nothing to say in any series, such as points where no game gave any."""
    idle = set(kind.measures).intersection(*(each.idle for each in measurer.kept(kind.cells.entries)))
    named = [
        kind.scope.headline,
        *(each.metric for each in kind.targets),
        *(each.metric for each in conclusion.findings),
    ]
    if kind.scope.sides_differ:
        named += [kind.scope.compared(each.whose) for each in kind.measures.values() if each.whose and not each.sides]
    return idle.difference(named)


def as_data(summary: Summary) -> dict[str, Any]:
    data: dict[str, Any] = adapter(Summary).dump_python(summary, mode="json", warnings="error")
    return data


def as_json(content: dict[str, Any]) -> Iterator[str]:
    """A line for each key, and for each item of a list, which keeps a large file both small and readable."""

    def dumped(value: Any) -> str:
        return json.dumps(value, ensure_ascii=False, allow_nan=False)

    for number, (key, value) in enumerate(content.items()):
        yield f"{',' if number else '{'}\n{dumped(key)}: "
        if isinstance(value, list) and value and isinstance(value[0], dict):
            yield from (f"{',' if index else '['}\n  {dumped(item)}" for index, item in enumerate(value))
            yield "\n]"
        else:
            yield dumped(value)
    yield "\n}\n"
