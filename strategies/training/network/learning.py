"""Learning from decisions: make likelier what did better than expected, and keep some variety.

This is proximal policy optimisation. The pull towards variety is what lets self-play settle where bluffing matters.
"""

import math
from dataclasses import dataclass

import numpy as np

from ballast.sim.compile.jit import inlined, kernel
from ballast.sim.compile.records import Array, Record, layout
from ballast.sim.protocol import MAX_SIDES
from ballast.strategies.training.network import net as nets
from ballast.strategies.training.network.net import LAYERS, SLOTS, UNMET, WIDTH, WORDS, Net, add_row, clear_row

# A decision. Its facts and its actions' words lie end to end with the others', from `facts` and from `words`.
DECISION = layout(
    facts=np.int32, fact_count=np.int32, words=np.int32, count=np.int32, choice=np.int32, game=np.int32,
    side=np.int32, turns=np.int32, chance=np.float32, surprise=np.float32, worth=np.float32,
)  # fmt: skip
_PACE = layout(rate=np.float64, fact_rate=np.float64, variety=np.float64, loyalty=np.float64, scale=np.float64)
_WORK = layout(layers=LAYERS, back=LAYERS, turned=(np.float32, (WIDTH, WIDTH)))

BATCH = 128
_FIRST_SIZE = 0.5  # of what the first facts add to a unit
_FACT_RATE = 4.0  # times the rate, shared among a position's facts
_CLIP = 0.25
_TRUST = 0.9  # how far a decision is judged by what followed, and not by the value of the side's next position
_AIMED_VALUE = 5.0  # how much the value counts beside the chances, where those are given
_MEMORY = 0.998  # of the size of a row's slopes
_MEETINGS = 3  # in one round, that earn a slot its row
_NO_AIMS = np.zeros(0)


@dataclass(frozen=True, eq=False)
class Experience:
    decisions: Array
    facts: Array
    words: Array

    @classmethod
    def joined(cls, parts: list["Experience"]) -> "Experience":
        decisions, facts, words = [each.decisions.copy() for each in parts], 0, 0
        for own, part in zip(decisions, parts, strict=True):
            own["facts"] += facts
            own["words"] += words
            facts, words = facts + len(part.facts), words + len(part.words)
        arrays = decisions, [each.facts for each in parts], [each.words for each in parts]
        return cls(*map(np.concatenate, arrays))

    def only(self, index: int) -> "Experience":
        one = self.decisions[index : index + 1].copy()
        facts, words = self.facts[one["facts"][0] :], self.words[one["words"][0] :]
        one["facts"] = one["words"] = 0
        return Experience(one, facts[: one["fact_count"][0]].copy(), words[: one["count"][0]].copy())

    def choices(self) -> Array:
        """For each action on offer, 1 if it was chosen."""
        chosen = np.zeros(len(self.words))
        chosen[self.decisions["words"] + self.decisions["choice"]] = 1
        return chosen

    def appraise(self, net: Net, rewards: Array, turns: Array, toll: float) -> None:
        """Fill in how likely each choice was and how it turned out, from each game's rewards by side and its turns."""
        chances, after = np.empty(self.decisions["count"].max(initial=1)), np.zeros((MAX_SIDES, 3))
        arrays = self.decisions, self.facts, self.words, rewards, turns
        _appraise(net.table, net.rows(), *arrays, toll, np.zeros(1, LAYERS), chances, after)


@dataclass(frozen=True)
class Lesson:
    rate: float
    variety: float  # the pull towards even chances
    loyalty: float  # the pull towards its habit, which keeps self-play from going round in circles
    drift: float  # the share of the way that its habit then moves
    passes: int
    seed: int
    meetings: int = _MEETINGS


