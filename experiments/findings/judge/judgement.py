"""An effect with its status, and with what the other bots make of it."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace

from ballast.experiments.findings.measure.effects import Effect, Nudge
from ballast.experiments.running.cells import Entry
from ballast.experiments.schema.figures import Standing
from ballast.experiments.schema.findings import Status
from ballast.experiments.statistics.estimates import Estimate
from ballast.experiments.statistics.measures import SHARE

Ends = tuple[float, float]


@dataclass(frozen=True)
class View:
    """One bot's figure. `agrees` is whether it bears the study's own out, or None if it cannot tell."""

    bot: str
    value: float
    ends: Ends
    agrees: bool | None = None
    entries: Sequence[Entry] = ()


@dataclass(frozen=True, eq=False)
class Judgement:
    effect: Effect
    own: Status  # on the games of the study's own bots alone
    value: float
    ends: Ends
    bound: float = math.inf  # no difference from the null is larger, here or among the effect's peers
    needed: int | None = None  # the further games for each series that would settle it
    views: Sequence[View] = ()
    standing: Standing | None = None  # of a target, on those games alone
    unproven: bool = False  # a target that it meets is not shown to be met by another bot that must meet it too
    bracket: tuple[int, int] | None = None  # of a break-even point: the nearest values that lie clearly to each side
    related: Sequence["Judgement"] = ()  # told in the same finding
    nudges: Sequence[tuple[Nudge, bool]] | None = None  # where they were sought: keys that move it, and if clearly

    @property
    def holds(self) -> bool | None:
        agreements = {view.agrees for view in self.views}
        return False if False in agreements else True if agreements == {True} else None

    @property
    def status(self) -> Status:
        """What the bots disagree on is neither established nor ruled out."""
        return "uncertain" if self.unproven or (self.holds is False and self.own != "measured") else self.own

    @property
    def verdict(self) -> Standing | None:
        return "undecided" if self.unproven or (self.standing and self.holds is False) else self.standing

    @property
    def slight(self) -> bool:
        """Whether it is surely too small to matter, even if it is there."""
        return self.holds is not False and self.bound <= self.effect.margin

    @property
    def growth(self) -> float:
        """How many times longer a run that settled it would be, or infinity."""
        return 1 + self.needed / self.effect.estimate.games if self.needed and self.holds is not False else math.inf

    def with_related(self, related: Sequence["Judgement"]) -> "Judgement":
        return replace(self, related=related)


def stated_ends(effect: Effect, estimate: Estimate, level: float) -> Ends:
    """An interval as it is given, within what its kind of figure can be."""
    low, high = estimate.interval(level)
    if effect.measure.unit == SHARE and math.isfinite(low) and abs(estimate.value) <= 1:
        return max(low, -1.0 if effect.change else min(0.0, estimate.value)), min(high, 1.0)
    return low, high


def sure_ends(estimate: Estimate, alpha: float, score: bool) -> Ends:
    """The interval that a claim must clear. For a score, it allows for what unfinished games might have been."""
    return estimate.sure_interval(alpha) if score else estimate.interval(alpha)
