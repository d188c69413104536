"""The bots with U-turn cards and shield cards, each in a position where knowing the card decides the turn."""

from math import comb

import numpy as np
import pytest

from ballast.sim.games.partial_turn.cards import SHIELD_CARD, UTURN_CARD
from ballast.strategies.partial_turn.guide import evaluate
from ballast.strategies.partial_turn.odds import chance_to_hold_two
from tests.playing import play, win_share
from tests.sim.partial_turn.test_extra_cards import shielded
from tests.strategies.partial_turn.scenes import cells_of, scene, turn_of
from tests.strategies.partial_turn.test_heuristic import FAR_OFF, HOME, wins

GAME = "partial-turn"
BOTS = ["heuristic", "rusher", "hunter", "camper", "search:budget=300"]
UTURNS, SHIELDS = {"deck.uturn": 4}, {"deck.shield": 4, "deck.fire": 10}
LANE = "1.^......2"  # only b1 is out of a shot from the east
ALONE = {"units": 1}


@pytest.mark.parametrize("bot", BOTS)
def test_it_backs_into_range_and_makes_a_u_turn_to_shoot(bot):
    rules = UTURNS | ALONE | {"shot.range": 2}
    assert wins(scene("b1 w", "h1 n", hand="move4 uturn fire left1", rows="1.......2", rules=rules), bot)


def test_it_knows_the_way_to_a_flag_when_only_a_u_turn_can_aim_at_it():
    rules = UTURNS | ALONE | {"deck.left": 0, "deck.right": 0}
    table = scene("c9 w", "b2 n", hand="uturn", rules=rules, discards="fire " * 18)
    assert turn_of(table) == ["play uturn", "turn c9", "end"]


@pytest.mark.parametrize(("discards", "hides"), [("", True), ("uturn " * 4, False)])
def test_it_fears_a_unit_that_faces_away_only_while_a_u_turn_is_unseen(discards, hides):
    rules = UTURNS | ALONE | {"deck.left": 0, "deck.right": 0, "values.move": [2]}
    table = scene("d1 e", "h1 e", hand="move2", rows=LANE, rules=rules, discards=discards)
    turn_of(table)
    assert (cells_of(table, 1) == {"b1"}) == hides


@pytest.mark.parametrize(("hand", "thrown"), [("uturn left1 left1", "left1"), ("uturn left2 right2", "uturn")])
def test_it_keeps_a_u_turn_only_if_its_other_cards_cannot_turn_half_round(hand, thrown):
    table = scene(f"{HOME}, c2 n", FAR_OFF, hand=hand, rules=UTURNS | {"turn.max_cards": 1})
    assert turn_of(table, "heuristic:forbid=turn") == [f"play {thrown}", "end"]


@pytest.mark.parametrize("bot", BOTS)
@pytest.mark.parametrize("column", "ac")
def test_it_shields_the_unit_that_is_under_the_gun(bot, column):
    table = scene("a2 n, c2 n", f"{column}4 s, {column}5 s", hand="shield", rows=".2. .#. .#. .#. .1.", rules=SHIELDS)
    turn_of(table, bot)
    assert shielded(table) == {f"{column}2"}


def test_it_drives_and_then_shields_the_unit_where_it_stops():
    table = scene("c7 e", "g4 n", hand="move2 left1 shield", rules=SHIELDS | ALONE, discards="fire " * 9)
    assert turn_of(table, "rusher")[-3:] == ["play shield", "shield c9", "end"]


@pytest.mark.parametrize(
    ("own", "fires_gone", "hides"), [("d1 e", 9, True), ("d1 e shield", 9, False), ("d1 e shield", 0, True)]
)
def test_behind_a_shield_it_fears_only_two_fire_cards(own, fires_gone, hides):
    table = scene(own, "h1 w", hand="move2", rows=LANE, rules=SHIELDS | ALONE, discards="fire " * fires_gone)
    turn_of(table)
    assert (cells_of(table, 1) == {"b1"}) == hides


