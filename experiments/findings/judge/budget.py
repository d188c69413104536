"""One budget of error for a whole study.

A study may establish something that is not so at most 5% of the time, and rule out something that matters at most 5% of
the time, however many things it tests (Bonferroni's rule). What was asked gets the largest part, and the few main
claims the next, so that the many lesser ones do not drown them.
"""

from collections import Counter
from collections.abc import Iterable

from ballast.experiments.findings.judge.break_even import judge_break_even
from ballast.experiments.findings.judge.claims import judge_claim, judge_figure
from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.judge.targets import judge_target
from ballast.experiments.findings.measure.effects import BreakEven, Effect, Reading, Tier
from ballast.experiments.statistics.estimates import ALPHA

PARTS = {Tier.ASKED: 0.5, Tier.MAIN: 0.3, Tier.OTHER: 0.2}


def judge(effects: Iterable[Effect], budget: float = ALPHA) -> list[Judgement]:
    effects = [each for each in effects if each.estimate.known or each.tier is None or isinstance(each, Reading)]
    alphas = shared_out((each.tier for each in effects), budget)
    return [_judge(each, alphas[each.tier]) if each.tier else judge_figure(each) for each in effects]


def shared_out(tiers: Iterable[Tier | None], budget: float = ALPHA) -> dict[Tier, float]:
    """The chance of error for each test of a tier. The parts of tiers that have nothing to test go to the others."""
    sizes = Counter(filter(None, tiers))
    whole = sum(PARTS[tier] for tier in sizes)
    return {tier: budget * PARTS[tier] / whole / size for tier, size in sizes.items()}


def _judge(effect: Effect, alpha: float) -> Judgement:
    if isinstance(effect, Reading):
        return judge_target(effect, alpha)
    return judge_break_even(effect, alpha) if isinstance(effect, BreakEven) else judge_claim(effect, alpha)
