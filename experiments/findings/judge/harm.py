"""Which findings are faults of the game, and how much each matters to a designer."""

import math
from collections.abc import Sequence
from dataclasses import replace

from ballast.experiments.findings.judge.judgement import Judgement, View
from ballast.experiments.findings.measure.effects import (
    Dominance,
    Duel,
    Effect,
    Exploit,
    Gain,
    Level,
    Nudge,
    Shift,
    Tier,
)
from ballast.experiments.findings.measure.scope import SHARE_MARGIN
from ballast.experiments.statistics.estimates import ALPHA
from ballast.experiments.statistics.measures import POINTS, SHARE
from ballast.experiments.studies.ranges import Target

# The topics whose claim is that something is wrong.
FAULTS = ("fairness", "completion", "draws", "waste", "length", "dominance", "factions", "matchups", "runaway")
_REWARD_FOR_SKILL = 0.1  # the score over even to aim at for the best level against the worst, where they are even
_VITAL = 0.9  # the share of its score that a bot loses with a verb that it cannot do without
_KEYS_NAMED = 3
_WAITING_WINS = 6.0  # outweighs any other fault, as every other figure is of play that good players would give up
_OVER_ITS_CEILING = 0.9  # the interest of an effect on a game's own metric that is a fault in some variant
_ANOTHERS_RESULT = 1.5  # and of one on a side or a faction other than the headline's

# A topic's weight, and the distance from the null at which its figure is as telling as it can be.
_TOPICS = {
    "target": (3.0, 0.0), "break_even": (2.5, 0.0), "completion": (1.7, 0.4), "length": (1.6, 0.3),
    "fairness": (1.5, 0.3), "dominance": (1.4, 0.3), "waste": (1.1, 0.3), "worth": (0.8, 0.4), "ruling": (0.8, 0.0),
    "interaction": (0.6, 0.0), "skill": (0.6, 0.5), "reliance": (0.5, 0.4), "luck": (0.4, 1.0),
    "draws": (1.6, 0.4), "factions": (1.55, 0.3), "matchups": (1.0, 0.4), "runaway": (1.2, 0.15),
    "difficulty": (1.6, 0.0), "exploit": (0.9, 0.3),
}  # fmt: skip


def worst_view(judged: Judgement) -> View:
    """The figure that lies farthest from the null, of the study's own and those that disagree with it."""
    effect = judged.effect
    views = [View(effect.players, judged.value, judged.ends, entries=effect.entries)]
    views += [each for each in judged.views if each.agrees is False and math.isfinite(each.value)]
    return max(views, key=lambda each: _gap(effect, each.value))


def _gap(effect: Effect, value: float) -> float:
    return (value - effect.null) * effect.side if effect.side else abs(value - effect.null)


def is_vital(effect: Gain) -> bool:
    return effect.topic == "reliance" and effect.estimate.value > _VITAL * effect.whole


def is_problem(judged: Judgement) -> bool:
    """Whether some bot's games clearly show a fault, and one that is large enough to matter."""
    effect = judged.effect
    if judged.standing:
        return judged.standing == "missed" or judged.holds is False
    if isinstance(effect, Exploit):  # that a bot can be beaten is its own fault, but that waiting beats it is not
        return matters(judged) and effect.stalls and effect.entries[0].scoring.has_rivals
    if isinstance(effect, Gain):  # a gift that harms, or an action that is a trap
        return judged.status == "established" and judged.value < -effect.margin
    if isinstance(effect, Duel) and effect.overall:
        return judged.status == "ruled_out" or (judged.status == "established" and judged.value < effect.null)
    if effect.topic not in FAULTS or effect.tier is None or (isinstance(effect, Dominance) and not effect.of_styles):
        return False
    return matters(judged) and not (isinstance(effect, Level) and effect.owed_to)


def is_good(judged: Judgement) -> bool:
    effect = judged.effect
    if isinstance(effect, Duel) and effect.overall:
        return judged.status == "established" and judged.value > effect.null
    if judged.standing:
        return judged.verdict == "met"
    return effect.topic in FAULTS and effect.tier is not None and judged.status != "uncertain" and judged.slight


