"""Copies of a position made with the kit: as it is, or with all that one side cannot see dealt afresh."""

from collections.abc import Iterator
from random import Random
from typing import Any

from ballast.sim.kit.items import check_fixed, copied, is_fixed, name_of
from ballast.sim.kit.parts import OWN, TOP, Dice, Fact, Part, Pile
from ballast.sim.kit.plan import Plan

Place = tuple[Part, dict[Any, Any], Any, int | None]  # a part, the dict and the key of its value, and its owner


def copy_of(position: Any, plan: Plan) -> Any:
    twin = object.__new__(type(position))
    state = vars(twin)
    state.update(vars(position))
    if not plan.allowed.issuperset(state):  # as `cached_property` would leave one
        raise plan.undeclared(min(state.keys() - plan.allowed))
    for name, part in plan.parts.items():
        value = state[name]
        state[name] = (
            {side: part.copy(name, each) for side, each in value.items()} if part.each else part.copy(name, value)
        )
        if isinstance(part, Pile):
            for pile in value.values() if part.each else (value,):
                if not all(map(is_fixed, set(map(type, pile)))):
                    check_fixed(name, pile)
    if "counts" in state:
        state["counts"] = state["counts"].copy()
    if "choosers" in state:
        state["choosers"] = copied("choosers", state["choosers"])
    return twin


def imagined(position: Any, plan: Plan, side: int, random: Random) -> Any:
    """Guesses come last, so the position that they are given has no secret left in it."""
    twin = copy_of(position, plan)
    places = list(_unseen(vars(twin), plan, side))
    _deal(places, random)
    for part, holder, key, _ in places:
        if isinstance(part, Dice):
            holder[key] = part.rolled(len(holder[key]), random)
        elif isinstance(part, Fact):
            holder[key] = part.new(twin.rules)
    for part, holder, key, owner in places:
        if isinstance(part, Fact) and (guess := part.guess) is not None:
            holder[key] = copied("guess", guess(twin, owner, random) if callable(guess) else random.choice(guess))
    return twin


def _unseen(state: dict[str, Any], plan: Plan, side: int) -> Iterator[Place]:
    for name, part in plan.hidden.items():
        if not part.each:
            yield part, state, name, None
            continue
        yield from ((part, state[name], owner, owner) for owner in state["sides"] if not part.is_seen(owner == side))


def _deal(places: list[Place], random: Random) -> None:
    """The cards of each back are sorted before they are shuffled, so that nothing is left of where they lay."""
    backs: dict[Any, list[tuple[list[Any], int]]] = {}  # each pile, and how many of its cards are unseen
    for part, holder, key, owner in places:
        if isinstance(part, Pile):
            unseen = max(0, len(holder[key]) - (part.seen_by == TOP))
            backs.setdefault(owner if part.back == OWN else part.back, []).append((holder[key], unseen))
    for piles in backs.values():
        cards = sorted((card for pile, unseen in piles for card in pile[:unseen]), key=name_of)
        random.shuffle(cards)
        for pile, unseen in piles:
            pile[:unseen], cards = cards[:unseen], cards[unseen:]
