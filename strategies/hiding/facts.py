"""The facts of any position as a tree of plain values, so that two positions can be compared fact by fact."""

from collections import deque
from collections.abc import Iterator, Sequence
from random import Random
from types import ModuleType
from typing import Any

import numpy as np

Path = tuple[Any, ...]  # of `Name`s, keys and indexes

MISSING = object()
_DEEPEST = 12


class Name(str):
    """An attribute's or a field's, as against a key of a dict."""


def tree_of(value: Any, seen: set[int] | None = None, depth: int = 0) -> Any:
    """Dicts and lists, with a leaf for whatever cannot be changed in part. What cannot be looked into is None."""
    seen = set() if seen is None else seen
    if isinstance(value, np.ndarray | np.void):
        return _numbers(value)
    if depth > _DEEPEST or id(value) in seen or callable(value) or isinstance(value, Random | ModuleType):
        return None
    if isinstance(value, tuple):
        return tuple(tree_of(each, seen, depth + 1) for each in value)
    if isinstance(value, set):
        return frozenset(value)
    hashing: Any = type(value).__hash__  # numbers, text, frozen classes and the like each have their own
    if hashing not in (None, object.__hash__) or value is None:
        return value
    seen.add(id(value))
    if isinstance(value, list | deque | bytearray):
        return [tree_of(each, seen, depth + 1) for each in value]
    parts = value if isinstance(value, dict) else attributes(value)
    return {key: tree_of(each, seen, depth + 1) for key, each in parts.items()}


def attributes(value: Any) -> dict[Name, Any]:
    slots = [name for kind in type(value).__mro__ for name in vars(kind).get("__slots__", ()) if name[:2] != "__"]
    return {Name(name): getattr(value, name, None) for name in [*getattr(value, "__dict__", ()), *slots]}


def _numbers(value: Any) -> Any:
    if value.dtype.names and value.ndim:
        return [_numbers(each) for each in value]
    return {Name(name): _numbers(value[name]) for name in value.dtype.names} if value.dtype.names else value.tolist()


def same(one: Any, other: Any) -> bool:
    """Values that will not be compared are taken to be the same, so that nothing is laid at their door."""
    try:
        return one is other or bool(one == other)
    except Exception:
        return True


def differences(one: Any, other: Any, path: Path = ()) -> Iterator[Path]:
    """Where two trees differ. Lists of unlike lengths, and dicts with unlike keys, differ as a whole."""
    if same(one, other):
        return
    if isinstance(one, dict) and isinstance(other, dict) and (not path or one.keys() == other.keys()):
        for key in one | other:
            yield from differences(one.get(key, MISSING), other.get(key, MISSING), (*path, key))
    elif isinstance(one, list) and isinstance(other, list) and len(one) == len(other):
        for index, pair in enumerate(zip(one, other, strict=True)):
            yield from differences(pair[0], pair[1], (*path, index))
    else:
        yield path


def read(tree: Any, path: Path) -> Any:
    try:
        for step in path:
            tree = tree[step]
    except (LookupError, TypeError):
        return MISSING
    return tree


def contents(tree: Any, path: Path) -> Any:
    """As `read`, with no regard to the order of a list."""
    value = read(tree, path)
    return sorted(map(repr, value)) if isinstance(value, list | tuple) else value


def reach(thing: Any, path: Path) -> Any:
    """As `read`, in the position itself."""
    for step in path:
        thing = getattr(thing, step) if _is_attribute(thing, step) else thing[step]
    return thing


def write(thing: Any, path: Path, value: Any) -> None:
    parent, step = reach(thing, path[:-1]), path[-1]
    if _is_attribute(parent, step):
        setattr(parent, step, value)
    else:
        parent[step] = value


def _is_attribute(thing: Any, step: Any) -> bool:
    return isinstance(step, Name) and not isinstance(thing, np.void)


def holder_of(paths: Sequence[Path], tree: Any) -> Path:
    """The smallest part that has all these facts. One card of a pile stands for the pile."""
    path = paths[0]
    while any(each[: len(path)] != path for each in paths):
        path = path[:-1]
    is_item = isinstance(read(tree, path[:-1]), list) and not isinstance(read(tree, path), list | dict)
    return path[:-1] if is_item else path


def spelled(path: Path) -> str:
    """Such as `.hands[2]`."""
    return "".join(f".{step}" if isinstance(step, Name) else f"[{step!r}]" for step in path)