def matters(judged: Judgement) -> bool:
    """Whether it is shown to be there, for some bot at least, and looks larger than the margin."""
    shown = judged.own == "established" or judged.holds is False
    return shown and _gap(judged.effect, worst_view(judged).value) > judged.effect.margin


def weight(judged: Judgement) -> float:
    """Orders findings. A problem's is its harm: the weight of its kind, by how far it is off."""
    effect = judged.effect
    kind, scale = _TOPICS.get(effect.topic, (1.0, 0.0))
    scale *= effect.measure.unit != POINTS  # points have no scale but their margin
    if isinstance(effect, Shift) and effect.topic == "effect":
        kind = _interest(effect)
    elif isinstance(effect, Duel) and effect.overall:
        kind = 2.0 if is_problem(judged) else 0.9
    elif isinstance(effect, Exploit) and is_problem(judged):
        kind = _WAITING_WINS
    elif isinstance(effect, Gain) and (effect.idle or is_vital(effect)):
        kind = 0.1  # that a game cannot be won without moving is no news
    if effect.tier is None or not effect.estimate.known:
        return 0.5 * kind
    size = min(1.0, max(0.0, _gap(effect, worst_view(judged).value)) / (scale or 10 * effect.margin))
    if matters(judged) or is_problem(judged):
        return kind * (1 + 2 * size) * (0.8 if judged.holds is False else 1.0)
    return kind * {"uncertain": 0.6 + size / 2, "established": 0.8}.get(judged.status, 0.7)


def is_telling(judged: Judgement) -> bool:
    """Whether a key's effect is on something that a designer tunes for, and not on a detail of play."""
    effect = judged.effect
    disputed_detail = judged.holds is False and effect.tier == Tier.OTHER
    return isinstance(effect, Shift) and _interest(effect) >= _OVER_ITS_CEILING and not disputed_detail


def _interest(shift: Shift) -> float:
    """A game's own counts often follow from a key by arithmetic, and a quantile mostly repeats the mean."""
    measure = shift.measure
    if shift.tier != Tier.OTHER:
        return 4.0 if shift.tier == Tier.ASKED else 1.8 if measure.score else 1.4
    if measure.whose:
        return _ANOTHERS_RESULT
    if measure.at_most is not None and any(each.value > measure.at_most for _, each in shift.levels):
        return _OVER_ITS_CEILING
    return 0.1 if measure.quantile else 0.7 if measure.unit == SHARE else 0.3


def cure(judged: Judgement) -> tuple[int, Target] | None:
    """For a problem: whether its figure should go up (1) or down (-1), and the target that a tuning would take."""
    effect = judged.effect
    if not is_problem(judged) or effect.read is None:
        return None
    if isinstance(effect, Dominance):
        return -1, Target("dominance", None, round(effect.null + effect.margin, 3))
    if isinstance(effect, Duel):
        size = effect.margin / SHARE_MARGIN if effect.measure.unit == POINTS else 1
        return 1, Target("skill", round(effect.null + _REWARD_FOR_SKILL * size, 3), None)
    if isinstance(effect, Gain):
        return 1, Target(effect.measure.name, -round(effect.margin, 3), None)
    if effect.side:
        return -1, Target(effect.measure.name, None, round(effect.null, 3))
    low, high = (round(effect.null + way * effect.margin, 3) for way in (-1, 1))
    return (1 if worst_view(judged).value < effect.null else -1), Target(effect.measure.name, low, high)


def with_nudges(judged: Judgement, nudges: Sequence[Nudge] | None) -> Judgement:
    """Keep the keys that clearly move it, allowing for how many were tried, or if none does, the likeliest."""
    if nudges is None:
        return judged
    clear = [each for each in nudges if math.prod(each.change.interval(ALPHA / each.tried)) > 0]
    return replace(judged, nudges=[(each, bool(clear)) for each in (clear or nudges)[:_KEYS_NAMED]])
