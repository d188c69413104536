"""In the dice race `walker` only steps, so its games take exactly 2 × goal − 1 turns, far more than the others'."""

import pytest

import ballast
from ballast.experiments.results.carrying_out import plan
from ballast.experiments.studies.reading import read_study
from tests.experiments.test_tuning import chosen
from tests.studying import finding, summary_of

SHORTER = {"kind": "tune", "rules": {"goal": 20}, "vary": {"goal": "6..31"}, "games": 1000}


def recommended(summary):
    return summary["tuning"]["finalists"][summary["tuning"]["recommended"]]


def test_the_answer_suits_every_bot_where_the_usual_one_suits_only_the_first():
    keys = SHORTER | {"targets": {"turns": "..20"}}
    assert not summary_of(**keys)["tuning"]["success"]
    summary = summary_of(aim="panel", **keys)
    assert summary["tuning"]["success"] and chosen(summary)["goal"] <= 10
    assert "Fresh games by heuristic, casual and walker confirm it." in finding(summary, "tuning")["text"]
    figures = {bot: each["turns"] for bot, each in recommended(summary)["panel"].items()}
    assert figures["walker"]["value"] == 2 * chosen(summary)["goal"] - 1
    assert figures["casual"]["low"] < figures["casual"]["value"] < figures["casual"]["high"] < 20


def test_the_panel_plays_only_what_the_first_bot_has_not_ruled_out_and_the_nearest_allows_for_it():
    summary = summary_of(aim="panel", targets={"turns": "..4.5"}, **SHORTER)
    walked = [
        cell["params"]["goal"] for cell in summary["cells"] if (cell["role"], cell["bots"][0]) == ("trial", "walker")
    ]
    assert walked and max(walked) < 12
    assert not summary["tuning"]["success"] and chosen(summary) == {"goal": 6}
    assert "walker misses the target for the mean length" in finding(summary, "tuning")["text"]


def test_a_bot_is_trained_only_for_the_answer_and_must_meet_the_targets_too():
    summary = summary_of(aim="panel", targets={"turns": "..20"}, effort=0.01, **SHORTER)
    (training,) = summary["trainings"]
    assert [summary["cells"][cell]["params"] for cell in training["cells"]] == [chosen(summary)]
    assert recommended(summary)["panel"]["trained:effort=0.01"]["turns"]["verdict"] == "met"
    hopeless = summary_of(aim="panel", targets={"turns": "..4.5"}, effort=0.01, **SHORTER)
    assert "trainings" not in hopeless and any("No bot was trained" in note for note in hopeless["notes"])


def test_a_second_opinion_that_needs_training_is_kept_out_of_the_race():
    keys = SHORTER | {"game": "dice-race", "aim": "panel", "targets": {"turns": "..20"}}
    assert list(plan(read_study(keys | {"second_opinion": "walker"})).stand_ins) == ["walker"]
    assert not plan(read_study(keys | {"second_opinion": "trained"})).stand_ins


def test_aim_is_only_for_a_tuning():
    with pytest.raises(ballast.InputError, match="aim has no meaning"):
        summary_of(kind="sweep", aim="panel")
