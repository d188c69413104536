"""Our house rules: the hill, and the verdict when the deck is spent."""

import pytest

import ballast
from ballast.sim.games.partial_turn.game import GAME
from ballast.sim.games.partial_turn.grid import name_of
from ballast.sim.games.partial_turn.hill import drives_to
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.keys.overlay import resolve
from ballast.sim.keys.params import parameters
from tests.playing import play as play_games
from tests.sim.partial_turn.generators import BUNDLED_MAPS
from tests.sim.partial_turn.positions import SQUARE, drawn, play, position, seen, set_up

# The hill is b3 and b4 on the usual field. Bare turns let a test pass the time.
HILL = {"house.hill": 3, "turn.min_cards": 0}
DECK = {"house.passes": 1, "turn.min_cards": 0, "hand.limit": 1}
STEP = "play move1"


def rules_with(keys):
    return resolve(PartialTurnRules, keys)


def ending(table):
    return table.result["winner"], table.result["reason"], table.result["turns"]


def told(table, action):
    match = table._match
    before, number = match.state.copy(), match.legal()[table.legal().index(action)]
    table.play(action)
    return GAME.narrate(before, number, match.state, None, match.rules).text


def test_house_rules_are_off_marked_as_ours_and_no_rulings():
    rules = PartialTurnRules()
    keys = [each for each in parameters(rules) if each.key.startswith("house.")]
    assert len(keys) == 3
    for each in keys:
        assert each.value is None and not each.kind.ruling and each.kind.meaning.startswith("A house rule of ours.")
        assert each.key not in rules.resolved()  # an audit's levers try any key that comes to a number
    assert not {"hill", "holder", "passes_left", "ground"} & set(set_up().view(1))
    assert GAME.board(rules).rows == rules.terrain().rows


@pytest.mark.parametrize("name", BUNDLED_MAPS)
def test_the_hill_is_as_far_from_every_base_of_a_bundled_map(name):
    rules = rules_with({"map": name, "house.hill": 5})
    assert " ".join(map(name_of, rules.hill())) == ("d4 e4 d5 e5" if name == "crossroads" else "d6 e6")
    assert len(set(drives_to(rules.terrain(), rules.hill()))) == 1
    assert rules.warnings() == []


def test_a_larger_hill_takes_in_all_cells_that_are_as_near_and_is_drawn():
    board = GAME.board(rules_with({"map": drawn("1.^.. ..#.. ....2"), "house.hill": 5, "house.hill_size": 2}))
    assert board.rows == ("1.A..", ".*#*.", "..*.2")
    assert (board.legend["*"].name, board.legend["A"].name) == ("hill", "forest on the hill")


@pytest.mark.parametrize(
    ("keys", "warning"),
    [
        ({"house.hill_size": 4}, "house.hill_size is not used"),
        ({"house.hill": 5, "map": "1.#...2", "units": 1}, "Side 1 cannot reach the hill."),
        ({"house.hill": 5, "map": "1....2.", "units": 1}, "2 for side 1, 1 for side 2"),
        ({"house.passes": 2, "turn.min_cards": 0}, "house.passes may never end a game"),
    ],
)
def test_doubtful_house_rules_are_warned_of(keys, warning):
    (only,) = rules_with(keys).warnings()
    assert warning in only


def test_the_last_to_start_holds_the_hill_first_and_wins_if_nobody_comes():
    table = position("a1 n: fire", "c6 s: fire", rules=HILL | {"limits.turns": 6})
    assert seen(table, "hill", "holder", "hill_turns") == (["b3", "b4"], 2, [0, 0])
    assert told(play(table, *["end"] * 5), "end").endswith("Side 2 holds the hill, which makes 3 turns of 3, and wins.")
    assert ending(table) == (2, "hill", 6)


