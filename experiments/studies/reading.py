"""From a study file, a dict or a command's options to a checked `Study`."""

import os
import re
import warnings
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from ballast.configs import FOLDER
from ballast.experiments.studies.keys import KeyReader
from ballast.experiments.studies.kinds import KINDS_THAT_TAKE
from ballast.experiments.studies.sizing import with_offered_keys
from ballast.experiments.studies.study import Settings, Study
from ballast.experiments.studies.wildcards import for_each_card
from ballast.sim.engine import watchdog
from ballast.sim.engine.alarms import read_limit
from ballast.sim.errors import InputError, at, quote, unknown
from ballast.sim.game import AnyGame
from ballast.sim.inputs.code import edited_since
from ballast.sim.inputs.files import Files, Warn, is_file
from ballast.sim.inputs.user_code import is_code
from ballast.sim.inputs.yaml_text import read_yaml
from ballast.sim.keys.overlay import merged, read_layer
from ballast.sim.keys.params import listings_of
from ballast.sim.keys.values import fold
from ballast.strategies.catalogue import find_roster, name_in, origin_of

STUDIES = FOLDER / "studies"

_MERGED = ("rules", "vary", "change")  # an option adds to these key by key, and replaces any other whole


@dataclass(frozen=True)
class Source:
    """A study's keys as they were given, and the folder that its paths start from."""

    keys: Mapping[str, Any]
    folder: Path

    def files(self, warn: Warn) -> Files:
        return Files(self.folder, _embedded_files(self.keys.get("files")), warn)


def bundled_studies() -> dict[str, Path]:
    return {path.stem: path for path in sorted(STUDIES.glob("[!.]*.yaml"))}


def find_study(name: str | os.PathLike[str]) -> Path:
    """A study file, a results folder's own study, or a bundled study."""
    for path in (Path(name), bundled_studies().get(fold(name).replace("_", "-")), Path(name) / "study.yaml"):
        if path and is_file(path):
            return path
    raise InputError(f"There is no file {name}. {unknown('bundled study', str(name), bundled_studies())}")


def read_study(given: Any, options: Mapping[str, Any] | None = None, warn: Warn = warnings.warn) -> Study:
    """Read a dict, a file or a bundled name, with a command's options over it. A file's code is announced first."""
    sources = [_source(given, warn), _source(options or {}, warn)]
    if isinstance(given, str | os.PathLike):
        announce_code(given, sources[0].keys, warn)
    for limit in (source.keys["time_limit"] for source in sources if "time_limit" in source.keys):
        with at(limit):  # before the game, as loading it may be what is slow
            watchdog.current().limit = read_limit(limit)
    naming = next((source for source in sources[::-1] if source.keys.get("game")), None)
    if naming is None:
        raise InputError("The study names no game. Add a key such as `game: GAME`; `ballast init` writes an example.")
    with at(naming.keys["game"]):
        origin = origin_of(naming.keys["game"], naming.files(warn))
        roster = find_roster(origin)
    own = {} if origin.code is None else {origin.name: origin.code}
    keys: dict[str, Any] = {"game": origin.name, "files": dict(own)}
    for source in sources:
        files = source.files(warn)
        _lay_over(keys, _read_keys(source, KeyReader(roster, files)))
        keys["files"] |= files.texts | own
    earlier = keys.pop("against", None)
    if earlier is not None:
        keys = _compared_with(earlier, keys, roster.game, warn)
    _check_kind(keys)
    _remark_on_lists(roster.game, keys, warn)
    study = with_offered_keys(for_each_card(Study(**keys)), warn)
    if study.kind == "playtests":
        from ballast.experiments.studies.real_games import with_logs  # its readers are slow to import

        logging = next((source for source in sources[::-1] if source.keys.get("sources")), naming)
        study = with_logs(study, logging.files(warn))
    return study.named_in(naming.folder)


def announce_code(where: object, keys: Mapping[str, Any], warn: Warn) -> None:
    named = [keys.get("game"), keys.get("second_opinion"), keys.get("bots")]
    specs = [spec for each in named for spec in (each if isinstance(each, list) else [each]) if isinstance(spec, str)]
    specs += [part for spec in specs for part in re.findall(r"(?:base|against)\s*=([^=,;]*?\.py)", spec, re.IGNORECASE)]
    if code := [name for name in dict.fromkeys(map(name_in, specs)) if is_code(name)]:
        stored = keys["files"] if isinstance(keys.get("files"), Mapping) else {}
        listed = ", ".join(f"its own copy of {name}" if name in stored else name for name in code)
        warn(f"{where} names Python code, which will now be run: {listed}.")


