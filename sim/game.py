"""What a game declares. Studies, reports and commands learn of a game through this alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from ballast.sim.params import Rules
from ballast.sim.records import Array, Layout, Record
from ballast.sim.scene import Board, Exhibit, Scene

R = TypeVar("R", bound=Rules)


@dataclass(frozen=True)
class Metric:
    """A figure: the sum over all games of the counters in `of`, divided by that of those in `per` or by the games."""

    name: str
    label: str  # a noun phrase in a designer's words, such as "battleships that survive"
    meaning: str
    of: tuple[str, ...]
    per: tuple[str, ...] = ()
    share: bool = False  # whether `of` is a part of `per`, so that the figure is a percentage


@dataclass(frozen=True)
class Gift:
    """Something that one side alone can be given, to measure what it is worth."""

    name: str
    label: str  # such as "one more cruiser"
    changes: Mapping[str, Any]  # the dotted keys that give it


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(Generic[R]):
    """A game. Sides are numbered from 0 in every function here, and from 1 in everything they return for people."""

    name: str
    title: str
    rules: type[R]
    verbs: tuple[str, ...]  # by the verb numbers of its actions
    reasons: Mapping[str, str]  # each ending's name and meaning, by the numbers given to `finish`
    has_chance: bool

    # The compiled part; `protocol` describes the kernels.
    state: Layout
    packed: Layout  # the rules as kernels read them
    counts: Layout
    max_actions: int
    start: Callable[..., None]
    legal: Callable[..., int]
    apply: Callable[..., None]
    sample: Callable[..., None]
    standing: Callable[..., float]

    pack: Callable[[R], Record]
    spell: Callable[[int, R], str]  # an action as the rulebook writes it
    view: Callable[[Record, Record, int, R], dict[str, Any]]  # public, private, side: what it knows, as plain data

    # An array of `counts` records as named columns. Which columns there are may depend on the names in the rules,
    # such as invented kinds of piece, but not on the numbers.
    counters: Callable[[Array, R], Mapping[str, Array]]
    metrics: Callable[[R], Sequence[Metric]]  # those that mean something under these rules
    gifts: Callable[[R, int], Sequence[Gift]]  # for a side
    # Up to six ever larger helps for a side, each complete in itself, the last enough to carry a poor player.
    handicaps: Callable[[R, int], Sequence[Gift]] = lambda rules, side: ()

    exhibits: Callable[[R], Sequence[Exhibit]]  # what the rules come to: fleets, a deck
    board: Callable[[R], Board]
    scene: Callable[[Record, int | None, R], Scene]  # a state as a side knows it, or as seen from above
