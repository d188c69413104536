"""Which cost to try next for one card, from those that have been tried."""

from dataclasses import dataclass, field

from ballast.experiments.schema.cards import Fault
from ballast.experiments.statistics.estimates import Estimate
from ballast.sim.cards import Listed


@dataclass(frozen=True)
class Trial:
    """A card at one cost."""

    taken: Estimate
    ban: Estimate | None
    in_line: bool
    is_sure: bool  # its ban is shown not to be too high
    pressure: float  # above 0 if the cost should rise, below if it should fall, and 0 if it will do


@dataclass
class Pricing:
    card: Listed
    fault: Fault
    step: float
    tried: dict[float, Trial] = field(default_factory=dict)
    final: Trial | None = None  # at the best cost, on fresh games

    @property
    def confirmed(self) -> bool:
        return bool(self.final and self.final.in_line and self.final.is_sure)

    @property
    def way(self) -> int:
        return 1 if self.fault in ("strong", "pair") else -1

    @property
    def best(self) -> float:
        """Of those in line, if any is, the one under the least pressure."""
        costs = [cost for cost in self.tried if cost != self.card.cost] or list(self.tried)
        return min(costs, key=lambda cost: (not self.tried[cost].in_line, abs(self.tried[cost].pressure)))

    def next_cost(self, jump: float) -> float | None:
        """Where the pressure should vanish, by a line through the nearest two trials. None once that is known."""
        costs = sorted(self.tried, key=lambda cost: self.way * cost)
        if any(not each.pressure for each in self.tried.values()):
            return None
        push = [self.way * self.tried[cost].pressure for cost in costs]
        beyond = next((at for at in range(1, len(costs)) if push[at] <= 0), None)
        if beyond:
            near, far = costs[beyond - 1], costs[beyond]
            steps, part = round(abs(far - near) / self.step), push[beyond - 1] / (push[beyond - 1] - push[beyond])
            if steps < 2:
                return None
            return self._moved(near, min(max(round(part * steps), 1), steps - 1))
        if len(costs) > 1:
            last, eased = abs(costs[-1] - costs[-2]), push[-2] - push[-1]
            jump = min(1.5 * last, last * push[-1] / eased) if eased > 0 else 1.5 * last
        cost = self._moved(costs[-1], max(1, round(jump / self.step)))
        return None if cost in self.tried else cost

    def _moved(self, cost: float, steps: int) -> float:
        moved = round(cost + self.way * steps * self.step, 6)
        return max(moved, min(cost, 0))
