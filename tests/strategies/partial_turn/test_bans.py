"""Bots that are banned from a card."""

import pytest

import ballast
from ballast.sim.games.partial_turn.cards import CARD_NAMES
from tests.playing import play
from tests.strategies.partial_turn.scenes import scene, turn_of

GAME = "partial-turn"
SPECS = ["random:", "heuristic:", "rusher:", "novice:", "search:budget=30,"]


@pytest.mark.parametrize("bot", ["heuristic", "rusher", "hunter", "camper"])
def test_it_plans_around_the_card_that_it_would_have_used(bot):
    def turn(spec):
        table = scene("c6 n, b2 n", "g4 n, h4 n", hand="move3 move4 right1 fire")
        actions = turn_of(table, spec)
        assert table.result["winner"] == 1
        return {action.removeprefix("play ") for action in actions} & {"move3", "move4"}

    assert turn(f"{bot}:forbid=[move3]") == {"move4"}
    assert turn(f"{bot}:forbid=[MOVE4]") == {"move3"}


@pytest.mark.parametrize("spec", SPECS)
def test_at_the_table_a_banned_card_is_played_only_when_nothing_else_can_be(spec):
    table, refused = ballast.new_game(GAME, {"limits.turns": 30}), 0
    bots = {side: table.bot(f"{spec}forbid=[left2]+[move1]", side, side) for side in (1, 2)}
    while table.result is None:
        legal, action = set(table.legal()), bots[table.player].choose()
        banned = legal & {"play left2", "play move1"}
        assert action not in banned or banned == legal
        refused += bool(banned) and action not in banned
        table.play(action)
    assert refused > 3


@pytest.mark.parametrize("spec", SPECS)
def test_in_the_compiled_loop_a_banned_card_is_not_played(spec):
    """With no card that must be played, there is always another action."""
    rows, _ = play(GAME, [f"{spec}forbid=[left2]"], 4, {"turn.min_cards": 0, "limits.turns": 30})
    played = dict(zip(CARD_NAMES, rows["counts"]["played"].sum(axis=0).tolist(), strict=True))
    assert played["left2"] == 0 < played["right2"]
