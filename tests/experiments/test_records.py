"""A recorded game replays whatever becomes of its bots, and never as another game."""

import gzip
import json
import shutil
import signal
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

import ballast
from ballast.cli.browsing import print_replay
from ballast.experiments.results.lookup import find_games, find_replay
from ballast.experiments.running import runner, store, takes
from ballast.sim import seating
from ballast.sim.engine import compiled
from ballast.sim.engine.compiled_loop import MOST_ACTIONS, trace_of
from ballast.sim.record import GameRecord, Scribe
from ballast.strategies.catalogue import find_bot
from tests import dice_race
from tests.experiments.test_resuming import at_task, contents
from tests.reports.climb import BIDS, climb
from tests.reports.studies import read
from tests.studying import named_games, records_in, rows, run

pytestmark = pytest.mark.filterwarnings("ignore:Plain Python")

STORED = Path(__file__).parents[1] / "stored"
RECORDS = "records.jsonl.gz"
STUDY = {"vary": {"goal": [20, 30]}, "bots": ["casual", "novice"], "rules": {"limits.turns": 22}, "games": 2000}
FICKLE = "import secrets\ndef choose(view, legal):\n    return secrets.choice(legal)\n"


def replay(folder, game_id, warn=lambda text: None):
    return find_replay(ballast.load(folder), game_id, warn)


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


def assert_as_its_row(game, row):
    assert all(game.result[key] == row[key] for key in ("outcome", "winner", "reason", "turns"))
    assert game.bots == tuple(row[f"side_{side + 1}_bot"] for side in range(len(game.bots)))
    assert trace_of([game.start().code(each) for each in game.actions]) >> 33 == row["trace"]


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return run(tmp_path_factory.mktemp("whole"), **STUDY).folder


@pytest.fixture
def race(whole, tmp_path):
    return shutil.copytree(whole, tmp_path / "race")


def test_first_games_and_named_ones_replay_without_their_bots_or_seating(race, monkeypatch, capsys):
    table = {row["id"]: row for row in rows(ballast.load(race)).to_dicts()}
    assert set(records_in(race)) == set(range(32)) | named_games(race) and max(named_games(race)) > 32
    for name in ("run.json", "summary.json"):
        edit(race / name, '"casual"', '"retired"')
    monkeypatch.setattr(seating.Seating, "fixtures", None)
    for game_id in (0, 31, *named_games(race)):
        assert_as_its_row(replay(race, game_id), table[game_id])
    print_replay(race, "5", True, race / "game.html", False)
    assert json.loads(capsys.readouterr().out)["actions"] == records_in(race)[5]["actions"]
    with pytest.raises(ballast.InputError, match=r"no record.*Unknown bot 'retired'.*first games.*ids: 0, 1, 2"):
        replay(race, min(set(table) - set(records_in(race))))


def test_a_game_without_a_record_replays_from_its_seed_or_not_at_all(race, monkeypatch):
    row = next(row for row in rows(ballast.load(race)).to_dicts() if row["id"] not in records_in(race))
    assert_as_its_row(replay(race, row["id"]), row)
    monkeypatch.setattr(seating, "_CHANCE", 99)
    with pytest.raises(ballast.InputError, match=r"now play differently.*have records"):
        replay(race, row["id"])


@pytest.mark.filterwarnings("always")
def test_a_bot_that_never_repeats_gets_a_report_and_replays(tmp_path, recwarn):
    study = climb(factions=True, bots=["fickle.py"], games=400, rules={"height": 9})
    study["files"]["fickle.py"] = FICKLE
    table = rows(ballast.run(study, out=tmp_path, jobs=2)).to_dicts()
    films = {each["id"]: each["film"] for each in read(tmp_path, "evidence.json")["replays"]}
    assert films and all(films.values()) and not [each for each in recwarn if "leaves" in str(each.message)]
    edit(tmp_path / "run.json", "import secrets", "raise SystemExit")
    warned = []
    for game_id in named_games(tmp_path):
        game = replay(tmp_path, game_id, warned.append)
        assert_as_its_row(game, table[game_id])
        assert list(game.rules.factions) == [table[game_id][f"side_{side}_faction"] for side in (1, 2, 3)]
        assert game_id not in films or json.loads(json.dumps(game.playback())) == films[game_id]
    assert warned and not any("fickle" in text for text in warned)