@dataclass(frozen=True, eq=False)
class Pupil:
    net: Net
    slopes: Array  # for each row, the mean square of its slopes and the batches behind that
    habit: Array  # a slowly moving average of its table

    def taught(self, seen: Experience, lesson: Lesson, aims: Array = _NO_AIMS) -> "Pupil":
        """With `aims`, it learns to give each action that chance, in place of learning from how its choices did."""
        net = _widened(self.net, seen, lesson.meetings, lesson.seed)
        decisions, rate = seen.decisions, lesson.rate
        habit = np.concatenate([self.habit, net.table[len(self.habit) :]])
        slopes, pace = np.pad(self.slopes, ((0, len(net.table) - len(self.slopes)), (0, 0))), np.zeros(1, _PACE)
        if len(decisions):
            fact_rate = rate * _FACT_RATE / math.sqrt(decisions["fact_count"].mean())
            pace[0] = rate, fact_rate, lesson.variety, lesson.loyalty, 1 / max(float(decisions["surprise"].std()), 0.02)
            random = np.random.default_rng(lesson.seed)
            order = np.concatenate([random.permutation(len(decisions)) for _ in range(lesson.passes)])
            work = np.zeros_like(net.table), np.zeros(len(net.table), np.uint8), np.zeros(1, _WORK)
            arrays = decisions, seen.facts, seen.words, aims, order, np.ones((2, decisions["count"].max()))
            _study(net.table, habit, net.rows(), slopes, *arrays, *work, pace)
        return Pupil(net, slopes, habit + (net.table - habit) * np.float32(lesson.drift))


def _widened(net: Net, seen: Experience, meetings: int, seed: int) -> Net:
    """A copy with a row for each slot that has now been met often enough. Words come first, and then the commonest."""
    counts = np.bincount(seen.facts, minlength=SLOTS) + _MEETINGS * np.bincount(seen.words.ravel(), minlength=SLOTS)
    counts[0] = counts[net.slots] = 0
    new = np.flatnonzero(counts >= meetings)
    new = new[np.argsort(-counts[new], kind="stable")][: nets.MOST_ROWS - len(net.table)]
    rows = np.zeros((len(new), WIDTH), np.float32)
    if len(new) and not len(net.slots):  # the first facts start apart, so that the units differ from the outset
        size = _FIRST_SIZE / math.sqrt(seen.decisions["fact_count"].mean())
        rows += np.random.default_rng(seed).normal(0, size, rows.shape) * np.isin(new, seen.facts)[:, None]
    return Net(np.concatenate([net.table, rows]), np.concatenate([net.slots, new.astype(np.int32)]))


@inlined
def _consider(
    table: Array, rows: Array, own: Record, facts: Array, words: Array, layers: Record, chances: Array
) -> float:
    value = nets.look(table, rows, facts[own.facts : own.facts + own.fact_count], layers)
    nets.weigh(table, rows, words[own.words : own.words + own.count], layers, 1.0, chances)
    return value


@kernel
def _appraise(
    table: Array, rows: Array, decisions: Array, facts: Array, words: Array, rewards: Array, turns: Array, toll: float,
    layers: Array, chances: Array, after: Array,
) -> None:  # fmt: skip
    """Backwards through each game. For each side, `after` has its next position's value, surprise and turns."""
    game = -1
    for index in range(len(decisions) - 1, -1, -1):
        own = decisions[index]
        if own.game != game:
            game = own.game
            for side in range(rewards.shape[1]):
                after[side, 0], after[side, 1], after[side, 2] = rewards[game, side], 0.0, turns[game]
        value, then = _consider(table, rows, own, facts, words, layers[0], chances), after[own.side]
        own.chance = chances[own.choice]
        own.surprise = then[0] - toll * (then[2] - own.turns) - value + _TRUST * then[1]
        own.worth = value + own.surprise
        then[0], then[1], then[2] = value, own.surprise, own.turns


