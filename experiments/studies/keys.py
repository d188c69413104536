"""Readers for those keys of a study that hold more than one plain value."""

import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from ballast.configs import FOLDER
from ballast.experiments.studies.ranges import Target, read_named, read_pairs, read_target, read_values
from ballast.experiments.studies.study import Constraint, Layer
from ballast.experiments.studies.variant_tables import read_variant_table
from ballast.sim.errors import InputError, at, quote, unknown, within
from ballast.sim.inputs.files import Files, is_file, one_line
from ballast.sim.inputs.user_code import is_code
from ballast.sim.inputs.yaml_text import read_yaml
from ballast.sim.keys.listing import Listing
from ballast.sim.keys.overlay import find_value, leaves, merged, read_layer
from ballast.sim.keys.params import Rules
from ballast.sim.keys.values import Whole, fold
from ballast.sim.protocol import MAX_BOARD
from ballast.strategies.catalogue import find_bot
from ballast.strategies.roster import Roster

_RELATIONS = ("sum", "equal", "descending")


def presets(roster: Roster) -> dict[str, Path]:
    """The rules files that come with a game."""
    return {path.stem: path for path in sorted((FOLDER / "rules" / fold(roster.game.name)).glob("[!.]*.yaml"))}


def kept_names(texts: Mapping[str, str], list_key: str) -> list[str]:
    """Among a study's files, those that its rules took a card list from, the latest first."""
    return [name for name in reversed(list(texts)) if name.startswith(f"{list_key}: ")]


