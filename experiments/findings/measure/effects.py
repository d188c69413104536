"""What measuring gives: one class for each kind of thing that a study can find."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from enum import Enum
from typing import TYPE_CHECKING

from ballast.experiments.running.cells import Entry
from ballast.experiments.statistics.estimates import ALPHA, MANY_UNFINISHED, Estimate
from ballast.experiments.statistics.measures import Measure
from ballast.experiments.statistics.samples import Figures, Sample
from ballast.experiments.studies.changes import Difference
from ballast.experiments.studies.grid import Axis
from ballast.experiments.studies.ranges import Target

if TYPE_CHECKING:
    from ballast.strategies.training.trained import Trained

Read = Callable[[Sequence[Sample]], Estimate]
Named = tuple[str, Estimate]


class Tier(Enum):
    """How near an effect is to the study's question."""

    ASKED = "asked"
    MAIN = "main"
    OTHER = "other"


@dataclass(frozen=True)
class Opinion:
    """The same figure, as other bots play."""

    bot: str
    estimate: Estimate
    entries: Sequence[Entry] = ()
    exact: tuple[float, float] | None = None  # the interval of a quantile, which is not the estimate's


@dataclass(frozen=True)
class Peer:
    """A figure that an effect was chosen over. The effect is ruled out only if this is too."""

    estimate: Estimate
    null: float
    margin: float
    score: bool


@dataclass(frozen=True, kw_only=True)
class Effect:
    topic: str
    subject: str | None
    measure: Measure
    estimate: Estimate
    players: str
    tier: Tier | None  # None for a plain figure, which tests nothing
    margin: float  # the smallest difference that matters
    null: float = 0.0
    side: int = 0  # 1 or -1 where only a figure above or below `null` counts
    beyond_margin: bool = False  # only a difference larger than the margin counts
    change: bool = False  # the figure is a difference, so a share's is in points
    picked_from: float = 1  # the figures that it was chosen among, after seeing them
    level: float = ALPHA  # the chance that its stated interval misses
    lasting: float = 0.0  # the part of its variance that more games would not shrink, but only more samples
    place: str = ""  # which variant, where there are several
    entries: Sequence[Entry] = ()  # the series that show it, where they are few
    read: Read | None = None  # the figure from the samples of those series, or of others like them
    opinions: Sequence[Opinion] = ()
    peers: Sequence[Peer] = ()


@dataclass(frozen=True, kw_only=True)
class Level(Effect):
    """One series' own figure, such as the first player's score."""

    among: int = 1  # the series of which it is the worst
    sound: Sequence[str] = ()  # those of them in which nothing of the kind looks wrong
    against_claim: bool = False  # the sides were held to be alike, and these games deny it
    assumed: bool = False  # that they are alike is not the rules' claim, but only what is taken where they are silent
    owed_to: str = ""  # another faction, whose being off even is enough to put this one off


@dataclass(frozen=True, kw_only=True)
class Runaway(Level):
    """The score of whoever leads halfway."""

    curve: Sequence[tuple[int, Estimate]]  # the same at each stage, by its percentage of the turns


@dataclass(frozen=True, kw_only=True)
class Matchup(Effect):
    """How one faction does against another, for the two that are farthest from even."""

    pair: tuple[str, str]  # the stronger first


@dataclass(frozen=True, kw_only=True)
class Difficulty(Effect):
    """The result of a team that has no rivals."""

    others: Sequence[Named]  # in other series
    hardest: bool  # it is of the hardest series, and the other is the easiest


@dataclass(frozen=True, kw_only=True)
class Length(Effect):
    """How long games last in the series where they are longest."""

    figures: Figures
    minutes: bool
    typical: bool = False  # the other series' games are about as long
    shortest: "Length | None" = None


@dataclass(frozen=True, kw_only=True)
class Shift(Effect):
    """What a metric does between two values of a key, or under some changes."""

    levels: Sequence[Named]
    pair: tuple[int, int] = (0, 1)  # among the levels
    axis: Axis | None = None
    differences: Sequence[Difference] = ()

    @property
    def before(self) -> Named:
        return self.levels[self.pair[0]]

    @property
    def after(self) -> Named:
        return self.levels[self.pair[1]]


@dataclass(frozen=True, kw_only=True)
class Interaction(Effect):
    """How much one key's effect differs between two values of another."""

    axes: tuple[Axis, Axis]
    steps: tuple[str, str]  # the first key's two values
    parts: tuple[Named, Named]  # its effect at each of the second key's


@dataclass(frozen=True, kw_only=True)
class BreakEven(Effect):
    """Where a score crosses even along a key. Its `estimate` is the score at the value nearest to that."""

    axis: Axis
    places: Sequence[float]
    scores: Sequence[Estimate]
    again: Mapping[str, Sequence[Estimate]] = field(default_factory=dict)  # by the other bots

    @property
    def nearest(self) -> int:
        return min(range(len(self.scores)), key=lambda at: abs(self.scores[at].value - self.null))


@dataclass(frozen=True, kw_only=True)
class Reading(Effect):
    """A figure held against its target."""

    target: Target
    exact: tuple[float, float] | None = None  # the interval of a quantile, which is not the estimate's
    present: "Reading | None" = None  # in a tuning, the same under the present rules


@dataclass(frozen=True, kw_only=True)
class Duel(Effect):
    """One bot's score against another, on a scale where `null` is even."""

    against: str
    parts: Sequence[Named] = ()  # with more than two sides, or with none, each bot's own result
    with_losses: bool = False  # some games were lost by all, and count as even
    overall: bool = False  # it is the meeting of the best level with the worst


@dataclass(frozen=True, kw_only=True)
class Dominance(Duel):
    """The closest meeting of the bot whose worst score is the best."""

    leads_all: bool
    of_styles: bool  # the question is whether a style beats everything, and not whether any bot does


@dataclass(frozen=True, kw_only=True)
class Gain(Effect):
    """What a gift adds to a score, or what a forbidden verb takes from it."""

    label: str
    idle: bool  # it changed no action and no result
    whole: float  # all the score that there is to lose


@dataclass(frozen=True, kw_only=True)
class Handicap(Effect):
    """A novice's score against experts, with the help that comes nearest to making it even."""

    label: str
    expert: str
    enough: bool


@dataclass(frozen=True, kw_only=True)
class Exploit(Effect):
    """What a rival that was trained against a bot gains on it. Pairs are of a table of rivals, and one of that bot."""

    target: str
    rival: "Trained | None"
    turns: tuple[Estimate, Estimate]
    unfinished: tuple[Estimate, Estimate]

    @property
    def stalls(self) -> bool:
        """Whether many of the rivals' games clearly never end, and more than of their target's."""
        return self.unfinished[0].interval()[0] > max(MANY_UNFINISHED, self.unfinished[1].value)


@dataclass(frozen=True, kw_only=True)
class Nudge:
    """What one key, set to another value, does to an effect's figure."""

    difference: Difference
    values: str  # worth tuning it over, as `--vary` takes them
    change: Estimate
    tried: int  # the nudges among which it was chosen
