"""Bazaar, a buying game for generated card sets. It has no bot of its own.

On a turn a side buys one card from the stalls or saves, and then collects four coins. Two coins left are a point.
"""

from random import Random
from typing import Annotated

import ballast
from ballast import Counter, Pile, Whole


class Ware(ballast.Card):
    cost: int
    points: int = 0
    rebate: int = 0  # coins that come back at once
    partner: str = ""
    together: int = 0  # points, once, for having both it and its partner


class BazaarRules(ballast.Rules):
    cards: Annotated[tuple[Ware, ...], ballast.Sheet("cards.csv")] = ()
    players: Annotated[int, Whole(2, 5)] = 2
    rounds: Annotated[int, Whole(1, 20)] = 7

    def side_count(self) -> int:
        return self.players


class Bazaar(ballast.Kit, ballast.Position):
    deck = Pile(seen_by="nobody")
    stalls = Pile(ordered=True)
    coins = Counter(7, each=True)
    points = Counter(each=True)
    wares = Pile(each=True)

    def setup(self, random: Random) -> None:
        self.deck = self.shuffled(self.rules.cards, random)
        self.draw(self.deck, self.stalls, 5)

    def legal(self) -> list[str]:
        return [*self.offers("buy", [card for card in self.stalls if card.cost <= self.coins[self.player]]), "save"]

    def play(self, action: str, random: Random) -> None:
        me = self.player
        if action == "save":
            self.coins[me] += 1
            if self.stalls:
                self.deck.insert(0, self.stalls.pop(0))
        else:
            card = self.take(self.stalls, action)
            owned = {each.name for each in self.wares[me]}
            self.coins[me] -= card.cost - card.rebate
            self.points[me] += card.points + card.together * (card.partner in owned and card.name not in owned)
            self.wares[me].append(card)
        self.coins[me] += 4
        self.draw(self.deck, self.stalls)
        self.end_turn()
        if self.round > self.rules.rounds:
            self.finish_by_points("closed", {side: self.points[side] + self.coins[side] // 2 for side in self.sides})


GAME = ballast.PlainGame(
    name="bazaar",
    title="Bazaar",
    rules=BazaarRules,
    verbs=("buy", "save"),
    reasons={"closed": "The last round was played."},
    has_chance=True,
    start=Bazaar,
)
