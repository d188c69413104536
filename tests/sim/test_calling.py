"""A match calls its kernels without Numba's checks, and must play as it would with them."""

import random
from dataclasses import replace

import ballast
from ballast.sim.engine.starting import new_match
from ballast.sim.protocol import NOBODY
from tests.studying import EXAMPLES


def test_a_match_and_its_fork_play_as_the_kernels_do_when_numba_calls_them():
    match = ballast.new_game(str(EXAMPLES / "pig.py"), {"goal": 30})._match
    game, choice = match.game, random.Random(1).choice
    match.packed.goal = 20  # which a fork must take over
    quick, checked = match.fork(7), match.fork(7)
    while quick.player != NOBODY:
        actions = checked.engine.new_actions()
        assert quick.legal() == actions[: game.legal(checked.state, checked.packed, actions)].tolist()
        quick.apply(action := choice(quick.legal()))
        game.apply(checked.state, checked.packed, action, checked.chance, checked.tally)
        assert quick.state.tobytes() == checked.state.tobytes()
        assert quick.standing(1) == game.standing(checked.state.public, checked.packed, 1)
    assert quick.turns > 2 and len(quick._entry_points) == 3 and all(quick._entry_points.values())


def test_a_kernel_with_a_default_argument_is_left_to_numba():
    @ballast.kernel
    def standing(public, rules, side, share=0.25):
        return share * side

    pig = ballast.new_game(str(EXAMPLES / "pig.py"))._match
    match = new_match(replace(pig.game, standing=standing), pig.rules, 1, 0)
    assert [match.standing(side) for side in (0, 1, 1)] == [0, 0.25, 0.25]
