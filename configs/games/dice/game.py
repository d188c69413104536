"""A dice game to make your own.

On a turn a side rolls the dice. It may spend a token to roll again all those that show one number, as often as it has
tokens. It then scores their sum, and a bonus for each die that matches an earlier one. Most points win.
"""

from random import Random
from typing import Annotated

import ballast
from ballast import Counter, Dice, Whole


class Rules(ballast.Rules):
    """Each of these is a key for --set and --vary."""

    players: Annotated[int, Whole(2, 6, label="number of players")] = 2
    rounds: Annotated[int, Whole(1, 30, label="number of rounds")] = 4
    tokens: Annotated[int, Whole(0, 20, label="number of tokens", meaning="Each side's, for the whole game.")] = 4
    bonus: Annotated[int, Whole(0, 20, label="bonus for a match")] = 3

    def side_count(self) -> int:
        return self.players


class Table(ballast.Kit, ballast.Position):
    # Declare all that a game keeps. Dice under a cup would be: cup = Dice(5, each=True, seen_by="owner")
    dice = Dice(4, faces=6)
    tokens = Counter(lambda rules: rules.tokens, each=True)
    points = Counter(each=True)

    def setup(self, random: Random) -> None:
        self.roll("dice", random)

    def legal(self) -> list[str]:
        faces = sorted(set(self.dice)) if self.tokens[self.player] else []
        return ["score", *(f"reroll {face}" for face in faces)]

    def play(self, action: str, random: Random) -> None:
        me = self.player
        if action != "score":
            self.tokens[me] -= 1
            self.roll("dice", random, keep=[face for face in self.dice if face != int(action.split()[1])])
            return
        self.points[me] += sum(self.dice) + self.rules.bonus * (len(self.dice) - len(set(self.dice)))
        self.end_turn()
        if self.round > self.rules.rounds:
            self.finish_by_points("last_round", self.points, ties=self.tokens)
        else:
            self.roll("dice", random)

    def standing(self, side: int) -> float:
        """Who is ahead, from 0 to 1."""
        return float((1 + self.points[side]) / (len(self.sides) + sum(self.points.values())))


GAME = ballast.PlainGame(
    name="my_game",
    title="My game",
    rules=Rules,
    verbs=("score", "reroll"),
    reasons={"last_round": "The last round was played."},
    has_chance=True,
    default_bot="trained",
    start=Table,
)
