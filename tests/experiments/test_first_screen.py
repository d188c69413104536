"""The verdict answers what was asked, says who played, and leads on to one command that works."""

import re
import shlex

import polars as pl
import pytest

import ballast
from ballast.experiments.schema.findings import NO_MODEL
from ballast.experiments.studies.reading import read_study
from tests.contests import DICE, dice
from tests.studying import command, finding, rows, run, summary_of

LOTTERY = {"game": "lottery"}
KINDS = {
    "sweep": {"vary": {"goal": [8, 12]}},
    "compare": {"kind": "compare", "change": {"goal": 20}},
    "tournament": {"kind": "tournament", "bots": ["heuristic", "walker", "random"]},
    "audit": {"kind": "audit"},
    "tune": {"kind": "tune", "vary": {"goal": "6..30:6"}, "targets": {"turns": "8..12"}},
}


def verdict(summary):
    return [summary["findings"][index] for index in summary["verdict"]]


def test_a_sweep_opens_with_a_line_for_each_key():
    summary = summary_of(vary={"salt": [0, 1], "pace": [20, 40], "start": [0, 90]}, games=20_000, **LOTTERY)
    lines = {each["subject"]: each for each in verdict(summary)[:3]}
    assert (lines["pace"]["metric"], lines["start"]["metric"]) == ("turns", "first_player_score")
    assert "hardly matters" in lines["salt"]["text"] and verdict(summary)[2] == lines["salt"]
    assert "hardly moves the mean length" in lines["start"]["text"]


def test_the_metric_that_was_named_is_the_keys_line():
    first = verdict(summary_of(vary={"pace": [20, 40]}, metric="draw_rate", **LOTTERY))[0]
    assert (first["subject"], first["metric"], first["status"]) == ("pace", "draw_rate", "ruled_out")


def test_no_sentence_lists_dozens_of_keys():
    ships = ("battleship", "cruiser", "destroyer", "guard", "submarine", "minesweeper")
    vary = {f"pieces.{ship}.{key}": [2, 3] for ship in ships for key in ("count", "power")}
    summary = summary_of(game="naval", bots="random", rules={"limits.turns": 30}, vary=vary, samples=40, games=4)
    assert {each["subject"] for each in verdict(summary)} >= set(vary)
    assert (
        max(each["text"].count("pieces.") for each in [*summary["findings"], {"text": summary["next"][0]["why"]}]) <= 3
    )


