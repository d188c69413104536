"""Reading a name such as `openspiel:pig(winscore=50)`, and the kind of value that each parameter takes."""

import re
from typing import Any

from ballast.sim.errors import InputError, quote, unknown
from ballast.sim.games.openspiel.library import PREFIX, kinds, seed_key
from ballast.sim.keys.values import Number, Switch, Text, Value, Whole, fold

_CALL = re.compile(r"([^(),=]+)(?:\((.*)\))?", re.DOTALL)
_NAMES_A_FILE = re.compile(r"filename|.*_file|.*_root")
_LARGEST = 1_000_000_000


def read_name(text: str) -> dict[str, Any]:
    """The game's `name` and the parameters that are given, as OpenSpiel spells them. One may be another such game."""
    found = _CALL.fullmatch(text.strip()[len(PREFIX) :].strip())
    if not found:
        raise InputError(f"This is not a game’s name. Write one as in {PREFIX}pig or {PREFIX}pig(winscore=50).")
    kind = _kind_named(found[1])
    keys, given = {fold(key): key for key in kind.parameter_specification}, {"name": kind.short_name}
    for item in _items(found[2] or ""):
        typed, equals, value = (part.strip() for part in item.partition("="))
        if not equals:
            raise InputError(f"{quote(item)} is not a parameter. Write them as {kind.short_name}(key=value,key=value).")
        if fold(typed) not in keys:
            raise unknown("parameter", typed, keys) if keys else InputError(f"{kind.short_name} takes no parameters.")
        if (key := keys[fold(typed)]) in given:
            raise InputError(f"{typed} is given twice. Keep one.")
        given[key] = _value(kind, key, value)
    return given


def spell(given: dict[str, Any]) -> str:
    """As `read_name` takes it, without the prefix."""
    items = [f"{key}={spell(each) if isinstance(each, dict) else each}" for key, each in given.items() if key != "name"]
    return str(given["name"]) + f"({','.join(items)})" * bool(items)


def settable(kind: Any) -> dict[str, Value]:
    """The parameters that become keys: all but a seed, a file and a game within the game."""
    return {
        key: _kind_of(key, default)
        for key, default in sorted(kind.parameter_specification.items())
        if not (isinstance(default, dict) or key == seed_key(kind) or _NAMES_A_FILE.fullmatch(key))
    }


def _kind_named(name: str) -> Any:
    known = kinds(fold(name))
    if fold(name) not in known:
        raise unknown("OpenSpiel game", name.strip(), known)
    kind = known[fold(name)]
    if kind.dynamics.name == "MEAN_FIELD":
        raise InputError("It is a mean-field game, of a whole population, so it has no sides for bots to play.")
    if "filename" in kind.parameter_specification:
        raise InputError("It needs a file, and a run cannot keep the files that OpenSpiel reads.")
    return kind


def _items(text: str) -> list[str]:
    """Split at the commas that come before a key and outside all brackets, as text may have commas of its own."""
    items: list[str] = []
    for part in text.split(",") if text.strip() else ():
        if items and (items[-1].count("(") > items[-1].count(")") or "=" not in part):
            items[-1] += f",{part}"
        else:
            items.append(part)
    return items


def _value(kind: Any, key: str, text: str) -> Any:
    if isinstance(kind.parameter_specification[key], dict):
        return read_name(PREFIX + text)
    if key == seed_key(kind):
        raise InputError(f"{key} cannot be given, as Ballast sets it for each game. Use --seed.")
    if _NAMES_A_FILE.fullmatch(key):
        raise InputError(f"{key} cannot be given, as a run cannot keep the files that OpenSpiel reads.")
    if (value := settable(kind)[key].read(key, text)) is None:
        raise InputError(f"{key} cannot be none in a game’s name. Leave it out for OpenSpiel’s default.")
    return value


def _kind_of(key: str, default: object) -> Value:
    words: dict[str, Any] = {"meaning": f"OpenSpiel’s parameter {key}. Unset, OpenSpiel chooses.", "optional": True}
    if isinstance(default, bool):
        return Switch(**words)
    if isinstance(default, int):
        return Whole(-_LARGEST, _LARGEST, **words)
    return Number(-_LARGEST, _LARGEST, **words) if isinstance(default, float) else Text(**words)
