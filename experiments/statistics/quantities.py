"""What each game adds to the sums, besides its columns as they stand."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from ballast.experiments.running.rows import LEADERS, POINTED, WINNERS, Schema
from ballast.sim.compile.records import Array
from ballast.sim.engine.compiled_loop import STAGES
from ballast.sim.protocol import Outcome
from ballast.sim.result import DRAWN, WHOLE, Scoring

COMEBACK = 10  # how far behind a winner must have been, in hundredths of the game's scale of standing


class Games:
    """Some rows of one series. Arrays by side have a first row of zeros, for a column's "no side"."""

    def __init__(self, matrix: Array, schema: Schema, scoring: Scoring) -> None:
        self.schema, self.scoring = schema, scoring
        self.column = column = {name: matrix[:, index] for index, name in enumerate(schema.common)}
        self.won, self.drawn = column["outcome"] == Outcome.WIN, column["outcome"] == Outcome.DRAW
        self.finished = column["outcome"] != Outcome.UNFINISHED
        self.ending = np.where(self.drawn, DRAWN, column[WINNERS])  # its row of the shares
        self._table = np.zeros((schema.sides + 1, len(scoring.shares)), np.int32)
        self._table[1 : scoring.sides + 1] = scoring.shares.T
        self.shares = self._table.take(self.ending, axis=1)
        self.points = self._by_side(schema.points)
        self.factions = self._by_side(schema.seated)

    @cached_property
    def team_points(self) -> Array:
        """For each side, the mean of its team's points."""
        means = self.points.copy()
        for team in (np.array(team) + 1 for team in self.scoring.teams if len(team) > 1):
            means[team] = np.rint(self.points[team].mean(axis=0))
        return means

    @cached_property
    def on_top(self) -> Array:
        """The row of the shares for who came out ahead: by points where the game is played for them."""
        if not self.scoring.for_points:
            return self.ending
        points = self.team_points[1 : self.scoring.sides + 1]
        bits: Array = (1 << np.arange(self.scoring.sides)) @ ((points == points.max(axis=0)) & self.finished)
        return bits

    def _by_side(self, columns: tuple[str, ...]) -> Array:
        return np.stack([np.zeros_like(self.column["first"]), *(self.column[name] for name in columns)])

    def share_of(self, sides: Array, ending: Array) -> Array:
        """For one side in each game."""
        return self._table.take(sides * (DRAWN + 1) + ending) if sides.any() else sides


def quantities(matrix: Array, schema: Schema, scoring: Scoring) -> dict[str, Array]:
    games = Games(matrix, schema, scoring)
    found = dict([*_endings(games), *_shares(games), *(_points(games) if schema.has_points else ())])
    return found | dict(_factions(games, found))


def _endings(games: Games) -> Iterator[tuple[str, Array]]:
    column, finished = games.column, games.finished
    yield from {
        "games": np.ones_like(games.ending),
        "wins": games.won,
        "draws": games.drawn,
        "losses": column["outcome"] == Outcome.LOSS,
        "shared": games.won & (games.shares.max(axis=0) < WHOLE),
        "finished": finished,
        "unfinished": ~finished,
        "first_round": finished & (column["turns"] <= games.scoring.sides),
        "contacts": column["contact_turn"] > 0,
        "comebacks": column["comeback"] >= COMEBACK,
        "bloodied": finished & (column["first_blood"] > 0),
    }.items()
    for index, reason in enumerate(games.schema.reasons):
        yield f"ending.{reason}", column["reason"] == index


def _shares(games: Games) -> Iterator[tuple[str, Array]]:
    """A side's or a bot's wins are those that it shared with no rival."""
    column = games.column
    yield "even_share", (games.won | games.drawn) * (WHOLE // len(games.scoring.teams))
    yield "first_player_share", games.share_of(column["first"], games.ending)
    yield "first_blood_share", games.share_of(column["first_blood"], games.ending)
    for stage, name in zip(STAGES, LEADERS, strict=True):
        yield f"leader.{stage}_share", games.share_of(column[name], games.on_top)
        yield f"leader.{stage}_games", (games.on_top > 0) & (column[name] > 0)
    places = np.stack([column[place] for place in games.schema.places])
    for number in range(1, games.schema.sides + 1):
        for whose, share in (
            ("side", games.shares[number]),
            ("bot", (games.shares[1:] * (places == number)).max(axis=0)),
        ):
            yield f"{whose}_{number}_share", share
            yield f"{whose}_{number}_wins", share == WHOLE


def _points(games: Games) -> Iterator[tuple[str, Array]]:
    """A bot that plays a whole team has the mean of its points. An edge is a team's, over the mean of the teams."""
    column, scoring, every = games.column, games.scoring, np.arange(len(games.ending))
    teams = games.team_points[scoring.first_sides]
    even = teams.mean(axis=0)
    yield "pointed", column[POINTED]
    yield "unbalanced", (np.abs(even) > 1) | (games.points != games.team_points).any(axis=0)  # by more than rounding
    yield "mean_points", np.rint(games.points.sum(axis=0) / scoring.sides)
    yield "even_points", np.rint(even)
    yield "spread", np.rint(np.abs(teams - even).mean(axis=0))
    places = np.stack([column[place] for place in games.schema.places])
    for name, points in (("points", games.points), ("team_points", games.team_points)):
        yield f"first_player_{name}", points[column["first"], every]
        for number in range(1, games.schema.sides + 1):
            own = places == number
            yield f"side_{number}_{name}", points[number]
            yield f"bot_{number}_{name}", np.rint((points[1:] * own).sum(axis=0) / np.maximum(own.sum(axis=0), 1))


def _factions(games: Games, found: dict[str, Array]) -> Iterator[tuple[str, Array]]:
    """A faction's own quantities, and those of the table for each side that it sat on."""
    for number, faction in enumerate(games.schema.factions, 1):
        own = games.factions == number
        seats, name = own.sum(axis=0), f"faction.{faction}."
        yield f"{name}share", (games.shares * own).sum(axis=0)
        yield from ((name + each, found[each] * seats) for each in ("finished", "unfinished", "even_share"))
        if games.schema.has_points:
            yield f"{name}points", (games.points * own).sum(axis=0)
            yield from ((name + each, found[each] * seats) for each in ("pointed", "even_points"))
            yield f"{name}team_points", (games.team_points * own).sum(axis=0)
