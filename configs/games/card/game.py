"""A card game to make your own. Its cards are in cards.csv, beside this file.

On a turn a side buys a card from the market, or saves, which brings in some coins and discards the market's oldest
card. It then collects its income. After the last round every two coins are a point, and most points win.
"""

from random import Random
from typing import Annotated

import ballast
from ballast import Counter, Pile, Whole


class Building(ballast.Card):
    """A field for each column of the sheet that the rules read. Every card also has `name` and `copies`."""

    cost: int
    points: int = 0
    income: int = 0


class Rules(ballast.Rules):
    """Each of these is a key for --set and --vary, and so is each number in the sheet, such as cards.mill.cost."""

    cards: Annotated[tuple[Building, ...], ballast.Sheet("cards.csv")] = ()
    players: Annotated[int, Whole(2, 4, label="number of players")] = 2
    rounds: Annotated[int, Whole(1, 30, label="number of rounds")] = 5
    market: Annotated[int, Whole(1, 10, label="size of the market")] = 4
    coins: Annotated[int, Whole(0, 30, label="starting coins")] = 5
    income: Annotated[int, Whole(0, 10, label="starting income")] = 2
    savings: Annotated[int, Whole(0, 10, label="coins for saving")] = 2

    def side_count(self) -> int:
        return self.players


class Table(ballast.Kit, ballast.Position):
    # Declare all that a game keeps. A secret hand would be: hand = Pile(each=True, seen_by="owner")
    deck = Pile(seen_by="nobody")
    market = Pile(ordered=True)
    discards = Pile(seen_by="top")
    coins = Counter(lambda rules: rules.coins, each=True)
    income = Counter(lambda rules: rules.income, each=True)
    points = Counter(each=True)
    town = Pile(each=True)

    def setup(self, random: Random) -> None:
        self.deck = self.shuffled(self.rules.cards, random)
        self.draw(self.deck, self.market, self.rules.market)

    def legal(self) -> list[str]:
        affordable = [card for card in self.market if card.cost <= self.coins[self.player]]
        return [*self.offers("buy", affordable), "save"]

    def play(self, action: str, random: Random) -> None:
        me = self.player
        if action == "save":
            self.coins[me] += self.rules.savings
            if self.market:
                self.discards.append(self.market.pop(0))
        else:
            card = self.take(self.market, action)
            self.coins[me] -= card.cost
            self.income[me] += card.income
            self.points[me] += card.points
            self.town[me].append(card)
        self.coins[me] += self.income[me]
        self.draw(self.deck, self.market, reshuffle=self.discards, random=random)
        self.end_turn()
        if self.round > self.rules.rounds:
            totals = {side: self.points[side] + self.coins[side] // 2 for side in self.sides}
            self.finish_by_points("last_round", totals, ties=self.coins)

    def standing(self, side: int) -> float:
        """Who is ahead, from 0 to 1."""
        worth = {each: max(1, self.points[each] + self.coins[each]) for each in self.sides}
        return float(worth[side] / sum(worth.values()))


GAME = ballast.PlainGame(
    name="my_game",
    title="My game",
    rules=Rules,
    verbs=("buy", "save"),
    reasons={"last_round": "The last round was played."},
    has_chance=True,
    default_bot="trained",
    start=Table,
)
