"""Who played one game and how it came out, in the words that the viewer and the terminal share."""

from collections.abc import Sequence
from dataclasses import dataclass

from ballast.experiments.findings.say.phrases import capital, listed
from ballast.reports.inputs.evidence import Result
from ballast.sim.protocol import MAX_SIDES
from ballast.sim.table_record import RESIGNED


def sides_named(sides: Sequence[int | str]) -> str:
    """`side 2`, or `sides 1 and 3`."""
    return f"side{'s' * (len(sides) > 1)} {listed([str(side) for side in sides], MAX_SIDES)}"


def exact(points: float) -> str:
    return f"{points + 0.0:,.6f}".rstrip("0").rstrip(".").replace("-", "−")


@dataclass(frozen=True)
class Seats:
    """Sides count from 1."""

    sides: int
    teams: Sequence[Sequence[int]] | None = None  # where any side has a partner
    factions: Sequence[str] | None = None

    @property
    def has_rivals(self) -> bool:
        return (len(self.teams) if self.teams else self.sides) > 1

    def name(self, side: int) -> str:
        return sides_named([self._number(side)])

    def opening(self, first: int | None) -> str:
        """Who is with whom, and who starts."""
        starts = f"{capital(self.name(first))} starts." if first and self.sides > 1 else ""
        if not self.teams:
            return starts
        if not self.has_rivals:
            return f"All sides win or lose together. {starts}".strip()
        return f"Teams: {' against '.join(map(sides_named, self.teams))}. {starts}".strip()

    def outcome(self, result: Result) -> str:
        """Such as `Sides 1 and 3 win together after 12 turns`."""
        return f"{self._who_won(result)} after {result.turns:,} turn{'s' * (result.turns != 1)}"

    def points(self, result: Result) -> list[tuple[str, str]]:
        return [(self.name(side), exact(each)) for side, each in enumerate(result.points or (), 1)]

    def _who_won(self, result: Result) -> str:
        if result.outcome == "unfinished":
            return "Unfinished"
        if result.outcome == "draw":
            return "No winner is named" if len(set(result.points or ())) > 1 else "A draw"
        if result.outcome == "loss" and result.reason == RESIGNED and self.has_rivals:
            return "Given up"  # to several rivals, none of whom has won yet
        if result.outcome == "loss":
            return "Every side loses" if self.sides > 1 else f"{capital(self.name(1))} loses"
        winners = result.winners or [result.winner or 1]
        named = capital(sides_named([self._number(side) for side in winners]))
        if len(winners) == 1:
            return f"{named} wins"
        if not self.has_rivals:
            return "The table wins"
        return f"{named} {'win together' if winners in map(list, self.teams or ()) else 'share the win'}"

    def _number(self, side: int) -> str:
        return f"{side} ({self.factions[side - 1]})" if self.factions else str(side)
