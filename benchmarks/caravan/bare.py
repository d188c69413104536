"""Caravan without the kit. It plays the same games, and gives the same views."""

import copy
from dataclasses import replace
from random import Random
from typing import Any

import caravan
from caravan import COINS, HAND, TRADES, CaravanRules, Goods

import ballast


class Bare(ballast.Position):
    def __init__(self, rules: CaravanRules, first: int, random: Random) -> None:
        self.rules, self.first, self.player, self.turns = rules, first, first, 0
        self.players, self.last_turn = rules.players, rules.players * rules.rounds
        self.sides = range(1, rules.players + 1)
        self.deck = [card for card in rules.cards for _ in range(card.copies)]
        random.shuffle(self.deck)
        self.discards: list[Goods] = []
        self.hand = {side: [self.deck.pop() for _ in range(min(HAND, len(self.deck)))] for side in self.sides}
        self.wagon: dict[int, list[Goods]] = {side: [] for side in self.sides}
        self.coins, self.points = dict.fromkeys(self.sides, COINS), dict.fromkeys(self.sides, 0)

    def legal(self) -> list[str]:
        coins, costs = self.coins[self.player], {card.name: card.cost for card in self.hand[self.player]}
        names = sorted(costs)
        return (
            [f"load {name}" for name in names if costs[name] <= coins] + [f"sell {name}" for name in names] + ["rest"]
        )

    def play(self, action: str, random: Random) -> None:
        me = self.player
        if action == "rest":
            self.coins[me] += 1
        else:
            verb, _, name = action.partition(" ")
            hand = self.hand[me]
            card = hand.pop([card.name for card in hand].index(name))
            if verb == "load":
                self.coins[me] -= card.cost
                self.points[me] += card.points + (card.kind == TRADES[self.rules.factions[me - 1]])
                self.wagon[me].append(card)
            else:
                self.coins[me] += card.cost // 2
                self.discards.append(card)
            if not self.deck:
                self.deck, self.discards = self.discards, []
                random.shuffle(self.deck)
            if self.deck:
                hand.append(self.deck.pop())
        self.turns += 1
        self.player = me % self.players + 1
        if self.turns == self.last_turn:
            best = max((self.points[side], self.coins[side]) for side in self.sides)
            winners = [side for side in self.sides if (self.points[side], self.coins[side]) == best]
            self.finish(winners if len(winners) < self.players else None, "arrived", self.points)

    def in_the_open(self, side: int) -> dict[str, Any]:
        return {
            "faction": self.rules.factions[side - 1],
            "hand": len(self.hand[side]),
            "wagon": sorted([card.name for card in self.wagon[side]]),
            "coins": self.coins[side],
            "points": self.points[side],
        }

    def view(self, side: int) -> dict[str, Any]:
        return self.in_the_open(side) | {
            "round": self.turns // self.players + 1,
            "seat": (side - self.first) % self.players + 1,
            "hand": sorted([card.name for card in self.hand[side]]),
            "deck": len(self.deck),
            "discards": {"size": len(self.discards), "top": self.discards[-1].name if self.discards else None},
            "rivals": [self.in_the_open(each % self.players + 1) for each in range(side, side + self.players - 1)],
        }

    def imagine(self, side: int, random: Random) -> "Bare":
        twin = copy.deepcopy(self, {id(self.rules): self.rules})
        hidden = [twin.deck, twin.discards, *(hand for owner, hand in twin.hand.items() if owner != side)]
        top = [twin.discards.pop()] if twin.discards else []
        cards = sorted(card for pile in hidden for card in pile)
        random.shuffle(cards)
        for pile in hidden:
            pile[:], cards = cards[: len(pile)], cards[len(pile) :]
        twin.discards += top
        return twin


GAME = replace(caravan.GAME, start=Bare, hides=True)
