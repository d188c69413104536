"""The facts of a view that is plain data, and the words of an action that is text."""

import math
import re
import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from numbers import Integral, Real
from typing import Any

import numpy as np

from ballast.sim.compile.records import Array
from ballast.strategies.training.network.net import MOST_FACTS, SLOTS, WORDS

RECALLED_ACTIONS = 3  # of its own, where anything is hidden
FRACTION = 16  # the parts of a whole to which a number is rounded
_RECALLED_FACTS = 32
_PLACES = 64  # of a list, beyond which only what it holds counts, and not where
_LAST_TOKENS = 4
_CACHED = 200_000
_TEXT, _WHOLE = {str}, {int}
_TOKEN = re.compile(r"[^\W_]+")

Path = tuple[Any, ...]


def slot_of(*parts: object) -> int:
    return 1 + zlib.crc32(repr(parts).encode(errors="replace")) % (SLOTS - 1)


@lru_cache(_CACHED, typed=True)
def _leaf(path: Path, value: Any) -> tuple[int, ...]:
    if isinstance(value, str):
        return _text(path, value)
    if isinstance(value, bool | np.bool_) or not isinstance(value, Real) or not math.isfinite(value):
        return (slot_of(path, str(value) if isinstance(value, Real | np.bool_ | None) else _name_of(value)),)
    return _number(path, int(value) if isinstance(value, Integral) else round(float(value) * FRACTION))


def _name_of(value: object) -> str:
    """Without the address in memory that Python may give, which differs from run to run."""
    return re.sub(r" at 0x\w+", "", repr(value))


def _number(path: Path, number: int) -> tuple[int, ...]:
    """The number itself and ever coarser bins, so that what is learnt of 40 carries over to 41."""
    size = abs(number)
    return tuple(slot_of(path, shift, number < 0, size >> shift) for shift in range(max(1, size.bit_length())))[-12:]


def _text(path: Path, text: str) -> tuple[int, ...]:
    """The whole text, and each token by its place and by the word that it follows. A drawing goes sign by sign."""
    found, lines, tokens = [slot_of(path, text)], text.strip("\n").split("\n"), _TOKEN.findall(text)
    if len(lines) > 1 and len(set(map(len, lines))) == 1:
        signs = ((row, column, sign) for row, line in enumerate(lines) for column, sign in enumerate(line))
        return (*found, *(slot_of(path, *each) for each in signs if each[2] not in " ."))
    label, since = "", 0
    for token in tokens if len(tokens) > 1 else ():
        found.append(slot_of(path, label, since, token))
        label, since = (token, 0) if token[0].isalpha() and len(token) > 1 else (label, since + 1)
    last = tokens[: -_LAST_TOKENS - 1 : -1] if len(tokens) > 1 else ()
    return (*found, *(slot_of(path, "from the end", place, token) for place, token in enumerate(last)))


class _Place(dict[int | str, tuple[int, ...]]):
    """A path in views, with the facts of each whole number and text that has stood there. Paths are slow to hash."""

    kept = 0  # values and places, in all

    def __init__(self, path: Path) -> None:
        self.path, self.below = path, _Below(path)

    def __missing__(self, value: int | str) -> tuple[int, ...]:
        _Place.kept += 1
        facts = self[value] = _leaf.__wrapped__(self.path, value)
        return facts


class _Below(dict[Any, _Place]):
    def __init__(self, path: Path) -> None:
        self._path = path

    def __missing__(self, key: Any) -> _Place:
        _Place.kept += 1
        place = self[key] = _Place((*self._path, key))
        return place


_TOP = _Place(())


