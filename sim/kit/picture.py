"""A position made with the kit, as a replay draws it for one side or from above."""

import dataclasses
from collections.abc import Iterator
from typing import Any

from ballast.sim.kit.items import as_data, name_of
from ballast.sim.kit.parts import NOBODY, TOP, Counter, Dice, Part, Pile
from ballast.sim.kit.plan import Plan
from ballast.sim.scene import Face, Group

_PRICE = "cost"
_UNPRINTED = ("name", "copies", _PRICE)


def picture_of(position: Any, plan: Plan, viewer: int | None) -> tuple[tuple[str, ...], tuple[Group, ...]]:
    """A line for each fact, and a group for each other part: first the shared ones, and then each side's."""
    notes = [] if position.ending or "round" in plan.parts else [f"Round {position.round}"]
    groups = []
    for label, part, value, owner in _laid_out(position, plan):
        is_seen = viewer is None or part.is_seen(owner == viewer)
        if isinstance(part, Pile):
            groups.append(Group(label, owner, "cards", *_cards(part, value, is_seen)))
        elif isinstance(part, Dice):
            faces = part.show(True)(value) if part.seen_by != NOBODY else sorted(value, key=str)
            shown = tuple(Face(str(face)) for face in faces if is_seen)
            groups.append(Group(label, owner, "dice", shown, len(value) - len(shown)))
        elif isinstance(part, Counter):
            groups.append(Group(label, owner, "counter", (Face(_text(value)),) if is_seen else (), int(not is_seen)))
        elif is_seen:
            notes.append(f"{f'Side {owner}, {label}' if owner else label.capitalize()}: {_text(as_data(value))}")
    return tuple(notes), tuple(groups)


def _laid_out(position: Any, plan: Plan) -> Iterator[tuple[str, Part, Any, int]]:
    for owner in (0, *position.sides):
        for name, part in plan.parts.items():
            if part.each == bool(owner):
                value = getattr(position, name)
                yield name.replace("_", " ").strip(), part, value[owner] if owner else value, owner


def _cards(pile: Pile, cards: list[Any], is_seen: bool) -> tuple[tuple[Face, ...], int]:
    """A deck lies face down even from above."""
    shown = cards[-1:] if pile.seen_by == TOP else cards if is_seen and pile.seen_by != NOBODY else []
    return tuple(map(_face, shown if pile.ordered else sorted(shown, key=name_of))), len(cards) - len(shown)


def _face(card: Any) -> Face:
    """What is blank or nought on a card is left off it."""
    fields = _fields(card)
    printed = ((key, value) for key, value in fields.items() if key not in _UNPRINTED and key[0] != "_" and value)
    lines = tuple((key.replace("_", " "), _text(value)) for key, value in printed)
    return Face(name_of(card), "" if fields.get(_PRICE) is None else _text(fields[_PRICE]), lines)


def _fields(card: Any) -> dict[str, Any]:
    if dataclasses.is_dataclass(card):
        return {each.name: getattr(card, each.name) for each in dataclasses.fields(card)}
    return dict(card._asdict() if hasattr(card, "_asdict") else getattr(card, "__dict__", {}))


def _text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, dict):
        return ", ".join(f"{key} {_text(each)}" for key, each in value.items()) or "none"
    if isinstance(value, list | tuple):
        return ", ".join(map(_text, value)) or "none"
    return "none" if value is None else f"{value:g}" if isinstance(value, float) else str(value)
