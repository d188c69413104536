"""Studies of a game whose cards come from a sheet."""

import shutil

import pytest

import ballast
from ballast.cli.describing import print_rules
from ballast.experiments.studies.reading import read_study
from ballast.sim.errors import InputError
from tests.card_lists import CARDS, stall, write
from tests.studying import rows, run, summary_of

NEW = "Name,Qty,Cost,Points\nOld Mill,2,6,4\nWell,3,1,1\n<b>Inn</b>,1,4,2\n"


def test_a_sweep_varies_a_cards_number_and_whole_lists(tmp_path):
    game = stall(tmp_path)
    write(tmp_path / "new.csv", NEW)
    summary = summary_of(game=game, games=40, vary=["cards=cards.csv,new.csv", "cards.Old Mill.cost=1,9"])
    assert [axis["label"] for axis in summary["axes"]] == ["cards", "cost of Old Mill"]
    turns = [cell["metrics"]["turns"]["value"] for cell in summary["cells"]]
    assert turns[0] > turns[2] > turns[1]


def test_a_comparison_names_what_a_new_sheet_changed(tmp_path):
    study = {
        "kind": "compare",
        "game": stall(tmp_path),
        "games": 20,
        "change": {"cards": write(tmp_path / "v.csv", NEW)},
    }
    results = ballast.run(study, out=tmp_path / "out", jobs=1)
    assert results.summary["question"] == (
        "What comes of changing the cost of Old Mill from 3 to 6, removing Barn and adding <b>Inn</b>?"
    )
    page = (tmp_path / "out" / "report.html").read_text(encoding="utf-8")
    assert '<th scope="row">&lt;b&gt;Inn&lt;/b&gt;</th>' in page
    assert "<b>Inn" not in page


def test_a_run_keeps_its_list_whatever_becomes_of_the_sheet(tmp_path):
    game, out = stall(tmp_path / "game"), tmp_path / "out"
    first = rows(run(out, game=game, games=20))
    write(tmp_path / "game" / "cards.csv", NEW)
    with pytest.raises(InputError, match=r"cards\.csv has changed since"):
        run(out, game=game, games=40)
    warnings = []
    study = read_study({"kind": "compare", "game": game, "against": out}, warn=warnings.append)
    assert "Barn" in study.against["cards"]
    assert not any("another version" in each for each in warnings)
    shutil.rmtree(tmp_path / "game")
    with pytest.warns(UserWarning, match="names Python code"):
        again = ballast.run(out / "study.yaml", out=tmp_path / "again", jobs=2, report=False)
    assert rows(again).equals(first)


def test_a_tuning_writes_the_sheet_back(tmp_path):
    keys = {"vary": {"cards.well.cost": "1,9"}, "targets": {"turns": "..4"}, "games": 40, "effort": 0}
    results = run(tmp_path / "out", kind="tune", game=stall(tmp_path), **keys)
    assert (tmp_path / "out" / "cards.csv").read_text() == CARDS.replace("Well,3,1", "Well,3,9")
    assert any("cards.csv is a copy of" in note for note in results.summary["notes"])


def test_rules_prints_a_list_as_one_table(tmp_path, capsys):
    print_rules(stall(tmp_path, CARDS + "[red]\x1b,1,1,1\n"), [{"cards.barn.cost": 7}])
    lines = [line.split() for line in capsys.readouterr().out.splitlines()]
    assert ["Barn", "1", "7", "2", "cards.barn"] in lines
    assert ["[red]?", "1", "1", "1", "cards.[red]?"] in lines


def test_the_sheet_is_looked_for_only_beside_the_game(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "cards.csv", CARDS).parent)
    with pytest.raises(InputError, match=r"stall\.py, line \d+: There is no file .*cards\.csv"):
        read_study({"game": stall(tmp_path / "game", None)})


def test_a_setting_that_another_list_undoes_is_warned_of(tmp_path):
    warnings = []
    keys = {"game": stall(tmp_path), "rules": {"cards.well.cost": 2}, "vary": ["cards=cards.csv"]}
    read_study(keys, warn=warnings.append)
    assert warnings == ["Another list replaces cards whole, so cards.well.cost is not set where that list is played."]
