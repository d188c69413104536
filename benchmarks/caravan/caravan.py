"""Caravan, a short card game for two to eight, written with the kit. `bare.py` has the same game on bare lists.

On a turn a side loads a card from its hand on to its wagon, paying coins for points, or sells one to the discards for
half its cost, or rests for a coin. It then draws back up to three cards. Most points win, and a tie goes to the most
coins. Each faction scores a point more for one kind of goods.
"""

from random import Random
from typing import Annotated

import ballast
from ballast import Counter, Pile, Whole

TRADES = {
    "dyers": "dye", "furriers": "fur", "glaziers": "glass", "jewellers": "jade",
    "mercers": "silk", "potters": "clay", "salters": "salt", "vintners": "wine",
}  # fmt: skip
HAND, COINS = 3, 6


class Goods(ballast.Card):
    kind: str
    cost: int
    points: int


class CaravanRules(ballast.Rules):
    cards: Annotated[tuple[Goods, ...], ballast.Sheet("cards.csv")] = ()
    players: Annotated[int, Whole(2, 8, label="number of players")] = 4
    rounds: Annotated[int, Whole(1, 30, label="number of rounds")] = 12
    factions: Annotated[tuple[str, ...], ballast.Factions(*TRADES)] = ()

    def side_count(self) -> int:
        return self.players


class Caravan(ballast.Kit, ballast.Position):
    deck = Pile(seen_by="nobody")
    discards = Pile(seen_by="top")
    hand = Pile(each=True, seen_by="owner")
    wagon = Pile(each=True)
    coins = Counter(COINS, each=True)
    points = Counter(each=True)

    def setup(self, random: Random) -> None:
        self.deck = self.shuffled(self.rules.cards, random)
        for side in self.sides:
            self.draw(self.deck, self.hand[side], HAND)

    def legal(self) -> list[str]:
        hand, coins = self.hand[self.player], self.coins[self.player]
        return [*self.offers("load", [card for card in hand if card.cost <= coins]), *self.offers("sell", hand), "rest"]

    def play(self, action: str, random: Random) -> None:
        me = self.player
        if action == "rest":
            self.coins[me] += 1
        else:
            card = self.take(self.hand[me], action)
            if action.startswith("load"):
                self.coins[me] -= card.cost
                self.points[me] += card.points + (card.kind == TRADES[self.faction_of(me)])
                self.wagon[me].append(card)
            else:
                self.coins[me] += card.cost // 2
                self.discards.append(card)
            self.draw(self.deck, self.hand[me], reshuffle=self.discards, random=random)
        self.end_turn()
        if self.round > self.rules.rounds:
            self.finish_by_points("arrived", self.points, ties=self.coins)


GAME = ballast.PlainGame(
    name="caravan",
    title="Caravan",
    rules=CaravanRules,
    verbs=("load", "sell", "rest"),
    reasons={"arrived": "The last round was played."},
    has_chance=True,
    start=Caravan,
)
