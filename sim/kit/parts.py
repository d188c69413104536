"""What a game made with the kit declares. In a position each part is an ordinary list or value, or a dict of them."""

from collections.abc import Callable, Sequence
from random import Random
from typing import TYPE_CHECKING, Any

from ballast.sim.errors import InputError, quote
from ballast.sim.kit.items import SIMPLE, as_data, check_fixed, copied, names_of

ALL, OWNER, NOBODY, TOP = "all", "owner", "nobody", "top"
OWN = "own"  # the back of cards that never leave their side

Show = Callable[[Any], Any]
Guess = Sequence[Any] | Callable[[Any, int | None, Random], Any]  # from the imagined position and the owner


class Part:
    _is_kit_part = True  # by which `PlainGame` knows one in a class that lacks the kit
    _SIGHTS: tuple[str, ...] = (ALL, OWNER, NOBODY)

    def __init__(self, each: bool, seen_by: str) -> None:
        self.each, self.seen_by, kind = bool(each), seen_by, type(self).__name__
        if seen_by not in self._SIGHTS:
            raise InputError(f"seen_by cannot be {quote(seen_by)}: {kind} takes {', '.join(map(repr, self._SIGHTS))}.")
        if seen_by == OWNER and not each:
            raise InputError(f"a shared {kind} has no owner. Add each=True, or let 'all' or 'nobody' see it.")

    def is_seen(self, by_owner: bool) -> bool:
        return self.seen_by == ALL or (by_owner and self.seen_by == OWNER)

    def new(self, rules: Any) -> Any:
        return []

    def new_for(self, sides: range, rules: Any) -> dict[int, Any]:
        return {side: [] for side in sides}

    def copy(self, name: str, value: Any) -> Any:
        if type(value) is not list:
            raise InputError(f"`self.{name}` holds {quote(value)}, but a {type(self).__name__} is a list.")
        return value[:]

    def copy_each(self, name: str, values: dict[int, Any]) -> dict[int, Any]:
        return {side: each[:] if type(each) is list else self.copy(name, each) for side, each in values.items()}

    def show(self, by_owner: bool) -> Show | None:
        """What gives its form in a view, or None if it has no place there."""
        return sorted if self.is_seen(by_owner) else len

    if TYPE_CHECKING:  # a position's own attribute stands in for the declaration

        def __get__(self, position: object, owner: object = None) -> Any: ...

        def __set__(self, position: object, value: Any) -> None: ...


class Pile(Part):
    """A deck, a hand, a market or a discard pile: a list of cards, whose last is its top. All know its size.

    Unseen cards with the same `back` may be mistaken for each other. `ordered` shows the cards in the order that they
    lie in, for a row in which that matters.
    """

    _SIGHTS = (ALL, OWNER, NOBODY, TOP)

    def __init__(
        self, *, each: bool = False, seen_by: str = ALL, back: str | None = None, ordered: bool = False
    ) -> None:
        super().__init__(each, seen_by)
        self.back, self.ordered = back, ordered
        if back is not None and not isinstance(back, str):
            raise InputError(f"back cannot be {quote(back)}: it takes one word. Give each back a pile of its own.")
        if back == OWN and not each:
            raise InputError(f"a shared Pile cannot have the back '{OWN}', which is for a side's own cards.")

    def show(self, by_owner: bool) -> Show:
        if self.is_seen(by_owner):
            return names_of if self.ordered else _sorted_names
        return _top if self.seen_by == TOP else len


def _sorted_names(cards: list[Any]) -> list[str]:
    names = names_of(cards)
    names.sort()
    return names


def _top(cards: list[Any]) -> dict[str, Any]:
    return {"size": len(cards), "top": names_of(cards[-1:])[0] if cards else None}


class Dice(Part):
    """A list of the faces that were rolled, which is empty at first. `faces` is their number, or a list of them."""

    def __init__(
        self, count: int = 1, faces: int | Sequence[int | str] = 6, *, each: bool = False, seen_by: str = ALL
    ) -> None:
        super().__init__(each, seen_by)
        if type(count) is not int or count < 1:
            raise InputError(f"Dice cannot number {quote(count)}: it takes a whole number from 1 up.")
        listed = range(1, faces + 1) if type(faces) is int else faces
        if not isinstance(listed, list | tuple | range) or not listed or not {*map(type, listed)} <= {int, str}:
            raise InputError(f"faces cannot be {quote(faces)}: it takes their number, or a list of numbers or words.")
        self.count, self.faces = count, tuple(listed)

    def show(self, by_owner: bool) -> Show:
        return _sorted_faces if self.is_seen(by_owner) else len

    def rolled(self, count: int, random: Random) -> list[int | str]:
        return [random.choice(self.faces) for _ in range(count)]


def _sorted_faces(faces: list[Any]) -> list[Any]:
    return sorted(faces, key=lambda face: (isinstance(face, str), face))


class Fact(Part):
    """Any other plain data, such as a phase or the cells of a side's pieces. `start` may be a function of the rules.

    One that is hidden needs a `guess`: the values that it may have, or a function that gives one.
    """

    def __init__(
        self, start: Any = None, *, each: bool = False, seen_by: str = ALL, guess: Guess | None = None
    ) -> None:
        super().__init__(each, seen_by)
        self.start, self.guess = start, guess
        if seen_by != ALL and not (callable(guess) or (isinstance(guess, list | tuple | range) and guess)):
            raise InputError(
                f"a hidden {type(self).__name__} needs a `guess`, for the sides that cannot see it. Give the values "
                "that it may have, as in guess=range(10), or a function of the position, its owner and `random`."
            )

    def new(self, rules: Any) -> Any:
        return copied("start", self.start(rules) if callable(self.start) else self.start)

    def new_for(self, sides: range, rules: Any) -> dict[int, Any]:
        if type(self.start) in SIMPLE:
            return dict.fromkeys(sides, self.start)
        return {side: self.new(rules) for side in sides}

    def copy(self, name: str, value: Any) -> Any:
        return copied(name, value)

    def copy_each(self, name: str, values: dict[int, Any]) -> dict[int, Any]:
        if SIMPLE.issuperset(map(type, values.values())):
            return {**values}
        return {side: self.copy(name, each) for side, each in values.items()}

    def show(self, by_owner: bool) -> Show | None:
        return as_data if self.is_seen(by_owner) else None


class Counter(Fact):
    """A number, such as coins or points."""

    def __init__(self, start: Any = 0, *, each: bool = False, seen_by: str = ALL, guess: Guess | None = None) -> None:
        super().__init__(start, each=each, seen_by=seen_by, guess=guess)
        if not (callable(start) or isinstance(start, int | float)):
            raise InputError(f"a Counter cannot start at {quote(start)}. For what is not a number, use a Fact.")

    def copy(self, name: str, value: Any) -> Any:
        if type(value) not in SIMPLE:
            check_fixed(name, [value])
        return value
