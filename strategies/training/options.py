"""What can be asked of the `trained` bot."""

from typing import Annotated

from ballast.sim.keys.values import Document, Number, Text, Whole
from ballast.strategies.roster import Options

NAME = "trained"
ABOUT = (
    "Trains itself for the rules in force, by playing against itself. Where the game has a bot with numeric options it "
    "refits those, and otherwise it learns from its view and its legal actions."
)
AUTO = "auto"
TRAININGS = 3
FOR_PLAY = ("trainings", "level", "lookahead", "blunder", "forbid")  # the options that change no training
LEVELS = (1 / 40, 1 / 6, 1.0)  # the share of its training that each level has had
EFFORT = Number(0.001, 1000, meaning="How long it trains: 1 is about two minutes of one core, counted in steps.")
IMPATIENCE = Number(0, 1000, meaning="What it pays for each turn, as a share of a win or in points, such as 0.001.")


class TrainedOptions(Options):
    effort: Annotated[float, EFFORT] = 1.0
    impatience: Annotated[float, IMPATIENCE] = 0.0
    base: Annotated[
        str | None, Text(optional=True, meaning="The bot whose options it refits; with none, it learns from nothing.")
    ] = AUTO
    against: Annotated[
        str | None, Text(optional=True, meaning="A bot that it trains to beat, with ; between that bot's options.")
    ] = None
    trainings: Annotated[
        int | None,
        Whole(1, 32, optional=True, meaning="How many share a series' games, to show how they differ. Unset, 3."),
    ] = None
    level: Annotated[int, Whole(1, len(LEVELS), meaning="Below 3, it plays as it did earlier in its training.")] = 3
    lookahead: Annotated[
        int, Whole(0, 1000, meaning="The positions that it tries, in a compiled game with no chance and no secret.")
    ] = 1000
    file: Annotated[
        str | None, Document("trained bot", optional=True, meaning="One that `ballast train` made, to play as it is.")
    ] = None


def nested(spec: str) -> str:
    """A spec as the value of an option."""
    return spec.replace(";", ";;").replace(",", ";")


def unnested(value: str) -> str:
    return ";".join(part.replace(";", ",") for part in value.split(";;"))
