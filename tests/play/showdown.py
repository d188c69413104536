"""Each side lays a card from a secret hand, scores its worth and draws another. Most points win."""

from typing import Annotated

import ballast
from ballast import Counter, Pile, Whole


class Trophy(ballast.Card):
    worth: int
    motto: str = ""


class Rules(ballast.Rules):
    cards: Annotated[tuple[Trophy, ...], ballast.Sheet("showdown.csv")] = ()
    players: Annotated[int, Whole(2, 3)] = 2
    hand: Annotated[int, Whole(1, 6)] = 3
    rounds: Annotated[int, Whole(1, 3)] = 3
    boasts: Annotated[int, Whole(0, 1000)] = 0  # further actions, which score nothing

    def side_count(self):
        return self.players


class Showdown(ballast.Kit, ballast.Position):
    deck = Pile(seen_by="nobody")
    hand = Pile(each=True, seen_by="owner")
    laid = Pile(each=True)
    points = Counter(each=True)

    def setup(self, random):
        self.deck = self.shuffled(self.rules.cards, random)
        for side in self.sides:
            self.draw(self.deck, self.hand[side], self.rules.hand)

    def legal(self):
        return [*self.offers("lay", self.hand[self.player]), *(f"boast {n}" for n in range(self.rules.boasts)), "pass"]

    def play(self, action, random):
        me = self.player
        if action.startswith("lay"):
            self.laid[me].append(card := self.take(self.hand[me], action))
            self.points[me] += card.worth
            self.draw(self.deck, self.hand[me])
        self.end_turn()
        if self.round > self.rules.rounds:
            self.finish_by_points("last_round", {side: self.points[side] for side in self.sides})


def heuristic(view, legal, random):
    """Takes the last action before the pass."""
    return legal[-2]


GAME = ballast.PlainGame(
    name="showdown",
    title="Showdown",
    rules=Rules,
    verbs=("lay", "boast", "pass"),
    reasons={"last_round": "The last round was played."},
    has_chance=True,
    start=Showdown,
)

BOTS = [heuristic]
