"""Ways to run studies in tests."""

import gzip
import json
import subprocess
import sys
import tempfile
from pathlib import Path
from unittest import mock

import ballast
from ballast.experiments.results import carrying_out
from ballast.experiments.results.carrying_out import plan
from ballast.experiments.results.summary import as_data, summarise
from ballast.experiments.running.executors import Executor, Threads
from ballast.experiments.running.runner import Runner, Watcher
from ballast.experiments.running.store import Store
from ballast.experiments.statistics.experimenter import Experimenter
from ballast.experiments.statistics.measurer import Measurer
from ballast.experiments.studies.reading import read_study

EXAMPLES = Path(__file__).parents[1] / "examples"


class _Inline(Executor):
    def warm(self, task):
        pass

    def run(self, tasks):
        return (task.run() for task in tasks)


class _InMemory(Store):
    """Keeps everything in its open part."""

    def flush(self):
        pass

    def _is_full(self, part):
        return False


def played(**keys):
    """A study and its games, by the product's own steps but with no files of games, for tests that repeat it."""
    kind = plan(read_study({"game": "dice-race"} | keys))
    with tempfile.TemporaryDirectory() as folder:
        store = _InMemory(Path(folder) / "games", kind.schema(), recorded=False)
        measurer = Measurer(store, kind.measures)
        kind.play(Experimenter(Runner(kind.cells, store, _Inline(), Watcher()), measurer))
    return kind, measurer


def summary_of(**keys):
    kind, measurer = played(**keys)
    return as_data(summarise(kind, kind.conclude(measurer, "runs/x"), measurer, partial=False))


def without_workers():
    """Plain games are played in this process, for tests of something else: a worker takes a second to start."""
    return mock.patch.object(carrying_out, "Processes", Threads)


def run(out, jobs=1, **keys):
    return ballast.run({"game": "dice-race"} | keys, out=out, jobs=jobs, report=False)


def rows(results):
    return results.games.sort("id").collect()


def records_in(folder):
    lines = gzip.decompress((folder / "records.jsonl.gz").read_bytes()).splitlines()
    return {record["id"]: record for record in map(json.loads, lines)}


def named_games(folder):
    """The ids of those that its report shows or names."""
    evidence = json.loads((folder / "evidence.json").read_bytes())
    return {each["id"] for each in evidence["replays"]}.union(*evidence["endings"].values())


def findings(summary, topic, **wanted):
    return [each for each in summary["findings"] if each["topic"] == topic and wanted.items() <= each.items()]


def finding(summary, topic, **wanted):
    (found,) = findings(summary, topic, **wanted)
    return found


def command(*arguments, **options):
    """The real command, in a process of its own."""
    line = [sys.executable, "-m", "ballast.cli", *map(str, arguments)]
    return subprocess.run(line, capture_output=True, encoding="utf-8", timeout=600, check=False, **options)
