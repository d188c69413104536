"""The compile cache, across real processes."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from ballast.sim.compile import cache
from tests.copies import copy_package
from tests.studying import EXAMPLES

PLAY = """
import json, sys
from tests.playing import checksum
print(json.dumps({game: checksum(game, ["random"], 200) for game in sys.argv[1:]}))
"""
# Python calls `apply` only after the loop or a bot, with its own copy of the helper that finds lines, is loaded.
PLAY_THEN_BY_HAND = """
import json, sys
import ballast
from tests.playing import checksum
game, first = sys.argv[1:]
if first == "loop":
    checksum(game, ["random"], 4)
table = ballast.new_game(game, first=1)
if first == "bot":
    table.bot("search:budget=200", 1).choose()
for cell in ("a1", "a2", "b1", "b2", "c1"):
    table.play(f"mark {cell}")
print(json.dumps(table.result))
"""
PIG, NOUGHTS = str(EXAMPLES / "pig.py"), str(EXAMPLES / "tic_tac_toe.py")


def start(cache_folder, *arguments, script=PLAY, **environment):
    environment = os.environ | {"BALLAST_CACHE": str(cache_folder)} | environment
    line = [sys.executable, "-c", script, *arguments]
    return subprocess.Popen(line, cwd=EXAMPLES.parent, env=environment, stdout=subprocess.PIPE)


def result(process):
    return json.loads(process.communicate()[0])


def test_first_runs_at_once_and_games_cached_apart_then_loaded_together(tmp_path):
    pig, same_pig, noughts = map(result, [start(tmp_path, game) for game in (PIG, PIG, NOUGHTS)])
    kept = {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.nbc")}
    assert pig == same_pig and kept
    assert result(start(tmp_path, NOUGHTS, PIG)) == pig | noughts
    assert {path: path.stat().st_mtime_ns for path in tmp_path.rglob("*.nbc")} == kept


@pytest.mark.parametrize("first", ["loop", "bot"])
def test_a_game_keeps_its_rules_whichever_of_its_kernels_is_loaded_first(tmp_path, first):
    compiled, cached = (result(start(tmp_path, NOUGHTS, first, script=PLAY_THEN_BY_HAND)) for _ in range(2))
    assert compiled == cached == {"outcome": "win", "winner": 1, "reason": "line", "turns": 5}


def test_nothing_is_written_to_the_install_even_with_no_cache_to_write_to(tmp_path):
    install = tmp_path / "install"
    copy_package(install)
    (tmp_path / "file").touch()
    before = set(install.rglob("*"))
    played = result(start(tmp_path / "file/cache", PIG, PYTHONPATH=str(install), PYTHONDONTWRITEBYTECODE="1"))
    assert set(played) == {PIG} and set(install.rglob("*")) == before


def test_a_kernels_cache_is_named_by_every_file_that_it_leans_on():
    streams = Path(cache.__file__).parents[1].joinpath("streams.py").read_text(encoding="utf-8")
    assert streams in cache.sources(Path(cache.__file__).parents[1] / "engine/compiled_loop.py")
    assert streams in cache.sources(EXAMPLES / "pig.py")


def test_a_damaged_cache_heals_itself(tmp_path):
    """Each kind of damage meets several files: a flipped bit in the machine code once crashed the interpreter."""
    expected = result(start(tmp_path, PIG))
    files = sorted(tmp_path.rglob("*.nbc"))
    whole = [path.read_bytes() for path in files]
    for number, (path, data) in enumerate(zip(files, whole, strict=True)):
        middle = len(data) // 2
        flipped = data[:middle] + bytes(byte ^ 1 for byte in data[middle : middle + 64]) + data[middle + 64 :]
        path.write_bytes([flipped, b"", data[:middle], bytes(len(data)), whole[number - 1]][number % 5])
    for path in (tmp_path / "code").glob("*.py"):
        path.write_text("raise SystemExit(9)")
    damaged = [path.read_bytes() for path in files]
    assert len(files) >= 5 and result(start(tmp_path, PIG)) == expected
    assert all(path.read_bytes() != data for path, data in zip(files, damaged, strict=True))
