"""The U-turn card and the shield card, and that they show nowhere while the deck has none."""

import pytest

import ballast
from ballast.experiments.results.carrying_out import plan
from ballast.experiments.studies.reading import read_study
from ballast.sim.engine.narration import apply_and_tell
from ballast.sim.games.partial_turn.cards import CARD_NAMES
from ballast.sim.games.partial_turn.game import GAME
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.keys.overlay import resolve
from ballast.sim.protocol import Heat
from tests.sim.partial_turn.positions import SQUARE, offered, play, position, seen, set_up, units
from tests.sim.partial_turn.test_declarations import counted
from tests.sim.partial_turn.test_rules import deck, suits

BOTH = {"deck.uturn": 3, "deck.shield": 5}


def shielded(table):
    return {cell for cell, unit in table.view(1)["units"].items() if unit["shield"]}


def behind_a_shield(hand="fire fire", others="", rules=None):
    """Side 2 is to play, and its unit on a4 faces a shielded one on a2."""
    table = position(f"a2 n{others}: shield", f"a4 s: {hand}", pile="fire " * 6, rules=rules)
    return play(table, "play shield", "shield a2", "end")


def told(table, text):
    match = table._match
    action = next(each for each in match.legal() if GAME.spell(each, match.rules) == text)
    return apply_and_tell(match, action, [None])[0].text


def test_extra_cards_come_out_of_the_decks_size():
    assert (deck(BOTH)["uturn"], deck(BOTH)["shield"], suits(BOTH)) == (3, 5, [8, 8, 8, 8])


def test_extra_cards_that_are_counted_by_name_or_beside_all_four_types_come_on_top():
    assert (deck({"deck.size": 32, "deck.cards.uturn": 2}) - deck({"deck.size": 32})) == {"uturn": 2}
    assert deck({f"deck.{suit}": 4 for suit in ("move", "left", "right", "fire", "shield")}).total() == 20


@pytest.mark.parametrize(
    ("rules", "message"),
    [
        ({"deck.shield": 41}, "^deck.shield cannot be 41: that is more than deck.size"),
        ({"deck.fire": 30, "deck.uturn": 11}, r"^deck.fire \+ deck.uturn cannot be 41"),
        ({"deck.uturn": 401}, "from 0 to 400"),
        ({"sides.1.opening_card": "shield"}, "no such card to spare"),
    ],
)
def test_bad_counts_are_refused_with_the_cause(rules, message):
    with pytest.raises(ValueError, match=message):
        ballast.new_game("partial-turn", rules)


@pytest.mark.parametrize("card", ["uturn", "shield"])
def test_an_extra_card_can_be_an_opening_card(card):
    rules = {f"deck.{card}": 1, "sides.2.opening_card": card}
    assert all(card in set_up(rules, seed).view(2)["hand"] for seed in range(5))


@pytest.mark.parametrize(("facing", "then"), ["ns", "ew", "sn", "we"])
def test_a_u_turn_turns_one_unit_half_round(facing, then):
    table = play(position(f"a1 {facing}, c1 n: uturn", "a6 n: left1"), "play uturn")
    assert set(table.legal()) == {"turn a1", "turn c1", "end"}
    assert units(play(table, "turn a1")) == {"a1": f"1{then}", "c1": "1n", "a6": "2n"}
    assert table.legal() == ["end"]


def test_a_shield_card_shields_one_of_the_sides_own_units_that_has_none():
    table = play(position("a1 n, c1 n: shield shield shield", "a6 n: left1"), "play shield")
    assert set(table.legal()) == {"shield a1", "shield c1", "play shield", "end"}
    assert not offered(play(table, "shield a1"), "shield")
    assert offered(play(table, "play shield"), "shield") == {"c1"}
    assert not offered(play(table, "shield c1", "play shield"), "shield")
    assert shielded(table) == {"a1", "c1"}


def test_a_shield_goes_with_its_unit_and_does_not_hinder_it():
    table = position("a1 n: shield move1 fire", "a4 s, c6 s: left1")
    play(table, "play shield", "shield a1", "play move1", "forward a1", "play fire", "fire a2")
    assert (shielded(table), set(units(table))) == ({"a2"}, {"a2", "c6"})


