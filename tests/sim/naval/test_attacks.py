import pytest

from tests.sim.naval.positions import cells, kinds, lost, offered, play, position


def test_only_ships_ask_and_only_at_enemies_beside_them():
    table = position("guard c4 b4, mine e4, fort g4", "guard c5 d5 e5 g5")
    assert [action for action in table.legal() if action.startswith("ask")] == ["ask c4 c5"]


@pytest.mark.parametrize(("direction", "targets"), [("any", {"b5", "c6", "d5"}), ("forward", {"c6"})])
def test_asking_direction(direction, targets):
    table = play(position("guard c4", "guard b5 c6 d5", {"combat.direction": direction}), "move c4 c5")
    assert offered(table, "ask") == targets


def test_forward_is_south_for_side_2():
    table = position("guard b4 c3", "guard c5", {"combat.direction": "forward"}, first=2)
    assert offered(play(table, "move c5 c4"), "ask") == {"c3"}


def test_a_mine_takes_its_asker_with_it():
    table = play(position("battleship c4 d4", "mine c5, guard a8"), "ask c4 c5")
    assert lost(table) == [{"battleship": 1}, {"mine": 1}]


def test_a_sweeper_survives_a_mine():
    table = play(position("minesweeper c4", "mine c5, guard a8"), "ask c4 c5")
    assert lost(table) == [{}, {"mine": 1}]


def test_a_torpedo_is_aimed_at_the_first_piece_in_line_if_it_is_an_enemy():
    table = position("submarine c3 e3 g3, guard e4", "guard c5 c6 e5 h5")
    assert [action for action in table.legal() if action.startswith("fire")] == ["fire c3 c5"]


def test_a_torpedo_runs_along_a_row_too():
    table = play(position("submarine b4", "guard f5"), "move b4 b5")
    assert table.legal() == ["fire b5 f5", "end"]


@pytest.mark.parametrize(("reach", "targets"), [(3, set()), (4, {"c7"})])
def test_torpedo_range(reach, targets):
    assert offered(position("submarine c3", "guard c7", {"torpedo.range": reach}), "fire") == targets


def test_a_torpedo_sinks_a_ship_whatever_its_power_or_neighbours_and_is_spent():
    table = play(position("torpedo_boat c3", "battleship c5 c6"), "fire c3 c5")
    assert lost(table) == [{}, {"battleship": 1}]
    assert table.view(1)["pieces"]["c3"]["torpedoes"] == 0
    assert not offered(play(table, "move c6 c5"), "fire")


@pytest.mark.parametrize(("sinks", "losses"), [(False, {}), (True, {"mine": 1})])
def test_a_torpedo_at_a_mine(sinks, losses):
    table = play(position("submarine c3", "mine c5, guard a8", {"torpedo.sinks_mines": sinks}), "fire c3 c5")
    assert lost(table) == [{}, losses]
    assert table.view(1)["pieces"]["c3"]["torpedoes"] == 1


def test_the_fort_survives_a_torpedo():
    table = play(position("submarine c3", "fort c5, guard a8", {"torpedo.sinks_mines": True}), "fire c3 c5")
    assert (table.result, lost(table)) == (None, [{}, {}])


def test_a_missile_flies_over_pieces_to_any_cell_of_the_row_or_column_in_range():
    table = position("nuclear_submarine c2, guard c3", "guard c5")
    assert offered(table, "launch") == (cells([2], range(6)) | cells(range(7), [1])) - {"c2"}


def test_a_blast_removes_every_piece_of_either_side_but_the_forts():
    table = position("nuclear_submarine c1, guard b4 e4", "fort c6, mine d6, cruiser c5 c7")
    table.play("launch c1 c5")
    assert lost(table) == [{"guard": 1}, {"mine": 1, "cruiser": 1}]
    assert table.view(1)["pieces"]["c1"]["missiles"] == 0
    assert not offered(play(table, "move c7 c8"), "launch")


@pytest.mark.parametrize(("radius", "sunk"), [(0, 1), (1, 2), (2, 3), (3, 4)])
def test_blast_radius(radius, sunk):
    table = position("nuclear_submarine b1", "guard b5 c6 d7 e8 f8", {"missile.radius": radius})
    assert lost(play(table, "launch b1 b5")) == [{}, {"guard": sunk}]


def test_a_blast_at_the_edge_does_not_come_round_the_other_side():
    rules = {"board.width": 32, "missile.radius": 3}
    table = position("nuclear_submarine af1, guard a4", "guard a5 a6 af6", rules)
    assert lost(play(table, "launch af1 af5")) == [{}, {"guard": 1}]


def test_a_blast_can_take_the_ship_that_launched_it():
    table = play(position("nuclear_submarine c3, guard h1", "guard a8"), "launch c3 c4")
    assert lost(table) == [{"nuclear_submarine": 1}, {}]


def test_a_flight_shows_one_enemy_piece_within_its_range_of_steps():
    table = position("carrier c3, guard c4", "cruiser f6, guard g6, mine c8")
    assert offered(table, "scout") == {"f6", "c8"}
    table.play("scout c3 f6")
    assert kinds(table, 1, "f6") == {"cruiser"}
    assert kinds(table, 1, "c8") == {"fort", "mine", "cruiser", "guard"}
    assert table.view(1)["pieces"]["c3"]["flights"] == 2


def test_flights_run_out():
    table = position("carrier c3", "cruiser c6", {"pieces.carrier.flights": 1})
    assert not offered(play(table, "scout c3 c6", "move c6 c7"), "scout")


@pytest.mark.parametrize(("ship", "attack"), [("carrier", "scout c3 c7"), ("nuclear_submarine", "launch c3 c7")])
def test_flights_and_missiles_may_follow_a_move(ship, attack):
    assert attack in play(position(f"{ship} c2", "guard c7"), "move c2 c3").legal()
