"""The survey of a map, against a plain search and against play at the table."""

import re
from collections import Counter, defaultdict
from fractions import Fraction
from itertools import product

import numpy as np
import pytest
from scipy.sparse import csr_array
from scipy.sparse.csgraph import breadth_first_order, maximum_flow

from ballast.sim.games.partial_turn.game import GAME
from ballast.sim.games.partial_turn.survey import crossings
from ballast.sim.games.partial_turn.survey.words import percent
from ballast.sim.protocol import Heat
from tests.sim.partial_turn.positions import drawn, play, position
from tests.sim.partial_turn.surveys import OPEN, RIVER, Plain, faults, follow, random_keys, rules_of, told_shot


def test_distances_and_lanes_are_those_of_a_plain_search():
    seen = set()
    for seed in range(60):
        plain = Plain(random_keys(seed))
        survey = GAME.survey(plain.rules)
        for each in survey.distances:
            assert each.plays == plain.distance(each.side, each.rival), seed
            never = any(one.kind == "no_shot" and one.sides == (each.side, each.rival) for one in survey.faults)
            assert never == (each.plays is None)
            seen.add(each.plays)
        for side, overlay in enumerate(survey.overlays, 1):
            lane = {
                name
                for name, place in plain.places.items()
                if plain.signs[place] in ".^" and any(plain.hits((*place, way), plain.flag(side)) for way in range(4))
            }
            assert {cell for mark in overlay.marks if mark.shape == "area" for cell in mark.cells} == lane
    assert seen >= {None, 1, 2, 3, 4, 5, 6}


def test_no_route_avoids_its_crossings():
    checked = 0
    for seed in range(60):
        keys = random_keys(seed)
        for rival, overlay in enumerate(GAME.survey(rules_of(keys)).overlays, 1):
            for side, cells in re.findall(r"Side (\d) needs [^.]*\. All its routes pass ([^.]*)\.", overlay.note):
                plain = Plain(keys)
                plain.signs |= {plain.places[cell]: "~" for cell in re.findall(r"[a-z]\d", cells)}
                lane = {plain.places[cell] for cell in overlay.marks[0].cells}
                plain.hits = lambda pose, _, lane=lane: pose[:2] in lane
                assert plain.distance(int(side), rival) is None
                checked += 1
    assert checked > 20


def test_first_turn_shots_and_their_chances_are_those_of_every_hand():
    warned = 0
    for seed in range(60):
        keys = random_keys(seed)
        plain, found = Plain(keys), faults(keys)
        for side, rival in product(range(1, plain.rules.side_count() + 1), repeat=2):
            bases = [plain.placings(each) for each in range(1, plain.rules.side_count() + 1)]
            if side == rival or min(map(len, bases)) < 16:  # where a unit may have to stand in the way
                continue
            hands, turn = plain.hands(side), (keys["turn.max_cards"], plain.flag(rival))
            text = found.get(("first_turn", side, rival))
            assert bool(text) == any(plain.shoots(bases[side - 1], hand, *turn) for hand in hands), seed
            if text:
                cell, facing, *_ = told_shot(text)
                start = {(*plain.places[cell], "nesw".index(facing))}
                good = sum(count for hand, count in hands.items() if plain.shoots(start, hand, *turn))
                assert f" {percent(Fraction(good, hands.total()))} of opening hands" in text, seed
                warned += 1
    assert warned > 15


def test_every_shot_that_is_warned_of_can_be_played():
    played = Counter()
    for seed in range(24):
        keys = random_keys(seed, units=1 + seed % 3)
        for (kind, side, *rival), text in faults(keys).items():
            if kind == "first_turn":
                assert follow(keys | {"reinforcements": True}, side, text)["out"] == rival
            elif kind == "unsafe_base":
                target, shooter = re.search(r"To hit (\w+), side (\d)", text).groups()
                follow(keys, int(shooter), text, target)
            played[kind] += 1
    assert played["first_turn"] > 10 and played["unsafe_base"] > 10


def test_an_open_column_is_warned_of_with_the_cell_and_the_cards():
    (key, text), *others = faults({"map": OPEN}).items()
    assert (key, others) == (("first_turn", 1, 2), [])
    assert text == (
        "Side 1 can shoot side 2’s flag on its first turn. It places a unit on f2 facing west, then plays move3 to "
        "drive to c2, right1 to face north and fire from c2. From that placing, 34% of opening hands have such a "
        "shot, if no other unit is in the way."
    )
    assert follow({"map": OPEN, "reinforcements": True}, 1, text)["out"] == [2]