def test_a_shot_takes_the_shield_and_pays_no_bonus():
    table = play(behind_a_shield(), "play fire", "fire a4")
    assert (units(table), shielded(table)) == ({"a2": "1n", "a4": "2s"}, set())
    assert (table.view(2)["hand"], *seen(table, "cards_left")) == (["fire"], 2)
    tally = table._match.tally
    assert (tally.contact_turn, tally.heat[Heat.LOSSES].sum()) == (2, 0)
    assert counted(table) == {"played_shield": 1, "played_fire": 1, "shields_raised": 1, "shields_hit": 1}


def test_a_second_shot_destroys_the_unit_and_pays():
    table = play(behind_a_shield(others=", c1 n"), "play fire", "fire a4", "play fire", "fire a4")
    assert (set(units(table)), len(table.view(2)["hand"])) == ({"a4", "c1"}, 3)


def test_a_shield_stops_the_shot_for_those_behind_it():
    assert set(units(play(behind_a_shield(others=", a1 n"), "play fire", "fire a4"))) == {"a1", "a2", "a4"}


def test_a_shield_does_not_guard_the_flag():
    table = play(position("a2 n: shield", "b4 s: fire"), "play shield", "shield a2", "end", "play fire", "fire b4")
    assert (table.result["winner"], table.result["reason"]) == (2, "flag")


def test_a_unit_comes_back_without_a_shield_and_can_be_given_one_at_once():
    table = position("a2 n: shield shield fire", "a4 s: fire fire", rules={"reinforcements": True, "bonus.cards": 0})
    play(table, "play shield", "shield a2", "end", "play fire", "fire a4", "play fire", "fire a4", "end")
    assert not shielded(play(table, "play fire", "reinforce c1 n"))
    assert shielded(play(table, "play shield", "shield c1")) == {"c1"}


def test_a_side_that_goes_out_takes_its_shields_along():
    table = position("a1 n: shield", "b4 s: fire", "f6 n: left1", "f1 n: left1", rows=SQUARE)
    play(table, "play shield", "shield a1", "end", "play fire", "fire b4")
    assert "a1" not in units(table)
    assert not table._match.state.public.units["has_shield"].any()


def test_the_new_actions_are_told_and_shown():
    table = position("a2 n: shield uturn", "a4 s: fire")
    assert told(table, "play uturn") == "Side 1 plays a U-turn card."
    assert told(table, "turn a2") == "Side 1’s unit on a2 turns half round to face south."
    assert told(play(table, "play shield"), "shield a2") == "Side 1’s unit on a2 raises a shield."
    scene = GAME.scene(table._match.state, 1, table._match.rules)
    assert {each.cell: each.sign for each in scene.tokens if each.facing} == {"a2": "1S", "a4": "2"}
    assert "With a shield (S): a2." in scene.notes
    shot = told(play(table, "end", "play fire"), "fire a4")
    assert shot == "Side 2’s unit on a4 shoots the shield off side 1’s unit on a2."


def declared(rules):
    rules = resolve(PartialTurnRules, rules)
    parts = GAME.metrics(rules), GAME.gifts(rules, 0), GAME.cards(rules).cards
    return {each.name for part in parts for each in part} | {row[0] for row in GAME.exhibits(rules)[0].rows}


def test_only_a_deck_that_has_the_cards_declares_anything_of_them():
    assert not any("uturn" in name or "shield" in name for name in declared({}))
    assert declared(BOTH) - declared({}) == {
        "uturn", "played.uturn", "discarded.uturn",
        "shield", "played.shield", "discarded.shield", "shields.raised", "shields.hit",
    }  # fmt: skip
    assert all("shield" not in unit for unit in set_up().view(1)["units"].values())
    assert set(GAME.dormant(PartialTurnRules())) == {"deck.uturn", "deck.shield", "shield"}
    assert GAME.dormant(resolve(PartialTurnRules, {"deck.cards.shield": 1})) == ["deck.uturn"]


def test_the_released_cards_and_verbs_keep_the_numbers_that_trained_bots_know():
    assert [CARD_NAMES.index(name) for name in ("move1", "left1", "right1", "fire")] == [0, 9, 18, 27]
    assert GAME.verbs[:8] == ("place", "play", "forward", "back", "turn", "fire", "reinforce", "end")


@pytest.mark.parametrize(("rules", "is_measured"), [({}, False), ({"deck.shield": 1}, True)])
def test_an_audit_forbids_shielding_only_where_the_deck_has_a_shield(rules, is_measured):
    audit = plan(read_study({"game": "partial-turn", "kind": "audit", "rules": rules}))
    assert ("reliance.shield" in audit.probes.all()) == is_measured
