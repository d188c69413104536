"""The table of an audit of cards, as it is stored."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from ballast.experiments.schema.figures import SPARSE, Count, Figure, Metric, Number

Fault = Literal["strong", "pair", "dud", "outdone"]
FAULTS: dict[Fault, str] = {
    "strong": "Too strong", "pair": "Strong in a pair", "dud": "Never worth taking", "outdone": "Outdone",
}  # fmt: skip
NOT_A_CAUSE = (
    "What winners had is not always why they won: winning may be what got it for them. Only the ban shows cause."
)


@dataclass(kw_only=True)
class Holders:
    """The score of the sides that had a card, and of those that could have taken it and did not."""

    label: str  # a stage of the game or a bot; empty for the whole game
    taken: Figure  # the share of the decisions with it on offer in which it was taken
    had: Figure
    could: Figure


@dataclass(kw_only=True)
class Price:
    """The cost at which a card comes into line, and its figures at that cost on fresh games."""

    key: str
    cost: Number
    confirmed: bool  # False if it was still out of line there, so that this is only the nearest that was found
    ban: Figure
    taken: Figure
    tried: list[Number] = field(default_factory=list)


@dataclass(kw_only=True)
class CardRow:
    name: str
    copies: Count | None
    cost: Number | None
    seen: Figure  # the share of sides that saw it in their game
    unused: Figure  # of the sides that held it or could have taken it, the share that never took or played it
    whole: Holders
    stages: list[Holders]
    skills: list[Holders]  # the weakest bot first
    ban: Figure | None = None  # the score that a side loses when it alone may not use it; None if it was not tested
    adapted: bool = False  # the banned bot had been trained to do without it
    fault: Annotated[Fault | None, SPARSE] = None
    other: Annotated[str | None, SPARSE] = None  # its partner, or the card that outdoes it
    price: Annotated[Price | None, SPARSE] = None


@dataclass(kw_only=True)
class CardTable:
    noun: str  # "card", "piece" or "action"
    cost_label: str
    bot: str
    games: Count  # behind the figures other than the bans
    played: Count = 0  # all its games, with the bans; none of them is among the summary's series
    banned: str = "a side"  # or "a team", as partners are banned together
    score: Metric  # of `had` and `could`
    ban: Metric
    even: Number  # the score of a side with no edge
    typical: Figure  # the ban of a middling card; empty where cards are not held against each other
    margin: Number  # by how much a ban must exceed that to matter
    rows: list[CardRow]  # those with a fault first, and then by their bans
    sheets: list[str] = field(default_factory=list)  # copies of the designer's lists with the prices, in the folder
