"""What keeps a short run short: the libraries that it does without, and what it keeps from the last one."""

import gc
import os
import subprocess
import sys
import weakref

import pytest
from jinja2 import DictLoader, Environment

import ballast
from ballast.cli.collecting import importing
from ballast.experiments.results.carrying_out import plan
from ballast.experiments.results.outline import Outline, outline_of
from ballast.experiments.schema.adapting import adapter
from ballast.experiments.studies.reading import read_study
from ballast.reports import template_cache
from tests.studying import EXAMPLES

NEVER = {"pandas", "optuna", "reportlab", "starlette", "distributed", "matplotlib.pyplot"}
NEVER |= {"scipy.stats", "scipy.optimize", "scipy.sparse", "scipy.linalg"}


def imported(*arguments):
    """By a command and by all the processes that it starts."""
    environment = os.environ | {"PYTHONPROFILEIMPORTTIME": "1"}
    done = subprocess.run([sys.executable, *map(str, arguments)], env=environment, capture_output=True, check=True)
    return [line.rpartition("|")[2].strip() for line in done.stderr.decode().splitlines() if "import time:" in line]


def among(modules, libraries):
    """A package that SciPy imports on demand is not listed itself, but its modules are."""
    return {each for each in libraries if any(f"{module}.".startswith(f"{each}.") for module in modules)}


def test_a_plain_game_and_its_workers_do_without_numba(tmp_path):
    options = "--games", 4, "--jobs", 2, "--second-opinion", "none", "--out", tmp_path
    modules = imported("-m", "ballast.cli", "sweep", EXAMPLES / "auction.py", *options)
    assert (tmp_path / "report.html").is_file() and modules.count("numpy") > 1
    assert not among(modules, NEVER | {"numba", "llvmlite"})
    assert [modules.count(name) for name in ("matplotlib", "polars", "scipy", "openpyxl")] == [1, 1, 1, 1]


def test_a_warm_run_with_no_report_loads_no_charts_and_none_of_what_numba_compiles_with(tmp_path):
    study = {"game": "partial-turn", "games": 4, "bots": ["random"], "second_opinion": None}
    assert ballast.run(study, tmp_path / "first", report=False).summary["surveys"]
    modules = imported("-c", f"import ballast; ballast.run({study}, {str(tmp_path / 'second')!r}, report=False)")
    assert among(modules, {"numba", "scipy.special"}) == {"numba", "scipy.special"}
    assert not among(modules, NEVER | {"matplotlib", "jinja2", "numba.np.linalg"})


@pytest.mark.parametrize("game", ["partial-turn", "factions", str(EXAMPLES / "lifeboat.py")])
def test_an_outline_is_written_as_its_adapter_would_write_it(game):
    kind = plan(read_study({"game": game, "vary": {"first": [1, 2]}}))
    written = outline_of(kind, kind.schema())
    assert adapter(Outline).dump_python(adapter(Outline).validate_python(written), mode="json") == written


def test_a_template_is_compiled_again_only_if_it_or_its_settings_change_or_its_copy_is_damaged(tmp_path, monkeypatch):
    monkeypatch.setattr(template_cache, "cache_root", lambda: tmp_path)
    settings, compiled = tmp_path / "settings.py", []

    class Counting(Environment):
        def compile(self, source, *arguments):
            compiled.append(source)
            return super().compile(source, *arguments)

    def render(text):
        environment = Counting(
            loader=DictLoader({"page": text}), bytecode_cache=template_cache.template_cache(settings)
        )
        return environment.get_template("page").render(), len(compiled)

    settings.write_text("old")
    assert [render(text) for text in ("{{ 1 }}", "{{ 1 }}", "{{ 2 }}")] == [("1", 1), ("1", 1), ("2", 2)]
    settings.write_text("new")
    assert render("{{ 2 }}") == ("2", 3)
    for path in (tmp_path / "templates").iterdir():
        path.write_bytes(path.read_bytes().replace(b"2", b"3"))
    assert [render("{{ 2 }}"), render("{{ 2 }}")] == [("2", 4), ("2", 4)]


def test_garbage_is_collected_again_after_an_import_even_if_that_fails(request):
    class Knot:
        pass

    request.addfinalizer(gc.unfreeze)
    with pytest.raises(ImportError), importing():
        assert not gc.isenabled()
        raise ImportError
    knot = Knot()
    knot.end, alive = knot, weakref.ref(knot)
    del knot
    assert gc.isenabled() and gc.get_freeze_count() and gc.collect() and alive() is None
