"""Firing, the bonus for a kill, and reinforcements."""

import pytest

from tests.sim.partial_turn.positions import offered, play, position, seen, units

SPARE = "fire " * 8
COMEBACKS = {"reinforcements": True}


def lane(between, rules=None):
    """Side 1 on b1 faces side 2 across these cells, with a fire card in play."""
    target = f"{'abcdefgh'[len(between) + 2]}1"
    return play(position("b1 e: fire", f"{target} w: left1", rows=f"1.{between}.2", rules=rules), "play fire")


@pytest.mark.parametrize(("between", "hits"), [("..", True), ("~~", True), (".^", False), ("#.", False)])
def test_a_shot_crosses_field_and_water_but_neither_forest_nor_wall(between, hits):
    assert offered(lane(between), "fire") == ({"b1"} if hits else set())


def test_a_shot_leaves_a_forest_and_hits_a_unit_in_one():
    table = play(position("b1 e: fire", "d1 w: left1", rows="1^.^2"), "play fire", "fire b1")
    assert units(table) == {"b1": "1e"}


@pytest.mark.parametrize(("cells", "hits"), [(2, False), (3, True)])
def test_a_shot_goes_no_further_than_its_range(cells, hits):
    assert offered(lane("..", {"shot.range": cells}), "fire") == ({"b1"} if hits else set())


def test_without_a_range_a_shot_crosses_the_largest_map():
    rows = f"1{'.' * 30}2 .{'#' * 30}."
    assert offered(play(position("b2 e: fire", "af1 n: left1", rows=rows), "play fire"), "fire") == {"b2"}


def test_nobody_fires_at_nothing_or_at_their_own():
    table = position("a1 n, a3 n, b1 n, c1 n: fire", "a4 n: left1")
    assert offered(play(table, "play fire"), "fire") == {"a3"}


def test_a_shot_needs_a_fire_card_and_destroys_only_the_first_unit():
    table = play(position("a1 n: fire move1", "a4 s, a6 s: left1", rules={"bonus.cards": 0}), "play move1")
    assert not offered(table, "fire")
    assert units(play(table, "play fire", "fire a1")) == {"a1": "1n", "a6": "2s"}
    assert table.legal() == ["end"]


def test_a_kill_draws_the_bonus_at_once_beyond_the_hand_limit_and_extends_the_turn():
    table = play(position("a1 n:" + " fire" * 5, "a4 s, a6 s: left1", pile=SPARE), "play fire", "fire a1")
    assert seen(table, "hand_sizes", "cards_left") == ([7, 1], 5)
    assert seen(play(table, "end"), "hand_sizes") == ([7, 1],)


def test_without_extends_turn_the_allowance_stays():
    rules = {"bonus.extends_turn": False, "bonus.cards": 2}
    table = play(position("a1 n: fire", "a4 s, a6 s: left1", pile=SPARE, rules=rules), "play fire", "fire a1")
    assert seen(table, "hand_sizes", "cards_left") == ([2, 1], 2)


def test_bonuses_chain():
    table = position("a1 n: fire", "a4 s, a5 s, a6 s: left1", pile=SPARE, rules={"turn.max_cards": 1})
    play(table, "play fire", "fire a1", "play fire", "fire a1")
    assert seen(table, "hand_sizes", "cards_left") == ([5, 1], 5)


def test_the_bonus_can_draw_the_card_just_played_and_extends_the_turn_in_full():
    table = play(position("a1 n: fire", "a4 s, a6 s: left1"), "play fire", "fire a1")
    assert seen(table, "hand", "discards", "cards_left", "card", "points") == (["fire"], [], 5, "fire", 0)


def bereaved(rules):
    """Side 2 has lost one of two units, side 1 stands in its base on c4, and side 2 has played a fire card."""
    table = position("a1 n, c3 n: fire move1", "a4 s, a5 n: fire fire", pile="", rules={"bonus.cards": 0} | rules)
    return play(table, "play fire", "fire a1", "play move1", "forward c3", "end", "play fire")


def test_nothing_comes_back_without_reinforcements():
    assert not offered(bereaved({}), "reinforce")


def test_a_fire_card_brings_a_unit_back_on_any_free_cell_of_the_base():
    table = bereaved(COMEBACKS)
    free = ("a4", "b4", "c5", "a6", "b6", "c6")
    assert offered(table, "reinforce") == {f"{cell} {facing}" for cell in free for facing in "nesw"}
    table.play("reinforce c6 s")
    assert table.view(1)["units"]["c6"] == {"owner": 2, "facing": "s", "may_fire": False}
    assert sorted(table.legal()) == ["end", "play fire"]


def test_only_a_destroyed_unit_comes_back():
    assert not offered(play(bereaved(COMEBACKS), "reinforce c6 s", "play fire"), "reinforce")


def test_a_unit_that_came_back_may_move_and_turn_but_fires_only_from_its_next_turn():
    rules = COMEBACKS | {"bonus.cards": 0, "turn": {"min_cards": 0, "max_cards": 5, "draw": 0}}
    table = position("a1 n: fire", "a4 s: fire fire fire move1 left1", rules=rules)
    play(table, "play fire", "fire a1", "end", "play fire", "reinforce a6 w", "play left1", "turn a6")
    play(table, "play move1", "forward a6", "play fire")
    assert not offered(table, "fire")
    assert play(table, "end").view(1)["units"]["a5"] == {"owner": 2, "facing": "s", "may_fire": True}
    assert offered(play(table, "end", "play fire"), "fire") == {"a5"}


def test_the_other_units_may_still_fire_and_a_fire_card_does_one_thing_or_the_other():
    table = position("a1 n: fire", "a4 s, a5 s: fire fire", rules=COMEBACKS | {"bonus.cards": 0})
    play(table, "play fire", "fire a1", "end", "play fire")
    assert offered(table, "fire") == {"a5"}
    assert not offered(play(table, "reinforce c6 s"), "fire")
    assert offered(play(table, "play fire"), "fire") == {"a5"}
