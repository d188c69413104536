import json

import numpy as np
import pytest

from ballast.experiments.findings.say import phrases
from ballast.experiments.statistics.estimates import critical, wilson
from ballast.experiments.statistics.ratings import equilibrium, ratings
from tests.studying import finding, findings, rows, run, summary_of


@pytest.mark.parametrize(
    ("wins", "games", "low", "high"), [(81, 263, 0.2553, 0.3662), (0, 20, 0, 0.1611), (1, 29, 0.0061, 0.1718)]
)
def test_wilson_intervals_are_newcombes(wins, games, low, high):
    assert wilson(wins / games, games, critical(0.05, np.inf)) == pytest.approx((low, high), abs=5e-5)


def test_rock_paper_scissors_is_played_a_third_each():
    assert equilibrium(np.array([[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5]])) == pytest.approx([1 / 3] * 3)


def test_a_bot_that_beats_all_is_the_whole_mix():
    assert equilibrium(np.array([[0.5, 0.4, 0.9], [0.6, 0.5, 0.7], [0.1, 0.3, 0.5]])) == pytest.approx([0, 1, 0])


def test_ratings_recover_the_strengths_behind_a_table():
    elo = np.array([200.0, -50, -150])
    assert ratings(1 / (1 + 10 ** ((elo[None, :] - elo[:, None]) / 400)), 10**9) == pytest.approx(elo, abs=0.01)
    assert np.isfinite(ratings(np.array([[0.5, 1], [0, 0.5]]), 100)).all()


def test_each_table_of_a_stack_gets_its_own_mix_and_ratings():
    leads = np.triu(np.random.default_rng(0).uniform(-0.4, 0.4, (20, 4, 4)), 1)
    stack = 0.5 + leads - leads.transpose(0, 2, 1)
    mixes = equilibrium(stack)
    assert (mixes[:, None] @ stack > 0.5 - 1e-9).all() and mixes.sum(axis=1) == pytest.approx(1)
    assert set(np.count_nonzero(mixes > 1e-9, axis=1)) == {1, 3}
    assert ratings(stack, 100) == pytest.approx(np.array([ratings(each, 100) for each in stack]))


@pytest.mark.parametrize("kind", ["sweep", "tournament", "audit"])
@pytest.mark.parametrize(
    "keys", [{"games": 1}, {"rules": {"limits.turns": 1}, "games": 40}, {"rules": {"goal": 1}, "games": 40}]
)
def test_extreme_cells_give_nulls_or_real_intervals(kind, keys):
    summary = summary_of(kind=kind, **keys)
    json.dumps(summary, allow_nan=False)
    figures = [pair for cell in summary["cells"] for pair in cell["metrics"].items()]
    for metric, each in [*figures, *((found["metric"], found) for found in summary["findings"])]:
        if each["low"] is not None and each["high"] is not None:
            is_fixed_length = metric.startswith("turns") and "rules" in keys  # every game is one turn long
            assert (each["low"] == each["high"] == 1) if is_fixed_length else each["low"] < each["high"]
            assert each["low"] <= each["value"] <= each["high"]
    assert not any("nan" in each["text"].lower().split() for each in summary["findings"])


def test_figures_are_those_of_the_rows(tmp_path):
    rules = {"photo_finish": True, "limits.turns": 9, "players": 3}
    results = run(tmp_path, bots=["heuristic", "random", "casual"], rules=rules, games=1000, pace=30)
    games, cell = rows(results), results.summary["cells"][0]
    finished = games.filter(games["outcome"] != "unfinished")
    points = (finished["winner"] == finished["first"]).sum() + (finished["outcome"] == "draw").sum() / 3
    values = {name: figure["value"] for name, figure in cell["metrics"].items()}
    assert len(games) == cell["games"] == 1008 == sum(cell["wins"]) + cell["draws"] + cell["unfinished"]
    assert min(cell["draws"], cell["unfinished"]) > 0
    assert cell["side_wins"] == [(games["winner"] == side).sum() for side in (1, 2, 3)]
    assert values["first_player_score"] == pytest.approx(points / len(finished))
    assert values["unfinished_rate"] == pytest.approx(1 - len(finished) / len(games))
    assert values["turns"] == pytest.approx(games["turns"].mean()) == values["minutes"] * 2
    assert values["dice.rolls"] == pytest.approx(games["rolls"].mean())
    assert sum(values[f"bot_{place}_score"] for place in (1, 2, 3)) == pytest.approx(1)


def test_many_unfinished_games_hold_a_claim_back():
    """Every game that ends within three turns is won by the starter, but most do not end."""
    summary = summary_of(rules={"limits.turns": 3})
    fairness = finding(summary, "fairness", subject="first_player")
    assert fairness["value"] == 1
    assert not fairness["established"]
    assert "unfinished" in fairness["text"]
    assert findings(summary, "completion", established=True)


def test_numbers_show_only_the_digits_that_their_intervals_support():
    assert phrases.with_interval(0.54123, (0.519, 0.5634), "share") == "54.1% (51.9 to 56.3)"
    assert phrases.with_interval(31.04, (23.4, 38.6), "turns") == "31 turns (23 to 39)"
    assert phrases.rounded_up(0.01201, "share") == "1.3 points"
    assert phrases.about(7901) == "8,000"