def test_records_are_the_same_however_the_run_was_cut_up(whole, tmp_path, monkeypatch):
    monkeypatch.setattr(runner, "TASK_GAMES", 100)
    monkeypatch.setattr(runner, "FIRST_TASK_GAMES", 4)
    monkeypatch.setattr(store, "PART_TAKES", 5000)
    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        at_task(patch, 2, lambda: signal.raise_signal(signal.SIGINT))
        run(tmp_path, jobs=2, **STUDY)
    assert records_in(tmp_path)[0] == records_in(whole)[0]
    monkeypatch.setattr("ballast.experiments.results.records.play_again", None)  # all were caught in play
    run(tmp_path, jobs=2, **STUDY)
    assert (tmp_path / RECORDS).read_bytes() == (whole / RECORDS).read_bytes()


def test_a_study_of_very_many_series_records_the_first_of_them_and_what_is_named(tmp_path, monkeypatch):
    monkeypatch.setattr(takes, "ALL_FIRST_GAMES", 8)
    table = rows(run(tmp_path, vary={"goal": "11..20"}, bots=["casual"], games=8)).to_dicts()
    late = {game_id for game_id in named_games(tmp_path) if game_id % 10 > 1}
    assert late and set(records_in(tmp_path)) == {0, 1, 10, 11, 20, 21, 30, 31} | named_games(tmp_path)
    for game_id in late:
        assert_as_its_row(replay(tmp_path, game_id), table[game_id])


def test_a_full_tape_is_followed_by_another(monkeypatch):
    game, rules = dice_race.GAME, dice_race.RaceRules()
    players = [find_bot(dice_race.ROSTER, "casual").player(rules, range(2))] * 2
    fixtures = seating.Seating.of(game, rules, 2).fixtures(seating.Seeds(1), range(10))
    one = compiled.engine_for(game).play(game.pack(rules), players, fixtures, taped=True)
    monkeypatch.setattr(compiled, "_TAPE", MOST_ACTIONS + 20)
    many = compiled.engine_for(game).play(game.pack(rules), players, fixtures, taped=True)
    assert (one.rows == many.rows).all() and (one.heat == many.heat).all()
    games = np.split(many.tape, np.cumsum(many.rows["actions"])[:-1])
    assert [trace_of(each.tolist()) for each in games] == one.rows["trace"].tolist()


@pytest.mark.parametrize("damage", [lambda data: data[:-9], lambda data: data[:99] + b"??" + data[101:], lambda _: b""])
def test_damaged_records_are_named_and_made_again(race, whole, damage):
    (race / RECORDS).write_bytes(damage((race / RECORDS).read_bytes()))
    warned = []
    assert replay(race, 3, warned.append) == replay(whole, 3)
    assert f"{RECORDS} is damaged. To make it again: ballast run" in warned[0]
    run(race, **STUDY)
    assert (race / RECORDS).read_bytes() == (whole / RECORDS).read_bytes()
    (race / RECORDS).unlink()
    edit(race / "summary.json", '"casual"', '"walker"')
    with pytest.raises(ballast.InputError, match=f"{RECORDS} is missing"):
        replay(race, 3)


def test_the_record_of_another_runs_game_is_not_taken_for_this_ones(race, whole):
    (race / RECORDS).write_bytes(gzip.compress(json.dumps(records_in(race)[5] | {"id": 3}).encode()))
    warned = []
    assert replay(race, 3, warned.append) == replay(whole, 3) and "holds another game as game 3" in warned[0]


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("version=7", "version='8b'", "played by version 7 of the rules of Bids, and this is version 8b"),
        ("bid {word}", "bid x{word}", r"its action 1, 'bid [ab]1', is no longer legal"),
        ("self.turns == 6", "self.turns == 4", r"its action 5, .* now comes after the game’s end"),
        ("self.turns == 6", "self.turns == 8", "leave it still going"),
        ("1 + (self.won", "2 - (self.won", r"ended with \(outcome win, winner ., .* now end it with"),
        ("self.turns += 2", "self.turns += 2 // 0", r"bids\.py, line 13: ZeroDivisionError"),
    ],
)
def test_a_game_that_has_changed_is_refused(bids, tmp_path, old, new, cause):
    folder = shutil.copytree(bids, tmp_path / "run")
    edit(folder / "run.json", old, new)
    with pytest.raises(ballast.InputError, match=f"Game 0 cannot be replayed: .*{cause}"):
        replay(folder, 0)


