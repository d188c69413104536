import pytest

from tests.sim.naval.positions import empty_table, kinds, play, position

FLEET = "mine b1 c1, guard d1, torpedo_boat e2, submarine f1, minesweeper g1"
SHIPS = {"guard", "torpedo_boat", "submarine", "minesweeper"}


def known_to(table, side):
    """Every byte that a bot of this side is handed."""
    state = table._match.state
    return state.public.tobytes(), state.private[side - 1].tobytes()


def test_the_view_holds_own_pieces_in_full_and_only_the_kinds_of_the_enemys():
    assert position("submarine c2", "mine a8, guard c7").view(1) == {
        "pieces": {
            "a1": {"owner": 1, "kinds": ["fort"], "torpedoes": 0, "missiles": 0, "flights": 0},
            "c2": {"owner": 1, "kinds": ["submarine"], "torpedoes": 2, "missiles": 0, "flights": 0},
            **{cell: {"owner": 2, "kinds": ["fort", "mine", "guard"]} for cell in ("c7", "a8", "h8")},
        },
        "lost": [{}, {}],
        "fight": None,
    }


@pytest.mark.parametrize(("target", "could_be"), [("e3", SHIPS), ("e4", {"torpedo_boat"}), ("f3", {"torpedo_boat"})])
def test_a_piece_that_moves_is_a_ship_fast_enough(target, could_be):
    assert kinds(play(position(FLEET, "guard a8"), f"move e2 {target}"), 2, target) == could_be


def test_knowledge_follows_a_piece_as_it_moves():
    table = play(position(FLEET, "guard a8"), "move e2 e4", "move a8 a7", "move e4 f4")
    assert kinds(table, 2, "f4") == {"torpedo_boat"}


def test_one_step_could_be_a_mine_if_the_side_began_with_a_tug():
    table = position("mine b1, guard h1 h2, minelayer c4", "cruiser c5", first=2)
    play(table, "ask c5 c4", "move h1 g1")
    assert kinds(table, 2, "g1") == {"mine", "guard"}


def test_a_piece_that_survives_a_mine_sweeps():
    table = play(position("minesweeper c4, guard h1", "mine c5, guard a8"), "ask c4 c5")
    assert kinds(table, 2, "c4") == {"minesweeper"}


@pytest.mark.parametrize(
    ("action", "could_be"),
    [
        ("fire c1 c5", {"submarine", "torpedo_boat"}),
        ("launch d1 d5", {"nuclear_submarine"}),
        ("scout e1 c5", {"carrier"}),
    ],
)
def test_a_piece_that_shoots_carries_that_weapon(action, could_be):
    table = position("submarine c1, nuclear_submarine d1, carrier e1, torpedo_boat h1, guard g1", "guard c5 a8")
    assert kinds(play(table, action), 2, action.split()[1]) == could_be


def test_a_second_torpedo_rules_out_ships_that_carry_one():
    table = position("submarine c2, torpedo_boat h1", "guard c5 c6 a8")
    assert kinds(play(table, "fire c2 c5", "move a8 a7", "fire c2 c6"), 2, "c2") == {"submarine"}


@pytest.mark.parametrize(("sinks", "could_be"), [(False, {"fort", "mine"}), (True, {"fort"})])
def test_a_piece_that_survives_a_torpedo(sinks, could_be):
    table = position("submarine c3", "fort c5, mine h8, guard a8", {"torpedo.sinks_mines": sinks})
    assert kinds(play(table, "fire c3 c5"), 1, "c5") == could_be


def test_a_piece_that_survives_a_blast_is_the_fort_whoever_owns_it():
    table = play(position("fort b4, nuclear_submarine c1", "fort d6, guard a8"), "launch c1 c5")
    assert kinds(table, 1, "d6") == kinds(table, 2, "b4") == {"fort"}


def test_a_kind_that_is_all_sunk_is_ruled_out():
    table = play(position("submarine c3", "cruiser c5, guard a8"), "fire c3 c5")
    assert kinds(table, 1, "a8") == {"fort", "guard"}


def test_the_order_of_placement_leaves_no_trace():
    fleet = "fort a1, guard b1 c1"
    tables = [
        play(empty_table(fleet, fleet), *(f"place {piece}" for piece in south))
        for south in (("fort a1", "guard b1", "guard c1"), ("fort c1", "guard b1", "guard a1"))
    ]
    for action in ("place fort h8", "place guard g8", "place guard f8"):
        assert known_to(play(tables[0], action), 2) == known_to(play(tables[1], action), 2)


def test_whether_the_enemy_said_end_is_secret():
    could_fire = play(position("submarine c2, guard f2", "guard c7"), "move c2 c3")
    could_not = play(position("guard c2, submarine f2", "guard c7"), "move c2 c3")
    assert could_fire.view(2) == could_not.view(2)
    assert known_to(play(could_fire, "end"), 2) == known_to(could_not, 2)


def test_whether_the_enemy_said_done_is_secret():
    could_join = play(position("cruiser c4 d4", "guard c5 d5, destroyer a8"), "ask c4 c5", "done")
    could_not = play(position("cruiser c4 d4", "guard c5 a8, destroyer d5"), "ask c4 c5")
    assert known_to(could_join, 1) == known_to(could_not, 1)
