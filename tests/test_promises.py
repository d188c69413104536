"""What a release offered, and what it stored, works in every later one. Add to these lists; never take from them."""

import json
import shutil
from pathlib import Path

import polars as pl
import pytest
import typer.main

import ballast
from ballast.cli.main import app
from ballast.experiments.results.carrying_out import plan
from ballast.experiments.results.folder import FORMAT
from ballast.experiments.results.lookup import find_replay
from ballast.experiments.studies.kinds import KINDS
from ballast.experiments.studies.reading import read_study
from ballast.experiments.studies.study import Study
from ballast.play.routes import application
from ballast.reports.page import write_report
from ballast.reports.viewer import write_viewer
from ballast.sim.keys.params import flat
from ballast.strategies.catalogue import find_game
from tests.play.serving import Seat, serving
from tests.studying import EXAMPLES, named_games, records_in

STORED = Path(__file__).with_name("stored")
RUNS = sorted(path.parent.relative_to(STORED).as_posix() for path in STORED.glob("*/*/run.json"))

NAMES = """
    Counter Dice Fact Kit Pile
    Board Bot Choice Exhibit Game Gift InputError Metric NOBODY Number Options Outcome PlainGame PlayError Position
    Results Rules STATUS Scene Section Switch Terrain Token Whole as_record below cell_name chooser copy_record finish
    kernel layout load make_action new_game new_record run shuffle split_action state_layout subject_of target_of
    uniform verb_of Factions Simultaneous add_winner ask
    Card Sheet Document Drawing
"""
STUDY_KEYS = """
    against bots change constraints effort files game games kind margin metric only pace precision rules samples search
    seats second_opinion seed strict targets time_limit title together trials variants vary
    columns name sources
    aim draw edit lock sides
"""
PLAYING = "title rules set bot seats second-opinion games metric margin target strict pace seed out jobs cluster open"
PLAYING += " time-limit"
GRID = "vary together samples variants precision"
FLAGS = {
    "rules": "rules set",
    "bots": "",
    "metrics": "rules set",
    "sweep": f"{PLAYING} {GRID}",
    "tournament": f"{PLAYING} {GRID}",
    "compare": f"{PLAYING} change against precision",
    "audit": f"{PLAYING} only search effort",
    "tune": f"{PLAYING} vary together trials effort aim edit lock draw sides",
    "playtests": "title rules set name column variants bot games seed time-limit out jobs cluster open",
    "setups": "title rules set bot second-opinion games trials seed time-limit out jobs cluster open",
    "run": f"{PLAYING} {GRID} change against only search trials effort name column aim edit lock draw sides",
    "train": "out rules set effort against base impatience seed jobs cluster time-limit",
    "play": "rules set bot port host out seed time-limit open",
    "print": "out rules set paper language changed",
    "init": "",
    "new": "",
    "report": "open",
    "games": "where sort ascending top",
    "replay": "json html boards",
    "check": "game rules set games time-limit",
}


def test_the_public_names_and_study_keys_are_all_there():
    assert set(NAMES.split()) == set(ballast.__all__)
    assert set(STUDY_KEYS.split()) == set(Study.model_fields)


@pytest.mark.parametrize("name", FLAGS)
def test_a_command_has_its_flags(name):
    command = typer.main.get_command(app).commands[name]
    assert {f"--{flag}" for flag in FLAGS[name].split()} <= {flag for each in command.params for flag in each.opts}


def test_every_format_has_a_stored_run_of_every_kind():
    since = dict.fromkeys(KINDS, 1) | {"playtests": 2, "setups": 2}
    assert {f"format-{number}/{kind}" for kind in KINDS for number in range(since[kind], FORMAT + 1)} <= set(RUNS)


@pytest.mark.parametrize("name", RUNS)
def test_a_stored_run_opens_whole(name, tmp_path):
    folder = shutil.copytree(STORED / name, tmp_path / "run")
    stored, results = json.loads((folder / "summary.json").read_bytes()), ballast.load(folder)
    assert (results.summary["cells"], results.summary["findings"]) == (stored["cells"], stored["findings"])
    counted = results.games.group_by("cell").agg(pl.len()).collect()
    assert dict(counted.rows()) == {index: cell["games"] for index, cell in enumerate(stored["cells"]) if cell["games"]}
    assert results.cells["games"].to_list() == [cell["games"] for cell in stored["cells"]]
    page = write_report(folder).read_text(encoding="utf-8")
    assert stored["title"] in page and "Partial report" not in page


