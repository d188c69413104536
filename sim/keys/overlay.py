"""Laying a designer's keys over the defaults. Every rule set is built here, so nothing unchecked reaches a kernel."""

import re
import unicodedata
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from functools import cache, reduce
from operator import getitem
from typing import Any, TypeVar
from urllib.parse import unquote

from ballast.sim.errors import InputError, at, nearest, quote, unknown
from ballast.sim.inputs.files import Files
from ballast.sim.keys.card import card_fields, key_name
from ballast.sim.keys.listing import Listing
from ballast.sim.keys.params import Each, Node, Rules, Section, fields_of, label_of, listings_of, parameters, to_tree
from ballast.sim.keys.sides import check_sides
from ballast.sim.keys.values import Value, fold

S = TypeVar("S", bound=Section)

_LONGEST_NAME = 40


@dataclass(frozen=True)
class Key:
    """A dotted key in its proper spelling, and what stands there."""

    name: str
    node: Node
    label: str


def find_key(model: type[Section], key: object, noun: str = "rule") -> Key:
    """Look a dotted key up, forgiving letter case and the like."""
    node: Node = model
    defaults: Any = _defaults(model)
    path: tuple[str, ...] = ()
    names: tuple[str, ...] = ()
    parts = str(key).split(".")
    for depth, part in enumerate(parts):
        if isinstance(node, Listing):
            return _card_key(node, ".".join(path), parts[depth:])
        if isinstance(node, Each):
            name = _entry_name(node, part, defaults, path)
            node, names = node.item_for(name), (*names, name)
        elif not isinstance(node, Value) and fold(part) in fields_of(node):
            name = fold(part)
            node = fields_of(node)[name]
        else:
            raise _unknown_key(model, node, path, parts[depth:], noun)
        path = (*path, name)
        defaults = defaults.get(name) if isinstance(defaults, dict) else None
    return Key(".".join(path), node, label_of(node, path, names) if isinstance(node, Value) else "")


def _card_key(listing: Listing, list_key: str, parts: list[str]) -> Key:
    """Whether there is such a card is told when the key is laid, as another list may be in force by then."""
    typed, fields = ".".join(parts[:-1]), {fold(name): field for name, field in card_fields(listing.card).items()}
    if not typed.strip():
        example = f"{list_key}.{next(iter(listing.default.by_key))}.{list(fields)[-1]}"
        raise InputError(f"{list_key}.{'.'.join(parts)} is no key. Name a card and one of its fields, as in {example}.")
    if (field := fields.get(fold(parts[-1]))) is None:
        raise InputError(f"{list_key}.{'.'.join(parts)}: {unknown('field', parts[-1], fields)}")
    card = listing.default.by_key.get(name := key_name(typed))
    label = field.label(card.name if card else unquote(name).replace("_", " "))
    return Key(f"{list_key}.{name}.{field.name}", field.kind, label)


def find_value(model: type[Section], key: object) -> tuple[Key, Value]:
    """As `find_key`, for a key that must hold one value."""
    found = find_key(model, key)
    if not isinstance(found.node, Value):
        raise InputError(f"{found.name} is a group of keys. Name one of them: {_members(found.name, found.node)}.")
    return found, found.node


def read_layer(model: type[Section], given: Any, files: Files | None = None, noun: str = "rule") -> dict[str, Any]:
    """Nested or dotted keys as dotted keys in their proper spelling, each with its value checked."""
    if given is not None and not isinstance(given, Mapping):
        raise InputError(f"The {noun}s must be keys with values, not {quote(given)}.")
    layer: dict[str, Any] = {}
    for name, key, kind, value in leaves(model, given or {}, noun):
        with at(name):
            if key in layer:
                raise InputError(f"{key} is given twice. Keep one.")
            layer[key] = kind.read(key, value, files)
    return layer


def leaves(
    model: type[Section], given: Mapping[Any, Any], noun: str = "rule", prefix: str = ""
) -> Iterator[tuple[object, str, Value, Any]]:
    """For each value among nested or dotted keys: its name as typed, its dotted key, its kind, and itself unread."""
    for name, value in given.items():
        if isinstance(value, Mapping) and (cards := _within_list(model, f"{prefix}{name}")):
            yield from leaves(model, value, noun, cards)
            continue
        with at(name):
            key = find_key(model, f"{prefix}{name}", noun)
            if not isinstance(key.node, Value) and not isinstance(value, Mapping):
                members = _members(key.name, key.node)
                raise InputError(f"{key.name} cannot be {quote(value)}: it is a group of keys. Set one of: {members}.")
        if isinstance(key.node, Value):
            yield name, key.name, key.node, value
        else:
            yield from leaves(model, value, noun, f"{key.name}.")


