"""The cost at which each card comes into line. All are moved at once, so that one training serves for them all."""

import math
import statistics
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from ballast.experiments.findings.measure.cards.inquiry import CONFIRMING, PRICING, RETEST_GAMES, Inquiry
from ballast.experiments.findings.measure.cards.paper import outdoes
from ballast.experiments.findings.measure.cards.uptake import Uptake
from ballast.experiments.running.cells import Cell
from ballast.experiments.schema.cards import Fault
from ballast.experiments.statistics.estimates import ALPHA, Estimate
from ballast.sim.cards import Listed
from ballast.sim.errors import InputError

_MOST_ROUNDS = 4
_FIRST_JUMP = 0.35  # of a middling cost
_ROUND_GAMES = 0.75  # as a part of the study's
_MOST_CHEAPENED_BANS = 8


@dataclass(frozen=True)
class Trial:
    """A card at one cost."""

    taken: Estimate
    usual: float
    ban: Estimate | None
    in_line: bool
    pressure: float  # above 0 if the cost should rise; near 0 where the card is taken as readily as its like


@dataclass
class Pricing:
    card: Listed
    fault: Fault
    step: float
    tried: dict[float, Trial] = field(default_factory=dict)
    final: Trial | None = None  # at the best cost, on fresh games
    confirmed: bool = False

    @property
    def way(self) -> int:
        return 1 if self.fault in ("strong", "pair") else -1

    @property
    def best(self) -> float:
        """Of those in line, the most ordinary. A card of a pair is rightly seldom taken, so there it is the least."""
        costs = [cost for cost in self.tried if cost != self.card.cost] or list(self.tried)
        if fine := [cost for cost in costs if self.tried[cost].in_line]:
            return min(fine, key=lambda cost: cost if self.fault == "pair" else abs(self.tried[cost].pressure))
        return min(costs, key=lambda cost: (abs(self.tried[cost].pressure), -self.way * cost))

    def next_cost(self, jump: float) -> float | None:
        """Where the pressure should vanish, by a line through the nearest two trials. None once that is known."""
        costs = sorted(self.tried, key=lambda cost: self.way * cost)
        push = [self.way * self.tried[cost].pressure for cost in costs]
        beyond = next((at for at in range(1, len(costs)) if push[at] <= 0), None)
        if beyond:
            near, far = costs[beyond - 1], costs[beyond]
            steps, part = round(abs(far - near) / self.step), push[beyond - 1] / (push[beyond - 1] - push[beyond])
            if steps < 2 or (round(part * steps) == steps and self.tried[far].in_line):
                return None
            return self._moved(near, min(max(round(part * steps), 1), steps - 1))
        if len(costs) > 1:
            last, eased = abs(costs[-1] - costs[-2]), push[-2] - push[-1]
            jump = min(1.5 * last, last * push[-1] / eased) if eased > 0 else 1.5 * last
            if jump < self.step / 2 and self.tried[costs[-1]].in_line:
                return None
        cost = self._moved(costs[-1], max(1, round(jump / self.step)))
        return None if cost in self.tried else cost

    def _moved(self, cost: float, steps: int) -> float:
        moved = round(cost + self.way * steps * self.step, 6)
        return max(moved, min(cost, 0))


