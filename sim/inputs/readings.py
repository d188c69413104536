"""All that one game or bot has learnt from the disk.

Each question is answered from the originals once, and from the record ever after. So the code never sees two versions
of a file, and the record is enough to play the same games anywhere.
"""

import posixpath
import threading
import warnings
from collections.abc import Mapping
from pathlib import Path

from ballast.sim.errors import InputError
from ballast.sim.inputs.originals import FINDS, FOLDER, NOTHING, READS, WRITES, Originals
from ballast.sim.inputs.packing import stored_size, unpack

MAX_FILES = 500
MAX_QUESTIONS = 5000
MAX_STORED_BYTES = 3_000_000


class Unanswered(BaseException):
    """A worker was asked what its record does not say. It is no Exception, so that a user's code lets it through."""


class Readings:
    """A worker's have no originals. Those of a stored study whose code is gone are `orphaned`."""

    def __init__(self, name: str, answers: Mapping[str, str], originals: Originals | None, orphaned: bool) -> None:
        self.name, self.answers, self.originals, self.orphaned = name, dict(answers), originals, orphaned
        self.fetched: set[str] = set()  # the questions that the originals answered
        self.made: set[str] = set()  # the paths that the code wrote afresh in this process
        self.failure: BaseException | None = None  # kept, as the code may have caught it and played on
        self.is_loading = False
        self._lock = threading.RLock()

    def ask(self, question: str, may_lack: bool = False) -> str:
        """With `may_lack`, a file is taken to be missing where there is no telling."""
        if (known := self.answers.get(question)) is not None:
            return known
        if self.originals is None:
            if may_lack:
                return NOTHING
            self.failure = Unanswered(question)
            raise self.failure
        with self._lock:
            try:
                answer = self.originals.answer(question)
                self._check(question, answer, may_lack)
            except (InputError, OSError) as error:
                reason = (
                    f"Cannot read {self.shown(question)}: {error.strerror}." if isinstance(error, OSError) else error
                )
                self.failure = InputError(str(reason))
                raise self.failure from None
            if doubt := self.originals.doubt(question):
                warnings.warn(doubt, stacklevel=1)
            self.fetched.add(question)
            return self.answers.setdefault(question, answer)

    def _check(self, question: str, answer: str, may_lack: bool) -> None:
        shown, answers = self.shown(question), self.answers | {question: answer}
        # Only a study that was stored without a record can lack what its code asks as it loads.
        if self.orphaned and answer in (NOTHING, "[]") and not (may_lack or self.is_loading):
            raise InputError(
                f"The study has no copy of {shown}, as no earlier game asked for it, and the original is not found. "
                f"Run the study from the folder where {self.name} is."
            )
        if sum(each.startswith(READS) for each in answers) > MAX_FILES:
            raise InputError(f"With {shown}, {self.name} reads more than the limit of {MAX_FILES} files.")
        if len(answers) > MAX_QUESTIONS:
            raise InputError(f"With {shown}, {self.name} looks for more than the limit of {MAX_QUESTIONS:,} paths.")
        if question.startswith(READS) and sum(map(stored_size, answers.values())) > MAX_STORED_BYTES:
            raise InputError(
                f"With {shown}, the files that {self.name} reads come to more than the limit of "
                f"{MAX_STORED_BYTES // 1_000_000} MB, even when compressed."
            )

    def read(self, where: str, may_lack: bool = False) -> bytes | None:
        answer = self.ask(f"{READS} {where}", may_lack)
        return None if answer in (NOTHING, FOLDER) else unpack(answer, self.shown(f"{READS} {where}"))

    def note_writing(self, where: str) -> None:
        """Whether a log is there yet is no part of a game, so a path that the code writes is no longer looked for."""
        if f"{FINDS} {where}" in self.answers:
            if self.originals is None:
                self.ask(f"{WRITES} {where}")
            self.answers[f"{WRITES} {where}"] = "not watched"
            self.answers.pop(f"{FINDS} {where}", None)

    def is_written(self, where: str) -> bool:
        return where in self.made or f"{WRITES} {where}" in self.answers

    def differs(self, question: str, answer: str) -> bool:
        """Whether the code would now be told something else."""
        verb, _, where = question.partition(" ")
        if verb == WRITES or (verb == FINDS and self.is_written(where)):
            return False
        return not _same(self.answers.get(question) or self._on_disk(question), answer)

    def adopt(self, answers: Mapping[str, str]) -> None:
        """Take on an earlier run's record, of which no answer `differs`."""
        for question, answer in answers.items():
            verb, _, where = question.partition(" ")
            if verb == WRITES:
                self.answers[question] = answer
                self.answers.pop(f"{FINDS} {where}", None)
            elif question not in self.answers and not (verb == FINDS and self.is_written(where)):
                self.answers[question] = answer
                self.fetched.add(question)

    def is_current(self) -> bool:
        """Whether the originals still say what they said."""
        asked = self.fetched & self.answers.keys()
        return not self.failure and all(_same(self._on_disk(each), self.answers[each]) for each in asked)

    def _on_disk(self, question: str) -> str | None:
        try:
            return self.originals.answer(question) if self.originals else None
        except (InputError, OSError):
            return None

    def shown(self, question: str) -> str:
        """The path in a question, as the user knows it."""
        where = question.partition(" ")[2].replace(" | ", "/")
        is_beside = not where.startswith("./")
        return posixpath.normpath((Path(self.name).parent / where).as_posix() if is_beside else where)


def _same(now: str | None, then: str) -> bool:
    """Two machines may compress the same bytes differently."""
    return now == then or (now is not None and unpack(now, "a file") == unpack(then, "a file"))
