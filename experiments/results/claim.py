"""Claiming a results folder. One that holds anything but this same study is never written to."""

import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from pathlib import Path
from typing import Any

from filelock import FileLock, Timeout

from ballast.experiments.results.folder import FORMAT, LOCK, RUN, STUDY, remedy, stamps_in, stored_run
from ballast.experiments.results.upkeep import RunFiles
from ballast.experiments.studies.grid import show
from ballast.sim.errors import InputError
from ballast.sim.inputs.code import owner_of
from ballast.sim.inputs.litter import is_litter
from ballast.sim.inputs.writing import UNFINISHED, discard
from ballast.sim.keys.params import flat

_ELSEWHERE = "Choose another folder with --out."
_FOLDERS = (".", "games", "extra", "bans", "bots")


@contextmanager
def claim(out: Path | None, name: str, files: RunFiles) -> Iterator[Path]:
    """Hold a folder: the one given, or the first of its name that is free."""
    stem = re.sub(r"[\W_]+", "-", name.casefold()).strip("-")[:60].rstrip("-") or "study"
    names = (Path("runs") / (stem if number == 1 else f"{stem}-{number}") for number in count(1))
    for folder in [out] if out else names:
        try:
            _check(folder, files)
            held = lock(folder)
        except _Taken:
            if out:
                raise
            continue
        try:
            _check(folder, files)  # another run may have come and gone before the lock was held
            for leftover in (path for own in _FOLDERS for path in (folder / own).glob(f".*{UNFINISHED}")):
                if not is_litter(leftover.name):
                    discard(leftover)
            yield folder
        finally:
            held.release()
        return


class _Taken(InputError):
    """The folder is someone else's."""


def lock(folder: Path) -> FileLock:
    try:
        folder.mkdir(parents=True, exist_ok=True)
        held = FileLock(folder / LOCK, timeout=0)
        held.acquire()
    except Timeout:
        raise _Taken(f"Another run is in progress in {folder}. Wait for it to end. {_ELSEWHERE}") from None
    except (OSError, ValueError) as error:
        raise InputError(f"Cannot write to {folder}: {getattr(error, 'strerror', None) or error}.") from None
    return held


def _check(folder: Path, files: RunFiles) -> None:
    try:
        names = sorted(path.name for path in folder.iterdir()) if folder.exists() else []
        own = [name for name in names if not (name == LOCK or is_litter(name) or name.endswith(UNFINISHED))]
        stored = stored_run(folder) if RUN in own else None
    except InputError as error:
        raise _Taken(f"{error} {_ELSEWHERE}") from None
    except (OSError, ValueError) as error:
        raise _Taken(f"Cannot use {folder}: {getattr(error, 'strerror', None) or error}. {_ELSEWHERE}") from None
    if stored and (difference := _difference(stored, files)):
        raise _Taken(f"{folder} {difference}. {_ELSEWHERE}")
    was_only_begun = LOCK in names and own in ([RUN], [RUN, STUDY])
    if own and not stored and not was_only_begun:
        _check_games(folder, own, files)


def _check_games(folder: Path, names: list[str], files: RunFiles) -> None:
    """With `run.json` lost, the stamps of the games themselves must show that they are this study's."""
    stamps, ours = stamps_in(folder), files.stamp
    if not stamps and RUN not in names:
        raise _Taken(f"{folder} holds files that are not a run’s, such as {names[0]}. {_ELSEWHERE}")
    if not (stamps and all(ours.admits(each) and each.most_games <= ours.most_games for each in stamps)):
        own = f" {way.told('carry its own study on')}" if (way := remedy(folder)).in_place else ""
        raise _Taken(
            f"{folder} has no {RUN} that can be read, and its games cannot be shown to be this study’s. "
            f"{_ELSEWHERE}{own}"
        )


def _difference(stored: dict[str, Any], files: RunFiles) -> str | None:
    run = json.loads(json.dumps(files.run))
    old, new, engine, most_games = flat(stored["study"]), flat(run["study"]), stored["engine"], stored["most_games"]
    if stored["format"] < FORMAT:
        return f"is in format {stored['format']}, from an earlier Ballast: it still opens, but can take no more games"
    changed = files.changed_file(stored["study"].get("files", {}))
    for key in ("game", "kind", *old, *new):
        is_reading = key.startswith("files.") and owner_of(key)
        if not files.may_change(key) and not is_reading and old.get(key) != new.get(key):
            theirs, ours = _shown(old.get(key)), _shown(new.get(key))
            if changed and key.startswith("rules.") and theirs == ours:  # such as a card list, from that file
                break
            return f"holds another study: its {key} is {theirs}" + f", and this one’s is {ours}" * (ours != theirs)
    if changed:
        return f"holds games of another version: {changed} has changed since they were played"
    axes = ("vary.",) if files.may_change("variants") else ("vary.", "variants.")
    if [key for key in old if key.startswith(axes)] != [key for key in new if key.startswith(axes)]:
        return "holds another study: its varied keys or variants come in another order"
    if engine != run["engine"]:
        return f"was played by other code (engine {engine}, and this is {run['engine']}), which may play differently"
    if most_games > run["most_games"]:
        return f"holds a run of {most_games:,} games a series, which {run['most_games']:,} would cut short"
    return None


def _shown(value: Any) -> str:
    text = (
        "not set" if value is None else "a different text" if isinstance(value, str) and "\n" in value else show(value)
    )
    return text if len(text) < 80 else f"{text[:77]}…"
