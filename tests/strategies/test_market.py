"""The market game keeps the contract, and its two plants are hidden from `greedy` and shown by `planner`."""

from functools import cache
from pathlib import Path

import pytest

from ballast.experiments.checking import check_file
from tests.studying import summary_of

pytestmark = pytest.mark.filterwarnings("ignore:Plain Python")

MARKET = str(Path(__file__).parents[2] / "benchmarks" / "market.py")


@cache
def metrics_of(*bots, games=180, **rules):
    summary = summary_of(game=MARKET, bots=list(bots), games=games, rules=rules, seed=1, second_opinion=None)
    return summary["cells"][0]["metrics"]


def test_the_game_and_its_bots_pass_the_check():
    lines = list(check_file(MARKET, None, [], 3))
    assert not [line for line in lines if line.startswith("?")]
    assert all(any(subject in line for line in lines) for subject in ("would know", "greedy in", "planner in"))


def test_random_loses_to_greedy_and_greedy_to_planner():
    assert metrics_of("random", "greedy", "greedy")["bot_1_score"]["high"] < 0.25
    assert metrics_of("planner", "greedy", "greedy")["bot_1_score"]["value"] >= 0.85


def test_greedy_shows_neither_plant():
    metrics = metrics_of("greedy")
    assert metrics["combination.rate"]["value"] < 0.06
    assert 0.22 < metrics["faction.growers.score"]["value"] < 0.37


def test_planner_shows_both_plants():
    metrics = metrics_of("planner")
    assert metrics["combination.rate"]["low"] > 0.3
    assert metrics["combination.score"]["low"] > 0.75
    assert metrics["faction.growers.score"]["low"] > 0.45


def test_the_combination_goes_with_its_bonus():
    assert metrics_of("planner", games=90, combination_bonus=0)["combination.rate"]["value"] < 0.06


def test_the_growers_lead_goes_with_their_bonus():
    assert metrics_of("planner", growers_bonus=0)["faction.growers.score"]["value"] < 0.37
