"""What makes a row cheap to store and to sum changes neither the files nor the figures."""

import itertools
import threading
from types import SimpleNamespace

import numpy as np
import polars as pl
import pytest

from ballast.experiments.results.carrying_out import plan
from ballast.experiments.running import executors, runner, store, takes
from ballast.experiments.running.executors import Threads
from ballast.experiments.running.parts import part_files
from ballast.experiments.running.rows import POINT, Schema
from ballast.experiments.statistics import running_totals, totals
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.statistics.quantities import quantities
from ballast.experiments.studies.reading import read_study
from ballast.sim.result import MOST_POINTS, Scoring
from ballast.sim.seating import GROUPS, Seating
from tests.studying import rows, run

GAMES = 12_000


def prepare(tmp_path, monkeypatch):
    """A study of one series that takes several parts, and its measurer."""
    monkeypatch.setattr(store, "PART_VALUES", 60_000)
    monkeypatch.setattr(runner, "TASK_GAMES", 700)
    monkeypatch.setattr(totals, "_SLICE", 1)
    kind = plan(read_study({"game": "dice-race", "bots": "random", "games": GAMES, "second_opinion": None}))
    return kind, Measurer(store.Store(tmp_path, kind.schema()), kind.measures)


def play(kind, measurer):
    with Threads(1) as executor:
        kind.play(Experimenter(runner.Runner(kind.cells, measurer.store, executor, runner.Watcher()), measurer))


@pytest.fixture
def long_run(tmp_path, monkeypatch):
    kind, measurer = prepare(tmp_path, monkeypatch)
    play(kind, measurer)
    assert len(part_files(tmp_path)) > 2
    return kind.cells.entries[0], measurer


@pytest.mark.parametrize("blocks", [None, 10, 1500, GAMES // 4 - 1])
def test_totals_are_the_plain_sums_of_the_rows_however_often_they_are_asked_for(long_run, blocks):
    entry, measurer = long_run
    schema = measurer.store.schema
    matrix = np.concatenate([each for _, each in measurer.store.read({0: blocks})])
    block, turns, reason = (matrix[:, schema.columns[name]] for name in ("block", "turns", "reason"))
    assert block.tolist() == [game // 4 for game in range(4 * blocks if blocks else GAMES)]
    columns = [*matrix.T, *quantities(matrix, schema, entry.scoring).values()]
    for _ in range(2):
        found = measurer.running.totals({entry: blocks})[0]
        assert ([np.bincount(block % GROUPS, column) for column in columns] == found.sums.T).all()
        assert (np.repeat(*found.lengths()) == np.sort(turns)).all()
        assert (found.at_most(9) == np.bincount(block % GROUPS, turns <= 9)).all()
        assert found.examples == [np.flatnonzero(reason == each)[:3].tolist() for each in range(len(schema.reasons))]


def test_the_most_points_in_a_full_part_do_not_wrap_round():
    schema = Schema(2, ("end",), (), 1, has_points=True)
    games = store.PART_VALUES // len(schema.columns) // 4 * 4
    matrix = np.zeros((games, len(schema.columns)), schema.dtype, order="F")
    matrix[:, schema.columns[schema.points[0]]] = MOST_POINTS * POINT
    found = totals.Totals(schema, Seating(Scoring(((0,), (1,)), for_points=True), 2))
    found.add(matrix)
    assert found["side_1_points"] == pytest.approx(games * MOST_POINTS * POINT)


def test_a_long_series_is_not_read_back(long_run, monkeypatch):
    entry, measurer = long_run
    monkeypatch.setattr(store, "read_rows", None)
    assert measurer.sample(entry).games == GAMES


def test_an_interruption_halfway_through_a_sum_counts_no_game_twice(tmp_path, monkeypatch):
    calls, counted = itertools.count(1), totals._counted

    def interrupted(numbers):
        if next(calls) == 2:
            raise KeyboardInterrupt
        return counted(numbers)

    monkeypatch.setattr(totals, "_counted", interrupted)
    kind, measurer = prepare(tmp_path, monkeypatch)
    with pytest.raises(KeyboardInterrupt):
        play(kind, measurer)
    assert measurer.running.totals({kind.cells.entries[0]: None})[0]["games"] == measurer.store.games < GAMES


def test_series_beyond_the_room_for_running_totals_are_read_back(tmp_path, monkeypatch):
    monkeypatch.setattr(store, "PART_VALUES", 60_000)
    monkeypatch.setattr(running_totals, "LEAST_GAMES", 1)
    study, begun = {"bots": "random", "games": 4000, "vary": {"goal": [8, 9, 10]}, "second_opinion": None}, []
    roomy = run(tmp_path / "roomy", **study)
    add = running_totals.RunningTotals._add
    monkeypatch.setattr(running_totals, "MOST_VALUES", 1)
    monkeypatch.setattr(
        running_totals.RunningTotals, "_add", lambda own, *given: (add(own, *given), begun.append(len(own._totals)))
    )
    assert run(tmp_path / "tight", **study).cells.equals(roomy.cells) and max(begun) == 1


def test_texts_are_stored_as_plain_texts_that_a_scan_can_filter(tmp_path):
    results = run(tmp_path, bots=["random", "casual"], games=200, second_opinion=None)
    table = rows(results)
    assert set(table.dtypes) == {pl.Int32, pl.Int64, pl.String}
    for name in ("outcome", "reason", "side_1_bot", "winners"):
        for text, count in table[name].drop_nulls().value_counts().rows():
            assert len(results.games.filter(pl.col(name) == text).collect()) == count


def test_a_game_that_earlier_takes_outdo_is_not_packed(tmp_path, monkeypatch):
    packed, pack = [], takes._pack
    monkeypatch.setattr(takes, "_pack", lambda *given: packed.append(1) or pack(*given))
    monkeypatch.setattr(runner, "TASK_GAMES", 40)
    monkeypatch.setattr(Threads, "run", lambda _, tasks: (task.run() for task in tasks))
    run(tmp_path, bots="random", games=4000, second_opinion=None)
    assert takes.FIRST_GAMES <= len(packed) < 100  # which is the number of tasks


def test_only_so_many_results_wait_behind_a_slow_task_and_they_come_in_order():
    most, sent, is_full = 2 * executors._UNTAKEN, [], threading.Event()

    def play(number):
        if number == most - 1:
            is_full.set()
        return (number, len(sent)) if number or is_full.wait(60) else None

    def tasks():
        for number in range(3 * most):
            sent.append(number)
            yield SimpleNamespace(game=SimpleNamespace(code=None), run=lambda _, number=number: play(number))

    with Threads(2) as executor:
        results = list(executor.run(tasks()))
    assert [number for number, _ in results] == sent and results[0] == (0, most)
