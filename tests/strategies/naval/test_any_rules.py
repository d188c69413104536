"""The planning bots stay within their memory under any legal rules, islands, armour and explosions among them."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from ballast.strategies.naval.roster import ROSTER
from tests.playing import play
from tests.sim.naval.generators import legal_rules

SPECS = st.sampled_from(["heuristic", *ROSTER.styles, "novice", "search:budget=50"])


@pytest.mark.bounds
@settings(max_examples=40)
@given(legal_rules(), SPECS)
def test_games_end(rules, spec):
    rows, _ = play("naval", [spec], 1, rules)
    assert rows["turns"].max() <= rules["limits.turns"]
