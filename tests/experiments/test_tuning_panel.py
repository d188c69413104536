"""In the dice race `walker` only steps, so its games take exactly 2 × goal − 1 turns, far more than the others'."""

from dataclasses import replace

import numpy as np
import pytest

import ballast
from ballast.experiments.kinds.unconvinced import house_rules
from ballast.experiments.results.carrying_out import plan
from ballast.experiments.statistics.estimates import Shape, ratios
from ballast.experiments.studies.reading import read_study
from ballast.experiments.tuning.candidates import _kept
from ballast.sim.seating import training_of
from tests.experiments.test_tuning import chosen
from tests.studying import finding, played, summary_of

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


def test_the_verdict_names_the_bot_that_a_change_is_for_if_the_first_needs_none():
    summary = summary_of(aim="panel", targets={"turns": "..20"}, **SHORTER | {"rules": {"goal": 11}})
    assert summary["tuning"]["finalists"][0]["figures"]["turns"]["value"] < 20
    assert finding(summary, "tuning")["text"].endswith("The present rules miss a target with walker.")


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


@pytest.fixture(scope="module")
def trained_for():
    kind, measurer = played(aim="panel", targets={"turns": "..20"}, effort=0.01, pace=5, **SHORTER)
    assert kind.best().theirs["trained:effort=0.01"][0].effect.estimate.trainings == 3
    return kind, measurer


def with_trained_turns(trained_for, by_training, noise, unfinished=0.0):
    """The conclusion, had the three trainings' games lasted so long. Luck adds the noise, or takes it off."""
    kind, measurer = trained_for
    best, groups = kind.best(), np.arange(60)
    whose = training_of(groups, 3)
    turns = np.array(by_training, float)[whose]
    for each in range(3):
        turns[whose == each] += noise * (-1.0) ** np.arange(np.count_nonzero(whose == each))
    above = np.repeat(10 * turns[:, None], 3, axis=1)
    estimate = ratios(above, np.full_like(above, 10), Shape.COUNT, np.full(60, 10), 600, unfinished)
    readings = best.candidate.others["trained:effort=0.01"].readings
    readings[0] = replace(readings[0], estimate=_kept(replace(estimate, trainings=3)), exact=None)
    best.judge(best.candidate.others, None, 0.025)
    return kind.conclude(measurer, "runs/x")


def test_more_games_are_offered_only_where_they_would_settle_the_trained_bots_figure(trained_for):
    unlike = with_trained_turns(trained_for, [15, 18, 21], noise=1)
    assert "whose trainings differ too much to tell" in unlike.findings[0].text
    assert " ".join(unlike.step.arguments) == (
        "sweep dice-race --rules runs/x/rules.yaml --bot trained:effort=0.01,trainings=6 --pace 5 --target turns=..20"
    )
    alike = with_trained_turns(trained_for, [19, 19, 19], noise=8)
    assert "whose games leave it open" in alike.findings[0].text and "--games" in alike.step.arguments


def test_a_target_is_not_called_met_while_a_bot_that_must_meet_it_leaves_it_open(trained_for):
    target = with_trained_turns(trained_for, [15, 18, 21], noise=1).findings[1]
    assert (target.verdict, target.good) == ("undecided", False) and target.text.startswith(
        "Target not shown for every"
    )
    assert with_trained_turns(trained_for, [15, 15, 15], noise=1).findings[1].text.startswith("Target met")


def test_a_bot_that_stalls_calls_for_house_rules_that_are_neither_in_force_nor_being_tuned(trained_for):
    stalled = with_trained_turns(trained_for, [15, 18, 21], noise=1, unfinished=0.998)
    assert "left 99% of its games unfinished" in stalled.findings[0].text and stalled.step.arguments[0] == "audit"
    mostly = with_trained_turns(trained_for, [15, 18, 21], noise=1, unfinished=0.879)
    assert "left 88% of its games unfinished" in mostly.findings[0].text
    tanks, best = {"game": "partial-turn", "kind": "tune"}, trained_for[0].best()
    step = house_rules(read_study(tanks | {"edit": "map=2"}), best, "runs/x")
    assert step.arguments == ("run", "runs/x/study.yaml", "--rules", "decisive")
    for keys in ({"rules": "decisive"}, {"vary": {"house.passes": "1,2"}}):
        assert house_rules(read_study(tanks | keys), best, "runs/x") is None


def test_a_second_opinion_that_needs_training_is_kept_out_of_the_race():
    keys = SHORTER | {"game": "dice-race", "aim": "panel", "targets": {"turns": "..20"}}
    assert list(plan(read_study(keys | {"second_opinion": "walker"})).stand_ins) == ["walker"]
    assert not plan(read_study(keys | {"second_opinion": "trained"})).stand_ins


def test_aim_is_only_for_a_tuning():
    with pytest.raises(ballast.InputError, match="aim has no meaning"):
        summary_of(kind="sweep", aim="panel")
