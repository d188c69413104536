"""Lifeboat, a co-operative dice game for one to six sailors. They all reach the shore, or they all sink.

A sailor rolls a die and spends it, either to row that far or to bail that much water. Once in the game, each may roll
again first. Then a die is rolled for the sea: if it is no higher than the storm, that much water comes aboard.
"""

from random import Random
from typing import Annotated, Any

import numpy as np

import ballast
from ballast import Whole


class LifeboatRules(ballast.Rules):
    sailors: Annotated[int, Whole(1, 6, label="number of sailors", meaning="How many play.")] = 2
    storm: Annotated[int, Whole(1, 6, label="storm", meaning="The difficulty: the highest wave that comes in.")] = 5
    distance: Annotated[int, Whole(1, 100, label="distance to the shore", meaning="How far they must row.")] = 30
    hull: Annotated[int, Whole(1, 20, label="size of the hull", meaning="The water that sinks the boat.")] = 8

    def side_count(self) -> int:
        return self.sailors

    def teams(self) -> list[list[int]]:
        return [list(range(1, self.sailors + 1))]


class Lifeboat(ballast.Position):
    def __init__(self, rules: LifeboatRules, first: int, random: Random) -> None:
        self.rules, self.player = rules, first
        self.left, self.water = rules.distance, 0
        self.crew = list(range(1, rules.sailors + 1))
        self.lucky = list(self.crew)  # those who may still roll again
        self.die, self.wave = random.randint(1, 6), 0

    def legal(self) -> list[str]:
        return ["row"] + ["bail"] * (self.water > 0) + ["reroll"] * (self.player in self.lucky)

    def play(self, action: str, random: Random) -> None:
        if action == "reroll":
            self.lucky.remove(self.player)
        else:
            self.spend(action, random)
        self.die = random.randint(1, 6)

    def spend(self, action: str, random: Random) -> None:
        self.turns += 1
        if action == "row":
            self.left = max(0, self.left - self.die)
        else:
            self.water = max(0, self.water - self.die)
            self.counts["bails"] += 1
        if self.left == 0:
            self.finish(self.crew, "ashore")
            return
        sea = random.randint(1, 6)
        self.wave = sea if sea <= self.rules.storm else 0
        self.water += self.wave
        if self.water >= self.rules.hull:
            self.finish([], "sunk")
        self.player = self.player % self.rules.sailors + 1

    def view(self, side: int) -> dict[str, Any]:
        return {"left": self.left, "water": self.water, "die": self.die, "lucky": list(self.lucky)}

    def standing(self, side: int) -> float:
        """Half is for the way that they have come, and half for the room that is left in the boat."""
        return 1 - (self.left / self.rules.distance + min(1, self.water / self.rules.hull)) / 2


def narrate(before: Lifeboat, action: str, after: Lifeboat, viewer: int | None, rules: LifeboatRules) -> str:
    who = f"Sailor {before.player}"
    if action == "reroll":
        return f"{who} rolls again, and the {before.die} becomes a {after.die}."
    if after.left == 0:
        return f"{who} rows the boat ashore."
    sea = f"A wave brings the water to {after.water}." if after.wave else "No wave comes in."
    return f"{who} {action}s with a {before.die}. {sea}"


def careful(view: dict[str, Any], legal: list[str], rules: dict[str, Any]) -> str:
    """Bails whenever the next wave could sink the boat, and rolls a poor die again when that is so."""
    in_danger = view["water"] + rules["storm"] >= rules["hull"]
    if view["die"] >= view["left"] or not in_danger or "bail" not in legal:
        return legal[0]  # rowing, unless an audit forbids it
    return "reroll" if view["die"] <= 2 and "reroll" in legal else "bail"


GAME = ballast.PlainGame(
    name="lifeboat",
    title="Lifeboat",
    rules=LifeboatRules,
    verbs=("row", "bail", "reroll"),
    reasons={"ashore": "The boat reached the shore.", "sunk": "The boat filled with water."},
    has_chance=True,
    default_bot="careful",
    start=Lifeboat,
    narrate=narrate,
    counts=ballast.layout(bails=np.int32),
    metrics=lambda rules: [ballast.Metric("dice.bails", "turns spent bailing", "By the whole crew.", ("bails",))],
)

BOTS = [careful]
