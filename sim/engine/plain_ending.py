"""Checking how a game in plain Python says that it ended."""

from typing import Any

from ballast.sim.engine.match import checked_points
from ballast.sim.errors import InputError, quote
from ballast.sim.plain import PlainGame, Position
from ballast.sim.protocol import Outcome
from ballast.sim.result import Result, Scoring

_OUTCOMES = {outcome.name.lower(): outcome for outcome in Outcome}


def checked_result(game: PlainGame[Any], scoring: Scoring, position: Position) -> Result:
    """Of a game that is over. A fault is laid at the line that ended it."""
    assert position.ending
    (outcome, named, reason), (points, file, line) = position.ending, position._final
    try:
        if not isinstance(reason, str) or reason not in game.reasons:
            raise InputError(f"the game ended for the reason {quote(reason)}, which is not among its reasons")
        number, given = list(game.reasons).index(reason), _points(scoring, points, outcome)
        return Result(_OUTCOMES[outcome], _winners(named, range(1, scoring.sides + 1)), number, given)
    except InputError as error:
        error.add_note(f'File "{file}", line {line}')
        raise


def _winners(named: Any, sides: range) -> int:
    winners = () if named is None else named if isinstance(named, tuple) else (named,)
    for each in winners:
        if each not in sides:
            raise InputError(f"the winner {quote(each)} is no side: the sides are 1 to {len(sides)}")
    return sum(1 << int(side) - 1 for side in set(winners))


def _points(scoring: Scoring, points: Any, outcome: str) -> tuple[float, ...] | None:
    if points is None and scoring.for_points and outcome != "unfinished":
        raise InputError("the game is scored by points, so finish() needs them, as in points=[12, 9]")
    if points is None:
        return None
    sides = range(1, scoring.sides + 1)
    if isinstance(points, dict) and set(points) == set(sides):
        points = [points[side] for side in sides]
    if not isinstance(points, list) or len(points) != len(sides):
        raise InputError(f"the points are {quote(points)}, but each of the sides 1 to {len(sides)} needs a number")
    return checked_points(points)
