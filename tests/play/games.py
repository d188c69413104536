"""Small games and rules for the server's tests."""

from pathlib import Path

EXAMPLES = Path(__file__).parents[2] / "examples"

_NONE = {kind: {"count": 0} for kind in ("battleship", "guard", "minesweeper")}
SMALL_SEA = {
    "board": {"width": 5, "height": 5, "home_rows": 2},
    "pieces": _NONE | {"mine": {"count": 1}, "cruiser": {"count": 3}, "destroyer": {"count": 2}}
    | {"torpedo_boat": {"count": 1}, "submarine": {"count": 1}},
}  # fmt: skip

# A side buries a card of its hand, or bluffs, and nobody else can tell which. It has no `narrate`.
BURY = """
import ballast

class Rules(ballast.Rules):
    pass

class Bury(ballast.Kit, ballast.Position):
    hand = ballast.Pile(each=True, seen_by="owner", back="own")
    buried = ballast.Pile(each=True, seen_by="owner", back="own")
    bluffs = ballast.Counter(each=True, seen_by="owner", guess=range(3))

    def setup(self, random):
        for side in self.sides:
            self.hand[side] = ["ace", "king", "queen"]

    def legal(self):
        return [f"{verb} {card}" for verb in ("bury", "bluff") for card in self.hand[self.player]]

    def play(self, action, random):
        verb, card = action.split()
        self.hand[self.player].remove(card)
        self.buried[self.player].append(card)
        self.bluffs[self.player] += verb == "bluff"
        self.end_turn()
        if self.round > 2:
            self.finish(1, "over")

GAME = ballast.PlainGame(
    name="bury", title="Bury", rules=Rules, verbs=("bury", "bluff"), reasons={"over": "Over."}, has_chance=False,
    start=Bury,
)
"""

# Sides add dice in turn, and the one that reaches the goal wins. `boom` and `spin` are faults in its code.
RACE = """
from typing import Annotated
import ballast

class Rules(ballast.Rules):
    players: Annotated[int, ballast.Whole(1, 4)] = 2
    goal: Annotated[int, ballast.Whole(1, 1000)] = 20
    faulty: Annotated[bool, ballast.Switch()] = False
    paired: Annotated[bool, ballast.Switch()] = False

    def side_count(self):
        return self.players

    def teams(self):
        return [[1, 3], [2, 4]] if self.paired else [[side] for side in range(1, self.players + 1)]

class Race(ballast.Position):
    def __init__(self, rules, first, random):
        self.rules, self.player, self.totals = rules, first, [0] * rules.players

    def legal(self):
        return ["roll", "step", "boom", "spin"] if self.rules.faulty else ["roll", "step"]

    def play(self, action, random):
        if action == "boom":
            raise KeyError("the secret is 42")
        while action == "spin":
            pass
        self.totals[self.player - 1] += random.randint(1, 6) if action == "roll" else 1
        self.turns += 1
        if self.totals[self.player - 1] >= self.rules.goal:
            self.finish(self.player, "goal")
        self.player = self.player % self.rules.players + 1

    def view(self, side):
        return {"totals": list(self.totals)}

GAME = ballast.PlainGame(
    name="race", title="Race", rules=Rules, verbs=("roll", "step", "boom", "spin"), reasons={"goal": "The goal."},
    has_chance=True, start=Race,
)
"""


def written(folder, name, text):
    (folder / name).write_text(text, encoding="utf-8")
    return folder / name