@pytest.mark.filterwarnings("ignore:.*names Python code")
@pytest.mark.parametrize("name", RUNS)
def test_a_stored_study_means_what_it_meant(name):
    study = read_study(STORED / name / "study.yaml")
    assert plan(study).cells.entries
    assert flat(json.loads((STORED / name / "run.json").read_bytes())["study"]).items() <= flat(study.written()).items()


def test_format_2_has_a_stored_run_of_each_kind_of_table():
    assert {f"format-2/{name}" for name in ("points", "teams", "co-op", "factions")} <= set(RUNS)


@pytest.mark.parametrize("name", [name for name in RUNS if not name.startswith("format-1/")])
def test_stored_records_replay(name, tmp_path):
    results, records = ballast.load(STORED / name), records_in(STORED / name)
    for game_id in sorted({0, *named_games(STORED / name)}):
        replay, record = find_replay(results, game_id, print), records[game_id]
        assert all(replay.record()[key] == record[key] for key in ("game", "seed", "first", "actions", "result"))
    write_viewer(tmp_path / "game.html", playback := replay.playback(), name)
    assert [frame["action"] for frame in playback["frames"][1:]] == record["actions"]


def test_a_stored_mended_map_is_the_one_in_its_rules():
    folder = STORED / "format-2/mended-map"
    from_map, from_rules = ({"map": str(folder / "map.txt")}, folder / "rules.yaml")
    maps = [read_study({"game": "partial-turn", "rules": each}).rules["map"] for each in (from_map, from_rules)]
    assert maps[0] == maps[1] != read_study(folder / "study.yaml").rules["map"]


def test_stored_rules_and_games_still_play():
    assert read_study({"game": "partial-turn", "rules": STORED / "format-1/tune/rules.yaml"}).rules["deck.size"] == 20
    assert find_replay(ballast.load(STORED / "format-1/sweep"), 0, print).result["turns"] == 20


@pytest.mark.parametrize(
    ("game", "options", "action", "chance"),
    [
        ("kuhn_poker", "", "check", 0.0020515),
        ("tic_tac_toe", ",lookahead=0", "mark b2", 0.8830925),
        ("pig", "", "roll", 1),
    ],
)
def test_a_stored_bot_plays_as_it_did(game, options, action, chance):
    table = ballast.new_game(str(EXAMPLES / f"{game}.py"), seed=1)
    table.play(table.legal()[0])
    bot = table.bot(f"trained:file={STORED / 'bots' / game}.json{options}", table.player)
    assert bot.chances()[action] == pytest.approx(chance, rel=1e-3)


@pytest.mark.filterwarnings("ignore:.*names Python code")
def test_a_stored_runs_own_bots_replay_a_game_that_has_no_record():
    results = ballast.load(STORED / "format-2/trained")
    last = results.games.sort("id").collect().to_dicts()[-1]
    assert last["id"] not in records_in(results.folder)
    assert find_replay(results, last["id"], print).result["turns"] == last["turns"]


def test_a_stored_folder_from_play_opens_whole_and_its_links_still_lead_to_their_games(tmp_path):
    with serving("naval", shutil.copytree(STORED / "play-1", tmp_path / "games")) as server:
        ended, resigned, going = server.records()
        assert ended.follow(find_game("naval"))[0].result() == ended.result != {}
        assert (resigned.conceded_to, going.hints, going.is_over) == ([2], [1, 0], False)
        for path in ["host/", "host/brief", "host/tables", "host/code/seat/one/", "seat/alone/", "seat/alone/replay"]:
            assert server.client.get(f"{server.root}/{path}").status_code == 200
        assert Seat(server.client, f"{server.root}/seat/alone/", 1).next()["ending"]["winners"] == [2]
        seats = [Seat(server.client, f"{server.root}/seat/both/", side) for side in (1, 2)]
        seat = seats[seats[0].next()["asked"] - 1]
        seat.play(seat.hint())
        assert server.records()[2].actions[:-1] == going.actions


def test_play_has_its_routes():
    seat = "brief asked state layout replay play hint take-back resign again"
    promised = {f"/seat/{{secret}}/{route}" for route in ["", *seat.split()]}
    promised |= {
        f"/{{secret}}/{route}" for route in ("", "brief", "tables", "tables/{number:int}", "code/seat/{link}/")
    }
    assert promised <= {route.path for route in application(None, "").routes}
