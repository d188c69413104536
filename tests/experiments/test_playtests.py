"""Real games beside the bots'. Every log here is made up."""

import shlex
from dataclasses import replace
from unittest.mock import Mock

import pytest
from typer.testing import CliRunner

import ballast
from ballast.cli.main import app
from ballast.experiments.findings.measure.playtests import records
from ballast.experiments.running.runner import Runner
from ballast.experiments.studies.reading import read_study
from ballast.sim.errors import CodeFailed
from ballast.sim.table_record import SET_UP, Sitter, Step
from ballast.strategies.catalogue import Origin
from ballast.strategies.review import inquest
from benchmarks.posing import posed
from tests.play import games
from tests.playtesting import keep, sheet
from tests.studying import EXAMPLES, finding, findings, records_in, rows, run, without_workers

RACE = Origin("dice-race")
PLAYED, STEP = ("seed", "first", "factions", "actions", "result"), Step(1, 1, None, "person")
HEADER = "first,winner,turns,minutes"
ROWS = ["1,1,5,2", "2,1,6,3", "1,2,8,3", "2,2,7,4", "1,1,7,2", "2,1,4,1"]


@pytest.fixture(autouse=True)
def brief(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(inquest, "WORK", 60_000)
    with without_workers():
        yield


def study(*sources, out="out", **keys):
    return run(out, **{"kind": "playtests", "sources": list(sources), "games": 200} | keys).summary


def groups_in(summary):
    return {group["name"]: group for group in summary["playtests"]["groups"]}


def compared(group):
    return {each["metric"]: each for each in group["comparisons"]}


def notes(summary):
    return " ".join(summary["notes"])


def test_a_tidy_sheet_gives_its_own_figures_beside_the_bots(tmp_path):
    summary = study(sheet(tmp_path / "log.csv", HEADER, *ROWS))
    found, (group,) = summary["playtests"], summary["playtests"]["groups"]
    assert (found["games"], found["pace"]) == (6, pytest.approx(15 * 60 / 37))
    assert found["metrics"]["first_player_score"] == pytest.approx({"value": 0.5, "low": 0.1181, "high": 0.8819}, 1e-3)
    values = [found["metrics"][name]["value"] for name in ("turns", "minutes", "side_1_score", "draw_rate")]
    assert values == pytest.approx([37 / 6, 2.5, 4 / 6, 0])
    assert compared(group)["turns"]["bots"] == summary["cells"][group["cell"]]["metrics"]["turns"]
    assert {each["topic"] for each in summary["findings"]} == {"playtests"}
    assert "does not confirm" in finding(summary, "playtests", metric="first_player_score")["text"]
    assert summary["next"][0]["command"] == f"ballast audit dice-race --bot {found['nearest']['bot']} --pace 24.3"
    assert "same few people" in notes(summary)


def test_people_unlike_the_bots_are_told_so_and_get_another_bot(tmp_path):
    summary = study(sheet(tmp_path / "log.csv", HEADER, *["1,1,23,5", "2,2,23,6"] * 6))
    told, nearest = finding(summary, "playtests", metric="turns"), summary["playtests"]["nearest"]
    assert told["status"] == "established" and "is not compatible" in told["text"]
    assert (nearest["bot"], nearest["by"]) == ("walker", "outcomes")
    assert not any(each["close"] for each in nearest["outcomes"][1:])


def test_one_game_is_a_study_too(tmp_path):
    summary = study(sheet(tmp_path / "log.csv", HEADER, ROWS[0]))
    assert summary["playtests"]["metrics"]["turns"] == {"value": 5, "low": None, "high": None}
    assert "could miss even a very large gap" in finding(summary, "playtests", metric="first_player_score")["text"]
    assert "cannot tell it from" in finding(summary, "playtests", subject="nearest bot")["text"]


def test_versions_stay_apart_and_only_known_rules_are_tested(tmp_path):
    (tmp_path / "short.yaml").write_text("goal: 5\n")
    lines = ["old,1,1,30", "old,2,1,31", "old,1,2,32", "short,1,1,3", "short,1,1,3", "long,1,2,14", "long,2,2,15"]
    log = sheet(tmp_path / "log.csv", "version,first,winner,turns", *lines)
    summary = study(log, variants={"long": {"goal": 30}})
    old, short, long = (groups_in(summary)[f"between people, version {name}"] for name in ("old", "short", "long"))
    found = summary["playtests"]
    assert (found["games"], found["logged"], found["metrics"]["turns"]["value"], found["pace"]) == (3, 7, 31, None)
    assert [summary["cells"][each["cell"]]["changes"] for each in (old, short, long)] == [{}, {"goal": 5}, {"goal": 30}]
    assert [compared(each)["turns"]["compatible"] for each in (old, short, long)] == [None, True, True]
    assert "old" not in str(summary["cells"][old["cell"]]["params"]) and "as old.yaml" in notes(summary)
    for path in (log, tmp_path / "short.yaml"):
        path.unlink()
    assert ballast.run("out/study.yaml", "again", 1, report=False).summary["playtests"] == found


def test_rule_columns_and_the_number_of_players_set_the_bots_rules(tmp_path):
    lines = ["3,12,1,3,9", "3,12,2,2,10", "2,20,1,1,11"]
    summary = study(sheet(tmp_path / "log.csv", "player count,goal,first,winner,turns", *lines))
    three, far = (groups_in(summary)[f"between people, {name}"] for name in ("players=3", "goal=20"))
    assert len(summary["cells"][three["cell"]]["side_wins"]) == 3 and three["rules_known"]
    assert summary["cells"][far["cell"]]["changes"]["goal"] == 20


@pytest.mark.filterwarnings("ignore:Plain Python")
def test_a_number_of_players_that_the_game_cannot_seat_gets_no_bots(tmp_path):
    log = sheet(tmp_path / "log.csv", "player count,first,winner,turns", "4,1,1,9", "4,2,3,12")
    summary = study(log, game=str(EXAMPLES / "tic_tac_toe.py"), games=8)
    (group,) = summary["playtests"]["groups"]
    assert (group["cell"], group["metrics"]["first_player_score"]["value"]) == (None, 0.5)
    assert "Check that the log is of this game" in notes(summary) and summary["playtests"]["nearest"] is None


def test_the_same_folder_takes_a_log_that_has_grown(tmp_path):
    log = sheet(tmp_path / "log.csv", f"{HEADER},goal", *(f"{row},12" for row in ROWS))
    study(log)
    parts = {path: path.stat().st_mtime_ns for path in (tmp_path / "out/games").iterdir()}
    log.write_text(log.read_text() + "1,2,6,2,12\n")
    assert study(log)["playtests"]["games"] == 7
    assert parts == {path: path.stat().st_mtime_ns for path in (tmp_path / "out/games").iterdir()}
    log.write_text(log.read_text() + "1,2,16,5,30\n")
    assert study(log)["playtests"] == study(log, out="fresh")["playtests"]
    assert rows(ballast.load("out")).equals(rows(ballast.load("fresh")))
    with pytest.raises(ValueError, match="holds another study: its sources"):
        study(sheet(tmp_path / "other.csv", HEADER, *ROWS))


def test_records_are_kept_apart_by_opponent_and_give_the_games_own_metrics(tmp_path, monkeypatch):
    monkeypatch.setattr(records, "MOST_REVIEWED", 2)
    together = [posed(RACE, ["walker"], seed) for seed in range(3)]
    together[0] = replace(together[0], hints=[1, 0])
    stopped, resigned = posed(RACE, ["walker"], 3, longest=4), posed(RACE, ["walker"], 4, longest=6)
    lost = [posed(RACE, ["walker", "heuristic"], 5, people=[1]), posed(RACE, ["heuristic", "walker"], 6, people=[2])]
    latest = replace(posed(RACE, ["walker", "novice"], 7, people=[1]), began="2001-01-01T00:00:00")
    kept = [*together, stopped, replace(resigned, resigned=[1], conceded_to=[2]), *lost, latest]
    summary = study(keep(tmp_path / "table", kept))
    found, groups = summary["playtests"], groups_in(summary)
    people, against = groups["between people"], groups["against heuristic"]
    assert {name: each["games"] for name, each in groups.items()} == {
        "between people": 5, "against heuristic": 2, "against novice": 1,
    }  # fmt: skip
    assert [people[key] for key in ("resigned", "unfinished", "hinted")] == [1, 1, 1]
    assert (people["metrics"]["turns"]["value"], people["metrics"]["dice.rolls"]["value"]) == (23, 0)
    assert [compared(people)[name]["games"] for name in ("turns", "first_player_score")] == [3, 4]
    assert against["metrics"]["people_score"]["value"] == 0
    assert not [name for name in against["metrics"] if name.startswith(("first_player", "side_", "bot_"))]
    assert summary["cells"][groups["against novice"]["cell"]]["bots"] == ["heuristic", "novice"]
    assert (found["nearest"]["bot"], found["nearest"]["by"]) == ("walker", "choices")
    assert len(found["reviews"]) == 2 and found["reviews"][0]["place"].endswith("8.json")
    assert "latest 2 of the 8 records" in notes(summary)


@pytest.mark.filterwarnings("ignore:Plain Python")
def test_giving_up_to_two_bots_is_a_loss_for_the_person_and_not_for_all(tmp_path, monkeypatch):
    monkeypatch.setattr(records.Scrutiny, "carry_out", Mock())
    rules = {"players": 3}
    whole = [posed(Origin("raffle"), ["random"], seed, rules, people=[1]) for seed in range(2)]
    begun = [posed(Origin("raffle"), ["random"], seed, rules, people=[1], longest=1, first=1) for seed in range(2, 8)]
    given_up = [replace(each, resigned=[1], conceded_to=[]) for each in begun]
    found = study(keep(tmp_path / "table", whole + given_up), game="raffle", rules=rules, games=40)["playtests"]
    (group,) = found["groups"]
    assert compared(group)["people_score"]["games"] == 8
    assert found["metrics"]["people_score"]["value"] == sum(each.result["winner"] == 1 for each in whole) / 8
    assert not any(each.result for each in given_up) and found["metrics"]["loss_rate"]["value"] == 0


def test_a_screens_pace_leaves_out_set_up_bots_and_breaks_and_is_not_a_tables(tmp_path):
    record = posed(RACE, ["walker"], 1, people=[1])
    steps = [replace(step, seconds=4.0 if step.by == "person" else 99.0) for step in record.steps]
    own = [number for number, step in enumerate(steps) if step.by == "person"]
    for number, changes in zip(
        own, [{"turn": SET_UP, "seconds": 60}, {"seconds": 900}, {"seconds": None}], strict=False
    ):
        steps[number] = replace(steps[number], **changes)
    sources = keep(tmp_path / "table", [replace(record, steps=steps)]), sheet(tmp_path / "log.csv", HEADER, *ROWS)
    summary = study(*sources)
    (pace,) = groups_in(summary)["against walker"]["paces"]
    assert [pace[key] for key in ("value", "where", "turns", "breaks")] == [4, "screen", len(own) - 3, 1]
    table, screen = (each["text"] for each in findings(summary, "playtests", subject="pace"))
    assert table.startswith("At the table") and screen.startswith("On a screen")


@pytest.mark.filterwarnings("ignore:Plain Python")
def test_a_game_that_never_returns_in_the_review_is_stopped_and_the_figures_stand(tmp_path):
    stuck = "    def imagine(self, side, random):\n        while True:\n            pass\n\n    def view(self"
    game = str(games.written(tmp_path, "race.py", games.RACE.replace("    def view(self", stuck)))
    table = keep(tmp_path / "table", [posed(read_study({"game": game}).origin, ["random"], 1)])
    with pytest.warns(UserWarning, match="still running"), pytest.raises(CodeFailed, match="`imagine` was stopped"):
        study(table, game=game, games=40, time_limit=1)
    summary = ballast.load("out").summary
    assert summary["playtests"]["games"] == 1 and "could not be searched for costly moves" in notes(summary)
    assert "No nearest bot" in notes(summary) and "Records from" not in notes(summary)


def test_a_records_opponent_brings_in_no_code(tmp_path):
    (tmp_path / "rival.py").write_text("open('ran', 'w')\n")
    record = replace(posed(RACE, ["walker"], 1, people=[1]), seats=[Sitter(), Sitter(bot="rival.py")])
    summary = study(keep(tmp_path / "table", [record]))
    assert groups_in(summary)["against rival.py"]["cell"] is None and not (tmp_path / "ran").exists()


@pytest.mark.parametrize(
    ("keys", "message"),
    [
        ({"sources": None}, "needs sources"),
        ({"sources": [7]}, "sources cannot hold 7"),
        ({"bots": ["heuristic", "walker"]}, "more than one bot"),
        ({"targets": {"turns": "..9"}}, "targets has no meaning"),
        ({"kind": "sweep"}, "sources has no meaning"),
    ],
)
def test_a_study_that_makes_no_sense_is_refused(tmp_path, keys, message):
    log = sheet(tmp_path / "log.csv", HEADER, *ROWS)
    with pytest.raises(ValueError, match=message):
        run("out", **{"kind": "playtests", "sources": [log]} | keys)
    assert not (tmp_path / "out").exists()


def test_the_command_lists_what_it_could_not_read_and_its_next_step_runs(tmp_path):
    sheet(tmp_path / "log.csv", "first,Top dog,turns,minutes", *ROWS, "1,it was close,7,3")
    line = "playtests dice-race log.csv --column 'winner=Top dog' --games 40 --jobs 1"
    told = CliRunner().invoke(app, shlex.split(line), catch_exceptions=False).stdout
    page = (tmp_path / "runs/dice-race-playtests/report.html").read_text(encoding="utf-8")
    for text in (told, page):
        assert "log.csv, line 8" in text and "it was close" in text and "Top dog" in text
        assert "not playtests" not in text
    (step,) = (each.split()[1:] for each in told.splitlines() if each.startswith("  ballast audit"))
    more = ["--only", "length", "--games", "40", "--jobs", "1"]
    assert "minutes" in CliRunner().invoke(app, [*step, *more], catch_exceptions=False).stdout


@pytest.mark.filterwarnings("ignore:Plain Python")
def test_a_co_operative_log_gives_the_tables_win_rate(tmp_path):
    log = sheet(tmp_path / "log.csv", "players,result,turns", "2,win,14", "2,loss,9", "2,loss,11", "3,win,15")
    summary = study(log, game=str(EXAMPLES / "lifeboat.py"), games=20)
    assert summary["playtests"]["metrics"]["win_rate"]["value"] == pytest.approx(1 / 3)
    assert summary["findings"][0]["text"].startswith("In 3 games played by people, the table’s win rate was 33%")


@pytest.mark.parametrize("game", ["for-points", "factions", "raffle"])
def test_the_bots_own_games_passed_off_as_peoples_give_the_bots_own_figures(tmp_path, monkeypatch, game):
    monkeypatch.setattr(records.Scrutiny, "carry_out", Mock())
    rules = {"players": 4, "partners": "across"} if game == "raffle" else {}
    bots = run("bots", game=game, rules=rules, games=1, second_opinion=None).summary["cells"][0]
    blank = posed(Origin(game), ["random"], 1, rules)
    table = [
        replace(blank, **{key: each[key] for key in PLAYED}, steps=[STEP] * len(each["actions"]), began=str(number))
        for number, each in records_in(tmp_path / "bots").items()
    ]
    found = study(keep(tmp_path / "table", table), game=game, rules=rules, games=40)["playtests"]
    shared = [name for name in found["metrics"] if name in bots["metrics"]]
    assert found["games"] == bots["games"] and len(shared) > 8
    assert {name: found["metrics"][name]["value"] for name in shared} == pytest.approx(
        {name: bots["metrics"][name]["value"] for name in shared}
    )


def test_a_run_that_is_stopped_before_any_bot_has_played_still_gives_the_peoples_figures(tmp_path, monkeypatch):
    log = sheet(tmp_path / "log.csv", HEADER, *ROWS)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Runner, "ensure", Mock(side_effect=KeyboardInterrupt))
        ballast.run({"kind": "playtests", "game": "dice-race", "sources": [log], "games": 200}, "out", 1)
    stopped = ballast.load("out").summary
    assert stopped["partial"] and compared(stopped["playtests"]["groups"][0])["turns"]["bots"] is None
    assert study(log)["playtests"]["metrics"] == stopped["playtests"]["metrics"]


