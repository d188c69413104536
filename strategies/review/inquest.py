"""Sharing a judge's work among the moves of a game: a look at each, rounds of screening, and a fresh measure."""

from dataclasses import dataclass
from random import Random

from ballast.strategies.review.judge import Judge
from ballast.strategies.review.moves import Moment, Move
from ballast.strategies.review.replaying import Progress

WORK = 6_000_000  # in steps of about a microsecond
_LOOKED, _SCREENED = 0.4, 0.65  # the parts of it that are spent by the end of these stages
_FIRST_REACH, _SCREENING_REACH, REACH = 1, 2, 3  # how far imagined games go, as `Judge.horizon` takes it
_FIRST_WORLDS = 2
_MOST_WORLDS = 1000  # for any pair of moves, in one round
_FEWEST_WORLDS = 30  # in which a cost is measured, however slow the game


@dataclass(eq=False)
class Doubt:
    """A move under suspicion, and what each other move has gained over it in each imagined game."""

    moment: Moment
    gains: dict[Move, list[float]]

    @property
    def cost(self) -> float:
        return max(sum(gains) / len(gains) for gains in self.gains.values())

    def narrow(self, count: int) -> None:
        self.gains = dict(sorted(self.gains.items(), key=lambda pair: -sum(pair[1]))[:count])


class Inquest:
    def __init__(self, judge: Judge, seed: int, progress: Progress) -> None:
        self._judge, self._random, self._progress = judge, Random(seed), progress

    def look(self, moments: list[Moment]) -> tuple[list[Doubt], int]:
        """The moves that have an alternative, and how many it looked at. It takes them in a random order."""
        doubts: list[Doubt] = []
        for count, moment in enumerate(self._random.sample(moments, len(moments))):
            if self._judge.work >= _LOOKED * WORK:
                return doubts, count
            if others := self._judge.others(moment, self._random):
                doubts.append(Doubt(moment, {move: [] for move in others}))
                self._try(doubts[-1:], 0, _FIRST_WORLDS, _FIRST_REACH)
        return doubts, len(moments)

    def screen(self, doubts: list[Doubt], kept: int) -> list[Doubt]:
        """Halve the doubts, and the moves that are offered for each, at even steps of the work."""
        for left in range(max(3, (len(doubts) // kept).bit_length()), 0, -1):
            self._try(doubts, (_SCREENED * WORK - self._judge.work) / left, 0, _SCREENING_REACH)
            doubts = sorted(doubts, key=lambda doubt: -doubt.cost)[: max(kept, len(doubts) // 2) if left > 1 else kept]
            for doubt in doubts:
                doubt.narrow(-(-len(doubt.gains) // 2) if left > 1 else 1)
        return [doubt for doubt in doubts if doubt.cost > 0]

    def measure(self, doubts: list[Doubt]) -> list[Doubt]:
        """In new imagined games, as those that put a move on the list flatter its cost."""
        fresh = [Doubt(doubt.moment, {move: [] for move in doubt.gains}) for doubt in doubts]
        self._try(fresh, (1 - _SCREENED) * WORK, _FEWEST_WORLDS, REACH)
        return fresh

    def _try(self, doubts: list[Doubt], work: float, fewest: int, reach: int) -> None:
        judge, until = self._judge, self._judge.work + work
        for worlds in range(_MOST_WORLDS):
            if worlds >= fewest and judge.work >= until:
                break
            for doubt in doubts:
                moves = doubt.moment.played, *doubt.gains
                played, *others = judge.worths(doubt.moment, moves, self._random.getrandbits(63), reach)
                for gains, worth in zip(doubt.gains.values(), others, strict=True):
                    gains.append(worth - played)
            self._progress(min(1.0, judge.work / WORK))
