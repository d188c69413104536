"""The key that sets the number of sides."""

from contextlib import suppress
from typing import Any

from ballast.experiments.studies.study import Layer
from ballast.sim.errors import InputError
from ballast.sim.game import AnyGame
from ballast.sim.keys.overlay import build, read_layer
from ballast.sim.keys.params import Parameter, parameters
from ballast.sim.keys.values import Choice, Whole
from ballast.sim.protocol import MAX_SIDES


def other_sizes(game: AnyGame[Any], *layers: Layer) -> tuple[Parameter | None, dict[int, Layer]]:
    """The first key that is found to change it under these rules, and the change that gives each other number."""
    rules = build(game.rules, *layers)
    for key in (each for each in parameters(rules, cards=False) if not each.is_pattern and each.key != "first"):
        sizes: dict[int, Layer] = {}
        for change in ({key.key: value} for value in _values(key)):
            with suppress(InputError):  # a number that the other rules do not allow
                changed = build(game.rules, *layers, read_layer(game.rules, change))
                sizes.setdefault(game.scoring(changed).sides, change)
        if others := {sides: change for sides, change in sorted(sizes.items()) if sides != rules.side_count()}:
            return key, others
    return None, {}


def _values(parameter: Parameter) -> list[Any]:
    kind = parameter.kind
    if isinstance(kind, Whole) and type(parameter.value) is int and parameter.value <= MAX_SIDES:
        return list(range(max(kind.low, 0), min(kind.high, MAX_SIDES) + 1))
    return list(kind.options) if isinstance(kind, Choice) else []
