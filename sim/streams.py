"""Random numbers: SplitMix64 streams, small enough to give one to every bot in every game.

Every constant is a uint64, since Numba turns a uint64 mixed with a plain literal into an int64 or a float.
"""

from typing import Any

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, layout, new_record

STREAM = layout(position=np.uint64)

_STEP = np.uint64(0x9E3779B97F4A7C15)
_FIRST_FACTOR = np.uint64(0xBF58476D1CE4E5B9)
_SECOND_FACTOR = np.uint64(0x94D049BB133111EB)


def _scramble(bits: Any) -> Any:
    bits = (bits ^ (bits >> np.uint64(30))) * _FIRST_FACTOR
    bits = (bits ^ (bits >> np.uint64(27))) * _SECOND_FACTOR
    return bits ^ (bits >> np.uint64(31))


_scramble_one = inlined(_scramble)


@inlined
def next_bits(stream: Record) -> Any:
    """The stream's next 64 bits."""
    stream.position += _STEP
    return _scramble_one(stream.position)


@inlined
def below(stream: Record, limit: int) -> int:
    """A whole number from 0 to limit - 1. Scaling 32 bits favours none by more than limit / 2**32."""
    return int(np.int64(((next_bits(stream) >> np.uint64(32)) * np.uint64(limit)) >> np.uint64(32)))


@inlined
def uniform(stream: Record) -> float:
    """A number from 0 up to, but never, 1."""
    return float(np.int64(next_bits(stream) >> np.uint64(11))) * 2.0**-53


@kernel
def shuffle(stream: Record, items: Array, count: int) -> None:
    """Put the first `count` items in a random order."""
    for last in range(count - 1, 0, -1):
        other = below(stream, last + 1)
        items[last], items[other] = items[other], items[last]


def derive(*parts: int | Array) -> Array:
    """Unrelated 64-bit seeds from whole numbers. Arrays among the parts are broadcast together."""
    seeds = np.zeros(1, np.uint64)
    for part in parts:
        bits = np.array([part % 2**64] if isinstance(part, int) else part, dtype=np.uint64)
        seeds = _scramble(_scramble(seeds + _STEP) + bits)
    return seeds


def new_stream(seed: int) -> Record:
    stream = new_record(STREAM)
    stream.position = seed % 2**64
    return stream
