"""The few moves of a recorded game that cost its people the most, by a bot's judgement and without hindsight."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np

from ballast.sim.engine.match import AnyMatch
from ballast.sim.plain import bar_to_search
from ballast.sim.table_record import TableRecord
from ballast.strategies.catalogue import Origin, find_roster
from ballast.strategies.review.inquest import REACH, Doubt, Inquest
from ballast.strategies.review.intervals import ERROR, Figure, mean_of
from ballast.strategies.review.judge import Judge, judge_of
from ballast.strategies.review.moves import moments
from ballast.strategies.review.replaying import Progress, blaming, rewound

_RUNNERS_UP = 2  # measured beyond those that are asked for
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


def costliest(
    origin: Origin, record: TableRecord, seed: int = 1, most: int = 3, progress: Progress | None = None
) -> Review:
    """Raises InputError if the record cannot be followed."""
    roster, tell = find_roster(origin), progress or (lambda done: None)
    match, actions = rewound(roster.game, record)
    unit: Literal["wins", "points"] = "points" if match.scoring.for_points else "wins"
    if bar := bar_to_search(roster.game, match.rules):
        tell(1.0)
        return Review((), judge_of(roster).spec, unit, 0, barred=bar)
    with blaming(record.game):
        judge = Judge(roster, match)
        inquest, made = Inquest(judge, seed, tell), list(moments(match, judge.world, actions, record.steps))
        doubts, looked = inquest.look(made)
        measured = inquest.measure(inquest.screen(doubts, most + _RUNNERS_UP))
        found = [_mistake(match, doubt, ERROR / len(measured)) for doubt in measured]
    named = (each for each in found if each.cost.low > 0 and (unit == "points" or each.cost.value >= _LEAST_SHARE))
    worst = tuple(sorted(named, key=lambda each: (-each.cost.value, each.number))[:most])
    tell(1.0)
    return Review(worst, judge.bot.spec, unit, looked, len(made) - looked, judge.horizon(REACH))


def _mistake(match: AnyMatch, doubt: Doubt, error: float) -> Mistake:
    moment, ((move, gains),) = doubt.moment, doubt.gains.items()
    played, preferred = (tuple(map(match.spell, each.actions)) for each in (moment.played, move))
    cost = mean_of(np.array(gains), error)
    cost = cost if match.scoring.for_points else replace(cost, high=min(1.0, cost.high))
    return Mistake(moment.number + 1, moment.step.turn, moment.step.side, played, preferred, cost, len(gains))
