"""Training as part of a study: it repeats, is kept, resumes, widens the intervals, and tells what it found."""

import json
import shutil
from dataclasses import replace

import numpy as np
import pytest

import ballast
from ballast.experiments.results.lookup import find_replay
from ballast.experiments.schema.findings import LEARNT_LITTLE
from ballast.experiments.statistics.estimates import Case, Shape, ratios
from ballast.strategies.training import school
from ballast.strategies.training.trained import read_trained
from tests.experiments.test_resuming import same
from tests.strategies.learners import DOORS, STANDOFF, saved
from tests.studying import EXAMPLES, command, finding, findings, records_in

pytestmark = pytest.mark.filterwarnings("ignore:Plain Python", "ignore:.*names Python code")

PIG = {"game": "pig.py", "vary": {"goal": [30, 90, 35]}, "games": 400, "second_opinion": None}


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    """With a cache of trained bots that is the test's own."""
    monkeypatch.chdir(tmp_path)
    shutil.copy(EXAMPLES / "pig.py", tmp_path)
    (tmp_path / "cache").mkdir()
    monkeypatch.setattr(school, "cache_root", lambda: tmp_path / "cache")
    return tmp_path


@pytest.fixture
def rounds(monkeypatch):
    """Gets an entry for each round of training, and is interrupted when it has `stop` of them."""

    class Rounds(list):
        stop = None

    done, play = Rounds(), school.School._round

    def counted(self, going):
        if len(done) == done.stop:  # once the round's jobs are given out
            for order, course in going.items():
                course.jobs(order.arena)
            raise KeyboardInterrupt
        done.append(list(going))
        play(self, going)

    monkeypatch.setattr(school.School, "_round", counted)
    return done


def bots_in(results):
    return {path.name: path.read_bytes() for path in (results.folder / "bots").iterdir()}


@pytest.mark.parametrize("base", ["auto", "none"])
def test_a_training_repeats_on_any_cores_is_cached_and_carries_on_after_a_stop(folder, rounds, base):
    study = PIG | {"bots": [f"trained:effort=0.01,trainings=2,base={base}"]}
    first = ballast.run(study, "first", jobs=1, report=False)
    whole = len(rounds)
    assert same(ballast.run(study, "cached", jobs=2, report=False), first) and len(rounds) == whole > 4

    shutil.rmtree(folder / "cache/trained")
    rounds.stop = whole + 1
    with pytest.raises(KeyboardInterrupt):
        ballast.run(study, "stopped", jobs=2, report=False)
    rounds.stop = None
    again = ballast.run(study, "stopped", jobs=2, report=False)
    assert same(again, first) and bots_in(again) == bots_in(first) and len(rounds) == 2 * whole
    assert bots_in(ballast.run(study | {"seed": 2}, "other", report=False)).keys().isdisjoint(bots_in(first))


def test_each_variant_gets_its_own_bots_which_start_from_the_nearest_and_are_stored(folder, rounds):
    results = ballast.run(PIG | {"bots": ["trained:effort=0.02"]}, "out")
    orders = {order for some in rounds for order in some if not order.grade}
    starts = {(each.arena.tree["goal"], each.neighbour and each.neighbour.arena.tree["goal"]) for each in orders}
    assert starts == {(30, None), (90, 30), (35, 30)} and len({each.key for each in orders}) == 9
    for cell in results.summary["cells"]:
        (files,) = cell["trained"].values()
        stored = [read_trained((results.folder / name).read_text()) for name in files]
        assert [each.rules["goal"] for each in stored] == [cell["params"]["goal"]] * 3
        assert len({each.seed for each in stored}) == 3
    assert "How good the trained bots are" in (results.folder / "report.html").read_text(encoding="utf-8")

    shutil.rmtree(folder / "cache/trained")
    before, games = len(rounds), results.games.collect()
    for row in games.filter(~games["id"].is_in(list(records_in(results.folder)))).sort("id")[::97].to_dicts():
        assert find_replay(results, row["id"], print).result["turns"] == row["turns"]
    assert len(rounds) == before


def test_intervals_cover_what_endless_trainings_would_give():
    """Three trainings differ by far more than their games' luck, and take turns to play the blocks."""
    random, covered = np.random.default_rng(1), np.zeros(2)
    for _ in range(500):
        wins = random.binomial(4, random.normal(0.5, 0.05, 3)[np.arange(300) % 3])
        above, games = wins[:, None].repeat(len(Case), 1), np.full(300, 4)
        alone = ratios(above, games[:, None].repeat(len(Case), 1), Shape.SHARE, games, 300, 0.0)
        covered += [low <= 0.5 <= high for low, high in (alone.interval(), replace(alone, trainings=3).interval())]
    assert covered[0] / 500 < 0.7 and 0.9 < covered[1] / 500 < 0.99


