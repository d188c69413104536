"""What a game declares. Studies, reports and commands learn of a game through this alone."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import partial
from typing import Any, Generic, TypeVar

from ballast.sim import defaults, sealing
from ballast.sim.adjustable import Adjustable
from ballast.sim.cards import CardSet
from ballast.sim.compile.jit import specialise
from ballast.sim.compile.records import Array, Layout, Record
from ballast.sim.components.parts import Components
from ballast.sim.drawing import Drawing
from ballast.sim.errors import InputError, quote, unknown
from ballast.sim.keys.params import Rules
from ballast.sim.keys.sides import FACTIONS, factions_of, teams_of
from ballast.sim.protocol import MAX_SIDES, NOTHING
from ballast.sim.result import Scoring, scoring_for
from ballast.sim.scene import Board, Exhibit, Scene
from ballast.sim.survey import Surveyor
from ballast.sim.wording.parts import Rulebook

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
class AnyGame(Generic[R]):
    """What any game declares, compiled or not. The functions here are given sides numbered from 0."""

    name: str
    title: str
    rules: type[R]
    verbs: tuple[str, ...]  # by the verb numbers of its actions
    reasons: Mapping[str, str]  # each ending's name and meaning, by the numbers given to `finish`
    has_chance: bool
    has_starter: bool = True  # False where all choose at once and the rules make nothing of `first`
    scored_by: str = "wins"  # or "points": what the sides play for
    default_bot: str | None = None  # who plays when no bot is named
    version: int | str = 1  # of its rules; a record is replayed only under the version that it was played by

    counts: Layout = NOTHING
    # An array of `counts` records as named columns. Which columns there are may depend on the names in the rules,
    # such as invented kinds of piece, but not on the numbers.
    counters: Callable[[Array, R], Mapping[str, Array]] = _by_name
    metrics: Callable[[R], Sequence[Metric]] = lambda rules: ()  # those that mean something under these rules
    gifts: Callable[[R, int], Sequence[Gift]] = lambda rules, side: ()
    # Up to six ever larger helps for a side, each complete in itself, the last enough to carry a poor player.
    handicaps: Callable[[R, int], Sequence[Gift]] = lambda rules, side: ()
    exhibits: Callable[[R], Sequence[Exhibit]] = lambda rules: ()  # what the rules come to: fleets, a deck
    cards: Callable[[R], CardSet] | None = None  # for a bundled game, whose cards or pieces come from no sheet
    # The verbs and dotted keys of optional parts that these rules leave out. An audit neither measures nor tries them.
    dormant: Callable[[R], Sequence[str]] = lambda rules: ()
    card_verbs: tuple[str, ...] = ()  # those that take or play the card that they name, if not the usual ones
    board: Callable[[R], Board] = lambda rules: Board((), {})
    drawings: Mapping[str, Drawing] = field(default_factory=dict)  # by key: the maps that a tuning may redraw
    # These four are for the bundled games.
    survey: Surveyor | None = None  # what can be told of its map without playing
    adjustable: Callable[[Mapping[str, Any]], Adjustable] | None = None  # from the dotted keys that a tuning sets
    components: Callable[[R, str], Components] | None = None  # what there is to cut out, in a language
    rulebook: Callable[[R, str], Rulebook] | None = None  # the rules in words, in a language
    # What an action did, from the position before, the action, the position after, the viewer and the rules. It gives
    # a `narration.Account`, its text alone, or None. The viewer is numbered as for the game's `scene`.
    narrate: Callable[[Any, Any, Any, int | None, R], str | tuple[Any, ...] | None] | None = None

    def __post_init__(self) -> None:
        if self.scored_by not in ("wins", "points"):
            raise InputError(f"scored_by cannot be {quote(self.scored_by)}: it takes 'wins' or 'points'.")
        for verb in self.card_verbs:
            if verb not in self.verbs:
                raise InputError(f"card_verbs: {unknown('verb', verb, self.verbs)}")
        if type(self.version) not in (int, str) or not str(self.version).strip():
            raise InputError(f"version cannot be {quote(self.version)}: it takes a whole number, or text like '1.2'.")

    @property
    def has_points(self) -> bool:
        """Whether a result may come with points."""
        return True

    @property
    def has_hidden_facts(self) -> bool:
        raise NotImplementedError

    @property
    def most_sides(self) -> int:
        return MAX_SIDES

    def scoring(self, rules: R) -> Scoring:
        if rules.side_count() > self.most_sides:
            raise InputError(
                f"There are {rules.side_count()} sides, but state_layout makes room for {self.most_sides}."
            )
        return scoring_for(teams_of(rules), self.scored_by == "points")


@dataclass(frozen=True, eq=False, kw_only=True)
class Game(AnyGame[R]):
    """A compiled game; `protocol` describes its kernels. What is left out is taken from `defaults`."""

    state: Layout
    max_actions: int
    start: Callable[..., None]
    legal: Callable[..., int]
    apply: Callable[..., None] = _DERIVED  # a game whose sides only ever choose at once needs none
    resolve: Callable[..., None] | None = None
    points: Callable[..., float] | None = None
    spell: Callable[[int, R], str]  # an action as the rulebook writes it

    packed: Layout = _DERIVED  # the rules as kernels read them
    pack: Callable[[R], Record] = _DERIVED
    sample: Callable[..., None] = _DERIVED
    standing: Callable[..., float] = _DERIVED
    view: Callable[[Record, Record, int, R], dict[str, Any]] = defaults.whole_view  # from public, private and side
    scene: Callable[[Record, int | None, R], Scene] = defaults.scene_as_text  # as a side knows it, or from above

    # The size of view by which a network's training is budgeted, so that room for an optional rule changes no training.
    budgeted_fields: int | None = None

    own_apply: Callable[..., None] | None = field(
        default=None, init=False
    )  # set where `apply` is wrapped for `resolve`
    has_standing: bool = field(default=True, init=False)
    own_sample: Callable[..., None] | None = None  # likewise

    def __post_init__(self) -> None:
        super().__post_init__()
        derive = vars(self).__setitem__  # the class is frozen
        if self.apply is _DERIVED and not self.resolve:
            raise InputError("a game needs an `apply` kernel, or `resolve` if its sides choose at once")
        if self.scored_by == "points" and not self.points:
            raise InputError("a game that is scored by points needs a `points` kernel")
        if self.packed is _DERIVED:
            derive("packed", defaults.layout_of(self.rules))
        if factions_of(self.rules) and FACTIONS not in (self.packed.names or ()):
            raise InputError(f"`packed` needs a field `{FACTIONS}`, with a whole number for each side")
        if self.pack is _DERIVED:
            derive("pack", partial(defaults.pack_by_name, self.packed))
        if self.standing is _DERIVED:
            derive("has_standing", False)
            derive("standing", specialise(defaults.level, {}, (self.state, self.packed)))
        if self.sample is _DERIVED:
            if self.has_hidden_facts:
                raise InputError(
                    "a game with a private or a hidden part needs a `sample` kernel that deals them afresh"
                )
            derive("sample", specialise(defaults.copy_public, {}, (self.state, self.packed)))
        if self.resolve and not sealing.is_sealed(self.state):
            vars(self).update(sealing.kernels(self))

    @property
    def has_points(self) -> bool:
        return self.points is not None

    @property
    def has_hidden_facts(self) -> bool:
        return "hidden" in (self.state.names or ()) or self.state["private"].base != NOTHING

    @property
    def most_sides(self) -> int:
        return min(MAX_SIDES, int(self.state["private"].shape[0]))
