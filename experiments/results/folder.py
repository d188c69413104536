"""A results folder's files: their names, reading them, and what to tell a user about one that is lost."""

import json
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import Any

from ballast.experiments.running.parts import part_files, read_bytes, read_part
from ballast.experiments.running.stamp import Stamp
from ballast.experiments.running.tasks import engine_stamp
from ballast.experiments.schema.summary import FORMAT as FORMAT
from ballast.experiments.statistics.experimenter import CARDS, EXTRA
from ballast.sim.errors import InputError
from ballast.sim.inputs.copies import digest
from ballast.sim.inputs.shell import command
from ballast.sim.inputs.writing import Held
from ballast.sim.inputs.yaml_text import read_yaml, to_yaml
from ballast.strategies.catalogue import Origin

RUN, STUDY, SUMMARY, EVIDENCE, GAMES = "run.json", "study.yaml", "summary.json", "evidence.json", "games"
TABLE, WORKBOOK, REPORT, EARLIER_REPORT = "summary.csv", "summary.xlsx", "report.html", "earlier-report.html"
RECORDS, LOCK = "records.jsonl.gz", ".lock"


class Lost(InputError):
    """A file is missing or damaged."""


def read_json(folder: Path, name: str) -> dict[str, Any]:
    """One of a folder's JSON files, in a format that this release can read."""
    try:
        return read_unadvised(folder / name)
    except Lost as lost:
        raise Lost(f"{lost} {mend(folder)}") from None


def read_unadvised(path: Path) -> dict[str, Any]:
    try:
        content = json.loads(read_bytes(path))
    except FileNotFoundError:
        raise Lost(f"{path} is missing.") from None
    except Held:
        raise InputError(f"Cannot read {path}: another program has it open, or it is not yours to read.") from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}.") from None
    except (ValueError, RecursionError) as error:
        raise Lost(f"{path} is damaged ({error if path.stat().st_size else 'it is empty'}).") from None
    if not isinstance(content, dict) or type(content.get("format")) is not int:
        raise Lost(f"{path} is damaged, or is not Ballast’s: it gives no format.")
    if content["format"] > FORMAT:
        raise InputError(f"{path} is in format {content['format']}, from a later Ballast. Upgrade to open it.")
    return content


def stored_run(folder: Path) -> dict[str, Any] | None:
    """`run.json`, if it still says what was played."""
    with suppress(Lost):
        run = read_unadvised(folder / RUN)
        shapes = {"study": dict, "engine": str, "most_games": int}
        if all(isinstance(run.get(key), shape) for key, shape in shapes.items()):
            return run if isinstance(run["study"].get("files", {}), dict) else None
    return None


def stamps_in(folder: Path) -> list[Stamp]:
    """Those of its parts that are whole."""
    parts = (read_part(path) for name in (GAMES, EXTRA, CARDS) for path in part_files(folder / name))
    return [part.stamp for part in parts if part]


@dataclass(frozen=True)
class Remedy:
    """How a folder's study can be played again. It is never one that the folder would refuse."""

    command: str | None  # none, if the folder has lost its copy of the study
    in_place: bool  # whether the folder can take more games

    def told(self, aim: str) -> str:
        if self.in_place and self.command:
            return f"To {aim}: {self.command}"
        if self.in_place:
            return f"To {aim}, give the command that last played it, as its {STUDY} is missing or has changed."
        how = f": {self.command}" if self.command else ", give the command that made it, with another --out."
        return f"No games can be added to this folder, as they might not match its own. To play its study afresh{how}"


def mend(folder: Path, what: str = "make it") -> str:
    return remedy(folder).told(f"{what} again")


def remedy(folder: Path) -> Remedy:
    """It runs none of a user's code."""
    text, study, run = "", None, stored_run(folder)
    with suppress(OSError, ValueError):
        text, study = (folder / STUDY).read_bytes().decode(), read_yaml(folder / STUDY)
    if run:
        in_place = run["format"] == FORMAT and _engine_for(run["study"]) == run["engine"]
        is_true = text == to_yaml(run["study"])
    else:
        stamps = stamps_in(folder)
        last = [each for each in stamps if each.study_file == digest(text) and each.engine == _engine_for(study)]
        in_place = is_true = any(all(e.admits(one) and one.most_games <= e.most_games for one in stamps) for e in last)
    if in_place:
        return Remedy(command(["run", folder / STUDY, "--out", folder]) if is_true else None, True)
    named = folder if folder.name not in ("", "..") else folder.resolve()
    free = next(path for number in count(2) if not (path := Path(f"{named}-{number}")).exists())
    is_study = isinstance(study, dict) and "game" in study
    return Remedy(command(["run", folder / STUDY, "--out", free]) if is_study else None, False)


def _engine_for(study: Any) -> str | None:
    """The stamp of the code with which this release would play a stored study."""
    with suppress(InputError, KeyError, TypeError, AttributeError):
        code = study.get("files", {}).get(study["game"])
        return engine_stamp(Origin(str(study["game"]), None if code is None else str(code)))
    return None
