"""Intervals and verdicts from a handful of games, held against simulated tables."""

import math

import numpy as np
import pytest
from scipy import stats

from ballast.experiments.statistics.estimates import Shape
from ballast.experiments.statistics.few_games import Few
from ballast.strategies.review.intervals import exact_share
from benchmarks.few_games import FIGURES, alarms, coverage


def shares(wins, games):
    return Few.of(1.0 * (np.arange(games) < wins), np.ones(games), Shape.SHARE)


@pytest.mark.parametrize("games", [1, 2, 5, 12, 30])
def test_a_scores_interval_holds_every_true_score_at_least_95_times_in_100(games):
    ends = np.array([shares(wins, games).interval() for wins in range(games + 1)])
    for truth in np.linspace(0.01, 0.99, 99):
        holding = np.flatnonzero((ends[:, 0] <= truth) & (truth <= ends[:, 1]))
        assert stats.binom.pmf(holding, games, truth).sum() >= 0.95


@pytest.mark.parametrize("name", FIGURES)
def test_other_intervals_hold_the_truth(name):
    assert np.mean([coverage(FIGURES[name], games, 300) for games in (3, 12, 30)]) > 0.93


def test_one_game_gives_a_mean_no_interval_and_like_games_no_certainty():
    assert all(map(math.isnan, Few.of(np.array([30]), np.ones(1)).interval()))
    low, high = Few.of(np.full(4, 30), np.ones(4)).interval()
    assert low < 20 and high > 40


def test_a_claim_allows_for_what_unfinished_games_might_have_been():
    few = Few(np.ones(10), np.ones(10), Shape.SHARE, pending=10)
    assert few.interval()[0] > 0.5 > few.sure_interval(0.05)[0] == exact_share(10, 20, 0.05)[0]


@pytest.mark.parametrize("games", [12, 30, 200])
def test_the_gap_that_would_show_is_found_four_times_in_five(games):
    gap = shares(0, games).gap_from(shares(500, 1000), 0.02)
    clear = [wins for wins in range(games + 1) if exact_share(wins, games, 0.02)[0] > 0.5]
    assert stats.binom.pmf(clear, games, 0.5 + gap).sum() == pytest.approx(0.8)
    assert shares(0, 5).gap_from(shares(500, 1000), 0.02) is None


def test_bots_that_play_as_the_people_do_are_seldom_denied_and_others_are():
    sloppy = {"bots": ["heuristic:blunder=0.3"], "rules": {"photo_finish": True}}
    found = alarms(sloppy, sloppy, (1, 3, 12, 30), 100)
    assert max(any_figure for any_figure, _ in found.values()) <= 0.05
    assert alarms(sloppy, sloppy | {"bots": ["heuristic:blunder=1"]}, [30], 20, 1000)[30][1] >= 0.8
