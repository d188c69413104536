"""The kit's short ways give what the plain ways do."""

from itertools import count
from random import Random
from types import SimpleNamespace

import pytest

import ballast
from ballast.sim.kit.items import by_name, name_of, names_of
from ballast.sim.kit.shuffling import deck_of, shuffle
from benchmarks.caravan.caravan import CaravanRules
from tests.sim.kit.bazaar import WARES, Bazaar, BazaarRules
from tests.studying import EXAMPLES

CARAVAN = EXAMPLES.parent / "benchmarks" / "caravan"
MIXED = [[], [10, 9, "a"], list(WARES), [*WARES, 3], [3, *WARES]]


class Coarse(Random):
    def random(self):
        return round(super().random() * 0.9, 1)


@pytest.mark.parametrize("kind", [Random, Coarse])
def test_a_shuffle_is_pythons_own_draw_for_draw(kind):
    ours, theirs = kind(1), kind(1)
    for size in [*range(70), 255, 256, 257, 3000]:
        cards, expected = list(range(size)), list(range(size))
        shuffle(cards, ours)
        theirs.shuffle(expected)
        assert cards == expected and ours.getstate() == theirs.getstate()


def test_every_deck_is_a_new_one_from_the_list_as_it_stands():
    for copies in range(20):
        cards = CaravanRules(cards=[{"name": "Fur", "kind": "fur", "cost": 1, "points": 1, "copies": copies}]).cards
        for _ in range(3):
            deck = deck_of(cards)
            assert deck == [*cards] * copies
            deck.append("used")
    own = ["a"]
    assert deck_of(own) == ["a"]
    own.append("b")
    assert deck_of(own) == ["a", "b"]


@pytest.mark.parametrize("pile", MIXED)
def test_any_pile_is_named_and_offered(pile):
    names, position = [name_of(card) for card in pile], Bazaar(BazaarRules(), 1, Random(1))
    assert names_of(pile) == names
    assert position.offers("buy", iter(pile * 2)) == [f"buy {name}" for name in sorted(names)]


@pytest.mark.parametrize("names", [(10, 9), ("b", 9, "a")])
def test_cards_are_sorted_by_their_names_as_text(names):
    for pile in [*MIXED, [SimpleNamespace(name=name) for name in names]]:
        assert by_name(pile) == sorted(pile, key=name_of)


def test_sides_share_no_start_that_can_be_changed():
    class Claiming(Bazaar):
        claims = ballast.Fact({"cells": []}, each=True)

    position = Claiming(BazaarRules(), 1, Random(1))
    position.claims[1]["cells"].append("a1")
    position.imagine(1, Random(1)).claims[2]["cells"].append("b1")
    assert position.claims[2] == position.claims[3] == {"cells": []}


def test_a_start_that_is_a_function_is_asked_once_for_each_side():
    sums = count(3)

    class Staggered(Bazaar):
        dowry = ballast.Counter(lambda rules: next(sums), each=True)
        debts = ballast.Fact(lambda rules: [next(sums)], each=True)

    position = Staggered(BazaarRules(), 1, Random(1))
    assert (position.dowry, position.debts) == ({1: 3, 2: 4, 3: 5}, {1: [6], 2: [7], 3: [8]})


@pytest.mark.parametrize("rules", [{}, {"players": 8, "rounds": 9}, {"players": 2, "rounds": 1}])
def test_the_benchmarks_game_is_the_same_with_the_kit_and_without(rules):
    for seed in range(4):
        ours, bare = (ballast.new_game(CARAVAN / name, rules, seed=seed) for name in ("caravan.py", "bare.py"))
        random = Random(seed)
        while ours.player:
            assert (ours.legal(), ours.view(ours.player)) == (bare.legal(), bare.view(bare.player))
            action = random.choice(ours.legal())
            ours.play(action)
            bare.play(action)
        assert ours.result == bare.result
