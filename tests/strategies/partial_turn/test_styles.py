"""The styles, the levels and the search: each plays as its name says, and the ladder holds."""

from itertools import pairwise

import numpy as np
import pytest

from ballast.sim.protocol import Outcome
from ballast.strategies.partial_turn.guide import evaluate
from ballast.strategies.partial_turn.roster import ROSTER
from tests.playing import checksum, play, win_share
from tests.sim.partial_turn.generators import BUNDLED_MAPS
from tests.strategies.partial_turn.scenes import cells_of, scene, turn_of

GAME = "partial-turn"


def flag_share(style):
    rows, _ = play(GAME, [style, "random"], 100)
    return np.mean(rows["reason"] == list(ROSTER.game.reasons).index("flag"))


def test_the_rusher_wins_by_the_flag_and_the_hunter_by_units():
    assert flag_share("hunter") < 0.5 < flag_share("rusher")


def test_the_camper_stays_at_home_with_its_fire_card_where_the_rusher_sets_out():
    tables = {style: scene("c1 n, b2 n", "h7 e, h6 e", hand="fire move4 move3 left1") for style in ("camper", "rusher")}
    rows = {}
    for style, table in tables.items():
        assert "play fire" not in turn_of(table, style)
        rows[style] = max(int(cell[1]) for cell in cells_of(table, 1))
    assert rows["camper"] <= 4 < rows["rusher"]  # the board has nine rows


def test_the_camper_shoots_what_comes_near():
    table = scene("c1 n, b2 e", "e4 s, g9 e", hand="fire move3 right1")
    turn_of(table, "camper")
    assert cells_of(table, 2) == {"g9"}


@pytest.mark.parametrize(
    "rules", [{}, {"units": 1}, {"units": 4}, {"reinforcements": True}, {"deck.fire": 5}, {"shot.range": 1}], ids=str
)
def test_the_heuristic_beats_random(rules):
    assert win_share(GAME, ["heuristic", "random"], 100, rules) >= 0.98


@pytest.mark.parametrize("name", ["three-way", "crossroads"])
def test_the_heuristic_beats_a_table_of_random_bots(name):
    rivals = ["random"] * (2 if name == "three-way" else 3)
    assert win_share(GAME, ["heuristic", *rivals], 100, {"map": name}) >= 0.9


@pytest.mark.parametrize("style", ["rusher", "hunter"])
def test_an_attacking_style_beats_random_and_loses_to_the_heuristic(style):
    assert win_share(GAME, [style, "random"], 100) >= 0.8
    assert win_share(GAME, [style, "heuristic"], 400) < 0.45


def test_the_heuristic_does_not_throw_itself_at_a_camper():
    assert win_share(GAME, ["heuristic", "camper"], 200) > win_share(GAME, ["camper", "heuristic"], 200)


@pytest.mark.parametrize(("weaker", "stronger"), [*pairwise(["random", *ROSTER.levels])])
def test_each_level_beats_the_one_below(weaker, stronger):
    assert win_share(GAME, [stronger, weaker], 400) > 0.6


@pytest.mark.parametrize("name", BUNDLED_MAPS)
def test_games_on_a_bundled_map_end_but_not_in_the_first_round(name):
    rows, fixtures = play(GAME, ["heuristic"], 150, {"map": name})
    assert np.mean(rows["outcome"] == Outcome.UNFINISHED) < 0.1
    assert np.mean(rows["turns"] <= fixtures["sides"]) < 0.01


def test_scarce_move_cards_are_not_hoarded_for_ever():
    rows, _ = play(GAME, ["heuristic"], 60, {"deck.move": 4})
    assert np.mean(rows["outcome"] == Outcome.UNFINISHED) < 0.1


def test_search_carries_out_a_plan_of_several_cards():
    table = scene("c6 n, b2 n", "g4 n, h4 n", hand="move3 right1 fire left1 move1")
    turn_of(table, "search:budget=500")
    assert table.result["winner"] == 1


def test_search_overrules_an_advisor_that_would_stop_in_a_line_of_fire():
    def stops_there(spec):
        rows = "2...... ####.## ####... ####.## ####.## ###1.##"
        table = scene("e2 n", "g4 w", hand="move2", rows=rows, rules={"units": 1})
        turn_of(table, spec)
        return cells_of(table, 1) == {"e4"}

    assert stops_there("heuristic:wariness=0,hold_move=0")
    assert not stops_there("search:wariness=0,hold_move=0,budget=8000")


def test_the_evaluation_shares_out_one_win_and_favours_more_units():
    match = scene("c2 n, d2 n", "f8 s", hand="move5")._match
    ahead, behind = (evaluate(match.state, match.packed, side) for side in range(2))
    assert ahead + behind == pytest.approx(1)
    assert ahead > 0.6


def test_the_heuristics_play_has_not_changed():
    assert checksum(GAME, ["heuristic"], 100) == "b1e61fb8683c5a74"
