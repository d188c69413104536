"""The fleets, home rows and straits to try for a board, when a designer asks only for a length of play."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from ballast.sim.adjustable import Adjustable
from ballast.sim.errors import InputError
from ballast.sim.games.naval.kinds import MAX_PIECES
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.keys.overlay import build, lay

HOME_ROWS, STRAIT = "board.home_rows", "house.strait_turns"
STRAIT_TURNS = (None, 30, 45, 60, 80, 110, 160)
_FLEETS = 10
_FULLEST = 0.85  # of the home rows; a fleet that fills them can hardly move
_SMALLEST = 5  # pieces, with the fort


def adjustable(given: Mapping[str, Any]) -> Adjustable:
    """The given rules may be unplayable as they stand, as the usual fleet is on a small board."""
    rules = NavalRules.model_validate(lay(NavalRules, given))
    board, counts = rules.board, {name: kind.count for name, kind in rules.pieces.items() if name != "fort"}
    counts = {name: count for name, count in counts.items() if count}
    playable = _is_playable(given)
    third = max(1, board.height // 3)
    rows = [third, *[third + 1] * (board.height - 2 * (third + 1) >= 2)]
    most = min(MAX_PIECES, max(2, int(_FULLEST * board.width * rows[-1])))
    sizes = np.geomspace(min(most, max(_SMALLEST, most // 4)), most, _FLEETS).round().astype(int).tolist()
    fleets = [_scaled(counts, size - 1) for size in dict.fromkeys(sizes)]
    if playable:
        rows, fleets = sorted({*rows, board.home_rows}), [each for each in fleets if each != counts] + [counts]
    fleets.sort(key=lambda fleet: sum(fleet.values()))
    layers = [{f"pieces.{name}.count": count for name, count in fleet.items()} for fleet in fleets]
    groups: list[dict[str, list[Any]]] = [
        {key: [layer[key] for layer in layers] for key in layers[0]},
        {HOME_ROWS: rows},
        {STRAIT: list(dict.fromkeys([*STRAIT_TURNS, rules.house.strait_turns]))},
    ]
    starts = ({HOME_ROWS: each, **layer} for layer in reversed(layers) for each in rows)
    start = {} if playable else next((each for each in starts if _is_playable({**given, **each})), {})
    pieces = 1 + sum(count for key, count in start.items() if key != HOME_ROWS)
    why = f"The fleet and its home rows do not fit this board, so the search starts from {pieces} pieces a side"
    return Adjustable(list(filter(None, groups)), start, f"{why} and {HOME_ROWS}={start[HOME_ROWS]}." if start else "")


def _is_playable(layer: Mapping[str, Any]) -> bool:
    try:
        build(NavalRules, layer)
    except InputError:
        return False
    return True


def _scaled(counts: Mapping[str, int], size: int) -> dict[str, int]:
    """One of each kind, ships first, and the rest in proportion, as Sainte-Laguë's method shares out seats."""
    fleet = dict.fromkeys(counts, 0)
    for _ in range(size if counts else 0):
        lacking = sorted((name for name in counts if not fleet[name]), key=lambda name: name == "mine")
        fleet[lacking[0] if lacking else max(counts, key=lambda name: counts[name] / (fleet[name] + 0.5))] += 1
    return fleet