def _within_list(model: type[Section], key: str) -> str | None:
    """The start of the keys under a card list, or under one card, if this key names either."""
    for list_key in listings_of(model):
        parts = key.split(".", depth := list_key.count(".") + 1)
        if ".".join(map(fold, parts[:depth])) == list_key:
            return ".".join([list_key, *map(key_name, parts[depth:]), ""])
    return None


def merged(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    """Two layers as one. A card list replaces the earlier one whole, with all that was laid over that."""
    replaced = tuple(f"{key}." for key, value in later.items() if isinstance(value, str))
    return {key: value for key, value in earlier.items() if not key.startswith(replaced)} | dict(later)


def lay(model: type[Section], *layers: Mapping[str, Any]) -> dict[str, Any]:
    """The defaults with the layers from `read_layer` over them, in order, as nested data that is not yet checked."""
    tree: dict[str, Any] = to_tree(_defaults(model))
    for layer in layers:
        for key, value in _with_whole_lists(model, tree, layer).items():
            *path, last = key.split(".")
            branch = tree
            for part in path:
                branch = branch.setdefault(_spelled_as_in(branch, part), {})
            branch[last] = value
    return tree


def _with_whole_lists(model: type[Section], tree: Any, layer: Mapping[str, Any]) -> Mapping[str, Any]:
    """The layer with its cards' keys written into their lists: its own, or else those that are in force."""
    for key, listing in listings_of(model).items():
        start = f"{key}."
        if changes := {each.removeprefix(start): layer[each] for each in layer if each.startswith(start)}:
            cards = listing.cards(layer.get(key) or reduce(getitem, key.split("."), tree)).with_values(key, changes)
            layer = {each: layer[each] for each in layer if not each.startswith(start)} | {key: cards.text}
    return layer


def build(model: type[S], *layers: Mapping[str, Any]) -> S:
    """As `lay`, and checked as a whole."""
    return from_tree(model, lay(model, *layers))


def from_tree(model: type[S], tree: Mapping[str, Any]) -> S:
    """The section that `lay` or `to_tree` wrote out, checked as a whole."""
    section = model.model_validate(tree)
    section.check()
    if isinstance(section, Rules):
        check_sides(section)
    return section


def resolve(model: type[S], given: Any = None, files: Files | None = None) -> S:
    """The defaults with one set of a designer's keys over them."""
    return build(model, read_layer(model, given, files))


def default_of(model: type[S]) -> S:
    """The card lists are read first, as pydantic would bury what is wrong with one in an error of its own."""
    for listing in listings_of(model).values():
        listing.cards(())
    return model()


@cache
def _defaults(model: type[Section]) -> Any:
    return to_tree(default_of(model))


def _members(key: str, node: type[Section] | Each) -> str:
    return ", ".join(f"{key}.{name}" for name in ([node.placeholder] if isinstance(node, Each) else fields_of(node)))


def _spelled_as_in(known: Any, name: str) -> str:
    return name if name in known else next((str(each) for each in known if fold(each) == fold(name)), name)


def _entry_name(each: Each, part: str, defaults: Any, path: tuple[str, ...]) -> str:
    name = _spelled_as_in(each.names or defaults or (), unicodedata.normalize("NFC", part.strip()))
    if each.names is not None and name not in each.names:
        raise InputError(f"{'.'.join((*path, part))}: {unknown(each.placeholder, part, each.names)}")
    if not re.fullmatch(r"[^\s=,]+", name) or not name.isprintable() or len(name) > _LONGEST_NAME:
        raise InputError(
            f"{'.'.join(path)}: {quote(part)} cannot be a name. "
            f"It takes one word of at most {_LONGEST_NAME} characters, with no dot, comma or equals sign."
        )
    return name


def _unknown_key(model: type[Section], node: Node, path: tuple[str, ...], rest: list[str], noun: str) -> InputError:
    key = ".".join((*path, *rest))
    known = [parameter.key for parameter in parameters(model(), cards=False)]
    if isinstance(node, Value | Each) or not path:
        return unknown(noun, key, known)
    message = f"Unknown {noun} {quote(key)}."
    if sibling := nearest(rest[0], fields_of(node), cutoff=0.6):
        message += f" Did you mean '{'.'.join((*path, sibling))}'?"
    return InputError(f"{message} {'.'.join(path)} has: {', '.join(fields_of(node))}.")
