"""How the bots play for the house rules. On the 8×8 board of the positions the strait is c4 to f5."""

import numpy as np
import pytest

from ballast.sim.games.naval.state import Reason
from ballast.sim.protocol import Outcome
from ballast.strategies.naval.guide import evaluate
from tests.playing import checksum, play, win_share
from tests.sim.naval import positions
from tests.sim.naval.positions import largest_rules, lost, position
from tests.strategies.naval.test_heuristic import against_idler
from tests.strategies.naval.test_roster import CHANGED_RULES

STRAIT = {"house.strait_turns": 100}
HEEDLESS = "heuristic:claim=0,dislodge=0,contest=0,alarm=0"


def test_the_options_do_nothing_while_the_rules_are_off():
    eager = "heuristic:claim=50,garrison=8,stalwart=-9,dislodge=50,contest=50,alarm=50"
    assert checksum("naval", [eager], 8) == checksum("naval", [HEEDLESS], 8) == checksum("naval", ["heuristic"], 8)


@pytest.mark.parametrize("bot", ["heuristic", "search:budget=50"])
def test_sails_to_the_strait_and_stays(bot):
    table = position("guard b2 h1", "battleship a8, mine g8 h7", {"house.strait_turns": 12})
    against_idler(table, "a8 a7", 12, bot)
    assert (table.result["winner"], table.result["reason"]) == (1, "strait")


def test_shoots_the_ship_that_holds_the_strait():
    table = position("submarine c2", "guard c5, destroyer a8", STRAIT | {"torpedo.range": 3}, first=2)
    positions.play(table, "move a8 a7")
    against_idler(table, "a7 a8", 1)
    assert lost(table) == [{}, {"guard": 1}]


@pytest.mark.parametrize(("south", "comes_out"), [("guard b1 c1", True), ("battleship b1 c1", False)])
def test_a_waiting_bot_comes_out_only_if_the_verdict_would_go_against_it(south, comes_out):
    table = position(south, "cruiser a8 g8", {"house.quiet_turns": 40})
    against_idler(table, "a8 a7", 20, "turtle:leash=2")
    assert any(lost(table)) == comes_out


def test_playing_for_the_strait_beats_ignoring_it_and_beats_waiting():
    assert win_share("naval", ["heuristic", HEEDLESS], 40, STRAIT) > 0.8
    assert win_share("naval", ["heuristic", "turtle"], 40, STRAIT) > 0.7


def test_the_strait_is_fought_for():
    rows, _ = play("naval", ["heuristic"], 40, STRAIT)
    assert np.mean(rows["reason"] == Reason.STRAIT) > 0.5
    assert rows["counts"]["sunk_by"].sum(axis=1).mean() > 20


@pytest.mark.parametrize("house", [STRAIT, {"house.quiet_turns": 100}], ids=["strait", "verdict"])
def test_bots_that_would_wait_for_ever_finish_their_games(house):
    rows, _ = play("naval", ["heuristic:patience=1000000,leash=9"], 20, house)
    assert (rows["outcome"] != Outcome.UNFINISHED).all()
    assert np.mean(rows["reason"] == Reason.VERDICT) < 0.5


@pytest.mark.bounds
@pytest.mark.parametrize("rules", [*CHANGED_RULES.values(), largest_rules()], ids=[*CHANGED_RULES, "largest"])
def test_games_end_under_both_house_rules_and_changed_rules(rules):
    rows, _ = play("naval", ["heuristic"], 4, rules | {"house": {"strait_turns": 30, "quiet_turns": 30}})
    assert (rows["outcome"] != Outcome.UNFINISHED).all()


def test_search_values_a_hold_more_as_it_nears_its_end():
    table, values = position("guard c3", "guard c8", {"house.strait_turns": 4}), []
    for action in ("move c3 c4", "move c8 b8", "move c4 d4"):
        table.play(action)
        values.append(evaluate(table._match.state, table._match.packed, 0))
    assert 0.5 < values[0] < values[1] < values[2] < 1
    assert values[2] + evaluate(table._match.state, table._match.packed, 1) == pytest.approx(1)
