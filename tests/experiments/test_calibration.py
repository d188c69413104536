"""Intervals cover known answers as often as they say, and nothing is found where there is nothing."""

import numpy as np

from tests.experiments.exact import mean_turns, starter_wins
from tests.studying import finding, summary_of

REPEATS = 1000


def coverage(figures, truth):
    return np.mean([each["low"] <= truth <= each["high"] for each in figures])


def repeated(**keys):
    return [summary_of(seed=seed, second_opinion=None, **keys) for seed in range(REPEATS)]


def test_mirror_matches_and_differences_on_shared_seeds():
    """The heuristic always rolls, so the games of a block repeat each other, and both cells meet the same dice."""
    summaries = repeated(vary={"goal": [12, 14]}, games=600)
    cells = [summary["cells"][0]["metrics"] for summary in summaries]
    changes = {
        "first_player_score": starter_wins(goal=14) - starter_wins(),
        "turns": mean_turns(goal=14) - mean_turns(),
    }
    for name, truth in {"first_player_score": starter_wins(), "turns": mean_turns()}.items():
        assert 0.93 <= coverage([cell[name] for cell in cells], truth) <= 0.98
        assert 0.93 <= coverage([finding(each, "effect", metric=name) for each in summaries], changes[name]) <= 0.98


def test_unlike_bots():
    truth = (starter_wins(1.0, 0.5) + 1 - starter_wins(0.5, 1.0)) / 2
    cells = [summary["cells"][0]["metrics"] for summary in repeated(bots=["heuristic", "random"], games=400)]
    assert 0.93 <= coverage([cell["bot_1_score"] for cell in cells], truth) <= 0.98


def test_cells_that_stop_at_a_precision():
    cells = [summary["cells"][0] for summary in repeated(bots=["random"], precision=0.05)]
    assert len({cell["games"] for cell in cells}) > 1
    assert coverage([cell["metrics"]["first_player_score"] for cell in cells], starter_wins(0.5, 0.5)) >= 0.93


def test_comparisons_that_stop_early():
    summaries = repeated(kind="compare", bots=["random"], change={"goal": 5}, metric="first_player_score", margin=0.08)
    found = [finding(summary, "effect", metric="first_player_score") for summary in summaries]
    assert len({summary["cells"][0]["games"] for summary in summaries}) > 1
    assert coverage(found, starter_wins(0.5, 0.5, goal=5) - starter_wins(0.5, 0.5)) >= 0.93


def test_a_key_that_only_stirs_the_dice_has_no_effect():
    summaries = repeated(vary={"stir": [0, 1, 2]}, bots=["casual"], games=200)
    effects = [[each for each in summary["findings"] if each["topic"] == "effect"] for summary in summaries]
    assert min(len(found) for found in effects) >= 8
    assert np.mean([any(each["established"] for each in found) for found in effects]) <= 0.07