@pytest.mark.parametrize("bot", BOTS)
def test_it_saves_two_cards_of_its_turn_for_a_shielded_unit(bot):
    table = scene("c3 n", "f5 n shield", hand="move2 right1 fire fire", rules=SHIELDS | ALONE | {"turn.max_cards": 4})
    assert wins(table, bot)


def test_it_does_not_take_one_shot_at_a_shielded_last_unit_for_a_win():
    table = scene("d1 e", "h1 w shield", hand="move2 fire", rows=LANE, rules=SHIELDS | ALONE | {"turn.max_cards": 1})
    turn_of(table)
    assert cells_of(table, 1) == {"b1"}


@pytest.mark.parametrize(("rivals", "left"), [("c7 e shield, e7 e", "c7"), ("c7 e, e7 e shield", "e7")])
def test_with_one_shot_it_takes_the_unit_that_has_no_shield(rivals, left):
    table = scene("c3 n, e3 n", rivals, hand="fire", rules=SHIELDS | {"bonus.cards": 0})
    turn_of(table)
    assert cells_of(table, 2) == shielded(table) == {left}


@pytest.mark.parametrize(
    ("rivals", "cells"), [("f9 n shield, h7 e", {"c8", "h4"}), ("f9 n, h7 e shield", {"c9", "g4"})]
)
def test_of_two_like_lanes_to_a_flag_it_enters_the_one_that_no_shield_closes(rivals, cells):
    rows = ".......2" + " ........" * 7 + " 1......."
    for seed in range(6):
        table = scene("c8 n, g4 e", rivals, hand="move1 fire", rows=rows, rules=SHIELDS, discards="fire " * 9)
        turn_of(table, seed=seed)
        assert cells_of(table, 1) == cells


@pytest.mark.parametrize(("rivals", "kept"), [(FAR_OFF, 1), (f"{FAR_OFF} shield", 2)])
def test_it_keeps_a_second_fire_card_for_a_rivals_shield(rivals, kept):
    rules = SHIELDS | {"turn.max_cards": 1, "turn.draw": 0}
    table = scene(f"{HOME}, c2 n", rivals, hand="fire fire left1", rules=rules)
    turn_of(table, "heuristic:forbid=turn")
    assert table.view(1)["hand"].count("fire") == kept


def test_it_throws_away_a_shield_card_that_no_unit_needs():
    table = scene(f"{HOME} shield, c2 n shield", FAR_OFF, hand="shield fire", rules=SHIELDS)
    assert turn_of(table) == ["play shield", "end"]


def test_search_counts_a_shield_above_its_card_and_the_card_above_none():
    def chances(own, hand):
        match = scene(own, FAR_OFF, hand=hand, rules=SHIELDS)._match
        match.state.private[1].hand[:] = 0
        return evaluate(match.state, match.packed, 0)

    assert chances(f"{HOME} shield", "fire") > chances(HOME, "shield") > chances(HOME, "fire")


@pytest.mark.parametrize(("wanted", "others", "hand"), [(10, 25, 5), (1, 9, 5), (2, 0, 2), (3, 1, 3), (5, 5, 1)])
def test_the_chance_of_two_fire_cards_is_hypergeometric(wanted, others, hand):
    ways = sum(comb(wanted, held) * comb(others, hand - held) for held in range(2, hand + 1))
    chance = chance_to_hold_two(np.array([wanted, others], np.int16), 0, hand, 1.0)
    assert chance == pytest.approx(ways / comb(wanted + others, hand))


def test_it_uses_most_of_the_extra_cards_that_it_plays_and_needs_its_shields():
    counts = play(GAME, ["heuristic"], 100, UTURNS | {"deck.shield": 4})[0]["counts"]
    for card in (UTURN_CARD, SHIELD_CARD):
        assert counts["used"][:, card].sum() > 0.6 * counts["played"][:, card].sum() > 100
    assert win_share(GAME, ["heuristic", "heuristic:forbid=shield"], 200, {"deck.shield": 4}) > 0.65