@pytest.fixture(scope="module")
def bids(tmp_path_factory):
    files = {"bids.py": BIDS.replace("start=Bids", "start=Bids, version=7")}
    folder = run(tmp_path_factory.mktemp("bids"), game="bids.py", files=files, games=40, second_opinion="none").folder
    assert read(folder, "run.json")["game"]["version"] == records_in(folder)[0]["version"] == 7
    assert replay(folder, 0).record()["version"] == 7
    return folder


def test_a_record_outlasts_the_encoding_but_needs_one_spelling_for_each_action(whole):
    line = records_in(whole)[0]
    record = GameRecord(**{key: line[key] for key in GameRecord.__annotations__})
    match, actions = record.follow(dice_race.GAME)
    assert set(record.actions) <= {"roll", "step"}
    scribe = Scribe("dice-race", dice_race.GAME, match.rules)
    assert scribe.record((record.seed, record.first - 1, ()), actions, match.result()) == record
    with pytest.raises(ballast.InputError, match="spelling of 2 legal actions"):
        record.follow(replace(dice_race.GAME, spell=lambda action, rules: record.actions[0]))
    with pytest.raises(ballast.InputError, match=r"rules are no longer accepted: .*wind"):
        replace(record, rules=record.rules | {"wind": 1}).follow(dice_race.GAME)
    with pytest.raises(ballast.InputError, match="version 2 of the rules"):
        replace(record, version=2).follow(dice_race.GAME)


@pytest.mark.parametrize("version", [1.5, True, None, " "])
def test_a_version_is_a_whole_number_or_text(version):
    with pytest.raises(ballast.InputError, match="version cannot be"):
        replace(dice_race.GAME, version=version)


def test_format_1_lists_and_replays_but_takes_no_more_games(tmp_path):
    folder = shutil.copytree(STORED / "format-1/sweep", tmp_path / "run")
    before, table = contents(folder), rows(ballast.load(folder))
    with pytest.raises(ballast.InputError, match=r"format 1.*still opens, but can take no more games"):
        ballast.run(read(folder, "run.json")["study"] | {"games": 40}, out=folder)
    assert contents(folder) == before
    assert find_games(ballast.load(folder), ["winner!=1"], None, False, 1)[1] == len(table) - sum(
        winner == 1 for winner in table["winner"]
    )
    assert_as_its_row(replay(folder, 3), table.row(3, named=True))


@pytest.mark.parametrize(
    ("name", "condition", "holds"),
    [
        ("factions", "winner=3", lambda row: "3" in row["winners"]),
        ("factions", "winner!=3", lambda row: "3" not in row["winners"]),
        ("factions", "winner>=4", lambda row: row["winners"][-1] >= "4"),
        ("factions", "side_5_faction=YAKS", lambda row: row["side_5_faction"] == "yaks"),
        ("teams", "winners=3, 1", lambda row: row["winners"] == "1,3"),
        ("teams", "winner=none", lambda row: row["outcome"] == "loss"),
        ("co-op", "outcome=loss", lambda row: row["winners"] is None),
        ("points", "side_2_points<-3.5", lambda row: row["side_2_points"] < -3.5),
    ],
)
def test_games_are_found_by_their_results(name, condition, holds):
    results = ballast.load(STORED / "format-2" / name)
    expected = [row["id"] for row in rows(results).to_dicts() if holds(row)]
    found, count = find_games(results, [condition], None, False, 1000)
    assert found["id"].to_list() == expected and 0 < count < len(rows(results))
    assert "winners" in found.columns


@pytest.mark.parametrize(
    ("condition", "cause"),
    [("side_1_faction=yak", "Did you mean 'yaks'"), ("winners=red", "winners=1,3"), ("winners>1", "winner=3")],
)
def test_a_condition_that_can_mean_nothing_is_refused(condition, cause):
    with pytest.raises(ballast.InputError, match=cause):
        find_games(ballast.load(STORED / "format-2/factions"), [condition], None, False, 5)