class Pricer:
    def __init__(self, inquiry: Inquiry, faults: Mapping[str, Fault], quick_bot: str) -> None:
        """The search is played by `quick_bot`, and the result is confirmed by the audit's own."""
        self._inquiry, self._quick_bot = inquiry, quick_bot
        cards = [inquiry.listed[name] for name in faults if inquiry.listed[name].cost_key]
        self.pricings = [Pricing(card, faults[card.name], _step(self._costs(card))) for card in cards]

    def _costs(self, card: Listed) -> list[float]:
        return [e.cost for e in self._inquiry.listed.values() if e.group == card.group and e.cost is not None]

    def run(self) -> None:
        inquiry = self._inquiry
        for each in self.pricings:
            assert each.card.cost is not None
            first = self._trial(each, each.card, inquiry.uptake, inquiry.ban(each.card.name))
            each.tried[each.card.cost] = replace(
                first, in_line=False, pressure=each.way * max(each.way * first.pressure, 1)
            )
        for number in range(_MOST_ROUNDS):
            if not (moved := {e.card.name: cost for e in self.pricings if (cost := self._next(e)) is not None}):
                break
            inquiry.trials.stage(f"Trying other prices, round {number + 1}")
            costs = {each.card.name: each.best for each in self.pricings} | moved
            cell = replace(self._cell(costs), bots=(self._quick_bot,), deals=PRICING)
            going = [each for each in self.pricings if each.card.name in moved]
            found = self._measure(cell, costs, going, [each for each in going if each.way > 0], _ROUND_GAMES)
            for each, trial in zip(going, found, strict=True):
                each.tried[moved[each.card.name]] = trial
        self.pricings = [each for each in self.pricings if len(each.tried) > 1]
        if self.pricings:
            self._confirm()

    def _next(self, pricing: Pricing) -> float | None:
        cost = pricing.next_cost(_FIRST_JUMP * statistics.median(map(abs, self._costs(pricing.card))))
        while cost is not None and cost not in pricing.tried:
            try:
                self._inquiry.trials.entry(self._cell({pricing.card.name: cost}))
                return cost
            except InputError:  # the game does not allow it, so try nearer
                cost = round(cost - pricing.way * pricing.step, 6)
        return None

    def _confirm(self) -> None:
        inquiry, costs = self._inquiry, {each.card.name: each.best for each in self.pricings}
        inquiry.trials.stage("Confirming the prices on fresh games")
        dearer, cheaper = ([each for each in self.pricings if each.way == way] for way in (1, -1))
        cell, banned = replace(self._cell(costs), deals=CONFIRMING), [*dearer, *cheaper[:_MOST_CHEAPENED_BANS]]
        found = self._measure(cell, costs, self.pricings, banned, RETEST_GAMES)
        for each, trial in zip(self.pricings, found, strict=True):
            excess = trial.ban and inquiry.excess(each.card, trial.ban)
            is_below = not excess or excess.sure_interval(2 * ALPHA)[1] <= inquiry.margin(each.card)
            each.final, each.confirmed = trial, trial.in_line and is_below

    def changes(self, costs: Mapping[str, float]) -> dict[str, float]:
        cards = (self._inquiry.listed[name] for name in costs)
        return {str(card.cost_key): costs[card.name] for card in cards if costs[card.name] != card.cost}

    def _cell(self, costs: Mapping[str, float]) -> Cell:
        return replace(self._inquiry.base, changes=self.changes(costs))

    def _measure(
        self, cell: Cell, costs: Mapping[str, float], wanted: Sequence[Pricing], banned: Sequence[Pricing], part: float
    ) -> list[Trial]:
        inquiry = self._inquiry
        cards = {name: replace(card, cost=costs.get(name, card.cost)) for name, card in inquiry.listed.items()}
        usage = inquiry.trials.census(cell, math.ceil(inquiry.counted * part / 2), list(cards), {})
        uptake = Uptake(usage, list(cards.values()))
        bans = inquiry.trials.bans(cell, [[each.card] for each in banned], inquiry.games(part))
        return [self._trial(each, cards[each.card.name], uptake, bans.get((each.card.name,))) for each in wanted]

    def _trial(self, pricing: Pricing, card: Listed, uptake: Uptake, ban: Estimate | None) -> Trial:
        inquiry, gap = self._inquiry, uptake.gap(card)
        excess = ban and inquiry.excess(card, ban)
        over = excess.value / inquiry.margin(card) if excess else 0.0
        betters = inquiry.betters.get(card.name, frozenset()).difference(inquiry.suspects)
        is_weak = uptake.is_seldom(card) or any(outdoes(inquiry.listed[name], card) for name in betters)
        if pricing.fault == "pair":
            in_line, pressure = over <= 0.5, over - 0.5
        else:
            in_line, pressure = over <= 1 and not is_weak, max(gap, 1) if over > 1 else min(gap, -1) if is_weak else gap
        return Trial(uptake.usage.taken[uptake.usage.index[card.name]], uptake.usual(card), ban, in_line, pressure)


def _step(costs: Sequence[float]) -> float:
    """The designer's own unit: 1, or 50 where all costs are in fifties, or 0.5 where some are in halves."""
    if all(isinstance(cost, int) for cost in costs):
        unit = math.gcd(*map(int, costs))
        return unit if unit and unit % 5 == 0 and len(set(costs)) > 2 else 1
    return math.gcd(100, *(round(100 * cost) for cost in costs)) / 100
