import pytest

from tests.sim.naval.positions import kinds, lost, offered, play, position


def test_the_defender_answers_first_without_knowing_what_asks():
    table = play(position("cruiser c4 d4, guard h1", "destroyer c5 d5 b5, guard a8"), "ask c4 c5")
    assert (table.player, sorted(table.legal())) == (2, ["done", "join b5", "join d5"])
    assert kinds(table, 1, "c5") == {"destroyer"}
    assert kinds(table, 2, "c4") == {"cruiser", "guard"}
    assert table.view(1)["fight"] == table.view(2)["fight"] == {"attacker": ["c4"], "defender": ["c5"]}

    table.play("join d5")
    assert kinds(table, 1, "d5") == {"destroyer"}
    assert len(kinds(table, 1, "b5")) > 1

    table.play("done")
    assert (table.player, table.legal()) == (1, ["join d4", "done"])
    assert kinds(table, 2, "c4") == {"cruiser"}
    assert table.view(1)["fight"] == {"attacker": ["c4"], "defender": ["c5", "d5"]}

    table.play("join d4")
    assert lost(table) == [{}, {"destroyer": 2}]
    assert kinds(table, 2, "d4") == {"cruiser"}
    assert (table.player, table.view(1)["fight"]) == (2, None)


def test_the_attacker_need_risk_only_the_ship_that_asked():
    table = play(position("guard c4 d4", "battleship c5"), "ask c4 c5", "done")
    assert lost(table) == [{"guard": 1}, {}]


@pytest.mark.parametrize(("losses", "sunk"), [("group", 2), ("ship", 1)])
def test_the_loser_removes_its_group_or_its_first_ship(losses, sunk):
    table = position("battleship c4", "guard c5 d5 a8", {"combat.losses": losses})
    play(table, "ask c4 c5", "join d5")
    assert lost(table) == [{}, {"guard": sunk}]
    assert "c5" not in table.view(1)["pieces"]


@pytest.mark.parametrize(
    ("tie", "losses"),
    [
        ("both", [{"cruiser": 2}, {"destroyer": 3}]),
        ("none", [{}, {}]),
        ("attacker_wins", [{}, {"destroyer": 3}]),
        ("defender_wins", [{"cruiser": 2}, {}]),
    ],
)
def test_equal_sums(tie, losses):
    table = position("cruiser c4 d4, guard h1", "destroyer b5 c5 d5, guard a8", {"combat.tie": tie})
    assert lost(play(table, "ask c4 c5", "join b5", "join d5", "join d4")) == losses


@pytest.mark.parametrize(("summing", "joins"), [("same_type", {"b5"}), ("mixed", {"b5", "d5"}), ("none", set())])
def test_summing_decides_which_kinds_join(summing, joins):
    table = position("battleship c4", "guard c5 b5, cruiser d5, minesweeper c6", {"squadron.summing": summing})
    assert offered(play(table, "ask c4 c5"), "join") == joins


def test_nobody_joins_a_first_ship_that_forms_no_squadrons():
    table = position("battleship c4", "minesweeper c5 b5, cruiser d5", {"squadron.summing": "mixed"})
    assert lost(play(table, "ask c4 c5")) == [{}, {"minesweeper": 1}]


@pytest.mark.parametrize(("reach", "joins"), [("neighbours", {"c6"}), ("chain", {"c6", "e5", "d6"})])
def test_reach_decides_from_where_a_ship_joins(reach, joins):
    table = position("battleship c4", "guard c5 d5 e5 c6 d6", {"squadron.reach": reach})
    assert offered(play(table, "ask c4 c5"), "join") == {"d5", "c6"}
    assert offered(play(table, "join d5"), "join") == joins


def test_a_ship_beside_two_of_a_chain_is_offered_once():
    table = position("battleship c4", "guard c5 d5 c6 d6", {"squadron.reach": "chain"})
    play(table, "ask c4 c5", "join d5", "join c6")
    assert len(table._match.legal()) == 2


def test_a_full_group_ends_its_step_with_no_done():
    table = position("battleship c4", "guard c5 b5 d5", {"squadron.max_size": 2})
    assert lost(play(table, "ask c4 c5", "join b5")) == [{}, {"guard": 2}]


def test_a_fight_after_a_move_ends_the_one_turn():
    table = position("battleship c3", "guard c5 d5", {"limits.turns": 1})
    play(table, "move c3 c4", "ask c4 c5")
    assert table.result is None
    assert play(table, "done").result["turns"] == 1
