"""Kuhn poker, the smallest game with bluffing in it. It shows a game that hides cards and is played for chips.

Each side stakes a chip and is dealt one of three cards. A side may check or bet one more chip, and a bet must be called
or folded to. If nobody folds, the higher card takes the pot.
"""

import copy
from random import Random
from typing import Any, Self

import ballast

CARDS = ("jack", "queen", "king")


class Kuhn(ballast.Position):
    def __init__(self, rules: ballast.Rules, first: int, random: Random) -> None:
        self.player = first
        self.cards = dict(zip((1, 2), random.sample(CARDS, 2), strict=True))
        self.stakes = {1: 1, 2: 1}
        self.said: list[str] = []

    def legal(self) -> list[str]:
        return ["fold", "call"] if "bet" in self.said else ["check", "bet"]

    def play(self, action: str, random: Random) -> None:
        self.said.append(action)
        self.stakes[self.player] += action in ("bet", "call")
        self.turns += 1
        self.player = 3 - self.player
        if action == "fold":
            self.pay(self.player, "fold")
        elif action == "call" or self.said == ["check", "check"]:
            self.pay(max(self.cards, key=lambda side: CARDS.index(self.cards[side])), "showdown")

    def pay(self, winner: int, reason: str) -> None:
        chips = self.stakes[3 - winner]
        self.finish(winner, reason, points={winner: chips, 3 - winner: -chips})

    def view(self, side: int) -> dict[str, Any]:
        return {"card": self.cards[side], "said": list(self.said)}

    def imagine(self, side: int, random: Random) -> Self:
        """The rival may hold either of the other two cards."""
        twin = copy.deepcopy(self)
        twin.cards[3 - side] = random.choice([card for card in CARDS if card != self.cards[side]])
        return twin


def narrate(before: Kuhn, action: str, after: Kuhn, viewer: int | None, rules: ballast.Rules) -> str:
    told = f"Side {before.player} {action}s."
    if after.ending and action != "fold":
        return f"{told} Side 1 shows the {after.cards[1]}, and side 2 the {after.cards[2]}."
    return told


# The chance of putting in a chip with the jack, the queen and the king, by what has been said.
BOLDNESS = {
    (): (1 / 6, 0, 1 / 2),
    ("check",): (1 / 3, 0, 1),
    ("bet",): (0, 1 / 3, 1),
    ("check", "bet"): (0, 1 / 2, 1),
}


def equilibrium(view: dict[str, Any], legal: list[str], random: Random) -> str:
    """Bluffs and calls just so often that no way of playing gains on it."""
    meek, bold = legal[0], legal[-1]
    return bold if random.random() < BOLDNESS[tuple(view["said"])][CARDS.index(view["card"])] else meek


def maniac(legal: list[str]) -> str:
    """Always bets, and always calls."""
    return legal[-1]


GAME = ballast.PlainGame(
    name="kuhn-poker",
    title="Kuhn poker",
    rules=ballast.Rules,
    verbs=("check", "bet", "fold", "call"),
    reasons={"fold": "A side folded.", "showdown": "The higher card took the pot."},
    has_chance=True,
    hides=True,
    scored_by="points",
    default_bot="equilibrium",
    start=Kuhn,
    narrate=narrate,
)

BOTS = [equilibrium, maniac]
