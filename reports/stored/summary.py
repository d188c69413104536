"""The shapes of `summary.json` and `run.json`, as far as a report reads them. Further keys are ignored."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from pydantic import Field

Number = Annotated[float, Field(ge=-1e100, le=1e100)]
Share = Annotated[float, Field(ge=0, le=1)]
Count = Annotated[int, Field(ge=0, le=2**63)]
Verdict = Literal["met", "missed", "undecided"]


@dataclass(slots=True, kw_only=True)
class Figure:
    value: Number | None = None
    low: Number | None = None
    high: Number | None = None


@dataclass(kw_only=True)
class Metric:
    label: str
    meaning: str = ""
    unit: str = "count"
    score: bool = False
    common: bool = True
    change: bool = False


@dataclass(kw_only=True)
class Cell:
    params: dict[str, Any]
    bots: Annotated[list[str], Field(min_length=1, max_length=4)]
    games: Count
    wins: Annotated[list[Count], Field(min_length=1, max_length=4)]
    side_wins: Annotated[list[Count], Field(min_length=1, max_length=4)]
    draws: Count
    unfinished: Count
    role: str
    metrics: dict[str, Figure]
    point: list[Count] | None = None
    name: str | None = None
    targets: dict[str, Verdict] = field(default_factory=dict)

    def __getitem__(self, metric: str) -> Figure:
        return self.metrics.get(metric) or Figure()


@dataclass(kw_only=True)
class Opinion(Figure):
    bot: str
    agrees: bool | None = None


@dataclass(kw_only=True)
class Finding(Figure):
    topic: str
    subject: str | None
    metric: str | None
    status: Literal["established", "ruled_out", "uncertain", "measured"]
    text: str
    cells: list[Count] = field(default_factory=list)
    verdict: Verdict | None = None
    target: Figure | None = None
    label: str | None = None
    levels: tuple[str, str] | None = None
    reading: Any = None
    unfinished: Share | None = None
    second_opinion: Opinion | None = None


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
    bot: str = ""
    against: str = ""
    label: str = ""
    cells: list[Count] = field(default_factory=list)


@dataclass(kw_only=True)
class League:
    params: dict[str, Any]
    bots: Annotated[list[str], Field(min_length=1)]
    scores: list[list[Score | None]]
    ratings: list[Figure] | None = None
    mix: list[Figure] | None = None


@dataclass(kw_only=True)
class Change:
    key: str
    label: str
    before: Any
    after: Any


@dataclass(kw_only=True)
class Reading(Figure):
    verdict: Verdict


@dataclass(kw_only=True)
class Finalist:
    cell: Count
    present: bool
    changes: list[Change]
    meets: bool
    figures: dict[str, Reading]
    second: dict[str, Reading] | None = None
    plateau: Number | None = None


@dataclass(kw_only=True)
class Aim(Figure):
    metric: str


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


@dataclass(kw_only=True)
class Step:
    why: str
    command: str


@dataclass(kw_only=True)
class Summary:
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
    findings: list[Finding]
    cells: list[Cell]
    targets_met: bool | None = None
    axes: list[Axis] = field(default_factory=list)
    margins: list[Margin] = field(default_factory=list)
    changes: list[Change] = field(default_factory=list)
    leagues: list[League] = field(default_factory=list)
    ladder: list[Score] = field(default_factory=list)
    handicaps: list[Score] = field(default_factory=list)
    tuning: Tuning | None = None

    def __post_init__(self) -> None:
        finalists = self.tuning.finalists if self.tuning else []
        named = [*(cell for each in self.findings for cell in each.cells), *(each.cell for each in finalists)]
        require(all(cell < len(self.cells) for cell in named), "it names a cell that it does not hold")
        require(all(index < len(self.findings) for index in self.verdict), "its verdict names no finding")
        require(not self.tuning or self.tuning.recommended < len(finalists), "it recommends no finalist")
        sizes = [len(axis.levels) for axis in self.axes]
        for point in (cell.point for cell in self.cells if cell.point is not None):
            fits = len(point) == len(sizes) and all(level < size for level, size in zip(point, sizes, strict=True))
            require(fits, "a cell lies outside its axes")
        lists: list[tuple[Any, list[str]]] = [(axis.numbers, axis.levels) for axis in self.axes]
        lists += [(figures, margin.levels) for margin in self.margins for figures in margin.metrics.values()]
        lists += [
            (row, each.bots) for each in self.leagues for row in (each.scores, *each.scores, each.ratings, each.mix)
        ]
        require(all(one is None or len(one) == len(other) for one, other in lists), "its lists differ in length")


@dataclass(kw_only=True)
class Game:
    name: str
    title: str
    reasons: dict[str, str]


@dataclass(kw_only=True)
class Run:
    game: Game
    bots: dict[str, str]
    versions: dict[str, str]
    engine: str
    complete: bool = False
    games: Count | None = None


def require(holds: bool, fault: str) -> None:
    if not holds:
        raise ValueError(fault)