@dataclass(frozen=True)
class KeyReader:
    """Each public method reads the study key of its name."""

    roster: Roster
    files: Files

    @property
    def _model(self) -> type[Rules]:
        return self.roster.game.rules

    def rules(self, given: Any) -> Layer:
        """Keys with values, a rules file, a preset, or a list of those to lay one over another."""
        layer: Layer = {}
        for each in _listed(given):
            if isinstance(each, str | os.PathLike):
                layer = merged(layer, self._rules_file(each))
            else:
                layer = merged(layer, self._layer(each, replace(self.files, texts=dict(self.files.texts))))
        return layer

    def _rules_file(self, name: str | os.PathLike[str]) -> Layer:
        path, known = self.files.folder / name, presets(self.roster)
        if not is_file(path) and known:
            path = known.get(fold(name).replace("_", "-"), path)
            if not is_file(path):
                raise InputError(f"There is no file {path}. {unknown('preset', str(name), known)}")
        content = read_yaml(path, self.files.warn)
        if content is None:
            self.files.warn(f"{path} holds no keys, so it changes no rule.")
        elif not isinstance(content, Mapping):
            raise InputError(f"{path} is not a rules file: it should hold keys with values, as in `KEY: VALUE`.")
        if content and "game" in content and "game" not in self._model.model_fields:  # a study lends its rules
            if not is_code(content["game"]) and fold(content["game"]) != fold(self.roster.game.name):
                raise InputError(f"{path} is a study of {content['game']}, not of {self.roster.game.name}.")
            content = content.get("rules")
        return self._layer(content, Files(path.parent, warn=self.files.warn))

    def _layer(self, given: Any, files: Files) -> Layer:
        """Rules hold their documents in full. A card list's file is kept too, so that a copy can be written back."""
        layer = read_layer(self._model, given, files)
        for _, key, kind, value in leaves(self._model, given or {}):
            if isinstance(kind, Listing) and (name := str(value).strip()) in files.texts:
                self.files.texts[f"{key}: {name}"] = files.texts[name]
        return layer

    def vary(self, given: Any) -> dict[str, list[Any]]:
        vary: dict[str, list[Any]] = {}
        for name, key, kind, values in leaves(self._model, _mapping(given, "KEY=3,4")):
            with at(name):
                if key in vary:
                    raise InputError(f"{key} is given twice. Keep one.")
                vary[key] = read_values(key, kind, values, self.files)
        return vary

    def change(self, given: Any) -> Layer:
        return self._named_layer(_mapping(given, "KEY=VALUE"), self.files)

    def _named_layer(self, given: Any, files: Files) -> Layer:
        read_layer(self._model, given, files)
        return {key: read_named(key, kind, value, files) for _, key, kind, value in leaves(self._model, given or {})}

    def variants(self, given: Any) -> dict[str, Layer]:
        files = self.files
        if isinstance(given, str | os.PathLike):
            path = self.files.folder / given
            read = read_yaml if path.suffix.casefold() in (".yaml", ".yml") else read_variant_table
            given, files = read(path, files.warn), replace(files, folder=path.parent)
        if isinstance(given, list) and all(isinstance(each, Mapping) and "name" in each for each in given):
            named = [(each["name"], {key: each[key] for key in each if key != "name"}) for each in given]
        elif isinstance(given, Mapping):
            named = list(given.items())
        else:
            raise InputError(f"variants cannot be {quote(given)}: it takes a table's path, or names each with rules.")
        variants: dict[str, Layer] = {}
        for typed, changes in named:
            with at(typed):
                name = one_line(str(typed))
                if not name or typed is None or isinstance(typed, list | Mapping):
                    raise InputError(f"A variant cannot be named {quote(typed)}: it takes a word or a few.")
                if name in variants:
                    raise InputError(f"There are two variants named {quote(name)}. Rename one.")
            with within(f"Variant {name}"):
                variants[name] = self._named_layer(changes, files)
        return variants

    def together(self, given: Any) -> tuple[tuple[str, ...], ...]:
        groups = _listed(given)
        if groups and all(isinstance(key, str) and "," not in key for key in groups):
            groups = [groups]
        return tuple(self._keys(group) for group in groups)

    def _keys(self, given: Any) -> tuple[str, ...]:
        keys = tuple(map(self._key, _words(given)))
        if len(set(keys)) != len(keys) or len(keys) < 2:
            raise InputError(f"{quote(given)} should name two or more different keys.")
        return keys

    def bots(self, given: Any) -> tuple[str, ...]:
        return tuple(find_bot(self.roster, spec, self.files).spec for spec in _listed(given))

    def targets(self, given: Any) -> tuple[Target, ...]:
        targets = []
        for metric, ends in _mapping(given, "first_player_score=48%..52%").items():
            with at(metric):
                targets.append(read_target(str(metric).strip(), ends))
        return tuple(targets)

    def constraints(self, given: Any) -> tuple[Constraint, ...]:
        return tuple(self._constraint(each) for each in _listed(given))

    def _constraint(self, given: Any) -> Constraint:
        parts = {fold(name): value for name, value in given.items()} if isinstance(given, Mapping) else {}
        relation = next((name for name in _RELATIONS if name in parts), "")
        if set(parts) != {relation, *(["equals"] if relation == "sum" else [])}:
            raise InputError(
                f"{quote(given)} is not a constraint. Write {{sum: [KEY, KEY], equals: 40}}, {{equal: [KEY, KEY]}} "
                "or {descending: [KEY, KEY]}."
            )
        equals = Whole(0, 10**9).read("equals", parts["equals"]) if relation == "sum" else None
        return Constraint(relation, self._keys(parts[relation]), equals)

    def edit(self, given: Any) -> dict[str, int]:
        cells = Whole(1, MAX_BOARD**2)
        return {self._key(key): cells.read(f"edit {key}", most) for key, most in _mapping(given, "map=4").items()}

    def draw(self, given: Any) -> dict[str, str]:
        return {self._key(key): _size(key, size) for key, size in _mapping(given, "map=9x11").items()}

    def _key(self, given: Any) -> str:
        return find_value(self._model, given)[0].name

    def lock(self, given: Any) -> tuple[str, ...]:
        """YAML reads the bare sign ~ as nothing."""
        texts = ("~" if each is None else str(each) for each in _listed(given))
        return tuple(dict.fromkeys(word.strip() for text in texts for word in re.split("[,;]", text) if word.strip()))

    def against(self, given: Any) -> Layer | Path:
        """A results folder, or the baseline's own rules."""
        return self.files.folder / given if isinstance(given, str | os.PathLike) else self.rules(given)

    def sources(self, given: Any) -> tuple[str, ...]:
        if wrong := [each for each in _listed(given) if not isinstance(each, str | os.PathLike) or not str(each)]:
            raise InputError(f"sources cannot hold {quote(wrong[0])}: it takes the paths of files or folders.")
        return tuple(dict.fromkeys(Path(each).as_posix() for each in _listed(given)))

    def columns(self, given: Any) -> dict[str, str]:
        return {str(field): str(heading) for field, heading in _mapping(given, "winner='Who won'").items()}

    def only(self, given: Any) -> tuple[str, ...]:
        return tuple(dict.fromkeys(fold(word) for each in _listed(given) for word in _words(each)))


def _size(key: str, given: Any) -> str:
    ends = re.fullmatch(r"\s*(\d{1,9})\s*(?:[x×х*]|by)\s*(\d{1,9})\s*", str(given).casefold())
    if not (ends and all(0 < int(each) <= MAX_BOARD for each in ends.groups())):
        raise InputError(
            f"draw {key} cannot be {quote(given)}: it takes a width and a height of up to {MAX_BOARD}, as in 9x11."
        )
    return f"{int(ends[1])}x{int(ends[2])}"


def _listed(given: Any) -> list[Any]:
    return list(given) if isinstance(given, list | tuple) else [given]


def _words(given: Any) -> list[Any]:
    return [word.strip() for word in given.split(",")] if isinstance(given, str) else _listed(given)


def _mapping(given: Any, example: str) -> Mapping[Any, Any]:
    """Keys with values, given as such or as texts like the command line's."""
    return given if isinstance(given, Mapping) else read_pairs(_listed(given), example)
