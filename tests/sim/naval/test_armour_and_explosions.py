"""The fields `armour` and `explodes`."""

import numpy as np
import pytest

from ballast.sim.games.naval.game import GAME
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.keys.overlay import resolve
from tests.sim.naval.positions import kinds, lost, offered, play, position

ARMOUR = {"pieces.battleship.armour": True}
EXPLODES = {"pieces.guard.explodes": True}


def counted(table):
    match = table._match
    columns = GAME.counters(np.array([match.tally.counts], GAME.counts), match.rules)
    return {name: int(column[0]) for name, column in columns.items()}


def told(table, action, viewer):
    match = table._match
    before = np.frombuffer(match.state.tobytes(), GAME.state).view(np.recarray)[0]
    code = next(each for each in match.legal() if GAME.spell(each, match.rules) == action)
    table.play(action)
    return GAME.narrate(before, code, match.state, viewer, match.rules).text


def test_a_torpedo_is_spent_on_armour_and_the_ship_stays_unshown():
    table = position("submarine d3", "battleship d6, mine a8, guard b8", ARMOUR)
    assert told(table, "fire d3 d6", 0).endswith("at d6, but side 2’s unknown piece survives.")
    assert lost(table) == [{}, {}] and table.view(1)["pieces"]["d3"]["torpedoes"] == 1
    assert kinds(table, 1, "d6") == {"fort", "mine", "battleship"}
    assert counted(table)["torpedoes_withstood"] == 1
    assert kinds(play(table, "move d6 c6"), 1, "c6") == {"battleship"}


@pytest.mark.parametrize(
    ("target", "sinks_mines", "left"),
    [("d6", False, {"fort", "mine", "battleship"}), ("f5", True, {"fort", "battleship"})],
)
def test_a_mine_or_fort_that_outlives_a_torpedo_could_be_armoured(target, sinks_mines, left):
    north = "fort f5, mine d6, battleship a8, guard b8"
    table = position("submarine d3 f3", north, ARMOUR | {"torpedo.sinks_mines": sinks_mines})
    assert kinds(play(table, f"fire {target[0]}3 {target}"), 1, target) == left
    assert counted(table)["torpedoes_withstood"] == 0


@pytest.mark.parametrize(
    ("south", "attack"), [("nuclear_submarine d2", ["launch d2 d5"]), ("cruiser d4 d3", ["ask d4 d5", "join d3"])]
)
def test_armour_is_no_help_in_a_blast_or_a_fight(south, attack):
    assert lost(play(position(south, "battleship d5, guard a8", ARMOUR), *attack)) == [{}, {"battleship": 1}]


@pytest.mark.parametrize("asker", ["battleship", "minesweeper", "guard"])
def test_a_ship_that_explodes_takes_any_asker_with_it_and_nobody_joins(asker):
    table = position(f"{asker} d4 d3", "guard d5 d6", EXPLODES | ARMOUR)
    assert told(table, "ask d4 d5", 1).endswith("finds side 2’s guard. It blows up, and both are lost.")
    assert (lost(table), table.player, table.view(1)["fight"]) == ([{asker: 1}, {"guard": 1}], 2, None)
    assert (counted(table)["sunk_by_explosion"], counted(table)["fights"]) == (2, 0)


def test_an_explosion_of_the_last_two_ships_is_a_draw():
    result = play(position("cruiser d4", "guard d5", EXPLODES), "ask d4 d5").result
    assert (result["outcome"], result["reason"]) == ("draw", "fleet")


def test_it_fights_as_usual_when_it_asks():
    alone = play(position("guard d4 a2", "cruiser d5", EXPLODES), "ask d4 d5")
    together = play(position("guard d4 d3", "destroyer d5 a8", EXPLODES), "ask d4 d5", "join d3")
    assert (lost(alone), lost(together)) == ([{"guard": 1}, {}], [{}, {"destroyer": 1}])


def test_it_joins_an_attack_but_no_defence():
    table = position("cruiser d4, guard d3", "destroyer d5 c5, guard d6", EXPLODES | {"squadron.summing": "mixed"})
    assert offered(play(table, "ask d4 d5"), "join") == {"c5"}
    assert offered(play(table, "done"), "join") == {"d3"}


def test_a_torpedo_sinks_it_without_harm_to_the_ship_beside_it():
    assert lost(play(position("submarine d4", "guard d5 a8", EXPLODES), "fire d4 d5")) == [{}, {"guard": 1}]


def test_the_exhibits_and_metrics_tell_of_them_only_when_they_are_on():
    rules, new = resolve(NavalRules, ARMOUR | EXPLODES), {"kill_share.explosion", "used.armour"}
    assert {each.name for each in GAME.metrics(rules)} - {each.name for each in GAME.metrics(NavalRules())} == new
    fleets, match_ups = GAME.exhibits(rules)
    abilities = {row[0]: row[-1] for row in fleets.rows}
    assert "armour" in abilities["battleship"] and "blows up" in abilities["guard"]
    assert "against a guard that is asked" in match_ups.note
    assert "pieces.guard.armour" in GAME.dormant(rules) and "pieces.guard.explodes" not in GAME.dormant(rules)


def test_armour_without_torpedoes_is_warned_of():
    rules = resolve(NavalRules, ARMOUR | {"pieces.submarine.count": 0, "pieces.torpedo_boat.count": 0})
    assert rules.warnings() == ["Armour stops only torpedoes, and no ship has any. Set pieces.submarine.count."]