def test_a_side_takes_the_hill_by_ending_its_turn_there_and_holds_it_from_anywhere():
    table = play(position("a3 e: move1 move1", "c6 s: fire", rules=HILL | {"turn.draw": 0}), STEP, "forward a3")
    assert told(table, "end").endswith("Side 1 takes the hill, which makes 1 turn of 3.")
    play(table, "end", STEP, "back b3", "end")
    notes = GAME.scene(table._match.state, None, table._match.rules).notes
    assert notes[-1] == "Side 1 holds the hill. Turns held, of 3: 2 by side 1, 0 by side 2."
    assert GAME.standing(table._match.state.public, table._match.packed, 0) > 0.5
    assert ending(play(table, "end", "end")) == (1, "hill", 5)


def test_driving_over_the_hill_does_not_take_it():
    table = play(position("a3 e: move2", "c6 s: fire", rules=HILL), "play move2", "forward a3", "forward b3", "end")
    assert seen(table, "holder", "hill_turns") == (2, [0, 0])


def test_a_unit_on_the_hill_keeps_rivals_from_taking_it_and_turns_add_up():
    table = position("b3 e: move1", "b4 e: fire", rules=HILL | {"turn.draw": 0, "house.hill": 5})
    assert seen(play(table, "end", "end"), "holder", "hill_turns") == (2, [0, 1])
    table = position("b3 e: move1", "a4 e: move1", rules=HILL | {"turn.draw": 0})
    play(table, "end", STEP, "forward a4", "end")
    assert seen(table, "holder", "hill_turns") == (1, [1, 0])
    assert seen(play(table, STEP, "back b3", "end", "end"), "holder", "hill_turns") == (2, [2, 1])


def test_the_hill_passes_to_the_side_that_puts_its_holder_out():
    table = position("c2 e: fire", "a6 n: left1", "f6 n: left1", "f1 n: left1", rows=SQUARE, rules=HILL)
    assert "The hill passes to side 1." in told(play(table, "play fire"), "fire c2")
    assert seen(play(table, "end"), "holder", "hill_turns") == (1, [1, 0, 0, 0])


@pytest.mark.parametrize(("name", "sides"), [("proving-ground", 2), ("crossroads", 4)])
def test_a_hill_bounds_the_length_of_any_game(name, sides):
    rows, _ = play_games("partial-turn", ["random"], 200, {"map": name, "house.hill": 5})
    assert rows["turns"].max() <= sides * (sides * 4 + 1)


def test_the_game_ends_with_the_turn_in_which_the_last_pass_runs_out():
    table = position("a1 n: left1", "c6 s: left1", pile="left1", rules=DECK | {"house.passes": 2})
    assert seen(play(table, *["play left1", "end"] * 3), "passes_left") == (1,)
    assert play(table, "play left1", "end").result["reason"] == "deck"


@pytest.mark.parametrize(
    ("one", "two", "keys", "winner", "why"),
    [
        ("a1 n, c1 n", "b4 s", {"house.hill": 9}, 1, "with the most units"),
        ("b3 n", "a4 s", {"house.hill": 9}, 1, "with the most turns on the hill"),
        ("b3 n", "a4 s", {}, 1, "with the most ground"),
        ("b3 n", "b4 s", {}, 2, "as the first to gain its ground"),
        ("a1 n", "c6 s", {}, 2, "as the last to start"),
    ],
)
def test_the_verdict_goes_by_units_then_hill_turns_then_ground(one, two, keys, winner, why):
    table = play(position(f"{one}: left1", f"{two}: left1", rules=DECK | keys), "end", "end", "play left1")
    assert told(table, "end").endswith(f"side {winner} wins {why}.")
    assert ending(table) == (winner, "deck", 3)


def test_ground_counts_once_a_unit_has_outlived_a_round_and_is_never_lost():
    table = position("b3 n: move1 move1", "c6 s: fire", rules=DECK | {"turn.draw": 0})
    assert seen(play(table, STEP, "forward b3", "end"), "ground") == ([0, 0],)
    assert told(table, "end").endswith("Side 1 has now gained 2 steps of ground.")
    assert seen(play(table, STEP, "back b4", "end", "end"), "ground", "ground_turns") == ([2, 0], [2, 0])


def test_a_hill_of_no_turns_is_refused():
    with pytest.raises(ballast.InputError, match=r"house\.hill cannot be 0"):
        rules_with({"house.hill": 0})
