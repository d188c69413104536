"""What the planning bots keep or skip must not change their play."""

from dataclasses import replace

import numpy as np
import pytest

from ballast.sim.compile.records import new_record
from ballast.sim.engine.compiled import engine_for
from ballast.sim.games.partial_turn.game import GAME
from ballast.sim.games.partial_turn.grid import FACINGS, STEPS, Ground
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.keys.overlay import resolve
from ballast.strategies.catalogue import find_bot
from ballast.strategies.partial_turn.lanes import TERRAIN, chart_terrain
from ballast.strategies.partial_turn.roster import ROSTER
from tests.playing import play
from tests.sim.partial_turn.positions import drawn

RULES = [
    {},
    {"units": 4, "turn.max_cards": 5, "hand.limit": 7},
    {"map": "three-way", "units": 3, "deck.shield": 4, "deck.uturn": 3},
    {"map": "crossroads", "reinforcements": True},
    {"house.hill": 9, "house.passes": 3},
]
LARGEST = " ".join(["1" + "." * 31, *["." * 32] * 15, "." * 13 + "~^#" + "." * 16, *["." * 32] * 14, "." * 31 + "2"])


@pytest.mark.parametrize("rules", RULES)
@pytest.mark.parametrize("spec", ["heuristic", "hunter"])
def test_no_game_depends_on_what_an_earlier_one_left_in_memory(rules, spec):
    rules = rules | {"limits.turns": 60}
    rows, fixtures = play(GAME.name, [spec], 24, rules)
    resolved = resolve(PartialTurnRules, rules)
    sides = resolved.side_count()
    forgetful = replace(find_bot(ROSTER, spec).player(resolved, range(sides)), renewed=None)
    afresh = engine_for(GAME).play(GAME.pack(resolved), [forgetful] * sides, fixtures).rows
    assert rows["trace"].tolist() == afresh["trace"].tolist()


@pytest.mark.parametrize("rules", RULES)
def test_leaving_out_hopeless_plans_loses_no_best_one(rules):
    """A search ranks every plan, and with a width of one it follows the best that can begin."""
    pruned, whole = (
        play(GAME.name, [spec], 40, rules | {"limits.turns": 60})[0]["trace"].tolist()
        for spec in ("heuristic:whim=0", "search:whim=0,width=1")
    )
    assert pruned == whole


@pytest.mark.parametrize("rules", [{}, {"map": "siege", "shot.range": 3}, {"map": drawn(LARGEST)}])
def test_the_charted_terrain_agrees_with_a_walk(rules):
    packed, terrain = GAME.pack(resolve(PartialTurnRules, rules)), new_record(TERRAIN)
    chart_terrain(terrain, packed)
    ground, ways, barriers = packed["ground"].tolist(), np.array(terrain["ways"]).tolist(), terrain["barriers"].tolist()

    def walk(cell, step, passable):
        return 1 + walk(cell + step, step, passable) if ground[cell + step] in (Ground.FIELD, passable) else 0

    cells = terrain["cells"][: terrain["cell_count"]].tolist()
    assert cells == [cell for cell, kind in enumerate(ground) if kind in (Ground.FIELD, Ground.FOREST)]
    for cell in cells:
        for facing, step in enumerate(STEPS.tolist()):
            lane, ahead, run, sight = ways[cell * FACINGS + facing]
            before = barriers[lane] >> ahead
            assert run == walk(cell, step, Ground.FOREST) == (before & -before).bit_length() - 1
            assert sight == min(packed["shot_range"], walk(cell, step, Ground.WATER) + 1)
