"""Only part of a mind is made fresh for a game or a rollout. What the rest holds must never matter."""

from dataclasses import replace

import numpy as np
import pytest

from ballast.sim.compile.records import new_record
from ballast.sim.engine.compiled import engine_for
from ballast.sim.engine.compiled_match import Match
from ballast.sim.keys.overlay import resolve
from ballast.sim.protocol import NOBODY, SEAT
from ballast.strategies.catalogue import find_bot
from ballast.strategies.naval.mind import RENEWED
from ballast.strategies.naval.roster import ROSTER
from tests.playing import play

GAME = ROSTER.game
RULES = {
    "default": {},
    "islands": {"map": "archipelago", "pieces.cruiser.armour": True, "pieces.fireship": {"count": 3, "explodes": True}},
    "house": {"house.strait_turns": 60, "pieces.minelayer.count": 2, "pieces.carrier.count": 2},
}


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
@pytest.mark.parametrize("spec", ["heuristic", "admiral:blunder=0.2"])
def test_no_game_depends_on_what_an_earlier_one_left_in_memory(rules, spec):
    rules = rules | {"limits.turns": 400}
    rows, fixtures = play(GAME.name, [spec], 24, rules)
    resolved = resolve(GAME.rules, rules)
    players = [replace(find_bot(ROSTER, spec).player(resolved, range(2)), renewed=None)] * 2
    afresh = engine_for(GAME).play(GAME.pack(resolved), players, fixtures).rows
    assert rows["trace"].tolist() == afresh["trace"].tolist()


@pytest.mark.parametrize("rules", RULES.values(), ids=RULES)
def test_the_first_part_of_a_mind_is_enough_to_go_on_from(rules):
    """As a rollout does from its advisor's. The room to work in is the one that the other side has just used."""
    rules = resolve(GAME.rules, rules)
    match, player = Match(GAME, rules, 0, 0), find_bot(ROSTER, "heuristic").player(rules, range(2))
    memories, seat, twin = [player.memory.copy() for _ in range(2)], new_record(SEAT), new_record(SEAT)
    for _ in range(500):
        side = match.player
        if side == NOBODY:
            break
        adopted = np.concatenate([memories[side][:RENEWED], memories[1 - side][RENEWED:]])
        action = match.engine.decide(player, match.state, match.packed, seat, memories[side])
        assert match.engine.decide(player, match.state, match.packed, twin, adopted) == action
        assert (adopted[:RENEWED] == memories[side][:RENEWED]).all()
        match.apply(action)
    assert match.state.public.status.turns > 60
