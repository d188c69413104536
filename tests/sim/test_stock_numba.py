"""The games play the same under Numba as it comes, so the project's compiler can go if an upgrade breaks it."""

import json
import subprocess
import sys

import pytest

from tests.playing import checksum
from tests.studying import EXAMPLES

STOCK = """
import json, sys, types
import numba

compiler = sys.modules["ballast.sim.compile.compiler"] = types.ModuleType("compiler")
compiler.Kernel = compiler.OwnKernel = lambda function, targetoptions: numba.njit(function)
from ballast.sim.compile import jit

jit.cache_root = lambda: None
from tests.playing import checksum

plays = json.loads(sys.argv[1])
sums = [checksum(*play) for play in plays]
assert not {"ballast.sim.compile.pipeline", "ballast.sim.compile.lowering"} & set(sys.modules)
print(json.dumps(sums))
"""
PLAYS = {
    "naval": [
        ("naval", ["random"], 200),
        ("naval", ["heuristic"], 40),
        ("naval", ["heuristic"], 20, {"map": "archipelago"}),
    ],
    "partial-turn": [("partial-turn", ["random"], 200), ("partial-turn", ["heuristic", "hunter"], 200)],
    "examples": [
        (str(EXAMPLES / "connect_four.py"), ["random"], 200),
        (str(EXAMPLES / "pig.py"), ["random", "search:budget=200"], 40),
    ],
}


@pytest.mark.parametrize("name", PLAYS)
def test_stock_njit_gives_the_same_checksums(name):
    line = [sys.executable, "-c", STOCK, json.dumps(PLAYS[name])]
    stock = subprocess.run(line, cwd=EXAMPLES.parent, stdout=subprocess.PIPE, check=True)
    assert json.loads(stock.stdout) == [checksum(*play) for play in PLAYS[name]]
