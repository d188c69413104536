import json
from pathlib import Path

import numpy as np
import pytest

import ballast
from ballast.cli.playing import print_verdict
from ballast.experiments.results.carrying_out import plan
from ballast.experiments.running.cells import rules_of
from ballast.experiments.running.runner import Runner
from ballast.experiments.studies.reading import read_study
from ballast.experiments.tuning.maps.locks import cell_names, locked_cells
from ballast.reports.inputs.reading import read_folder
from ballast.reports.page import write_report
from tests.experiments import dunes
from tests.studying import finding, rows, run, summary_of, without_workers

DUNES = {"game": dunes.__file__, "kind": "tune"}
PLANTED = DUNES | {"edit": "map=3", "lock": "a1:d1"}  # only taking both boulders away makes the sides even
TANKS = {"game": "partial-turn", "kind": "tune", "edit": {"map": 2}}
OPEN_LANE = "..2..\n.....\n##.##\n.....\n.....\n.....\n##.##\n.....\n..1..\n"

pytestmark = pytest.mark.filterwarnings("ignore:Plain Python")


def changes(summary):
    tuning = summary["tuning"]
    return [each["text"] for each in tuning["finalists"][tuning["recommended"]]["changes"]]


@pytest.fixture(scope="module")
def mended(tmp_path_factory):
    with without_workers():
        return run(tmp_path_factory.mktemp("mended"), **PLANTED)


def test_the_planted_answer_is_found_with_no_cell_to_spare_and_written_as_a_map(mended):
    summary, folder = mended.summary, Path(mended.folder)
    assert summary["tuning"]["success"]
    assert changes(summary) == ["b2: boulder becomes sand", "d2: boulder becomes sand"]
    assert (folder / "map.txt").read_text() == "....\nA...\nB...\n"
    assert summary["tuning"]["targets"][0] == {"metric": "side_1_score", "low": 0.45, "high": 0.55}
    (bot,) = summary["tuning"]["redrawn"]["bots"]
    for when, truth in (("before", 0.9), ("after", 0.5)):
        assert bot[when]["side_1_score"]["low"] < truth < bot[when]["side_1_score"]["high"]
    again = read_study({"game": dunes.__file__, "rules": str(folder / "rules.yaml")})
    assert again.rules["map"] == (folder / "map.txt").read_text()


def test_no_map_that_is_tried_touches_a_lock_or_a_camp_or_has_too_many_edits(mended):
    maps = [cell["changes"]["map"] for cell in mended.summary["cells"] if cell["changes"]]
    assert len(maps) > 12
    for text in maps:
        assert text.endswith("\nB...\n") and text[5] == "A"
        assert 0 < sum(old != new for old, new in zip(dunes.Rules().map, text, strict=True)) <= 3


def test_the_terminal_and_the_report_show_before_and_after(mended, capsys):
    print_verdict(read_folder(Path(mended.folder)).summary)
    assert " 2  A [O] . [O]     2  A [.] . [.]" in capsys.readouterr().out
    page = write_report(Path(mended.folder)).read_text()
    assert "Redraw 2 cells" in page and "b2: boulder becomes sand" in page


def test_a_stopped_mending_resumes_to_the_same_answer(mended, tmp_path, monkeypatch):
    calls, ensure = [], Runner.ensure

    def interrupted(self, wanted):
        calls.append(ensure(self, wanted))
        if len(calls) == 5:
            raise KeyboardInterrupt

    monkeypatch.setattr(Runner, "ensure", interrupted)
    with without_workers():
        with pytest.raises(KeyboardInterrupt):
            run(tmp_path, **PLANTED)
        assert json.loads((tmp_path / "search.json").read_bytes()) and not (tmp_path / "map.txt").exists()
        with pytest.warns(UserWarning, match="names Python code"):
            resumed = ballast.run(tmp_path / "study.yaml", out=tmp_path, jobs=1, report=False)
    assert resumed.summary["tuning"] == mended.summary["tuning"] and rows(resumed).equals(rows(mended))


def test_too_few_cells_give_the_nearest_and_say_so():
    summary = summary_of(**PLANTED | {"edit": "map=1"})
    assert not summary["tuning"]["success"] and not summary["targets_met"]
    assert changes(summary)[0].startswith(("b2: boulder becomes", "d2: boulder becomes"))
    assert "none of the 15 maps tried meets every target. The nearest" in finding(summary, "tuning")["text"]


def test_a_fair_map_is_left_alone():
    summary = summary_of(rules={"map": "AO\nBO\n"}, **DUNES | {"edit": "map=2"})
    assert summary["tuning"]["success"] and summary["tuning"]["trials"] == 1 and not changes(summary)


