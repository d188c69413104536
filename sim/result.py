"""How a game ended, and what that is worth to each side. Every score and every reward is worked out here."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

import numpy as np

from ballast.sim.compile.records import Array
from ballast.sim.keys.sides import Teams
from ballast.sim.protocol import MAX_SIDES, Outcome

WHOLE = 840  # a win, in parts that any number of rivals up to eight can share evenly
DRAWN = 1 << MAX_SIDES  # the row of `Scoring.shares` for a draw; the rows before it are for each set of winners
MOST_POINTS = 1e9


def sides_in(bits: int) -> list[int]:
    return [side for side in range(MAX_SIDES) if bits >> side & 1]


@dataclass(frozen=True)
class Result:
    outcome: Outcome
    winners: int  # a bit for each side that the game named
    reason: int  # its number among the game's
    points: tuple[float, ...] | None = None


@dataclass(frozen=True)
class Scoring:
    """Who plays against whom, and for what. A side without partners is a team of one."""

    teams: Teams
    for_points: bool = False

    @cached_property
    def sides(self) -> int:
        return sum(map(len, self.teams))

    @property
    def has_rivals(self) -> bool:
        return len(self.teams) > 1

    @property
    def has_partners(self) -> bool:
        return len(self.teams) < self.sides

    @property
    def first_sides(self) -> list[int]:
        """The side that each team goes by, from 1."""
        return [team[0] + 1 for team in self.teams]

    @property
    def written_teams(self) -> list[list[int]] | None:
        """As results and replays give them: with sides from 1, and only where any side has a partner."""
        return [[side + 1 for side in team] for team in self.teams] if self.has_partners else None

    @cached_property
    def team_of(self) -> tuple[int, ...]:
        """For each side, its team's number."""
        numbers = {side: number for number, team in enumerate(self.teams) for side in team}
        return tuple(numbers[side] for side in range(self.sides))

    @cached_property
    def shares(self) -> Array:
        """Each side's part of `WHOLE`, by the bits of the winners or for `DRAWN`.

        Rivals split a win or a draw, and partners each have all that their team has. A draw is no win for a lone team.
        """
        masks = np.array([sum(1 << side for side in team) for team in self.teams])
        wins = (np.arange(DRAWN + 1)[:, None] & masks) > 0
        wins[DRAWN] = self.has_rivals
        shares: Array = (wins * WHOLE // np.maximum(wins.sum(axis=1, keepdims=True), 1))[:, self.team_of]
        return shares

    @cached_property
    def with_partners(self) -> Array:
        """For the bits of any winners, the bits of their whole teams."""
        bits: Array = (self.shares[:DRAWN] > 0) @ (1 << np.arange(self.sides))
        return bits

    def reward(self, result: Result, side: int) -> float:
        """What a bot plays for: its share of the win, or the mean of its team's points."""
        if not self.for_points:
            return float(self.shares[DRAWN if result.outcome == Outcome.DRAW else result.winners, side] / WHOLE)
        team = self.teams[self.team_of[side]]
        return sum(result.points[each] for each in team) / len(team) if result.points else 0.0

    def prospect(self, standing: Callable[[int], float], side: int) -> float:
        """What a game that goes on is worth: the part that its team has of all teams' standings."""
        standings = [max(map(standing, team)) for team in self.teams]
        total = sum(standings) if self.has_rivals else 1.0
        return standings[self.team_of[side]] / total if total else 1 / len(standings)

    def told(self, result: Result) -> dict[str, Any]:
        """As plain data, with sides from 1. It has `winners` and `points` only if `winner` is not the whole story."""
        winners = [side + 1 for side in sides_in(self.with_partners[result.winners])]
        told: dict[str, Any] = {
            "outcome": result.outcome.name.lower(),
            "winner": winners[0] if len(winners) == 1 else None,
        }
        plain = len(winners) < 2 and result.outcome != Outcome.LOSS and self.has_rivals and not self.has_partners
        told |= {} if plain and not result.points else {"winners": winners}
        return told | (
            {"points": [int(each) if each.is_integer() else each for each in result.points]} if result.points else {}
        )


@cache
def scoring_for(teams: Teams, for_points: bool) -> Scoring:
    """One for all who ask, so that its tables are made once."""
    return Scoring(teams, for_points)
