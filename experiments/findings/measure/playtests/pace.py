"""How long a person takes over a turn."""

from collections.abc import Iterator, Sequence
from statistics import median

import numpy as np

from ballast.experiments.logs.logged import Logged
from ballast.experiments.schema.playtests import PEOPLE, Pace
from ballast.experiments.statistics.few_games import Few
from ballast.sim.table_record import SET_UP, TableRecord

# A turn was a break if it took longer than both of these.
BREAK_SECONDS = 120
BREAK_TIMES = 20  # its game's median turn


def paces_of(games: Sequence[Logged]) -> Iterator[Pace]:
    """At a table, and then on a screen. A log's minutes cannot be split between a person and a bot."""
    logged = [each for each in games if not each.record and each.company == PEOPLE]
    if timed := [(60 * each.minutes, each.turns) for each in logged if each.minutes and each.turns]:
        yield _filled(Pace(where="table", games=0, turns=0), timed)
    turns = [times for each in games if each.record and (times := _peoples_turns(each.record))]
    kept = [[each for each in times if each <= max(BREAK_SECONDS, BREAK_TIMES * median(times))] for times in turns]
    if any(map(sum, kept)):
        breaks = sum(map(len, turns)) - sum(map(len, kept))
        yield _filled(Pace(where="screen", games=0, turns=0, breaks=breaks), [(sum(each), len(each)) for each in kept])


def _filled(pace: Pace, timed: Sequence[tuple[float, int]]) -> Pace:
    """From each game's seconds and turns. The turns of one game are alike, so the interval rests on whole games."""
    seconds, turns = np.array(timed, float).T
    few = Few.of(seconds, turns)
    pace.games, pace.turns = few.games, int(turns.sum())
    return pace.at(few.value, *few.interval())


def _peoples_turns(record: TableRecord) -> list[float]:
    """The seconds of people's own actions in each turn that has any, and all of whose times are known."""
    turns: dict[int, list[float | None]] = {}
    for step in record.steps:
        if step.by == "person" and step.turn != SET_UP:
            turns.setdefault(step.turn, []).append(step.seconds)
    return [sum(filter(None, times)) for times in turns.values() if None not in times]
