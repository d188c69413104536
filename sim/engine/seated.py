"""A bot that sits at a match which is driven from Python. It keeps its stream and its memory between decisions."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any, NamedTuple

TRIES = 400  # from which a bot's chances are counted, where it does not know them


class Seated(NamedTuple):
    decide: Callable[[], Any]
    offers: Callable[[], list[Any]]  # the legal actions that it is not forbidden
    own_chances: Callable[[list[Any]], Sequence[float]]  # of those, before any blunder; it changes nothing
    blunder: float

    def chances(self) -> dict[Any, float]:
        actions = self.offers()
        own = self.own_chances(actions) if len(actions) > 1 else [1.0]
        slip = self.blunder / len(actions)
        return {action: slip + (1 - self.blunder) * chance for action, chance in zip(actions, own, strict=True)}


def counted(choose: Callable[[int], int], count: int) -> list[float]:
    """How often each of so many actions is chosen, over tries that each have their own seed."""
    choices = Counter(map(choose, range(TRIES)))
    return [choices[index] / TRIES for index in range(count)]
