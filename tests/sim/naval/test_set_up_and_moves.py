import pytest

import ballast
from tests.sim.naval.positions import cells, empty_table, kinds, offered, play, position


def test_side_1_places_its_whole_fleet_kind_by_kind_and_then_side_2():
    table = ballast.new_game("naval", first=2)
    placed = []
    while table.legal()[0].startswith("place"):
        placed.append((table.player, table.legal()[0].split()[1]))
        table.play(table.legal()[0])
    fleet = [kind for kind, fields in table.rules["pieces"].items() for _ in range(fields["count"])]
    assert placed == [(side, kind) for side in (1, 2) for kind in fleet]
    assert len(fleet) == 37
    assert table.player == 2


def test_a_piece_goes_on_any_free_cell_of_the_home_rows():
    table = empty_table("fort a1, guard b1", "fort a1, guard b1", {"board.home_rows": 2})
    assert offered(table, "place fort") == cells(range(8), (0, 1))
    table.play("place fort c2")
    assert offered(table, "place guard") == cells(range(8), (0, 1)) - {"c2"}
    table.play("place guard a1")
    assert offered(table, "place fort") == cells(range(8), (6, 7))


def test_columns_are_named_as_in_a_spreadsheet():
    table = ballast.new_game("naval", {"board.width": 28})
    assert {"z1", "aa1", "ab5"} <= offered(table, "place")


def test_set_up_is_secret_until_both_have_finished():
    table = empty_table("fort a1, guard b1", "fort a1, guard b1")
    play(table, "place fort a1", "place guard b1", "place fort h8")
    assert set(table.view(1)["pieces"]) == {"a1", "b1"}
    assert set(table.view(2)["pieces"]) == {"h8"}
    table.play("place guard g8")
    assert set(table.view(1)["pieces"]) == set(table.view(2)["pieces"]) == {"a1", "b1", "g8", "h8"}


def test_an_invented_kind_is_placed_after_the_others():
    table = empty_table("fort a1, плот b1, carrier c1", "fort a1, guard b1", {"pieces.плот.power": 2})
    play(table, "place fort a1", "place carrier c1", "place плот b1")
    assert table.player == 2


def test_the_rule_first_fixes_the_side_that_starts():
    assert position("guard b1", "guard b8", {"first": 2}, first=1).player == 2


def test_sides_alternate_and_may_not_pass():
    table = position("guard c2", "guard c7")
    assert sorted(table.legal()) == ["move c2 b2", "move c2 c1", "move c2 c3", "move c2 d2"]
    assert play(table, "move c2 c3").player == 2
    assert play(table, "move c7 c8").player == 1


def test_a_ship_does_not_move_onto_a_piece_or_off_the_board():
    table = position("guard h4, mine g4", "guard h5")
    assert offered(table, "move") == {"h3"}


def test_a_fast_ship_goes_round_corners_but_not_over_pieces():
    table = position("torpedo_boat d2, mine d3 c2", "guard a8")
    assert offered(table, "move d2") == {"d1", "e2", "c1", "e1", "f2", "e3"}


def test_a_ship_of_speed_3_reaches_each_cell_once():
    table = position("guard d4", "guard a8", {"pieces.guard.speed": 3})
    assert len(table.legal()) == len(table._match.legal()) == 24


def test_a_detour_counts_its_steps():
    table = position("guard c2, mine c3", "guard a8", {"pieces.guard.speed": 3})
    assert {"b4", "d4"} <= offered(table, "move")
    assert "c4" not in offered(table, "move")


def test_the_fort_never_moves_and_a_mine_only_under_tow():
    table = position("fort c2, mine f2, minelayer d2", "guard a8")
    assert {action.split()[1] for action in table.legal()} == {"d2"}


def test_a_towed_mine_stays_around_its_tug():
    table = position("mine c3 e2, minelayer d2", "guard a8")
    assert offered(table, "move c3") == {"c2", "d3"}
    assert offered(table, "move e2") == {"e1", "e3"}
    assert kinds(play(table, "move c3 d3"), 1, "d3") == {"mine"}


def test_both_cells_of_a_tow_are_around_one_and_the_same_tug():
    table = position("mine c2, minelayer b2 e2", "guard a8")
    assert offered(table, "move c2") == {"c1", "c3"}


def test_an_enemy_tug_tows_nothing():
    assert not offered(position("mine c4, guard h1", "minelayer c5"), "move c4")


def test_after_a_move_any_ship_may_attack_or_the_side_says_end():
    table = play(position("guard c4, cruiser h1", "guard c5"), "move h1 h2")
    assert (table.player, table.legal()) == (1, ["ask c4 c5", "end"])
    assert play(table, "end").player == 2


def test_without_move_and_attack_a_move_is_the_whole_turn():
    table = position("guard c3", "guard c5", {"turn.move_and_attack": False})
    assert play(table, "move c3 c4").player == 2


def test_an_attack_is_a_whole_turn_and_the_attacker_stays_where_it_is():
    table = play(position("cruiser c4", "guard c5 a8"), "ask c4 c5")
    assert table.player == 2
    assert set(table.view(1)["pieces"]) == {"a1", "c4", "a8", "h8"}


@pytest.mark.parametrize("action", ["move c2 c4", "end", "done", "ask c2 c3", "place guard d2"])
def test_an_illegal_action_changes_nothing(action):
    table = position("guard c2", "guard c7")
    before = table.view(1), table.legal()
    with pytest.raises(ValueError, match="not legal"):
        table.play(action)
    assert (table.view(1), table.legal()) == before
