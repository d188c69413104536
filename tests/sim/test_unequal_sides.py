"""Warnings and exhibits stay true where a side has rules of its own."""

import pytest

from ballast.experiments.results.carrying_out import plan
from ballast.experiments.studies.reading import read_study
from ballast.sim.games.naval.exhibits import exhibits
from ballast.sim.games.naval.rules import NavalRules
from ballast.sim.games.partial_turn.rules import PartialTurnRules
from ballast.sim.keys.overlay import resolve

CARRIERS = "sides.1.pieces.carrier.count"
UNUSED = "pieces.carrier is changed, but neither side has any. Set pieces.carrier.count."


@pytest.mark.parametrize(
    ("keys", "warnings"),
    [
        ({"vary": {CARRIERS: [1, 2]}}, []),
        ({"vary": {CARRIERS: [0, 1]}}, [f"With {CARRIERS}=0, but not in every variant: {UNUSED}"]),
        ({"vary": {CARRIERS: [1, 0]}}, [f"With {CARRIERS}=0, but not in every variant: {UNUSED}"]),
        ({"kind": "compare", "change": {CARRIERS: 1}}, [f"With the present rules, but not in every variant: {UNUSED}"]),
        (
            {"kind": "tune", "vary": {CARRIERS: [0, 1]}, "targets": {"turns": "..900"}},
            [f"With the present rules, but not in every variant: {UNUSED}"],
        ),
        ({"vary": {"torpedo.range": [3, 4]}}, [UNUSED]),
    ],
)
def test_a_warning_is_said_of_a_whole_study_only_if_it_is_true_of_every_variant(keys, warnings):
    study = read_study({"game": "naval", "bots": ["random"], "rules": {"pieces.carrier.flights": 5}} | keys)
    assert list(plan(study).cells.warnings) == warnings


@pytest.mark.parametrize(
    ("keys", "words"),
    [
        ({CARRIERS: 1, "pieces.carrier.flights": 0, "flight.range": 9}, "Set pieces.carrier.flights."),
        (
            {CARRIERS: 0, "sides.2.pieces.carrier.count": 0, "pieces.carrier.power": 9},
            "Set sides.N.pieces.carrier.count.",
        ),
        # Side 2's ships but for the battleships are 6×12 + 6×8 + 4×5 + 5×4 + 3×3, and side 1's are 72 more.
        ({"pieces.battleship.power": 200, "sides.2.pieces.cruiser.count": 0}, "side 2’s other ships together (169)"),
    ],
)
def test_a_naval_warning_follows_each_sides_fleet(keys, words):
    (warning,) = resolve(NavalRules, keys).warnings()
    assert words in warning


def test_ships_are_matched_only_with_those_that_they_can_meet():
    keys = {"sides.1.pieces.cruiser.count": 1, "sides.1.pieces.battleship.count": 0, CARRIERS: 1}
    first, second = (
        {row[0]: dict(zip(table.header[1:], row[1:], strict=True)) for row in table.rows}
        for table in exhibits(resolve(NavalRules, keys))[1:]
    )
    assert first["cruiser"]["battleship"] == "–"  # it would take two, and only side 2 has two
    assert "battleship" not in first and "carrier" not in first["carrier"]
    assert "carrier" not in second and "battleship" not in second["battleship"] and second["guard"]["carrier"] == "1"
    assert len(exhibits(resolve(NavalRules, {"sides.1.pieces.mine.count": 2}))) == 2


@pytest.mark.parametrize(
    ("keys", "warnings"),
    [
        ({"turn.draw": 0}, ["turn.draw is 0, so a hand is refilled only by a kill."]),
        ({"turn.draw": 0, "sides.1.turn.draw": 1}, ["turn.draw is 0, so side 2’s hand is refilled only by a kill."]),
        (
            {"sides.1.turn.draw": 0, "sides.2.turn.draw": 0, "bonus.cards": 0},
            [f"sides.{side}.turn.draw is 0, so side {side}’s hand is never refilled." for side in (1, 2)],
        ),
    ],
)
def test_a_side_that_draws_nothing_is_named_with_its_key(keys, warnings):
    assert resolve(PartialTurnRules, keys).warnings() == warnings
