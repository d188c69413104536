"""Faults planted in the bundled games are found and named."""

import warnings

import pytest

from tests.studying import finding, findings, summary_of

FACE_TO_FACE = "..2..\n.....\n.....\n..1..\n"


def on_first_screen(summary, found):
    return summary["findings"].index(found) in summary["verdict"]


def audit(game, only, **keys):
    with warnings.catch_warnings(action="ignore"):
        return summary_of(kind="audit", game=game, only=only, second_opinion=None, **keys)


def test_a_map_on_which_the_first_player_shoots_the_flag_at_once():
    summary = audit("partial-turn", "fairness,length", rules={"map": FACE_TO_FACE, "units": 1}, games=100)
    for found in (
        finding(summary, "fairness", subject="first_player"),
        finding(summary, "length", subject="first_round"),
    ):
        assert found["established"] and found["value"] > 0.6 and on_first_screen(summary, found)


def test_a_deck_with_no_fire_cards():
    summary = audit("partial-turn", "completion,fairness", rules={"deck.fire": 0, "limits.turns": 40}, games=20)
    found = finding(summary, "completion")
    assert found["established"] and found["value"] == 1 and on_first_screen(summary, found)
    assert not findings(summary, "fairness", established=True)
    assert any("fire" in note for note in summary["notes"])


def test_a_ship_of_power_1000():
    """A torpedo sinks it as it does any ship, so only ships that carry torpedoes may be worth more."""
    rules = {"pieces.monster.count": 1, "pieces.monster.power": 1000}
    summary = audit("naval", "worth", rules=rules, games=1000)
    unarmed = [each for each in findings(summary, "worth") if each["subject"] not in ("submarine", "torpedo_boat")]
    monster = finding(summary, "worth", subject="monster")
    assert monster["established"] and monster is max(unarmed, key=lambda each: each["value"])
    assert on_first_screen(summary, monster)
    assert any("pieces.monster.power is 1,000" in note for note in summary["notes"])


def test_two_kinds_that_differ_only_in_name_come_out_equal():
    rules = {
        f"pieces.{name}.{key}": value for name in ("castor", "pollux") for key, value in (("count", 2), ("power", 30))
    }
    gifts = {name: {f"sides.1.pieces.{name}.count": 4} for name in ("castor", "pollux")}
    summary = summary_of(game="naval", rules=rules, variants=gifts, games=3000)
    scores = [cell["metrics"]["side_1_score"] for cell in summary["cells"]]
    assert min(score["low"] for score in scores) > 0.5
    assert scores[0]["value"] == pytest.approx(scores[1]["value"], abs=0.04)
    assert not finding(summary, "effect", metric="side_1_score")["established"]
