"""A net at play in a plain game."""

from collections.abc import Callable
from random import Random

import numpy as np

from ballast.sim.cards import Ban
from ballast.sim.compile.jit import kernel
from ballast.sim.compile.records import Array, as_record
from ballast.sim.engine.match import AnyMatch
from ballast.strategies.training.network.facts import Reader
from ballast.strategies.training.network.net import LAYERS, WORDS, draw, look, weigh
from ballast.strategies.training.network.slots import words_of

Note = Callable[[AnyMatch, bytes, bytes, int], None]  # hears of each decision: its facts, its words and the choice


class NetChooser:
    """For one side in one game."""

    def __init__(
        self, table: Array, rows: Array, sharpness: float, recalls: bool, random: Random, note: Note | None
    ) -> None:
        self._table, self._rows, self._sharpness = table, rows, sharpness
        self._recalls, self._random, self._note = recalls, random, note
        self._layers = np.zeros(LAYERS.itemsize, np.uint8)  # Numba is slow to take in a record
        self._reader: Reader | None = None
        self.keeps_luck = note is None

    def __call__(self, match: AnyMatch, actions: list[str], ban: Ban | None = None) -> int:
        side = match.player
        reader = self._reader or self._first_reader(match)
        seen, gone, done = reader.facts(match.view(side))
        facts, words = seen + gone + done, b"".join(map(words_of, actions))
        choice = self._pick(facts, words, np.empty(len(actions)), self._random.random())
        if ban and ban.covers(actions[choice]):
            allowed = [index for index, action in enumerate(actions) if not ban.covers(action)] or [choice]
            fewer = b"".join(words_of(actions[index]) for index in allowed)
            choice = allowed[self._pick(facts, fewer, np.empty(len(allowed)), self._random.random())]
        reader.remember(seen, gone, actions[choice])
        if self._note:
            self._note(match, facts, words, choice)
        return choice

    def chances(self, match: AnyMatch, actions: list[str]) -> list[float]:
        facts = (self._reader or self._first_reader(match)).facts(match.view(match.player))
        self._pick(b"".join(facts), b"".join(map(words_of, actions)), chances := np.empty(len(actions)), 0.0)
        return list(chances.tolist())

    def _first_reader(self, match: AnyMatch) -> Reader:
        self._reader = Reader(match.player, match.scoring.sides, self._recalls)
        return self._reader

    def _pick(self, facts: bytes, words: bytes, chances: Array, luck: float) -> int:
        arrays = np.frombuffer(facts, np.int32), np.frombuffer(words, _WORDS)
        return _pick(self._table, self._rows, *arrays, self._layers, self._sharpness, chances, luck)


_WORDS = np.dtype((np.int32, (WORDS,)))


@kernel
def _pick(
    table: Array, rows: Array, facts: Array, words: Array, memory: Array, sharpness: float, chances: Array, luck: float
) -> int:
    layers = as_record(memory, LAYERS)
    look(table, rows, facts, layers)
    weigh(table, rows, words, layers, sharpness, chances)
    return draw(chances, len(words), luck)
