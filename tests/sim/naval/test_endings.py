import pytest

from tests.sim.naval.positions import play, position

DESTROYS_FORT = {"missile.destroys_fort": True}


def ending(table):
    assert (table.player, table.legal()) == (None, [])
    return tuple(table.result[key] for key in ("outcome", "winner", "reason", "turns"))


def test_asking_the_fort_wins():
    assert ending(play(position("fort c4, guard h1", "submarine c5", first=2), "ask c5 c4")) == ("win", 2, "fort", 1)


@pytest.mark.parametrize(
    ("south", "north", "result"),
    [
        ("fort a1", "fort c6", ("win", 1, "fort", 1)),
        ("fort d4", "fort h8", ("win", 2, "fort", 1)),
        ("fort d4", "fort c6", ("draw", None, "fort", 1)),
    ],
)
def test_a_destroyed_fort_loses(south, north, result):
    table = position(f"{south}, nuclear_submarine c1", f"{north}, guard a8", DESTROYS_FORT)
    assert ending(play(table, "launch c1 c5")) == result


def test_the_fort_counts_before_the_fleet():
    table = position("fort d4, nuclear_submarine c1", "guard c5", DESTROYS_FORT)
    assert ending(play(table, "launch c1 c5")) == ("win", 2, "fort", 1)


def test_a_side_with_no_ships_loses_whatever_mines_it_has():
    assert ending(play(position("guard c4, mine h1", "cruiser c5"), "ask c4 c5")) == ("win", 2, "fleet", 1)


def test_both_fleets_gone_is_a_draw():
    assert ending(play(position("guard c4", "guard c5"), "ask c4 c5")) == ("draw", None, "fleet", 1)


def test_the_fleet_counts_before_the_turn_limit():
    table = position("cruiser c4", "guard c5", {"limits.turns": 1})
    assert ending(play(table, "ask c4 c5")) == ("win", 1, "fleet", 1)


def test_the_turn_limit_counts_both_sides_and_comes_before_stalling():
    table = position("guard c1", "guard c8", {"limits.turns": 2, "limits.quiet_turns": 2})
    assert ending(play(table, "move c1 c2", "move c8 c7")) == ("unfinished", None, "turn_limit", 2)


def test_any_removed_piece_starts_the_quiet_turns_again():
    table = position("minesweeper c4", "mine c5, guard a8", {"limits.quiet_turns": 2}, first=2)
    play(table, "move a8 a7", "ask c4 c5", "move a7 a8")
    assert table.result is None
    assert ending(play(table, "move c4 c3")) == ("unfinished", None, "stalled", 4)


def test_an_attack_that_removes_nothing_is_a_quiet_turn():
    table = position("submarine c3", "mine c5, guard a8", {"limits.quiet_turns": 1})
    assert ending(play(table, "fire c3 c5")) == ("unfinished", None, "stalled", 1)


WALLED_IN = "fort a2, mine b1, guard a1"


def test_a_side_that_cannot_act_right_after_set_up_loses():
    assert ending(position(WALLED_IN, "guard c8")) == ("win", 2, "blocked", 0)


def test_a_side_is_blocked_only_when_it_is_to_play():
    assert ending(play(position(WALLED_IN, "guard c8", first=2), "move c8 c7")) == ("win", 2, "blocked", 1)


def test_stalling_comes_before_blocking():
    table = position(WALLED_IN, "guard c8", {"limits.quiet_turns": 1}, first=2)
    assert ending(play(table, "move c8 c7")) == ("unfinished", None, "stalled", 1)


@pytest.mark.parametrize(("field", "verb"), [("tows", "move"), ("missiles", "launch")])
def test_a_tow_or_an_attack_is_enough_not_to_be_blocked(field, verb):
    table = position(WALLED_IN, "guard c8", {f"pieces.guard.{field}": True if field == "tows" else 1})
    assert {action.split()[0] for action in table.legal()} == {verb}
