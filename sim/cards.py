"""What the audit of cards knows of a game's cards, or of what stands in their place: pieces, or distinct actions."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

View = Mapping[str, Any]
ACTION = "action"  # the noun of a game that declares no cards


@dataclass(frozen=True)
class Listed:
    name: str
    copies: int | None = None
    cost: float | None = None
    cost_key: str | None = None  # the dotted key of its cost, where that is a price which the designer can change
    features: Mapping[str, Any] = field(default_factory=dict)  # all else on it; of a number, more is taken to be better
    group: str = ""  # it is held against the others of its group
    codes: tuple[int, ...] = ()  # in a compiled game, the actions that use it
    # The dotted keys that take it away from one side (from 0), where it cannot be banned by leaving actions out.
    without: Callable[[int], Mapping[str, Any]] | None = None


@dataclass(frozen=True)
class CardSet:
    cards: Sequence[Listed]
    # The name of the card that an action takes or plays, from its text and its player's view. Unless the cards have
    # `without`, the text must be enough, as a ban goes by that alone and gives an empty view.
    used_in: Callable[[str, View], str | None]
    held: Callable[[View], Iterable[str]] = lambda view: ()  # the names of those that a side has, from its view
    noun: str = "card"
    cost_label: str = "cost"
    meant_level: bool = True  # False where some are meant to be far stronger than others, so that this is no fault

    @cached_property
    def by_name(self) -> dict[str, Listed]:
        return {card.name: card for card in self.cards}


@dataclass(frozen=True)
class Ban:
    """The cards that a bot uses only when it has no other action."""

    cards: CardSet
    names: frozenset[str]
    codes: tuple[int, ...]  # of their actions, in a compiled game

    def covers(self, action: str) -> bool:
        return self.cards.used_in(action, {}) in self.names
