"""What sweeps, comparisons, tournaments and audits conclude, on a game whose answers are known."""

import pytest

import ballast
from tests.experiments.exact import mean_turns, starter_wins
from tests.studying import finding, findings, rows, run, summary_of


def holds(found, truth):
    reach = (found["high"] - found["low"]) / 2
    return abs(found["value"] - truth) <= 2 * reach


def test_a_sweep_finds_effects_and_interactions_and_rules_others_out():
    summary = summary_of(vary={"goal": "6..18:6", "faces": [2, 6]}, games=8000, second_opinion=None)
    turns = finding(summary, "effect", subject="goal", metric="turns")
    truth = sum(mean_turns(goal=18, faces=each) - mean_turns(goal=6, faces=each) for each in (2, 6)) / 2
    assert turns["established"] and holds(turns, truth) and "longer" in turns["text"]
    assert finding(summary, "interaction", metric="turns")["established"]
    assert "no difference larger than" in finding(summary, "effect", subject="goal", metric="draw_rate")["text"]
    assert [cell["params"] for cell in summary["cells"][:2]] == [{"goal": 6, "faces": 2}, {"goal": 6, "faces": 6}]
    assert 3 <= len(summary["verdict"]) <= 6


def test_symmetry_is_named_and_never_tested():
    summary = summary_of(vary={"goal": [6, 12]})
    assert "even by construction" in finding(summary, "fairness", subject="symmetry")["text"]
    assert not findings(summary, "effect", metric="side_1_score")


def test_an_open_question_says_how_many_games_would_settle_it():
    found = finding(summary_of(vary={"stir": [0, 1]}, games=100), "effect", metric="first_player_score")
    assert (
        found["status"] == "uncertain" and found["games_needed"] > 100 and "more games for each series" in found["text"]
    )


@pytest.mark.parametrize(
    ("keys", "headline"),
    [
        ({}, "first_player_score"),
        ({"rules": {"first": 2}}, "first_player_score"),
        ({"rules": {"sides.1.head_start": 1}}, "side_1_score"),
        ({"bots": ["heuristic", "random"]}, "bot_1_score"),
    ],
)
def test_the_default_headline(keys, headline):
    assert summary_of(games=8, **keys)["headline"] == headline


def test_the_break_even_point():
    found = finding(summary_of(rules={"sides.2.head_start": 3}, vary={"sides.1.head_start": "0..8:2"}), "break_even")
    assert found["established"] and found["low"] < 3 < found["high"] < found["low"] + 1


def test_samples_rank_the_keys():
    summary = summary_of(vary={"stir": "0..3", "goal": "6..30", "faces": "5..7"}, samples=60, games=100)
    ranks = {each["subject"]: each["rank"] for each in findings(summary, "effect", metric="turns")}
    assert len({str(cell["params"]) for cell in summary["cells"]}) == 60
    assert ranks == {"goal": 1, "faces": 2, "stir": 3}
    assert not findings(summary, "effect", subject="stir", established=True)
    assert "too few samples" in summary_of(vary={"goal": "6..30", "faces": "5..7"}, samples=3, games=4)["notes"][0]


def test_keys_step_together_and_cross_with_variants():
    variants = {"short": {"limits.turns": 5}, "usual": {}}
    summary = summary_of(
        vary={"goal": [6, 12], "faces": [3, 6]}, together=[["goal", "faces"]], variants=variants, games=4
    )
    assert [tuple(cell["params"].values()) for cell in summary["cells"]] == [
        ("short", 6, 3), ("short", 12, 6), ("usual", 6, 3), ("usual", 12, 6),
    ]  # fmt: skip


@pytest.mark.parametrize(("ends", "verdict"), [("55%..75%", "met"), ("48%..52%", "missed"), ("65%..90%", "undecided")])
def test_targets(ends, verdict):
    summary = summary_of(targets={"first_player_score": ends}, second_opinion=None)
    found = finding(summary, "target", subject="first_player_score")
    assert found["verdict"] == verdict == summary["cells"][0]["targets"]["first_player_score"]
    assert found["established"] == summary["targets_met"] == (verdict == "met")


@pytest.mark.parametrize(
    "keys",
    [{"vary": {"goal": [1, 12]}, "precision": 0.02}, {"kind": "compare", "change": {"goal": 14}, "metric": "turns"}],
)
def test_stopping_early_gives_the_same_rows_for_any_jobs(tmp_path, keys):
    one, three = (run(tmp_path / str(jobs), jobs, **keys) for jobs in (1, 3))
    assert rows(one).equals(rows(three))
    assert one.summary["findings"] == three.summary["findings"]
    assert one.summary["cells"][0]["games"] < 1000


def test_precision_is_reached_or_its_cap_is_owned_up_to():
    figure = summary_of(precision=0.02)["cells"][0]["metrics"]["first_player_score"]
    assert 0.016 < (figure["high"] - figure["low"]) / 2 <= 0.02
    capped = summary_of(precision=0.001, games=1000)
    assert capped["cells"][0]["games"] == 1000 and "stopped before" in capped["notes"][0]


