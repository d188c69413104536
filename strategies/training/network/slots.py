"""The slots that the values in a plain view and the words of an action are hashed to. Each is worked out once.

Slots are kept packed, as the bytes of 32-bit numbers, which Python joins far faster than NumPy reads a list.
"""

import math
import re
import zlib
from array import array
from collections.abc import Iterable
from functools import lru_cache
from numbers import Integral, Real
from typing import Any

import numpy as np

from ballast.strategies.training.network.net import SLOTS, WORDS

FRACTION = 16  # the parts of a whole to which a number is rounded
SLOT_BYTES = 4
_LAST_TOKENS = 4
_CACHED = 200_000
_TOKEN = re.compile(r"[^\W_]+")

Path = tuple[Any, ...]


def slot_of(*parts: object) -> int:
    return 1 + zlib.crc32(repr(parts).encode(errors="replace")) % (SLOTS - 1)


def packed(slots: Iterable[int]) -> bytes:
    return array("i", slots).tobytes()


@lru_cache(_CACHED, typed=True)
def leaf(path: Path, value: Any) -> bytes:
    """The facts of a value that has no parts."""
    return packed(_leaf(path, value))


def _leaf(path: Path, value: Any) -> tuple[int, ...]:
    if isinstance(value, str):
        return _text(path, value)
    if isinstance(value, bool | np.bool_) or not isinstance(value, Real) or not math.isfinite(value):
        return (slot_of(path, str(value) if isinstance(value, Real | np.bool_ | None) else name_of(value)),)
    return _number(path, int(value) if isinstance(value, Integral) else round(float(value) * FRACTION))


def name_of(value: object) -> str:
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


class _Names(dict[object, bytes]):
    """For each text or whole number, the one fact that it stands at a path."""

    __slots__ = ("_path",)

    def __init__(self, path: Path) -> None:
        self._path = path

    def __missing__(self, value: object) -> bytes:
        Place.kept += 1
        fact = self[value] = packed([slot_of(self._path, str(value))])
        return fact


class Place(dict[int | str, bytes]):
    """A path in views, with the facts of each whole number and text that has stood there. Paths are slow to hash."""

    __slots__ = ("_counts", "_items", "below", "names", "path")
    kept = 0  # values and places, in all

    def __init__(self, path: Path) -> None:
        self.path, self.below, self.names = path, _Below(path), _Names(path)
        self._items: list[_Names] = []
        self._counts: list[_Names] = []

    def __missing__(self, value: int | str) -> bytes:
        Place.kept += 1
        facts = self[value] = packed(_leaf(self.path, value))
        return facts

    def names_in_turn(self, count: int) -> list[_Names]:
        """Of a list here: for its first item, its second and so on, to at least so many."""
        if len(names := self._items) < count:
            names = self._items = [self.below[at].names for at in range(count)]
        return names

    def names_held(self, count: int) -> list[_Names]:
        """Of a list here: for what it holds once, twice and so on, to at least so many."""
        if len(names := self._counts) < count:
            names = self._counts = [self.below["holds"].below[times + 1].names for times in range(count)]
        return names


class _Below(dict[Any, Place]):
    __slots__ = ("_path",)

    def __init__(self, path: Path) -> None:
        self._path = path

    def __missing__(self, key: Any) -> Place:
        Place.kept += 1
        place = self[key] = Place((*self._path, key))
        return place


_TOP = [Place(())]


def top() -> Place:
    """The place of a whole view. All below it is forgotten once there is too much."""
    if Place.kept > _CACHED:
        _TOP[0], Place.kept = Place(()), 0
    return _TOP[0]


@lru_cache(_CACHED // 4)
def own_action(ago: int, action: str) -> bytes:
    return packed([slot_of("its own action", ago, action)])


@lru_cache(_CACHED // 4)
def words_of(action: str) -> bytes:
    tokens = _TOKEN.findall(action)
    parts = [slot_of("word", place, token) for place, token in enumerate(tokens)] if len(tokens) > 1 else []
    return packed((slot_of("action", action), *parts, *[0] * WORDS)[:WORDS])
