"""`summary.json`."""

import json
import os
import shlex
import subprocess
from collections.abc import Iterator, Sequence
from typing import Any

from ballast.experiments.findings.targets import MET
from ballast.experiments.findings.verdict import first_screen, in_order
from ballast.experiments.kinds.base import Conclusion, Kind
from ballast.experiments.results.folder import FORMAT
from ballast.experiments.statistics.ledger import Ledger


def command(arguments: Sequence[str]) -> str:
    return (subprocess.list2cmdline if os.name == "nt" else shlex.join)(["ballast", *arguments])


def summarise(kind: Kind, conclusion: Conclusion, ledger: Ledger, partial: bool) -> dict[str, Any]:
    study, findings = kind.study, in_order(conclusion.findings)
    verdicts = [finding.more["verdict"] for finding in findings if finding.topic == "target"]
    met = conclusion.targets_met if conclusion.targets_met is not None else all(each == MET for each in verdicts)
    return {
        "format": FORMAT,
        "game": study.played.name,
        "kind": study.kind,
        "title": study.title or f"{study.played.title}: {study.kind}",
        "question": kind.question,
        "seed": study.seed,
        "partial": partial,
        "headline": kind.scope.headline,
        "targets_met": met and not partial if kind.targets else None,
        "verdict": first_screen(findings),
        "notes": [*kind.cells.warnings, *conclusion.notes],
        "next": [{"why": step.why, "command": command(step.arguments)} for step in conclusion.steps],
        "metrics": {name: measure.described() for name, measure in kind.target_measures().items()},
        **conclusion.sections,
        "findings": [finding.written() for finding in findings],
        "cells": ledger.summaries(kind.cells.entries),
    }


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
