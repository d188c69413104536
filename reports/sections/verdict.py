"""The link from each finding to its evidence, and from there to the wider picture."""

import re
from collections.abc import Sequence

from ballast.experiments.schema.findings import LEARNT_LITTLE, NO_MODEL, Finding
from ballast.reports.blocks import Chart, Section

MOST_CARDS = 1000

_FIRST_SENTENCE = re.compile(
    rf"((?:{re.escape(NO_MODEL)} |{re.escape(LEARNT_LITTLE)} )?.{{30,}}?\.) (?![^“]*”)", re.DOTALL
)


class Links:
    """An anchor for every block and every finding, and the block that best shows each finding among its like."""

    def __init__(self, sections: Sequence[Section], findings: Sequence[Finding]) -> None:
        self._anchors = {id(each): f"finding-{number}" for number, each in enumerate(findings[:MOST_CARDS])}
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

    def evidence(self, finding: Finding) -> str:
        return self._anchors.get(id(finding)) or self.context(finding)

    def context(self, finding: Finding) -> str:
        """The first block that shows it, or else the table of series."""
        return next(self._shown[tag] for tag in (*tags(finding), "cells") if tag in self._shown)

    def leading_chart(self, findings: Sequence[Finding], tallest: int) -> Chart | None:
        """The picture for the most important finding that has a small one, or else the smallest of theirs."""
        charts = [chart for finding in findings if (chart := self._charts.get(self.context(finding)))]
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
