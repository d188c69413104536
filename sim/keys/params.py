"""How a game declares its rules, and a bot its options: nested sections of annotated values."""

import warnings
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cache
from operator import attrgetter
from typing import Annotated, Any, TypeAlias, cast

from pydantic import BaseModel, ConfigDict
from pydantic_core import core_schema

from ballast.sim.keys.card import card_fields, kept
from ballast.sim.keys.card_list import CardList
from ballast.sim.keys.listing import Listing, Sheet, listing_of
from ballast.sim.keys.values import Value, Whole
from ballast.sim.protocol import MAX_SIDES

# A game may have a key named `teams`. The method of that name is always looked up on the class, so both work.
warnings.filterwarnings("ignore", 'Field name "teams" in .* shadows an attribute in parent')


class Section(BaseModel):
    """A group of keys. Each field is another section, or is annotated with a `Value` or with `Each`."""

    model_config = ConfigDict(frozen=True, extra="forbid", validate_default=True, defer_build=True)

    def check(self) -> None:
        """Raise InputError, naming the keys, if values that are each allowed do not go together.

        Called on the outermost section only.
        """


class Rules(Section):
    """The base of every game's rules."""

    first: Annotated[
        int | None,
        Whole(1, MAX_SIDES, optional=True, label="side that starts", meaning="Unset, the sides take turns to start."),
    ] = None

    def side_count(self) -> int:
        """From 1 to 8."""
        return 2

    def teams(self) -> Sequence[Sequence[int]]:
        """The sides that win or lose together, such as [[1, 3], [2, 4]]. One team is a co-operative or solo game."""
        return [[side] for side in range(1, self.side_count() + 1)]

    def is_even(self) -> bool:
        """Whether all sides play by the same rules from like positions, so that only starting tells them apart."""
        return True

    def warnings(self) -> list[str]:
        """What is legal here but is probably not what the designer meant."""
        return []

    def resolved(self) -> Mapping[str, Any]:
        """What each dotted key that is unset comes to: a value, or a phrase such as "no limit" where none would do.

        It may name keys that these rules do not list, such as those of a side that has no rules of its own.
        """
        return {}


def unset_values(rules: Rules) -> dict[str, Any]:
    """What a designer reads in place of "none": the game's resolved keys, its house rules, and `first`."""
    off = {each.key: "off" for each in parameters(rules, False) if each.key.startswith("house.") and each.value is None}
    return off | ({"first": "each side in turn"} if rules.first is None else {}) | dict(rules.resolved())


@dataclass(frozen=True, eq=False)
class Each:
    """Annotates a dict whose keys the designer names, such as the kinds of piece. Entries set to none are dropped."""

    placeholder: str  # stands for the name in listings: "KIND"
    item: "type[Section] | Value"
    names: tuple[str, ...] | None = None  # None allows any one word
    special: Mapping[str, type[Section]] = field(default_factory=dict)  # names whose entries differ from `item`

    def item_for(self, name: str) -> "type[Section] | Value":
        return self.special.get(name, self.item)

    def _validate(self, entries: Mapping[str, Any]) -> dict[str, Any]:
        built = {}
        for name, entry in entries.items():
            item = self.item_for(name)
            built[name] = item.read(name, entry) if isinstance(item, Value) else item.model_validate(entry)
        return {name: entry for name, entry in built.items() if entry is not None}

    def __get_pydantic_core_schema__(self, _source: Any, _handler: Any) -> core_schema.CoreSchema:
        return core_schema.no_info_plain_validator_function(self._validate)


Node: TypeAlias = type[Section] | Each | Value


@cache
def fields_of(section: type[Section]) -> dict[str, Node]:
    nodes: dict[str, Any] = {}
    for name, info in section.model_fields.items():
        nodes[name] = next((note for note in info.metadata if isinstance(note, Value | Each)), info.annotation)
        for sheet in (note for note in info.metadata if isinstance(note, Sheet)):
            nodes[name] = listing_of(sheet, cast(Any, info.annotation))
    return nodes


@kept(None)
def listings_of(section: type[Section]) -> dict[str, Listing]:
    """The keys that hold card lists, dotted."""
    found: dict[str, Listing] = {}
    for name, node in fields_of(section).items():
        if isinstance(node, Listing):
            found[name] = node
        elif isinstance(node, type) and issubclass(node, Section):
            found |= {f"{name}.{key}": listing for key, listing in listings_of(node).items()}
    return found


def to_tree(value: Any, spread: bool = False) -> Any:
    """A section as nested plain data, which reads back as the same section.

    A card list is one text, which is quick to send and to compare. With `spread` it is a dict for each card.
    """
    if isinstance(value, CardList):
        return value.as_data() if spread else value.text
    if isinstance(value, Section):
        return {name: to_tree(getattr(value, name), spread) for name in type(value).model_fields}
    if isinstance(value, dict):
        return {name: to_tree(entry, spread) for name, entry in value.items()}
    return list(value) if isinstance(value, tuple) else value


def flat(tree: dict[str, Any], prefix: str = "") -> dict[str, Any]:
    """Nested keys as dotted ones."""
    dotted: dict[str, Any] = {}
    for key, value in tree.items():
        dotted |= flat(value, f"{prefix}{key}.") if isinstance(value, dict) and value else {f"{prefix}{key}": value}
    return dotted


@dataclass(frozen=True)
class Parameter:
    """One key. A pattern, such as `pieces.KIND.count`, stands for the keys that a designer may add."""

    key: str
    kind: Value
    label: str
    value: Any
    is_pattern: bool
    card: str | None = None  # the name of the card, if it is a field of one


def parameters(section: Section, cards: bool = True) -> list[Parameter]:
    """Every key of a section with its value, and a pattern for each family of keys. The cards' own come last."""
    found = list(_parameters(type(section), to_tree(section), (), (), False))
    for key, listing in listings_of(type(section)).items() if cards else ():
        found += _card_parameters(listing, attrgetter(key)(section), key)
    return found


def _parameters(
    node: Node, tree: Any, path: tuple[str, ...], names: tuple[str, ...], is_pattern: bool
) -> Iterator[Parameter]:
    if isinstance(node, Value):
        yield Parameter(".".join(path), node, label_of(node, path, names), tree, is_pattern)
        if isinstance(node, Listing):
            for name, each in card_fields(node.card).items():
                yield Parameter(".".join((*path, "NAME", name)), each.kind, each.label("NAME"), None, True)
    elif isinstance(node, Each):
        for name, entry in (tree or {}).items():
            yield from _parameters(node.item_for(name), entry, (*path, name), (*names, name), is_pattern)
        blank = None if isinstance(node.item, Value) else to_tree(node.item())
        yield from _parameters(node.item, blank, (*path, node.placeholder), (*names, node.placeholder), True)
    else:
        for name, child in fields_of(node).items():
            yield from _parameters(child, tree[name], (*path, name), names, is_pattern)


def _card_parameters(listing: Listing, cards: CardList, key: str) -> Iterator[Parameter]:
    fields = card_fields(listing.card).items()
    for spelled, card in cards.by_key.items():
        for name, each in fields:
            value = to_tree(getattr(card, name))
            yield Parameter(f"{key}.{spelled}.{name}", each.kind, each.label(card.name), value, False, card.name)


def label_of(kind: Value, path: tuple[str, ...], names: tuple[str, ...]) -> str:
    return kind.label.format(*(name.replace("_", " ") for name in names)) or " ".join(path).replace("_", " ")
