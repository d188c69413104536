"""Tables that one deal for each block cannot seat."""

from collections import Counter

import numpy as np
import pytest

from ballast.sim.result import Scoring
from ballast.sim.seating import Seating, Seeds


def rivals(sides):
    return Scoring(tuple((side,) for side in range(sides)))


def blocks(seating, count=300):
    return seating.fixtures(Seeds(1), range(count)).reshape(count, -1)


@pytest.mark.parametrize("sides", [1, 5, 6, 7, 8])
def test_a_block_has_a_deal_and_a_starter_for_each_side_and_seats_each_bot_everywhere(sides):
    games = blocks(Seating(rivals(sides), sides))
    assert games.shape[1] == sides and len(set(games["chance"].ravel())) == games.size
    everyone = np.arange(sides)
    assert (np.sort(games["first"]) == everyone).all()
    for axis in (1, 2):
        assert (np.moveaxis(np.sort(games["places"][..., :sides], axis), axis, -1) == everyone).all()
    starting = np.take_along_axis(games["places"], games["first"][..., None].astype(int), 2)
    assert np.bincount(starting.ravel()) == pytest.approx(300, rel=0.2)


@pytest.mark.parametrize(("sides", "factions"), [(2, 2), (3, 7), (4, 6), (8, 9)])
def test_each_faction_sits_on_each_side_once_in_a_block_and_meets_all_others(sides, factions):
    games = blocks(Seating(rivals(sides), sides, dealt=factions), 1000)
    dealt = games["factions"][..., :sides]
    assert (np.sort(dealt, axis=1) == np.arange(factions)[:, None]).all()
    assert (np.diff(np.sort(dealt, axis=2), axis=2) > 0).all()
    starting = np.take_along_axis(dealt, games["first"][..., None].astype(int), 2)
    assert np.bincount(starting.ravel()) == pytest.approx(1000, rel=0.12)
    assert len(Counter(map(tuple, dealt[..., :2].reshape(-1, 2).tolist()))) == factions * (factions - 1)


@pytest.mark.parametrize("teams", [((0, 2), (1, 3)), ((0, 1), (2, 3), (4, 5))])
def test_partners_stay_partners_as_the_bots_go_round(teams):
    scoring = Scoring(teams)
    by_team, by_side = (blocks(Seating(scoring, places)).ravel()["places"] for places in (len(teams), scoring.sides))
    for team in map(list, teams):
        assert (by_team[:, team[0]] == by_team[:, team[1]]).all() and len(set(by_team[:, team[0]])) == len(teams)
        assert {tuple(sorted(each)) for each in by_side[:, team].tolist()} == set(teams)
    assert len(set(by_side[:, 0])) == scoring.sides


def test_a_block_is_the_same_however_the_blocks_are_cut():
    seating = Seating(rivals(5), 5, dealt=7, twice=True)
    whole = blocks(seating, 9)
    assert (whole[5] == seating.fixtures(Seeds(1), range(5, 6))).all()
    for name in ("chance", "first", "factions"):
        assert (whole[name][:, :7] == whole[name][:, 7:]).all()
    assert len(set(whole["bot_seeds"][..., 0].ravel())) == whole.size
