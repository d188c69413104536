"""A finding as it is stored: its figure, its status, its sentence, and every figure that the sentence gives."""

from dataclasses import dataclass, field
from typing import Annotated, Any, Literal

from ballast.experiments.schema.figures import SPARSE, Count, Figure, Number, Range, Share, Standing

Status = Literal["established", "ruled_out", "uncertain", "measured"]

NO_MODEL = "Random play is no model of real play."  # opens a verdict that comes from it
LEARNT_LITTLE = "The trained bot has learnt little, so this is no model of good play."


@dataclass(kw_only=True)
class Opinion(Figure):
    """The same figure, as other bots play."""

    bot: str
    agrees: bool | None = None


@dataclass(kw_only=True)
class Quote(Figure):
    """A figure, in the very words that a sentence gives it."""

    label: str
    text: str


@dataclass(kw_only=True)
class Plot:
    """Figures on one scale."""

    title: str
    quotes: list[Quote] = field(default_factory=list)
    line: Number | None = None  # to judge them by: an even score, or no change
    target: Range | None = None


@dataclass(kw_only=True)
class Lever(Figure):
    """A key that moves a problem's figure the right way, and by how much."""

    key: str
    to: Any
    clear: bool


@dataclass(kw_only=True)
class Finding(Figure):
    topic: str
    subject: str | None
    metric: str | None
    status: Status
    text: str
    established: bool = False
    problem: bool = False
    good: bool = False  # it clears the game of a fault
    holds: bool | None = None
    opinions: list[Opinion] = field(default_factory=list)
    cells: list[Count] = field(default_factory=list)
    evidence: list[Plot] = field(default_factory=list)
    games_needed: Count | None = None
    games: Annotated[Count | None, SPARSE] = None
    unfinished: Annotated[Share | None, SPARSE] = None
    second_opinion: Annotated[Opinion | None, SPARSE] = None  # the first of `opinions`
    verdict: Annotated[Standing | None, SPARSE] = None
    target: Annotated[Range | None, SPARSE] = None
    before: Annotated[Number | None, SPARSE] = None
    after: Annotated[Number | None, SPARSE] = None
    levels: Annotated[list[str] | None, SPARSE] = None
    rank: Annotated[Count | None, SPARSE] = None
    against: Annotated[str | None, SPARSE] = None
    label: Annotated[str | None, SPARSE] = None
    idle: Annotated[bool | None, SPARSE] = None
    reading: Any = None
    keys: Annotated[list[Lever] | None, SPARSE] = None
    command: Annotated[str | None, SPARSE] = None

    @property
    def mark(self) -> str:
        """What a reader is shown beside it."""
        return "depends" if self.holds is False else self.verdict or self.status


MARKS = {
    "established": "Established", "ruled_out": "Ruled out", "uncertain": "Uncertain", "measured": "Measured",
    "depends": "Depends", "met": "Met", "missed": "Missed", "undecided": "Undecided",
}  # fmt: skip
