"""Playing cards, spending their points, ending a turn and drawing."""

import pytest

from tests.sim.partial_turn.positions import offered, play, position, seen, units

IDLE = "a6 n: left1"
SPARE = "right1 " * 6


def test_a_card_goes_face_up_on_the_discard_pile_and_gives_its_value():
    table = position("c1 n: move3 fire", IDLE)
    assert seen(table, "card", "points", "cards_left") == (None, 0, 3)
    table.play("play move3")
    assert seen(table, "card", "points", "cards_left", "hand") == ("move3", 3, 2, ["fire"])
    assert table.view(2)["discards"] == ["move3"]
    assert seen(play(table, "play fire"), "points", "discards") == (1, ["move3", "fire"])


def test_only_cards_in_hand_can_be_played_and_twins_are_offered_once():
    assert sorted(position("c1 n: move3 move3 fire", IDLE).legal()) == ["play fire", "play move3"]


def test_points_left_from_the_previous_card_are_lost():
    table = play(position("c1 n: move3 move1", IDLE), "play move3", "forward c1", "play move1", "forward c2")
    assert table.legal() == ["end"]


def test_a_card_played_and_not_used_is_a_discard():
    table = play(position("c1 n: move3 fire", IDLE, rules={"turn.draw": 0}), "play move3", "end")
    assert (units(table)["c1"], *seen(table, "hand", "discards")) == ("1n", ["fire"], ["move3"])


def test_no_card_is_played_beyond_the_allowance_but_the_last_keeps_its_points():
    table = play(position("c1 n: move1 move1 move1", IDLE, rules={"turn.max_cards": 2}), "play move1", "play move1")
    assert sorted(table.legal()) == ["end", "forward c1"]


def test_a_move_card_can_be_split_among_units_which_keep_their_facing():
    table = play(position("c1 n, a3 w: move3", IDLE), "play move3", "forward c1", "back a3", "forward c2")
    assert units(table) == {"c3": "1n", "b3": "1w", "a6": "2n"}
    assert table.legal() == ["end"]


@pytest.mark.parametrize(("sign", "may_enter"), [(".", True), ("^", True), ("~", False), ("#", False)])
def test_a_unit_enters_only_field_and_forest(sign, may_enter):
    for facing, verb in (("e", "forward"), ("w", "back")):
        table = play(position(f"b1 {facing}: move1", "e1 n: left1", rows=f"1.{sign}..2"), "play move1")
        assert offered(table, verb) == ({"b1"} if may_enter else set())


def test_flags_units_and_the_edge_block_a_move():
    table = play(position("b1 n, a3 n, a2 n: move1", "a4 n: left1"), "play move1")
    assert sorted(table.legal()) == ["back a2", "end"]


def test_a_unit_may_enter_an_enemy_base():
    assert units(play(position("c3 n: move1", IDLE), "play move1", "forward c3"))["c4"] == "1n"


@pytest.mark.parametrize(("card", "facings"), [("right4", "eswn"), ("left4", "wsen")])
def test_each_point_of_a_turn_card_is_a_quarter_turn_its_way(card, facings):
    table = play(position(f"c1 n: {card}", IDLE), f"play {card}")
    assert sorted(table.legal()) == ["end", "turn c1"]
    assert "".join(units(play(table, "turn c1"))["c1"][1] for _ in range(4)) == facings


def test_a_turn_card_can_be_split_too():
    table = play(position("c1 n, a1 e: left2", IDLE), "play left2", "turn c1", "turn a1")
    assert units(table) == {"c1": "1w", "a1": "1n", "a6": "2n"}


@pytest.mark.parametrize("fewest", [0, 1, 2, 3])
def test_end_is_legal_after_the_fewest_cards(fewest):
    table = position("c1 n: fire fire fire fire", IDLE, rules={"turn.min_cards": fewest})
    for _ in range(fewest):
        assert "end" not in table.legal()
        table.play("play fire")
    assert "end" in table.legal()


def test_end_is_legal_with_an_empty_hand():
    table = play(position("c1 n: fire", IDLE, rules={"turn.min_cards": 3, "turn.draw": 0}), "play fire", "end")
    assert play(table, "play left1", "end").legal() == ["end"]


def test_a_turn_never_ends_by_itself():
    table = play(position("c1 n: fire", IDLE), "play fire")
    assert (table.player, table.legal()) == (1, ["end"])
    table.play("end")
    assert (table.player, *seen(table, "card", "points", "cards_left")) == (2, None, 0, 3)


@pytest.mark.parametrize(("held", "played", "after"), [(5, 1, 5), (5, 2, 5), (5, 3, 4), (2, 1, 3), (8, 1, 7)])
def test_the_draw_stops_at_the_hand_limit_and_a_larger_hand_is_kept(held, played, after):
    table = position("c1 n:" + " right1" * held, IDLE, pile=SPARE)
    assert seen(play(table, *["play right1"] * played, "end"), "hand_sizes") == ([after, 1],)


def test_a_side_plays_by_its_own_handicaps():
    rules = {"sides.2.turn.max_cards": 1, "sides.2.turn.draw": 4, "sides.2.hand.limit": 3}
    table = play(position("c1 n: right1", "a6 n: right1", pile=SPARE, rules=rules), "play right1", "end")
    assert seen(table, "cards_left") == (1,)
    assert seen(play(table, "play right1", "end"), "hand_sizes", "cards_left") == ([2, 3], 3)


def test_an_empty_deck_is_made_anew_from_the_discards_only_when_a_card_must_be_drawn():
    table = play(position("c1 n: fire", IDLE, pile="move1 move1"), "play fire", "end")
    assert seen(table, "deck_size", "discards") == (0, ["fire"])
    play(table, "play left1", "end")
    assert (table.view(2)["hand"], *seen(table, "deck_size", "discards")) == (["fire", "left1"], 0, [])


def test_the_deck_can_run_out_in_the_middle_of_a_draw():
    table = play(position("c1 n: fire", IDLE, pile="move1"), "play fire", "end")
    assert seen(table, "hand") == (["fire", "move1"],)


def test_no_card_is_drawn_when_deck_and_discards_are_empty():
    assert seen(play(position("c1 n: fire", IDLE), "play fire", "end"), "hand", "deck_size") == (["fire"], 0)


def test_an_illegal_action_changes_nothing():
    table = position("c1 n: move1", IDLE)
    before = table.view(1)
    with pytest.raises(ValueError, match="not legal"):
        table.play("forward c1")
    assert table.view(1) == before
