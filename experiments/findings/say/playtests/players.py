"""How fast these people play, which bot they are most like, and which of their moves cost the most."""

from collections.abc import Sequence

from ballast.experiments.findings.measure.playtests.groups import Group
from ballast.experiments.findings.measure.playtests.outcomes import Ranking
from ballast.experiments.findings.measure.playtests.pace import BREAK_SECONDS, BREAK_TIMES
from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.evidence import Evidence
from ballast.experiments.findings.say.playtests.figures import TOPIC, games_of, quoted
from ballast.experiments.schema.figures import Figure
from ballast.experiments.schema.findings import Finding, Status
from ballast.experiments.schema.playtests import Pace
from ballast.experiments.statistics.measures import SHARE, Measure
from ballast.sim.inputs import shell
from ballast.sim.keys.labels import the
from ballast.strategies.review.likeness import FittedBlunder, Likeness

PACE, NEAREST = "pace", "nearest bot"

_SECONDS = Measure(PACE, "a person’s time for a turn", "", "seconds")
_AGREEMENT = Measure("agreement", "choices in which the bot would have played the same", "", SHARE)
_BLUNDERS = Measure("blunder", "blunders that would explain their slips", "", SHARE)
_MOST_NAMED = 8
_NO_CHOICES = "The records hold no choice of the people’s own to go by."
_NO_RECORDS = "Records from `ballast play` tell far more, as they hold every choice."


def as_option(pace: Pace) -> str:
    return f"{max(0.01, float(f'{pace.value:.3g}')):g}"


def say_pace(group: Group, pace: Pace) -> Finding:
    evidence = Evidence()
    seconds = quoted(evidence.scale(_SECONDS.label, _SECONDS), "people", pace)
    games = evidence.fact("Timed", f"{phrases.counted(pace.turns, 'turn')} of {games_of(group, pace.games)}")
    option = evidence.fact("For studies", f"--pace {as_option(pace)}")
    if pace.where == "table":
        text = (
            f"At the table a turn took {seconds}, over {games}. Give studies {option} for lengths in minutes. "
            "The log’s minutes are taken as written, with any set-up or breaks that were timed."
        )
    else:
        rule = f"over {BREAK_SECONDS // 60} minutes and {BREAK_TIMES} times its game’s usual turn"
        text = (
            f"On a screen a person’s turn took {seconds}, over {games}. {option} gives minutes on a screen, and not at "
            "a table, where people also move the pieces and keep the score. Set-up and bots’ turns are left out."
        )
        if pace.breaks:
            breaks = evidence.fact("Breaks", phrases.counted(pace.breaks, "break"))
            text += f" So {'are' if pace.breaks > 1 else 'is'} {breaks}: a break is a turn that took {rule}."
    found = Finding(topic=TOPIC, subject=PACE, metric=None, status="measured", text=text, evidence=evidence.written())
    found.value, found.low, found.high = pace.value, pace.low, pace.high
    return found


def say_nearest(likeness: Likeness | None, ranking: Ranking | None) -> Finding | None:
    """The choices lead, where there are any."""
    evidence, parts = Evidence(), []
    if likeness and likeness.candidates:
        parts += _by_choices(likeness, evidence)
        is_clear = likeness.beats_chance and not any(each.is_near for each in likeness.candidates[1:])
        parts += [_beside_choices(likeness.candidates[0].spec, ranking)] if ranking else []
    elif ranking:
        parts += [*_by_outcomes(ranking), _NO_CHOICES if likeness else _NO_RECORDS]
        is_clear = ranking.fits and not any(each.close for each in ranking.candidates[1:])
    else:
        return None
    status: Status = "measured" if is_clear else "uncertain"
    text = phrases.sentences(*parts)
    return Finding(topic=TOPIC, subject=NEAREST, metric=None, status=status, text=text, evidence=evidence.written())


def _by_choices(likeness: Likeness, evidence: Evidence) -> list[str]:
    best, *others = likeness.candidates
    counts = f"{phrases.counted(likeness.choices, 'choice')} in {phrases.counted(likeness.games, 'record')}"
    agreement = Figure().at(best.agreement.value, best.agreement.low, best.agreement.high)
    same = quoted(evidence.scale(_AGREEMENT.label, _AGREEMENT), best.spec, agreement)
    if likeness.games < 2:
        return [f"One record is too few to tell the bots apart, but {best.spec} is nearest: {_option(best.spec)}."]
    return [
        f"By the people’s choices, the nearest bot is {best.spec}: {_option(best.spec)}.",
        f"Of {evidence.fact('Looked at', counts)}, it would have made the same in {same}.",
        _not_apart("The choices", [each.spec for each in others if each.is_near]),
        "No bot clearly foretells them better than a guess at random does." * (not likeness.beats_chance),
        _slips(likeness.fitted, evidence) if likeness.fitted and likeness.beats_chance else "",
    ]


def _slips(fitted: FittedBlunder, evidence: Evidence) -> str:
    rate = Figure().at(fitted.rate.value, fitted.rate.low, fitted.rate.high)
    told = quoted(evidence.scale(_BLUNDERS.label, _BLUNDERS), "people", rate)
    return f"They slip as often as a bot that blunders {told} of the time, such as {fitted.spec}."


def _by_outcomes(ranking: Ranking) -> list[str]:
    best, *others = ranking.candidates
    figures = phrases.listed([the(label) for label in ranking.labels])
    return [
        f"By the outcomes alone, the nearest bot is {best.bot}: {_option(best.bot)}.",
        f"That goes by {figures}.",
        _not_apart("These games", [each.bot for each in others if each.close]),
        "Even its games come out clearly unlike these people’s." * (not ranking.fits),
    ]


def _beside_choices(bot: str, ranking: Ranking) -> str:
    close = [each.bot for each in ranking.candidates if each.close]
    if close == [bot]:
        return "The outcomes point to it too."
    if bot in close:
        return "The outcomes fit it too, but cannot single it out."
    return f"The outcomes, which tell less, are nearest to {close[0]}."


def _not_apart(what: str, bots: Sequence[str]) -> str:
    if not bots:
        return f"{what} tell it from every other that was tried."
    return f"{what} cannot tell it from {phrases.listed(bots, _MOST_NAMED, 'or')}."


def _option(bot: str) -> str:
    return f"give studies --bot {shell.quoted(bot)}"
