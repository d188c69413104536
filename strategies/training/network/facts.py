"""The facts of a view that is plain data, as packed slots."""

from collections.abc import Mapping, Sequence
from functools import cache
from operator import getitem
from typing import Any

import numpy as np

from ballast.sim.compile.jit import kernel
from ballast.sim.compile.records import Array
from ballast.strategies.training.network.net import MOST_FACTS, SLOTS
from ballast.strategies.training.network.slots import (
    SLOT_BYTES,
    Place,
    leaf,
    name_of,
    own_action,
    packed,
    slot_of,
    top,
)  # fmt: skip

RECALLED_ACTIONS = 3  # of its own, where anything is hidden
_RECALLED_FACTS = 32
_MOST_SEEN = MOST_FACTS - _RECALLED_FACTS - RECALLED_ACTIONS
_PLACES = 64  # of a list, beyond which only what it holds counts, and not where
_TEXT, _WHOLE = {str}, {int}


class Reader:
    """Reads one side's views through one game. What there is for each side is counted round the table from its own."""

    def __init__(self, side: int, sides: int, recalls: bool) -> None:
        self._side, self._sides, self._recalls = side, sides, recalls
        self._by_side, self._own = _seats(side, sides), leaf(("the side",), str(side))
        self._actions: list[str] = []
        self._last = self._gone = b""
        self._marks, self._lost = np.zeros(SLOTS // 8, np.uint8), np.empty(_MOST_SEEN, np.int32)

    def facts(self, view: Any) -> tuple[bytes, bytes, bytes]:
        """Those of the view, of what it saw earlier and sees no longer, and of its own earlier actions."""
        found = [self._own]
        self._gather(top(), view, found)
        seen = b"".join(found)[: SLOT_BYTES * _MOST_SEEN]
        if not self._last:
            return seen, b"", b""
        count = _lose(np.frombuffer(self._last, np.int32), np.frombuffer(seen, np.int32), self._marks, self._lost)
        gone = (self._gone + self._lost[:count].tobytes())[-SLOT_BYTES * _RECALLED_FACTS :]
        return seen, gone, b"".join(map(own_action, range(RECALLED_ACTIONS), self._actions))

    def remember(self, seen: bytes, gone: bytes, action: str) -> None:
        if self._recalls:
            self._last, self._gone, self._actions = seen, gone, [action, *self._actions[: RECALLED_ACTIONS - 1]]

    def _gather(self, place: Place, value: Any, found: list[bytes]) -> None:
        kind = type(value)
        if kind is dict:
            self._gather_mapping(place, value, found)
        elif kind is int or kind is str:
            found.append(place[value])
        elif kind is list or kind is tuple:
            self._gather_list(place, value, found)
        elif kind is bool or value is None:
            found.append(place.names[str(value)])
        elif kind is float:
            found.append(leaf(place.path, value))
        elif isinstance(value, Mapping):
            self._gather_mapping(place, value, found)
        elif isinstance(value, list | tuple):
            self._gather_list(place, value, found)
        elif isinstance(value, set | frozenset):
            found.append(packed(slot_of(place.path, "holds", name) for name in sorted(map(name_of, value))))
        elif isinstance(value, np.ndarray):
            self._gather(place, value.tolist(), found)
        elif hasattr(value, "__dict__") and not value.__hash__:
            self._gather(place, vars(value), found)
        else:
            found.append(leaf(place.path, value))

    def _gather_mapping(self, place: Place, parts: Mapping[Any, Any], found: list[bytes]) -> None:
        seats, below = self._by_side if parts.keys() <= self._by_side.keys() else None, place.below
        for key, each in parts.items():
            inner, kind = below[seats[key] if seats else key], type(each)
            if kind is int or kind is str:
                found.append(inner[each])
            elif kind is list:
                self._gather_list(inner, each, found)
            else:
                self._gather(inner, each, found)

    def _gather_list(self, place: Place, items: Sequence[Any], found: list[bytes]) -> None:
        below, kinds, count = place.below, set(map(type, items)), len(items)
        found.append(below["length"][count])
        if kinds == _TEXT:
            found += map(getitem, place.names_in_turn(count if count < _PLACES else _PLACES), items)
        elif count == self._sides:
            for at, each in enumerate(items):
                if count > 1:
                    self._gather(below[self._by_side[at + 1]], each, found)
                if type(each) is int:
                    found.append(below[at][each])
        elif kinds == _WHOLE:
            found += map(getitem, map(below.__getitem__, range(_PLACES)), items)
        else:
            for at, each in enumerate(items[:_PLACES]):
                self._gather(below[at], each, found)
        if kinds in (_TEXT, _WHOLE):  # what it holds, and how often, in whatever order
            before: dict[object, int] = {}
            held = place.names_held(count)
            for each in items:
                times = before[each] = before[each] + 1 if each in before else 0
                found.append(held[times][each])


@cache
def _seats(side: int, sides: int) -> dict[Any, tuple[str, int]]:
    """What stands in a path for each side's number, or for that as text."""
    return {spell(each + 1): ("seat", (each - side) % sides) for each in range(sides) for spell in (int, str)}


@kernel
def _lose(last: Array, now: Array, marks: Array, lost: Array) -> int:
    """For each fact that no longer holds, the fact that it is gone. `marks` has a clear bit for each slot."""
    for index in range(len(now)):
        marks[now[index] >> 3] |= 1 << (now[index] & 7)
    count = 0
    for index in range(len(last)):
        lost[count] = SLOTS - last[index]
        count += not marks[last[index] >> 3] & 1 << (last[index] & 7)
    for index in range(len(now)):
        marks[now[index] >> 3] = 0
    return count
