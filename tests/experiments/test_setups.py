"""The search for the best set-up."""

import json
from unittest import mock

import numpy as np
import pytest

import ballast
from ballast.cli.playing import print_verdict
from ballast.experiments.running.runner import Runner
from ballast.experiments.setups.arena import SEARCH_DEALS
from ballast.experiments.setups.mixing import share_faces
from ballast.reports.inputs.reading import read_folder
from ballast.reports.page import write_report
from tests.strategies.naval.test_habits import LEFT, RULES, UNEVEN
from tests.studying import finding, rows, run

pytestmark = pytest.mark.filterwarnings("ignore:pieces.cruiser.power")

SHORT = RULES | {"limits.quiet_turns": 60}
STUDY = {"kind": "setups", "game": "naval", "rules": SHORT, "trials": 60, "games": 400}
OWN = f"side 1\n#CCMW\n...FM\nside 2\n{LEFT.replace('C.C', 'CCC')}"
UNEQUAL = STUDY | {"rules": UNEVEN | SHORT, "trials": 1, "games": 40, "second_opinion": None}
UNEQUAL |= {"bots": "heuristic:layout=mix.txt", "files": {"mix.txt": OWN}}


@pytest.fixture(scope="module")
def results(tmp_path_factory):
    return run(tmp_path_factory.mktemp("setups") / "run", **STUDY)


@pytest.fixture(scope="module")
def unequal(tmp_path_factory):
    return run(tmp_path_factory.mktemp("unequal") / "run", **UNEQUAL).summary


@pytest.mark.parametrize(
    ("scores", "sizes", "faces"),
    [
        ([[0.5, 0, 1], [1, 0.5, 0], [0, 1, 0.5]], [1, 1, 1], [2, 2, 2]),
        ([[1, 0], [0, 0.5]], [1, 1], [2, 4]),
        ([[1, 0], [0, 0.5]], [3, 1], [3, 3]),
        ([[0.6, 0.55], [0.9, 0.3]], [1, 1], [6, 0]),
    ],
)
def test_the_die_is_shared_so_that_the_worst_score_is_highest(scores, sizes, faces):
    assert share_faces(np.array(scores), sizes) == faces


def test_the_mix_beats_the_bots_own_set_up_and_a_sweep_with_its_file_gives_the_same_figure(results, tmp_path):
    found, section = finding(results.summary, "setups", subject="mix"), results.summary["setups"]
    assert found["low"] > 0.5 and {each["bot"] for each in found["opinions"]} == {"casual", "rusher"}
    assert [face for each in section["mix"] for face in each["faces"]] == [1, 2, 3, 4, 5, 6]
    bots = [f"heuristic:layout={results.folder / 'mix.txt'}", "heuristic"]
    checked = run(tmp_path, game="naval", rules=SHORT, bots=bots, games=400, second_opinion=None).summary["cells"][0]
    assert checked["metrics"]["bot_1_score"] == pytest.approx({key: found[key] for key in ("value", "low", "high")})


def test_the_search_plays_none_of_the_seeds_that_measure_its_answer(results):
    assert SEARCH_DEALS not in {cell["deals"] for cell in results.summary["cells"]}
    assert results.summary["setups"]["games"] > len(rows(results))


def test_a_best_reply_costs_the_mix_more_than_the_bots_own_set_up(results):
    usual, reply = (finding(results.summary, "setups", subject=each) for each in ("mix", "rival"))
    assert reply["high"] < usual["low"]


def test_each_layout_is_filed_printed_and_drawn(results, capsys):
    section, page = results.summary["setups"], write_report(results.folder).read_text(encoding="utf-8")
    print_verdict(read_folder(results.folder).summary)
    printed = capsys.readouterr().out
    for each in (*section["mix"], *section["others"]):
        drawn = each["pictures"][0]["rows"]
        assert (results.folder / each["file"]).read_text(encoding="utf-8").splitlines()[-2:] == drawn
        assert f"<h3>{each['title']}</h3>" in page
        assert not each["faces"] or "\n".join(f"  {' '.join(row)}" for row in drawn) in printed


def test_a_stopped_search_carries_on_to_the_same_answer_and_takes_more_games(unequal, tmp_path):
    ensure, calls = Runner.ensure, iter(range(1000))

    def interrupted(runner, wanted):
        ensure(runner, wanted)
        if next(calls) == 5:
            raise KeyboardInterrupt

    with mock.patch.object(Runner, "ensure", interrupted), pytest.raises(KeyboardInterrupt):
        run(tmp_path, **UNEQUAL)
    assert json.loads((tmp_path / "summary.json").read_bytes())["partial"] and not list(tmp_path.glob("*.txt"))
    assert "Partial report" in write_report(tmp_path).read_text(encoding="utf-8")
    carried_on = ballast.run(tmp_path / "study.yaml", tmp_path, 2, report=False).summary
    assert (carried_on["setups"], carried_on["findings"]) == (unequal["setups"], unequal["findings"])
    longer = run(tmp_path, **UNEQUAL | {"games": 44}).summary
    assert longer["setups"]["mix"] == carried_on["setups"]["mix"] and longer["cells"][1]["games"] == 44


def test_unequal_sides_each_get_their_own_layouts_and_a_designers_own_file_is_the_one_to_beat(unequal):
    first, second = unequal["setups"]["mix"][0]["pictures"]
    assert (first["side"], first["rows"][0][0], "".join(first["rows"]).count("C")) == (1, "#", 2)
    assert (second["side"], "".join(second["rows"]).count("C")) == (2, 3)
    assert unequal["cells"][1]["bots"] == ["heuristic:layout=new-mix.txt", "heuristic:layout=mix.txt"]
    assert not any("--seats" in note for note in unequal["notes"])


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"game": "partial-turn", "rules": {}}, "offers no set-ups to search"),
        ({"bots": ["random"]}, "random cannot set up by a layout. Choose a bot that can: heuristic, rusher"),
        ({"second_opinion": "random"}, "random cannot set up by a layout"),
        ({"bots": ["heuristic", "rusher"]}, "takes one bot"),
        ({"seats": "fixed"}, "seats has no meaning in a study of kind setups"),
    ],
)
def test_what_cannot_be_searched_is_refused_before_anything_is_written(keys, cause, tmp_path):
    with pytest.raises(ValueError, match=cause):
        run(tmp_path / "run", **STUDY | keys)
    assert not (tmp_path / "run").exists()
