"""What the game tells studies and reports: counters, metrics, gifts and scenes."""

import numpy as np
from hypothesis import given, settings

from ballast.sim.games.partial_turn.game import GAME
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.keys.overlay import build, read_layer
from ballast.sim.protocol import Heat
from tests.sim.partial_turn.generators import legal_rules
from tests.sim.partial_turn.positions import play, position


def counted(table):
    match = table._match
    columns = GAME.counters(np.array([match.tally.counts], GAME.counts), match.rules)
    return {name: int(column[0]) for name, column in columns.items() if column[0]}


def test_cards_played_cards_discarded_and_points_wasted_are_counted():
    table = play(position("c1 n: move3 left2 fire", "a6 n: left1"), "play move3", "forward c1", "play left2")
    assert counted(play(table, "play fire")) == {
        "played_move3": 1, "move_points": 3, "move_points_wasted": 2,
        "played_left2": 1, "discarded_left2": 1, "turn_points": 2, "turn_points_wasted": 2,
        "played_fire": 1, "discarded_fire": 1,
    }  # fmt: skip


def test_kills_chains_and_reinforcements_are_counted():
    table = position("a1 n: fire", "a4 s, a5 s: fire", pile="fire " * 9, rules={"reinforcements": True})
    play(table, "play fire", "fire a1", "play fire", "fire a1", "end", "play fire", "reinforce c6 s")
    assert counted(table) == {"played_fire": 3, "kills": 2, "chained_kills": 1, "reinforcements": 1}
    assert (table._match.tally.contact_turn, table._match.tally.first_blood) == (1, 0)


def test_heat_and_standing_follow_the_units():
    table = position("a1 n, c1 n: fire move1", "a4 s, c6 s: fire")
    match = play(table, "play move1", "forward a1", "play fire", "fire a2")._match
    assert np.argwhere(match.tally.heat[Heat.LOSSES]).tolist() == [[1, 3, 0]]
    assert np.argwhere(match.tally.heat[Heat.PRESENCE, 0]).tolist() == [[0, 0], [0, 2], [1, 0]]
    assert [GAME.standing(match.state.public, match.packed, side) for side in range(2)] == [0.6, 0.4]


def test_a_scene_shows_only_its_viewers_hand():
    match = position("a1 n: fire move1", "a4 s: left1")._match
    assert GAME.scene(match.state, 1, match.rules).notes[:2] == ("Side 1 holds 2 cards.", "Side 2 holds left1.")
    above = GAME.scene(match.state, None, match.rules)
    assert above.notes[0] == "Side 1 holds fire, move1."
    assert {token.cell for token in above.tokens} == {"a1", "a4", "b2", "b5"}


def test_every_card_of_the_deck_is_a_gift():
    gifts = GAME.gifts(PartialTurnRules(), 1)
    assert len(gifts) == 12
    assert gifts[-1].changes == {"sides.2.opening_card": "fire"}


@settings(max_examples=40)
@given(legal_rules())
def test_the_declarations_fit_together_under_any_rules(given_rules):
    layer = read_layer(PartialTurnRules, given_rules)
    rules = build(PartialTurnRules, layer)
    columns = GAME.counters(np.zeros(1, GAME.counts), rules)
    metrics = GAME.metrics(rules)
    assert len({metric.name for metric in metrics}) == len(metrics)
    assert all({*metric.of, *metric.per} <= set(columns) for metric in metrics)
    assert all(len(row) == len(exhibit.header) for exhibit in GAME.exhibits(rules) for row in exhibit.rows)
    for gift in [*GAME.gifts(rules, 1), *GAME.handicaps(rules, 1)]:
        richer = build(PartialTurnRules, layer, read_layer(PartialTurnRules, gift.changes))
        assert richer.terms()[0] == rules.terms()[0]
        assert richer.terms()[1] != rules.terms()[1]
