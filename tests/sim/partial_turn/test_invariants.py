"""What holds in every game under any legal rules, and at the limits that random rules seldom reach."""

import random
from collections import Counter

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ballast.sim.engine.compiled_match import Match
from ballast.sim.games.partial_turn.cards import CARD_NAMES, FIRE_CARD, SHIELD_CARD
from ballast.sim.games.partial_turn.game import GAME
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.games.partial_turn.state import NO_UNIT
from ballast.sim.keys.overlay import resolve
from ballast.sim.protocol import NOBODY
from ballast.sim.streams import new_stream
from tests.playing import checksum
from tests.sim.partial_turn.generators import legal_rules
from tests.sim.partial_turn.positions import play, position, seen

pytestmark = pytest.mark.bounds
SEEDS = st.integers(0, 2**32)


def positions(rules, seed, every):
    """A random game that favours no verb, at its end and at one decision in `every`."""
    chooser, resolved = random.Random(seed), resolve(PartialTurnRules, rules)
    match = Match(GAME, resolved, seed, seed % resolved.side_count())
    while match.player != NOBODY:
        actions = match.legal()
        assert len(set(actions)) == len(actions) > 0
        if chooser.randrange(every) == 0:
            yield match
        verb = chooser.choice(sorted({action >> 24 for action in actions}))
        match.apply(chooser.choice([action for action in actions if action >> 24 == verb]))
    yield match


def view_of(match, side):
    return GAME.view(match.state.public, match.state.private[side], side, match.rules)


def twin_of(match, seed):
    """The same game as its player sees it, with all else dealt afresh."""
    twin = Match(GAME, match.rules, seed, 0)
    GAME.sample(match.state.public, match.state.private[match.player], match.packed, new_stream(seed), twin.state)
    return twin


def assert_cards_are_conserved(match):
    view = view_of(match, 0)
    hands = [view_of(match, side)["hand"] for side in range(match.rules.side_count())]
    deck = [CARD_NAMES[card] for card in match.state.hidden.deck[: view["deck_size"]]]
    cards = Counter(card for pile in (*hands, deck, view["discards"]) for card in pile)
    assert [cards[name] for name in CARD_NAMES] == match.rules.copies()
    assert [len(hand) for hand in hands] == view["hand_sizes"]


def assert_units_are_conserved(match):
    view, public, counts = view_of(match, 0), match.state.public, match.tally.counts
    owners = Counter(unit["owner"] for unit in view["units"].values())
    missing = [own.units - owners[side] for side, own in enumerate(match.rules.terms(), 1)]
    assert min(missing) >= 0
    assert not any(owners[side] for side in view["out"])
    assert np.count_nonzero(public.occupant != NO_UNIT) == owners.total()
    accounted = public.sides["to_place"].sum() + counts["kills"] - counts["reinforcements"]
    assert sum(missing) >= accounted if counts["flags_shot"] else sum(missing) == accounted


def assert_shields_are_conserved(match):
    """Only the loss of its side's flag takes a shield away without a shot at it."""
    counts, worn = match.tally.counts, sum(unit.get("shield", 0) for unit in view_of(match, 0)["units"].values())
    assert worn == match.state.public.units["has_shield"].sum()
    left = counts["used"][SHIELD_CARD] - counts["shields_hit"]
    assert worn <= left if counts["flags_shot"] else worn == left


@settings(max_examples=60)
@given(legal_rules(), SEEDS)
def test_units_and_cards_are_conserved_and_games_end(rules, seed):
    for match in positions(rules, seed, every=15):
        assert_cards_are_conserved(match)
        assert_units_are_conserved(match)
        assert_shields_are_conserved(match)
    assert 0 < match.result()["turns"] <= rules["limits.turns"]


@settings(max_examples=40)
@given(legal_rules(), SEEDS)
def test_a_sample_is_a_whole_game_with_the_same_view_and_actions(rules, seed):
    for match in positions(rules, seed, every=15):
        if match.player != NOBODY:
            twin = twin_of(match, seed)
            assert_cards_are_conserved(twin)
            assert twin.legal() == match.legal()
            assert view_of(twin, match.player) == view_of(match, match.player)
            assert twin.state.public.tobytes() == match.state.public.tobytes()


def test_samples_deal_every_hand_that_fits_about_equally_often():
    table = position("c1 n: fire", "a6 n: left1 left2", pile="move1 move2 move3")
    hands = Counter(tuple(view_of(twin_of(table._match, seed), 1)["hand"]) for seed in range(400))
    assert set(hands) == {("left1", card) for card in ("left2", "move1", "move2", "move3")}  # left1 is its opening card
    assert all(70 < count < 130 for count in hands.values())


def test_a_hand_can_hold_most_of_the_largest_deck():
    rules, hand = {"reinforcements": True, "bonus.cards": 10}, " fire" * 5
    table = position(f"b1 e:{hand}", f"c1 n:{hand}", rows="1..2", pile="fire " * 390, rules=rules)
    for _ in range(50):
        play(table, "play fire", "fire b1", "end", "play fire", "reinforce c1 n", "end")
    assert seen(table, "hand_sizes")[0][0] > 390
    assert_cards_are_conserved(table._match)
    assert twin_of(table._match, 1).state.private[0].hand[FIRE_CARD] > 390


def test_a_long_action_list_fits():
    """Twenty kinds of card in hand, and every pose of an empty base to come back to."""
    rules = {"reinforcements": True, "bonus.cards": 0, "turn.draw": 0}
    table = position("a1 n: fire", "a4 s: fire " + " ".join(CARD_NAMES[:19]), rules=rules)
    play(table, "play fire", "fire a1", "end", "play fire")
    assert len(table.legal()) == 8 * 4 + 19 + 1 < GAME.max_actions


def test_random_play_has_not_changed():
    assert checksum("partial-turn", ["random"], 200) == "27667e36cbabfd51"
    assert (
        checksum("partial-turn", ["random"], 160, {"map": "crossroads", "reinforcements": True}) == "30fb0044f2e6479b"
    )
