"""What holds in every game under any legal rules, and at the limits that random rules seldom reach."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import ballast
from ballast.sim.compile.records import new_record, new_records
from ballast.sim.engine.compiled_match import Match
from ballast.sim.games.naval.game import GAME
from ballast.sim.games.naval.pieces import muster
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.games.naval.state import Phase, Verb
from ballast.sim.keys.overlay import resolve
from ballast.sim.protocol import NOBODY, split_action
from ballast.sim.streams import new_stream
from tests.playing import checksum
from tests.sim.naval.generators import legal_rules
from tests.sim.naval.positions import cells, largest_rules, lost, play, position

pytestmark = pytest.mark.bounds
SEEDS = st.integers(0, 2**32)


def positions(rules, seed, every):
    """A random game that favours no verb, at its end and at one decision in `every`."""
    chooser = random.Random(seed)
    match = Match(GAME, resolve(NavalRules, rules), 0, seed % 2)
    while match.player != NOBODY:
        actions = np.array(match.legal())
        assert len(np.unique(actions)) == len(actions) > 0
        if chooser.randrange(every) == 0:
            yield match
        verbs = actions >> 24
        match.apply(int(chooser.choice(actions[verbs == chooser.choice(np.unique(verbs))])))
    yield match


def view_of(match, state, side):
    return GAME.view(state.public, state.private[side], side, match.rules)


def assert_sound(match, state):
    """Both fleets are whole, and each piece is among the kinds that its enemy thinks possible."""
    views = [view_of(match, state, side) for side in range(2)]
    for side, view in enumerate(views):
        own = {cell: piece for cell, piece in view["pieces"].items() if piece["owner"] == side + 1}
        pieces = Counter(piece["kinds"][0] for piece in own.values()) + Counter(view["lost"][side])
        assert pieces == +Counter(match.rules.fleet(side))
        assert own.keys().isdisjoint(view.get("islands", ()))
        for cell, piece in own.items():
            assert piece["kinds"][0] in views[1 - side]["pieces"][cell]["kinds"]
            assert min(piece["torpedoes"], piece["missiles"], piece["flights"]) >= 0


def imagine(match, seed):
    state = new_record(GAME.state)
    GAME.sample(match.state.public, match.state.private[match.player], match.packed, new_stream(seed), state)
    return state


def is_set_up(match):
    return match.state.public.phase != Phase.SET_UP


@settings(max_examples=60)
@given(legal_rules(), SEEDS)
def test_pieces_are_conserved_knowledge_is_sound_and_games_end(rules, seed):
    for match in positions(rules, seed, every=10):
        if is_set_up(match):
            assert_sound(match, match.state)
    assert match.result()["turns"] <= rules["limits.turns"]


@settings(max_examples=20)
@given(legal_rules(), SEEDS)
def test_rolls_are_as_if_drawn_up_afresh(rules, seed):
    for match in filter(is_set_up, positions(rules, seed, every=10)):
        afresh = new_records(GAME.state, 1)
        afresh[0] = match.state
        for side in range(2):
            muster(afresh[0].public.fleets[side], afresh[0].private[side], match.packed, side)
        assert afresh[0].private.tobytes() == match.state.private.tobytes()


@settings(max_examples=60)
@given(legal_rules(), SEEDS)
def test_a_sample_agrees_with_the_view(rules, seed):
    for match in positions(rules, seed, every=10):
        if match.player != NOBODY:
            state, side = imagine(match, seed), match.player
            assert state.public.tobytes() == match.state.public.tobytes()
            assert state.private[side].tobytes() == match.state.private[side].tobytes()
            if is_set_up(match):
                assert_sound(match, state)


@settings(max_examples=60)
@given(legal_rules(), SEEDS)
def test_what_a_side_cannot_see_changes_neither_its_actions_nor_its_view(rules, seed):
    for match in positions(rules, seed, every=10):
        if match.player == NOBODY or not is_set_up(match):
            continue
        twin, side = Match(GAME, match.rules, 0, 0), match.player
        GAME.sample(match.state.public, match.state.private[side], match.packed, new_stream(seed), twin.state)
        assert twin.legal() == match.legal()
        assert view_of(twin, twin.state, side) == view_of(match, match.state, side)


@settings(max_examples=40)
@given(legal_rules(), SEEDS)
def test_a_move_tells_the_same_whichever_kind_made_it(rules, seed):
    for match in positions(rules, seed, every=10):
        if match.player == NOBODY or match.state.public.phase != Phase.TURN:
            continue
        mover, twins = match.player, [Match(GAME, match.rules, 0, 0) for _ in range(2)]
        watched = np.frombuffer(bytearray(match.state.public.tobytes()), GAME.state["public"]).view(np.recarray)[0]
        watched.status.player = 1 - mover
        for index, twin in enumerate(twins):
            GAME.sample(watched, match.state.private[1 - mover], match.packed, new_stream(seed + index), twin.state)
            twin.status.player = mover
        for action in sorted(set(twins[0].legal()) & set(twins[1].legal()))[:1]:
            if split_action(action)[0] == Verb.MOVE:
                for twin in twins:
                    twin.apply(action)
                    if twin.state.public.phase == Phase.AFTER_MOVE:
                        twin.apply(twin.legal()[-1])
                assert twins[0].state.public.tobytes() == twins[1].state.public.tobytes()


def test_samples_deal_every_fleet_that_fits_about_equally_often():
    table = play(position("guard a2", "mine a8, guard b8, cruiser c8", first=2), "move b8 b7")
    match = table._match
    deals = Counter(imagine(match, seed).private[1].kind[:4].tobytes() for seed in range(1200))
    assert len(deals) == 12  # two ships for the piece that moved, times six orders of the rest
    assert all(65 < count < 135 for count in deals.values())


def test_sampling_finds_the_one_fleet_that_fits_overlapping_sets():
    rules = {
        "pieces.guard.torpedoes": 1, "pieces.cruiser.torpedoes": 1, "pieces.cruiser.flights": 1,
        "pieces.destroyer.flights": 1, "torpedo.range": 5,
    }  # fmt: skip
    table = position("mine d3, minesweeper h1", "guard d5, cruiser c5, destroyer b5", rules, first=2)
    play(table, "fire d5 d3", "move h1 g1", "scout c5 d3", "move g1 h1", "scout b5 d3")
    for seed in range(50):
        state = imagine(table._match, seed)
        assert view_of(table._match, state, 1)["pieces"]["d5"]["kinds"] == ["guard"]
        assert_sound(table._match, state)


def test_samples_are_even_when_a_piece_that_outlived_a_torpedo_may_be_armoured():
    north = "mine d6, battleship a8, guard b8 c8"
    table = position("submarine d3, minesweeper h1", north, {"pieces.battleship.armour": True})
    play(table, "fire d3 d6", "move a8 a7", "move h1 g1", "end", "move b8 b7")
    match = table._match
    hit = [view_of(match, imagine(match, seed), 1)["pieces"]["d6"]["kinds"][0] for seed in range(1400)]
    # Of the 14 fleets that fit, 6 have the fort there, 6 the mine and 2 the battleship.
    assert Counter(hit) == pytest.approx({"fort": 600, "mine": 600, "battleship": 200}, abs=60)


@pytest.mark.parametrize("rules", [NavalRules(), NavalRules(map="archipelago")], ids=["open sea", "islands"])
def test_a_sample_during_set_up_can_be_played_on(rules):
    match = Match(GAME, rules, 0, 0)
    while match.player == 0:
        match.apply(match.legal()[0])
    twins = [Match(GAME, rules, 0, 0) for _ in range(2)]
    for seed, twin in enumerate(twins):
        GAME.sample(match.state.public, match.state.private[1], match.packed, new_stream(seed), twin.state)
        while not is_set_up(twin):
            twin.apply(twin.legal()[0])
        assert_sound(twin, twin.state)
    assert twins[0].state.public.tobytes() != twins[1].state.public.tobytes()


def largest_game(south, north):
    table = ballast.new_game("naval", largest_rules())
    for fort, *ships in (south, north):
        play(table, f"place fort {fort}", *(f"place leviathan {cell}" for cell in ships))
    return table


def test_the_longest_action_lists_fit():
    spread = [sorted(cells(range(0, 32, 2), rows)) for rows in (range(0, 16, 2), range(17, 32, 2))]
    table = largest_game(*spread)
    verbs = Counter(action.split()[0] for action in table.legal())
    assert (verbs["scout"], verbs["launch"]) == (127 * 128, 127 * 62)
    assert 25_000 < len(table._match.legal()) == verbs.total() < GAME.max_actions


def test_two_whole_fleets_can_fight_as_two_chains():
    south, north = (sorted(cells(range(32), rows)) for rows in (range(12, 16), range(16, 20)))
    table = largest_game(south, north[::-1])
    table.play("ask c16 c17")
    while table.result is None:
        table.play(table.legal()[0])
    assert lost(table) == [{"leviathan": 127}] * 2
    assert table.result["outcome"] == "draw"


def test_random_play_has_not_changed():
    assert checksum("naval", ["random"], 40) == "068e1a11122e2cf6"
