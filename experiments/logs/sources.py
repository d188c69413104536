"""Reading each source of real games in its own way, and keeping what was read."""

import json
import re
from collections.abc import Hashable, Mapping, Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from ballast.experiments.logs.bg_stats import read_export
from ballast.experiments.logs.export import cut_down
from ballast.experiments.logs.headings import read_options
from ballast.experiments.logs.logged import Log
from ballast.experiments.logs.played import read_records
from ballast.experiments.logs.request import Entry, Request, check_count, counted, listed
from ballast.experiments.logs.rule_sets import RuleSets
from ballast.experiments.logs.sheet import read_sheet
from ballast.sim.errors import InputError, quote
from ballast.sim.game import AnyGame
from ballast.sim.inputs.files import Files, is_file, read_bytes, read_text
from ballast.sim.inputs.litter import is_litter
from ballast.sim.inputs.packing import pack, stored_size, unpack
from ballast.sim.keys.params import Rules
from ballast.sim.table_record import RECORDS

MAX_EXPORT_BYTES = 50_000_000  # an export holds a whole collection
MAX_KEPT_BYTES = 4_000_000  # of all the sources, packed, which leaves a study room for its other files
MAX_RECORDS = 2000  # in one folder

_JSON = (".json", ".bgsplay")


def read_logs(
    sources: Sequence[str], game: AnyGame[Any], rules: Rules, files: Files, name: str | None = None,
    columns: Mapping[str, str] | None = None,
) -> Log:  # fmt: skip
    """The games of all the sources, each once. What is read is kept in `files`, and is read from there again."""
    request = Request(game, RuleSets(rules, files), (name or "").strip() or None, *read_options(columns or {}, rules))
    shelf, entries = _Shelf(files), []
    for source in dict.fromkeys(sources):
        entries += [(source, entry) for entry in _read(source, shelf, request)]
        if sources.count(source) > 1:
            request.remarks.append(f"{source} is named more than once, and was read once.")
    _check_options(request)
    kept = _with_versions_alike(_each_once(entries, request))
    games = tuple(entry.game for entry in kept if entry.game)
    return Log(games, tuple(each for entry in kept for each in entry.unread), tuple(dict.fromkeys(request.remarks)))


class _Shelf:
    """The sources in a study's files. A folder is a list of its records, under its name and a slash."""

    def __init__(self, files: Files) -> None:
        self.folder, self._texts, self._size = files.folder, files.texts, 0

    def __contains__(self, name: str) -> bool:
        return name in self._texts

    def __getitem__(self, name: str) -> bytes:
        if name not in self._texts:
            raise InputError(f"The stored copy of {name} is missing.")
        return unpack(self._texts[name], name)

    def __setitem__(self, name: str, data: bytes) -> None:
        text = pack(data)
        self._size += stored_size(text)
        if self._size > MAX_KEPT_BYTES:
            limit = f"{MAX_KEPT_BYTES // 1_000_000} MB"
            raise InputError(f"With {name}, the sources come to more than the limit of {limit} when they are packed.")
        self._texts[name] = text


def _read(source: str, shelf: _Shelf, request: Request) -> list[Entry]:
    path, index = shelf.folder / source, source.rstrip("/\\") + "/"
    if source not in shelf and index not in shelf:
        if _is_folder(path):
            _keep_folder(index, path, shelf)
        elif path.suffix.casefold() in _JSON:
            shelf[source] = _needed_of(source, read_bytes(path, MAX_EXPORT_BYTES), request)
        else:
            shelf[source] = read_bytes(path)
    if index in shelf:
        places = [index + name for name in shelf[index].decode().split("\n") if name]
        return read_records(source, {place: shelf[place] for place in places}, request)
    if path.suffix.casefold() not in _JSON:
        return read_sheet(source, shelf[source], request)
    data = _parsed(source, shelf[source])
    if "plays" in data:
        return read_export(source, data, request)
    return read_records(source, {source: shelf[source]}, request)


def _is_folder(path: Path) -> bool:
    try:
        return path.is_dir()
    except (OSError, ValueError):
        return False


def _keep_folder(index: str, folder: Path, shelf: _Shelf) -> None:
    inside = folder / RECORDS if (folder / RECORDS).is_dir() else folder
    found = [path for path in sorted(inside.glob("[!.]*.json")) if not is_litter(path.name) and is_file(path)]
    if not found:
        raise InputError(f"{folder} holds no records of games. Give a folder from `ballast play`, or name a file.")
    check_count(str(folder), len(found), "records", MAX_RECORDS)
    names = [path.relative_to(folder).as_posix() for path in found]
    for name, path in zip(names, found, strict=True):
        shelf[index + name] = read_bytes(path)
    shelf[index] = "".join(f"{name}\n" for name in names).encode(errors="replace")


def _needed_of(source: str, content: bytes, request: Request) -> bytes:
    data = _parsed(source, content)
    if "plays" not in data and "actions" not in data:
        raise InputError(f"{source} is neither an export from BG Stats nor the record of a game from `ballast play`.")
    return json.dumps(cut_down(source, data, request) if "plays" in data else data).encode()


def _parsed(source: str, content: bytes) -> dict[str, Any]:
    text = read_text(Path(source), lambda _: None, content)  # only a game's name could be misspelled by a code page
    try:
        data = json.loads(text)
    except (ValueError, RecursionError) as error:
        where = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
        raise InputError(f"{source} is not JSON, or is damaged{where}. Export it again.") from None
    return data if isinstance(data, dict) else {}


def _check_options(request: Request) -> None:
    if request.name and not request.has_used_name:
        raise InputError(f"--name is {quote(request.name)}, but no source has a game or a sheet of that name.")
    for heading in (*request.columns.values(), *request.skipped):
        if heading and heading not in request.used_headings:
            there = f" The headings are {listed(map(quote, request.headings))}." if request.headings else ""
            raise InputError(f"--column: no column is headed {quote(heading)}.{there}")


def _each_once(entries: list[tuple[str, Entry]], request: Request) -> list[Entry]:
    kept: dict[Hashable, Entry] = {}
    repeats: dict[str, int] = {}
    for source, entry in entries:
        if (earlier := kept.setdefault(entry.identity, entry)) is not entry:
            repeats[source] = repeats.get(source, 0) + bool(entry.game or earlier.game)
            kept[entry.identity] = entry if entry.age > earlier.age else earlier
    request.remarks += [
        f"{source} repeats {counted(count, 'game')} that had been read already. Each counts once."
        for source, count in repeats.items() if count
    ]  # fmt: skip
    return list(kept.values())


def _with_versions_alike(entries: list[Entry]) -> list[Entry]:
    """`V2`, `v2.0` and `2` are one version, which goes by its first spelling."""
    spellings: dict[str, str] = {}
    for at, entry in enumerate(entries):
        if entry.game and (version := entry.game.version):
            key = re.sub(r"^v(?:ersion|er)?\.? ?(?=[0-9])", "", version.casefold()).replace(",", ".").removesuffix(".0")
            entries[at] = replace(entry, game=replace(entry.game, version=spellings.setdefault(key, version)))
    return entries
