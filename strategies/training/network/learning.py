"""Learning from decisions: make likelier what did better than expected, and keep some variety.

This is proximal policy optimisation. The pull towards variety is what lets self-play settle where bluffing matters.
"""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import DTypeLike

from ballast.sim.compile.jit import kernel
from ballast.sim.compile.records import Array, layout
from ballast.sim.protocol import MAX_SIDES
from ballast.strategies.training.network import net as nets
from ballast.strategies.training.network.descent import PACE, WORK, consider, descend, drift
from ballast.strategies.training.network.net import LAYERS, UNMET, WIDTH, Net

# A decision. Its facts and its actions' words lie end to end with the others', from `facts` and from `words`.
DECISION = layout(
    facts=np.int32, fact_count=np.int32, words=np.int32, count=np.int32, choice=np.int32, game=np.int32,
    side=np.int32, turns=np.int32, chance=np.float32, surprise=np.float32, worth=np.float32,
)  # fmt: skip

_FIRST_SIZE = 0.5  # of what the first facts add to a unit
_FACT_RATE = 4.0  # times the rate, shared among a position's facts
_TRUST = 0.9  # how far a decision is judged by what followed, and not by the value of the side's next position
_MEETINGS = 3  # in one round, that earn a slot its row
_LINE = 64  # bytes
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
        habit = _stacked(self.habit, net.table[len(self.habit) :])
        slopes, pace = np.pad(self.slopes, ((0, len(net.table) - len(self.slopes)), (0, 0))), np.zeros(1, PACE)
        if len(decisions):
            fact_rate = rate * _FACT_RATE / math.sqrt(decisions["fact_count"].mean())
            pace[0] = rate, fact_rate, lesson.variety, lesson.loyalty, 1 / max(float(decisions["surprise"].std()), 0.02)
            random = np.random.default_rng(lesson.seed)
            order = np.concatenate([random.permutation(len(decisions)) for _ in range(lesson.passes)])
            change = _aligned(net.table.shape, np.float32)
            change[:] = 0
            room = np.empty(len(seen.words)), np.empty((2, decisions["count"].max()))
            work = *room, change, np.zeros(len(net.table), np.uint8), _aligned((1,), WORK)
            descend(net.table, habit, net.rows(), slopes, decisions, seen.facts, seen.words, aims, order, *work, pace)
        drift(habit, net.table, lesson.drift)
        return Pupil(net, slopes, habit)


def _widened(net: Net, seen: Experience, meetings: int, seed: int) -> Net:
    """A copy with a row for each slot that has now been met often enough. Words come first, and then the commonest."""
    known = net.rows() != UNMET
    known[0] = True
    facts, words = (each[~known.take(each)] for each in (seen.facts, seen.words))
    new, counts = np.unique(np.concatenate([facts, words.repeat(_MEETINGS)]), return_counts=True)
    new = new[np.argsort(-counts, kind="stable")][: min((counts >= meetings).sum(), nets.MOST_ROWS - len(net.table))]
    rows = np.zeros((len(new), WIDTH), np.float32)
    if len(new) and not len(net.slots):  # the first facts start apart, so that the units differ from the outset
        size = _FIRST_SIZE / math.sqrt(seen.decisions["fact_count"].mean())
        rows += np.random.default_rng(seed).normal(0, size, rows.shape) * np.isin(new, seen.facts)[:, None]
    return Net(_stacked(net.table, rows), np.concatenate([net.slots, new]))


def _stacked(table: Array, more: Array) -> Array:
    return np.concatenate([table, more], out=_aligned((len(table) + len(more), WIDTH), np.float32))


def _aligned(shape: tuple[int, ...], kind: DTypeLike) -> Array:
    """An empty array that starts on a line of the processor's cache, so that no vector lies across two."""
    room = np.empty(math.prod(shape) * np.dtype(kind).itemsize + _LINE, np.uint8)
    return np.ndarray(shape, kind, room, -room.ctypes.data % _LINE)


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
        value, then = consider(table, rows, own, facts, words, layers[0], chances), after[own.side]
        own.chance = chances[own.choice]
        own.surprise = then[0] - toll * (then[2] - own.turns) - value + _TRUST * then[1]
        own.worth = value + own.surprise
        then[0], then[1], then[2] = value, own.surprise, own.turns
