"""Market Town, a buying game for three sides, with two faults planted in it that only good play brings out.

On a turn a side buys one card from the row or saves, and then collects its income. Saving brings in extra coins and
clears the oldest card from the row. Most points win; a tie goes to the most coins, and then to the later seat.

The plants are the compass and the chart, which are poor alone and far too strong together, and the growers, whose power
is worth little unless they buy farms early in place of points. `combination_bonus=0` and `growers_bonus=0` remove them.
"""

import copy
from random import Random
from typing import Annotated, Any, NamedTuple

import numpy as np

import ballast
from ballast import Metric, Whole


class Card(NamedTuple):
    kind: str
    cost: int
    income: int = 0
    points: int = 0
    copies: int = 3
    scores: str | None = None  # at the end, it scores a point for each of its owner's cards of this kind
    cheapens: str | None = None  # its owner pays two coins less for cards of this kind


CARDS = {
    "garden": Card("farm", 3, income=1),
    "hive": Card("farm", 4, income=1),
    "orchard": Card("farm", 5, income=2),
    "vineyard": Card("farm", 7, income=3),
    "stall": Card("trade", 4, income=1, points=2),
    "mill": Card("trade", 6, income=2, points=1),
    "inn": Card("trade", 6, income=1, points=4),
    "wharf": Card("trade", 8, income=2, points=4),
    "quarry": Card("trade", 4, income=1, cheapens="monument"),
    "cottage": Card("house", 3, points=3),
    "terrace": Card("house", 5, points=4),
    "villa": Card("house", 7, points=6),
    "manor": Card("house", 9, points=7),
    "fountain": Card("monument", 6, points=5),
    "belfry": Card("monument", 11, points=9),
    "palace": Card("monument", 15, points=13),
    "fair": Card("civic", 6, points=2, copies=2, scores="trade"),
    "square": Card("civic", 6, points=2, copies=2, scores="house"),
    "compass": Card("curio", 11, points=1, copies=2),
    "chart": Card("curio", 11, points=1, copies=2),
}
COMBINATION = frozenset({"compass", "chart"})
BARGAINS = {"masons": "civic", "pedlars": "curio"}  # these factions pay a coin less for a kind of card
SIDES, ROW, START_COINS, START_INCOME, SAVINGS = (1, 2, 3), 6, 4, 2, 3


class MarketRules(ballast.Rules):
    rounds: Annotated[int, Whole(1, 16, label="number of rounds", meaning="The turns that each side has.")] = 12
    combination_bonus: Annotated[
        int, Whole(0, 60, label="bonus for compass and chart", meaning="Points, once, for holding both.")
    ] = 40
    growers_bonus: Annotated[
        int, Whole(0, 5, label="growers' bonus", meaning="The extra income that each farm gives the growers.")
    ] = 2
    factions: Annotated[tuple[str, ...], ballast.Factions("growers", "masons", "pedlars")] = ()

    def side_count(self) -> int:
        return len(SIDES)


def price(name: str, cards: list[str], faction: str) -> int:
    card = CARDS[name]
    discount = 2 * any(CARDS[held].cheapens == card.kind for held in cards)
    return card.cost - discount - (BARGAINS.get(faction) == card.kind)


def income_of(name: str, faction: str, growers_bonus: int) -> int:
    return CARDS[name].income + growers_bonus * (faction == "growers" and CARDS[name].kind == "farm")


def points_of(cards: list[str], combination_bonus: int) -> int:
    kinds = [CARDS[name].kind for name in cards]
    points = sum(CARDS[name].points + kinds.count(CARDS[name].scores or "") for name in cards)
    return points + combination_bonus * COMBINATION.issubset(cards)


