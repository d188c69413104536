"""The shapes of `evidence.json` and of a game's playback."""

import re
from collections.abc import Iterable, Sized
from dataclasses import dataclass, field
from itertools import chain
from typing import Annotated, Any, Literal

from pydantic import Field

from ballast.experiments.schema.figures import Count, Number, require
from ballast.sim.protocol import MAX_SIDES

Side = Annotated[int, Field(ge=1, le=MAX_SIDES)]
Token = tuple[str, Side, str, str, str | None, bool]  # cell, side, sign, name, facing, marked
View = tuple[list[Count], list[Count], list[Count] | None]  # tokens that came, tokens that went, the notes if new
Account = tuple[str, list[tuple[str, str]], bool]  # text, strikes, whether the action was noticed
Face = tuple[str, str, list[tuple[str, str]]]  # name, cost, and each field's label and value
# A pile, some dice or a counter: its label, its side or 0, its kind, the faces that are seen and how many are not.
Group = tuple[str, Side | Literal[0], Literal["cards", "dice", "counter"], list[Count], Count]

PLAIN_GROUND = "#f4f1e8"


@dataclass(kw_only=True)
class Terrain:
    name: str
    colour: str

    def __post_init__(self) -> None:
        if not re.fullmatch("#[0-9a-fA-F]{6}", self.colour):
            self.colour = PLAIN_GROUND


@dataclass(kw_only=True)
class Board:
    rows: list[str]
    legend: dict[str, Terrain]

    def __post_init__(self) -> None:
        require(all(row and len(row) == len(self.rows[0]) for row in self.rows), "a board is ragged")


@dataclass(slots=True, kw_only=True)
class Frame:
    side: Side | None
    action: str | None
    turn: Count
    standing: list[Number]
    views: list[View]
    told: list[Count | None] = field(default_factory=list)  # an account for each view, if the game narrates
    laid: list[list[Count]] = field(default_factory=list)  # for each view, the groups that changed, if any did


@dataclass(kw_only=True)
class Result:
    outcome: Literal["win", "draw", "loss", "unfinished"]
    winner: Side | None
    reason: str
    turns: Count
    winners: list[Side] | None = None  # where `winner` is not the whole story
    points: list[Number] | None = None


@dataclass(kw_only=True)
class Playback:
    bots: Annotated[list[str], Field(min_length=1, max_length=MAX_SIDES)]
    first: Side | None
    result: Result
    board: Board
    tokens: list[Token]
    texts: list[str]
    frames: Annotated[list[Frame], Field(min_length=1)]
    accounts: list[Account] = field(default_factory=list)
    faces: list[Face] = field(default_factory=list)
    groups: list[Group] = field(default_factory=list)
    cut: bool = False  # the frames stop before the game does
    teams: list[list[Side]] | None = None  # where any side has a partner
    factions: list[str] | None = None

    def __post_init__(self) -> None:
        by_side = (self.factions, self.result.points)
        require(all(not each or len(each) == len(self.bots) for each in by_side), "its lists differ in length")
        for _, side, _, faces, _ in self.groups:
            known = side <= len(self.bots) and max([*faces, -1]) < len(self.faces)
            require(known, "a pile has something that its replay does not hold")
        self._check_frames()

    def _check_frames(self) -> None:
        frames, sides = self.frames, len(self.bots)
        require(all(len(each.standing) == sides == len(each.views) - 1 for each in frames), "a frame lacks a side")
        require({len(each.laid) for each in frames} <= {0, sides + 1}, "a frame is not laid out for every side")
        require({len(each.told) for each in frames} <= {0, sides + 1}, "a frame is not told to every side")
        laid = _all_among([view for each in frames for view in each.laid], self.groups)
        require(laid, "a frame lays out something that its replay does not hold")
        told = _all_among([each.told for each in frames], self.accounts)
        require(told, "a frame tells something that its replay does not hold")
        came, went, notes = zip(*chain.from_iterable(each.views for each in frames), strict=True)
        shown = _all_among(came + went, self.tokens) and _all_among(filter(None, notes), self.texts)
        require(shown, "a frame shows something that its replay does not hold")

    @property
    def has_standings(self) -> bool:
        """A game that does not say who is ahead gives every side the same throughout."""
        return len({each for frame in self.frames for each in frame.standing}) > 1


def _all_among(lists: Iterable[Iterable[int | None]], items: Sized) -> bool:
    """Whether every number in these lists is that of one of the items."""
    return all(each is None or each < len(items) for each in set(chain.from_iterable(lists)))


@dataclass(kw_only=True)
class Replay:
    id: Count
    cell: Count
    title: str
    film: Playback | None


@dataclass(kw_only=True)
class Lengths:
    start: Count
    step: Annotated[Count, Field(ge=1)]
    games: Annotated[list[Count], Field(min_length=1)]


@dataclass(kw_only=True)
class Detail:
    cell: Count
    board: Board
    lengths: Lengths
    heat: dict[str, list[list[list[Count]]]]  # by layer, side, row from the top, and column

    def __post_init__(self) -> None:
        widths = [len(row) for row in self.board.rows]
        for side in (side for layer in self.heat.values() for side in layer):
            require([len(row) for row in side] == widths, "a heat map does not fit its board")


@dataclass(kw_only=True)
class Rule:
    key: str
    label: str
    value: Any
    meaning: str
    ruling: bool
    changed: bool
    comes_to: Any = None  # what a key that is unset stands for
    signs: dict[str, str] = field(default_factory=dict)  # what each sign of a drawn map means
    card: str = ""  # the name of the card, if it is a field of one


@dataclass(kw_only=True)
class Exhibit:
    title: str
    header: list[str]
    rows: list[list[str]]
    note: str = ""


@dataclass(kw_only=True)
class Variant:
    cell: Count
    exhibits: list[Count]


@dataclass(kw_only=True)
class Evidence:
    rules: list[Rule]
    exhibits: list[Exhibit]
    variants: list[Variant]
    cells: list[Detail]
    replays: list[Replay]
    endings: dict[str, list[Count]] = field(default_factory=dict)
    real_games: dict[str, Playback] = field(default_factory=dict)  # people's, by their records' names
    games: Count | None = None  # that the folder held when it was gathered

    def __post_init__(self) -> None:
        named = [index for variant in self.variants for index in variant.exhibits]
        require(all(index < len(self.exhibits) for index in named), "it names an exhibit that it does not hold")

    def named_cells(self) -> list[int]:
        lists: tuple[list[Any], ...] = self.variants, self.cells, self.replays
        return [item.cell for items in lists for item in items]
