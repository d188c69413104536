"""Lanes against NumPy."""

import numpy as np

from ballast.sim.compile.jit import kernel
from ballast.sim.games.naval.lanes import LANES, greatest, lanes, low_halves, shifted_down, shifted_up, store, where


@kernel
def _on_floats(numbers, results):
    these, those = lanes(numbers, 1), lanes(numbers, 2)
    store(results, 3, where(these > those, max(abs(these - those), 0.5) * these, min(these, those) + 2))
    return greatest(these), these > 0


@kernel
def _on_bits(rows, results):
    bits = low_halves(rows, 0)
    store(results, 0, shifted_up(bits) >> 1 | shifted_down(bits) << 2 & bits)
    return bits == 0, bits != 0


def members(tests):
    return sum(1 << int(lane) for lane in np.flatnonzero(tests))


def test_floats_are_rounded_as_one_by_one():
    numbers, results = np.random.default_rng(1).normal(size=LANES + 2).astype("f4"), np.zeros(LANES + 4, "f4")
    these, those = numbers[1:-1], numbers[2:]
    assert _on_floats(numbers, results) == (these.max(), members(these > 0))
    expected = np.where(these > those, np.maximum(abs(these - those), 0.5) * these, np.minimum(these, those) + 2)
    assert results.tolist() == [0, 0, 0, *expected, 0]


def test_shifts_bring_in_zeros():
    rows, results = np.random.default_rng(1).integers(0, 2**32, LANES), np.zeros(LANES, np.int32)
    rows[[4, 9]] = 0
    assert _on_bits(rows, results) == (members(rows == 0), members(rows != 0))
    assert (results.view(np.uint32) == np.r_[0, rows[:-1]] >> 1 | np.r_[rows[1:], 0] << 2 & rows).all()