def test_a_sheets_opponents_are_never_pooled_and_each_gives_the_peoples_score(tmp_path):
    lines = ["casual,won,5,2", "casual,won,6,2", "Casual bot,lost,7,2", "casual,draw,8,2", "Hal bot,lost,9,2"]
    summary = study(sheet(tmp_path / "log.csv", "opponent,result,turns,minutes", *lines))
    casual, hal = (groups_in(summary)[f"against {name}"] for name in ("casual", "hal bot"))
    assert [each["metrics"]["people_score"]["value"] for each in (casual, hal)] == [2.5 / 4, 0]
    assert (summary["cells"][casual["cell"]]["bots"], hal["cell"]) == (["heuristic", "casual"], None)
    assert "no game between people has both" in notes(summary)


def test_unlike_sides_against_a_bot_are_named_apart_and_an_unknown_side_gives_no_score(tmp_path):
    lines = ["casual,1,1,5", "casual,1,2,6", "casual,1,2,6", "casual,2,2,7", "casual,,1,8", "casual,,draw,9"]
    summary = study(sheet(tmp_path / "log.csv", "opponent,bot side,winner,turns", *lines), rules={"first": 1})
    scores = {name: each["metrics"].get("people_score", {}).get("value") for name, each in groups_in(summary).items()}
    assert scores == {"against casual on side 1": 2 / 3, "against casual on side 2": 0, "against casual": None}
    assert summary["cells"][groups_in(summary)["against casual on side 1"]["cell"]]["bots"] == ["casual", "heuristic"]
    assert "For 2 games against a bot, the log does not say" in notes(summary)


