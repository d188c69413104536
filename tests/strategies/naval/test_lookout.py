"""What the heuristic keeps from turn to turn, or works out for many cells at once, against a plain count."""

import numpy as np
import pytest

from ballast.sim.compile.records import new_record
from ballast.sim.engine.compiled_match import Match
from ballast.sim.games.naval.grid import COLUMN, NOWHERE, ROW, STEPS
from ballast.sim.games.naval.state import EMPTY, Phase, Verb
from ballast.sim.keys.overlay import resolve
from ballast.sim.protocol import NOBODY, SEAT, split_action
from ballast.strategies.catalogue import find_bot
from ballast.strategies.naval.lookout import Mark
from ballast.strategies.naval.mind import MIND, NO_PIECE
from ballast.strategies.naval.roster import ROSTER

RULES = {
    "default": {},
    "widest": {"board": {"width": 32, "height": 32, "home_rows": 14}, "pieces.guard": {"count": 40, "speed": 3}},
    "crowded": {"board": {"width": 8, "height": 11, "home_rows": 5}, "torpedo.range": 9},
}


def turns_weighed(rules, actions=500):
    """Side 1's mind after each turn that it weighs. It is left out of half of its turns, and so misses some moves."""
    rules = resolve(ROSTER.game.rules, rules)
    match, seat, chance = Match(ROSTER.game, rules, 0, 0), new_record(SEAT), np.random.default_rng(1)
    player = find_bot(ROSTER, "heuristic").player(rules, range(2))
    memories = [player.memory.copy() for _ in range(2)]
    for _ in range(actions):
        side, legal = match.player, match.legal()
        if side == NOBODY:
            break
        if len(legal) == 1 or (side == 0 and chance.random() < 0.5):
            match.apply(int(chance.choice(legal)))
            continue
        action = match.engine.decide(player, match.state, match.packed, seat, memories[side])
        if side == 0 and match.state.public.phase == Phase.TURN and split_action(legal[0])[0] == Verb.MOVE:
            yield memories[0].view(MIND)[0], match.state.public, match.packed
        match.apply(action)


def apart(cells, others):
    """The rows and the columns between each of these cells and each of the others."""
    return (abs(axis[cells].astype(int)[:, None] - axis[others]) for axis in (ROW, COLUMN))


@pytest.fixture(scope="module", params=RULES.values(), ids=RULES)
def seen(request):
    """The mind, the cells of the board, and the enemy's pieces with their cells, for each turn."""
    turns = []
    for mind, public, rules in turns_weighed(request.param):
        pieces = np.flatnonzero(public.fleets[1].cell != NOWHERE)
        board = np.flatnonzero(rules.empty_sea.owner == EMPTY)
        turns.append((mind.copy(), rules, board, pieces, public.fleets[1].cell[pieces]))
    assert len(turns) > 40
    return turns


def test_what_is_kept_agrees_with_the_board(seen):
    for mind, _, board, pieces, cells in seen:
        foes, gunfire = mind["foes"][pieces], np.zeros_like(mind["gunfire"])
        gunfire[cells] = foes["torpedo"]
        assert (mind["gunfire"][board] == gunfire[board]).all()
        assert (mind["crowds"][board] == (np.maximum(*apart(board, cells)) <= 2).sum(axis=1)).all()
        steps = sum(apart(cells, [mind["fort"]]))[:, 0]
        assert (foes["steps"] == steps).all()
        ships = list(zip(steps[foes["ship"] > 0], pieces[foes["ship"] > 0], strict=True))
        assert mind["intruder"] == (min(ships)[1] if ships else NO_PIECE)


def test_marks_agree_with_the_board(seen):
    for mind, rules, board, pieces, cells in seen:
        rows, columns = apart(board, cells)
        steps, aside, along = rows + columns, np.minimum(rows, columns), np.maximum(rows, columns)
        foes = mind["foes"][pieces]
        is_raider = np.isin(pieces, mind["raiders"]["pieces"][: mind["raiders"]["count"]])
        reach, speed = np.where(foes["torpedo"] > 0, rules.torpedo_range, 1), mind["profiles"]["speed"][foes["profile"]]
        expected = {
            Mark.CONTACT: (steps == 1).any(axis=1),
            Mark.THREATENED: ((steps <= 2) | is_raider & (aside + np.maximum(0, along - reach) <= speed)).any(axis=1),
            Mark.IN_LINE: ((aside == 0) & (along > 0) & (along <= rules.torpedo_range)).any(axis=1)
            & (mind["torpedoes"] > 0),
            Mark.GATE: np.isin(board, mind["fort"] + STEPS),
        }
        for mark, holds in expected.items():
            assert ((mind["marks"][board] & mark != 0) == holds).all(), mark.name
