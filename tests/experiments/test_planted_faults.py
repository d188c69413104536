"""Faults planted in the bundled games are found and named."""

import warnings
from math import comb

from tests.studying import finding, findings, summary_of

FACE_TO_FACE = "..2..\n.....\n.....\n..1..\n"


def on_first_screen(summary, found):
    return summary["findings"].index(found) in summary["verdict"]


def audit(game, only, **keys):
    with warnings.catch_warnings(action="ignore"):
        return summary_of(kind="audit", game=game, only=only, second_opinion=None, **keys)


def test_a_map_on_which_the_first_player_shoots_the_flag_at_once():
    """The starter wins at once whenever its five cards hold a fire card, and no game ends in the first round unless one
    of the two hands does. Those two chances bound both figures; what lies between depends on how the bots set up."""
    summary = audit("partial-turn", "fairness,length", rules={"map": FACE_TO_FACE, "units": 1}, games=1000)
    armed = [1 - comb(30, cards) / comb(40, cards) for cards in (5, 10)]
    found = [finding(summary, "fairness", subject="first_player"), finding(summary, "length", subject="first_round")]
    for each in found:
        assert each["established"] and each["problem"] and on_first_screen(summary, each)
        assert armed[0] < each["low"] < each["high"] < armed[1]
    assert found[1]["keys"][0]["clear"] and "--target first_round_rate=..0.05" in found[1]["command"]


def test_a_deck_with_no_fire_cards():
    summary = audit("partial-turn", "completion,fairness", rules={"deck.fire": 0, "limits.turns": 40}, games=20)
    found = finding(summary, "completion")
    assert found["established"] and found["value"] == 1 and on_first_screen(summary, found)
    assert not findings(summary, "fairness", established=True)
    assert any("fire" in note for note in summary["notes"])


def test_a_ship_of_power_1000():
    """A torpedo sinks it as it does any ship, so only ships that carry torpedoes may be worth more.

    With 1,000 games a worth is known to 3 points, so only the order is asserted, and that it clears the margin.
    """
    rules = {"pieces.monster.count": 1, "pieces.monster.power": 1000}
    summary = audit("naval", "worth", rules=rules, games=1000)
    unarmed = [each for each in findings(summary, "worth") if each["subject"] not in ("submarine", "torpedo_boat")]
    monster = finding(summary, "worth", subject="monster")
    assert monster["established"] and monster is max(unarmed, key=lambda each: each["value"])
    assert monster["low"] > 0.03 and on_first_screen(summary, monster)
    assert any("pieces.monster.power is 1,000" in note for note in summary["notes"])


def test_two_kinds_that_differ_only_in_name_come_out_equal():
    """A few of their games differ, so the bound is what 3,000 paired games can tell: a point and a half."""
    rules = {
        f"pieces.{name}.{key}": value for name in ("castor", "pollux") for key, value in (("count", 2), ("power", 30))
    }
    gifts = {name: {f"sides.1.pieces.{name}.count": 4} for name in ("castor", "pollux")}
    summary = summary_of(game="naval", rules=rules, variants=gifts, games=3000, second_opinion=None)
    scores = [cell["metrics"]["side_1_score"] for cell in summary["cells"]]
    assert min(score["low"] for score in scores) > 0.5
    change = finding(summary, "effect", metric="side_1_score")
    assert change["status"] == "ruled_out" and -0.015 < change["low"] < 0 < change["high"] < 0.015
