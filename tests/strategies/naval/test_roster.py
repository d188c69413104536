"""Whole games: the heuristic's strength, what sets each style apart, the levels, and the search's guide."""

import numpy as np
import pytest

import ballast
from ballast.sim.games.naval.state import Cause
from ballast.sim.protocol import Outcome
from ballast.strategies.naval.roster import ROSTER
from tests.playing import checksum, play, win_share
from tests.sim.naval.positions import largest_rules, position

OPTIONAL_SHIPS = {f"pieces.{kind}.count": 2 for kind in ("nuclear_submarine", "minelayer", "carrier")}
KINDS = ("battleship", "cruiser", "destroyer", "guard", "torpedo_boat", "minesweeper", "submarine")
CHANGED_RULES = {
    "mixed chains": {"squadron.summing": "mixed", "squadron.reach": "chain"},
    "reversed powers": {f"pieces.{kind}.power": n for kind, n in zip(KINDS, (3, 4, 5, 8, 12, 18, 27), strict=True)},
    "small board": {"board": {"width": 10, "height": 10, "home_rows": 4}},
    "optional ships": OPTIONAL_SHIPS,
    "forward asks": {"combat.direction": "forward"},
    "move or attack": {"turn.move_and_attack": False},
}


def counts_of(bot, rules=None):
    return play("naval", [bot], 40, rules)[0]["counts"]


def own_set_up(bot, seed):
    table = ballast.new_game("naval")
    player = table.bot(bot, 1, seed)
    while table.player == 1:
        table.play(player.choose())
    return {cell: piece["kinds"][0] for cell, piece in table.view(1)["pieces"].items()}


def test_heuristic_self_play_is_unchanged():
    assert checksum("naval", ["heuristic"], 20) == "86098dc8e8fdde2e"
    assert checksum("naval", ["heuristic"], 20, OPTIONAL_SHIPS) == "4a62e143437a4dbb"


@pytest.mark.parametrize("bot", ["heuristic", "rusher", "ambusher", "admiral"])
def test_attacking_bots_beat_random(bot):
    assert win_share("naval", [bot, "random"], 60) >= 0.95


@pytest.mark.parametrize("rules", CHANGED_RULES.values(), ids=CHANGED_RULES)
def test_heuristic_beats_random_and_finishes_under_changed_rules(rules):
    assert win_share("naval", ["heuristic", "random"], 60, rules) >= 0.9
    assert np.mean(play("naval", ["heuristic"], 60, rules)[0]["outcome"] == Outcome.UNFINISHED) < 0.1


@pytest.mark.bounds
def test_heuristic_plays_the_largest_fleets():
    rows, _ = play("naval", ["heuristic"], 4, largest_rules() | {"limits.turns": 60})
    assert rows["counts"]["lost"].sum() > 0


def test_heuristic_uses_every_mechanic_in_self_play():
    counts = counts_of("heuristic", OPTIONAL_SHIPS)
    assert counts["used"].sum(axis=0).all()
    assert all(counts[name].sum() > 0 for name in ("squadrons", "mines_swept", "tows"))


def test_set_ups_vary_but_keep_the_fort_at_the_back_behind_mines():
    set_ups = [own_set_up("heuristic", seed) for seed in range(12)]
    forts = [next(cell for cell, kind in set_up.items() if kind == "fort") for set_up in set_ups]
    assert len({tuple(set_up.items()) for set_up in set_ups}) == len(set_ups)
    assert len(set(forts)) > 1
    assert all(fort[1:] == "1" and set_up[f"{fort[0]}2"] == "mine" for fort, set_up in zip(forts, set_ups, strict=True))


def test_the_turtle_mines_a_corner_and_waits():
    set_up = own_set_up("turtle", 1)
    assert [set_up.get(cell) for cell in ("a1", "b1", "c1")] == ["fort", "mine", "mine"] or [
        set_up.get(cell) for cell in ("t1", "s1", "r1")
    ] == ["fort", "mine", "mine"]
    rows, _ = play("naval", ["turtle"], 40)
    assert (rows["outcome"] == Outcome.UNFINISHED).all()
    assert rows["counts"]["lost"].sum() < counts_of("heuristic")["lost"].sum() / 5


def test_the_rusher_ends_games_soonest():
    assert play("naval", ["rusher"], 40)[0]["turns"].mean() < play("naval", ["heuristic"], 40)[0]["turns"].mean() / 2


def test_the_ambusher_opens_with_torpedoes():
    opening = {"limits.turns": 80}
    ambusher, heuristic = (counts_of(bot, opening)["sunk_by"][:, Cause.TORPEDO] for bot in ("ambusher", "heuristic"))
    assert ambusher.sum() > heuristic.sum()


def test_the_admiral_fights_in_squadrons():
    assert counts_of("admiral")["squadrons"].sum() > 1.5 * counts_of("heuristic")["squadrons"].sum()


def test_each_level_beats_the_one_below():
    novice, casual, expert = ROSTER.levels
    assert win_share("naval", [casual, novice], 200) > 0.6
    assert win_share("naval", [expert, casual], 200) > 0.6


def test_search_takes_a_sure_win_and_beats_random():
    table = position("guard e4", "fort e5, battleship a8", first=2)
    table.play("move a8 a7")
    table.play(table.bot("search", 1).choose())
    if table.player == 1:
        table.play(table.bot("search", 1).choose())
    assert table.result["winner"] == 1
    assert win_share("naval", ["search:budget=50", "random"], 8) == 1
