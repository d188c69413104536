"""Putting findings in order, and choosing the few that a reader sees first."""

from collections import Counter

from ballast.experiments.findings.claims import Finding

FEWEST, MOST = 3, 6
_OF_A_KIND = 3
_WORTH_SHOWING = 0.65


def in_order(findings: list[Finding]) -> list[Finding]:
    """The most important first. Each effect gains its key's `rank` among the keys, by its size on that metric."""
    ranks: Counter[str | None] = Counter()
    for finding in sorted((each for each in findings if each.topic == "effect"), key=lambda each: -abs(each.value)):
        ranks[finding.metric] += 1
        finding.more["rank"] = ranks[finding.metric]
    return sorted(findings, key=lambda finding: -finding.importance)


def first_screen(findings: list[Finding]) -> list[int]:
    """Indexes into ordered findings. No topic, key or family of metrics crowds the others out."""
    chosen: list[int] = []
    seen: Counter[object] = Counter()
    for index, finding in enumerate(findings):
        family = finding.topic, finding.subject, _family(finding)
        kind = (finding.topic, finding.subject) if finding.topic == "effect" else finding.topic
        if finding.importance >= _WORTH_SHOWING and not seen[family] and seen[kind] < _OF_A_KIND:
            chosen.append(index)
            seen.update((family, kind))
    spare = [index for index in range(len(findings)) if index not in chosen]
    shown = chosen[:MOST] + spare[: max(0, FEWEST - len(chosen))]
    symmetry = [index for index in chosen[MOST:] if findings[index].subject == "symmetry"]
    varied = any(finding.topic == "effect" for finding in findings)
    return sorted(shown[:-1] + symmetry if symmetry and varied else shown)


def _family(finding: Finding) -> object:
    if finding.topic == "break_even":
        return finding.cells
    metric = finding.metric or ""
    return "turns" if metric.startswith("turns") else metric.partition(".")[0]
