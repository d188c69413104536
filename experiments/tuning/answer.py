"""What a tuning says of its recommended rules: in its verdict, and at the head of its rules file."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import pairwise

from ballast.experiments.findings.measure.scope import line_up
from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.evidence import Evidence
from ballast.experiments.findings.say.findings import remark
from ballast.experiments.schema.findings import Finding, Opinion
from ballast.experiments.tuning.finals import Finalist, needs_trainings
from ballast.sim.keys.labels import the

_CHANGES_NAMED, _BOTS_NAMED = 12, 8
_STALLS = 0.5  # with more of a bot's games unfinished, that is all that there is to say of it


def answer(
    best: Finalist,
    present: Finalist | None,
    trials: int,
    panel: Sequence[str],
    noun: str = "rule sets",
    doing: str = "",
) -> Finding:
    """`noun` is what was tried. `doing` sums up the changes, which are otherwise listed."""
    evidence, players = Evidence(), line_up(best.candidate.own)
    steps = [evidence.fact(phrases.capital(each.label), each.doing()) for each in best.changes if not doing]
    steps[1:] = [
        step.removeprefix("changing ") if last.startswith("changing ") else step for last, step in pairwise(steps)
    ]
    doing = evidence.fact("The changes", doing or phrases.listed(steps, _CHANGES_NAMED)) if best.changes else ""
    disputing = evidence.fact("Bots that disagree", phrases.listed(best.disputing, last="or")) if best.disputing else ""
    evidence.fact("Played by", phrases.listed([players, *panel]))
    if best.meets:
        text = f"The targets are met by {doing}." if doing else "The present rules already meet the targets."
        unheld = [bot for bot in panel if bot not in best.theirs]
        text += f" Fresh games by {phrases.listed([players, *best.theirs], _BOTS_NAMED)} confirm it"
        text += f", and no target is clearly missed with {phrases.listed(unheld, last='or')}." if unheld else "."
    elif best.confirmed and best.theirs:
        text = _for_some(best, doing, evidence)
    elif best.confirmed:
        meet = f"{doing} meets" if doing else "the present rules already meet"
        text = f"It depends on the players: {meet} every target with {players}, but not with {disputing}."
    else:
        missed = any(each.standing == "missed" for each in best.still_open)
        tried = evidence.fact(f"{phrases.capital(noun)} tried", f"{trials:,}")
        whom = "For the whole panel" if best.theirs else f"With {players}"
        text = f"{whom}, none of the {tried} {noun} tried {'meets' if missed else 'is shown to meet'} every "
        text += f"target. The nearest comes of {doing}." if doing else "target. The nearest is the present rules."
        text += _who_misses(best, evidence) if best.theirs else ""
    text += _why_change(present, evidence) if present and best.changes else ""
    opinions = [Opinion(bot=bot, agrees=_agrees(best, bot)) for bot in panel]
    holds = {each.holds for each in best.judged if each.views}
    return Finding(
        topic="tuning", subject=None, metric=None, status="established" if best.meets else "uncertain", text=text,
        established=best.meets, good=best.meets, cells=[best.candidate.own.index], opinions=opinions,
        evidence=evidence.written(),
        holds=False if best.confirmed and disputing else True if best.meets and holds == {True} else None,
    )  # fmt: skip


def _who_misses(best: Finalist, evidence: Evidence) -> str:
    everyone = {line_up(best.candidate.own): best.judged} | best.theirs
    bots = [bot for bot, some in everyone.items() if any(each.standing == "missed" for each in some)]
    return f" That misses a target with {evidence.fact('Missed by', phrases.listed(bots))}." if bots else ""


def _why_change(present: Finalist, evidence: Evidence) -> str:
    """The targets' findings give the present figures of the study's own bots only, and those may show no fault."""
    bots = [bot for bot, some in present.theirs.items() if any(each.standing == "missed" for each in some)]
    if not bots or any(each.standing == "missed" for each in present.judged):
        return ""
    return f" The present rules miss a target with {evidence.fact('Missed at present by', phrases.listed(bots))}."


def _for_some(best: Finalist, doing: str, evidence: Evidence) -> str:
    """Where every bot should meet the targets, and the study's own do."""
    convinced = [line_up(best.candidate.own), *(bot for bot in best.theirs if bot not in best.unconvinced)]
    met = f"the targets are met by {doing}" if doing else "the present rules already meet the targets"
    parts = [f"On fresh games by {phrases.listed(convinced, _BOTS_NAMED)}, {met}."]
    for bot in best.unconvinced:
        unmet = [each for each in best.theirs[bot] if each.standing != "met"]
        missed = phrases.listed([the(each.effect.measure.label) for each in unmet if each.standing == "missed"])
        if (share := max(each.effect.estimate.unfinished for each in unmet)) > _STALLS:
            left = evidence.fact(f"Unfinished with {bot}", f"{share if share == 1 else min(share, 0.99):.0%}")
            parts.append(f"That is not shown for {bot}, which left {left} of its games unfinished.")
        elif missed:
            parts.append(f"But {bot} misses the target for {evidence.fact(f'Missed by {bot}', missed)}.")
        else:
            why = "trainings differ too much to tell" if any(map(needs_trainings, unmet)) else "games leave it open"
            parts.append(f"That is not shown for {bot}, whose {why}.")
    return " ".join(parts)


def _agrees(best: Finalist, bot: str) -> bool | None:
    """On the targets as a whole, which has no figure."""
    each_target = {view.agrees for each in best.judged for view in each.views if view.bot == bot}
    return (False if False in each_target else True if each_target == {True} else None) if best.confirmed else None


def heading(best: Finalist) -> str:
    if best.meets:
        return "Rules that meet the targets."
    if best.confirmed and not best.disputing:
        return "These rules meet the targets for some bots, and are NOT shown to for others."
    if best.confirmed:
        return "It depends on the players: these rules meet the targets for some bots, and NOT for others."
    missed = any(each.standing == "missed" for each in best.still_open)
    return f"The nearest rules found. They {'do NOT' if missed else 'are NOT shown to'} meet every target."


def second_opinion(best: Finalist, panel: Sequence[str]) -> list[Finding]:
    """How the other bots fared on the targets as a whole. Their figures are in the targets' own findings."""
    evidence, parts = Evidence(), []
    for bot, candidate in zip(panel, best.others, strict=False):
        missed = phrases.listed([the(each.measure.label) for each in candidate.missed()])
        meets = bot not in best.unconvinced if bot in best.theirs else candidate.meets()
        fared = "meet every target" if meets else "clearly miss no target, but may not meet them all"
        parts.append(
            f"With {bot}, those rules {evidence.fact(bot, f'miss the target for {missed}' if missed else fared)}."
        )
    found = remark("second_opinion", " ".join(parts), [each.own.index for each in best.others])
    return [replace(found, subject=panel[0], evidence=evidence.written())] if parts else []
