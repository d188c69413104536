"""The course of an audit of cards: count, screen by bans, and test the suspects on fresh games."""

import math
from collections.abc import Collection, Sequence
from dataclasses import replace
from functools import cached_property

import numpy as np

from ballast.experiments.findings.measure.cards.paper import betters_among
from ballast.experiments.findings.measure.cards.trials import Names, Trials
from ballast.experiments.findings.measure.cards.uptake import FEWEST_PEERS, Uptake
from ballast.experiments.running.cells import Cell
from ballast.experiments.running.census import Sum
from ballast.experiments.statistics.estimates import Estimate, mean_of
from ballast.sim.cards import CardSet, Listed
from ballast.sim.engine.card_sets import as_action
from ballast.sim.protocol import MOST_BANNED

RETESTING, ADAPTING, PRICING, CONFIRMING = range(1, 5)  # the deals of each; screening has the study's own
_MOST_SCREENED = 40  # with more cards than this, only the following are
_LIKELIEST, _MIDDLING, _LEAST_TAKEN = 16, 8, 8
_MOST_SUSPECTS, _MOST_PAIRS = 6, 3
_MAY_BE_BROKEN = 3  # even in a short list, so many are left out of what is typical
_FEWEST_PASSING = 30
_COMMON = 0.5  # the share of sides that a card comes within reach of, below which its margin shrinks with it
_MOST_GROWTH = 3  # of the games, for cards that seldom come up
_SCREEN_GAMES, RETEST_GAMES = 0.6, 1.5  # as parts of the study's
_WEAKER_GAMES = 0.5
_USUAL_TURNS = 100  # with longer games than this, fewer are counted


