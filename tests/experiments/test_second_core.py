"""A first run's compiling, shared with another process."""

import json
import os
import subprocess
import sys

import pytest

from tests.studying import EXAMPLES

RUN = """
import json, sys
from numba.core import event
import ballast
from ballast.experiments.running import second_core

if sys.argv[2] == "fails":
    second_core.__name__ = "ballast.no_such_module"
with event.install_recorder("numba:compile") as heard:
    ballast.run({"game": "partial-turn", "games": 8, "second_opinion": None}, sys.argv[1], jobs=2)
compiled = {each.data["dispatcher"].py_func for _, each in heard.buffer}
print(json.dumps(sorted(each.__name__ for each in compiled if each.__module__.startswith("ballast."))))
"""


@pytest.mark.parametrize("other", ["works", "fails"])
def test_a_first_run_compiles_only_its_bot_unless_the_other_process_fails(tmp_path, other):
    line, environment = [sys.executable, "-c", RUN, tmp_path / "run", other], {"BALLAST_CACHE": str(tmp_path / "cache")}
    done = subprocess.run(line, cwd=EXAMPLES.parent, env=os.environ | environment, stdout=subprocess.PIPE, check=True)
    compiled, rules = set(json.loads(done.stdout)), {"play_games", "begin", "legal", "apply", "standing"}
    assert "choose" in compiled and compiled & rules == (set() if other == "works" else rules)
    assert (tmp_path / "run/report.html").is_file()
