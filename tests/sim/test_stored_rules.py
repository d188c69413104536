"""Rules that were stored before a game's keys changed."""

import shutil
from dataclasses import replace

import pytest

from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.keys.overlay import resolve
from ballast.sim.keys.params import to_tree
from ballast.sim.keys.stored import stands_for
from ballast.strategies.training.trained import read_trained
from tests.play.serving import serving
from tests.test_promises import STORED

TREE = to_tree(NavalRules())
OLDER = {key: value for key, value in TREE.items() if key != "map"}


@pytest.mark.parametrize(
    ("stored", "keys", "same"),
    [
        (TREE, {}, True),
        (OLDER, {}, True),
        (OLDER, {"map": "archipelago"}, False),
        (TREE | {"tides": 2}, {}, False),
        (TREE | {"board": {"home_rows": 9}}, {}, False),
        (TREE | {"first": "whoever"}, {}, False),
    ],
)
def test_a_lacking_key_means_its_default_and_a_dropped_or_refused_one_means_other_rules(stored, keys, same):
    rules, bot = resolve(NavalRules, keys), read_trained((STORED / "bots/pig.json").read_text(encoding="utf-8"))
    assert stands_for(stored, rules) is same
    assert replace(bot, rules=stored).is_for(rules) is same


def test_the_lobby_takes_an_earlier_releases_table_for_todays_rules_unless_a_new_key_is_set(tmp_path):
    def notes(rules):
        with serving("naval", folder, rules) as server:
            return {table["has_other_rules"] for table in server.client.get(f"{server.address}tables").json()}

    folder = shutil.copytree(STORED / "play-1", tmp_path / "games")
    with serving("naval", folder) as server:
        stored = server.records()[0].rules
    assert "map" not in stored
    assert (notes(stored), notes(stored | {"pieces.guard.armour": True})) == ({False}, {True})
