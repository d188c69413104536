"""The keys: how a deck is built, what a map may be, and what is refused."""

from collections import Counter

import pytest

import ballast
from ballast.sim.games.partial_turn.cards import CARD_NAMES, OWN_SUITS
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.inputs.yaml_text import parse_yaml
from ballast.sim.keys.overlay import resolve
from tests.sim.partial_turn.generators import BUNDLED_MAPS
from tests.sim.partial_turn.positions import drawn, set_up


def deck(rules=None):
    """The cards of a deck of at most 40, seen by dealing them all."""
    size = ballast.new_game("partial-turn", rules).view(1)["deck_size"]
    table = set_up((rules or {}) | {"hand.opening": size // 2, "hand.first_player": size - size // 2})
    return Counter(table.view(1)["hand"] + table.view(2)["hand"])


def suits(rules):
    return [sum(count for card, count in deck(rules).items() if card.startswith(suit)) for suit in OWN_SUITS]


def test_the_default_deck():
    turns = {f"{suit}{value}": count for suit in ("left", "right") for value, count in ((1, 3), (2, 4), (3, 3))}
    assert deck() == {**{f"move{value}": 2 for value in range(1, 6)}, **turns, "fire": 10}


@pytest.mark.parametrize(
    ("rules", "counts"),
    [
        ({"deck.size": 23}, [6, 6, 6, 5]),
        ({"deck.fire": 16}, [8, 8, 8, 16]),
        ({"deck.move": 5}, [5, 12, 12, 11]),
        ({"deck.move": 9, "deck.left": 0, "deck.right": 4, "deck.fire": 2}, [9, 0, 4, 2]),
    ],
)
def test_types_without_a_count_share_the_rest_with_odd_cards_in_order(rules, counts):
    assert suits(rules) == counts


def test_cards_take_their_values_in_turn():
    cards = deck({"values.move": [9, 1, 9], "values.left": [4]})
    assert (cards["move9"], cards["move1"], cards["left4"]) == (7, 3, 10)


def test_a_named_card_replaces_its_number_and_resizes_the_deck():
    cards = deck({"deck.cards": {"fire": 4, "move5": 0, "move9": 3}})
    assert (cards["fire"], cards["move5"], cards["move9"], cards.total()) == (4, 0, 3, 35)


def test_a_map_is_a_name_a_path_or_text_and_the_table_gives_its_text(tmp_path):
    text = ballast.new_game("partial-turn", {"map": "siege"}).rules["map"]
    (tmp_path / "mine.txt").write_text(text)
    for given in (text, str(tmp_path / "mine.txt")):
        table = ballast.new_game("partial-turn", {"map": given})
        assert table.rules["map"] == text
        assert ballast.new_game("partial-turn", table.rules).rules == table.rules


@pytest.mark.parametrize(("name", "sides"), [*zip(BUNDLED_MAPS, (2, 2, 2, 3, 4), strict=True)])
def test_a_bundled_map_is_of_printed_size_and_has_room_for_four_units(name, sides):
    table = set_up({"map": name, "units": 4})
    rows = table.rules["map"].split()
    assert len(table.view(1)["units"]) == 4 * sides
    assert len(rows[0]) <= 8
    assert len(rows) <= 11


def test_which_rules_are_even():
    even = [name for name in BUNDLED_MAPS if resolve(PartialTurnRules, {"map": name}).is_even()]
    assert even == ["proving-ground", "open-base", "crossroads"]
    assert set(PartialTurnRules().map) == set(".~^#12\n")
    assert not resolve(PartialTurnRules, {"sides.1.units": 3}).is_even()


def test_a_mirrored_map_is_even_only_while_the_cards_favour_neither_hand():
    rules = {"map": drawn("1....2 .#..#. ......")}
    assert resolve(PartialTurnRules, rules).is_even()
    assert not resolve(PartialTurnRules, rules | {"deck.left": 4}).is_even()


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"map": drawn(".2.. .... ... .1..")}, "row 3 from the top, '...', has 3 cells, but row 1 has 4"),
        ({"map": drawn(".2. .x. ... .1.")}, "row 2 from the top has the unknown sign 'x'"),
        ({"map": drawn("1" + "." * 31 + "2")}, "33 cells wide"),
        ({"map": drawn("1....")}, "only the flag 1"),
        ({"map": drawn("1....3")}, "without a gap"),
        ({"map": drawn("1...1...2")}, "the flags 1, 1, 2"),
        ({"map": drawn("1.2")}, "sides 1 and 2 share b1"),
        ({"map": drawn("1..2")}, "units cannot be 2: on this map the base of side 1 has room for 1"),
        ({"map": "sieg"}, "Did you mean 'siege'"),
        ({"units": 5}, "units cannot be 5"),
        ({"deck.size": 9}, "The deck has 9 cards .* at least 10"),
        ({"deck.size": 12, "hand.first_player": 8}, "at least 13"),
        ({"deck.size": 19, "map": "crossroads"}, "at least 20"),
        ({"deck.size": 400, "deck.cards.move9": 1}, "at most 400"),
        ({"deck.fire": 30, "deck.move": 11}, r"deck.move \+ deck.fire cannot be 41"),
        ({"deck.cards.move10": 1}, "move10"),
        ({"values.move": [0]}, "values.move cannot be"),
        ({"turn.min_cards": 4}, "turn.min_cards cannot be 4"),
        ({"turn.min_cards": 2, "sides.2.turn.max_cards": 1}, "sides.2.turn.max_cards"),
        ({"sides.3.units": 1}, "sides.3 cannot be set"),
        ({"sides.1.opening_card": "move9"}, "no such card to spare"),
        ({"deck.cards.fire": 1, "sides.1.opening_card": "fire", "sides.2.opening_card": "fire"}, "sides.2.opening"),
        ({"first": 3}, "first cannot be 3"),
    ],
)
def test_bad_rules_are_refused_with_the_cause(rules, message):
    with pytest.raises(ValueError, match=message):
        ballast.new_game("partial-turn", rules)


@pytest.mark.parametrize("rows", ["#..2 .... .... 1...", "...2 .... .... #1.."])
def test_a_map_row_that_yaml_takes_for_a_comment_is_refused(rows):
    indented = "".join(f"  {row}\n" for row in rows.split())
    with pytest.raises(ValueError, match="for a comment"):
        parse_yaml(f"map:\n{indented}", "rules.yaml")
    assert ballast.new_game("partial-turn", parse_yaml(f"map: |\n{indented}", "rules.yaml")).rules["map"] == drawn(rows)


def test_a_deck_without_fire_is_legal_but_gets_a_warning():
    rules = resolve(PartialTurnRules, {"deck.fire": 0})
    assert rules.copies()[CARD_NAMES.index("fire")] == 0
    assert "no fire cards" in rules.warnings()[0]
