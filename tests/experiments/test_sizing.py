"""A tuning for a length of play, with the keys that the game offers."""

import pytest

from ballast.experiments.results.carrying_out import plan
from ballast.experiments.running.cells import rules_of
from ballast.experiments.studies.grid import axes_of
from ballast.experiments.studies.reading import read_study
from ballast.sim.errors import InputError
from ballast.sim.games.naval.sizing import adjustable
from tests.studying import summary_of

ASKED = {"kind": "tune", "game": "naval", "pace": 10, "targets": {"minutes": "20..30"}}


def fleets(given):
    counts = adjustable(given).groups[0]
    return [dict(zip(counts, each, strict=True)) for each in zip(*counts.values(), strict=True)]


def test_every_offered_rule_set_is_tried_for_the_whole_panel():
    study = read_study(ASKED | {"rules": {"board.width": 10, "board.height": 10}})
    kind = plan(study)
    assert study.aim == "panel" and kind.trials == kind.space.size
    assert [axis.label for axis in axes_of(study)] == ["counts of the pieces", "home rows", "turns to hold the strait"]
    assert kind.space.allows_present


def test_the_stored_study_needs_no_offer():
    study = read_study(ASKED | {"aim": "own", "trials": 7})
    assert (study.aim, study.trials) == ("own", 7)
    assert read_study(study.written()).written() == study.written() and study.written()["vary"]


@pytest.mark.parametrize("width, height", [(2, 2), (3, 4), (6, 6), (8, 8), (32, 2), (2, 32)])
def test_a_board_too_small_for_the_fleet_starts_from_one_that_fits(width, height):
    warnings = []
    study = read_study(ASKED | {"rules": {"board.width": width, "board.height": height}}, warn=warnings.append)
    rules = rules_of(study)
    assert (rules.board.width, rules.board.height) == (width, height)
    assert f"starts from {sum(rules.fleet(0).values())} pieces a side" in warnings[0]


def test_fleets_keep_the_designers_kinds_in_their_proportions():
    offered = fleets({"pieces.guard.count": 0, "pieces.raider.count": 12})
    sizes = [sum(each.values()) for each in offered]
    assert sizes == sorted(sizes) and sizes[0] < 37 < sizes[-1]
    assert all("pieces.guard.count" not in each and all(each.values()) for each in offered)
    assert all(abs(each["pieces.raider.count"] - 2 * each["pieces.mine.count"]) <= 2 for each in offered)


def test_rules_that_no_fleet_can_mend_keep_their_own_error():
    with pytest.raises(InputError, match=r"sides\.1\.pieces\.dragon\.count"):
        plan(read_study(ASKED | {"rules": {"sides.1.pieces.dragon.count": 1}}))


def test_keys_are_offered_only_for_a_length_and_only_where_none_are_given():
    assert list(read_study(ASKED | {"vary": {"torpedo.range": "2,3"}}).vary) == ["torpedo.range"]
    assert "house.passes" in read_study(ASKED | {"game": "partial-turn"}).vary
    with pytest.raises(InputError, match="nothing to tune"):
        plan(read_study(ASKED | {"targets": {"first_player_score": "45%..55%"}}))


def test_keys_named_as_stepping_together_are_not_replaced_by_the_offer():
    with pytest.raises(InputError, match="which is not varied"):
        plan(read_study(ASKED | {"together": ["pieces.mine.count,pieces.guard.count"]}))


def test_a_fleet_of_a_fort_alone_has_no_counts_to_offer():
    bare = dict.fromkeys(adjustable({}).groups[0], 0)
    assert list(read_study(ASKED | {"rules": bare}).vary) == ["board.home_rows", "house.strait_turns"]


@pytest.mark.parametrize("bot", ["heuristic", "casual", "rusher"])
def test_school_break_fits_a_break(bot):
    summary = summary_of(game="naval", rules="school-break", bots=[bot], pace=10, games=800, second_opinion=None)
    metrics = summary["cells"][0]["metrics"]
    assert 20 < metrics["minutes"]["low"] < metrics["minutes"]["high"] < 30
    assert metrics["unfinished_rate"]["value"] == 0
