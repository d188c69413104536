"""A figure of the people's: what it is, whether the bots' is compatible with it, and what so few games can show."""

import math

from ballast.experiments.findings.judge.compatibility import Verdict
from ballast.experiments.findings.measure.playtests.groups import Group
from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.evidence import Evidence, Scale
from ballast.experiments.running.cells import Entry
from ballast.experiments.schema.figures import Figure
from ballast.experiments.schema.findings import Finding, Status
from ballast.sim.keys.labels import the

TOPIC = "playtests"


def games_of(group: Group, count: int) -> str:
    """Such as `12 games between people (version 7)`."""
    return f"{phrases.counted(count, 'game')} {group.whom}" + f" ({group.version.label})" * bool(group.version.label)


def quoted(scale: Scale, label: str, figure: Figure) -> str:
    value, low, high = (math.nan if each is None else each for each in (figure.value, figure.low, figure.high))
    return scale.quote(label, value, (low, high))


def say_figure(verdict: Verdict, entry: Entry | None, bot: str) -> Finding:
    pair, evidence = verdict.pair, Evidence()
    scale, games = evidence.scale(pair.measure.label, pair.measure), games_of(pair.group, pair.people.games)
    verb = "were" if pair.measure.label.endswith("’s points") or pair.measure.label.startswith("points ") else "was"
    parts = [f"In {evidence.fact('Played', games)}, {the(pair.measure.label)} {verb} "]
    parts[0] += f"{quoted(scale, 'people', pair.figure)}."
    if entry and pair.bots:
        who = f"{bot} in the people’s place" if pair.group.line_up else bot
        parts += [
            _beside(verdict, f"{scale.estimate(f'bots ({who})', pair.bots)} with {who}"),
            _reach(verdict, evidence),
        ]
    status: Status = "measured" if verdict.compatible is None else "uncertain" if verdict.compatible else "established"
    found = Finding(
        topic=TOPIC, subject=pair.group.name, metric=pair.measure.name, status=status, text=phrases.sentences(*parts),
        established=status == "established", cells=[entry.index] if entry else [], evidence=evidence.written(),
        games=pair.people.games, games_needed=verdict.needed[1] - pair.people.games if verdict.needed else None,
    )  # fmt: skip
    found.value, found.low, found.high = pair.figure.value, pair.figure.low, pair.figure.high
    return found


def _beside(verdict: Verdict, bots: str) -> str:
    pair = verdict.pair
    if not pair.group.version.is_known:
        return f"The bots’ figure, {bots}, is for rules that may differ, so it is not tested."
    if verdict.compatible is None:
        if pair.tier and pair.figure.low is not None:
            return f"The bots’ figure is {bots}. It cannot be tested until the bots have played more games."
        return f"The bots’ figure is {bots}. These games are too few to test it."
    if not verdict.compatible and pair.fixed is not None:
        return (
            f"The bots’ figure, {bots}, is not compatible with that, as their games never last any other number. "
            "Check that the rules are the same, and that the log counts the turns of all sides together."
        )
    if not verdict.compatible:
        return f"The bots’ figure, {bots}, is not compatible with that: the gap is more than chance."
    if pair.figure.low == pair.figure.high:
        return f"So is the bots’ figure, {bots}: the rules seem to fix it."
    if verdict.doubtful:
        return f"The bots’ figure, {bots}, is doubtful: it lies outside that, which may yet be chance."
    return f"The bots’ figure, {bots}, is compatible with that, which does not confirm it."


def _reach(verdict: Verdict, evidence: Evidence) -> str:
    pair, unit = verdict.pair, verdict.pair.measure.unit
    if verdict.doubtful:
        return "Watch it in the next games."
    if not verdict.compatible or pair.figure.low == pair.figure.high:
        return ""
    text = "So few games could miss even a very large gap"
    if verdict.gap:
        gap = evidence.fact("The gap that these games would usually show", phrases.rounded_up(verdict.gap, unit))
        text = f"These games could easily miss a gap of under {gap}"
    if verdict.needed:
        size = phrases.amount(verdict.needed[0], unit, change=True)
        games = evidence.fact(f"Games that would usually show a gap of {size}", phrases.about(verdict.needed[1]))
        text += f"; to find one of {size} takes about {games} games"
    return f"{text}."
