"""What can be told of cards without play: which outdo others in every way, and what their numbers usually cost."""

import math
from collections.abc import Sequence

import numpy as np

from ballast.sim.cards import Listed


def outdoes(one: Listed, other: Listed) -> bool:
    """It costs no more, has no lower number, is otherwise the same, and is not the same throughout."""
    if one.cost_key is None or one.cost is None or other.cost is None or one.group != other.group:
        return False
    if one.cost > other.cost or (one.cost, one.features) == (other.cost, other.features):
        return False
    for name, own in one.features.items():
        theirs = other.features.get(name)
        if not (own >= theirs if type(own) in (int, float) and type(theirs) in (int, float) else own == theirs):
            return False
    return True


def betters_among(cards: Sequence[Listed]) -> dict[str, frozenset[str]]:
    priced = [card for card in cards if card.cost_key]
    found = {card.name: frozenset(each.name for each in priced if outdoes(each, card)) for card in priced}
    return {name: betters for name, betters in found.items() if betters}


def cost_by_formula(card: Listed, others: Sequence[Listed]) -> float:
    """By least squares through the others of its list. NaN where they are too few."""
    like = [each for each in others if each.group == card.group and each.cost is not None]
    fields = [name for name in card.features if all(type(e.features[name]) in (int, float) for e in (card, *like))]
    if not fields or len(like) < len(fields) + 3:
        return math.nan
    rows = np.array([[1, *(each.features[name] for name in fields)] for each in (card, *like)], float)
    return float(rows[0] @ np.linalg.lstsq(rows[1:], np.array([each.cost for each in like], float))[0])


def unit_of(costs: Sequence[float]) -> float:
    """The designer's own: 1, or 50 where all costs are in fifties, or 0.5 where some are in halves."""
    if all(isinstance(cost, int) for cost in costs):
        unit = math.gcd(*map(int, costs))
        return unit if unit and unit % 5 == 0 and len(set(costs)) > 2 else 1
    return math.gcd(100, *(round(100 * cost) for cost in costs)) / 100
