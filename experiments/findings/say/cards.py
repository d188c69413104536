"""Sentences on cards. Each card that was banned has a finding, whose figure is its ban."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from ballast.experiments.findings.judge.cards import Charge
from ballast.experiments.findings.judge.judgement import Judgement, stated_ends
from ballast.experiments.findings.measure.cards.claims import PREFERRED, TAKEN, Suspicion
from ballast.experiments.findings.measure.cards.inquiry import Inquiry
from ballast.experiments.findings.measure.cards.price_search import Pricing
from ballast.experiments.findings.measure.cards.trials import ROLE
from ballast.experiments.findings.measure.probes import banned_one
from ballast.experiments.findings.say import phrases
from ballast.experiments.findings.say.evidence import Evidence
from ballast.experiments.schema.findings import Finding
from ballast.experiments.statistics.estimates import ALPHA, Estimate
from ballast.experiments.statistics.measures import SHARE, Measure
from ballast.sim.cards import Listed


def named(name: str) -> str:
    return f"“{name}”"


@dataclass(frozen=True)
class CardVoice:
    inquiry: Inquiry
    ban_of: Callable[[str], Measure]
    charges: Mapping[str, Charge]
    judged: Sequence[Judgement]
    pricings: Mapping[str, Pricing]

    def finding(self, name: str) -> Finding:
        card, ban, charge, evidence = (
            self.inquiry.listed[name],
            self.inquiry.ban(name),
            self.charges.get(name),
            Evidence(),
        )
        doubt = not charge and self._looks_strong(name)
        if charge:
            text = phrases.sentences(self._charged(card, charge, evidence), self._price(card, evidence))
        elif doubt:
            text = f"{named(name)} may be too strong: {self._loss(card, evidence)}{self._typical(card, evidence)}. "
            text += "More games or more effort may tell."
        else:
            text = f"For {named(name)}, {self._loss(card, evidence)}{self._typical(card, evidence)}."
        unfinished = ban.unfinished if ban else self.inquiry.usage.unfinished
        if unfinished >= phrases.SHOWN_UNFINISHED:
            text += f" {evidence.fact('Unfinished', phrases.unfinished_aside(unfinished))}"
        found = Finding(
            topic=ROLE, subject=name, metric=self.ban_of(name).name, text=text, evidence=evidence.written(),
            status="established" if charge else "uncertain" if doubt else "measured", established=bool(charge),
            problem=bool(charge) and self.inquiry.cards.meant_level, unfinished=unfinished,
            label=charge.fault if charge else None, against=next(iter(charge.others), None) if charge else None,
        )  # fmt: skip
        return found.at(ban.value, *ban.interval()) if ban else found

    def _looks_strong(self, name: str) -> bool:
        claims = (each.effect for each in self.judged if isinstance(each.effect, Suspicion))
        own = (each for each in claims if (each.fault, each.subject) == ("strong", name))
        return any((each.adapted or each.estimate).value > each.margin for each in own)

    @property
    def _who(self) -> str:
        return banned_one(self.inquiry.usage.entry.scoring)

    def _charged(self, card: Listed, charge: Charge, evidence: Evidence) -> str:
        name, judged = named(card.name), charge.judged
        if charge.fault == "strong":
            point = f"{name} is too strong: {self._loss(card, evidence)}{self._typical(card, evidence)}."
            return phrases.sentences(point, self._uptake(card, evidence))
        if charge.fault == "pair":
            assert charge.alone
            partner = evidence.fact("Partner", named(charge.others[0]))
            alone = self._quote(card, f"without {charge.others[0]} too", charge.alone, evidence)
            return (
                f"{name} is strong only together with {partner}: {self._loss(card, evidence)}. To {self._who} that "
                f"may not use {partner} either, it is worth {alone}."
            )
        lost = f" {phrases.capital(self._loss(card, evidence))}." if self.inquiry.ban(card.name) else ""
        if charge.fault == "dud":
            return f"{name} is hardly ever worth taking. {self._uptake(card, evidence)}{lost}"
        betters = evidence.fact("Outdone by", phrases.listed([named(each) for each in charge.others], 3))
        share = evidence.scale(PREFERRED.label, PREFERRED, line=0.5).quote(
            card.name, judged.value, stated_ends(judged.effect, judged.effect.estimate, ALPHA)
        )
        return (
            f"{name} is outdone in every way by {betters}: it costs no less, and none of its numbers is higher. "
            f"Where a side takes one or the other, it takes this one {share} of the time.{lost}"
        )

    def _quote(self, card: Listed, label: str, ban: Estimate, evidence: Evidence) -> str:
        return evidence.scale(f"loss by a ban of {card.name}", self.ban_of(card.name), line=0.0).estimate(label, ban)

    def _loss(self, card: Listed, evidence: Evidence) -> str:
        ban = self.inquiry.ban(card.name)
        assert ban
        of_what = " of win rate" * (self.ban_of(card.name).unit == SHARE)
        lacks = "lacks it" if card.without else "may not use it"
        adapted = ", even after learning to do without" * (card.name in self.inquiry.adapted)
        alone, lost = (
            " alone" * self.inquiry.usage.entry.scoring.has_rivals,
            self._quote(card, "as it stands", ban, evidence),
        )
        return f"{self._who} that{alone} {lacks} loses {lost}{of_what}{adapted}"

    def _typical(self, card: Listed, evidence: Evidence) -> str:
        typical, noun = self.inquiry.typical(card.group), self.inquiry.cards.noun
        if not typical:
            return ""
        return f"; for a typical {noun} that is {self._quote(card, f'a typical {noun}', typical, evidence)}"

    def _uptake(self, card: Listed, evidence: Evidence) -> str:
        usage, usual = self.inquiry.usage, self.inquiry.uptake.usual(card)
        taken = usage.taken[usage.index[card.name]]
        if not (taken.known and usual == usual):
            return ""
        share = evidence.scale(TAKEN.label, TAKEN, line=usual).estimate("as it stands", taken)
        usually = evidence.fact("Usual for its like", phrases.amount(usual, SHARE, 0))
        return f"When on offer it is taken {share} of the time, where about {usually} is usual for its like."

    def _price(self, card: Listed, evidence: Evidence) -> str:
        pricing, charge = self.pricings.get(card.name), self.charges[card.name]
        if not (pricing and pricing.final):
            return (
                ""
                if charge.leads or charge.others[0] not in self.pricings
                else f"Only the cost of {named(charge.others[0])} was varied."
            )
        final, cost = pricing.final, evidence.fact("Cost", f"{pricing.best:g}")
        figures = [f"it is taken {evidence.scale(TAKEN.label, TAKEN).estimate(f'at {cost}', final.taken)} of the time"]
        figures = figures if final.taken.known else ["no side could ever take it"]
        figures += [f"its ban costs {self._quote(card, f'at {cost}', final.ban, evidence)}"] if final.ban else []
        trained = " with a bot trained at that price" * bool(self.inquiry.usage.entry.trainings)
        there = f"in fresh games{trained}, {phrases.listed(figures)}"
        if pricing.confirmed:
            return f"A fair cost is {cost}, not {evidence.fact('Present cost', f'{card.cost:g}')}: {there}."
        if final.in_line:
            return f"A cost of {cost} looks fair, but the figures are too rough to confirm it: {there}."
        return f"No fair cost was found. The nearest that was tried is {cost}, and it is still out of line: {there}."
