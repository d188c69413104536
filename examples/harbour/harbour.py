"""Harbour, a market game for two to five. It shows the kit, and cards that come from a spreadsheet.

On a turn a side buys one card from the market, or goes fishing for a few coins, which sends the market's oldest card
under the deck. It then collects its income. After the last round every two coins are a point. Most points win, and a
tie goes to the most coins. Each faction pays a coin less for one kind of card.
"""

from random import Random
from typing import Annotated

import ballast
from ballast import Counter, Pile, Whole

BARGAINS = {"skippers": "boat", "grocers": "shop", "masons": "house", "pilots": "tower", "brewers": "inn"}


class Holding(ballast.Card):
    cost: int
    kind: str = ""
    points: int = 0
    income: int = 0  # coins at the end of each of its owner's turns, from the one in which it is bought
    bonus: int = 0  # points for each other card of its kind that its owner has


class HarbourRules(ballast.Rules):
    cards: Annotated[tuple[Holding, ...], ballast.Sheet("cards.csv")] = ()
    players: Annotated[int, Whole(2, 5, label="number of players")] = 3
    rounds: Annotated[int, Whole(1, 20, label="number of rounds", meaning="The turns that each side has.")] = 8
    market: Annotated[int, Whole(1, 10, label="size of the market", meaning="The cards that are on offer.")] = 5
    coins: Annotated[int, Whole(0, 30, label="starting coins")] = 6
    income: Annotated[int, Whole(0, 10, label="starting income", meaning="Coins for a turn, before any card.")] = 3
    catch: Annotated[int, Whole(0, 10, label="coins for fishing")] = 2
    factions: Annotated[tuple[str, ...], ballast.Factions(*BARGAINS)] = ()

    def side_count(self) -> int:
        return self.players


class Harbour(ballast.Kit, ballast.Position):
    deck = Pile(seen_by="nobody")
    market = Pile(ordered=True)  # the oldest first
    coins = Counter(lambda rules: rules.coins, each=True)
    income = Counter(lambda rules: rules.income, each=True)
    points = Counter(each=True)
    quay = Pile(each=True)

    def setup(self, random: Random) -> None:
        self.deck = self.shuffled(self.rules.cards, random)
        self.draw(self.deck, self.market, self.rules.market)

    def price(self, card: Holding) -> int:
        return max(0, card.cost - (card.kind == BARGAINS[self.faction_of(self.player)]))

    def legal(self) -> list[str]:
        coins = self.coins[self.player]
        return [*self.offers("buy", [card for card in self.market if self.price(card) <= coins]), "fish"]

    def play(self, action: str, random: Random) -> None:
        me = self.player
        if action == "fish":
            self.coins[me] += self.rules.catch
            if self.market:
                self.deck.insert(0, self.market.pop(0))
        else:
            self.buy(me, self.take(self.market, action))
        self.coins[me] += self.income[me]
        self.draw(self.deck, self.market)
        self.end_turn()
        if self.round > self.rules.rounds:
            totals = {side: self.points[side] + self.coins[side] // 2 for side in self.sides}
            self.finish_by_points("season_over", totals, ties=self.coins)

    def buy(self, me: int, card: Holding) -> None:
        self.coins[me] -= self.price(card)
        self.income[me] = max(0, self.income[me] + card.income)
        self.points[me] += card.points + sum(card.bonus + own.bonus for own in self.quay[me] if own.kind == card.kind)
        self.quay[me].append(card)

    def standing(self, side: int) -> float:
        """Its share of what the table can expect to score, where a coin that there is time to spend is a point."""
        count, total, own = len(self.sides), 0.0, 0.0
        played, turns = divmod(self.turns, count)
        for each in self.sides:
            left = self.rules.rounds - played - ((each - self.first) % count < turns)
            coins = self.coins[each] + self.income[each] * (left - 0.5) if left else self.coins[each] / 2
            worth = max(1, self.points[each] + coins + self.rules.catch * left)
            total, own = total + worth, worth if each == side else own
        return own / total


GAME = ballast.PlainGame(
    name="harbour",
    title="Harbour",
    rules=HarbourRules,
    verbs=("buy", "fish"),
    reasons={"season_over": "The last round was played."},
    has_chance=True,
    default_bot="trained",
    start=Harbour,
)