def test_a_bot_that_has_learnt_little_is_said_to_and_is_not_leant_on(folder):
    study = {"game": saved(folder, DOORS.replace('{"door": self.door}', "{}")), "games": 100}
    summary = ballast.run(study | {"bots": ["trained:effort=0.004,trainings=1"]}, "own", report=False).summary
    assert summary["findings"][0]["text"].startswith(LEARNT_LITTLE) and not summary["trainings"][0]["learnt"]
    assert "is not shown to beat random" in summary["findings"][summary["verdict"][-1]]["text"]
    audit = ballast.run(study | {"kind": "audit", "only": ["fairness"], "effort": 0.004}, "audit", report=False).summary
    assert not audit["panel"] and any("has learnt little, so no finding leans on it" in each for each in audit["notes"])


def test_a_game_with_no_bot_gets_a_ladder_and_a_panel_from_one_training(folder):
    study = {"game": saved(folder, DOORS), "kind": "audit", "only": ["skill", "fairness"], "games": 200, "effort": 0.01}
    summary, bot = ballast.run(study, "out", report=False).summary, "trained:effort=0.01"
    assert summary["panel"] == [f"{bot},level=1", bot] and summary["trainings"][0]["learnt"]
    rungs = {(each["bot"], each["against"]): each["value"] for each in summary["ladder"]}
    assert {(f"{bot},level=1", "random"), (f"{bot},level=2", f"{bot},level=1"), (bot, f"{bot},level=2")} <= set(rungs)
    assert [each["bot"] for each in summary["trainings"]] == [bot]
    curve = [each["value"] for each in summary["trainings"][0]["curve"]]
    assert curve[0] < curve[-1] and curve[-1] > 0.85


def test_an_audit_leads_with_waiting_where_that_wins(folder):
    study = {"game": saved(folder, STANDOFF), "kind": "audit", "only": ["exploit", "completion", "fairness"]}
    results = ballast.run(study | {"games": 1000, "effort": 0.04}, "out")
    found = results.summary["findings"][results.summary["verdict"][0]]
    assert (found["topic"], found["problem"], found["against"]) == ("exploit", True, "heuristic")
    assert found["low"] < 0.2 * (1 - 0.5**4) < found["high"]  # what never attacking gains
    assert all(each in found["text"] for each in ("Waiting wins", "It waits.", "“attack” less often", "never end"))
    assert finding(results.summary, "completion")["holds"] is False
    replays = json.loads((results.folder / "evidence.json").read_bytes())["replays"]
    assert replays[0]["title"].startswith("A game that the trained rival won")


def test_a_bot_that_can_be_beaten_is_no_fault_of_the_game(folder):
    study = {"game": saved(folder, STANDOFF), "kind": "audit", "only": ["exploit"], "rules": {"odds": 0.9}}
    (found,) = findings(ballast.run(study | {"games": 1000, "effort": 0.04}, "out", report=False).summary, "exploit")
    assert found["established"] and not found.get("problem") and "heuristic can be beaten" in found["text"]


def test_a_tuning_fails_if_only_impatient_bots_meet_its_target(folder):
    study = {"game": saved(folder, STANDOFF), "kind": "tune", "vary": {"odds": [0.3, 0.2]}, "effort": 0.04}
    results = ballast.run(study | {"targets": {"unfinished_rate": "..10%"}, "games": 400}, "out", report=False)
    assert "trained:effort=0.04" in results.summary["panel"]
    found = finding(results.summary, "target")
    assert found["high"] < 0.1 and found["holds"] is False and not results.summary["targets_met"]


def test_train_keeps_a_bot_that_a_study_plays_and_warns_of_other_rules(folder):
    done = command("train", "pig.py", "--against", "heuristic:hold=5", "--effort", 0.1, "--out", "rival.json")
    assert done.returncode == 0 and "The best rival would gain at least that." in done.stdout
    spec = done.stdout.split("--bot ")[-1].strip().strip("'")
    with pytest.warns(UserWarning, match="was trained for other rules"):
        study = PIG | {"bots": [spec, "heuristic:hold=5"], "vary": {"goal": [100, 90]}}
        results = ballast.run(study, "out", report=False)
    assert results.summary["cells"][0]["metrics"]["bot_1_score"]["low"] > 0.6
    (folder / "rival.json").unlink()
    with pytest.warns(UserWarning, match="other rules|names Python code"):
        assert same(ballast.run("out/study.yaml", "again", report=False), results)


def test_a_bot_is_trained_again_when_a_file_that_its_target_reads_has_changed(folder):
    saved(folder, STANDOFF)
    saved(folder, "def choose(legal): return open('move.txt').read()", "reader.py")
    stored = set()
    for move in ("wait", "attack"):
        (folder / "move.txt").write_text(move)
        study = {"game": "game.py", "bots": ["trained:effort=0.002,against=reader.py", "reader.py"], "games": 8}
        stored |= set(bots_in(ballast.run(study | {"second_opinion": None}, move, report=False)))
    assert len(stored) == 2


def test_train_overwrites_nothing_but_a_bot(folder):
    done = command("train", "pig.py", "--out", "pig.py")
    assert done.returncode == 2 and "is not a trained bot’s file" in done.stderr
    assert (folder / "pig.py").read_bytes() == (EXAMPLES / "pig.py").read_bytes()
