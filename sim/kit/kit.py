"""The base of a game made with the kit. Its view, its copies and its picture all come from what it declares."""

from abc import ABCMeta, abstractmethod
from collections.abc import Iterable
from random import Random
from typing import Any, ClassVar, Self

from ballast.sim.errors import InputError
from ballast.sim.keys.sides import FACTIONS
from ballast.sim.kit.chores import Chores
from ballast.sim.kit.imagining import copy_of, imagined
from ballast.sim.kit.picture import picture_of
from ballast.sim.kit.plan import Plan
from ballast.sim.scene import Scene, Token


class _Planned(ABCMeta):
    """A class that failed in `__init_subclass__` would share its parent's answers to `isinstance`, and spoil them."""

    def __init__(cls, name: str, bases: tuple[type, ...], members: dict[str, Any], **keywords: Any) -> None:
        super().__init__(name, bases, members, **keywords)
        if not any(isinstance(base, _Planned) for base in bases):
            return
        if "__init__" in members:
            raise InputError(f"{name} is made with the kit, so it has `setup(self, random)` and no `__init__`.")
        cls._plan = Plan(cls, {*dir(Kit), "legal", "play"} - {"round"})
        cls._kit_hides = bool(cls._plan.hidden)


class Kit(Chores, metaclass=_Planned):
    """Goes with `Position` or `Simultaneous`, as in `class Market(Kit, Position)`. It keeps only what it declares."""

    _kit_hides: ClassVar[bool] = False  # which `PlainGame` takes for its `hides`

    def __init__(self, rules: Any, first: int, random: Random) -> None:
        plan, sides = self._plan, range(1, rules.side_count() + 1)
        state = {**self.__dict__, "rules": rules, "first": first, "sides": sides, "turns": 0}
        if plan.is_in_turn:
            state["player"] = first
        elif not plan.is_at_once:
            name = type(self).__name__
            raise InputError(f"write `class {name}(ballast.Kit, ballast.Position)`, or with ballast.Simultaneous.")
        for name, part in plan.parts.items():
            state[name] = part.new_for(sides, rules) if part.each else part.new(rules)
        object.__setattr__(self, "__dict__", state)  # Python reads attributes quicker from it than from `vars(self)`
        self.setup(random)

    @abstractmethod
    def setup(self, random: Random) -> None:
        """Shuffle and deal. The piles are empty, and `rules`, `first`, `sides` and `player` are set."""

    def __setattr__(self, name: str, value: Any) -> None:
        if name not in self._plan.freely_set and not isinstance(getattr(type(self), name, None), property):
            self._plan.check_set(name, value, self.sides)
        object.__setattr__(self, name, value)

    @property
    def round(self) -> int:
        """From 1, where each side has one turn in a round. A game may declare a Counter of this name in its place."""
        return self.turns // len(self.sides) + 1

    def view(self, side: int) -> dict[str, Any]:
        """The side's own parts have the same keys whichever side it is, and `rivals` starts with the next to play."""
        plan, state, count = self._plan, self.__dict__, len(self.sides)
        factions = self.rules.__dict__.get(FACTIONS)
        view: dict[str, Any] = {} if "round" in state else {"round": self.round}
        view["seat"] = (side - self.first) % count + 1
        if factions:
            view["faction"] = factions[side - 1]
        for name, show in plan.own:
            view[name] = show(state[name][side])
        for name, show in plan.shared:
            view[name] = show(state[name])
        if count > 1 and (factions or plan.rivals):
            rivals = view["rivals"] = []
            for step in range(side, side + count - 1):
                rival = step % count + 1
                seen = {"faction": factions[rival - 1]} if factions else {}
                for name, show in plan.rivals:
                    seen[name] = show(state[name][rival])
                rivals.append(seen)
        return view

    def imagine(self, side: int, random: Random) -> Self:
        twin: Self = imagined(self, self._plan, side, random)
        return twin

    def __deepcopy__(self, memo: dict[int, Any]) -> Self:
        twin: Self = copy_of(self, self._plan)
        return twin

    def on_board(self, viewer: int | None) -> Iterable[Token]:
        """The pieces that a replay draws on the game's board, if it has one."""
        return ()

    def scene(self, viewer: int | None) -> Scene:
        notes, groups = picture_of(self, self._plan, viewer)
        return Scene(tuple(self.on_board(viewer)), notes, groups)
