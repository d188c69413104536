"""Tiny games whose best play is plain to see, and a way to train a bot for one."""

from ballast.strategies.training.arena import Contender
from ballast.strategies.training.orders import Order
from ballast.strategies.training.school import School
from benchmarks.training import arena_of

# Each side is shown a door, and gets a point for naming it. Random play gets a third of the points.
DOORS = """
from typing import Annotated
import ballast
from ballast import Whole

class DoorRules(ballast.Rules):
    players: Annotated[int, Whole(1, 8)] = 2
    partners: Annotated[int, Whole(1, 8)] = 1
    rounds: Annotated[int, Whole(1, 8)] = 2

    def side_count(self):
        return self.players

    def teams(self):
        return [list(range(first, first + self.partners)) for first in range(1, self.players + 1, self.partners)]

class Doors(ballast.Position):
    def __init__(self, rules, first, random):
        self.rules, self.player, self.door, self.points = rules, first, random.randrange(3), [0] * rules.players

    def legal(self):
        return ["open red", "open green", "open blue"]

    def play(self, action, random):
        rules = self.rules
        self.points[self.player - 1] += action == self.legal()[self.door]
        self.turns, self.player, self.door = self.turns + 1, self.player % rules.players + 1, random.randrange(3)
        if self.turns == rules.rounds * rules.players:
            sums = [sum(self.points[side - 1] for side in team) for team in rules.teams()]
            best = max(sums) if len(sums) > 1 else self.turns
            won = [side for team, own in zip(rules.teams(), sums) if own == best for side in team]
            self.finish(won, "over", self.points)

    def view(self, side):
        return {"door": self.door}

GAME = ballast.PlainGame(
    name="doors", title="Doors", rules=DoorRules, verbs=("open",), reasons={"over": "All have opened."},
    has_chance=True, start=Doors,
)
"""

# Whoever attacks wins three times in ten, so it pays to wait.
STANDOFF = '''
from typing import Annotated
import ballast
from ballast import Number

class StandoffRules(ballast.Rules):
    odds: Annotated[float, Number(0, 1)] = 0.3

class Standoff(ballast.Position):
    def __init__(self, rules, first, random):
        self.rules, self.player = rules, first

    def legal(self):
        return ["wait", "attack"]

    def play(self, action, random):
        self.turns += 1
        if action == "attack":
            self.finish(self.player if random.random() < self.rules.odds else 3 - self.player, "fight")
        elif self.turns == 8:
            self.cut_off("limit")
        self.player = 3 - self.player

    def view(self, side):
        return {"turns": self.turns}

def heuristic(view, legal, random, nerve=0.5):
    """Attacks when the mood takes it."""
    return "attack" if random.random() < nerve else "wait"

GAME = ballast.PlainGame(
    name="standoff", title="Standoff", rules=StandoffRules, verbs=("wait", "attack"),
    reasons={"fight": "A side attacked.", "limit": "The limit was reached."}, has_chance=True, start=Standoff,
)
BOTS = [heuristic]
'''


def saved(folder, text, name="game.py"):
    (folder / name).write_text(text, encoding="utf-8")
    return str(folder / name)


def train(game, spec, rules=None, seed=1):
    arena, school = arena_of(game, rules or {}), School()
    school.ensure([order := Order.alone(arena, spec, seed)])
    return arena, Contender(spec, (), school.ready[order.key])
