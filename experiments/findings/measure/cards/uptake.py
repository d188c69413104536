"""How often a card is taken, beside how often its like is."""

from collections.abc import Sequence

import numpy as np
from scipy import special

from ballast.experiments.running.census import Sum
from ballast.experiments.statistics.usage import Usage
from ballast.sim.cards import Listed

FEWEST_PEERS = 3
SELDOM = 0.2  # of the usual rate, below which a card is not worth taking
_OUT_OF_REACH = 0.1
_FEWEST_OFFERS = 20
_FEWEST_FOR_A_SLOPE = 10


class Uptake:
    """Dear cards are taken more or less readily than cheap ones, so the usual rate is a line through each group's."""

    def __init__(self, usage: Usage, cards: Sequence[Listed]) -> None:
        self.usage, offers, takes = usage, usage.count(Sum.OFFERS), usage.count(Sum.TAKES)
        self._odds = np.log((takes + 0.5) / (offers - takes + 0.5))
        groups: dict[str, list[Listed]] = {}
        for card in cards:
            if offers[usage.index[card.name]] >= _FEWEST_OFFERS:
                groups.setdefault(card.group, []).append(card)
        self._lines = {group: self._line(some) for group, some in groups.items() if len(some) > FEWEST_PEERS}

    def _line(self, cards: Sequence[Listed]) -> tuple[float, float, float, float]:
        """By repeated medians, which a few cards that are far off do not bend, and the costs between which it holds."""
        from scipy.stats import siegelslopes  # which is slow to import

        odds = self._odds[[self.usage.index[card.name] for card in cards]]
        costs = np.array([card.cost or 0 for card in cards], float)
        is_sloped = len(cards) >= _FEWEST_FOR_A_SLOPE and len(set(costs)) > 2
        slope = float(siegelslopes(odds, costs).slope) if is_sloped else 0.0
        return float(np.median(odds - slope * costs)), slope, costs.min(), costs.max()

    def _usual_odds(self, card: Listed) -> float:
        base, slope, least, most = self._lines.get(card.group, (np.nan, 0.0, 0.0, 0.0))
        return base + slope * min(max(card.cost or 0, least), most)

    def usual(self, card: Listed) -> float:
        """NaN where there are too few of its like."""
        return float(special.expit(self._usual_odds(card)))

    def gap(self, card: Listed) -> float:
        """The logarithm of its odds of being taken, over the usual ones. It is 0 where that cannot be told."""
        return float(np.nan_to_num(self._odds[self.usage.index[card.name]] - self._usual_odds(card)))

    def is_seldom(self, card: Listed) -> bool:
        return self.usage.taken[self.usage.index[card.name]].value < SELDOM * self.usual(card)

    def is_out_of_reach(self, card: Listed) -> bool:
        """Whether it is on offer to far fewer sides than most cards are, as one is that nobody can afford."""
        reach = self.usage.within_reach()
        return bool(reach[self.usage.index[card.name]] < _OUT_OF_REACH * np.median(reach))