@kernel
def _study(
    table: Array, habit: Array, rows: Array, slopes: Array, decisions: Array, facts: Array, words: Array, aims: Array,
    order: Array, both: Array, change: Array, touched: Array, works: Array, paces: Array,
) -> None:  # fmt: skip
    work, pace, chances, usual = works[0], paces[0], both[0], both[1]
    for start in range(0, len(order), BATCH):
        for unit in range(WIDTH):
            for other in range(WIDTH):
                work.turned[other, unit] = table[nets.SECOND_LAYER + unit, other]
        for place in range(start, min(start + BATCH, len(order))):
            own = decisions[order[place]]
            if pace.loyalty > 0:
                _consider(habit, rows, own, facts, words, work.layers, usual)
            miss = own.worth - _consider(table, rows, own, facts, words, work.layers, chances)
            if len(aims):
                miss *= _AIMED_VALUE
                for action in range(own.count):
                    chances[action] = aims[own.words + action] - chances[action]
            else:
                _pull_on_actions(own, chances, usual, pace)
            _trace_heads(table, rows, words[own.words : own.words + own.count], chances, miss, change, touched, work)
            _trace_layers(rows, facts[own.facts : own.facts + own.fact_count], change, touched, work)
        for row in range(1, len(table)):
            if row < nets.FIXED_ROWS or touched[row]:
                rate = pace.fact_rate if touched[row] == 1 else pace.rate
                _step(table[row], change[row], slopes[row], rate, work.back.spare)
                touched[row] = 0
            else:
                _note_slope(slopes[row], 0.0)


@kernel
def _pull_on_actions(own: Record, chances: Array, usual: Array, pace: Record) -> None:
    """Turn each action's chance into how much its score should rise."""
    mean = 0.0
    for action in range(own.count):
        strength = (pace.variety + pace.loyalty) * math.log(chances[action] + 1e-30)
        usual[action] = strength - pace.loyalty * math.log(usual[action] + 1e-30) if pace.loyalty > 0 else strength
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
    out, back = work.layers.out, work.back.out
    clear_row(back)
    add_row(back, table[nets.VALUE], miss)
    add_row(change[nets.VALUE], out, miss)
    for action in range(len(words)):
        for place in range(WORDS if abs(pulls[action]) > 1e-6 else 0):
            row = rows[words[action, place]]
            if row != UNMET:
                add_row(back, table[row], pulls[action])
                add_row(change[row], out, pulls[action])
                touched[row] = 2
    back[0] = 0


@kernel
def _trace_layers(rows: Array, facts: Array, change: Array, touched: Array, work: Record) -> None:
    layers, back = work.layers, work.back
    for unit in range(WIDTH):
        back.first[unit], back.second[unit] = back.out[unit], back.out[unit] * np.float32(layers.second[unit] > 0)
    add_row(change[nets.SECOND_BIAS], back.second, 1.0)
    for unit in range(WIDTH):
        if layers.first[unit] > 0:
            add_row(change[nets.SECOND_LAYER + unit], back.second, layers.first[unit])
        if layers.second[unit] > 0:
            add_row(back.first, work.turned[unit], back.second[unit])
    for unit in range(WIDTH):
        back.first[unit] *= np.float32(layers.first[unit] > 0)
    add_row(change[nets.FIRST_BIAS], back.first, 1.0)
    for index in range(len(facts)):
        row = rows[facts[index]]
        if row != UNMET:
            add_row(change[row], back.first, 1.0)
            touched[row] = 1


@kernel
def _step(weights: Array, change: Array, slope: Array, rate: float, spare: Array) -> None:
    """A row's step is measured against its usual slope, so one that is seldom met moves further when it is."""
    for unit in range(WIDTH):
        spare[unit] = change[unit]
    _note_slope(slope, nets.dot(spare, change) / WIDTH)
    add_row(weights, change, rate / (math.sqrt(slope[0]) + 1e-6))
    clear_row(change)


@inlined
def _note_slope(slope: Array, square: float) -> None:
    slope[1] += 1
    slope[0] += (square - slope[0]) * max(1 - _MEMORY, 1 / slope[1])
