"""A game with every sort of part that the kit has, and one in which the sides choose at once."""

from typing import NamedTuple

import ballast
from ballast import Counter, Dice, Fact, Pile


class Ware(NamedTuple):
    name: str
    cost: int
    points: int = 0
    copies: int = 2


WARES = (Ware("Old Mill", 3, 2), Ware("Old", 1), Ware('"Ива"', 2, 1), Ware("<b>Inn</b>", 4, 5), Ware("Well", 0, 1, 4))
OMENS = ("rain", "sun", "wind", "fog")


class BazaarRules(ballast.Rules):
    def side_count(self):
        return 3


class Bazaar(ballast.Kit, ballast.Position):
    deck = Pile(seen_by="nobody", back="ware")
    hand = Pile(each=True, seen_by="owner", back="ware")
    spent = Pile(seen_by="top", back="ware")
    omens = Pile(seen_by="nobody", back="omen")
    charms = Pile(each=True, seen_by="nobody", back="own")
    stall = Pile(each=True)
    cup = Dice(2, each=True, seen_by="owner")
    weather = Fact()
    points = Counter(each=True)
    purse = Counter(each=True, seen_by="owner", guess=range(1, 7))

    def setup(self, random):
        self.deck, self.omens = self.shuffled(WARES, random), self.shuffled(OMENS * 3, random)
        for side in self.sides:
            self.draw(self.deck, self.hand[side], 2)
            self.charms[side] = self.shuffled(range(10 * side, 10 * side + 3), random)
            self.roll("cup", random, side)
            self.purse[side] = random.randint(1, 6)

    def legal(self):
        return self.offers("keep", self.hand[self.player]) + self.offers("sell", self.hand[self.player])

    def play(self, action, random):
        me, card = self.player, self.take(self.hand[self.player], action)
        (self.stall[me] if action.startswith("keep") else self.spent).append(card)
        self.points[me] += card.points + self.charms[me].pop() % 10
        self.weather = self.omens.pop()
        self.draw(self.deck, self.hand[me], reshuffle=self.spent, random=random)
        self.end_turn()
        if self.round > 3:
            totals = {side: self.points[side] + sum(self.cup[side]) for side in self.sides}
            self.finish_by_points("dusk", totals, ties=self.purse)


class Bids(ballast.Kit, ballast.Simultaneous):
    deck = Pile(seen_by="nobody")
    hand = Pile(each=True, seen_by="owner")
    shown = Pile(each=True)
    points = Counter(each=True)

    def setup(self, random):
        self.deck = self.shuffled(range(1, 13), random)
        for side in self.sides:
            self.draw(self.deck, self.hand[side], 3)

    def legal(self, side):
        return self.offers("keep", self.hand[side])

    def play(self, actions, random):
        for side, action in actions.items():
            self.shown[side].append(self.take(self.hand[side], action))
        self.points[max(self.sides, key=lambda side: self.shown[side][-1])] += 1
        self.end_turn()
        if self.round > 3:
            self.finish_by_points("dusk", self.points)


GAME = ballast.PlainGame(
    name="bazaar",
    title="Bazaar",
    rules=BazaarRules,
    verbs=("keep", "sell"),
    reasons={"dusk": "The last round was played."},
    has_chance=True,
    start=Bazaar,
)
