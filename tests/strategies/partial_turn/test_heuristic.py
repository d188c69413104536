"""Each mechanic of the game, in a position where using it is right."""

import pytest

from tests.strategies.partial_turn.scenes import cells_of, scene, turn_of

FAR_OFF = "g8 n, g9 e"  # side 2's units, out of the way
HOME = "b2 n"
NO_FIRE_LEFT = "fire " * 10


def wins(table, spec="heuristic"):
    turn_of(table, spec)
    return table.result is not None and table.result["winner"] == 1


def test_it_moves_turns_and_shoots_the_flag_in_one_turn():
    assert wins(scene(f"c6 n, {HOME}", "g4 n, h4 n", hand="move3 right1 fire left1 move1"))


def test_it_backs_into_a_shot():
    table = scene(f"c6 s, {HOME}", "g4 n, h4 n", hand="move3 left1 fire")
    assert turn_of(table)[:4] == ["play move3", "back c6", "back c7", "back c8"]
    assert table.result["winner"] == 1


def test_it_turns_three_times_left_when_it_has_no_right():
    assert turn_of(scene(f"c9 n, {HOME}", "g4 n, h4 n", hand="left3 fire")).count("turn c9") == 3


def test_it_takes_the_flag_before_a_unit():
    assert wins(scene("c9 e, c4 e", "g4 n, h4 n", hand="fire"))


def test_it_splits_a_card_to_get_both_units_out_of_the_line_of_fire():
    rows = ".......2 .......# ........ ^#^#^#^# ........ .#.#.#.. 1......."
    table = scene("c3 n, e3 n", "a3 e, g7 e", hand="move2", rows=rows)
    turn_of(table)
    assert not cells_of(table, 1) & {"c3", "e3"}


def test_it_plans_again_with_the_cards_that_a_kill_draws():
    table = scene(f"c9 s, {HOME}", "c5 e, h4 n", hand="fire", top="left1 fire move1")
    assert turn_of(table) == ["play fire", "fire c9", "play left1", "turn c9", "play fire", "fire c9"]


def test_it_shoots_the_unit_that_aims_at_its_flag():
    table = scene("e3 s, c7 e", "e1 w, g7 n", hand="fire", rules={"bonus.cards": 0})
    turn_of(table)
    assert cells_of(table, 2) == {"g7"}


@pytest.mark.parametrize(("sign", "shoots"), [("~", True), ("^", False), ("#", False)])
def test_it_knows_what_a_shot_crosses(sign, shoots):
    assert wins(scene("b1 e", "f1 n", hand="fire", rows=f"1..{sign}..2", rules={"units": 1})) == shoots


def test_it_closes_to_the_range_of_a_shot():
    table = scene("b1 e", "h1 n", hand="fire move4", rows="1.......2", rules={"units": 1, "shot.range": 2})
    assert wins(table)


def test_it_hides_in_the_lee_of_a_forest():
    table = scene("d1 e", "h1 w", hand="move2", rows="1.^......2", rules={"units": 1})
    turn_of(table)
    assert cells_of(table, 1) == {"b1"}


@pytest.mark.parametrize(("discards", "dares"), [("", False), (NO_FIRE_LEFT, True)])
def test_it_crosses_a_line_of_fire_only_when_no_fire_card_is_unseen(discards, dares):
    rows = "2...... ####.## ####... ####.## ####.## ###1.##"
    table = scene("e2 n", "g4 w", hand="move2", rows=rows, rules={"units": 1}, discards=discards)
    turn_of(table, "heuristic:hold_move=0")
    assert (cells_of(table, 1) == {"e4"}) == dares


def test_it_keeps_a_shot_and_a_long_move_and_discards_the_rest():
    table = scene("b1 n", "f1 n", hand="fire move5 right3 right1 right1", rows="1.#.#.2", rules={"units": 1})
    plays = [action for action in turn_of(table) if action.startswith("play")]
    assert plays == ["play right1"] * 2


def test_it_reinforces():
    table = scene("", FAR_OFF, hand="fire left1", rules={"reinforcements": True})
    assert any(action.startswith("reinforce") for action in turn_of(table))


def test_it_plays_as_many_cards_as_the_rules_allow():
    rows, rules = "####...2 ####.##. ##...### ##.##### 1..#####", {"units": 1, "turn.max_cards": 7}
    assert wins(scene("c1 n", "h4 n", hand="move2 right1 move2 left1 move3 right1 fire", rows=rows, rules=rules))


def test_among_three_sides_it_puts_out_a_side_before_it_kills_a_unit():
    rows = "2.....3 ....... ....... ....... ...1..."
    table = scene("a3 n, g2 w", "b4 n, c4 n", "f4 n, b2 n", hand="fire", rows=rows)
    turn_of(table)
    assert table.view(1)["out"] == [2]


def test_it_finds_another_way_when_a_verb_is_forbidden():
    table = scene(f"c6 s, {HOME}", "g4 n, h4 n", hand="move3 left2 left1 fire", rules={"turn.max_cards": 4})
    assert wins(table, "heuristic:forbid=back")
