"""Small games in plain Python, each with a mistake or an oddity that a verdict must not be fooled by."""

DICE = """
from typing import Annotated
import ballast

class DiceRules(ballast.Rules):
    lead: Annotated[int, ballast.Whole(0, 10, label="lead of side 1", meaning="Points before the throw.")] = 0
    rounds: Annotated[int, ballast.Whole(1, 9, label="number of rounds", meaning="Throws for each side.")] = 1

class Dice(ballast.Position):
    def __init__(self, rules, first, random):
        self.player, self.points, self.left = first, {1: rules.lead, 2: 0}, 2 * rules.rounds

    def legal(self):
        return ["throw"]

    def play(self, action, random):
        self.points[self.player] += random.randint(1, 6)
        self.player, self.left = 3 - self.player, self.left - 1
        self.turns += 1
        if not self.left:
            one, two = self.points.values()
            self.finish(None if one == two else 1 if one > two else 2, "points")

    def view(self, side):
        return {"points": list(self.points.values())}

GAME = ballast.PlainGame(
    name="dice", title="Dice", rules=DiceRules, verbs=("throw",), reasons={"points": "The higher total wins."},
    has_chance=True, start=Dice, gifts=lambda rules, side: [ballast.Gift("ten", "ten points", {"lead": 10})],
)
"""
UNCOUNTED = DICE.replace("        self.turns += 1\n", "")


def dice(text=DICE):
    """A study's keys for one of them."""
    return {"game": "dice.py", "files": {"dice.py": text}}
