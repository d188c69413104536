"""How the bots play for our house rules."""

import pytest

from ballast.strategies.partial_turn.guide import evaluate
from tests.playing import checksum, win_share
from tests.strategies.partial_turn.scenes import cells_of, scene, turn_of

HILL = {"house.hill": 10}  # on d5 and e5 of the yard, and side 2 holds it
FAR_OFF = "g8 n, g9 e"
ALL_IN = "hill=9,climb=9,contest=90,garrison=9,watch=9,settle=1,ground=9,desperation=90"


def test_their_options_do_nothing_while_the_rules_are_off():
    assert checksum("partial-turn", [f"heuristic:{ALL_IN}"], 40) == checksum("partial-turn", ["heuristic"], 40)


@pytest.mark.parametrize("spec", ["heuristic", "rusher", "hunter", "search:budget=2000"])
def test_it_takes_the_hill(spec):
    table = scene("a5 e, b2 n", FAR_OFF, hand="move3", rules=HILL, discards="fire " * 10)
    turn_of(table, spec)
    assert table.view(1)["holder"] == 1


def test_one_unit_on_the_hill_is_enough():
    table = scene("c5 e, f5 w", FAR_OFF, hand="move2", rules=HILL)
    turn_of(table, "heuristic:climb=0")
    assert len(cells_of(table, 1) & {"d5", "e5"}) == 1


def test_of_two_enemies_it_shoots_the_one_on_the_hill():
    for rules, left in (({}, {"d5"}), (HILL, {"f2"})):
        table = scene("a5 e, c2 e", "d5 n, f2 s", hand="fire", rules=rules | {"bonus.cards": 0})
        turn_of(table)
        assert cells_of(table, 2) == left


@pytest.mark.parametrize(("rivals_turns", "holder"), [(0, 2), (9, 1)])
def test_it_stakes_its_last_unit_on_the_hill_only_when_the_holder_is_about_to_win(rivals_turns, holder):
    table = scene("a5 e", "d9 s, g9 e", hand="move3", rules=HILL)
    table._match.state.public.claims[1].hill_turns = rivals_turns
    turn_of(table)
    assert table.view(1)["holder"] == holder


def test_it_steps_into_a_shot_for_the_last_turn_that_it_needs():
    table = scene("a5 e", "d9 s, g9 e", hand="move3", rules=HILL)
    table._match.state.public.claims[0].hill_turns = 9
    turn_of(table)
    assert (table.result["winner"], table.result["reason"]) == (1, "hill")


@pytest.mark.parametrize("rules", [HILL, {"house.passes": 2}])
def test_sitting_at_home_loses(rules):
    assert win_share("partial-turn", ["heuristic", "camper"], 100, rules) > 0.75


@pytest.mark.parametrize("rules", [HILL, {"house.passes": 1}])
def test_search_favours_the_side_that_a_house_rule_has_winning(rules):
    matches = [
        scene("b2 n, c2 n", FAR_OFF, hand="fire", rules=keys, discards="fire " * 5)._match for keys in ({}, rules)
    ]
    without, under = (evaluate(match.state, match.packed, 1) for match in matches)
    assert under > without
