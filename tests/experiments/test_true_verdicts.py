"""Things that a verdict must never say, each with what it should say instead."""

import re

import pytest

from ballast.experiments.findings.say import phrases
from tests.contests import UNCOUNTED, dice
from tests.lottery import truth
from tests.studying import finding, findings, run, summary_of

LOTTERY = {"game": "lottery"}


def texts(summary):
    return " ".join(each["text"] for each in summary["findings"])


def test_a_gift_that_changes_only_the_scoring_has_its_worth():
    found = finding(summary_of(kind="audit", only="worth", games=1000, **dice()), "worth")
    assert found["established"] and not found["idle"] and found["low"] < 0.5 < found["high"] < found["low"] + 0.05


def test_a_gift_is_measured_against_what_its_side_really_scores():
    """The rules wrongly leave it that the sides are alike. Side 1 scores 34 in 36 without the gift, a draw as half."""
    found = finding(summary_of(kind="audit", only="worth", games=1000, rules={"lead": 4}, **dice()), "worth")
    assert found["low"] < 1 - (33 + 2 / 2) / 36 < found["high"] < 0.08


def test_a_claim_of_symmetry_is_checked_against_the_games():
    summary = summary_of(rules={"lead": 10}, **dice())
    found = finding(summary, "fairness", subject="side_1")
    assert found["established"] and found["problem"] and found["value"] == 1 and "is_even" in found["text"]
    assert summary["headline"] == "side_1_score" and summary["findings"][summary["verdict"][0]] == found
    assert "by construction" not in texts(summary) + texts(summary_of(rules={"lead": 10}, games=4, **dice()))
    assert finding(summary_of(vary={"lead": [0, 10]}, **dice()), "effect", metric="side_1_score")["established"]
    compared = summary_of(kind="compare", change={"lead": 10}, metric="side_1_score", **dice())
    assert finding(compared, "effect", metric="side_1_score")["established"]


def test_a_game_that_counts_no_turns_gets_no_figure_for_its_length():
    summary = summary_of(vary={"rounds": [1, 3]}, targets={"turns": "..5"}, **dice(UNCOUNTED))
    lengths = [each for each in summary["findings"] if each["metric"] in ("turns", "turns_median", "first_round_rate")]
    assert {(each["status"], each["value"]) for each in lengths} == {("measured", None), ("uncertain", None)}
    assert "never counts a turn" in finding(summary, "length")["text"] and not summary["targets_met"]


def test_a_fixed_length_is_exact_and_no_fault():
    summary = summary_of(targets={"turns": "..2"}, **dice())
    found = finding(summary, "length")
    assert "lasted exactly 2 turns." in found["text"] and found["low"] == found["value"] == found["high"] == 2
    assert summary["targets_met"] and not any(each["problem"] for each in summary["findings"])
    assert (
        "exactly +4 turns" in finding(summary_of(vary={"rounds": [1, 3]}, **dice()), "effect", metric="turns")["text"]
    )


@pytest.mark.parametrize("games", [8, 40, 400])
def test_no_length_reaches_past_the_limit(games):
    for seed in range(10):
        summary = summary_of(rules={"pace": 900, "limit": 40}, games=games, seed=seed, **LOTTERY)
        for name in ("turns", "turns_median", "turns_p90"):
            assert (summary["cells"][0]["metrics"][name]["high"] or 0) <= 40


def test_no_quantile_reaches_past_a_rule_that_ends_the_game():
    """No race to 4 with a die of two faces can pass seven turns, and many take that long."""
    figures = summary_of(bots="novice", rules={"goal": 4, "faces": 2})["cells"][0]["metrics"]
    assert figures["turns_p90"]["value"] == figures["turns_p90"]["high"] == 7


def test_one_series_does_not_set_the_bound_for_all():
    summary = summary_of(vary={"start": [0, 8]}, games=40_000, second_opinion=None, **LOTTERY)
    found = finding(summary, "fairness", subject="first_player")
    bound = float(re.search(r"to within ([\d.]+) points in every variant", found["text"])[1]) / 100
    scores = [cell["metrics"]["first_player_score"] for cell in summary["cells"]]
    assert all(0.5 - bound <= each["low"] and each["high"] <= 0.5 + bound for each in scores)
    few = summary_of(vary={"players": [2, 4]}, games=4000, second_opinion=None, **LOTTERY)
    widest = max(
        abs(c["metrics"]["first_player_score"][end] - 1 / len(c["bots"]))
        for c in few["cells"]
        for end in ("low", "high")
    )
    stated = re.search(r"to within ([\d.]+)", finding(few, "fairness", subject="first_player")["text"])
    assert stated and float(stated[1]) / 100 >= widest


