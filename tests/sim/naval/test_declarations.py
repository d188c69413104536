import numpy as np
import pytest
from hypothesis import given, settings

from ballast.sim.games.naval.game import GAME
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.keys.overlay import build, read_layer, resolve
from ballast.sim.protocol import NOBODY, Heat
from tests.sim.naval.generators import legal_rules
from tests.sim.naval.positions import play, position


def counted(table):
    match = table._match
    columns = GAME.counters(np.array([match.tally.counts], GAME.counts), match.rules)
    return {name: int(column[0]) for name, column in columns.items() if column[0] and "survived" not in name}


def test_a_fight_is_counted():
    table = play(position("cruiser c4 d4", "destroyer c5 d5, guard a8"), "ask c4 c5", "join d5", "join d4")
    assert counted(table) == {
        "asks": 1, "fights": 1, "fights_won_by_asker": 1, "squadrons": 2, "squadron_ships": 4,
        "sunk_by_fight": 2, "lost_destroyer": 2, "kills_cruiser": 2,
    }  # fmt: skip


@pytest.mark.parametrize(
    ("south", "action", "counts", "first_blood"),
    [
        ("submarine d4", "fire d4 d5", {"torpedoes_fired", "sunk_by_torpedo", "lost_guard", "kills_submarine"}, 0),
        ("minesweeper c4", "ask c4 c5", {"asks", "mines_swept", "lost_mine"}, 0),
        ("cruiser c4", "ask c4 c5", {"asks", "sunk_by_mine", "lost_mine", "lost_cruiser", "kills_mine"}, NOBODY),
        ("carrier c4", "scout c4 c5", {"flights_flown"}, NOBODY),
        (
            "nuclear_submarine e1",
            "launch e1 e5",
            {"missiles_launched", "sunk_by_missile", "lost_guard", "kills_nuclear_submarine"},
            0,
        ),
    ],
)
def test_each_attack_is_counted(south, action, counts, first_blood):
    table = play(position(south, "mine c5, guard d5 a8"), action)
    assert counted(table) == dict.fromkeys(counts, 1)
    assert (table._match.tally.contact_turn, table._match.tally.first_blood) == (1, first_blood)


def test_heat_and_standing_follow_the_pieces():
    match = play(position("cruiser c3, guard h1", "cruiser a8, guard c5"), "move c3 c4", "ask c4 c5")._match
    assert np.argwhere(match.tally.heat[Heat.LOSSES]).tolist() == [[1, 4, 2]]
    assert match.tally.heat[Heat.PRESENCE, 0].sum() == 4
    assert [GAME.standing(match.state.public, match.packed, side) for side in range(2)] == pytest.approx([1, 31 / 52])


def test_a_scene_hides_what_its_viewer_does_not_know_and_marks_a_fight():
    table = position("cruiser c4, guard h1, submarine a4", "guard c5 d5 a5")
    match = play(table, "fire a4 a5", "move d5 d6", "end", "move h1 g1", "end", "move d6 d5", "end", "ask c4 c5")._match
    above, north = (GAME.scene(match.state, viewer, match.rules) for viewer in (None, 1))
    assert {token.cell: token.sign for token in above.tokens if token.marked} == {"c4": "C", "c5": "G"}
    assert {token.cell: token.sign for token in north.tokens if token.side == 1} == {
        "a1": "?", "g1": "?", "a4": "S", "c4": "?",
    }  # fmt: skip
    assert north.notes == ("Side 2 has lost: guard ×1",)


def test_the_match_ups_count_ships_and_mark_ties():
    table = GAME.exhibits(NavalRules())[1]
    against = {row[0]: dict(zip(table.header, row, strict=True)) for row in table.rows}
    assert [against[kind]["battleship"] for kind in ("cruiser", "destroyer", "guard", "submarine")] == list("234–")
    assert against["cruiser"]["cruiser"] == "2 (=1)"


@settings(max_examples=25)
@given(legal_rules())
def test_the_declarations_fit_together_under_any_rules(given_rules):
    layer = read_layer(NavalRules, given_rules)
    rules = build(NavalRules, layer)
    columns = GAME.counters(np.zeros(1, GAME.counts), rules)
    metrics = GAME.metrics(rules)
    assert len({metric.name for metric in metrics}) == len(metrics)
    assert all({*metric.of, *metric.per} <= set(columns) for metric in metrics)
    assert all(len(row) == len(exhibit.header) for exhibit in GAME.exhibits(rules) for row in exhibit.rows)
    assert len(GAME.board(rules).rows) == rules.board.height
    for gift in [*GAME.gifts(rules, 1), *GAME.handicaps(rules, 1)]:
        richer = build(NavalRules, layer, read_layer(NavalRules, gift.changes))
        assert richer.fleet(0) == rules.fleet(0)
        assert sum(richer.fleet(1).values()) > sum(rules.fleet(1).values())


def test_the_counters_columns_do_not_depend_on_numbers():
    counts = np.zeros(1, GAME.counts)
    other = resolve(NavalRules, {"pieces.guard.count": 0, "pieces.carrier.count": 2})
    assert list(GAME.counters(counts, other)) == list(GAME.counters(counts, NavalRules()))