def test_the_gap_that_would_show_is_never_one_that_the_interval_hides(tmp_path):
    (group,) = study(sheet(tmp_path / "log.csv", HEADER, *["1,1,12,2"] * 8))["playtests"]["groups"]
    assert compared(group)["turns"]["gap"] >= 12 - group["metrics"]["turns"]["low"] > 4


def test_one_version_in_two_sheets_is_one_group_and_a_resignation_keeps_its_winner(tmp_path):
    header = "version,first,winner,finished,reason"
    logs = sheet(tmp_path / "a.csv", header, "V2,1,1,no,resigned"), sheet(tmp_path / "b.csv", header, "2.0,1,2,yes,")
    (group,) = study(*logs)["playtests"]["groups"]
    assert [group[key] for key in ("version", "games", "resigned", "unfinished")] == ["V2", 2, 1, 0]
    assert group["metrics"]["first_player_score"]["value"] == 0.5


@pytest.mark.parametrize(("turns", "compatible"), [(23, True), (26, False)])
def test_a_length_that_no_bots_game_ever_has_is_not_compatible(tmp_path, turns, compatible):
    summary = study(sheet(tmp_path / "log.csv", HEADER, *[f"1,1,{turns},2"] * 4), bots=["walker"], games=400)
    assert compared(summary["playtests"]["groups"][0])["turns"]["compatible"] is compatible
    assert ("never last any other" in finding(summary, "playtests", metric="turns")["text"]) is not compatible


def test_a_game_that_a_limit_cut_off_has_its_length_and_one_given_up_has_none(tmp_path):
    log = sheet(tmp_path / "log.csv", "winner,turns", "turn limit,50", "abandoned,3", "1,10")
    (group,) = study(log)["playtests"]["groups"]
    assert (group["unfinished"], group["metrics"]["turns"]["value"]) == (2, 30)


@pytest.mark.filterwarnings("ignore:Plain Python")
def test_a_users_own_bot_as_a_partner_plays_and_gives_the_tables_win_rate(tmp_path):
    log = sheet(tmp_path / "log.csv", "P1,P2,result", "Ada,careful bot,win", "Ada,Careful AI,loss")
    summary = study(log, game=str(EXAMPLES / "lifeboat.py"), games=8)
    (group,) = summary["playtests"]["groups"]
    assert (group["opponents"], group["metrics"]["win_rate"]["value"]) == (["careful"], 0.5)
    assert compared(group)["win_rate"]["bots"] and "people_score" not in group["metrics"]