def test_a_new_map_has_the_size_asked_for_no_symmetry_and_fair_sides():
    summary = summary_of(draw="map=7x4", **DUNES)
    drawn = summary["tuning"]["redrawn"]["after"]
    one, other = dunes.weights("\n".join(drawn))
    assert summary["tuning"]["success"] and 0.45 <= one / (one + other) <= 0.55
    grid = np.array([list(row.replace("B", "A")) for row in drawn])
    assert grid.shape == (4, 7) and not any(
        (grid == each).all() for each in (grid[::-1], grid[:, ::-1], grid[::-1, ::-1])
    )


def faults(kind, point):
    game = kind.study.played
    return game.survey(game.rules(map=kind.space.text_at(point))).faults


def test_a_map_with_a_fault_is_repaired_first_or_else_refused():
    kind = plan(read_study(TANKS | {"rules": {"map": OPEN_LANE}, "lock": "a1:b9, d1:e9"}))
    assert faults(kind, ()) and not kind.present.allowed
    assert kind.starts and not any(faults(kind, each) for each in kind.starts)
    with pytest.raises(ballast.InputError, match="No way was found to make map playable by redrawing at most 2 cells"):
        plan(read_study(TANKS | {"rules": {"map": OPEN_LANE}, "lock": "b1:e9, a3:a9"}))


def test_a_new_map_for_three_has_three_flags_and_a_target_for_each():
    kind = plan(read_study({"game": "partial-turn", "kind": "tune", "draw": "map=10×11", "sides": 3}))
    assert [(each.metric, *each.ends) for each in kind.targets] == [
        (f"side_{n}_score", 0.283, 0.383) for n in (1, 2, 3)
    ]
    assert all(sorted(filter(str.isdigit, kind.space.text_at(each))) == ["1", "2", "3"] for each in kind.starts)


@pytest.mark.parametrize("units", [1, 2, 3, 4])
def test_the_bundled_map_for_three_has_no_fault(units):
    study = read_study({"game": "partial-turn", "rules": {"map": "three-camps", "units": units}})
    assert rules_of(study).side_count() == 3 and not study.played.survey(rules_of(study), brief=True).faults


def test_the_naval_games_open_sea_can_be_given_islands():
    space = plan(read_study({"game": "naval", "kind": "tune", "edit": "map=2", "targets": "turns=..500"})).space
    assert set(space.drawn) == {"."} and space.is_playable(space.point_of([(len(space.drawn) // 2, "#")]))


@pytest.mark.parametrize(
    ("locks", "cells"),
    [
        (["B2"], "b2"),
        (["c1:b2"], "b2 c2 b1 c1"),
        (["a1 - a2", "c1 c2"], "a2 c2 a1 c1"),
        (["a1 : a2 C1 water"], "a2 b2 a1 c1"),
        (["Water"], "b2"),
        (["fields"], "a2 c2 b1"),
        (["~"], "b2"),
    ],
)
def test_locks_as_they_are_typed(locks, cells):
    drawn = [".~.", "1.2"]
    found = locked_cells(locks, drawn, {".": "field", "~": "water"})
    assert [cell_names(drawn)[each] for each in sorted(found)] == cells.split()


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ({"edit": "map=0"}, "edit map cannot be"),
        ({"edit": "units=2"}, "drawing"),
        ({"vary": {"units": "1,2"}}, "cannot be tuned in one run"),
        ({"lock": "j4"}, "no cell j4. Its cells run from a1 to h11"),
        ({"together": ["units,hand.limit"]}, "cannot be tuned in one run"),
        ({"lock": "a0"}, "no cell a0"),
        ({"lock": "lava"}, "field, water, forest, wall"),
        ({"lock": "a1:h11"}, "No cell of map is left"),
        ({"aim": "own"}, "whole panel"),
        ({"sides": 3}, "sides goes with --draw"),
        ({"draw": "map=9x9"}, "a single --edit or --draw"),
        ({"edit": None, "draw": "map=9x99"}, "up to 32"),
        ({"edit": None, "draw": "map=2x2"}, "None of 200 sketches"),
        ({"edit": None, "draw": "map=9x9", "sides": 5}, "it takes 2 to 4"),
        ({"edit": None, "lock": "a1"}, "lock goes with --edit"),
        ({"game": "dice-race", "edit": "goal=2"}, "no map to redraw"),
    ],
)
def test_what_cannot_be_mended_is_refused(keys, cause):
    with pytest.raises(ballast.InputError, match=cause):
        plan(read_study(TANKS | keys))
