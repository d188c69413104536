"""How a game begins and ends, and what a side knows in between."""

import pytest

import ballast
from tests.sim.partial_turn.positions import FIELD, SQUARE, drawn, offered, play, position, seen, set_up, units


def test_a_unit_is_placed_facing_any_way_on_a_free_cell_of_the_base():
    table = ballast.new_game("partial-turn", {"map": drawn("..2 ... ~.# ^1.")})
    assert offered(table, "place") == {f"{cell} {facing}" for cell in ("a1", "b2", "c1") for facing in "nesw"}
    assert len(table.legal()) == 12
    play(table, "place a1 e", "place c3 s")
    assert {place.split()[0] for place in offered(table, "place")} == {"b2", "c1"}
    assert units(table) == {"a1": "1e", "c3": "2s"}


def test_sides_place_in_rising_order_from_the_starter_and_one_with_none_left_is_skipped():
    table = ballast.new_game("partial-turn", {"map": drawn(SQUARE), "sides.4.units": 1, "sides.2.units": 3}, first=3)
    order = []
    while offered(table, "place"):
        assert seen(table, "hand", "hand_sizes", "deck_size") == ([], [0] * 4, 40)
        order.append(table.player)
        table.play(table.legal()[0])
    assert order == [3, 4, 1, 2, 3, 1, 2, 2]
    assert (table.player, *seen(table, "hand_sizes", "deck_size")) == (3, [5] * 4, 20)


def test_whole_hands_are_dealt_from_the_starter_on():
    one, other = set_up({"hand.opening": 3}, first=2), set_up({"hand.opening": 3}, first=1)
    assert (one.view(2)["hand"], one.view(1)["hand"]) == (other.view(1)["hand"], other.view(2)["hand"])


def test_the_seed_shuffles_the_deck():
    hands = [tuple(set_up(seed=seed).view(1)["hand"]) for seed in (*range(10), 0)]
    assert len(set(hands)) == 10


@pytest.mark.parametrize(("first", "sizes"), [(1, [2, 7]), (2, [4, 2])])
def test_the_starters_own_opening_hand_overrides_everything(first, sizes):
    rules = {"hand.opening": 4, "sides.2.hand.opening": 7, "hand.first_player": 2}
    assert seen(set_up(rules, first=first), "hand_sizes") == (sizes,)


def test_an_opening_card_is_set_aside_and_counts_towards_the_hand():
    for seed in range(20):
        table = set_up({"deck.cards.move9": 1, "sides.2.opening_card": "move9"}, seed)
        assert "move9" in table.view(2)["hand"]
        assert seen(table, "hand_sizes", "deck_size") == ([5, 5], 31)


def test_the_rule_first_fixes_the_starter():
    assert ballast.new_game("partial-turn", {"first": 2}).player == 2


def test_shooting_the_flag_wins_at_once_and_its_turn_counts():
    table = play(position("b3 n: fire", "a6 n: left1"), "play fire", "fire b3")
    assert table.result == {"outcome": "win", "winner": 1, "reason": "flag", "turns": 1}
    assert (table.player, table.legal()) == (None, [])


def test_destroying_the_last_unit_wins_and_draws_no_bonus():
    table = play(position("a1 n: fire", "a6 n: left1", pile="move1 move1"), "play fire", "fire a1")
    assert table.result == {"outcome": "win", "winner": 1, "reason": "units", "turns": 1}
    assert seen(table, "hand", "deck_size") == ([], 2)


def test_with_reinforcements_a_side_without_units_plays_on():
    table = play(position("a1 n: fire", "a6 n: left1", rules={"reinforcements": True}), "play fire", "fire a1", "end")
    assert (table.player, table.result, *seen(table, "out")) == (2, None, [])


def four_sides():
    sides = ("b3 n, a1 n: fire", "a6 n: left1", "f6 n, f5 n: right1", "f1 n: move1")
    return position(*sides, rows=SQUARE, pile="fire " * 4)


def test_a_side_whose_flag_is_shot_loses_its_units_and_hand_and_gives_no_bonus():
    table = play(four_sides(), "play fire", "fire b3")
    assert "a6" not in units(table)
    assert seen(table, "out", "hand_sizes", "discards", "cards_left") == ([2], [0, 0, 1, 1], ["fire", "left1"], 2)


def test_a_side_that_is_out_is_skipped():
    table = play(four_sides(), "play fire", "fire b3", "end")
    assert [table.player, play(table, "play right1", "end").player, play(table, "play move1", "end").player] == [
        3,
        4,
        1,
    ]


def test_the_flag_of_a_side_that_is_out_is_a_wall():
    table = position("b1 e: fire move3", "d1 n: left1", "h1 n: left1", rows="1...2...3", pile="fire " * 3)
    play(table, "play fire", "fire b1", "play fire")
    assert not offered(table, "fire")
    assert not offered(play(table, "play move3", "forward b1", "forward c1"), "forward")


def test_the_victim_goes_out_before_the_bonus_is_drawn():
    table = position("b1 e: fire", "d1 n: left1", "h1 n: right1", rows="1...2...3")
    assert seen(play(table, "play fire", "fire b1"), "hand", "cards_left") == (["fire", "left1"], 5)


def test_the_reason_is_what_put_the_last_rival_out():
    table = position(
        "b3 n, c1 e: fire fire", "a6 n: left1", "f1 n: left1", rows=SQUARE.replace("3", ".").replace("4", "3")
    )
    play(table, "play fire", "fire b3", "play fire", "fire c1")
    assert table.result == {"outcome": "win", "winner": 1, "reason": "units", "turns": 1}


def test_the_turn_limit_counts_every_sides_turns_and_bare_ends():
    table = set_up({"map": drawn(FIELD), "turn.min_cards": 0, "limits.turns": 3})
    assert play(table, "end", "end").result is None
    assert play(table, "end").result == {"outcome": "unfinished", "winner": None, "reason": "turn_limit", "turns": 3}


def test_a_win_in_the_last_turn_stands():
    table = play(position("b3 n: fire", "a6 n: left1", rules={"limits.turns": 1}), "play fire", "fire b3")
    assert table.result["outcome"] == "win"


def test_a_side_sees_everything_but_the_other_hands_and_the_order_of_the_deck():
    table = position("c1 n: move3 fire left2", "a6 s: right1 right1", pile="fire")
    play(table, "play left2", "play move3", "forward c1")
    assert table.view(2) == {
        "units": {"c2": {"owner": 1, "facing": "n", "may_fire": True},
                  "a6": {"owner": 2, "facing": "s", "may_fire": True}},
        "hand": ["right1", "right1"], "hand_sizes": [1, 2], "deck_size": 1, "discards": ["left2", "move3"],
        "card": "move3", "points": 2, "cards_left": 1, "out": [],
    }  # fmt: skip
