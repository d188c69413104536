"""The planning bots under any legal rules: they stay within their memory, and within their view."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ballast.sim.engine.compiled_match import Match
from ballast.sim.games.partial_turn.game import GAME
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.keys.overlay import resolve
from ballast.sim.protocol import NOBODY
from ballast.strategies.catalogue import find_bot
from ballast.strategies.partial_turn.roster import ROSTER
from tests.playing import play
from tests.sim.partial_turn.generators import legal_rules
from tests.sim.partial_turn.test_invariants import twin_of

pytestmark = pytest.mark.bounds
SPECS = st.sampled_from(["heuristic", *ROSTER.styles, "novice", "heuristic:forbid=back+end", "search:budget=50"])


@settings(max_examples=40)
@given(legal_rules(), SPECS)
def test_games_end(rules, spec):
    rows, _ = play("partial-turn", [spec], 1, rules | {"limits.turns": 20})
    assert 0 < rows["turns"].min() <= rows["turns"].max() <= 20


@settings(max_examples=30)
@given(legal_rules(), SPECS, st.integers(0, 999))
def test_what_a_bot_cannot_see_does_not_change_its_choice(rules, spec, seed):
    match = Match(GAME, resolve(PartialTurnRules, rules), seed, 0)
    player = find_bot(ROSTER, spec).player(match.rules, range(match.rules.side_count()))
    for step in range(40):
        if match.player == NOBODY:
            break
        action = match.seat(player, seed).decide()
        assert twin_of(match, step).seat(player, seed).decide() == action
        match.apply(action)
