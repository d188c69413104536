"""A user's Python file together with all that it reads, in a study, in this process and on its way to another."""

import re
import sys
from collections.abc import Container, Iterable, Mapping
from pathlib import Path
from types import ModuleType
from typing import Any

from ballast.sim.compile.cache import PACKAGE_FILE, source_digest
from ballast.sim.inputs.copies import digest
from ballast.sim.inputs.files import Files, is_file
from ballast.sim.inputs.neighbours import RUNNING, Package
from ballast.sim.inputs.originals import VERBS, WRITES, Originals
from ballast.sim.inputs.readings import Readings
from ballast.sim.inputs.redirection import redirect, redirect_library

_STORED_NAME = re.compile(rf"(.*?\.py) ((?:{'|'.join(VERBS)}) .*)", re.IGNORECASE | re.DOTALL)
_KNOWN: dict[object, "Code"] = {}


class Code(str):
    """The file's text. It equals only itself, as the same text beside other files is another game."""

    readings: Readings
    needs: frozenset[str] = frozenset()  # the questions that the originals answered as it loaded
    _package: Package | None = None

    def __eq__(self, other: object) -> bool:
        return self is other

    def __ne__(self, other: object) -> bool:
        return self is not other

    __hash__ = object.__hash__

    def __reduce__(self) -> tuple[Any, ...]:
        return _received, (self.readings.name, str(self), dict(self.readings.answers))

    def module(self) -> ModuleType:
        with RUNNING:
            redirect()
            while self._package is None:
                self._package = self._run()
            sys.modules.update({each.__name__: each for each in self._package.modules.values()})
            return self._package.main

    def sources(self) -> list[str]:
        """The names of its Python files, as messages give them."""
        read = [question for question in self.readings.answers if question.endswith(".py")]
        return [self.readings.name, *map(self.readings.shown, read)]

    def _run(self) -> Package | None:
        """Kernels are cached under their module's name, which must therefore stand for all that the code read.

        That is known only afterwards, so a run that read anything new counts for nothing.
        """
        title = self._title()
        package = Package(title, self.readings, redirect_library)
        self.readings.is_loading = True
        try:
            package.run(str(self))
        except (Exception, SystemExit):
            if self.readings.failure or self._title() == title:
                raise
        finally:
            self.readings.is_loading = False
        if self.readings.failure:
            raise self.readings.failure
        self.needs = frozenset(self.readings.fetched & self.readings.answers.keys())
        return package if self._title() == title else None

    def _title(self) -> str:
        read = sorted(each for each in self.readings.answers.items() if not each[0].startswith(WRITES))
        engine = source_digest(PACKAGE_FILE) if read else ""
        return f"ballast_user_{digest(self.readings.name, str(self), read, engine)}"


def read_code(files: Files, name: str) -> Code:
    """A study's own copy of the file and of what it read, or else the file as it now is on the disk."""
    is_stored, text = name in files.texts, files.read(name, "file")
    if isinstance(text, Code):
        return text
    answers = answers_in(files.texts, name) if is_stored else {}
    found = next(filter(is_file, (files.folder / name, Path(name))), None)
    originals = Originals((found or files.folder / name).resolve().parent, Path.cwd())
    key = (digest(name, text, answers), originals, found is None)
    if key not in _KNOWN or not _KNOWN[key].readings.is_current():
        _KNOWN[key] = _made(text, Readings(name, answers, originals, orphaned=found is None))
    files.texts[name] = _KNOWN[key]
    return _KNOWN[key]


def _received(name: str, text: str, answers: dict[str, str]) -> Code:
    key = digest(name, text, answers)
    if key not in _KNOWN or _KNOWN[key].readings.failure:
        _KNOWN[key] = _made(text, Readings(name, answers, None, orphaned=False))
    return _KNOWN[key]


def _made(text: str, readings: Readings) -> Code:
    code = Code(text)
    code.readings = readings
    return code


def codes_among(texts: Iterable[object]) -> list[Code]:
    return [text for text in texts if isinstance(text, Code)]


def edited_since(now: object, then: object, but: Container[str] = ()) -> str | None:
    """The first file, `but` for some, in which a game differs from an earlier version, if both are a user's."""
    if not (isinstance(now, Code) and isinstance(then, Code)):
        return None
    changed = (question for question, answer in then.readings.answers.items() if now.readings.differs(question, answer))
    names = (name for name in map(now.readings.shown, changed) if name not in but)
    return now.readings.name if str(now) != str(then) else next(names, None)


def owner_of(stored_name: str) -> str | None:
    """For a name in a study's `files` such as `duel.py reads cards.csv`, the code that asked."""
    found = _STORED_NAME.fullmatch(stored_name)
    return found[1] if found else None


def answers_in(texts: Mapping[str, str], name: str) -> dict[str, str]:
    return {key[len(name) + 1 :]: text for key, text in texts.items() if owner_of(key) == name}


def as_stored(texts: Mapping[str, str]) -> dict[str, str]:
    """A study's `files`, with all that its code has read so far."""
    stored = {name: str(text) for name, text in texts.items() if not isinstance(texts.get(owner_of(name) or ""), Code)}
    for readings in (code.readings for code in codes_among(texts.values())):
        stored |= {f"{readings.name} {question}": answer for question, answer in sorted(readings.answers.items())}
    return stored
