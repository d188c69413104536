"""The few moves of a recorded game that cost its people the most, by a bot's judgement and without hindsight."""

from collections.abc import Callable
from dataclasses import dataclass, field
from random import Random
from typing import Literal

import numpy as np

from ballast.sim.plain import bar_to_search
from ballast.sim.table_record import TableRecord
from ballast.strategies.catalogue import Origin, find_roster
from ballast.strategies.review.intervals import ERROR, Figure, mean_of
from ballast.strategies.review.judge import Judge, judge_of
from ballast.strategies.review.moves import Moment, Move, moments
from ballast.strategies.review.replaying import Progress, blaming, rewound

# Work is counted in steps of about a microsecond.
_FIRST_LOOK, _SCREENING, _MEASURING = 2_000_000, 1_500_000, 1_500_000
_FIRST_WORLDS = 2
_MOST_WORLDS = 1000  # for any pair of moves, in one round
_FEWEST_WORLDS = 30  # in which a cost is measured, however slow the game
_LEAST_SHARE = 0.01  # of a win; a smaller cost is not worth naming


@dataclass(frozen=True)
class Mistake:
    number: int  # of its first action in the record, from 1
    turn: int
    side: int  # from 1
    played: tuple[str, ...]  # a move can be several actions, as the rulebook spells them
    preferred: tuple[str, ...]
    cost: Figure  # the intervals of all the moves that were measured hold together
    rollouts: int  # the pairs of imagined games behind the cost


@dataclass(frozen=True)
class Review:
    mistakes: tuple[Mistake, ...]  # costliest first; none if no move clearly cost anything
    judge: str  # the spec of the bot that played the imagined games
    unit: Literal["wins", "points"]  # a cost is a share of a win from 0 to 1, or points
    choices: int  # the people's moves that were looked at
    skipped: int = 0  # those that were not, as the game was too long or too slow
    horizon: int | None = None  # the turns after which an imagined game was estimated, if not played to its end
    barred: str | None = None  # why the game cannot be imagined, in its own words, if it cannot


@dataclass(eq=False)
class _Doubt:
    """A move under suspicion, and what each other move has gained over it in each imagined game."""

    moment: Moment
    gains: dict[Move, list[float]] = field(default_factory=dict)

    def try_once(self, judge: Judge, seed: int) -> None:
        played = judge.worth(self.moment, self.moment.played, seed)
        for move, gains in self.gains.items():
            gains.append(judge.worth(self.moment, move, seed) - played)

    @property
    def cost(self) -> float:
        return max(sum(gains) / len(gains) for gains in self.gains.values())

    def narrow(self, count: int) -> None:
        self.gains = dict(sorted(self.gains.items(), key=lambda pair: -sum(pair[1]))[:count])


def costliest(
    origin: Origin, record: TableRecord, seed: int = 1, most: int = 3, progress: Progress | None = None
) -> Review:
    """Raises InputError if the record cannot be followed."""
    roster, random, tell = find_roster(origin), Random(seed), progress or (lambda done: None)
    match, actions = rewound(roster.game, record)
    unit: Literal["wins", "points"] = "points" if match.scoring.for_points else "wins"
    if bar := bar_to_search(roster.game, match.rules):
        tell(1.0)
        return Review((), judge_of(roster).spec, unit, 0, barred=bar)
    with blaming(record.game):
        judge = Judge(roster, match)
        waiting = list(moments(match, judge.world, actions, record.steps))
        count = len(waiting)

        def report() -> None:
            tell(min(1.0, judge.work / (_FIRST_LOOK + _SCREENING + _MEASURING)))

        doubts = _screen(judge, _first_look(judge, waiting, random, report), 2 * most, random, report)
        found = _measure(judge, doubts, random, report)
    named = (each for each in found if each.cost.low > 0 and (unit == "points" or each.cost.value >= _LEAST_SHARE))
    tell(1.0)
    worst = tuple(sorted(named, key=lambda each: (-each.cost.value, each.number))[:most])
    return Review(worst, judge.bot.spec, unit, count - len(waiting), len(waiting), judge.horizon)


def _first_look(judge: Judge, waiting: list[Moment], random: Random, report: Callable[[], None]) -> list[_Doubt]:
    """It takes moments from the list in a random order, and leaves those that it has no time for."""
    random.shuffle(waiting)
    doubts = []
    while waiting and judge.work < _FIRST_LOOK:
        moment = waiting.pop()
        if others := judge.others(moment, random):
            doubts.append(_Doubt(moment, {move: [] for move in others}))
            for _ in range(_FIRST_WORLDS):
                doubts[-1].try_once(judge, random.getrandbits(63))
        report()
    return doubts


def _screen(judge: Judge, doubts: list[_Doubt], kept: int, random: Random, report: Callable[[], None]) -> list[_Doubt]:
    """Halve the doubts, and the moves that are offered for each, at even steps of the work."""
    rounds = max(3, (len(doubts) // max(1, kept)).bit_length() + 1)
    for left in range(rounds, 0, -1):
        _try_all(judge, doubts, (_FIRST_LOOK + _SCREENING - judge.work) / left, 0, random, report)
        doubts = sorted(doubts, key=lambda doubt: -doubt.cost)[: max(kept, len(doubts) // 2) if left > 1 else kept]
        for doubt in doubts:
            doubt.narrow(-(-len(doubt.gains) // 2) if left > 1 else 1)
    return [doubt for doubt in doubts if doubt.cost > 0]


def _measure(judge: Judge, doubts: list[_Doubt], random: Random, report: Callable[[], None]) -> list[Mistake]:
    """In new imagined games, as those that put a move on the list flatter its cost."""
    fresh = [_Doubt(doubt.moment, {move: [] for move in doubt.gains}) for doubt in doubts]
    _try_all(judge, fresh, _MEASURING, _FEWEST_WORLDS, random, report)
    found, spell = [], judge.world.match.spell
    for doubt in fresh:
        moment, ((move, gains),) = doubt.moment, doubt.gains.items()
        played, preferred = (tuple(map(spell, each.actions)) for each in (moment.played, move))
        cost = mean_of(np.array(gains), ERROR / len(fresh))
        found.append(
            Mistake(moment.number + 1, moment.step.turn, moment.step.side, played, preferred, cost, len(gains))
        )
    return found


def _try_all(
    judge: Judge, doubts: list[_Doubt], work: float, fewest: int, random: Random, report: Callable[[], None]
) -> None:
    until = judge.work + work
    for worlds in range(_MOST_WORLDS):
        if worlds >= fewest and judge.work >= until:
            break
        for doubt in doubts:
            doubt.try_once(judge, random.getrandbits(63))
        report()
