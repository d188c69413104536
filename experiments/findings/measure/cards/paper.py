"""What can be told of cards without play: which outdo others in every way."""

from collections.abc import Sequence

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
