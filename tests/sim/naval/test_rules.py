import pytest

import ballast
from ballast.sim.games.naval.kinds import STANDARD_PIECES
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.keys.overlay import resolve
from ballast.sim.keys.params import parameters

NO_SHIPS = {f"pieces.{kind}.count": 0 for kind in STANDARD_PIECES if kind not in ("fort", "mine")}


def test_the_defaults():
    rules = ballast.new_game("naval").rules
    pieces = rules.pop("pieces")
    assert rules == {
        "map": None,
        "first": None,
        "board": {"width": 20, "height": 15, "home_rows": 5},
        "sides": {},
        "squadron": {"summing": "same_type", "reach": "neighbours", "max_size": 5},
        "combat": {"losses": "group", "tie": "both", "direction": "any"},
        "turn": {"move_and_attack": True},
        "torpedo": {"range": 4, "sinks_mines": False},
        "missile": {"range": 4, "radius": 1, "destroys_fort": False},
        "flight": {"range": 6},
        "limits": {"turns": 3000, "quiet_turns": 300},
        "house": {"quiet_turns": None, "strait_turns": None, "strait_width": 4},
    }
    assert [fields["count"] for fields in pieces.values()] == [1, 6, 2, 4, 6, 6, 4, 5, 3, 0, 0, 0]
    assert [fields.get("power") for fields in pieces.values()] == [None, None, 27, 18, 12, 8, 5, 4, 3, 3, 3, 6]


def test_an_invented_ship_is_nothing_but_its_fields():
    assert ballast.new_game("naval", {"pieces.raft.count": 1}).rules["pieces"]["raft"] == {
        "armour": False, "explodes": False,
        "count": 1, "power": 1, "speed": 1, "torpedoes": 0, "missiles": 0, "flights": 0,
        "squadron": False, "sweeps": False, "tows": False,
    }  # fmt: skip


def test_written_out_rules_read_back():
    rules = ballast.new_game("naval", {"pieces.raft.count": 1, "sides": {2: {"pieces.guard.count": 1}}}).rules
    assert ballast.new_game("naval", rules).rules == rules


def test_the_rulings_are_marked():
    assert {each.key for each in parameters(NavalRules()) if each.kind.ruling} == {
        "squadron.reach", "squadron.max_size", "combat.tie", "combat.direction", "turn.move_and_attack",
        "torpedo.sinks_mines", "missile.destroys_fort",
    }  # fmt: skip


def test_a_sides_own_count_replaces_the_common_one():
    rules = resolve(NavalRules, {"sides.2.pieces.Cruiser.count": 7})
    assert (rules.fleet(0)["cruiser"], rules.fleet(1)["cruiser"], rules.is_even()) == (4, 7, False)
    assert resolve(NavalRules, {"sides.2.pieces.cruiser.count": 4}).is_even()


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"board.width": 33}, r"board.width cannot be 33.*2 to 32"),
        ({"board.home_rows": 8}, r"board.home_rows cannot be 8.*at most 7"),
        ({"board.width": 7}, r"does not fit.*37 pieces.*board.width 7.*at most 35"),
        ({"sides.2.pieces.guard.count": 70}, r"sides.2.pieces.*side 2 101 pieces.*at most 100"),
        ({"board.width": 32, "pieces.guard.count": 98}, r"129 pieces.*at most 128"),
        (NO_SHIPS, r"0 ships.*at least one"),
        ({f"pieces.new{n}.count": 1 for n in range(5)}, r"pieces.new4.*17 kinds.*at most 16"),
        ({"pieces.fort.count": 2}, r"pieces.fort.count cannot be 2.*only 1"),
        ({"sides.1.pieces.fort.count": 0}, r"sides.1.pieces.fort.count cannot be 0.*only 1"),
        ({"pieces.fort.power": 5}, r"pieces.fort.power.*has: count"),
        ({"pieces.mine.speed": 1}, r"pieces.mine.speed.*has: count"),
        ({"sides.1.pieces.cruser.count": 1}, r"sides.1.pieces.cruser.count.*Did you mean 'cruiser'"),
        ({"sides.1.pieces.cruiser.power": 1}, r"sides.1.pieces.cruiser.power"),
        ({"sides.3.pieces.cruiser.count": 1}, r"sides.3"),
        ({"pieces.guard.speed": 4}, r"pieces.guard.speed cannot be 4.*1 to 3"),
        ({"pieces.two words.count": 1}, r"one word"),
        ({"combat.tie": "attacker"}, r"combat.tie.*attacker_wins"),
    ],
)
def test_bad_rules_are_refused_with_the_cause(rules, message):
    with pytest.raises(ballast.InputError, match=message):
        ballast.new_game("naval", rules)


@pytest.mark.parametrize(
    ("rules", "words"),
    [
        ({"pieces.cruser.power": 20}, "Did you mean 'cruiser'?"),
        ({"pieces.carrier.flights": 5}, "pieces.carrier.count"),
        ({"missile.range": 5}, "no ship has missiles"),
        ({"flight.range": 5}, "no ship has flights"),
    ],
)
def test_a_change_that_can_have_no_effect_gets_a_warning(rules, words):
    (warning,) = resolve(NavalRules, rules).warnings()
    assert words in warning


def test_sensible_rules_get_no_warning():
    rules = {"pieces.guard.count": 0, "pieces.raft.power": 2, "sides.1.pieces.raft.count": 1}
    assert resolve(NavalRules, rules).warnings() == []
