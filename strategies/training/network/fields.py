"""The facts of a compiled game's view, which are read from its two records, and the words of its actions."""

import math
import zlib
from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import Any

import numpy as np
from numba.cpython.unsafe.numbers import trailing_zeros

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Layout, Record, layout
from ballast.sim.game import Game
from ballast.sim.protocol import MAX_SIDES, subject_of, target_of, verb_of
from ballast.strategies.training.network.net import SLOTS, WORDS
from ballast.strategies.training.network.slots import FRACTION

_LARGEST_NUMBER = 4096  # anything larger is taken for a set of bits
_SIDE, _ACTION, _RECALLED = 1, 2, 3  # names that no field has


class Sort(IntEnum):
    UNSIGNED = 0
    SIGNED = 1
    FLOAT = 2


# One number of a view: where it lies among the bytes, and its name for each side that may be looking.
FIELD = layout(names=(np.uint32, (MAX_SIDES,)), offset=np.int32, size=np.int8, sort=np.int8)


def view_layout(game: Game[Any]) -> Layout:
    return layout(public=game.state["public"], private=game.state["private"].base)


@lru_cache(16)
def fields_of_view(view: Layout, sides: int) -> Array:
    """An array with an entry for each side is counted round the table, so that all sides learn from each other."""
    numbers = list(_numbers(view, 0, (), sides))
    fields = np.zeros(len(numbers), FIELD)
    for field, (kind, offset, path, owner) in zip(fields, numbers, strict=True):
        field["offset"], field["size"] = offset, kind.itemsize
        field["sort"] = {"i": Sort.SIGNED, "f": Sort.FLOAT}.get(kind.kind, Sort.UNSIGNED)
        for side in range(sides):
            whose = ("seat", (owner - side) % sides) if owner is not None else side * (path[0] == "public")
            field["names"][side] = zlib.crc32(repr((path, whose)).encode())
    return fields


def _numbers(
    kind: Layout, offset: int, path: tuple[Any, ...], sides: int, owner: int | None = None
) -> Iterator[tuple[Layout, int, tuple[Any, ...], int | None]]:
    if kind.subdtype:
        by_side = owner is None and kind.shape[0] == sides
        for number, index in enumerate(np.ndindex(kind.shape)):
            place, whose = (index[1:], index[0]) if by_side else (index, owner)
            yield from _numbers(kind.base, offset + number * kind.base.itemsize, (*path, place), sides, whose)
    elif kind.fields:
        for name, (part, start, *_) in kind.fields.items():
            if path[-1:] != ("status",) or name in ("turns", "first"):
                yield from _numbers(part, offset + start, (*path, name), sides, owner)
    elif kind.kind in "biu" or (kind.kind == "f" and kind.itemsize > 2):
        yield kind, offset, path, owner


@inlined
def slot_for(name: int, part: int, number: int) -> int:
    mixed = (np.uint64(name) * np.uint64(1_000_003) + np.uint64(part)) * np.uint64(0x9E3779B97F4A7C15)
    mixed = (mixed ^ (mixed >> np.uint64(29)) ^ np.uint64(number)) * np.uint64(0xBF58476D1CE4E5B9)
    return int(1 + np.int64(mixed >> np.uint64(32)) % (SLOTS - 1))


@inlined
def number_at(view: Array, field: Record) -> int:
    bits = 0
    for byte in range(field.size):
        bits |= int(view[field.offset + byte]) << 8 * byte
    spare = 64 - 8 * field.size
    if field.sort == Sort.FLOAT and bits != 0:
        return from_float(bits, 23 if field.size == 4 else 52, 8 * field.size - 1)
    return int(bits << spare >> spare if field.sort == Sort.SIGNED else bits)


@kernel
def from_float(bits: int, digits: int, sign: int) -> int:
    """The bits of a floating-point number, as a whole number of fractions."""
    top = (1 << (sign - digits)) - 1
    exponent = (bits >> digits & top) - top // 2
    size = math.ldexp(1.0 + (bits & ((1 << digits) - 1)) / (1 << digits), min(exponent, 12)) * FRACTION
    return int(min(size + 0.5, _LARGEST_NUMBER - 1)) * (-1 if bits >> sign & 1 else 1)


@kernel
def read_facts(view: Array, fields: Array, side: int, recalled: Array, facts: Array) -> int:
    """As many as there is room for. A zero is no fact, as most of a view's numbers are zeros."""
    facts[0], count = slot_for(_SIDE, 0, side), 1
    for ago in range(len(recalled)):
        if recalled[ago] >= 0:
            facts[count], count = slot_for(_RECALLED, ago, recalled[ago]), count + 1
    for index in range(len(fields)):
        if count + 80 > len(facts):  # the most that one number can add
            break
        number, name = number_at(view, fields[index]), fields[index].names[side]
        is_small = -_LARGEST_NUMBER < number < _LARGEST_NUMBER
        size, shift = abs(number) * is_small, 0
        while size > 0:
            facts[count], count = slot_for(name, 2 * shift + (number < 0), size), count + 1
            size, shift = size >> 1, shift + 1
        bits = number if fields[index].size == 8 else 0 if is_small else number & ((1 << 8 * fields[index].size) - 1)
        while bits != 0:
            bit = trailing_zeros(bits)
            facts[count], count = slot_for(name, 100, bit), count + 1
            bits ^= 1 << bit  # `bits - 1` would overflow at the highest bit, which the compiler takes never to happen
    return count


@kernel
def read_words(actions: Array, words: Array) -> None:
    for index in range(len(actions)):
        action = actions[index]
        verb, subject, target = verb_of(action), subject_of(action), target_of(action)
        for place in range(WORDS):
            words[index, place] = 0
        words[index, 0] = slot_for(_ACTION, 0, action)
        if subject != 0 or target != 0:
            words[index, 1] = slot_for(_ACTION, 1, verb)
        if subject != 0 and target != 0:
            words[index, 2] = slot_for(_ACTION, 2 + 2 * verb, subject)
            words[index, 3] = slot_for(_ACTION, 3 + 2 * verb, target)
