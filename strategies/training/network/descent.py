"""The kernel that moves a net's weights, a batch of decisions at a time. Each sum runs in the decisions' order."""

import math
from typing import Any

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, layout
from ballast.strategies.training.network import net as nets
from ballast.strategies.training.network.net import LAYERS, UNMET, WIDTH, WORDS
from ballast.strategies.training.network.vectors import inner, load, nought, plus, store

PACE = layout(rate=np.float64, fact_rate=np.float64, variety=np.float64, loyalty=np.float64, scale=np.float64)
WORK = layout(turned=(np.float32, (WIDTH, WIDTH)), layers=LAYERS, back=LAYERS)

_BATCH = 128
_CLIP = 0.25
_AIMED_VALUE = 5.0  # how much the value counts beside the chances, where those are given
_MEMORY = 0.998  # of the size of a row's slopes
_AS_FACT, _AS_WORD = 1, 2  # how a row was last touched in a batch


@inlined
def consider(
    table: Array, rows: Array, own: Record, facts: Array, words: Array, layers: Record, chances: Array
) -> float:
    value = nets.look(table, rows, facts[own.facts : own.facts + own.fact_count], layers)
    nets.weigh(table, rows, words[own.words : own.words + own.count], layers, 1.0, chances)
    return value


@kernel
def descend(
    table: Array, habit: Array, rows: Array, slopes: Array, decisions: Array, facts: Array, words: Array, aims: Array,
    order: Array, habitual: Array, both: Array, change: Array, touched: Array, works: Array, paces: Array,
) -> None:  # fmt: skip
    """`habitual` has room for the chance that its habit gives each action on offer, which no pass changes."""
    work, pace, chances = works[0], paces[0], both[0]
    for index in range(len(decisions) if pace.loyalty > 0 else 0):
        consider(habit, rows, decisions[index], facts, words, work.layers, habitual[decisions[index].words :])
    for start in range(0, len(order), _BATCH):
        for unit in range(WIDTH):
            for other in range(WIDTH):
                work.turned[other, unit] = table[nets.SECOND_LAYER + unit, other]
        for place in range(start, min(start + _BATCH, len(order))):
            own = decisions[order[place]]
            miss = own.worth - consider(table, rows, own, facts, words, work.layers, chances)
            if len(aims):
                miss *= _AIMED_VALUE
                for action in range(own.count):
                    chances[action] = aims[own.words + action] - chances[action]
            else:
                _pull_on_actions(own, chances, habitual[own.words :], both[1], pace)
            _trace_heads(table, rows, words[own.words : own.words + own.count], chances, miss, change, touched, work)
            _trace_layers(rows, facts[own.facts : own.facts + own.fact_count], change, touched, work)
        for row in range(1, len(table)):
            if row < nets.FIXED_ROWS or touched[row]:
                rate = pace.fact_rate if touched[row] == _AS_FACT else pace.rate
                _step(table[row], change[row], slopes[row], rate)
                touched[row] = 0
            else:
                _note_slope(slopes[row], 0.0)


@kernel
def _pull_on_actions(own: Record, chances: Array, habitual: Array, usual: Array, pace: Record) -> None:
    """Turn each action's chance into how much its score should rise."""
    mean = 0.0
    for action in range(own.count):
        strength = (pace.variety + pace.loyalty) * math.log(chances[action] + 1e-30)
        usual[action] = strength - pace.loyalty * math.log(habitual[action] + 1e-30) if pace.loyalty > 0 else strength
        mean += chances[action] * usual[action]
    ratio, surprise = chances[own.choice] / max(own.chance, 1e-6), own.surprise * pace.scale
    has_moved = ratio > 1 + _CLIP if surprise > 0 else ratio < 1 - _CLIP
    pull = 0.0 if has_moved else surprise * min(ratio, 3.0)
    for action in range(own.count):
        chance = chances[action]
        chances[action] = pull * ((action == own.choice) - chance) - chance * (usual[action] - mean)


@kernel
def _trace_heads(
    table: Array, rows: Array, words: Array, pulls: Array, miss: float, change: Array, touched: Array, work: Record
) -> None:
    out, back = load(work.layers.out), plus(nought(), load(table[nets.VALUE]), miss)
    _add(change[nets.VALUE], out, miss)
    for action in range(len(words)):
        for place in range(WORDS if abs(pulls[action]) > 1e-6 else 0):
            row = rows[words[action, place]]
            if row != UNMET:
                back = plus(back, load(table[row]), pulls[action])
                _add(change[row], out, pulls[action])
                touched[row] = _AS_WORD
    store(work.back.out, back)
    work.back.out[0] = 0


@kernel
def _trace_layers(rows: Array, facts: Array, change: Array, touched: Array, work: Record) -> None:
    layers, back = work.layers, work.back
    for unit in range(WIDTH):
        back.second[unit] = back.out[unit] * np.float32(layers.second[unit] > 0)
    first, second = load(back.out), load(back.second)
    _add(change[nets.SECOND_BIAS], second, 1.0)
    for index in range(nets.light(layers.first, back.lit)):
        _add(change[nets.SECOND_LAYER + back.lit[index]], second, layers.first[back.lit[index]])
    for index in range(nets.light(layers.second, back.lit)):
        first = plus(first, load(work.turned[back.lit[index]]), back.second[back.lit[index]])
    store(back.first, first)
    for unit in range(WIDTH):
        back.first[unit] *= np.float32(layers.first[unit] > 0)
    first = load(back.first)
    _add(change[nets.FIRST_BIAS], first, 1.0)
    for index in range(len(facts)):
        row = rows[facts[index]]
        if row != UNMET:
            _add(change[row], first, 1.0)
            touched[row] = _AS_FACT


@inlined
def _add(row: Array, vector: Any, factor: float) -> None:
    store(row, plus(load(row), vector, factor))


@inlined
def _step(weights: Array, change: Array, slope: Array, rate: float) -> None:
    """A row's step is measured against its usual slope, so one that is seldom met moves further when it is."""
    _note_slope(slope, inner(load(change), load(change)) / WIDTH)
    _add(weights, load(change), rate / (math.sqrt(slope[0]) + 1e-6))
    store(change, nought())


@inlined
def _note_slope(slope: Array, square: float) -> None:
    slope[1] += 1
    slope[0] += (square - slope[0]) * max(1 - _MEMORY, 1 / slope[1])


@kernel
def drift(habit: Array, table: Array, share: float) -> None:
    for row in range(len(table)):
        for unit in range(WIDTH):
            habit[row, unit] += (table[row, unit] - habit[row, unit]) * np.float32(share)
