"""An auction with sealed bids, after the card game Goofspiel. It shows sides that choose at once.

Each side holds the cards from 1 up, and there are prizes of the same values. A prize is turned up, and every side bids
a card in secret. The highest bid takes the prize, a tie throws it away, and all the bids are spent. Most points win.
"""

from random import Random
from typing import Annotated, Any

import ballast
from ballast import Whole


class AuctionRules(ballast.Rules):
    bidders: Annotated[int, Whole(2, 8, label="number of bidders", meaning="How many play.")] = 2
    prizes: Annotated[int, Whole(1, 13, label="number of prizes", meaning="Also the cards in each hand.")] = 5

    def side_count(self) -> int:
        return self.bidders


class Auction(ballast.Simultaneous):
    """Ballast keeps the bids until all are in, and a prize is drawn only when it is due. So nothing here is hidden."""

    def __init__(self, rules: AuctionRules, first: int, random: Random) -> None:
        self.to_come = list(range(1, rules.prizes + 1))
        self.in_all = sum(self.to_come)
        self.hands = {side: list(self.to_come) for side in range(1, rules.bidders + 1)}
        self.points = dict.fromkeys(self.hands, 0)
        self.turn_up(random)

    def turn_up(self, random: Random) -> None:
        self.prize = self.to_come.pop(random.randrange(len(self.to_come)))

    def legal(self, side: int) -> list[str]:
        return [f"bid {card}" for card in self.hands[side]]

    def play(self, actions: dict[int, str], random: Random) -> None:
        bids = {side: int(action.split()[1]) for side, action in actions.items()}
        for side, card in bids.items():
            self.hands[side].remove(card)
        if len(takers := highest(bids)) == 1:
            self.points[takers[0]] += self.prize
        self.turns += len(bids)
        if self.to_come:
            self.turn_up(random)
        else:
            winners = highest(self.points)
            self.finish(None if len(winners) == len(bids) else winners, "sold_out", points=self.points)

    def view(self, side: int) -> dict[str, Any]:
        hands, points = [list(hand) for hand in self.hands.values()], list(self.points.values())
        return {"prize": self.prize, "to_come": list(self.to_come), "hands": hands, "points": points}

    def standing(self, side: int) -> float:
        return self.points[side] / self.in_all


def highest(numbers: dict[int, int]) -> list[int]:
    return [side for side, number in numbers.items() if number == max(numbers.values())]


def narrate(before: Auction, actions: dict[int, str], after: Auction, viewer: int | None, rules: AuctionRules) -> str:
    bids = ", ".join(action.split()[1] for action in actions.values())
    takers = [side for side in actions if after.points[side] > before.points[side]]
    return f"The bids are {bids}. {f'Side {takers[0]}' if takers else 'Nobody'} takes the {before.prize}."


def heuristic(view: dict[str, Any], legal: list[str], random: Random) -> str:
    """Bids about what the prize is worth, and more often over than under."""
    aim = view["prize"] + random.uniform(-1, 2)
    return min(legal, key=lambda action: abs(int(action.split()[1]) - aim))


GAME = ballast.PlainGame(
    name="auction",
    title="Sealed-bid auction",
    rules=AuctionRules,
    verbs=("bid",),
    reasons={"sold_out": "The last prize was bid for."},
    has_chance=True,
    has_starter=False,
    start=Auction,
    narrate=narrate,
)

BOTS = [heuristic]
