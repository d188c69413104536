"""Keeping a results folder's account of its study up with its series, and with the files that its code reads."""

import json
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import asdict, replace
from typing import Any

from ballast.experiments.kinds.base import Kind
from ballast.experiments.results.description import describe_run
from ballast.experiments.results.folder import GAMES, RUN, STUDY, SUMMARY, stored_run
from ballast.experiments.results.outline import extent, outline_of
from ballast.experiments.results.outputs import Outputs
from ballast.experiments.results.summary import as_json
from ballast.experiments.running.parts import part_files
from ballast.experiments.running.stamp import Stamp, read_stamp
from ballast.sim.errors import InputError, PlayError
from ballast.sim.inputs.code import answers_in, as_stored, codes_among, owner_of
from ballast.sim.inputs.copies import digest
from ballast.sim.inputs.files import MAX_FILE_BYTES
from ballast.sim.inputs.originals import FINDS, LISTS, READS, WRITES
from ballast.sim.inputs.packing import stored_size
from ballast.sim.inputs.writing import Held, discard, write_whole
from ballast.sim.inputs.yaml_text import to_yaml

_MAX_FILES_BYTES = MAX_FILE_BYTES * 9 // 10  # so that study.yaml can be read again
_MAY_CHANGE = ("games", "title", "strict", "pace", "time_limit")  # none of these alters a game


class RunFiles:
    """`run.json` and `study.yaml`. A file is in them before any game that read it is stored."""

    outputs: Outputs  # once it has begun

    def __init__(self, kind: Kind) -> None:
        self._kind, self._study, self.schema, self.run = kind, kind.study, kind.schema(), describe_run(kind)
        self._written: dict[str, str] | None = None
        self._extent: object = None  # of the outline that was last written
        self._has_played = False
        if problem := self._problem(as_stored(self._study.files)):
            raise InputError(problem)
        keys = {key: value for key, value in self.run["study"].items() if key != "files" and not self.may_change(key)}
        files = (name for name in self._study.files if not (owner_of(name) or self.may_change(f"files.{name}")))
        named = {name: str(self._study.files[name]) for name in files}
        if kind.may_change("variants"):
            self.run["series"] = keys["series"] = digest(json.dumps([each.key for each in kind.cells.entries]))
        study = digest(json.dumps([keys, named], sort_keys=True))
        self.stamp = Stamp(self.run["engine"], study, _readings(as_stored(self._study.files)), self.run["most_games"])

    def may_change(self, key: str) -> bool:
        return key in _MAY_CHANGE or self._kind.may_change(key)

    def changed_file(self, stored: Mapping[str, str]) -> str | None:
        """A file that is not as an earlier run, with these `files`, found it."""
        for code in codes_among(self._study.files.values()):
            readings, earlier = code.readings, answers_in(stored, code.readings.name)
            changed = [question for question, answer in earlier.items() if readings.differs(question, answer)]
            asked = {question.replace(WRITES, FINDS, question.startswith(WRITES)) for question in earlier}
            if changed := changed or sorted((code.needs & readings.answers.keys()) - asked):
                return readings.shown(changed[0])
        return None

    def begin(self, outputs: Outputs) -> None:
        """What the folder's earlier games read stays in the record, even if no later game reads it."""
        self.outputs, stored = outputs, stored_run(outputs.folder) or {"study": {}}
        for code in codes_among(self._study.files.values()):
            code.readings.adopt(answers_in(stored["study"].get("files", {}), code.readings.name))
        if stored.get("series") not in (None, self.run.get("series")):  # games are numbered by all the series
            for part in part_files(outputs.folder / GAMES):
                discard(part)
        elif (old := read_stamp(stored.get("stamp"))).engine:  # the study was found to be the same, however spelled
            self.stamp = replace(self.stamp, study=old.study, readings=old.readings)
        self.update()

    def update(self) -> None:
        """Raises Held if `run.json` is, as no game may be stored that it does not account for."""
        files = as_stored(self._study.files)
        if problem := self._problem(files):
            raise PlayError(problem)
        if files != self._written:
            self._write_outline(files)

    def before_storing(self) -> None:
        if not self._has_played:
            self.outputs.outdate_report()
            self._has_played = True
        if self._extent != extent(self._kind):
            with suppress(Held):
                self._write_outline(self._written or {})

    def end(self, complete: bool, games: int) -> dict[str, Any]:
        """What `run.json` should now hold. It is left as that of a run in progress if the summary is out of date."""
        files, state = as_stored(self._study.files), {"complete": complete, "games": games}
        files = files if sum(map(stored_size, files.values())) <= _MAX_FILES_BYTES else self._written or {}
        if self._has_played:
            self.outputs.outdate_report()  # one may have been drawn during the run
        if SUMMARY not in self.outputs.held:
            with self.outputs.writing(RUN):
                self._write(files, state)
        return self.run | state | {"stamp": asdict(self.stamp)}

    def _write_outline(self, files: dict[str, str]) -> None:
        self._write(files, {"complete": False, "outline": outline_of(self._kind, self.schema)})
        self._extent = extent(self._kind)

    def _write(self, files: dict[str, str], state: dict[str, Any]) -> None:
        study, stamp = self.run["study"] | ({"files": files} if files else {}), self.stamp
        text = to_yaml(study) if files != self._written or STUDY in self.outputs.held else None
        if text is not None:
            stamp = replace(stamp, readings=_readings(files) | stamp.readings, study_file=digest(text))
        write_whole(self.outputs.folder / RUN, as_json(self.run | {"study": study, "stamp": asdict(stamp)} | state))
        self._written, self.stamp = files, stamp
        if text is not None:
            self.outputs.write(STUDY, text)

    def _problem(self, files: Mapping[str, str]) -> str | None:
        for code in codes_among(self._study.files.values()):
            if code.readings.failure:
                return str(code.readings.failure)
        if sum(map(stored_size, files.values())) > _MAX_FILES_BYTES:
            largest = max(files, key=lambda name: len(files[name]))
            return (
                f"The study’s files come to more than the limit of {_MAX_FILES_BYTES / 1e6:g} MB together. "
                f"The largest: {largest}."
            )
        return None


def _readings(files: Mapping[str, str]) -> dict[str, str]:
    """Whether a path was found is left out, as the record forgets that once the code writes to it."""
    asked = ((name, name.removeprefix(f"{owner} ")) for name in files if (owner := owner_of(name)))
    return {digest(name): digest(files[name]) for name, question in asked if question.startswith((READS, LISTS))}
