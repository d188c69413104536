"""The bots among islands, and with ships that have armour or explode."""

import numpy as np
import pytest

from ballast.sim.engine.compiled import engine_for
from ballast.sim.keys.overlay import resolve
from ballast.sim.protocol import Outcome
from ballast.sim.seating import Seating, Seeds
from ballast.strategies.catalogue import find_bot
from ballast.strategies.naval.guide import evaluate
from ballast.strategies.naval.roster import ROSTER
from tests import playing
from tests.sim.naval.positions import empty_table, islands, lost, play, position
from tests.strategies.naval.test_heuristic import SEEDS, against_idler, choices

ARMOUR = {"pieces.battleship.armour": True, "pieces.cruiser.armour": True}
FIRESHIPS = {"pieces.fireship.count": 4, "pieces.fireship.explodes": True}
ALL = {"map": "archipelago"} | ARMOUR | FIRESHIPS
SCOUTS = {"pieces.carrier.flights": 1, "flight.range": 20}


def score_against_the_heedless(keys, games, seed=1):
    """Of `heuristic`, against itself with no notion that any ship has armour or explodes."""
    game, rules = ROSTER.game, resolve(ROSTER.game.rules, keys)
    players = [find_bot(ROSTER, "heuristic").player(rules, range(2)) for _ in range(2)]
    plain = resolve(game.rules, {key: value for key, value in keys.items() if value is not True})
    players[1].memory[:] = find_bot(ROSTER, "heuristic").player(plain, range(2)).memory
    fixtures = Seating.of(game, rules, 2).fixtures(Seeds(seed), range(games // 4))
    rows = engine_for(game).play(game.pack(rules), players, fixtures).rows
    wins = fixtures["places"][np.arange(len(rows)), playing.winner(rows)] == 0
    return np.where(rows["outcome"] == Outcome.WIN, wins, 0.5).mean()


def test_it_sails_round_an_island_to_the_fort():
    table = position("guard b4", "fort b6, guard h8", islands("a5 b5 c5 d5 e5"), first=2)
    play(table, "move h8 h7")
    against_idler(table, "h7 h8", 9)
    assert table.result["winner"] == 1


def test_it_sends_the_ship_that_is_nearer_by_sea():
    table = position("guard a4 g3", "fort a6, guard h8", islands("a5 b5 c5 d5 e5 f5 b4 b3 b2"), first=2)
    play(table, "move h8 h7")
    assert {action.split()[1] for action in choices(table)} == {"g3"}


def test_it_sails_out_from_behind_an_island_to_fire():
    table = position("submarine d3", "battleship d8", islands("d5 c6 c7"), first=2)
    play(table, "move d8 d7")
    against_idler(table, "d7 d6", 6)
    assert lost(table)[1] == {"battleship": 1}


@pytest.mark.parametrize("seed", SEEDS)
def test_its_fort_takes_the_corner_of_a_shore_and_leaves_the_way_out_free(seed):
    table = empty_table("fort a1, mine a2 a3 a4, guard b2", "fort h8, guard h7", islands("a1 h1 a4 b4 c4 d4 e4 f4 h4"))
    player = table.bot("heuristic:corner=1,ring=0", 1, seed)
    fort, *mines = (play(table, action := player.choose()) and action.split()[-1] for _ in range(4))
    assert fort in ("b1", "g1") and f"{fort[0]}2" in mines
    assert not {"g4", "g3"} & set(mines)


def test_it_places_no_ship_where_its_own_mine_would_shut_it_in():
    table = empty_table("fort b1, mine c1, battleship d1", "fort h8, guard h7", islands("a2 b2 c2"))
    play(table, "place fort b1", "place mine c1")
    assert choices(table) <= {"place battleship d1", "place battleship b3"}  # a1 is nearer to the fort


def test_its_fort_takes_a_cell_where_it_cannot_be_asked():
    rules = islands("d3") | {"combat.direction": "forward"}
    assert choices(empty_table("fort a1, guard a2", "fort h8, guard h7", rules)) == {"place fort d2"}


@pytest.mark.parametrize("bot", ["heuristic", "ambusher", "search:budget=100"])
@pytest.mark.parametrize("armour", [False, True])
def test_it_keeps_its_torpedo_from_a_ship_known_to_have_armour(bot, armour):
    rules = SCOUTS | {"pieces.battleship.armour": armour}
    table = position("submarine d2, carrier h1", "battleship d6, cruiser a8", rules)
    play(table, "scout h1 d6", "move a8 a7", "move h1 g1")
    assert choices(table, bot) == {"end" if armour else "fire d2 d6"}


@pytest.mark.parametrize(("armoured", "action"), [("guard", "fire d2 d6"), ("cruiser", "end")])
def test_it_keeps_its_torpedo_from_a_ship_likely_to_have_armour(armoured, action):
    rules = {f"pieces.{armoured}.armour": True, "pieces.submarine.torpedoes": 2, "pieces.guard.power": 18}
    table = position("submarine d2, minesweeper h1", "cruiser d7 a8 b8 c8 d8, guard e8", rules, first=2)
    play(table, "move d7 d6", "move h1 g1")
    assert choices(table) == {action}


@pytest.mark.parametrize("explodes", [False, True])
def test_it_does_not_ask_with_a_battleship_what_would_blow_it_up(explodes):
    table = position("battleship d4, minesweeper h1", "guard d6 a8", {"pieces.guard.explodes": explodes}, first=2)
    play(table, "move d6 d5", "end", "move h1 g1")
    assert choices(table) == {"end" if explodes else "ask d4 d5"}


def test_its_hidden_fireship_lies_alongside_a_battleship_where_another_ship_would_flee():
    for explodes, moves in ((True, {"move d4 d5"}), (False, {"move d4 d3", "move d4 c4", "move d4 e4"})):
        table = position("guard d4, minesweeper a2 b2 b1", "battleship d7", {"pieces.guard.explodes": explodes}, 2)
        assert choices(play(table, "move d7 d6")) <= moves


def test_it_defends_with_the_ships_that_may_join():
    rules = {"pieces.cruiser.explodes": True, "squadron.summing": "mixed"}
    table = position("destroyer d4, cruiser c4, guard e4 d3", "battleship d5", rules, first=2)
    assert choices(play(table, "ask d5 d4")) <= {"join e4", "join d3"}


def test_search_counts_torpedoes_for_less_against_armour_and_a_fireship_for_more():
    def chance(keys):
        match = position("submarine d2, minesweeper h1", "battleship d7", keys)._match
        return evaluate(match.state, match.packed, 0)

    assert chance(ARMOUR) < chance({}) < chance({"pieces.minesweeper.explodes": True})


def test_heeding_armour_wins_games():
    assert score_against_the_heedless(ARMOUR, 200) > 0.6


@pytest.mark.bounds
@pytest.mark.parametrize("bot", ["heuristic", "rusher", "ambusher", "admiral"])
def test_the_bots_beat_random_and_finish_their_games_with_all_three(bot):
    assert playing.win_share("naval", [bot, "random"], 40, ALL) >= 0.9
    assert np.mean(playing.play("naval", [bot], 40, ALL)[0]["outcome"] == Outcome.UNFINISHED) < 0.1


def test_play_with_all_three_is_unchanged():
    assert playing.checksum("naval", ["heuristic"], 20, ALL) == "31045466baf9fab5"
