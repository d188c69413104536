"""The key `map`: what islands do in play, and which maps are refused or warned of."""

import pytest

import ballast
from ballast.sim.errors import InputError
from ballast.sim.games.naval.game import GAME
from ballast.sim.games.naval.kinds import STANDARD_PIECES
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.keys.overlay import build, from_tree, read_layer, resolve
from ballast.sim.keys.params import to_tree
from tests.sim.naval.positions import cells, empty_table, islands, kinds, lost, offered, play, position

SMALL_FLEET = {f"pieces.{kind}.count": int(kind in ("fort", "guard")) for kind in STANDARD_PIECES}


def small(drawing, keys=None):
    """Rules for a map whose rows are parted by spaces, with one home row, a fort and a guard."""
    return resolve(NavalRules, SMALL_FLEET | {"map": drawing.replace(" ", "\n"), "board.home_rows": 1} | (keys or {}))


def test_no_piece_is_placed_on_an_island():
    table = empty_table("fort a1, guard a2", "fort h8, guard h7", islands("b1 c3 d6"))
    assert offered(table, "place") == cells(range(8), range(4)) - {"b1", "c3"}
    play(table, "place fort a1", "place guard a2")
    assert set(table.view(1)["pieces"]) == {"a1", "a2"}
    assert offered(table, "place") == cells(range(8), range(4, 8)) - {"d6"}
    assert table.view(2)["islands"] == ["b1", "c3", "d6"]


def test_a_ship_sails_round_an_island_and_not_over_it():
    table = position("torpedo_boat d3", "guard h7", islands("d4 c3"))
    assert offered(table, "move d3") == {"e3", "f3", "e4", "e2", "d2", "d1", "c2"}


def test_no_mine_is_towed_onto_an_island():
    table = position("mine d3, minelayer d2", "guard h7", islands("c3"))
    assert offered(table, "move d3") == {"e3"}


def test_a_side_that_islands_hem_in_is_blocked():
    table = position("fort b1, guard a1", "guard h7", islands("a2"))
    assert (table.result["reason"], table.result["winner"]) == ("blocked", 2)


def test_an_island_stops_a_torpedo():
    assert offered(position("submarine d3", "guard d6"), "fire") == {"d6"}
    assert offered(position("submarine d3", "guard d6", islands("d5")), "fire") == set()


def test_missiles_blasts_and_flights_pass_over_islands():
    table = position("nuclear_submarine d2, carrier e3", "guard c6 e6, cruiser e7", islands("d3 d5 d6 e4"))
    assert offered(table, "launch d2 d") == {"d1", "d3", "d4", "d5", "d6"}
    play(table, "scout e3 e7", "move e7 f7", "launch d2 d5")
    assert kinds(table, 1, "f7") == {"cruiser"}
    assert lost(table) == [{}, {"guard": 2}]


def test_the_map_gives_the_board_its_size():
    rules = small("... .#. ... ...")
    assert (rules.board.width, rules.board.height) == (3, 4)
    assert GAME.board(rules).rows == ("222", ".#.", "...", "111")
    assert GAME.board(rules).legend["#"].name == "island"
    assert from_tree(NavalRules, to_tree(rules)) == rules == small("... .#. ... ...", {"board.width": 3})


def test_rules_with_every_key_written_out_take_a_map_of_another_size():
    written, other = read_layer(NavalRules, to_tree(small("... .#. ... ..."))), ".... .#.. ...."
    rules = build(NavalRules, written, read_layer(NavalRules, {"map": other.replace(" ", "\n")}))
    assert rules == small(other) and (rules.board.width, rules.board.height) == (4, 3)


def test_an_audit_suggests_another_size_of_board_only_without_a_map():
    assert {"board.width", "board.height"} == set(GAME.dormant(small("... .#. ..."))) - set(GAME.dormant(NavalRules()))


def test_a_map_is_given_by_its_text_its_file_or_its_name(tmp_path):
    bundled = resolve(NavalRules, {"map": "Archipelago"})
    (file := tmp_path / "sea.txt").write_bytes(("\n" + bundled.map).replace("\n", " \r\n  ").encode("utf-8-sig"))
    assert bundled == resolve(NavalRules, {"map": str(file)}) == resolve(NavalRules, {"map": bundled.map})
    assert bundled.board == NavalRules().board and bundled.is_even() and not bundled.warnings()
    assert resolve(NavalRules, {"map": "none"}) == NavalRules()
    assert "islands" not in ballast.new_game("naval").view(1)


@pytest.mark.parametrize(
    ("drawing", "keys", "message"),
    [
        ("... .#. ...", {"board.home_rows": 2}, "with a map of 3 rows it takes at most 1"),
        ("... .~. ...", {}, "row 2 from the top has the unknown sign '~' in column 2"),
        (".. ... ...", {}, "row 1 from the top has 2 cells, but row 2 has 3"),
        ("..#.", {}, "4 cells wide and 1 high: it takes 2 to 32"),
        (f"{'.' * 33} {'.' * 33}", {}, "33 cells wide"),
        ("proving-ground", {}, "Unknown map 'proving-ground'.*archipelago"),
        ("#.# ... ...", {}, "give side 2 2 pieces, but .* leaves it 1 cells"),
        ("... .## #.. ...", {}, "cut the two sides off"),
        (".... #... .#..", {}, "reach a1 in side 1’s home rows, so a fort there could never be asked"),
        ("... .#. ...", {"house.strait_turns": 9, "house.strait_width": 1}, r"no ship can enter the strait \(b2\)"),
        ("..... ..#.. .#.#. ..#.. .....", {"house.strait_turns": 9, "house.strait_width": 3}, "enter the strait"),
    ],
)
def test_a_map_that_cannot_be_played_is_refused_with_the_cause(drawing, keys, message):
    with pytest.raises(InputError, match=message):
        small(drawing, keys)


@pytest.mark.parametrize(
    ("drawing", "keys", "message"),
    [
        ("... .#. ...", {"board.width": 5}, "board.width (5) is not used: the map has 3 columns."),
        ("... .#. ...", {"board.height": 4}, "board.height (4) is not used: the map has 3 rows."),
        (".#. .#. .#.", {}, "part the sea into 2 channels"),
        ("... .#. ...", {"house.strait_turns": 9}, "leave the strait without b2."),
        ("... ... #.. ...", {"combat.direction": "forward"}, "a fort behind an island can never be asked: a1."),
    ],
)
def test_a_doubtful_map_is_warned_of(drawing, keys, message):
    (warning,) = small(drawing, keys).warnings()
    assert message in warning


def test_an_island_is_no_part_of_the_strait():
    assert GAME.board(small("... .#. ...", {"house.strait_turns": 9})).rows[1] == "=#="


@pytest.mark.parametrize(
    ("drawing", "is_even"), [("... #.. ..# ...", True), ("... #.. #.. ...", True), ("... #.# ... ...", False)]
)
def test_the_sides_are_even_only_if_a_half_turn_or_a_mirror_swaps_them(drawing, is_even):
    rules = small(drawing)
    fleets = GAME.exhibits(rules)[0]
    assert rules.is_even() == is_even == ("do not lie alike" not in fleets.note)
    assert "Each side" in fleets.header


def test_an_audit_adds_pieces_only_where_the_islands_leave_room():
    rules = small("#.. ... ...")
    assert GAME.gifts(rules, 0) and not GAME.gifts(rules, 1) and not GAME.handicaps(rules, 1)
    assert "Side 1 sets up on 3 cells, and side 2 on 2." in GAME.exhibits(rules)[0].note
