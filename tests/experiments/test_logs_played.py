"""Reading the folder that `ballast play` keeps."""

import shutil
from dataclasses import replace

import pytest

from ballast.experiments.logs import sources
from ballast.sim.engine.starting import new_match
from ballast.sim.errors import InputError
from ballast.sim.inputs.files import Files
from ballast.sim.keys.params import to_tree
from ballast.sim.table_record import Sitter, Step, TableRecord
from ballast.strategies.catalogue import find_game
from tests.experiments.test_logs import log_of, reasons, told
from tests.studying import EXAMPLES

GAME = str(EXAMPLES / "tic_tac_toe.py")


def record(seed, moves=9, bot=None):
    """Each side takes its first legal action, in six seconds."""
    game = find_game(GAME)
    match, actions, steps = new_match(game, game.rules(), seed, 0, []), [], []
    while len(actions) < moves and not match.result():
        steps.append(Step(match.player + 1, match.turns + 1, 6.0, "bot" if bot and match.player else "person"))
        actions.append(match.spell(action := match.legal()[0]))
        match.apply(action)
    return TableRecord(
        game=GAME, version=game.version, rules=to_tree(game.rules()), seed=seed, first=1, factions=[], actions=actions,
        result=match.result() or {}, began="2024-05-01T19:30:00", seats=[Sitter(), Sitter(bot=bot)], steps=steps,
        hints=[0, 0], take_backs=[0, 0],
    )  # fmt: skip


def keep(folder, *records):
    (folder / "records").mkdir(parents=True)
    for number, each in enumerate(records, 1):
        (folder / "records" / f"{number}.json").write_text(each if isinstance(each, str) else each.text())


def test_each_kind_of_record(tmp_path):
    whole = record(1)
    stopped = replace(record(5), steps=[replace(whole.steps[0], seconds=None), *whole.steps[1:]])
    taken_over = replace(record(6), steps=[*whole.steps[:-1], replace(whole.steps[-1], by="bot")])
    resigned = replace(record(4, 2), resigned=[1], conceded_to=[2])
    keep(tmp_path / "f", whole, record(2, bot="random"), record(3, 3), resigned, stopped, taken_over, record(7, 0))
    log = log_of(tmp_path, "f", game=GAME)
    assert told(log, "company", "outcome", "winners", "turns", "minutes") == [
        ("people", "win", (1,), 7, 0.7), ("against a bot", "win", (1,), 7, 0.7), ("people", "unfinished", (), 3, 0.3),
        ("people", "win", (2,), 2, 0.2), ("people", "win", (1,), 7, None), ("against a bot", "win", (1,), 7, 0.7),
    ]  # fmt: skip
    assert told(log, "reason")[:4] == [whole.result["reason"]] * 2 + [None, "resigned"]
    assert log.games[0].record == whole and not log.unread
    assert log.remarks == ("f: no person made a move at 1 table, so no game was played there: '7.json'.",)


def test_a_record_that_does_not_follow_is_listed_and_litter_is_not(tmp_path):
    illegal = replace(record(2, 2), actions=record(2, 1).actions * 2)
    keep(tmp_path / "f", record(1), illegal, replace(record(3), version=99), "{")
    for litter in ("._1.json", "~$1.json", "Thumbs.db"):
        (tmp_path / "f" / "records" / litter).write_text("x")
    log = log_of(tmp_path, "f", game=GAME)
    assert len(log.games) == 1 and [each.place for each in log.unread] == [f"f/records/{n}.json" for n in (2, 3, 4)]
    assert all(cause in reasons(log) for cause in ("no longer legal", "version 99", "It is damaged"))


def test_copies_count_once_and_all_is_read_again_without_the_folder(tmp_path):
    keep(tmp_path / "early", record(1, 3))
    keep(tmp_path / "f", record(1), record(2), record(2))
    files, given = Files(tmp_path), ["early", "f/", "f/records", "f/records/1.json"]
    log = log_of(tmp_path, *given, game=GAME, files=files)
    assert told(log, "turns") == [7, 7] and "f/ repeats 2 games" in log.remarks[0]
    shutil.rmtree(tmp_path / "f")
    assert log_of(tmp_path, *given, game=GAME, files=files) == log


@pytest.mark.parametrize(("limit", "message"), [("MAX_RECORDS", "has 2 records"), ("MAX_KEPT_BYTES", "when they are")])
def test_limits(tmp_path, monkeypatch, limit, message):
    monkeypatch.setattr(sources, limit, 1)
    keep(tmp_path / "f", record(1), record(2))
    with pytest.raises(InputError, match=message):
        log_of(tmp_path, "f", game=GAME)


def test_a_source_that_is_missing_or_empty_is_refused(tmp_path):
    for source, message in ((".", "holds no records"), ("gone", "Cannot read"), ("gone.json", "Cannot read")):
        with pytest.raises(InputError, match=message):
            log_of(tmp_path, source, game=GAME)
