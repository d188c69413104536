"""The cost at which each card comes into line. All are moved at once, so that one training serves for them all."""

import math
import statistics
from collections.abc import Collection, Mapping, Sequence
from dataclasses import replace

from ballast.experiments.findings.measure.cards.inquiry import CONFIRMING, PRICING, RETEST_GAMES, Inquiry
from ballast.experiments.findings.measure.cards.paper import cost_by_formula, outdone_by, unit_of
from ballast.experiments.findings.measure.cards.price_search import Pricing, Trial
from ballast.experiments.findings.measure.cards.uptake import Uptake
from ballast.experiments.running.cells import Cell
from ballast.experiments.schema.cards import Fault
from ballast.experiments.statistics.estimates import ALPHA, Estimate, mean_of
from ballast.sim.cards import Listed

_MOST_ROUNDS = 4
_FIRST_JUMP, _OF_A_PAIR = 0.45, 0.8  # of a middling cost
_ROUND_GAMES = 0.75  # as a part of the study's
# A card is dearer than it need be if its odds of being taken are under half the usual. That it is taken eagerly says
# less, as any dear card is once it can be afforded, so only its ban can show it to be too cheap.
_SHUNNED, _NEARLY_OVER = math.log(0.5), 0.75
_MOST_CHEAPENED_BANS = 8


class Pricer:
    def __init__(self, inquiry: Inquiry, faults: Mapping[str, Fault], named: Collection[str], quick_bot: str) -> None:
        """`named` has the partners of pairs too. `quick_bot` plays the search, and the audit's own confirms it."""
        self._inquiry, self._quick_bot = inquiry, quick_bot
        self._sound = [card for name, card in inquiry.listed.items() if name not in named]
        cards = [inquiry.listed[name] for name in faults if inquiry.listed[name].cost_key]
        self.pricings = [Pricing(card, faults[card.name], unit_of(self._costs(card))) for card in cards]

    def _costs(self, card: Listed) -> list[float]:
        return [e.cost for e in self._inquiry.listed.values() if e.group == card.group and e.cost is not None]

    def run(self) -> None:
        inquiry = self._inquiry
        for each in self.pricings:
            assert each.card.cost is not None
            ban, typical = inquiry.ban(each.card.name), inquiry.typical(each.card.group)
            first = self._trial(each, each.card, inquiry.uptake, ban, typical)
            pressure = each.way * max(each.way * first.pressure, 1)
            each.tried[each.card.cost] = replace(first, in_line=False, pressure=pressure)
        for number in range(_MOST_ROUNDS):
            if not (moved := {e.card.name: cost for e in self.pricings if (cost := self._next(e)) is not None}):
                break
            inquiry.trials.stage(f"Trying other prices, round {number + 1}")
            costs = {each.card.name: each.best for each in self.pricings} | moved
            cell = replace(self._cell(costs), bots=(self._quick_bot,), deals=PRICING)
            going = [each for each in self.pricings if each.card.name in moved]
            for each, trial in zip(going, self._measure(cell, costs, going, _ROUND_GAMES), strict=True):
                each.tried[moved[each.card.name]] = trial
        self.pricings = [each for each in self.pricings if len(each.tried) > 1]
        if self.pricings:
            inquiry.trials.stage("Confirming the prices on fresh games")
            costs = {each.card.name: each.best for each in self.pricings}
            found = self._measure(replace(self._cell(costs), deals=CONFIRMING), costs, self.pricings, RETEST_GAMES)
            for each, trial in zip(self.pricings, found, strict=True):
                each.final = trial

    def _next(self, pricing: Pricing) -> float | None:
        """The first try is what its numbers cost on the other cards, if that lies the right way."""
        card, part = pricing.card, _OF_A_PAIR if pricing.fault == "pair" else _FIRST_JUMP
        jump = pricing.way * (cost_by_formula(card, self._sound) - (card.cost or 0))
        if pricing.fault == "pair" or not jump > pricing.step / 2:
            jump = part * statistics.median(map(abs, self._costs(card)))
        cost = pricing.next_cost(jump)
        while cost is not None and cost not in pricing.tried:
            if self._inquiry.trials.allows(self._cell({card.name: cost})):
                return cost
            cost = round(cost - pricing.way * pricing.step, 6)
        return None

    def changes(self, costs: Mapping[str, float]) -> dict[str, float]:
        cards = (self._inquiry.listed[name] for name in costs)
        return {str(card.cost_key): costs[card.name] for card in cards if costs[card.name] != card.cost}

    def _cell(self, costs: Mapping[str, float]) -> Cell:
        return replace(self._inquiry.base, changes=self.changes(costs))

    def _measure(self, cell: Cell, costs: Mapping[str, float], wanted: Sequence[Pricing], part: float) -> list[Trial]:
        """Once a broken card is mended the others matter more, so a few of them are banned again."""
        inquiry = self._inquiry
        cards = {name: replace(card, cost=costs.get(name, card.cost)) for name, card in inquiry.listed.items()}
        usage = inquiry.trials.census(cell, math.ceil(inquiry.counted * part / 2), list(cards), {})
        uptake = Uptake(usage, list(cards.values()))
        dearer, cheaper = ([each.card for each in wanted if each.way == way] for way in (1, -1))
        middling = {each.card.group: inquiry.middling(each.card.group, costs) for each in wanted}
        banned = [*dearer, *cheaper[:_MOST_CHEAPENED_BANS], *(card for some in middling.values() for card in some)]
        bans = inquiry.trials.bans(cell, [[card] for card in banned], inquiry.games(part))
        typical = {group: mean_of([bans[e.name,] for e in some]) for group, some in middling.items() if some}
        return [
            self._trial(each, cards[each.card.name], uptake, bans.get((each.card.name,)), typical.get(each.card.group))
            for each in wanted
        ]

    def _trial(
        self, pricing: Pricing, card: Listed, uptake: Uptake, ban: Estimate | None, typical: Estimate | None
    ) -> Trial:
        inquiry, gap, over, is_sure, is_shown = self._inquiry, uptake.gap(card), 0.0, False, False
        if ban and typical and ban.known and typical.known:
            excess, margin = ban - typical + min(typical.value, 0), max(inquiry.margin(card), typical.value)
            over, is_sure = excess.value / margin, excess.sure_interval(2 * ALPHA)[1] <= margin
            is_shown = excess.interval()[0] > 0
        betters = inquiry.sound_betters(card.name)
        is_weak = uptake.is_seldom(card) or bool(outdone_by([card], [inquiry.listed[name] for name in betters]).any())
        if pricing.fault == "pair":  # it is rightly seldom taken without its partner
            gap, is_weak = 0.0, False
        is_weak = is_weak or uptake.is_out_of_reach(card)
        over = over if is_shown or not is_weak else 0.0  # a card that is hardly used has a high ban only by chance
        in_line = over <= 1 and not is_weak
        pressure = over if over > _NEARLY_OVER else min(gap, -1.0) if is_weak else gap if gap < _SHUNNED else 0.0
        taken = uptake.usage.taken[uptake.usage.index[card.name]]
        return Trial(taken, ban, in_line, is_sure, pressure)