class Reader:
    """Reads one side's views through one game. What there is for each side is counted round the table from its own."""

    def __init__(self, side: int, sides: int, recalls: bool) -> None:
        self._side, self._sides, self._recalls = side, sides, recalls
        self._by_side: dict[Any, int] = {each + 1: (each - side) % sides for each in range(sides)}
        self._by_side |= {str(key): seat for key, seat in self._by_side.items()}
        self._actions: list[str] = []
        self._last: list[int] = []
        self._gone: list[int] = []

    def facts(self, view: Any) -> tuple[list[int], list[int]]:
        """Those of the view, and those of its own earlier actions and of what it saw earlier and sees no longer."""
        seen = list(_leaf(("the side",), str(self._side)))
        if _Place.kept > _CACHED:
            _TOP.clear()
            _TOP.below, _Place.kept = _Below(()), 0
        self._gather(_TOP, view, seen)
        del seen[MOST_FACTS - _RECALLED_FACTS - RECALLED_ACTIONS :]
        if not self._last:
            return seen, []
        now = set(seen)
        gone = [*self._gone, *[SLOTS - each for each in self._last if each not in now]][-_RECALLED_FACTS:]
        return seen, gone + [_recalled(ago, action) for ago, action in enumerate(self._actions)]

    def remember(self, seen: list[int], recalled: list[int], action: str) -> None:
        if self._recalls:
            self._last, self._gone = seen, recalled[: len(recalled) - len(self._actions)]
            self._actions = [action, *self._actions][:RECALLED_ACTIONS]

    def _gather(self, place: _Place, value: Any, found: list[int]) -> None:
        kind = type(value)
        if kind is int or kind is str:
            found += place[value]
        elif kind is list or kind is tuple:
            self._gather_list(place, value, found)
        elif kind is dict or isinstance(value, Mapping):
            seats, below = self._by_side if value.keys() <= self._by_side.keys() else {}, place.below
            for key, each in value.items():
                inner = below[("seat", seats[key]) if seats else key]
                if type(each) is int:
                    found += inner[each]
                else:
                    self._gather(inner, each, found)
        elif isinstance(value, list | tuple):
            self._gather_list(place, value, found)
        elif isinstance(value, set | frozenset):
            found += (slot_of(place.path, "holds", name) for name in sorted(map(_name_of, value)))
        elif isinstance(value, np.ndarray):
            self._gather(place, value.tolist(), found)
        elif hasattr(value, "__dict__") and not value.__hash__:
            self._gather(place, vars(value), found)
        else:
            found += _leaf(place.path, value)

    def _gather_list(self, place: _Place, items: Sequence[Any], found: list[int]) -> None:
        below, kinds = place.below, set(map(type, items))
        found += below["length"][len(items)]
        if kinds <= _TEXT:
            found += [below[at][each][0] for at, each in enumerate(items[:_PLACES])]
            _add_held(place, items, found)
            return
        for at, each in enumerate(items):
            if len(items) == self._sides > 1:
                self._gather(below["seat", (at - self._side) % self._sides], each, found)
            if at < _PLACES and (len(items) != self._sides or type(each) is int):
                self._gather(below[at], each, found)
        if kinds == _WHOLE:
            _add_held(place, [str(each) for each in items], found)


def _add_held(place: _Place, items: Sequence[str], found: list[int]) -> None:
    """What a list holds, and how often, in whatever order."""
    counts, holds = dict[str, int](), place.below["holds"].below
    for each in items:
        counts[each] = count = counts.get(each, 0) + 1
        found.append(holds[count][each][0])


@lru_cache(_CACHED // 4)
def _recalled(ago: int, action: str) -> int:
    return slot_of("its own action", ago, action)


@lru_cache(_CACHED // 4)
def _words(action: str) -> tuple[int, ...]:
    tokens = _TOKEN.findall(action)
    parts = [slot_of("word", place, token) for place, token in enumerate(tokens)] if len(tokens) > 1 else []
    return (slot_of("action", action), *parts, *[0] * WORDS)[:WORDS]


@lru_cache(_CACHED // 20)
def words_of(actions: tuple[str, ...]) -> Array:
    """By action and place."""
    return np.array([_words(each) for each in actions], np.int32)
