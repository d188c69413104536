"""For each mechanic, a position in which the heuristic should use it, and one in which it should not."""

import pytest

from tests.sim.naval.positions import kinds, lost, play, position

SEEDS = range(5)


def choices(table, bot="heuristic"):
    """What bots with different seeds would play now."""
    return {table.bot(bot, table.player, seed).choose() for seed in SEEDS}


def play_turn(table, bot):
    """The bot's actions until the other side is to choose."""
    side, actions = table.player, []
    while table.player == side:
        actions.append(bot.choose())
        table.play(actions[-1])
    return actions


def against_idler(table, idler, turns, bot="heuristic"):
    """Side 1's actions against a side 2 that only moves one ship between two cells."""
    player, actions = table.bot(bot, 1), []
    here, there = idler.split()
    while table.player and turns:
        if table.player == 1:
            actions += play_turn(table, player)
            turns -= 1
        elif "done" in table.legal():
            table.play("done")
        elif "end" in table.legal():
            table.play("end")
        elif f"move {here} {there}" in table.legal():
            table.play(f"move {here} {there}")
            here, there = there, here
        else:
            break
    return actions


def test_asks_a_ship_that_it_beats():
    table = position("battleship d4", "guard d5 a8, fort h8")
    against_idler(table, "a8 a7", 1)
    assert lost(table) == [{}, {"guard": 1}]


def test_flees_a_ship_that_beats_it():
    table = position("guard d4 a2", "battleship d7", first=2)
    play(table, "move d7 d6")
    assert choices(table) <= {"move d4 d3", "move d4 c4", "move d4 e4"}


def test_infers_the_fort_from_what_has_moved():
    table = position("guard e4", "fort e6, battleship a8", first=2)
    play(table, "move a8 a7")
    against_idler(table, "a7 a8", 1)
    assert table.result["winner"] == 1


def test_sails_round_an_obstacle():
    table = position("fort a1, mine b4 c4 d4 e4 f4 g4 h4, guard h3", "fort c6, guard h8", first=2)
    play(table, "move h8 g8")
    against_idler(table, "g8 h8", 13)
    assert table.result["winner"] == 1


def test_answers_with_the_squadron_when_that_wins():
    table = position("cruiser d4 c4", "battleship d5", first=2)
    play(table, "ask d5 d4")
    assert choices(table) == {"join c4"}


def test_answers_alone_when_the_squadron_would_sink_too():
    table = position("guard d4 c4", "battleship d5", first=2)
    play(table, "ask d5 d4")
    assert choices(table) == {"done"}


def test_reads_the_powers_from_the_rules():
    table = position("guard d4 c4", "battleship d5", {"pieces.guard.power": 14}, first=2)
    play(table, "ask d5 d4")
    assert choices(table) == {"join c4"}


@pytest.mark.parametrize(("asked", "answer"), [("cruiser", "join c4"), ("battleship", "done")])
def test_joins_its_own_ask_only_to_win(asked, answer):
    table = position("destroyer d4 c4", f"{asked} d5")
    play(table, "ask d4 d5")
    assert choices(table) == {answer}


def test_builds_a_chain_of_mixed_kinds():
    rules = {"squadron.summing": "mixed", "squadron.reach": "chain"}
    table = position("guard d4 b4, destroyer c4", "battleship d5", rules)
    play(table, "ask d4 d5")
    assert play_turn(table, table.bot("heuristic", 1)) == ["join c4", "join b4"]
    assert table.result["winner"] == 1


def test_brings_up_a_mate_before_asking_a_stronger_ship():
    table = position("cruiser d4 b4", "battleship d6", first=2)
    play(table, "move d6 d5", "end")
    assert play_turn(table, table.bot("heuristic", 1)) == ["move b4 c4", "ask d4 d5", "join c4"]


def test_moves_into_line_and_fires_at_a_ship_that_it_could_not_ask():
    table = position("submarine c2", "battleship d7", first=2)
    play(table, "move d7 d6")
    assert play_turn(table, table.bot("heuristic", 1)) == ["move c2 d2", "fire d2 d6"]


def test_keeps_its_torpedo_for_a_better_target():
    table = position("torpedo_boat d2, carrier h4", "minesweeper d6, battleship a8 b8, guard c8 d8")
    play(table, "scout h4 d6", "move a8 a7", "move h4 h3")
    assert "fire d2 d6" in table.legal()
    assert "fire d2 d6" not in choices(table)


MINED_FORT = "fort h8, mine h7 g8, guard a8"


def test_sends_the_sweeper_to_the_mines():
    table = position("minesweeper g4, cruiser h4", MINED_FORT, first=2)
    play(table, "move a8 a7")
    against_idler(table, "a7 a8", 30)
    assert table.result["winner"] == 1
    assert lost(table)[0] == {}
    assert "mine" in lost(table)[1]


def test_gives_its_cheapest_ship_for_a_mine_when_it_has_no_sweeper():
    table = position("guard g4, battleship h4", "fort h8, mine h7 g8 a7 b7 c8, cruiser a8")
    against_idler(table, "a8 b8", 8)
    assert lost(table)[0] == {"guard": 1}


def test_launches_at_a_cluster():
    table = position("nuclear_submarine d2, guard a2", "cruiser c7 d7 e7 c6 e6, guard a8")
    against_idler(table, "a8 a7", 1)
    assert lost(table) == [{}, {"cruiser": 5}]


def test_does_not_launch_into_its_own_fleet():
    table = position("nuclear_submarine d1, battleship c4 d4 e4", "guard d5 a8", {"missile.range": 3})
    assert not any(action.startswith("launch") for action in choices(table))


def test_scouts_a_hidden_ship_that_comes_near():
    table = position("carrier b2, cruiser d2", "battleship d5, guard h7", first=2)
    play(table, "move d5 d4")
    play_turn(table, table.bot("heuristic", 1))
    assert kinds(table, 1, "d4") == {"battleship"}


def test_tows_a_mine_into_the_gap_beside_its_fort():
    table = position("fort a1, mine b1 a3, minelayer b2", "battleship c5", first=2)
    play(table, "move c5 c4")
    assert choices(table) == {"move a3 a2"}


def test_sinks_the_ship_that_threatens_its_fort_rather_than_a_richer_one():
    table = position("fort c4, battleship e4 h4", "guard d5, cruiser h5", first=2)
    play(table, "move d5 d4", "end")
    play_turn(table, table.bot("heuristic", 1))
    assert lost(table)[1] == {"guard": 1}


def test_blocks_the_way_to_its_fort_when_it_cannot_win_the_fight():
    table = position("fort a4, mine a3 a1, guard b3 h1", "battleship d5", first=2)
    play(table, "move d5 d4", "move h1 h2", "move d4 c4")
    assert choices(table) == {"move b3 b4"}


def test_asks_from_in_front_where_asks_go_only_forward():
    table = position("guard a4", "fort d6, guard h8", {"combat.direction": "forward"}, first=2)
    play(table, "move h8 g8")
    assert against_idler(table, "g8 h8", 6)[-1] == "ask d5 d6"


def test_uses_an_invented_ship():
    rules = {"pieces.ram": {"speed": 3, "power": 100}}
    table = position("ram d2", "battleship d7", rules, first=2)
    play(table, "move d7 d6")
    assert play_turn(table, table.bot("heuristic", 1)) == ["move d2 d5", "ask d5 d6"]
