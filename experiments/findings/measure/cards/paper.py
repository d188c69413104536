"""What can be told of cards without play: which outdo others in every way, and what their numbers usually cost."""

import math
from collections.abc import Sequence
from typing import Any

import numpy as np

from ballast.sim.cards import Listed
from ballast.sim.compile.records import Array


def outdone_by(cards: Sequence[Listed], rivals: Sequence[Listed]) -> Array:
    """By card and rival: whether the rival costs no more, has no lower number, is otherwise the same, and differs.

    A long list has millions of such pairs, so they are compared a field at a time.
    """
    both, count = [*cards, *rivals], len(cards)
    no_worse, _ = _compared([card.group for card in both], count)
    are_same, _ = _compared([card.cost for card in both], count)
    costs = np.array([card.cost for card in both], float)  # NaN for none, which is neither more nor less than any
    no_worse &= (costs[:count, None] >= costs[count:]) & np.array([bool(each.cost_key) for each in rivals], bool)
    for name in {name for rival in rivals for name in rival.features}:
        equal, higher = _compared([card.features.get(name) for card in both], count)
        no_worse &= equal | higher
        are_same &= equal
    return np.asarray(no_worse & ~are_same)


def _compared(values: Sequence[Any], count: int) -> tuple[Array, Array]:
    """By each of the first `count` values and each of the rest: whether that is equal, and whether a higher number."""
    known: dict[Any, int] = {}
    codes = np.array([known.setdefault(value, len(known)) for value in values])
    numbers = np.array([value if type(value) in (int, float) else math.nan for value in values], float)
    return codes[:count, None] == codes[count:], numbers[:count, None] < numbers[count:]


def betters_among(cards: Sequence[Listed]) -> dict[str, frozenset[str]]:
    priced = [card for card in cards if card.cost_key]
    names = np.array([card.name for card in priced], object)
    rows = zip(priced, outdone_by(priced, priced), strict=True)
    return {card.name: frozenset(names[row].tolist()) for card, row in rows if row.any()}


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
