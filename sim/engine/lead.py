"""Following who is ahead in one game of the plain loop, as `follow_lead` does in the compiled one."""

from bisect import bisect_right

from ballast.sim.compile.records import Record
from ballast.sim.engine.compiled_loop import STAGES
from ballast.sim.engine.match import AnyMatch
from ballast.sim.protocol import NOBODY


class Lead:
    """A team stands as its best side does and goes by its first. A level position is no change of lead."""

    def __init__(self, match: AnyMatch) -> None:
        self._match, self._teams, self._has_partners = match, match.scoring.teams, match.scoring.has_partners
        self._deficits = [0.0] * len(self._teams)
        self._leaders = {0: NOBODY}  # by the turns that had been played
        self._last, self._changes = NOBODY, 0

    def follow(self) -> None:
        if (turns := self._match.turns) <= 0:
            return
        standings, deficits = self._match.standings(), self._deficits
        if self._has_partners:
            standings = self._of_teams(standings)
        best, leader = max(standings), NOBODY
        for team, standing in enumerate(standings):
            if best - standing > deficits[team]:
                deficits[team] = best - standing
        if standings.count(best) == 1:
            leader = self._teams[standings.index(best)][0]
            if leader != self._last:
                self._changes += self._last != NOBODY
                self._last = leader
        self._leaders[turns] = leader

    def _of_teams(self, standings: list[float]) -> list[float]:
        return [max(map(standings.__getitem__, team)) for team in self._teams]

    def fill(self, row: Record) -> None:
        """Once the game is over."""
        leaders, team_of = self._leaders, self._match.scoring.team_of
        turns, length = sorted(leaders), max(0, self._match.turns)
        row["leader"], row["lead_changes"] = self._last, self._changes
        row["leaders"] = [leaders[turns[bisect_right(turns, length * stage // 100) - 1]] for stage in STAGES]
        row["deficits"][: len(team_of)] = [self._deficits[team] for team in team_of]