def _source(given: Any, warn: Warn) -> Source:
    folder = Path()
    if isinstance(given, str | os.PathLike):
        path = find_study(given)
        given, folder = read_yaml(path, warn), path.parent
        if not isinstance(given, Mapping):
            raise InputError(f"{path} is not a study: it should hold keys with values, starting with `game:`.")
    if not isinstance(given, Mapping):
        raise InputError(f"A study is a dict, a file's path or a bundled study's name, not {quote(given)}.")
    keys: dict[str, Any] = {}
    for name, value in given.items():
        with at(name):
            if fold(name) not in Study.model_fields:
                raise unknown("study key", name, Study.model_fields)
            if fold(name) in keys:
                raise InputError(f"{fold(name)} is given twice. Keep one.")
        keys[name if name == fold(name) else fold(name)] = value
    return Source(keys, folder)


def _embedded_files(given: Any) -> dict[str, str]:
    if given is not None and not (isinstance(given, Mapping) and all(isinstance(t, str) for t in given.values())):
        raise InputError(f"files cannot be {quote(given)}: it takes file names, each with the file's text.")
    return {str(name): str(text) for name, text in (given or {}).items()}


def _read_keys(source: Source, reader: KeyReader) -> dict[str, Any]:
    settings = {name: value for name, value in source.keys.items() if name in Settings.model_fields}
    keys = read_layer(Settings, settings, noun="study key")
    for name, value in source.keys.items():
        if name not in (*settings, "game", "files") and value is not None:
            with at(name):
                keys[str(name)] = getattr(reader, name)(value)
    if keys.get("second_opinion") not in (None, "auto"):
        reader.bots(keys["second_opinion"])
    return keys


def _lay_over(keys: dict[str, Any], later: dict[str, Any]) -> None:
    """A key that an option sets is no longer varied, or the option would do nothing."""
    fixed = set(later.get("rules", ())) & set(keys.get("vary", ()))
    if fixed:
        keys["vary"] = {key: values for key, values in keys["vary"].items() if key not in fixed}
        groups = (tuple(key for key in group if key not in fixed) for group in keys.get("together", ()))
        keys["together"] = tuple(group for group in groups if len(group) > 1)
    for name, value in later.items():
        if name == "targets":
            keys[name] = tuple({fold(target.metric): target for target in (*keys.get(name, ()), *value)}.values())
        else:
            keys[name] = merged(keys.get(name, {}), value) if name in _MERGED else value


def _compared_with(
    earlier: dict[str, Any] | Path, keys: dict[str, Any], game: AnyGame[Any], warn: Warn
) -> dict[str, Any]:
    """An earlier run lends its rules as the baseline, and its bots and seed unless others are given."""
    if not isinstance(earlier, Path):
        return keys | {"against": earlier}
    if not is_file(earlier / "study.yaml"):
        raise InputError(f"against: {earlier} is not a results folder, as it has no study.yaml.")
    study = read_study(earlier / "study.yaml", warn=warn)
    if study.played.name != game.name:
        raise InputError(f"against: {earlier} holds results of {study.game}, not of {keys['game']}.")
    if varied := [*study.vary, *study.change, *["variants"] * bool(study.variants)]:
        warn(f"{earlier} tried changes to {', '.join(varied)}. The comparison is with the rules that it began from.")
    sheets = [each.sheet.file.name for each in listings_of(game.rules).values()]  # their cards are among the rules
    if edited := edited_since(keys["files"].get(keys["game"]), study.origin.code, but=sheets):
        warn(
            f"{earlier} was played with another version of {edited}. Both sets of rules will be played with the "
            "present one, so the comparison does not show what that edit did."
        )
    if keys.get("change") and keys.get("rules"):
        warn(f"The rules given are laid over the defaults. To change only a few of {earlier}’s, use --change alone.")
    lent: dict[str, Any] = {"seed": study.seed, "against": study.rules}
    if study.kind != "tournament" and "bots" not in keys:
        lent |= {"bots": study.bots, "seats": study.seats}
    if keys.get("change") and not keys.get("rules"):
        lent["rules"] = study.rules
    return (
        keys
        | {name: value for name, value in lent.items() if name not in keys or name == "rules"}
        | {"files": study.files | keys["files"]}
    )


def _remark_on_lists(game: AnyGame[Any], keys: dict[str, Any], warn: Warn) -> None:
    rules, layers = keys.get("rules", {}), [keys.get("vary", {}), keys.get("change", {})]
    for key, listing in listings_of(game.rules).items():
        if rules.get(key, listing.default.text) == listing.default.text:
            for remark in listing.rows_in(listing.sheet.file)[1]:
                warn(remark)
        lost = [each for each in rules if each.startswith(f"{key}.")]
        if lost and any(key in layer for layer in (*layers, *keys.get("variants", {}).values())):
            warn(f"Another list replaces {key} whole, so {lost[0]} is not set where that list is played.")


def _check_kind(keys: dict[str, Any]) -> None:
    kind = keys.get("kind", "sweep")
    for name, kinds in KINDS_THAT_TAKE.items():
        if keys.get(name) and kind not in kinds:
            raise InputError(f"{name} has no meaning in a study of kind {kind}. It is for: {', '.join(kinds)}.")
