"""A net's quick pass and its memo give what plain sums and fresh judgements would."""

from pathlib import Path

import numpy as np
import pytest

from ballast.sim.compile.records import layout
from ballast.sim.engine.starting import new_match
from ballast.sim.protocol import SEAT
from ballast.strategies.training.arena import Contender
from ballast.strategies.training.network import fields, memo, net
from ballast.strategies.training.trained import read_trained
from benchmarks.training import arena_of, mirror
from tests.studying import EXAMPLES

STORED = read_trained((Path(__file__).parents[1] / "stored/bots/tic_tac_toe.json").read_text())


def summed(start, rows):
    return np.add.accumulate([start, *rows])[-1]


def folded(products):
    first, second, third, fourth = (products[:64] + products[64:]).reshape(4, 16)
    return float(summed(np.float32(0), first + (second + (third + fourth))))


@pytest.mark.bounds
@pytest.mark.parametrize("bias", [-100, 0, 100])  # so that no unit is above zero, some are, or all
def test_a_pass_gives_the_very_bits_of_sums_in_order(bias):
    random, layers, chances = np.random.default_rng(1), np.zeros(1, net.LAYERS)[0], np.zeros(5)
    table = random.normal(0, 0.1, (net.FIXED_ROWS + 40, net.WIDTH)).astype(np.float32)
    table[net.FIRST_BIAS] += bias
    rows = net.Net(table, np.arange(1, 41, dtype=np.int32)).rows()
    facts, words = random.integers(0, 50, 30, np.int32), random.integers(0, 50, (5, net.WORDS), np.int32)

    def met(slots):
        return table[rows[slots][rows[slots] != net.UNMET]]

    first = np.maximum(summed(table[net.FIRST_BIAS], met(facts)), 0)
    second = summed(table[net.SECOND_BIAS], first[:, None] * table[net.SECOND_LAYER : net.FIXED_ROWS])
    out = first + np.maximum(second, 0)
    out[0] = 1
    assert net.look(table, rows, facts, layers) == folded(table[net.VALUE] * out)
    net.weigh(table, rows, words, layers, 0.01, chances)
    weights = np.exp([0.01 * folded(summed(np.zeros_like(out), met(each)) * out) for each in words])
    assert chances == pytest.approx(weights / weights.sum(), rel=1e-12)


@pytest.mark.parametrize(
    ("kind", "number", "bits"),
    [(np.int64, -(2**63) + 5, [0, 2, 63]), (np.int16, -(2**15) + 2, [1, 15]), (np.uint32, 2**31 + 1, [0, 31])],
)
def test_a_large_number_is_read_as_the_bits_of_its_own_width(kind, number, bits):
    own, facts = fields.fields_of_view(layout(public=layout(number=kind)), 2), np.zeros(net.MOST_FACTS, np.int32)
    count = fields.read_facts(np.array([number], kind).view(np.uint8), own, 0, np.zeros(0, np.int32), facts)
    assert facts[1:count].tolist() == [fields.slot_for(int(own["names"][0, 0]), 100, bit) for bit in bits]


@pytest.fixture(scope="module")
def arena():
    return arena_of(EXAMPLES / "tic_tac_toe.py", {"size": 4, "line": 4})


@pytest.mark.bounds
def test_its_play_has_not_changed(arena):
    """The checksum is of a bot that judges every position afresh. These games fill the memo many times over."""
    rows = mirror(arena, Contender("trained:lookahead=200", (), STORED), 20)[0]
    assert np.bitwise_xor.reduce(rows["trace"]) == 9738484426002484388


def test_a_position_in_the_memo_is_not_judged_again(arena):
    bot, match = Contender("trained:lookahead=10", (), STORED), new_match(arena.played, arena.rules(), 1, 0)
    player = arena.player(bot, match.rules)
    memory = player.memory.copy()
    notes = memory.view(arena.ready(bot).bot.memory)[0]["memo"]

    def values_after_deciding():
        match.engine.decide(player, match.state, match.packed, np.zeros(1, SEAT)[0], memory)
        return notes["value"][notes["count"] > 0].tolist()

    marked = np.nextafter(values_after_deciding(), 2).tolist()  # by too little to change the tree
    notes["value"][notes["count"] > 0] = marked
    assert len(marked) == 10 and values_after_deciding() == marked


def test_a_note_is_only_of_its_own_view_and_actions():
    note = np.zeros(1, memo.memo_field(16, 3, True)[0])[0]
    sight, actions = np.array([0, 0], np.uint64), np.array([0, 0, 7], np.int32)
    assert not memo.is_of(note, sight, actions[:2])
    memo.write_down(note, sight, actions, 0.5, np.ones(3))
    assert memo.is_of(note, sight, actions)
    others = (np.array([0, 1], np.uint64), actions), (sight, actions[:2]), (sight, actions[::-1].copy())
    assert not any(memo.is_of(note, *each) for each in others)
