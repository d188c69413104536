"""Copies of a position made with the kit: as it is, or with all that one side cannot see dealt afresh."""

from collections.abc import Iterable
from random import Random
from typing import Any

from ballast.sim.kit.items import by_name, check_fixed, copied
from ballast.sim.kit.parts import OWN, OWNER, TOP, Dice, Fact, Part, Pile
from ballast.sim.kit.plan import Plan
from ballast.sim.kit.shuffling import shuffle

Place = tuple[Part, dict[Any, Any], Any, int | None]  # a part, the dict and the key of its value, and its owner
Unseen = tuple[list[Any], int]  # a pile, and how many of its cards are unseen


def copy_of(position: Any, plan: Plan) -> Any:
    state = {**position.__dict__}
    if not plan.allowed.issuperset(state):  # as `cached_property` would leave one
        raise plan.undeclared(min(state.keys() - plan.allowed))
    for name, part in plan.parts.items():
        state[name] = part.copy_each(name, state[name]) if part.each else part.copy(name, state[name])
        if isinstance(part, Pile):
            _check_cards(name, state[name].values() if part.each else (state[name],), plan.fixed_kinds)
    if "counts" in state:
        state["counts"] = state["counts"].copy()
    if "choosers" in state:
        state["choosers"] = copied("choosers", state["choosers"])
    twin = object.__new__(type(position))
    object.__setattr__(twin, "__dict__", state)
    return twin


def _check_cards(name: str, piles: Iterable[list[Any]], fixed_kinds: set[type]) -> None:
    for pile in piles:
        for card in pile:
            if type(card) not in fixed_kinds:
                check_fixed(name, [card])
                fixed_kinds.add(type(card))


def imagined(position: Any, plan: Plan, side: int, random: Random) -> Any:
    twin = copy_of(position, plan)
    state = twin.__dict__
    backs: dict[Any, list[Unseen]] = {}
    others: list[Place] = []
    for name, part in plan.hidden.items():
        for owner in state["sides"] if part.each else (None,):
            if owner == side and part.seen_by == OWNER:
                continue
            holder, key = (state[name], owner) if part.each else (state, name)
            if isinstance(part, Pile):
                pile = holder[key]
                unseen = len(pile) - 1 if pile and part.seen_by == TOP else len(pile)
                backs.setdefault(owner if part.back == OWN else part.back, []).append((pile, unseen))
            else:
                others.append((part, holder, key, owner))
    for piles in backs.values():
        _deal(piles, random)
    if others:
        _roll_and_guess(twin, others, random)
    return twin


def _deal(piles: list[Unseen], random: Random) -> None:
    """The cards of one back are sorted before they are shuffled, so that nothing is left of where they lay."""
    cards, dealt = [], 0
    for pile, unseen in piles:
        cards += pile[:unseen]
    cards = by_name(cards)
    shuffle(cards, random)
    for pile, unseen in piles:
        pile[:unseen] = cards[dealt : dealt + unseen]
        dealt += unseen


def _roll_and_guess(twin: Any, places: list[Place], random: Random) -> None:
    """Guesses come last, so the position that they are given has no secret left in it."""
    for part, holder, key, _ in places:
        holder[key] = part.rolled(len(holder[key]), random) if isinstance(part, Dice) else part.new(twin.rules)
    for part, holder, key, owner in places:
        if isinstance(part, Fact) and (guess := part.guess) is not None:
            holder[key] = copied("guess", guess(twin, owner, random) if callable(guess) else random.choice(guess))
