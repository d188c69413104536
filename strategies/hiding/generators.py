"""Random numbers that a position keeps for itself. Every copy of it then knows the luck to come."""

import pickle
from random import Random

import numpy as np

from ballast.sim.engine.plain_match import PlainMatch
from ballast.strategies.hiding.facts import attributes
from ballast.strategies.hiding.imagining import imagined, own_state
from ballast.strategies.hiding.twins import in_common

_LONGEST = 200  # actions


def kept_generator(match: PlainMatch) -> str | None:
    """An attribute from which two imagined positions draw the very same numbers, though each has its own luck."""
    kinds = Random, np.random.Generator, np.random.RandomState
    names = [name for name, value in attributes(match.own_position).items() if isinstance(value, kinds)]
    if not names or match.position.ending:
        return None
    one, other, random = imagined(match, 1), imagined(match, 3), Random(1)

    def state(of: object, name: str) -> bytes:
        return pickle.dumps(getattr(of, name, None))

    start = {name: state(match.own_position, name) for name in names}
    for _ in range(_LONGEST):
        if one.player != other.player or not (common := in_common(one, other)):
            break
        action = random.choice(common)
        one.apply(action)
        other.apply(action)
        for name in names:
            if start[name] != state(own_state(one), name) == state(own_state(other), name):
                return name
    return None
