"""A board game to make your own.

On a turn a side rolls the die, and moves its pawn up to that many cells along a row or a column, to a cell that nobody
has claimed. It claims that cell, for a point or for the worth of a mine. Most points win.
"""

from random import Random
from typing import Annotated

import ballast
from ballast import Counter, Dice, Fact, Whole

MAP = (
    "..m..",
    ".....",
    "m.m.m",
    ".....",
    "..m..",
)
GROUND = {".": ballast.Terrain("field", "#e4efd5"), "m": ballast.Terrain("mine", "#f5dd8c")}
PLACES = {ballast.cell_name(x, y): (x, y) for y, row in enumerate(MAP) for x in range(len(row))}
HOMES = {1: "a1", 2: "e5"}


class Rules(ballast.Rules):
    """Each of these is a key for --set and --vary."""

    rounds: Annotated[int, Whole(1, 30, label="number of rounds")] = 6
    mine: Annotated[int, Whole(0, 20, label="points for a mine")] = 3


class Table(ballast.Kit, ballast.Position):
    # Declare all that a game keeps. A Fact holds any plain data.
    die = Dice(1, faces=3)
    pawn = Fact(each=True)
    claims = Fact([], each=True)
    points = Counter(each=True)

    def setup(self, random: Random) -> None:
        for side, home in HOMES.items():
            self.pawn[side], self.claims[side] = home, [home]
        self.roll("die", random)

    def legal(self) -> list[str]:
        here, claimed = PLACES[self.pawn[self.player]], self.claims[1] + self.claims[2]
        in_line = {cell: place for cell, place in PLACES.items() if place[0] == here[0] or place[1] == here[1]}
        near = [cell for cell, (x, y) in in_line.items() if abs(x - here[0]) + abs(y - here[1]) <= self.die[0]]
        return [f"move {cell}" for cell in near if cell not in claimed] or ["wait"]

    def play(self, action: str, random: Random) -> None:
        me = self.player
        if action != "wait":
            cell = self.pawn[me] = action.split()[1]
            x, y = PLACES[cell]
            self.claims[me].append(cell)
            self.points[me] += self.rules.mine if MAP[-1 - y][x] == "m" else 1  # a1 is at the bottom left
        self.end_turn()
        if self.round > self.rules.rounds:
            self.finish_by_points("last_round", self.points)
        else:
            self.roll("die", random)

    def standing(self, side: int) -> float:
        """Who is ahead, from 0 to 1."""
        return float((1 + self.points[side]) / (len(self.sides) + sum(self.points.values())))

    def on_board(self, viewer: int | None) -> list[ballast.Token]:
        """What a replay draws on the board."""
        return [
            ballast.Token(cell, side, *(("P", "pawn") if cell == self.pawn[side] else ("·", "claim")))
            for side in self.sides
            for cell in self.claims[side]
        ]


GAME = ballast.PlainGame(
    name="my_game",
    title="My game",
    rules=Rules,
    verbs=("move", "wait"),
    reasons={"last_round": "The last round was played."},
    has_chance=True,
    default_bot="trained",
    board=lambda rules: ballast.Board(MAP, GROUND),
    start=Table,
)