def test_a_comparison_stops_when_there_is_no_difference_to_find():
    summary = summary_of(kind="compare", change={"stir": 1}, metric="first_player_score", margin=0.05)
    assert finding(summary, "effect", metric="first_player_score")["status"] == "ruled_out"
    assert summary["cells"][0]["games"] < 30_000


def test_a_comparison_with_an_earlier_run_replays_its_seeds(tmp_path):
    earlier = run(tmp_path / "a", rules={"goal": 20}, seed=5, games=200, bots=["casual"])
    summary = summary_of(kind="compare", against=str(tmp_path / "a"), change={"faces": 4}, games=200)
    assert summary["cells"][0]["metrics"] == earlier.summary["cells"][0]["metrics"]
    assert [(each["key"], each["before"], each["after"]) for each in summary["changes"]] == [("faces", 6, 4)]


def test_a_second_opinion_says_where_the_bots_disagree():
    keys = {"kind": "compare", "change": {"faces": 3}}
    agreed = finding(summary_of(**keys, second_opinion="casual"), "effect", metric="turns")
    disputed = finding(summary_of(**keys, second_opinion="walker"), "effect", metric="turns")
    assert agreed["second_opinion"]["agrees"] is True
    assert disputed["second_opinion"]["agrees"] is False and "exactly 0 turns with walker" in disputed["text"]


@pytest.mark.parametrize("players", [2, 3])
def test_a_tournament_ranks_its_bots(players):
    summary = summary_of(kind="tournament", bots=["random", "heuristic", "walker"], rules={"players": players})
    (league,) = summary["leagues"]
    rated = [each["value"] for each in league["ratings"]]
    assert rated[1] > rated[0] > rated[2]
    assert [each["value"] for each in league["mix"]] == pytest.approx([0, 1, 0])
    assert league["scores"][0][1]["value"] + league["scores"][1][0]["value"] == pytest.approx(1)
    assert finding(summary, "dominance", subject="heuristic")["established"]


def test_an_audit_measures_every_topic():
    summary = summary_of(kind="audit", second_opinion=None)
    assert holds(finding(summary, "fairness", subject="first_player"), starter_wins())
    assert finding(summary, "worth", subject="space")["established"]
    assert finding(summary, "reliance", subject="roll")["value"] == pytest.approx(0.5)
    assert "changed no game" in finding(summary, "reliance", subject="step")["text"]
    assert "plays a deal the same way every time" in finding(summary, "luck")["text"]
    assert finding(summary, "ruling", subject="photo_finish")["established"]
    assert finding(summary, "dominance", subject="heuristic")["status"] == "ruled_out"
    assert finding(summary, "skill", subject="expert", against="novice")["established"]
    assert "4 more spaces" in finding(summary, "skill", subject="handicap")["text"]
    assert "A longer audit" in summary_of(kind="audit", only="ruling", games=40)["notes"][0]


def test_the_deal_decides_little_when_the_bots_own_chance_decides_much():
    summary = summary_of(kind="audit", only="luck", bots=["heuristic:blunder=1"], rules={"goal": 30, "faces": 2})
    assert {each["topic"] for each in summary["findings"]} == {"luck"}
    assert finding(summary, "luck")["value"] < 0.1


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"targets": {"turn": "1..2"}}, "Did you mean 'turns'"),
        ({"targets": {"draw_rate": "5..10"}}, "it is a share"),
        ({"targets": {"minutes": "5..10"}}, "need a pace"),
        ({"precision": 0}, "precision cannot be 0"),
        ({"precision": 2}, "is a share"),
        ({"strict": True}, "needs a target"),
        ({"vary": {"goal": [12, 40]}}, "goal cannot be 40"),
        ({"vary": {"players": [2, 3]}, "bots": ["random", "walker"]}, "With players=3"),
        ({"vary": {"goal": "1..31", "faces": "1..20", "stir": "0..100", "players": "2..4"}}, "samples"),
        ({"kind": "compare"}, "nothing to compare"),
        ({"kind": "compare", "change": {"goal": 12}}, "goal changes nothing"),
        ({"kind": "compare", "change": {"goal": 9}, "metric": "side_1_score"}, "even by construction"),
        ({"kind": "tournament", "bots": ["random"]}, "two or more"),
        ({"kind": "audit", "only": "lucky"}, "Did you mean 'luck'"),
        ({"kind": "audit", "vary": {"goal": [3, 4]}}, "vary has no meaning"),
        ({"bots": ["heuristic:blunders=1"]}, "Did you mean 'blunder'"),
        ({"game": "navel"}, "Did you mean 'naval'"),
    ],
)
def test_impossible_requests_are_refused_with_nothing_written(tmp_path, keys, cause):
    with pytest.raises(ballast.InputError, match=cause):
        run(tmp_path / "out", **keys)
    assert not (tmp_path / "out").exists()


def test_unlike_bots_rotating_through_a_handicap_get_a_warning(tmp_path):
    keys = {"bots": ["heuristic", "random"], "rules": {"sides.2.head_start": 2}, "games": 8}
    with pytest.warns(UserWarning, match="--seats fixed"):
        run(tmp_path / "a", **keys)
    assert set(rows(run(tmp_path / "b", seats="fixed", **keys))["side_2_bot"]) == {"random"}