@pytest.mark.parametrize(
    ("keys", "warned"),
    [
        ({"turn.max_cards": 2}, False),
        ({"sides.1.turn.max_cards": 2}, False),
        ({"hand.opening": 2}, False),
        ({"hand.opening": 2, "hand.first_player": 3}, "first turn if it starts."),
        ({"hand.first_player": 2}, "first turn if it does not start."),
        ({"hand.first_player": 2, "first": 1}, False),
        ({"hand.opening": 3, "sides.1.opening_card": "move1"}, False),
        ({"hand.opening": 3, "sides.1.opening_card": "move5"}, "move5 to drive to c2"),
        ({"shot.range": 8}, False),
        ({"values.move": [2]}, False),
        ({"values.move": [2], "turn.max_cards": 4}, "move2 to drive to c2"),
        ({"deck.move": 1, "values.move": [2], "turn.max_cards": 4}, False),
        ({"deck.fire": 1, "sides.2.opening_card": "fire"}, False),
    ],
)
def test_a_first_turn_keeps_to_the_hand_the_allowance_and_the_copies(keys, warned):
    text = faults({"map": OPEN} | keys).get(("first_turn", 1, 2))
    assert warned in text if warned else text is None


def test_units_are_unsafe_only_if_too_few_cells_are_safe_from_a_side_that_plays_before():
    keys = {"map": drawn("2.# ..# ~#~ ..# 1.#"), "turn.max_cards": 1, "units": 3}
    assert "every cell of its base but b4 and b5 can be shot" in faults(keys)["unsafe_base", 2]
    assert not [key for key in faults(keys | {"units": 2}) if key[0] == "unsafe_base"]
    assert [key for key in faults(keys | {"first": 2}) if key[0] == "unsafe_base"] == [("unsafe_base", 1)]


def test_sides_that_cannot_meet_and_flags_that_cannot_be_shot_are_named():
    found = faults({"map": drawn(".2. ... ### ... .1.")})
    assert list(found) == [("apart", 1, 2), ("no_shot", 1, 2), ("no_shot", 2, 1)]
    assert "no way over field and forest" in found["apart", 1, 2] and "a5, b4 or c5" in found["no_shot", 1, 2]
    assert "the deck lacks the cards" in faults({"deck.move": 0})["apart", 1, 2]
    walled = faults({"map": drawn("2#. #.. ... ^^^ .^. .1."), "units": 1})
    assert walled["no_shot", 1, 2].endswith("no cell has a line of fire to it.")


def test_the_river_is_uneven_in_words():
    survey = GAME.survey(rules_of({"map": RIVER}))
    assert not survey.faults
    assert survey.remarks == (
        "Side 2 is nearer to a shot at the flag: it needs 4 cards (8 cells to drive and 1 turning card), "
        "and side 1 needs 5 (9 cells to drive and 1 turning card).",
        "Side 1’s flag lies more open: it can be shot from 5 cells outside its own base, against 3 for side 2.",
        "A race for the flags is decided on the nearest firing cells, which are c2, c9 and c10.",
        "Every route to a shot at a flag passes c7 or g7.",
    )


@pytest.mark.parametrize("name", ["proving-ground", "open-base", "siege", "three-way", "crossroads"])
def test_no_bundled_map_has_a_fault(name):
    assert not faults({"map": name})


def test_a_fourth_unit_on_three_way_must_stand_on_the_open_row():
    assert not faults({"map": "three-way", "units": 3})
    assert list(faults({"map": "three-way", "units": 4})) == [("unsafe_base", 2), ("unsafe_base", 3)]


def test_a_winning_shot_is_counted_on_the_cell_that_it_came_from():
    table = play(position("a1 n: fire fire", "a4 s, a5 s: fire", rules={"bonus.cards": 0}), "play fire", "fire a1")
    shots = table._match.tally.heat[Heat.WINNING_SHOTS]
    assert not shots.any()
    play(table, "play fire", "fire a1")
    assert shots[0, 0, 0] == shots.sum() == 1


def test_the_least_cut_is_the_one_that_scipy_finds():
    source, sink, cuts = crossings._SOURCE, crossings._SINK, 0
    nodes = [source, sink, *range(10)]
    for seed in range(100):
        generator = np.random.default_rng(seed)
        costs = generator.integers(1, 9, (12, 12), np.int32) * (generator.random((12, 12)) < 0.3)
        room = defaultdict(dict)
        for start, end in np.argwhere(costs):
            room[nodes[start]][nodes[end]] = int(costs[start, end])
        flow = maximum_flow(csr_array(costs), 0, 1)
        near = breadth_first_order(csr_array(costs) - flow.flow > 0, 0, return_predecessors=False)
        assert crossings._before_least_cut(room, 10) == {nodes[each] for each in near if flow.flow_value <= 10}
        cuts += 0 < flow.flow_value <= 10
    assert 20 < cuts < 90
