"""What to try next, as commands that can be copied."""

from collections.abc import Sequence

from ballast.experiments.findings import phrases
from ballast.experiments.findings.claims import Finding, Status
from ballast.experiments.kinds.base import Kind, Step
from ballast.experiments.studies.grid import show
from ballast.experiments.studies.study import Layer

_WORTH_SETTLING = 0.6
_LONGEST_RERUN = 100  # times the games already played


def again(folder: str, *more: str) -> tuple[str, ...]:
    return "run", f"{folder}/study.yaml", *more


def with_more_games(kind: Kind, findings: Sequence[Finding], folder: str) -> list[Step]:
    """The run that would settle the most important open question."""
    if kind.study.precision or (kind.study.kind == "compare" and kind.study.metric):
        return []
    for finding in sorted(findings, key=lambda each: -each.importance):
        if finding.importance >= _WORTH_SETTLING and finding.growth <= _LONGEST_RERUN:
            games = phrases.about(kind.games * finding.growth).replace(",", "")
            why = "Add games to this run, to settle the most important question that is still open."
            return [Step(why, again(folder, "--games", games, "--out", folder))]
    return []


def odd_games(findings: Sequence[Finding], folder: str) -> list[Step]:
    if any(finding.topic == "completion" and finding.status == Status.ESTABLISHED for finding in findings):
        return [Step("List games that never ended, to replay.", ("games", folder, "--where", "outcome=unfinished"))]
    return []


def on_same_rules(kind: Kind, command: str, folder: str, changes: Layer | None = None) -> tuple[str, ...]:
    """Another command on this run's rules."""
    rules = ("--rules", f"{folder}/study.yaml") if kind.study.rules else ()
    sets = [part for key, value in (changes or {}).items() for part in ("--set", f"{key}={show(value)}")]
    return command, kind.study.game_path, *rules, *sets


def after_sweep(kind: Kind, findings: Sequence[Finding], folder: str) -> list[Step]:
    steps = [*with_more_games(kind, findings, folder), *odd_games(findings, folder)]
    changed = any(finding.topic == "effect" and finding.status == Status.ESTABLISHED for finding in findings)
    if changed and not kind.scope.seconds:
        bot = next(iter(kind.second_bots(by_default=True)), None) if len(set(kind.bots)) == 1 else None
        if bot:
            why = "See whether the effects hold for players of another strength."
            steps.append(Step(why, again(folder, "--second-opinion", bot)))
    return [*steps, Step("Look for other faults in the rules.", on_same_rules(kind, "audit", folder))]


def after_change(kind: Kind, findings: Sequence[Finding], folder: str, changes: Layer) -> list[Step]:
    steps = [*with_more_games(kind, findings, folder), *odd_games(findings, folder)]
    if any("\n" in value for value in changes.values() if isinstance(value, str)):
        return steps
    return [*steps, Step("Look for faults in the changed rules.", on_same_rules(kind, "audit", folder, changes))]
