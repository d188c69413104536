"""A take: one game's deal and actions, caught while it was played, because it may be wanted as a record.

Which games a report will name is known only at the end. So play keeps a series' first games, and each game that is so
far its shortest, its biggest comeback or among the first of an ending. Takes are in the engine's own encoding, which is
cheap, and are read only by the code that made them, as no other may add to a run.
"""

import base64
import json
import zlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import numpy as np

from ballast.experiments.running.rows import Schema
from ballast.sim.compile.records import Array, Record
from ballast.sim.engine.compiled import Played
from ballast.sim.engine.compiled_loop import MOST_ACTIONS
from ballast.sim.engine.match import told
from ballast.sim.engine.starting import opening
from ballast.sim.game import AnyGame
from ballast.sim.protocol import Outcome
from ballast.sim.result import Result, Scoring

FIRST_GAMES = 16  # of a series
ALL_FIRST_GAMES = 2000  # of a study
EXAMPLES = 3  # of each ending
SEARCHED_BLOCKS = 2500  # of a series, for finished games to show

_FACTS = ("block", "outcome", "reason", "turns", "comeback")


class Take(NamedTuple):
    opening: tuple[int, int, Sequence[int]]
    places: list[int]  # for each side, its bot's in the line-up
    trace: int
    result: dict[str, Any]
    actions: list[Any]


@dataclass(frozen=True)
class Takes:
    """Some games of one series, by their numbers within it."""

    first: int  # the games before this number are all wanted
    facts: dict[int, list[int]]  # what makes a game notable
    packed: dict[int, str]


def first_games(index: int, series: int, block_size: int) -> int:
    """How many are recorded of one among so many series: whole blocks, or none for the last of very many."""
    if index * block_size >= ALL_FIRST_GAMES:
        return 0
    return block_size * max(1, min(-(-FIRST_GAMES // block_size), ALL_FIRST_GAMES // (series * block_size)))


def notable(first: int, numbers: Array, facts: Array) -> list[int]:
    """Which of these games, in order of number, may be wanted. One that is wanted among many is wanted among fewer."""
    block, outcome, reason, turns, comeback = facts.T
    unfinished, searched = outcome == Outcome.UNFINISHED, block < SEARCHED_BLOCKS
    found = set(np.flatnonzero(numbers < first).tolist())
    for ending in range(reason.max() + 1):
        found.update(np.flatnonzero(reason == ending)[:EXAMPLES].tolist())
    for allowed, cost in ((unfinished, turns), (searched & ~unfinished, turns), (searched & (comeback > 0), -comeback)):
        if len(among := np.flatnonzero(allowed)):
            found.add(int(among[np.argmin(cost[among])]))
    return sorted(found)


def still_notable(first: int, facts: dict[int, list[int]]) -> dict[int, list[int]]:
    numbers = sorted(facts)
    kept = notable(first, np.array(numbers), np.array([facts[number] for number in numbers])) if facts else []
    return {numbers[each]: facts[numbers[each]] for each in kept}


def catch(
    game: AnyGame[Any], scoring: Scoring, first: int, start: int, fixtures: Array, played: Played, rows: Array,
    schema: Schema, rivals: dict[int, list[int]],
) -> Takes:  # fmt: skip
    """From consecutive games, of which the first has the number `start`. `rows` is their matrix.

    None is caught that is outdone by `rivals`, the facts of the series' takes so far.
    """
    facts, lengths = rows[:, [schema.columns[name] for name in _FACTS]], played.rows["actions"]
    best = notable(first, np.arange(start, start + len(rows)), facts)
    found = {start + each: facts[each].tolist() for each in best if lengths[each] <= MOST_ACTIONS}
    kept = still_notable(first, rivals | found) if rivals else found
    takes = Takes(first, {number: each for number, each in found.items() if number in kept}, {})
    ends = np.cumsum(lengths) if takes.facts else lengths[:0]
    for number in takes.facts:
        each = number - start
        fixture, row = fixtures[each], played.rows[each]
        result = told(game, scoring, _result(row, scoring.sides), int(row["turns"]))
        head = opening(game, fixture), fixture["places"].tolist()[: scoring.sides]
        trace, actions = int(rows[each, schema.columns["trace"]]), played.tape[ends[each] - lengths[each] : ends[each]]
        takes.packed[number] = _pack([*head, trace, result], actions)
    return takes


def _result(row: Record, sides: int) -> Result:
    points = tuple(row["points"][:sides].tolist()) if row["has_points"] else None
    return Result(Outcome(row["outcome"]), int(row["winners"]), int(row["reason"]), points)


def _pack(head: list[Any], actions: Array | Sequence[Any]) -> str:
    """A line of JSON. The compiled loop's actions follow it as bytes, which is much the faster."""
    listed, raw = ([], actions.astype("<i4").tobytes()) if isinstance(actions, np.ndarray) else (actions, b"")
    return base64.b64encode(zlib.compress(json.dumps([*head, listed]).encode() + b"\n" + raw, 1)).decode()


def unpack(packed: str) -> Take:
    line, _, raw = zlib.decompress(base64.b64decode(packed)).partition(b"\n")
    take = Take(*json.loads(line))
    return take._replace(actions=np.frombuffer(raw, "<i4").tolist()) if raw else take
