"""The keys of the kinds of piece, and the standard fleet."""

from typing import Annotated, Any

from pydantic import Field

from ballast.sim.keys.params import Each, Section
from ballast.sim.keys.values import Switch, Whole

MAX_KINDS = 16
MAX_PIECES = 128
MAX_SPEED = 3
MAX_COUNT = MAX_PIECES - 1

_COUNTED = "How many each side has, unless it has a count of its own."


class Fort(Section):
    count: Annotated[int, Whole(1, 1, label="number of forts", meaning="Each side has one.")] = 1


class Mine(Section):
    count: Annotated[int, Whole(0, MAX_COUNT, label="number of mines", meaning=_COUNTED)] = 6


class Ship(Section):
    count: Annotated[int, Whole(0, MAX_COUNT, label="{0} count", meaning=_COUNTED)] = 0
    power: Annotated[int, Whole(0, 1_000_000, label="{0} power", meaning="What it adds to its group in a fight.")] = 1
    speed: Annotated[int, Whole(1, MAX_SPEED, label="{0} speed", meaning="The most steps in one move.")] = 1
    torpedoes: Annotated[int, Whole(0, 99, label="torpedoes per {0}", meaning="Torpedoes that it starts with.")] = 0
    missiles: Annotated[int, Whole(0, 99, label="missiles per {0}", meaning="Missiles that it starts with.")] = 0
    flights: Annotated[int, Whole(0, 99, label="flights per {0}", meaning="Scouting flights that it starts with.")] = 0
    squadron: Annotated[bool, Switch(label="{0} in squadrons", meaning="It may fight in a group.")] = False
    sweeps: Annotated[bool, Switch(label="mine sweeping by {0}", meaning="It survives asking a mine.")] = False
    tows: Annotated[bool, Switch(label="mine towing by {0}", meaning="Friendly mines may move around it.")] = False
    armour: Annotated[bool, Switch(label="{0} armour", meaning="A torpedo does not sink it.")] = False
    explodes: Annotated[
        bool, Switch(label="{0} blowing up when asked", meaning="When it is asked, it and the asker both sink.")
    ] = False


STANDARD_PIECES: dict[str, dict[str, Any]] = {
    "fort": {},
    "mine": {},
    "battleship": {"count": 2, "power": 27, "squadron": True},
    "cruiser": {"count": 4, "power": 18, "squadron": True},
    "destroyer": {"count": 6, "power": 12, "squadron": True},
    "guard": {"count": 6, "power": 8, "squadron": True},
    "torpedo_boat": {"count": 4, "power": 5, "speed": 2, "torpedoes": 1},
    "minesweeper": {"count": 5, "power": 4, "sweeps": True},
    "submarine": {"count": 3, "power": 3, "torpedoes": 2},
    "nuclear_submarine": {"power": 3, "missiles": 1},
    "minelayer": {"power": 3, "tows": True},
    "carrier": {"power": 6, "flights": 3},
}


class SideCount(Section):
    count: Annotated[
        int | None,
        Whole(0, MAX_COUNT, optional=True, label="side {0}'s {1} count", meaning="Replaces the count for one side."),
    ] = None


class Side(Section):
    pieces: Annotated[dict[str, SideCount], Each("KIND", SideCount)] = Field(default_factory=dict)
