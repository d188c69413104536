"""`cards.*.FIELD` under `vary`."""

import pytest

import ballast
from ballast.experiments.studies.reading import read_study
from tests.experiments.stalls import stalls


def test_it_stands_for_each_card_and_a_named_one_keeps_its_own_values(tmp_path):
    keys = stalls(tmp_path, {"Gift": ("", 0)}) | {"rules": {"cards.well.copies": 0}}
    study = read_study(keys | {"vary": {"cards.INN.cost": "3,4", "Cards.*.Cost": "2..6"}})
    usual = [2, 3, 4, 5, 6]
    assert {key.split(".")[1]: values for key, values in study.vary.items()} == {
        "inn": [3, 4], "st_john's_mill": usual, "мельница": usual, "barn": usual, "dock": usual,
        "pebble": [*usual, 0], "castle": [*usual, 12],
    }  # fmt: skip
    assert read_study(study.written()).vary == study.vary


def test_only_a_tuning_adds_the_present_value(tmp_path):
    keys = stalls(tmp_path) | {"kind": "sweep", "effort": None, "vary": {"cards.*.cost": "1,2"}}
    assert read_study(keys).vary["cards.castle.cost"] == [1, 2]


def test_it_goes_by_the_list_that_is_in_force(tmp_path):
    (tmp_path / "new.csv").write_text("name,cost,points,upkeep\nHut,1,1,0\nTent,,0,0\n")
    keys = stalls(tmp_path) | {"rules": {"cards": str(tmp_path / "new.csv")}, "vary": {"cards.*.cost": "1,2"}}
    assert read_study(keys).vary == {"cards.hut.cost": [1, 2]}
    with pytest.raises(ballast.InputError, match="no card in play has a value for cost"):
        read_study(keys, {"rules": {"cards.hut.cost": None}})
