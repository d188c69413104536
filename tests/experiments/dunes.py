"""A plain game with a planted answer. Each side owns its camp's row of the map, and a game is one draw by weight.

A camp and a pebble weigh 1, and a boulder 4. So on the default map side 1 wins 9 games in 10.
"""

from typing import Annotated

import ballast

WEIGHTS = {"A": 1, "B": 1, "o": 1, "O": 4}


def weights(text):
    rows = [next(row for row in text.split() if camp in row) for camp in "AB"]
    return [sum(WEIGHTS.get(sign, 0) for sign in row) for row in rows]


class Rules(ballast.Rules):
    map: Annotated[str, ballast.Document("map")] = "....\nAO.O\nB...\n"

    def check(self):
        if any("A" in row and "B" in row for row in self.map.split()):
            raise ballast.InputError("map: the camps share a row.")


class Draw(ballast.Position):
    def __init__(self, rules, first, random):
        self.weights, self.player = weights(rules.map), first

    def legal(self):
        return ["draw"]

    def view(self, side):
        return {"weights": self.weights}

    def play(self, action, random):
        self.turns += 1
        self.finish(random.choices([1, 2], self.weights)[0], "drawn")


GAME = ballast.PlainGame(
    name="dunes",
    title="Dunes",
    rules=Rules,
    verbs=("draw",),
    reasons={"drawn": "A stone was drawn."},
    has_chance=True,
    default_bot="random",
    start=Draw,
    drawings={"map": ballast.Drawing({".": "sand", "o": "pebble", "O": "boulder"}, homes="AB")},
)
