"""One game's parts, checked together and sorted once for the work that is done at every decision."""

from collections.abc import Collection
from typing import Any

from ballast.sim.errors import InputError, nearest, quote
from ballast.sim.kit.items import SIMPLE
from ballast.sim.kit.parts import ALL, NOBODY, TOP, Part, Pile, Show
from ballast.sim.plain import Position, Simultaneous

# What the kit and the engine keep in a position for themselves. All of it is public, or no part of the game.
KEPT = frozenset({"rules", "first", "sides", "player", "choosers", "turns", "ending", "_final", "counts"})
_IN_VIEW = ("seat", "faction", "rivals")

Shows = tuple[tuple[str, Show], ...]


class Plan:
    def __init__(self, game: type, taken: Collection[str]) -> None:
        declared = {name: value for kind in game.__mro__[::-1] for name, value in vars(kind).items()}
        self.parts = {name: part for name, part in declared.items() if isinstance(part, Part)}
        for name, value in declared.items():
            if isinstance(value, type) and issubclass(value, Part):
                raise InputError(f"`{name} = {value.__name__}` needs its brackets, as in {value.__name__}().")
            if name in self.parts and (name in KEPT or name in _IN_VIEW or name in taken):
                raise InputError(f"a part cannot be named `{name}`, as the kit uses that name. Choose another.")
        self.is_in_turn, self.is_at_once = issubclass(game, Position), issubclass(game, Simultaneous)
        self.allowed = KEPT.union(self.parts)
        self.for_each = frozenset(name for name, part in self.parts.items() if part.each)
        self.freely_set = self.allowed - self.for_each
        self.fixed_kinds = set(SIMPLE)  # grows by each class of card that is found to be unchangeable
        self.hidden = {name: part for name, part in self.parts.items() if part.seen_by != ALL}
        self.held = tuple(name for name, part in self.parts.items() if part.each and isinstance(part, Pile))
        self.shared, self.own, self.rivals = (
            self._shows(False, False),
            self._shows(True, True),
            self._shows(True, False),
        )
        self._piles = {name: part for name, part in self.hidden.items() if isinstance(part, Pile)}
        self.has_many_backs = len({part.back for part in self._piles.values()}) > 1
        self._check_backs()

    def _shows(self, each: bool, by_owner: bool) -> Shows:
        shows = ((name, part.show(by_owner)) for name, part in self.parts.items() if part.each == each)
        return tuple((name, show) for name, show in shows if show)

    def _check_backs(self) -> None:
        """With one deck, all that is unseen came from it. Otherwise only the author knows what can be where."""
        piles = self._piles
        decks = [part for part in piles.values() if part.seen_by == NOBODY] or [*piles.values()]
        lacking = [name for name, part in piles.items() if part.back is None]
        if lacking and (len(lacking) < len(piles) or len(decks) > 1 or decks[0].each):
            raise InputError(
                f"`{lacking[0]}` needs a `back`, to say which unseen cards could be in it. Give the same word, such as "
                "back='goods', to the hidden piles that are dealt from the same cards, and back='own' to those in "
                "which each side keeps a deck of its own."
            )

    def check_draw(self, state: dict[str, Any], source: list[Any], target: list[Any]) -> None:
        """A card that passed unseen to a pile with another back would be imagined only there, which gives it away."""
        if (other := self._hidden_pile(state, target)) and (one := self._hidden_pile(state, source)):
            drawn = self._piles[one]
            if drawn.seen_by != TOP and drawn.back != self._piles[other].back:
                raise InputError(f"cards are drawn unseen from `{one}` to `{other}`, so both need the same `back`.")

    def _hidden_pile(self, state: dict[str, Any], cards: list[Any]) -> str | None:
        """The name of the one that is this very list."""
        for name, part in self._piles.items():
            for pile in state[name].values() if part.each else (state[name],):
                if pile is cards:
                    return name
        return None

    def check_set(self, name: str, value: Any, sides: range) -> None:
        """Of an attribute that is not freely set."""
        if name not in self.for_each:
            raise self.undeclared(name)
        if not isinstance(value, dict) or value.keys() != set(sides):
            raise InputError(
                f"each side has its own `{name}`, so it cannot be set to {quote(value)}. Set `self.{name}[side]`, or "
                f"give a dict with the sides 1 to {len(sides)}."
            )
        lists = [id(each) for each in value.values() if isinstance(each, list | dict | set)]
        if len(set(lists)) < len(lists):
            raise InputError(f"two sides are given the very same `{name}`. Make a new one for each.")

    def undeclared(self, name: str) -> InputError:
        guess = nearest(name, self.parts, 0.75)
        return InputError(
            f"`self.{name}` is not declared, so the kit cannot tell who may see it. "
            + (f"Did you mean `{guess}`? If not, declare" if guess else "Declare")
            + f" it in the class as a Pile, Dice, a Counter or a Fact, as in `{name} = ballast.Fact()`."
        )