class Market(ballast.Position):
    def __init__(self, rules: MarketRules, first: int, random: Random) -> None:
        self.rules, self.first, self.player = rules, first, first
        self.factions = dict(zip(SIDES, rules.factions, strict=True))
        self.coins = dict.fromkeys(SIDES, START_COINS)
        self.income = dict.fromkeys(SIDES, START_INCOME)
        self.cards: dict[int, list[str]] = {side: [] for side in SIDES}
        self.supply = [name for name, card in CARDS.items() for _ in range(card.copies)]
        random.shuffle(self.supply)
        self.row = [self.supply.pop() for _ in range(ROW)]  # the oldest first
        self.cleared: list[str] = []

    def legal(self) -> list[str]:
        cards, faction, coins = self.cards[self.player], self.factions[self.player], self.coins[self.player]
        return [f"buy {name}" for name in dict.fromkeys(self.row) if price(name, cards, faction) <= coins] + ["save"]

    def play(self, action: str, random: Random) -> None:
        me = self.player
        if action == "save":
            self.coins[me] += SAVINGS
            self.cleared.append(self.row.pop(0))
            self.counts["saves"] += 1
        else:
            name = action.removeprefix("buy ")
            self.coins[me] -= price(name, self.cards[me], self.factions[me])
            self.income[me] += income_of(name, self.factions[me], self.rules.growers_bonus)
            self.cards[me].append(name)
            self.row.remove(name)
        self.coins[me] += self.income[me]
        self.row.append(self.supply.pop())
        self.turns += 1
        self.player = me % len(SIDES) + 1
        if self.turns == self.rules.rounds * len(SIDES):
            self.close()

    def points(self, side: int) -> int:
        return points_of(self.cards[side], self.rules.combination_bonus)

    def close(self) -> None:
        winner = max(SIDES, key=lambda side: (self.points(side), self.coins[side], (side - self.first) % len(SIDES)))
        holders = [side for side in SIDES if COMBINATION.issubset(self.cards[side])]
        self.counts["combination_games"] += bool(holders)
        self.counts["combination_holders"] += len(holders)
        self.counts["combination_wins"] += winner in holders
        self.finish(winner, "market_closed", points=[self.points(side) for side in SIDES])

    def holdings(self, side: int) -> dict[str, Any]:
        return {
            "faction": self.factions[side],
            "coins": self.coins[side],
            "income": self.income[side],
            "points": self.points(side),
            "cards": list(self.cards[side]),
        }

    def view(self, side: int) -> dict[str, Any]:
        return self.holdings(side) | {
            "round": min(self.turns // len(SIDES) + 1, self.rules.rounds),
            "market": list(self.row),
            "cleared": list(self.cleared),
            "rivals": [self.holdings(rival) for rival in SIDES[side:] + SIDES[: side - 1]],  # the next to play first
        }

    def imagine(self, side: int, random: Random) -> "Market":
        twin = copy.deepcopy(self, {id(self.rules): self.rules})
        twin.supply.sort()
        random.shuffle(twin.supply)
        return twin

    def standing(self, side: int) -> float:
        """Its share of the table's points, where two coins that it will have time to spend count as a point."""
        left = self.rules.rounds - self.turns // len(SIDES)
        coins = {each: self.coins[each] + self.income[each] * (left - 1) if left else 0 for each in SIDES}
        worth = {each: 1 + self.points(each) + coins[each] / 2 for each in SIDES}
        return worth[side] / sum(worth.values())


def offers(legal: list[str]) -> list[str]:
    return [action.removeprefix("buy ") for action in legal if action != "save"]


def greedy(legal: list[str]) -> str:
    """Buys the most printed points that it can afford, as cheaply as it can, and saves if it can afford none."""
    best = max(offers(legal), key=lambda name: (CARDS[name].points, -CARDS[name].cost), default=None)
    return f"buy {best}" if best and CARDS[best].points else "save"


def planner(view: dict[str, Any], legal: list[str], rules: dict[str, Any]) -> str:
    """Builds income early and points late, with its faction's power in mind, and goes after the combination."""
    cards, faction, bonus = view["cards"], view["faction"], rules["combination_bonus"]
    left = rules["rounds"] - view["round"]
    coin = 0.5 * min(1, left / 2)  # in points: coins are worth nothing once there is no turn to spend them in
    gone = view["cleared"] + [name for rival in view["rivals"] for name in rival["cards"]]

    def worth(name: str) -> float:
        points: float = points_of([*cards, name], bonus) - view["points"]
        if name in COMBINATION and COMBINATION.isdisjoint(cards):
            (other,) = COMBINATION - {name}
            points += bonus * 0.25 * (CARDS[other].copies - gone.count(other)) * left / rules["rounds"]
        if name in COMBINATION and any(COMBINATION - set(rival["cards"]) == {name} for rival in view["rivals"]):
            points += bonus / 8  # for keeping it from a rival
        # With one purchase a turn, there is no use for an income above 13.
        income = min(income_of(name, faction, rules["growers_bonus"]), max(0, 13 - view["income"]))
        income += 0.5 * bool(CARDS[name].cheapens and name not in cards)
        return points + coin * (income * left - price(name, cards, faction))

    best = max(offers(legal), key=worth, default=None)
    return f"buy {best}" if best and worth(best) > coin * SAVINGS * (view["coins"] < 10) else "save"


METRICS = [
    Metric(
        "combination.rate",
        "games with the combination",
        "Those in which some side holds both the compass and the chart.",
        ("combination_games",),
        ("games",),
        share=True,
    ),
    Metric(
        "combination.score",
        "score with the combination",
        "How often a side that holds both the compass and the chart wins.",
        ("combination_wins",),
        ("combination_holders",),
        share=True,
    ),
    Metric("save.rate", "turns spent saving", "By all the sides.", ("saves",), ("turns",), share=True),
]

GAME = ballast.PlainGame(
    name="market",
    title="Market Town",
    rules=MarketRules,
    verbs=("buy", "save"),
    reasons={"market_closed": "The last round was played."},
    has_chance=True,
    hides=True,
    default_bot="greedy",
    start=Market,
    counts=ballast.layout(
        saves=np.int32, combination_games=np.int32, combination_holders=np.int32, combination_wins=np.int32
    ),
    metrics=lambda rules: METRICS,
)

BOTS = [greedy, planner]