class Inquiry:
    def __init__(
        self, trials: Trials, base: Cell, cards: CardSet, games: int, margin: float, is_compiled: bool
    ) -> None:
        self.trials, self.base, self.cards, self._games, self._margin = trials, base, cards, games, margin
        self._is_compiled = is_compiled
        self.betters = betters_among(cards.cards)
        self.screened: dict[str, Estimate] = {}
        self.retested: dict[Names, Estimate] = {}
        self.adapted: dict[str, Estimate] = {}

    def count(self, weaker: Sequence[str], turns: float) -> None:
        self.trials.stage(f"Counting how each {self.cards.noun} is used")
        self.counted = math.ceil(self._games * min(1.5, _USUAL_TURNS / max(turns, 1)))
        self.usage = self.trials.census(self.base, self.counted, list(self.cards.by_name), self.betters)
        self.listed = {name: self.cards.by_name.get(name) or as_action(name) for name in self.usage.names}
        self.uptake = Uptake(self.usage, list(self.listed.values()))
        fewer = math.ceil(_WEAKER_GAMES * min(self._games, self.counted))
        self.weaker = {
            bot: self.trials.census(replace(self.base, bots=(bot,)), fewer, self.usage.names, {}) for bot in weaker
        }

    @cached_property
    def exposure(self) -> float:
        """Below 1 where the usual card is so seldom within reach that even a broken one moves the score little."""
        reach = self.usage.within_reach()
        return min(1.0, float(np.median(reach[reach > 0])) / _COMMON) if reach.any() else 1.0

    def games(self, part: float) -> int:
        return math.ceil(part * self._games * min(_MOST_GROWTH, 1 / self.exposure))

    def margin(self, card: Listed) -> float:
        """Its ban must be this much above the typical one, and at least twice that, for it to be too strong."""
        typical = self.typical(card.group)
        return max(self._margin * self.exposure, typical.value if typical else 0.0)

    def _can_ban(self, cards: Sequence[Listed]) -> bool:
        return not self._is_compiled or 0 < sum(len(card.codes) for card in cards) <= MOST_BANNED

    def screen(self) -> None:
        """A ban leaves actions out, so it would do nothing to a card that no action names."""
        self.trials.stage(f"Banning each {self.cards.noun} in turn")
        reach, named = (self.usage.count(kind) for kind in (Sum.WITHIN_REACH, Sum.NAMED))
        met = [card for name, card in self.listed.items() if reach[self.usage.index[name]]]
        self.untestable = [
            card.name
            for card in met
            if not (card.without or (named[self.usage.index[card.name]] and self._can_ban([card])))
        ]
        self.candidates = cards = [card for card in met if card.name not in self.untestable]
        self._yardsticks = cards
        if len(cards) > _MOST_SCREENED:
            ranked = sorted(cards, key=lambda card: self._leads[card.name], reverse=True)
            middle = (len(ranked) - _MIDDLING) // 2
            self._yardsticks = ranked[middle : middle + _MIDDLING]
            seldom = sorted(filter(self.uptake.is_seldom, cards), key=self.uptake.gap)[:_LEAST_TAKEN]
            cards = list({e.name: e for e in (*ranked[:_LIKELIEST], *self._yardsticks, *seldom)}.values())
        found = self.trials.bans(self.base, [[card] for card in cards], self.games(_SCREEN_GAMES))
        self.screened = {name: ban for (name,), ban in found.items() if ban.known}

    @cached_property
    def _leads(self) -> dict[str, float]:
        """What its holders score over those who could have had it, or over all if few passed it by, by their count."""
        had, could = (each.cases[0] for each in self.usage.holders())
        leads = np.nan_to_num(
            had - np.where(self.usage.count(Sum.COULD) >= _FEWEST_PASSING, could, self.usage.mean_score)
        )
        return dict(zip(self.usage.names, leads * self.usage.count(Sum.HAD), strict=True))

    def _ranked(self, group: str) -> list[str]:
        """The cards that a group's others are held against, from the lowest ban up."""
        names = [e.name for e in self._yardsticks if e.group == group and e.name in self.screened]
        return sorted(names, key=lambda name: self.screened[name].value)

    def typical(self, group: str) -> Estimate | None:
        """The mean ban of the middle half, or less, of a group's cards, and no less than nothing."""
        peers = [self.screened[name] for name in self._ranked(group)]
        if len(peers) <= FEWEST_PEERS:
            return None
        may_be_broken = _MAY_BE_BROKEN * (self._yardsticks is self.candidates)  # which middling ones are not
        end = max(len(peers) // 4, min(may_be_broken, (len(peers) - 2) // 2))
        middle = mean_of(peers[end : len(peers) - end]).kept()
        return (middle - min(middle.value, 0.0)).unpaired()

    def middling(self, group: str, apart_from: Collection[str]) -> list[Listed]:
        """A few cards whose bans are typical."""
        names = [name for name in self._ranked(group) if name not in apart_from]
        return [self.listed[name] for name in names[max(0, len(names) - FEWEST_PEERS) // 2 :][:FEWEST_PEERS]]

    def excess(self, card: Listed, ban: Estimate) -> Estimate | None:
        typical = self.typical(card.group)
        return typical and ban - typical

    def _times_margin(self, name: str, ban: Estimate) -> float:
        excess = self.excess(self.listed[name], ban)
        return excess.value / self.margin(self.listed[name]) if excess and excess.known else -math.inf

    def retest(self) -> None:
        """Those that look too strong, alone and with their likeliest partners. Adapting can only lessen a loss."""
        self.trials.stage("Testing the suspects on fresh games")
        over = {name: self._times_margin(name, ban) for name, ban in self.screened.items()}
        self.suspects = sorted((name for name in over if over[name] > 2 / 3), key=lambda name: -over[name])
        del self.suspects[_MOST_SUSPECTS:]
        self.pairs = self._likely_pairs(over) if self.cards.meant_level else []
        singles = dict.fromkeys([*self.suspects, *(name for pair in self.pairs for name in pair)])
        banned = [[self.listed[name] for name in names] for names in (*zip(singles), *self.pairs)]
        self.retested = self.trials.bans(replace(self.base, deals=RETESTING), banned, self.games(RETEST_GAMES))
        # A ban that costs less than the full margin leaves nothing to adapt to that a training could show.
        heavy = [self.listed[name] for name in self.suspects if self._times_margin(name, self.retested[name,]) > 1]
        heavy = [card for card in heavy if self.retested[card.name,].value > self._margin and not card.without]
        if heavy and (adapter := self.trials.adapter(self.base.bots[0])):
            self.trials.stage("Training bots to do without the suspects")
            base, games = replace(self.base, deals=ADAPTING), self.games(RETEST_GAMES)
            found = self.trials.bans(base, [[card] for card in heavy], games, adapter)
            self.adapted = {name: ban for (name,), ban in found.items()}

    def _likely_pairs(self, over: dict[str, float]) -> list[tuple[str, str]]:
        """A ban of either card breaks a pair up, so the partner's own ban must be on the high side too."""
        found: dict[tuple[str, str], float] = {}
        for name in (each for each in self.suspects if not self.listed[each].without):
            others = [each for each in over if each != name and over[each] > min(1.0, over[name] / 3)]
            others = [each for each in others if self._can_ban([self.listed[name], self.listed[each]])]
            affinities = {other: self.usage.affinity(name, other) for other in others}
            if affinities and affinities[partner := max(affinities, key=affinities.__getitem__)] > 0:
                found.setdefault((partner, name) if (partner, name) in found else (name, partner), affinities[partner])
        return sorted(found, key=lambda pair: -found[pair])[:_MOST_PAIRS]

    def sound_betters(self, name: str) -> list[str]:
        """That a card which may be too strong outdoes others is its own fault, and not theirs."""
        return sorted(self.betters.get(name, frozenset()).difference(self.suspects))

    def ban(self, name: str) -> Estimate | None:
        """The best figure that there is. A suspect's is from games that did not make it one."""
        return self.adapted.get(name) or self.retested.get((name,)) or self.screened.get(name)
