"""A study's summary. Unknown keys are passed over, and those that an earlier release lacks have defaults."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

from ballast.experiments.schema.cards import CardTable
from ballast.experiments.schema.figures import SPARSE, Count, Figure, Metric, Number, Range, Share, Standing, require
from ballast.experiments.schema.findings import Finding
from ballast.experiments.schema.playtests import Playtests
from ballast.experiments.schema.redrawn import Redrawn
from ballast.experiments.schema.setups import SetUps
from ballast.experiments.schema.surveys import MapSurvey

FORMAT = 2
UNLESS_EMPTY = Field(exclude_if=lambda value: not value)


@dataclass(kw_only=True)
class Cell:
    """A series: the games of one variant, played by one line-up."""

    params: dict[str, Any]
    bots: Annotated[list[str], Field(min_length=1, max_length=8)]
    games: Count
    wins: Annotated[list[Count], Field(min_length=1, max_length=8)]
    draws: Count
    unfinished: Count
    side_wins: Annotated[list[Count], Field(min_length=1, max_length=8)]
    shared: Annotated[Count, UNLESS_EMPTY] = 0  # wins that rivals shared, which `wins` and `side_wins` leave out
    losses: Annotated[Count, UNLESS_EMPTY] = 0  # games that every side lost
    teams: Annotated[list[list[Count]] | None, SPARSE] = None  # where any side has a partner
    twice: Annotated[bool, UNLESS_EMPTY] = False  # each deal was played again, to measure luck
    role: str
    changes: dict[str, Any]
    earlier: bool
    seats: str
    deals: Count
    metrics: dict[str, Figure]
    trained: Annotated[dict[str, list[str]], UNLESS_EMPTY] = field(default_factory=dict)  # by bot: its files
    point: Annotated[list[Count] | None, SPARSE] = None
    name: Annotated[str | None, SPARSE] = None
    targets: Annotated[dict[str, Standing], UNLESS_EMPTY] = field(default_factory=dict)

    def __getitem__(self, metric: str) -> Figure:
        return self.metrics.get(metric) or Figure()

    @property
    def rivals(self) -> int:
        """The number of teams, a side without partners being one."""
        return len(self.teams or self.side_wins)


@dataclass(kw_only=True)
class Axis:
    name: str
    label: str
    levels: Annotated[list[str], Field(min_length=1)]
    numbers: list[Number] | None = None


@dataclass(kw_only=True)
class Margin:
    axis: str
    levels: list[str]
    metrics: dict[str, list[Figure]]


@dataclass(kw_only=True)
class Score(Figure):
    unfinished: Share | None = None
    bot: Annotated[str, UNLESS_EMPTY] = ""
    against: Annotated[str, UNLESS_EMPTY] = ""
    label: Annotated[str, UNLESS_EMPTY] = ""
    cells: list[Count] = field(default_factory=list)


@dataclass(kw_only=True)
class Training:
    """A bot that was trained for one rule set, and how its first training did on fresh games."""

    bot: str
    cells: Annotated[list[Count], Field(min_length=1)]
    base: str | None  # the bot whose options it refits
    trainings: Count
    learnt: bool  # False if it has learnt little
    metric: Metric
    even: Number
    scores: Annotated[list[Score], Field(min_length=1)]
    curve: Annotated[list[Score], Field(min_length=1)]  # of each level, against one bot
    shares: list[Share]  # of its training, that each level has had


@dataclass(kw_only=True)
class League:
    params: dict[str, Any]
    bots: Annotated[list[str], Field(min_length=1)]
    scores: list[list[Score | None]]
    ratings: list[Figure] | None = None
    mix: list[Figure] | None = None
    # Where a meeting's figure is no share of the wins but a difference, with 0 as even: what it is. It has no ratings.
    metric: Annotated[Metric | None, SPARSE] = None


@dataclass(kw_only=True)
class Matchups:
    """How the factions of one series do against each other: row against column, in games with both as rivals."""

    cell: Count
    factions: Annotated[list[str], Field(min_length=1)]
    scores: list[list[Figure | None]]
    metric: Metric  # a half is even, or 0 if it is a change


@dataclass(kw_only=True)
class Change:
    key: str
    label: str
    before: Any
    after: Any
    text: str
    follows: bool = False  # nobody sets it: it comes of another change


@dataclass(kw_only=True)
class Reading(Figure):
    verdict: Standing


@dataclass(kw_only=True)
class Finalist:
    cell: Count
    name: str
    present: bool
    changes: list[Change]
    meets: bool
    figures: dict[str, Reading]
    second: dict[str, Reading] | None = None
    plateau: Number | None = None
    # By bot and metric, where the search aimed at the whole panel. A bot is trained only for the recommended one.
    panel: Annotated[dict[str, dict[str, Reading]], UNLESS_EMPTY] = field(default_factory=dict)


@dataclass(kw_only=True)
class Aim(Range):
    metric: str
    card: Annotated[str | None, SPARSE] = None  # whose ban it is, where there are many that are told of together


@dataclass(kw_only=True)
class Influence:
    key: str
    label: str
    share: Number


@dataclass(kw_only=True)
class Tuning:
    success: bool
    trials: Count
    skipped: Count
    space: Annotated[int, Field(ge=0)]
    enumerated: bool
    games: Count
    targets: list[Aim]
    keys: list[Influence]
    second_bot: str | None
    recommended: Count
    finalists: list[Finalist]
    redrawn: Annotated[Redrawn | None, SPARSE] = None  # where maps were tuned; `space` is then 0


@dataclass(kw_only=True)
class Step:
    why: str
    command: str


@dataclass(kw_only=True)
class Summary:
    format: int = FORMAT
    game: str
    kind: str
    title: str
    question: str
    seed: int
    partial: bool
    headline: str
    verdict: list[Count]
    notes: list[str]
    next: list[Step]
    metrics: dict[str, Metric]
    scored_by: Literal["wins", "points"] = "wins"
    targets_met: bool | None = None
    panel: list[str] = field(default_factory=list)  # who played the findings again
    axes: list[Axis] = field(default_factory=list)
    margins: list[Margin] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    leagues: list[League] = field(default_factory=list)
    ladder: list[Score] = field(default_factory=list)
    handicaps: list[Score] = field(default_factory=list)
    trainings: Annotated[list[Training], UNLESS_EMPTY] = field(default_factory=list)
    factions: Annotated[list[str], UNLESS_EMPTY] = field(default_factory=list)
    matchups: Annotated[list[Matchups], UNLESS_EMPTY] = field(default_factory=list)
    surveys: Annotated[list[MapSurvey], UNLESS_EMPTY] = field(default_factory=list)
    cards: Annotated[CardTable | None, SPARSE] = None
    tuning: Annotated[Tuning | None, SPARSE] = None
    playtests: Annotated[Playtests | None, SPARSE] = None
    setups: Annotated[SetUps | None, SPARSE] = None
    findings: list[Finding]
    cells: list[Cell]

    def first_screen(self) -> list[tuple[str, list[Finding]]]:
        """The leading findings under their headings. Only an audit has any: it sets its problems apart."""
        leading = [self.findings[index] for index in self.verdict]
        if self.kind != "audit":
            return [("", leading)] if leading else []
        groups: dict[str, list[Finding]] = {}
        for each in leading:
            groups.setdefault(_heading(each), []).append(each)
        return list(groups.items())

    def __post_init__(self) -> None:
        finalists = self.tuning.finalists if self.tuning else []
        named = [*(cell for each in self.findings for cell in each.cells), *(each.cell for each in finalists)]
        named += [each.cell for each in self.matchups] + [cell for each in self.trainings for cell in each.cells]
        named += [each.cell for each in (self.playtests.groups if self.playtests else ()) if each.cell is not None]
        named += [each.cell for each in self.surveys]
        require(all(cell < len(self.cells) for cell in named), "it names a cell that it does not hold")
        require(all(index < len(self.findings) for index in self.verdict), "its verdict names no finding")
        require(not self.tuning or self.tuning.recommended < len(finalists), "it recommends no finalist")
        sizes = [len(axis.levels) for axis in self.axes]
        for point in (cell.point for cell in self.cells if cell.point is not None):
            fits = len(point) == len(sizes) and all(level < size for level, size in zip(point, sizes, strict=True))
            require(fits, "a cell lies outside its axes")
        lists: list[tuple[Any, list[Any]]] = [(axis.numbers, axis.levels) for axis in self.axes]
        lists += [(figures, margin.levels) for margin in self.margins for figures in margin.metrics.values()]
        lists += [
            (row, each.bots) for each in self.leagues for row in (each.scores, *each.scores, each.ratings, each.mix)
        ]
        lists += [(each.curve, each.shares) for each in self.trainings]
        lists += [(row, each.factions) for each in self.matchups for row in (each.scores, *each.scores)]
        require(all(one is None or len(one) == len(other) for one, other in lists), "its lists differ in length")


def _heading(finding: Finding) -> str:
    if finding.problem:
        return "Problems, the most harmful first"
    return "Good news" if finding.good else "Also worth knowing"
