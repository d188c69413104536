"""The first screen, and the link from each finding to its evidence."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from ballast.experiments.findings.phrases import capital
from ballast.reports import words
from ballast.reports.blocks import Chart, Section
from ballast.reports.sections.targets import tally
from ballast.reports.stored.study import Stored
from ballast.reports.stored.summary import Finding

_FIRST_SENTENCE = re.compile(r"(.{30,}?\.) (?=[A-Z0-9])", re.DOTALL)


@dataclass(frozen=True)
class Standing:
    """How one target fared."""

    verdict: str
    label: str
    wanted: str
    found: str
    anchor: str


class Links:
    """An anchor for every block, and the block that best shows each finding."""

    def __init__(self, sections: Sequence[Section]) -> None:
        self._anchors: dict[int, str] = {}
        self._shown: dict[str, str] = {}
        self._charts: dict[str, Chart] = {}
        for section in sections:
            for number, block in enumerate([*section.blocks, *section.reserve], 1):
                self._anchors[id(block)] = anchor = f"{section.name.lower()}-{number}"
                self._shown = dict.fromkeys(block.shows, anchor) | self._shown
                if isinstance(block, Chart):
                    self._charts[anchor] = block

    def anchor(self, block: object) -> str:
        return self._anchors[id(block)]

    def to(self, *tags: str) -> str:
        """The first block that shows one of these, or else the table of cells."""
        return next(self._shown[tag] for tag in (*tags, "cells") if tag in self._shown)

    def evidence(self, finding: Finding) -> str:
        return self.to(*tags(finding))

    def leading_chart(self, findings: Sequence[Finding], tallest: int) -> Chart | None:
        """The picture for the most important finding that has a small one, or else the smallest of theirs."""
        charts = [chart for finding in findings if (chart := self._charts.get(self.evidence(finding)))]
        return min(charts or self._charts.values(), key=lambda chart: max(chart.picture.height, tallest), default=None)


def tags(finding: Finding) -> list[str]:
    """What a block may say that it shows, the most exact first."""
    topic, metric = finding.topic, finding.metric
    by_cell = [f"{topic}@{cell}" for cell in finding.cells[:1]]
    return [f"{topic}:{metric}:{finding.subject}", *by_cell, f"{topic}:{metric}", topic]


def split(finding: Finding) -> tuple[str, str]:
    """A finding's point, and what qualifies it."""
    match = _FIRST_SENTENCE.match(finding.text)
    return (match[1], finding.text[match.end() :]) if match else (finding.text, "")


def standings(stored: Stored, links: Links) -> list[Standing]:
    found = []
    for name, target in stored.targets.items():
        metric, tuning = stored.metric(name), stored.summary.tuning
        best = next((each for each in stored.about("target") if each.metric == name), None)
        figure = tuning.finalists[tuning.recommended].figures.get(name) if tuning else best
        several = "" if tuning else tally(stored, name)
        text = capital(several) if several else f"It is {words.stated(figure, metric)}"
        text = words.sentences(f"{text}.", words.unfinished([best.unfinished]) if best and not several else "")
        verdict = (figure.verdict if figure else None) or "undecided"
        found.append(
            Standing(verdict, capital(metric.label), words.wanted(target, metric), text, links.to(f"target:{name}"))
        )
    return found