def test_what_other_bots_dispute_is_neither_established_nor_ruled_out():
    """The starter's 30 tickets are nothing beside the 900 for pushing, unless nobody pushes."""
    summary = summary_of(rules={"start": 30, "push": 900}, games=40_000, **LOTTERY)
    found = finding(summary, "fairness", subject="first_player")
    assert (found["status"], found["holds"], found["problem"]) == ("uncertain", False, True)
    assert "It depends on the players" in found["text"] and "with heuristic" in found["text"]
    for opinion in found["opinions"]:
        true = truth({"start": 30, "push": 900}, [opinion["bot"]] * 2)["first_player_score"]
        assert abs(opinion["value"] - true) < opinion["high"] - opinion["low"]
        assert f"{100 * opinion['value']:.1f}% (" in found["text"] and f"with {opinion['bot']}" in found["text"]
    alone = finding(
        summary_of(rules={"start": 30, "push": 900}, games=40_000, second_opinion="none", **LOTTERY),
        "fairness",
        subject="first_player",
    )
    assert (alone["holds"], alone["opinions"], alone["problem"]) == (None, [], False) and "fair to within" in alone[
        "text"
    ]


@pytest.mark.parametrize("kind", [{}, {"kind": "compare", "change": {"salt": 1}}, {"kind": "audit", "only": "length"}])
def test_a_target_is_not_met_while_another_bot_misses_it(kind):
    keys = {"rules": {"start": 60, "push": 900}, "targets": {"first_player_score": "46%..56%"}, "games": 8000}
    summary = summary_of(second_opinion="idler", **keys, **kind, **LOTTERY)
    found = finding(summary, "target")
    assert (found["verdict"], found["holds"], summary["targets_met"]) == ("undecided", False, False)
    assert (
        "Target met" not in texts(summary) and summary_of(second_opinion=None, **keys, **kind, **LOTTERY)["targets_met"]
    )


def test_an_opinion_that_was_asked_for_is_always_given():
    summary = summary_of(vary={"goal": [8, 12]}, second_opinion="casual", games=1000, targets={"turns": "1..30"})
    tested = [each for each in summary["findings"] if each["opinions"]]
    assert {each["status"] for each in tested} == {"established", "ruled_out", "uncertain", "measured"}
    assert all(re.search(r"casual, at .*?\d|\d\)? with casual", each["text"]) for each in tested)


def test_an_audit_owns_up_to_a_style_that_stalls():
    summary = summary_of(
        game="partial-turn", kind="audit", only="completion,dominance,luck", games=200, rules={"limits.turns": 150}
    )
    stalls, styles, luck = (finding(summary, topic) for topic in ("completion", "dominance", "luck"))
    assert summary["findings"][0] == stalls and stalls["problem"] and stalls["status"] != "ruled_out"
    assert stalls["value"] > 0.6 and "with camper against heuristic" in stalls["text"]
    assert "--bot camper --bot heuristic" in stalls["command"] == summary["next"][0]["command"]
    assert styles["subject"] == "heuristic" and "leads every pairing" in styles["text"]
    assert (
        luck["holds"] is False and not luck["problem"] and summary["findings"].index(luck) not in summary["verdict"][:2]
    )
    assert luck["opinions"][0]["bot"] == "casual" and luck["opinions"][0]["high"] < 0.25 < luck["low"]


def test_a_bot_that_never_varies_gives_no_figure_for_luck():
    found = finding(summary_of(kind="audit", only="luck"), "luck")
    assert found["value"] < 0.5 and "Played by casual" in found["text"]


