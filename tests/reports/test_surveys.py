"""A map's survey in `ballast rules`, among a study's warnings, in its summary and in its report."""

import json

import pytest

import ballast
from ballast.cli.describing import print_rules
from ballast.experiments.results.carrying_out import plan
from ballast.experiments.results.surveys import surveys_of
from ballast.experiments.running.map_cautions import MORE, MOST_TOLD
from ballast.experiments.running.open_part import Part
from ballast.experiments.studies.reading import read_study
from ballast.reports.page import write_report
from ballast.sim.errors import InputError
from ballast.sim.protocol import Heat
from tests.sim.partial_turn.surveys import OPEN, RIVER

SHOT = "Side 1 can shoot side 2’s flag on its first turn."
QUICK = {"game": "partial-turn", "games": 20, "second_opinion": "none"}


def warnings_of(**keys):
    return list(plan(read_study(QUICK | keys)).cells.warnings)


def test_rules_draws_the_lanes_and_warns(capsys):
    print_rules("partial-turn", [{"map": OPEN}])
    shown, warned = capsys.readouterr()
    assert "Side 2’s flag on c11 can be shot from 14 cells" in shown
    assert " 2   .  .  X  ←  =  ←  .  .\n" in shown and " 7   ~  .  +  ~  ~  .  .  ~\n" in shown
    assert warned.startswith(f"Warning: {SHOT}")


def test_a_fault_is_told_once_with_the_variants_that_have_it():
    assert [text.startswith(SHOT) for text in warnings_of(rules={"map": OPEN})] == [True]
    (text,) = warnings_of(rules={"map": OPEN}, vary={"turn.max_cards": [2, 3], "deck.fire": [4, 8, 12]})
    assert text.startswith(f"With turn.max_cards=3, deck.fire=4, and likewise in 2 more variants: {SHOT}")


def test_many_faulty_maps_give_few_warnings():
    told = warnings_of(vary={"map": [OPEN + "........\n" * rows for rows in range(MOST_TOLD + 4)]})
    assert len(told) == MOST_TOLD + 1 and told[-1] == MORE
    assert told[2].startswith(f"With map=own text (variant 3): {SHOT}")


def test_a_variant_that_changes_the_distances_gets_a_survey_of_its_own():
    for vary, cells in (({"deck.fire": [8, 12]}, [0]), ({"shot.range": [2, 31]}, [0, 1])):
        kind = plan(read_study(QUICK | {"rules": {"map": OPEN}, "vary": vary}))
        assert [each.cell for each in surveys_of(kind)] == cells


def test_each_map_of_a_sweep_is_surveyed_in_the_report(tmp_path):
    with pytest.warns(UserWarning, match=SHOT):
        ballast.run(QUICK | {"vary": {"map": [RIVER, OPEN]}}, out=tmp_path / "run", jobs=1)
    page, path = (tmp_path / "run/report.html").read_text("utf-8"), tmp_path / "run/summary.json"
    for words in ("flag on g2 can be shot from 8 cells", "flag on c11 can be shot from 14", "winning shots peak on c2"):
        assert words in page
    summary = json.loads(path.read_text("utf-8"))
    assert [[each["plays"] for each in kept["survey"]["distances"]] for kept in summary["surveys"]] == [[5, 4], [3, 6]]
    summary["surveys"][0]["survey"]["overlays"][0]["marks"][0]["cells"] = ["z99"]
    path.write_text(json.dumps(summary), "utf-8")
    with pytest.raises(InputError, match="a survey does not fit its board"):
        write_report(tmp_path / "run")


def test_winning_shots_are_not_drawn_from_only_the_games_that_were_added_to_an_older_run(tmp_path, monkeypatch):
    with monkeypatch.context() as older:
        add = Part.add
        older.setattr(Part, "add", lambda part, chunk, rows, heat: add(part, chunk, rows, heat[: Heat.WINNING_SHOTS]))
        ballast.run(QUICK, out=tmp_path, jobs=1)
    ballast.run(QUICK | {"games": 40}, out=tmp_path, jobs=1)
    page = (tmp_path / "report.html").read_text("utf-8")
    assert "lost in 40 games" in page and "winning shots" not in page


def test_distances_of_four_sides_are_told_so_that_no_count_runs_into_a_side(capsys):
    print_rules("partial-turn", [{"map": "1.......\n..##....\n....^..4\n........\n.~~.....\n2....3.."}])
    shown = capsys.readouterr().out
    assert "sides 1, 2 and 3 need 1 card; side 4 needs 3 cards." in shown
    assert "takes 1 card against sides 1, 2 and 3; 3 cards against side 4." in shown
