"""The units and the clock to try, when a designer asks only for a length of play."""

from collections.abc import Mapping
from typing import Any

from ballast.sim.adjustable import Adjustable
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.keys.overlay import build


def adjustable(given: Mapping[str, Any]) -> Adjustable:
    passes = dict.fromkeys([None, 1, 2, 3, 4, 6, build(PartialTurnRules, given).house.passes])
    return Adjustable([{"units": [1, 2, 3, 4]}, {"reinforcements": [False, True]}, {"house.passes": list(passes)}])
