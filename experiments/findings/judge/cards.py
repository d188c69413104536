"""Which cards are named, and for what. A card is named for one fault, the one that explains the others."""

from collections.abc import Sequence
from dataclasses import dataclass

from ballast.experiments.findings.judge.harm import matters
from ballast.experiments.findings.judge.judgement import Judgement
from ballast.experiments.findings.measure.cards.claims import Suspicion
from ballast.experiments.schema.cards import Fault
from ballast.experiments.statistics.estimates import ALPHA, Estimate

_LEFT = 0.5  # of its excess, which a card may keep without its partner and still owe its strength to the pair


@dataclass(frozen=True)
class Charge:
    fault: Fault
    judged: Judgement
    others: tuple[str, ...] = ()
    alone: Estimate | None = None  # its ban, for a side that may not use its partner either
    leads: bool = True  # of a pair, it is the one whose cost is to change


def charges(judged: Sequence[Judgement]) -> dict[str, Charge]:
    """By card, the gravest first."""
    shown = [(each, each.effect) for each in judged if isinstance(each.effect, Suspicion) and _is_shown(each)]
    strong = {str(effect.subject): each for each, effect in shown if effect.fault == "strong"}
    found = {name: Charge("strong", each) for name, each in sorted(strong.items(), key=lambda pair: -pair[1].value)}
    for each, effect in shown:
        names = str(effect.subject), *effect.others
        if effect.fault != "pair":
            found.setdefault(names[0], Charge(effect.fault, each, effect.others))
        elif not strong.keys().isdisjoint(names):
            owing = [
                (name, partner, alone)
                for name, partner, alone in zip(names, names[::-1], effect.alone, strict=True)
                if name not in strong or (found[name].fault == "strong" and not _is_strong_alone(strong[name], alone))
            ]
            is_priced = len(owing) < len(names)  # by way of the one that is too strong by itself
            for name, partner, alone in owing:
                found[name] = Charge("pair", each, (partner,), alone, leads=not is_priced and name == names[0])
    return found


def _is_shown(judged: Judgement) -> bool:
    """The claim is made of the usual bot, whose games are many and alike. One that has adapted must bear it out."""
    assert isinstance(judged.effect, Suspicion)
    adapted = judged.effect.adapted
    holds = not adapted or (adapted.value > judged.effect.margin and adapted.sure_interval(ALPHA)[0] > 0)
    return matters(judged) and holds


def _is_strong_alone(strong: Judgement, alone: Estimate) -> bool:
    return alone.interval()[0] > max(strong.effect.margin, _LEFT * strong.value)
