"""Where compiled kernels are kept between runs.

Numba notices a change only in a kernel's own file, though the kernel has the code of others compiled into it. So
each file's kernels go to a folder named by a digest of that file, of all it imports from this package, and of the
compiler's settings: stale code is never looked at.
"""

import hashlib
import os
import re
import sys
import tempfile
from functools import cache
from pathlib import Path

_PACKAGE_FOLDERS = [Path(folder) for folder in sys.modules["ballast"].__path__]
PACKAGE_FILE = _PACKAGE_FOLDERS[0] / "__init__.py"
# Each begins with a line's end, which is found several times faster than `^` is.
_FROM_IMPORT = re.compile(r"\n[ \t]*from (ballast\.[\w.]+) import (\([^)]*\)|.*)")
_PUBLIC_IMPORT = re.compile(r"\n[ \t]*(from ballast import|import (\w+, *)*ballast\b(?!\.))")
_PLAIN_IMPORT = re.compile(r"\n[ \t]*import (ballast\.[\w.]+)")


@cache
def _source(file: Path) -> str:
    return file.read_text(encoding="utf-8", errors="replace")


@cache
def _imported_files(file: Path) -> tuple[Path, ...]:
    text = "\n" + _source(file)
    modules = _PLAIN_IMPORT.findall(text)
    for module, names in _FROM_IMPORT.findall(text):
        modules.append(module)
        if (found := _file_of(module)) is None or found.name == "__init__.py":  # only a package holds modules
            modules += [f"{module}.{name}" for name in re.findall(r"\b[a-z]\w*", names)]
    modules += ["ballast"] * bool(_PUBLIC_IMPORT.search(text))  # a user's file may lean on any public name
    return tuple(dict.fromkeys(filter(None, map(_file_of, modules))))


@cache
def _file_of(module: str) -> Path | None:
    """Found without importing it. None if this package has no such module."""
    inside = Path(*module.split(".")[1:])
    names = inside / "__init__.py", f"{inside}.py"
    return next(filter(Path.is_file, (folder / name for folder in _PACKAGE_FOLDERS for name in names)), None)


@cache
def sources(file: Path) -> list[str]:
    """The text of this file, and of all that it imports from this package, however indirectly."""
    files, seen = [file], {file}
    for each in files:
        files += (new := [path for path in _imported_files(each) if path not in seen])
        seen.update(new)
    return [_source(each) for each in files]


@cache
def source_digest(file: Path) -> str:
    """A name that changes whenever this file does, or any that it leans on."""
    return hashlib.sha256("\0".join(sources(file)).encode()).hexdigest()[:20]


@cache
def cache_root() -> Path | None:
    """The user's own cache folder (BALLAST_CACHE, if set), or None where it cannot be written."""
    try:
        root = Path(os.environ.get("BALLAST_CACHE") or _user_cache() / "ballast")
        root.mkdir(parents=True, exist_ok=True)
        tempfile.TemporaryFile(dir=root).close()
    except (OSError, RuntimeError):  # RuntimeError: the user has no home folder
        return None
    return root


def _user_cache() -> Path:
    named = os.environ.get("LOCALAPPDATA" if os.name == "nt" else "XDG_CACHE_HOME")
    return Path(named) if named else Path.home() / ".cache"
