"""A card game in which a card is too strong exactly when its points are more than its cost and its upkeep."""

GAME = """
from typing import Annotated

import ballast


class Ware(ballast.Card):
    cost: int | None = None
    points: int = 0
    upkeep: int = 0


class StallRules(ballast.Rules):
    cards: Annotated[tuple[Ware, ...], ballast.Sheet("cards.csv")] = ()
    offer: Annotated[int, ballast.Whole(1, 9)] = 4

    def check(self):
        if any(card.name == "Inn" and card.cost == 13 for card in self.cards):
            raise ballast.InputError("No inn costs 13.")


def gain(card):
    return card.points - (card.cost or 0) - card.upkeep


class Stalls(ballast.Position):
    def __init__(self, rules, first, random):
        self.player, self.gains = first, {}
        self.offers = {side: random.sample(list(rules.cards), rules.offer) for side in (1, 2)}

    def legal(self):
        return [f"buy {card.name}" for card in self.offers[self.player]]

    def play(self, action, random):
        self.gains[self.player] = gain(self.offers[self.player][self.legal().index(action)])
        self.turns, self.player = self.turns + 1, 3 - self.player
        if self.turns == 2:
            lead = self.gains[1] - self.gains[2]
            self.finish(1 if lead > 0 else 2 if lead else None, "closed")

    def view(self, side):
        return {"gains": {f"buy {card.name}": gain(card) for card in self.offers[side]}}


def heuristic(view, legal):
    return max(legal, key=view["gains"].get)


GAME = ballast.PlainGame(
    name="stalls", title="Stalls", rules=StallRules, verbs=("buy",), reasons={"closed": "Both have bought."},
    has_chance=True, start=Stalls,
)
BOTS = [heuristic]
"""
# Each card's cost and points. The last two cost less and more than any that the tests' ranges allow.
FAIR = {"Inn": (3, 3), "St. John's Mill": (6, 6), "Мельница": (4, 4), "Well": (2, 2), "Barn": (5, 5), "Dock": (4, 4)}
FAIR |= {"Pebble": (0, 0), "Castle": (12, 12)}


def stalls(folder, cards=None, more=""):
    """The keys of a tuning of the game, with these cards in place of the fair ones."""
    rows = [f"{name},{cost},{points},0" for name, (cost, points) in (FAIR | (cards or {})).items()]
    (folder / "cards.csv").write_text("\n".join(["name,cost,points,upkeep", *rows, ""]), encoding="utf-8")
    (folder / "stalls.py").write_text(GAME + more, encoding="utf-8")
    return {"game": str(folder / "stalls.py"), "kind": "tune", "second_opinion": None, "effort": 0}
