"""What may be wrong with each card, as effects to be judged."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import partial

from ballast.experiments.findings.measure.cards.inquiry import Inquiry
from ballast.experiments.findings.measure.cards.trials import ROLE
from ballast.experiments.findings.measure.cards.uptake import SELDOM
from ballast.experiments.findings.measure.effects import Effect, Tier
from ballast.experiments.schema.cards import Fault
from ballast.experiments.statistics.estimates import Estimate
from ballast.experiments.statistics.measures import SHARE, Measure

TAKEN = Measure("taken", "share of offers that are taken", "Of the decisions with it on offer.", SHARE)
PREFERRED = Measure("preferred", "share of choices between them that go to it", "Where both are on offer.", SHARE)
_OWED = 0.6  # of the lesser ban of a pair, which must come of the other card's being there
_SHUNNED = 0.2  # below a half, in choices between a card and its betters


@dataclass(frozen=True, kw_only=True)
class Suspicion(Effect):
    """`estimate` is the figure that would show the fault, which is not always the card's ban."""

    fault: Fault
    others: tuple[str, ...] = ()  # its partner, or those that outdo it
    adapted: Estimate | None = None  # the same figure, of a bot that has learnt to do without the card
    alone: tuple[Estimate, ...] = ()  # of a pair: what each one's ban costs a side that is banned from the other


def suspicions(inquiry: Inquiry, ban: Callable[[str], Measure]) -> Iterator[Suspicion]:
    suspicion, usage = partial(Suspicion, topic=ROLE, players=inquiry.base.bots[0]), inquiry.usage
    for name in inquiry.suspects if inquiry.cards.meant_level else ():
        card, adapted = inquiry.listed[name], inquiry.adapted.get(name)
        if excess := inquiry.excess(card, inquiry.retested[name,]):
            yield suspicion(
                fault="strong", subject=name, measure=ban(name), estimate=excess, tier=Tier.MAIN, side=1, change=True,
                margin=inquiry.margin(card), adapted=adapted and inquiry.excess(card, adapted),
            )  # fmt: skip
    for name, partner in inquiry.pairs:
        one, other, both = (inquiry.retested[names] for names in ((name,), (partner,), (name, partner)))
        yield suspicion(
            fault="pair", subject=name, others=(partner,), measure=ban(name), estimate=one + other - both, side=1,
            tier=Tier.MAIN, change=True, alone=(both - other, both - one),
            margin=max(inquiry.margin(inquiry.listed[name]), _OWED * min(one.value, other.value)),
        )  # fmt: skip
    seldom = [card for card in inquiry.listed.values() if inquiry.uptake.is_seldom(card)]
    for card in seldom:
        usual = inquiry.uptake.usual(card)
        yield suspicion(
            fault="dud", subject=card.name, measure=TAKEN, estimate=usage.taken[usage.index[card.name]], null=usual,
            tier=Tier.OTHER, side=-1, margin=(1 - SELDOM) * usual, picked_from=len(inquiry.listed) / len(seldom),
        )  # fmt: skip
    sound = {name: inquiry.sound_betters(name) for name in inquiry.betters}
    shares = {name: usage.preference(name, betters) for name, betters in sound.items() if betters}
    shunned = [name for name, share in shares.items() if share.value < 0.5 - _SHUNNED]
    for name in shunned:
        yield suspicion(
            fault="outdone", subject=name, others=tuple(sound[name]), measure=PREFERRED, estimate=shares[name],
            null=0.5, tier=Tier.OTHER, side=-1, margin=_SHUNNED, picked_from=len(shares) / len(shunned),
        )  # fmt: skip
