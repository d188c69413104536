"""What a game declares. Studies, reports and commands learn of a game through this alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

from ballast.sim import defaults
from ballast.sim.compile.jit import specialise
from ballast.sim.compile.records import Array, Layout, Record
from ballast.sim.errors import InputError
from ballast.sim.keys.params import Rules
from ballast.sim.protocol import NOTHING
from ballast.sim.scene import Board, Exhibit, Scene

R = TypeVar("R", bound=Rules)

_DERIVED: Any = None


@dataclass(frozen=True)
class Metric:
    """A figure: the sum over all games of the counters in `of`, divided by that of those in `per` or by the games."""

    name: str
    label: str  # a noun phrase in a designer's words, such as "battleships that survive"
    meaning: str
    of: tuple[str, ...]
    per: tuple[str, ...] = ()
    share: bool = False  # whether `of` is a part of `per`, so that the figure is a percentage
    at_most: float | None = None  # above this it is a fault of the game, which an audit reports


@dataclass(frozen=True)
class Gift:
    """Something that one side alone can be given, to measure what it is worth."""

    name: str
    label: str  # such as "one more cruiser"
    changes: Mapping[str, Any]  # the dotted keys that give it


def _by_name(counts: Array, rules: Any) -> dict[str, Array]:
    return {name: counts[name] for name in counts.dtype.names or () if name != "unused"}


@dataclass(frozen=True, eq=False, kw_only=True)
class Outline(Generic[R]):
    """What any game declares, compiled or not. The functions here are given sides numbered from 0."""

    name: str
    title: str
    rules: type[R]
    verbs: tuple[str, ...]  # by the verb numbers of its actions
    reasons: Mapping[str, str]  # each ending's name and meaning, by the numbers given to `finish`
    has_chance: bool

    counts: Layout = NOTHING
    # An array of `counts` records as named columns. Which columns there are may depend on the names in the rules,
    # such as invented kinds of piece, but not on the numbers.
    counters: Callable[[Array, R], Mapping[str, Array]] = _by_name
    metrics: Callable[[R], Sequence[Metric]] = lambda rules: ()  # those that mean something under these rules
    gifts: Callable[[R, int], Sequence[Gift]] = lambda rules, side: ()
    # Up to six ever larger helps for a side, each complete in itself, the last enough to carry a poor player.
    handicaps: Callable[[R, int], Sequence[Gift]] = lambda rules, side: ()
    exhibits: Callable[[R], Sequence[Exhibit]] = lambda rules: ()  # what the rules come to: fleets, a deck
    board: Callable[[R], Board] = lambda rules: Board((), {})
    # What an action did, from the position before, the action, the position after, the viewer and the rules. It gives
    # a `narration.Account`, its text alone, or None. The viewer is numbered as for the game's `scene`.
    narrate: Callable[[Any, Any, Any, int | None, R], str | tuple[Any, ...] | None] | None = None


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(Outline[R]):
    """A compiled game; `protocol` describes its kernels. What is left out is taken from `defaults`."""

    state: Layout
    max_actions: int
    start: Callable[..., None]
    legal: Callable[..., int]
    apply: Callable[..., None]
    spell: Callable[[int, R], str]  # an action as the rulebook writes it

    packed: Layout = _DERIVED  # the rules as kernels read them
    pack: Callable[[R], Record] = _DERIVED
    sample: Callable[..., None] = _DERIVED
    standing: Callable[..., float] = _DERIVED
    view: Callable[[Record, Record, int, R], dict[str, Any]] = defaults.whole_view  # from public, private and side
    scene: Callable[[Record, int | None, R], Scene] = defaults.scene_as_text  # as a side knows it, or from above

    def __post_init__(self) -> None:
        derive = vars(self).__setitem__  # the class is frozen
        if self.packed is _DERIVED:
            derive("packed", defaults.layout_of(self.rules))
        if self.pack is _DERIVED:
            derive("pack", partial(defaults.pack_by_name, self.packed))
        if self.standing is _DERIVED:
            derive("standing", specialise(defaults.level, {}, (self.state, self.packed)))
        if self.sample is _DERIVED:
            if "hidden" in (self.state.names or ()) or self.state["private"].base != NOTHING:
                raise InputError(
                    "a game with a private or a hidden part needs a `sample` kernel that deals them afresh"
                )
            derive("sample", specialise(defaults.copy_public, {}, (self.state, self.packed)))