def test_an_audit_opens_with_its_problems_and_how_to_mend_them(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rules = {"start": 40, "pace": 40, "limit": 90}
    summary = run(
        "audit", kind="audit", only="fairness,completion,skill", rules=rules | {"push": 900}, **LOTTERY
    ).summary
    problems = [each["problem"] for each in verdict(summary)]
    assert problems == sorted(problems, reverse=True) and any(each["good"] for each in verdict(summary))
    worst = verdict(summary)[0]
    assert worst["topic"] == "completion" and {each["key"] for each in worst["keys"]} == {"pace", "limit"}
    assert all(each["clear"] and each["high"] < 0 for each in worst["keys"])
    assert [step["command"] for step in summary["next"]] == [worst["command"]]


def test_fire_cards_that_are_only_thrown_away_are_a_problem_that_its_command_mends(tmp_path):
    quick = "--only", "waste", "--games", 200, "--effort", 0
    audit = command("audit", "partial-turn", *quick, "--out", "audit", cwd=tmp_path)
    found = verdict(ballast.load(tmp_path / "audit").summary)[0]
    assert (found["metric"], found["problem"], found["keys"][0]["key"]) == ("discarded.fire", True, "deck.fire")
    assert found["value"] == pytest.approx(0.855, abs=0.02) and found["command"] in audit.stdout
    assert audit.stdout.index("Problems") < audit.stdout.index("fire cards")
    more = "--trials", 12, "--games", 400, "--second-opinion", "none", "--out", "tuned"
    assert command(*shlex.split(found["command"])[1:], *more, cwd=tmp_path).returncode == 0
    assert finding(ballast.load(tmp_path / "tuned").summary, "target", metric="discarded.fire")["value"] < 0.7


def test_next_after_a_sweep_of_maps_audits_the_best_one(tmp_path):
    """The map that is best lies beside the study, where a command from the working folder would not find it."""
    (tmp_path / "plans").mkdir()
    (tmp_path / "plans/fair.txt").write_text(".2.....\n.......\n..###..\n..###..\n..###..\n.......\n.....1.\n")
    (tmp_path / "plans/short.txt").write_text("..2..\n.....\n.....\n..1..\n")
    study = tmp_path / "plans/maps.yaml"
    study.write_text("game: partial-turn\nrules: {units: 1}\nvary: {map: [short.txt, fair.txt]}\ngames: 400\n")
    (step,) = ballast.run(study, tmp_path / "out", report=False).summary["next"]
    arguments = shlex.split(step["command"])
    assert arguments[1] == "audit" and "fair.txt" in step["why"]
    assert read_study({"game": "partial-turn", "rules": arguments[-1]}).rules["map"].startswith(".2.....")
    (step,) = summary_of(game="partial-turn", vary={"map": ["siege", "open-base"]}, games=1000)["next"]
    assert step["command"].endswith("--set map=open-base")


def test_next_is_not_more_games_for_the_noise_in_a_score():
    idle = summary_of(vary={"stir": [0, 1, 2]}, games=4000, second_opinion=None)
    assert finding(idle, "effect", metric="first_player_score")["status"] == "uncertain"
    assert "uncertain" not in [each["status"] for each in verdict(idle)] and "--games" not in idle["next"][0]["command"]
    summary = summary_of(vary={"goal": [12, 24]}, bots="casual", games=200)
    assert finding(summary, "effect", metric="first_player_score")["games_needed"]
    assert summary["next"][0]["command"].startswith("ballast audit")
    asked = summary_of(vary={"goal": [12, 24]}, bots="casual", games=200, metric="first_player_score")
    assert "--games" in asked["next"][0]["command"]


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_plays_its_leading_findings_again_and_says_who_played(kind):
    summary = summary_of(**KINDS[kind])
    assert len(summary["panel"]) == 2 and len(summary["next"]) == 1
    for each in verdict(summary):
        assert re.search("heuristic|walker|random|expert", each["text"]), each["text"]
        played_by_its_own_bot = each["topic"] not in ("tuning", "skill", "dominance") or kind == "tournament"
        assert not played_by_its_own_bot or [opinion["bot"] for opinion in each["opinions"]] == summary["panel"]
        assert each["holds"] is not False or each["status"] in ("uncertain", "measured")


def test_a_length_is_a_range_over_the_panel():
    found = finding(summary_of(), "length", metric="turns")
    assert re.search(r"from 6\.\d+ turns \(.*\) with heuristic to exactly 23 turns with walker", found["text"])


@pytest.mark.parametrize("kind", ["sweep", "tournament"])
def test_the_panel_adds_no_rows_and_at_most_half_as_many_turns(tmp_path, kind):
    checked, alone = (run(tmp_path / str(who), second_opinion=who, **KINDS[kind]) for who in ("auto", None))
    assert rows(checked).equals(rows(alone)) and checked.summary["cells"] == alone.summary["cells"]
    assert (checked.folder / "summary.csv").read_bytes() == (alone.folder / "summary.csv").read_bytes()
    extra = pl.read_parquet(checked.folder / "extra")
    assert 0.2 < extra["turns"].sum() / rows(alone)["turns"].sum() <= 0.5 and len(extra) <= len(rows(alone)) / 2


def test_a_verdict_from_random_play_says_so_first():
    assert verdict(summary_of(bots="random", vary={"goal": [8, 12]}))[0]["text"].startswith(NO_MODEL)
    assert not any(NO_MODEL in each["text"] for each in summary_of(bots=["random", "heuristic"])["findings"])


def test_code_that_fails_only_in_play_that_nobody_asked_for_costs_no_results(tmp_path):
    bots = """
def heuristic(view, legal):
    return legal[0]

def reckless(view, legal):
    return legal[9]

BOTS, STYLES = [heuristic, reckless], ["reckless"]
"""
    fragile = DICE.replace('["throw"]', '["throw", "throw hard"]').replace(
        "2 * rules.rounds", "2 // (2 - rules.rounds)"
    )
    with pytest.warns(UserWarning, match="Plain Python"):
        summary = run(
            tmp_path, kind="audit", only="fairness", rules={"lead": 3}, games=50, **dice(fragile + bots)
        ).summary
    panel, keys = summary["notes"][:2]
    assert "No other bots checked" in panel and "IndexError" in panel and "ZeroDivisionError" in keys
    assert not summary["partial"] and finding(summary, "fairness", subject="side_1")["problem"]


@pytest.mark.parametrize("games", [40, 60, 100, 200])
def test_a_length_that_stays_never_speaks_for_a_score_that_may_move(games):
    """A lead of one is worth 15 points."""
    line = verdict(summary_of(kind="compare", change={"lead": 1}, games=games, **dice()))[0]
    assert "hardly matters:" not in line["text"] and "hardly matters," not in line["text"]


def test_a_game_that_nobody_wins_is_a_problem_and_is_not_recommended():
    summary = summary_of(vary={"draws": [100, 20]}, rules={"start": 20}, **LOTTERY)
    assert finding(summary, "draws")["problem"] and summary["next"][0]["command"].endswith("draws=20")
    worst = verdict(summary_of(kind="audit", only="completion", rules={"draws": 90}, **LOTTERY))[0]
    assert worst["topic"] == "draws" and "--vary draws=0," in worst["command"]


@pytest.mark.parametrize("seed", range(8))
def test_the_key_that_mends_a_problem_is_found_and_tuned_down_to_nothing(seed):
    worst = verdict(summary_of(kind="audit", only="fairness", rules={"lead": 2}, games=300, seed=seed, **dice()))[0]
    assert "--vary lead=0,1,2" in worst["command"]


def test_the_range_over_the_panel_is_that_of_one_variant():
    text = finding(summary_of(vary={"goal": [4, 30]}), "length", metric="turns")["text"]
    assert re.search(r"the longest run from 16\.\d+ turns \(.*\) with heuristic to exactly 59 turns with walker", text)