@pytest.mark.parametrize("seed", range(12))
def test_a_tuning_says_one_thing_everywhere(tmp_path, seed):
    """The target's end lies so near the truth that every outcome comes up."""
    keys = {"vary": {"pace": [38, 39, 40]}, "targets": {"turns": "35..41.2", "draw_rate": "..1%"}, "games": 12_000}
    summary = run(tmp_path, kind="tune", rules={"pace": 30}, seed=seed, **keys, **LOTTERY).summary
    met = all(each["verdict"] == "met" for each in findings(summary, "target"))
    heading = (tmp_path / "rules.yaml").read_text(encoding="utf-8").splitlines()[0]
    assert met == summary["targets_met"] == summary["tuning"]["success"] == finding(summary, "tuning")["established"]
    assert met == (heading == "# Rules that meet the targets.") == ("NOT" not in heading)


def test_a_tuning_that_only_its_own_bot_meets_says_so(tmp_path):
    summary = run(tmp_path, kind="tune", vary={"goal": "6..20"}, targets={"turns": "8..9"}).summary
    assert not summary["targets_met"] and not summary["tuning"]["success"] and "Target met" not in texts(summary)
    assert "It depends on the players" in finding(summary, "tuning")["text"]
    assert "depends on the players" in (tmp_path / "rules.yaml").read_text(encoding="utf-8")


def test_a_tuning_names_the_cards_to_add_as_well():
    keys = {"bots": "random", "rules": {"limits.turns": 4}, "games": 100, "second_opinion": None}
    targets = {"unfinished_rate": "..1", "turns": "1..5"}
    summary = summary_of(game="partial-turn", kind="tune", vary={"deck.fire": [6]}, targets=targets, **keys)
    changes = summary["tuning"]["finalists"][summary["tuning"]["recommended"]]["changes"]
    counts = {each["key"]: (each["before"], each["after"]) for each in changes}
    assert counts == {"deck.fire": (10, 6), "deck.move": (10, 12), "deck.left": (10, 11), "deck.right": (10, 11)}
    assert "move cards from 10 to 12" in finding(summary, "tuning")["text"]


def test_a_key_of_whole_numbers_is_never_even_at_a_fraction():
    found = finding(summary_of(rules={"sides.2.head_start": 3}, vary={"sides.1.head_start": "0..8:2"}), "break_even")
    assert "at about 3:" in found["text"]
    keys = {
        "rules": {"first": 1, "faces": 3, "goal": 4},
        "vary": {"sides.2.head_start": "0..2"},
        "second_opinion": None,
    }
    found = finding(summary_of(**keys), "break_even")
    assert 0 < found["value"] < 1 and "jumps past even" in found["text"] and " at 0 and " in found["text"]


def test_no_unfinished_game_is_not_worded_as_a_fault():
    found = finding(summary_of(games=8), "completion")
    assert found["status"] == "uncertain" and not found["problem"] and "Too many" not in found["text"]


@pytest.mark.parametrize(
    ("keys", "topic", "subject"),
    [
        ({"kind": "tournament", "bots": ["heuristic", "walker"], "rules": {"goal": 30}}, "skill", "heuristic"),
        ({"bots": ["heuristic", "walker"], "rules": {"goal": 30}}, "skill", "heuristic"),
        ({"rules": {"lead": 10}, **dice()}, "fairness", "side_1"),
    ],
)
def test_twenty_wins_of_twenty_are_enough(keys, topic, subject):
    found = finding(summary_of(games=20, **keys), topic, subject=subject)
    assert found["value"] == 1 and found["established"]


@pytest.mark.parametrize(("before", "after"), [(0.5351, 0.5049), (0.5449, 0.4951), (0.53549, 0.50451), (0.1, 0.3)])
def test_a_change_adds_up_as_it_is_printed(before, after):
    places, change = phrases.course(before, after, (after - before - 0.05, after - before + 0.05), "share")
    first, last, shown = (float(f"{100 * each:.{places}f}") for each in (before, after, change))
    assert last - first == pytest.approx(shown) and change == pytest.approx(after - before, abs=0.01)


def test_every_sentence_on_a_change_adds_up():
    number, seen = r"([−+]?[\d.]+)", 0
    for seed in range(20):
        for found in findings(summary_of(vary={"goal": [9, 12]}, bots="casual", games=100, seed=seed), "effect"):
            if told := re.search(rf"from {number}%? to {number}(?:%| turns?)?, a change of {number}", found["text"]):
                before, after, change = (float(each.replace("−", "-")) for each in told.groups())
                assert after - before == pytest.approx(change)
                seen += 1
    assert seen > 50
