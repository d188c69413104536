"""A small network that gives each legal action a chance, and the position a value.

Its inputs are *facts*, such as "my coins are 3", and an action is its *words*. Both are hashed to slots, and a slot
that has been met often enough has a row of weights. All weights are rows of one table, so a net is as large as its game
needs. Sums run along rows and never across them, which lets the compiler use vectors without changing a result.
"""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, layout
from ballast.strategies.training.network import vectors
from ballast.strategies.training.network.vectors import inner, load, nought, plus, store

WIDTH = vectors.WIDTH
SLOTS = 1 << 17  # slot 0 stands for nothing
WORDS = 6  # for each action
MOST_FACTS = 1024  # of one position
MOST_ROWS = 4096

# The rows that every net has. The first is for slots that it has not met, and stays zero.
UNMET, FIRST_BIAS, SECOND_BIAS, VALUE, SECOND_LAYER = range(5)
FIXED_ROWS = SECOND_LAYER + WIDTH

_UNITS = np.float32, (WIDTH,)
LAYERS = layout(first=_UNITS, second=_UNITS, out=_UNITS, lit=(np.uint8, (WIDTH,)))
_ZERO, _ONE = np.float32(0), np.float32(1)


@dataclass(frozen=True, eq=False)
class Net:
    table: Array  # float32, by row and unit
    slots: Array  # the slot of each row after the fixed ones

    @classmethod
    def fresh(cls, seed: int) -> "Net":
        """It plays at random, as no action has a row yet."""
        random, table = np.random.default_rng(seed), np.zeros((FIXED_ROWS, WIDTH), np.float32)
        table[FIRST_BIAS] = random.uniform(0.0, 0.2, WIDTH)
        table[SECOND_LAYER:] = random.normal(0.0, WIDTH**-0.5, (WIDTH, WIDTH))
        return cls(table, np.zeros(0, np.int32))

    def rows(self) -> Array:
        """For each slot, its row."""
        rows = np.zeros(SLOTS, np.uint16)
        rows[self.slots] = np.arange(FIXED_ROWS, len(self.table))
        return rows


@inlined
def light(units: Array, lit: Array) -> int:
    """List the units that are above zero, and count them. It has no branch, as the processor cannot foretell them."""
    count = 0
    for unit in range(WIDTH):
        lit[count], count = unit, count + (units[unit] > 0)
    return count


@inlined
def add_slots(total: Any, table: Array, rows: Array, slots: Array) -> Any:
    """A vector plus the rows of those slots that have one."""
    for index in range(len(slots)):
        if rows[slots[index]] != UNMET:
            total = plus(total, load(table[rows[slots[index]]]), _ONE)
    return total


@kernel
def look(table: Array, rows: Array, facts: Array, layers: Record) -> float:
    """Take in a position, and give its value to the side that sees it."""
    first, second, out = layers.first, layers.second, layers.out
    store(first, add_slots(load(table[FIRST_BIAS]), table, rows, facts))
    for unit in range(WIDTH):
        first[unit] = max(first[unit], _ZERO)
    total = load(table[SECOND_BIAS])
    for index in range(light(first, layers.lit)):
        total = plus(total, load(table[SECOND_LAYER + layers.lit[index]]), first[layers.lit[index]])
    store(second, total)
    for unit in range(WIDTH):
        out[unit] = first[unit] + max(second[unit], _ZERO)
    out[0] = _ONE  # which gives the value and every word a bias
    return float(inner(load(table[VALUE]), load(out)))


@kernel
def weigh(table: Array, rows: Array, words: Array, layers: Record, sharpness: float, chances: Array) -> None:
    """After `look`: the chance of each action. Above 1, `sharpness` favours the likelier ones."""
    best = -math.inf
    for action in range(len(words)):
        chances[action] = inner(add_slots(nought(), table, rows, words[action]), load(layers.out))
        best = max(best, chances[action])
    total = 0.0
    for action in range(len(words)):
        chances[action] = math.exp(sharpness * (chances[action] - best))
        total += chances[action]
    for action in range(len(words)):
        chances[action] /= total


@kernel
def draw(chances: Array, count: int, luck: float) -> int:
    """An action by its chance, from a number between 0 and 1."""
    likeliest = 0
    for action in range(count):
        luck -= chances[action]
        if luck < 0:
            return action
        likeliest = action if chances[action] > chances[likeliest] else likeliest
    return likeliest  # the chances fell short of 1 by rounding
