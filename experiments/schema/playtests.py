"""What real games show beside the bots', as it is stored."""

from dataclasses import dataclass, field
from typing import Any, Literal

from ballast.experiments.schema.figures import Count, Figure, Metric, Number, require

PEOPLE, AGAINST_A_BOT = "people", "against a bot"


@dataclass(kw_only=True)
class Comparison:
    """One of a group's figures beside the bots'."""

    metric: str
    main: bool  # it is the group's result or its length
    games: Count  # of the people's, that it rests on
    bots: Figure | None = None
    compatible: bool | None = None  # None where it was not tested
    doubtful: bool = False  # compatible, but only as so many figures are tested or some games are unfinished
    gap: Number | None = None  # the smallest that so many games would reveal four times in five


@dataclass(kw_only=True)
class Pace(Figure):
    """A person's seconds for a turn."""

    where: Literal["table", "screen"]
    games: Count
    turns: Count
    breaks: Count = 0  # turns that were left out as too long


@dataclass(kw_only=True)
class Group:
    """Real games of one version of the rules, in one company."""

    name: str
    company: Literal["people", "against a bot"]
    opponents: list[str]
    version: str | None
    changes: dict[str, Any]  # from the study's rules
    sides: Count
    rules_known: bool  # if not, `cell` is of other rules
    cell: Count | None  # the bots' series that stands beside it
    games: Count
    no_result: Count
    unfinished: Count
    resigned: Count
    hinted: Count
    taken_back: Count
    metrics: dict[str, Figure]
    comparisons: list[Comparison]
    paces: list[Pace]

    def __post_init__(self) -> None:
        require(all(each.metric in self.metrics for each in self.comparisons), "it compares a figure that it lacks")


@dataclass(kw_only=True)
class Candidate:
    bot: str
    close: bool  # these games cannot tell it from the nearest
    distance: Number | None = None  # from the outcomes, in standard errors
    foretold: Number | None = None  # the geometric mean of the chances that it gave the people's choices
    agreement: Figure | None = None  # the share of the choices in which it would have played the same


@dataclass(kw_only=True)
class Nearest:
    bot: str
    by: Literal["choices", "outcomes"]
    choices: list[Candidate]  # the nearest first
    outcomes: list[Candidate]


@dataclass(kw_only=True)
class Mistake:
    number: Count  # among the game's actions, from 1
    turn: Count
    side: Count
    played: str
    better: str
    cost: Figure


@dataclass(kw_only=True)
class Review:
    place: str
    players: list[str]  # by side
    judge: str
    metric: Metric  # of a cost
    moves: Count  # of the people's, that were judged
    skipped: Count  # those that there was no time for
    mistakes: list[Mistake]
    horizon: Count | None = None  # the turns after which the judge estimated who was winning, if it did not play on

    def __post_init__(self) -> None:
        require(all(1 <= each.side <= len(self.players) for each in self.mistakes), "a move is nobody’s")


@dataclass(kw_only=True)
class Unread:
    place: str
    reason: str
    whole: bool  # if not, the rest of the row counts


@dataclass(kw_only=True)
class Playtests:
    """`games`, `pace` and `metrics` are those of the first group."""

    games: Count
    pace: Number | None
    metrics: dict[str, Figure]
    bot: str  # that played in the people's places
    logged: Count  # the games of all groups
    groups: list[Group]
    described: dict[str, Metric]
    nearest: Nearest | None = None
    reviews: list[Review] = field(default_factory=list)
    unread: list[Unread] = field(default_factory=list)
    remarks: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        named = {name for group in self.groups for name in group.metrics}
        require(named <= self.described.keys(), "it has a figure that it does not describe")
