"""What the keys that are unset come to."""

import pytest

from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.keys.overlay import resolve
from ballast.sim.keys.params import Rules


def test_a_game_need_not_resolve_anything():
    assert Rules().resolved() == {}


def test_the_types_without_a_count_share_the_rest_of_the_deck():
    values = resolve(PartialTurnRules, {"deck.fire": 3}).resolved()
    assert {key: value for key, value in values.items() if not key.startswith("sides.")} == {
        "deck.move": 13, "deck.left": 12, "deck.right": 12, "hand.first_player": 5, "shot.range": "no limit",
    }  # fmt: skip


@pytest.mark.parametrize(
    ("keys", "hand"),
    [
        ({"hand.opening": 4}, 4),
        ({"sides.2.hand.opening": 7}, "that side’s own"),
        ({"sides.2.hand.opening": 7, "first": 2}, 7),
        ({"sides.2.hand.opening": 7, "first": 1}, 5),
        ({"hand.first_player": 3}, None),
    ],
)
def test_the_first_players_hand_is_a_number_only_if_it_is_the_same_whoever_starts(keys, hand):
    assert resolve(PartialTurnRules, keys).resolved().get("hand.first_player") == hand


def test_a_side_falls_back_on_the_common_rules():
    cards = resolve(PartialTurnRules, {"turn.draw": 1, "sides.2.turn.draw": 0, "units": 3}).resolved()
    assert (cards["sides.1.turn.draw"], cards["sides.2.units"]) == (1, 3) and "sides.2.turn.draw" not in cards
    ships = resolve(NavalRules, {"sides.1.pieces.Cruiser.count": 0, "sides.1.pieces.Guard.count": None}).resolved()
    assert (ships["sides.2.pieces.cruiser.count"], ships["sides.1.pieces.Guard.count"]) == (4, 6)
    assert not [key for key in ships if key.lower() == "sides.1.pieces.cruiser.count"]


def test_setting_keys_to_what_they_come_to_changes_nothing():
    keys = {"deck.size": 37, "deck.fire": 5, "deck.cards.move5": 0, "sides.1.hand.limit": 6, "shot.range": 4}
    rules = resolve(PartialTurnRules, keys)
    written = resolve(PartialTurnRules, keys | rules.resolved())
    assert (written.copies(), written.terms(), written.resolved()) == (rules.copies(), rules.terms(), {})
