"""A user's file and the modules beside it, run apart from those of any other game."""

import builtins
import os
import posixpath
import sys
import sysconfig
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import cache
from importlib.machinery import PathFinder
from pathlib import Path
from types import ModuleType
from typing import Any

from ballast.sim.inputs.copies import code_folder, copy_of
from ballast.sim.inputs.originals import FINDS, FOLDER, READS
from ballast.sim.inputs.readings import Readings

NAMES: dict[str, str] = {}  # by the path of each module's copy: the name that the user knows the file by
OWNER = "__ballast_package__"  # the global by which a module's frames are known
RUNNING = threading.RLock()

_DEPTH = 6  # of the folders above `__file__` that stand for the user's own


class Package:
    """Its modules' `__file__` lies in `home`, which stands for the user's folder and holds none of its files."""

    def __init__(self, title: str, readings: Readings, on_library: Callable[[str], None]) -> None:
        self.title, self.readings, self._on_library = title, readings, on_library
        self.top = code_folder() / title
        self.home = self.top.joinpath(*"_" * _DEPTH)
        self.main = ModuleType(title)
        self.modules = {"": self.main}
        self.copies: dict[str, str] = {}  # of the data that has been opened
        self._folders = {"": ""}  # of the modules that are packages
        self.working = ""  # where the code has changed folder to

    def run(self, text: str) -> None:
        self.home.mkdir(parents=True, exist_ok=True)
        self._execute("", Path(self.readings.name).name, text.encode(errors="replace"))

    def beside(self, path: str) -> str | None:
        """An absolute path made from `__file__`, as one from the user's folder."""
        return Path(os.path.relpath(path, self.home)).as_posix() if Path(path).is_relative_to(self.top) else None

    def _execute(self, dotted: str, where: str, source: bytes) -> ModuleType:
        module = self.modules.setdefault(dotted, ModuleType(f"{self.title}.{dotted}"))
        module.__file__ = os.path.normpath(self.home / where)
        module.__package__ = module.__name__ if dotted in self._folders else module.__name__.rpartition(".")[0]
        vars(module).update({OWNER: self, "__builtins__": vars(builtins) | {"__import__": self._import}})
        if dotted and dotted in self._folders:
            module.__path__ = [str(Path(module.__file__).parent)]
        copy = copy_of(source, where, self.title)
        NAMES[copy] = self.readings.shown(f"{READS} {where}") if dotted else self.readings.name
        sys.modules[module.__name__] = module  # Numba's cache looks a kernel's module up by name
        try:
            exec(compile(source if dotted else source.decode(), copy, "exec", dont_inherit=True), vars(module))
        except BaseException:
            del self.modules[dotted]
            raise
        return module

    def _import(
        self, name: str, globals: Mapping[str, Any] | None = None, locals: object = None,
        fromlist: Sequence[str] | None = (), level: int = 0,
    ) -> ModuleType:  # fmt: skip
        module = self.find("." * level + name, (globals or {}).get("__package__"))
        if module is None:
            self._on_library(name.partition(".")[0])
            return builtins.__import__(name, globals, None, fromlist or (), level)
        if not fromlist:
            return self.modules[name.partition(".")[0]]
        dotted = module.__name__.partition(".")[2]
        for each in getattr(module, "__all__", ()) if "*" in fromlist else fromlist:
            if not hasattr(module, each):
                self._child(dotted, each)
        return module

    def find(self, name: str, package: str | None) -> ModuleType | None:
        """The neighbour that an import means, or None if it means a library."""
        parts = name.lstrip(".").split(".")
        if level := len(name) - len(name.lstrip(".")):
            above = (package or self.title).split(".")
            if above[0] != self.title:
                return None
            if level > len(above):
                raise ImportError("a relative import cannot reach above the folder of the game or bot")
            parts = [*above[1 : len(above) - level + 1], *filter(None, parts)]
        elif _is_installed(parts[0]) or parts[0] == self.title or not self._child("", parts[0]):
            return None
        module: ModuleType | None = self.main
        for count, part in enumerate(parts):
            if not (module := self._child(".".join(parts[:count]), part)):
                missing = ".".join(parts[: count + 1])
                raise ModuleNotFoundError(f"No module named {missing!r}", name=missing)
        return module

    def _child(self, parent: str, name: str) -> ModuleType | None:
        dotted = f"{parent}.{name}".lstrip(".")
        with RUNNING:
            if dotted == Path(self.readings.name).stem:
                return self.modules.setdefault(dotted, self.main)
            if dotted in self.modules or parent not in self._folders:
                return self.modules.get(dotted)
            added = [] if parent else [self.beside(str(each)) for each in sys.path]
            for folder in (self._folders[parent], *filter(None, added)):
                if module := self._load(dotted, posixpath.normpath(posixpath.join(folder, name))):
                    if parent:
                        setattr(self.modules[parent], name, module)
                    return module
        return None

    def _load(self, dotted: str, stem: str) -> ModuleType | None:
        may_lack = self.readings.is_loading or self.readings.originals is not None
        if (source := self.readings.read(f"{stem}.py", may_lack)) is not None:
            return self._execute(dotted, f"{stem}.py", source)
        if self.readings.ask(f"{FINDS} {stem}", may_lack) != FOLDER:
            return None
        self._folders[dotted] = stem
        return self._execute(dotted, f"{stem}/__init__.py", self.readings.read(f"{stem}/__init__.py", may_lack) or b"")


@cache
def library_folders() -> tuple[str, ...]:
    named = [each for each in map(str, sys.path) if Path(each).name in ("site-packages", "dist-packages")]
    return (*named, *(sysconfig.get_path(kind) for kind in ("stdlib", "platstdlib")))


@cache
def _is_installed(name: str) -> bool:
    if name == "ballast" or name in sys.stdlib_module_names or name == "__main__":
        return True
    spec = PathFinder.find_spec(name, library_folders())
    return bool(spec and spec.origin)
